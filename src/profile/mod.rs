//! All that outlasts a run: records, feats, blessings, the chronicle, and the run in progress.
//!
//! It is pure: files and the clock are reached through a [`Store`]. `docs/progress.md` describes the files.

mod blessings;
mod feats;
mod files;
mod format;
mod message;
mod progress;
mod recording;
mod resume;
mod script;
mod store;

use std::collections::BTreeMap;
use std::io;

pub use blessings::{DESTINY_BUDGET, Denied, weight_of, world_opened_by};
pub use feats::Standing;
pub use format::{Unreadable, VERSION, decode, encode};
pub use message::Message;
pub use progress::{CardRecord, Progress, WorldRecord};
pub use recording::{Ending, Mismatch, Recording, SavedSetup, Summary};
pub use store::{Backlog, Change, FILE_LIMIT, Nowhere, Store, Unclaimed, backup_of, free_name};

use crate::content::FeatId;
use crate::rules::{Session, Setup};
use files::{Files, PROFILE, RUN};
use resume::{SavedRun, Trail};

pub struct Profile {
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
    pub feats: Vec<FeatId>,
    /// The Fracture level that it opened.
    pub fracture: Option<u8>,
}

impl Profile {
    /// It always opens. Whatever went wrong is in [`Profile::take_messages`].
    pub fn open(store: impl Store + 'static) -> Self {
        let mut files = Files::claim(Box::new(store));
        let (progress, rewrite_progress) = files.load::<Progress>(PROFILE);
        let (run, rewrite_run) = files.load::<SavedRun>(RUN);
        // The chronicle of a lost profile is carried on, not written over.
        let written =
            |&number: &u32| matches!(files.store.read(&files::past_run(number)), Ok(Some(_)));
        let progress = progress.unwrap_or_else(|| Progress {
            last_run: (1..).take_while(written).last().unwrap_or(0),
            ..Progress::default()
        });
        let run = run.filter(|run| run.number > progress.last_run);
        if let Some(setup) =
            run.as_ref().map(|run| &run.recording.setup).filter(|setup| setup.world().is_none())
        {
            files
                .messages
                .push(Message::UnknownWorld { world: setup.world.chars().take(80).collect() });
        }
        let unsaved =
            Unsaved { past_runs: Vec::new(), progress: rewrite_progress, run: rewrite_run };
        let mut profile =
            Self { files, progress, run, trail: None, chronicle: BTreeMap::new(), unsaved };
        profile.save();
        profile
    }

    /// A store's progress and any damage to it, without claiming or changing the store.
    pub fn peek(store: impl Store + 'static) -> (Progress, Vec<Message>) {
        let mut files = Files::unclaimed(Box::new(store));
        (files.load(PROFILE).0.unwrap_or_default(), files.messages)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The change goes out with the next [`Profile::save`].
    pub fn progress_mut(&mut self) -> &mut Progress {
        self.unsaved.progress = true;
        &mut self.progress
    }

    /// The run that [`Profile::resume`] would return to.
    pub fn run_in_progress(&self) -> Option<&Recording> {
        self.run.as_ref().map(|run| &run.recording).filter(|run| run.setup.world().is_some())
    }

    /// Begins a run that counts, giving up any that was in progress.
    pub fn begin(&mut self, setup: Setup) -> Session {
        match self.run.as_ref().map(SavedRun::resume) {
            Some(Some((mut session, trail, _))) => {
                session.concede();
                self.trail = Some(trail);
                self.follow(&session);
            }
            Some(None) => drop(self.files.set_aside(RUN)),
            None => {}
        }
        let session = Session::new(setup);
        self.trail = Some(Trail::new(self.progress.last_run.saturating_add(1), None, &session));
        // A run's file is never there without the profile's.
        self.unsaved.progress = true;
        session
    }

    pub fn resume(&mut self) -> Option<Session> {
        let (session, trail, message) = self.run.as_ref()?.resume()?;
        self.trail = Some(trail);
        self.files.messages.extend(message);
        Some(session)
    }

    /// Takes note of the run that was begun or resumed: at once, and after every action and undo. When the run has
    /// ended, it goes into the records and this returns what it earned, once.
    pub fn follow(&mut self, session: &Session) -> Option<Reward> {
        let trail = self.trail.as_mut()?;
        trail.follow(session);
        let run = trail.saved(session, self.files.store.now());
        self.unsaved.run = true;
        if session.view().outcome().is_none() {
            self.run = Some(run);
            return None;
        }
        (self.run, self.trail) = (None, None);
        let (SavedRun { number, recording, .. }, setup) = (run, session.setup());
        let progress = self.progress_mut();
        let open_before = progress.open_fracture(setup.world);
        progress.last_run = number;
        progress.record(setup, &recording.summary, session.stats());
        let feats = progress.award(setup, &recording.summary);
        let fracture = Some(progress.open_fracture(setup.world)).filter(|&open| open > open_before);
        let text = Some(encode(&recording));
        self.unsaved.past_runs.push(Change {
            file: files::past_run(number),
            text,
            backed_up: false,
        });
        self.chronicle.insert(number, Some(recording));
        Some(Reward { number, feats, fracture })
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

    /// Saves, and returns what the player has not been told yet.
    pub fn close(mut self) -> Vec<Message> {
        self.save();
        self.files.store.settle();
        self.take_messages()
    }

    /// A run of the chronicle, from 1 to [`Progress::last_run`]. It is read when first asked for.
    pub fn past_run(&mut self, number: u32) -> Option<&Recording> {
        let read = || files::find(&*self.files.store, &files::past_run(number)).good();
        self.chronicle.entry(number).or_insert_with(read).as_ref()
    }

    /// Returns where the file went.
    pub fn export(&mut self, recording: &Recording) -> io::Result<String> {
        let world = recording.setup.world().map_or("run", |world| world.id());
        self.files
            .store
            .export(&format!("{world}-{}.json", recording.setup.seed), &encode(recording))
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
