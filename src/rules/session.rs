//! A run as a person plays it: with a log, statistics and undo.

use super::{Action, Entry, Refusal, Run, RunStats, Setup, Snapshot, View};

#[derive(Clone)]
pub struct Session {
    setup: Setup,
    run: Run,
    stats: RunStats,
    log: Vec<Entry>,
    actions: Vec<Action>,
    /// The moments since something hidden was last revealed, latest last.
    undoable: Vec<Moment>,
}

#[derive(Clone)]
struct Moment {
    run: Run,
    stats: RunStats,
    log: usize,
    actions: usize,
}

impl Session {
    pub fn new(setup: Setup) -> Self {
        let (mut log, mut stats) = (Vec::new(), RunStats::default());
        let run = Run::new(&setup, &mut (&mut log, &mut stats));
        Self { setup, run, stats, log, actions: Vec::new(), undoable: Vec::new() }
    }

    /// Goes on from a snapshot, with an empty log.
    pub fn restored(setup: Setup, snapshot: &Snapshot, stats: RunStats) -> Self {
        let run = Run::restore(&setup, snapshot);
        Self { setup, run, stats, log: Vec::new(), actions: Vec::new(), undoable: Vec::new() }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn view(&self) -> View<'_> {
        self.run.view()
    }

    pub fn stats(&self) -> &RunStats {
        &self.stats
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    /// Every action since the session began, less those undone.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// None while a question is open or once the run is over.
    pub fn snapshot(&self) -> Option<Snapshot> {
        self.run.snapshot()
    }

    /// Does an action, and returns what it added to the log.
    pub fn apply(&mut self, action: Action) -> Result<&[Entry], Refusal> {
        self.view().check(action)?;
        let told = self.log.len();
        // Undo takes back a card together with its answers, unless one of them is all that can be taken back.
        if self.view().question().is_none() || self.undoable.is_empty() {
            let (run, stats) = (self.run.clone(), self.stats.clone());
            self.undoable.push(Moment { run, stats, log: told, actions: self.actions.len() });
        }
        self.run.apply(action, &mut (&mut self.log, &mut self.stats))?;
        self.actions.push(action);
        if self.view().outcome().is_some() || self.log[told..].iter().any(|entry| entry.reveals()) {
            self.undoable.clear();
        }
        Ok(&self.log[told..])
    }

    /// Gives up the run, and returns what that added to the log.
    pub fn concede(&mut self) -> &[Entry] {
        let told = self.log.len();
        self.run.concede(&mut self.log);
        self.undoable.clear();
        &self.log[told..]
    }

    pub fn can_undo(&self) -> bool {
        !self.undoable.is_empty()
    }

    /// Takes back the latest card, discard or end of turn, if nothing hidden has come to light since.
    pub fn undo(&mut self) -> bool {
        let Some(moment) = self.undoable.pop() else { return false };
        (self.run, self.stats) = (moment.run, moment.stats);
        self.log.truncate(moment.log);
        self.actions.truncate(moment.actions);
        true
    }
}
