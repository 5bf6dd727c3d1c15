//! Saves, on a real disk. Every test has a temporary folder of its own.

mod changed_content;
mod command_line;
mod copies;
mod damage;
mod fixtures;
mod pace;
mod processes;
mod progression;
mod recordings;
mod renames;
mod resume;
mod transfer;

use std::fs;
use std::path::{Path, PathBuf};

use doorwalker::content::*;
use doorwalker_engine::profile::{Profile, Reward};
use doorwalker_engine::rules::{Action, Rng, Session, Setup};
use doorwalker_game::platform::storage::Disk;
use serde_json::Value;
use tempfile::TempDir;

const WORLD: WorldRef = WorldId::TransitAuthority.to_ref();

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With one run finished, and a second paused at a question, which is returned too.
    fn played_in() -> (Self, Session) {
        let folder = Self::new();
        let mut profile = folder.open();
        finish_run(&mut profile, Setup::new(&TABLES, WORLD, 1));
        let session = pause_at_question(&mut profile);
        (folder, session)
    }

    /// A copy of the save in `tests/saves/vN`.
    fn of_format(version: u32) -> Self {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/saves/v{version}"));
        let folder = Self::new();
        fs::create_dir(folder.file("runs")).unwrap();
        for file in ["profile.json", "run.json", "runs/000001.json", "runs/000002.json"] {
            fs::copy(fixture.join(file), folder.file(file)).unwrap();
        }
        folder
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    fn open(&self) -> Profile {
        Profile::open(&TABLES, Disk::at(self.path()))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    fn edit(&self, name: &str, change: impl FnOnce(&mut Value)) {
        let mut json = self.json(name);
        change(&mut json);
        fs::write(self.file(name), json.to_string()).unwrap();
    }

    /// Every file at the top, with its bytes.
    fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let paths = fs::read_dir(self.path()).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> =
            paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect();
        files.sort();
        files
    }
}

/// A legal action that depends only on the run so far.
fn next_action(session: &Session) -> Option<Action> {
    let actions = session.view().actions();
    let mut rng = Rng::new(session.setup().seed << 20 | session.actions().len() as u64);
    actions.get(rng.below(actions.len().max(1)))
}

fn note(profile: &mut Profile, session: &Session) -> Option<Reward> {
    let reward = profile.follow(session);
    profile.save();
    reward
}

fn begin(profile: &mut Profile, setup: Setup) -> Session {
    let session = profile.begin(setup);
    note(profile, &session);
    session
}

fn act(profile: &mut Profile, session: &mut Session) -> Option<Reward> {
    session.apply(next_action(session).unwrap()).unwrap();
    note(profile, session)
}

/// Saves only the end, which is quicker.
fn finish_run(profile: &mut Profile, setup: Setup) -> (Session, Reward) {
    let mut session = begin(profile, setup);
    while let Some(action) = next_action(&session) {
        session.apply(action).unwrap();
    }
    let reward = note(profile, &session).unwrap();
    (session, reward)
}

/// Begins a run, and plays to a question that comes after some other action of its turn.
fn pause_at_question(profile: &mut Profile) -> Session {
    let mut session = begin(profile, Setup::new(&TABLES, WORLD, 2));
    let is_late = |actions: &[Action]| matches!(actions, [.., before, Action::Play(_)] if *before != Action::EndTurn);
    while !(session.view().turn() > 2
        && session.view().question().is_some()
        && is_late(session.actions()))
    {
        act(profile, &mut session);
    }
    session
}

/// The seed of each run in the chronicle.
fn seeds(profile: &mut Profile) -> Vec<u64> {
    let numbers = 1..=profile.progress().last_run();
    numbers.filter_map(|number| Some(profile.past_run(number)?.setup.seed)).collect()
}

/// Plays both to the end, which shows that they agree in what is hidden too.
fn assert_same_future(mut one: Session, mut other: Session) {
    while let Some(action) = next_action(&one) {
        assert_eq!(one.view().actions(), other.view().actions());
        assert_eq!(one.snapshot(), other.snapshot());
        one.apply(action).unwrap();
        other.apply(action).unwrap();
    }
    assert_eq!((one.view().outcome(), one.stats()), (other.view().outcome(), other.stats()));
}
