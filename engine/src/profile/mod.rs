//! All that outlasts a run: records, feats, blessings, the chronicle, and the run in progress.
//!
//! It is pure: files and the clock are reached through a [`Store`]. `docs/progress.md` describes the files.

mod backlog;
mod blessings;
mod copies;
mod feats;
mod files;
mod format;
mod message;
mod progress;
mod recording;
mod resume;
mod script;
mod store;
mod transfer;
mod walks;

use crate::content::Tables;
use std::collections::BTreeMap;
use std::io;

pub use backlog::{Backlog, Medium, Overtaken};
pub use blessings::{DESTINY_BUDGET, Denied, weight_of, world_opened_by};
pub use copies::News;
pub use feats::Standing;
pub use files::{past_run as past_run_file, past_run_numbers};
pub use format::{Saved, Unreadable, VERSION, decode, encode};
pub use message::Message;
pub use progress::{CardRecord, Progress, WorldRecord};
pub use recording::{Mismatch, Recording, SavedSetup, Summary};
pub use resume::{SavedRun, Trail};
pub use store::{Change, FILE_LIMIT, Nowhere, Store, backup_of, free_name, kept_name};
pub use transfer::{EXPORT_LIMIT, Imported, NotImported};
pub use walks::{SavedWalk, WalkSummary};

use crate::content::{BlessingRef, FeatRef};
use crate::rules::{Session, Setup};
use files::{Files, Loaded, PROFILE, RUN};

pub struct Profile {
    tables: &'static Tables,
    files: Files,
    progress: Progress,
    run: Option<SavedRun>,
    /// From [`Profile::begin`] or [`Profile::resume`] to the end of that run.
    trail: Option<Trail>,
    /// The past runs read or finished since it was opened; None for one that cannot be read.
    chronicle: BTreeMap<u32, Option<Recording>>,
    unsaved: Unsaved,
}

#[derive(Default)]
struct Unsaved {
    past_runs: Vec<Change>,
    progress: bool,
    run: bool,
}

/// What a finished run brought.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Reward {
    /// Its place in the chronicle.
    pub number: u32,
    pub feats: Vec<FeatRef>,
    /// The Fracture level that it opened.
    pub fracture: Option<u8>,
    /// It must not be shown while this is false.
    pub is_saved: bool,
}

impl Profile {
    /// It always opens. Whatever went wrong is in [`Profile::take_messages`].
    pub fn open(tables: &'static Tables, store: impl Store + 'static) -> Self {
        let mut profile = Self {
            tables,
            files: Files::claim(tables, Box::new(store)),
            progress: Progress::default(),
            run: None,
            trail: None,
            chronicle: BTreeMap::new(),
            unsaved: Unsaved::default(),
        };
        profile.load();
        let setup = profile.run.as_ref().map(|run| &run.recording.setup);
        if let Some(setup) = setup.filter(|setup| setup.world(tables).is_none()) {
            let world = setup.world.chars().take(80).collect();
            profile.files.messages.push(Message::UnknownWorld { world });
        }
        profile.save();
        profile
    }

    /// Reads the progress and the run, and returns how the progress was found.
    fn load(&mut self) -> Loaded {
        self.files.start_over();
        let (progress, loaded) = self.files.load::<Progress>(PROFILE);
        let (run, run_loaded) = self.files.load::<SavedRun>(RUN);
        self.progress = progress.unwrap_or_default();
        self.run = run.filter(|run| run.number > self.progress.last_run);
        self.note_run_in_progress();
        self.unsaved.progress = loaded == Loaded::Restored;
        self.unsaved.run = run_loaded == Loaded::Restored;

        // Past runs that a lost or older profile does not know of are carried on, not written over.
        let in_progress = self.run.as_ref().map(|run| run.number);
        let numbers = past_run_numbers(&*self.files.store).into_iter();
        let finished = numbers.filter(|&number| Some(number) != in_progress);
        self.progress.last_run = finished.fold(self.progress.last_run, u32::max);
        let number = self.next_number();
        if let Some(run) = self.run.as_mut().filter(|run| run.number < number) {
            (run.number, self.unsaved.run) = (number, true);
        }
        loaded
    }

    /// For a run whose beginning this progress has not seen.
    fn note_run_in_progress(&mut self) {
        if let Some(run) = &self.run {
            self.progress.record_visit(&run.recording.setup.world);
        }
    }

    fn next_number(&self) -> u32 {
        self.progress.last_run.saturating_add(1)
    }

    /// A store's progress and any damage to it, without claiming or changing the store.
    pub fn peek(tables: &'static Tables, store: impl Store + 'static) -> (Progress, Vec<Message>) {
        let mut files = Files::unclaimed(tables, Box::new(store));
        (files.load(PROFILE).0.unwrap_or_default(), files.messages)
    }

    pub fn tables(&self) -> &'static Tables {
        self.tables
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The change goes out with the next [`Profile::save`].
    pub fn progress_mut(&mut self) -> &mut Progress {
        self.unsaved.progress = true;
        &mut self.progress
    }

    /// Buys a blessing and saves that, or does neither.
    pub fn buy(&mut self, blessing: BlessingRef) -> Result<(), Denied> {
        let before = self.progress.clone();
        self.progress.buy(self.tables, blessing)?;
        self.unsaved.progress = true;
        if self.save_now() {
            return Ok(());
        }
        *self.progress_mut() = before;
        self.save();
        Err(Denied::NotSaving)
    }

