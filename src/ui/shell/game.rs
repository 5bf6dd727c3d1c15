//! What outlasts a screen. A run starts and changes only through here.

use super::{Go, Settings};
use crate::content::{Notice, WorldId};
use crate::rules::{Action, Rng, Session, Setup};
use crate::ui::menus::SupportNotice;
use crate::ui::table::Table;
use crate::wording::Lesson;

/// Short enough to read out or type.
const SEEDS: usize = 1_000_000_000;

pub struct Game {
    pub settings: Settings,
    pub notice_seen: bool,
    /// The first-run prompts that need not be shown again.
    pub lessons_learnt: Vec<Lesson>,
    run: Option<Session>,
    revision: u64,
    seeds: Rng,
}

impl Game {
    pub fn new(entropy: u64) -> Self {
        Self {
            settings: Settings::default(),
            notice_seen: false,
            lessons_learnt: Vec::new(),
            run: None,
            revision: 0,
            seeds: Rng::new(entropy),
        }
    }

    pub fn new_seed(&mut self) -> u64 {
        self.seeds.below(SEEDS) as u64
    }

    pub fn run(&self) -> Option<&Session> {
        self.run.as_ref()
    }

    /// Changes whenever the run does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Opens the table on a new run, after the support notice if that is due.
    pub fn start(&mut self, setup: Setup) -> Go {
        if setup.world.def().meta.notice == Some(Notice::Support) && !self.notice_seen {
            return Go::open(SupportNotice::before(setup));
        }
        self.sit_down(Session::new(setup))
    }

    /// Opens the table on a run at any point.
    pub fn sit_down(&mut self, session: Session) -> Go {
        let table = Table::new(&session);
        self.run = Some(session);
        self.changed();
        Go::HomeThen(Box::new(Go::open(table)))
    }

    /// An action that the run refuses changes nothing.
    pub fn act(&mut self, action: Action) {
        if self.run.as_mut().is_some_and(|run| run.apply(action).is_ok()) {
            self.changed();
        }
    }

    pub fn undo(&mut self) {
        if self.run.as_mut().is_some_and(Session::undo) {
            self.changed();
        }
    }

    pub fn concede(&mut self) {
        if let Some(run) = &mut self.run {
            run.concede();
            self.changed();
        }
    }

    fn changed(&mut self) {
        self.revision += 1;
    }

    /// Whether the first-run prompts belong in a world.
    pub fn teaches_in(world: WorldId) -> bool {
        world.def().meta.tutorial || !WorldId::all().iter().any(|world| world.def().meta.tutorial)
    }

    pub fn learn(&mut self, lesson: Lesson) {
        if !self.lessons_learnt.contains(&lesson) {
            self.lessons_learnt.push(lesson);
        }
    }
}