    /// The run that [`Profile::resume`] would return to.
    pub fn run_in_progress(&self) -> Option<&Recording> {
        self.run
            .as_ref()
            .map(|run| &run.recording)
            .filter(|run| run.setup.world(self.tables).is_some())
    }

    /// Begins a run that counts, giving up any that was in progress.
    pub fn begin(&mut self, setup: Setup) -> Session {
        match self.run.as_ref().map(|run| run.resume(self.tables)) {
            Some(Some((mut session, trail, _))) => {
                session.concede();
                self.trail = Some(trail);
                self.follow(&session);
            }
            Some(None) => drop(self.files.set_aside(RUN)),
            None => {}
        }
        self.progress.record_visit(self.tables.id(setup.world));
        let session = Session::new(setup);
        self.trail = Some(Trail::new(None, &session));
        // A run's file is never there without the profile's.
        self.unsaved.progress = true;
        session
    }

    pub fn resume(&mut self) -> Option<Session> {
        let (session, trail, message) = self.run.as_ref()?.resume(self.tables)?;
        self.trail = Some(trail);
        self.files.messages.extend(message);
        Some(session)
    }

    /// Takes note of the run that was begun or resumed: at once, and after every action and undo. When the run has
    /// ended, it goes into the records and this returns what it earned, once.
    pub fn follow(&mut self, session: &Session) -> Option<Reward> {
        let number = self.next_number();
        let trail = self.trail.as_mut()?;
        trail.follow(session);
        let run = trail.saved(session, number, self.files.store.now());
        self.unsaved.run = true;
        if session.view().outcome().is_none() {
            self.run = Some(run);
            return None;
        }
        (self.run, self.trail) = (None, None);
        let (setup, summary) = (session.setup(), &run.recording.summary);
        let open_before = self.progress.open_fracture(session.tables(), setup.world);
        let mut feats = Vec::new();
        // Nothing is earned that could never be kept.
        if self.files.is_writable() {
            feats = self.progress.record(setup, summary, session.stats());
        }
        let fracture = Some(self.progress.open_fracture(session.tables(), setup.world))
            .filter(|&open| open > open_before);
        self.add_past_run(run.recording);
        Some(Reward { number, feats, fracture, is_saved: self.is_saving() })
    }

    fn add_past_run(&mut self, recording: Recording) {
        let number = self.next_number();
        self.progress_mut().last_run = number;
        let (file, text) = (files::past_run(number), Some(encode(&recording)));
        self.unsaved.past_runs.push(Change { file, text, backed_up: false });
        self.chronicle.insert(number, Some(recording));
    }

    /// Hands whatever has changed to the store. The order matters: a run is over once the profile says so, by which
    /// time its recording is there, and only then does its own file go.
    pub fn save(&mut self) {
        let Unsaved { past_runs: mut changes, progress, run } = std::mem::take(&mut self.unsaved);
        let change = |file: &str, text| Change { file: file.to_owned(), text, backed_up: true };
        changes.extend(progress.then(|| change(PROFILE, Some(encode(&self.progress)))));
        changes.extend(run.then(|| change(RUN, self.run.as_ref().map(encode))));
        self.files.write(changes);
    }

    /// Saves, waits for the store, and returns whether all is written.
    pub fn save_now(&mut self) -> bool {
        self.save();
        self.files.store.settle();
        self.is_saving()
    }

    /// There will be no later chance to take up another copy's saves.
    fn save_last(&mut self) {
        if !self.save_now() && self.catch_up().is_some() {
            self.save_now();
        }
    }

    /// Saves, and returns what the player has not been told yet.
    pub fn close(mut self) -> Vec<Message> {
        self.save_last();
        self.take_messages()
    }

    /// A run of the chronicle, from 1 to [`Progress::last_run`]. It is read when first asked for.
    pub fn past_run(&mut self, number: u32) -> Option<&Recording> {
        let read = || self.files.find(&files::past_run(number)).good();
        self.chronicle.entry(number).or_insert_with(read).as_ref()
    }

    /// Returns where the file went.
    pub fn export(&mut self, recording: &Recording) -> io::Result<String> {
        let world = recording.setup.world(self.tables).map_or("run", |world| self.tables.id(world));
        self.files
            .store
            .export(&format!("{world}-{}.json", recording.setup.seed), &encode(recording))
    }

    /// Hands the player [`Profile::exported`], and returns where the file went.
    pub fn export_whole(&mut self) -> io::Result<String> {
        let text = self.exported();
        self.files.store.export("doorwalker-profile.json", &text)
    }

    pub fn seek_imports(&mut self) {
        self.files.store.seek_imports();
    }

    pub fn tell(&mut self, message: Message) {
        self.files.messages.push(message);
    }

    /// What the player has not been told yet.
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.files.take_messages()
    }

    pub fn is_saving(&self) -> bool {
        self.files.is_saving()
    }

    pub fn store(&self) -> &dyn Store {
        &*self.files.store
    }
}

impl Drop for Profile {
    fn drop(&mut self) {
        self.save_last();
    }
}
