//! A run as a person plays it: with a log, statistics and undo.

use super::secrets::Watch;
use super::{Action, CardId, Entry, Refusal, Run, RunStats, Setup, Snapshot, View};
use crate::content::Tables;

/// Actions between the copies of the run that undo replays from.
const CHECKPOINT_EVERY: usize = 256;

#[derive(Clone)]
pub struct Session {
    setup: Setup,
    run: Run,
    stats: RunStats,
    log: Vec<Entry>,
    actions: Vec<Action>,
    /// The moments since something hidden was last revealed, each as the count of actions before it.
    undoable: Vec<usize>,
    /// The first of those moments, and a few of the others.
    checkpoints: Vec<Checkpoint>,
}

#[derive(Clone)]
struct Checkpoint {
    run: Run,
    stats: RunStats,
    log: usize,
    actions: usize,
}

impl Session {
    pub fn new(setup: Setup) -> Self {
        let (mut log, mut stats) = (Vec::new(), RunStats::default());
        let run = Run::new(&setup, &mut (&mut log, &mut stats.counting(setup.tables)));
        Self::of(setup, run, stats, log)
    }

    /// Goes on from a snapshot, with an empty log.
    pub fn restored(setup: Setup, snapshot: &Snapshot, stats: RunStats) -> Self {
        let run = Run::restore(&setup, snapshot);
        Self::of(setup, run, stats, Vec::new())
    }

    fn of(setup: Setup, run: Run, stats: RunStats, log: Vec<Entry>) -> Self {
        let (actions, undoable, checkpoints) = Default::default();
        Self { setup, run, stats, log, actions, undoable, checkpoints }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn tables(&self) -> &'static Tables {
        self.setup.tables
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

    /// None while an effect is half resolved, or once the run is over.
    pub fn snapshot(&self) -> Option<Snapshot> {
        self.run.snapshot()
    }

    /// Does an action, and returns what it added to the log.
    pub fn apply(&mut self, action: Action) -> Result<&[Entry], Refusal> {
        self.view().check(action)?;
        let told = self.log.len();
        // Undo takes back a card together with its answers, unless one of them is all that can be taken back.
        if self.view().is_at_rest() || self.undoable.is_empty() {
            self.remember();
        }
        let revealed = {
            let mut stats = self.stats.counting(self.setup.tables);
            let mut watch = Watch::over((&mut self.log, &mut stats));
            self.run.apply(action, &mut watch)?;
            watch.revealed
        };
        self.actions.push(action);
        if revealed || self.view().outcome().is_some() {
            self.commit();
        }
        Ok(&self.log[told..])
    }

    /// Makes this a moment that undo can come back to.
    fn remember(&mut self) {
        let actions = self.actions.len();
        self.undoable.push(actions);
        if self.checkpoints.last().is_none_or(|last| actions >= last.actions + CHECKPOINT_EVERY) {
            let (run, stats) = (self.run.clone(), self.stats.clone());
            self.checkpoints.push(Checkpoint { run, stats, log: self.log.len(), actions });
        }
    }

    /// Puts all that has been done beyond undo.
    fn commit(&mut self) {
        self.undoable.clear();
        self.checkpoints.clear();
    }

    /// Gives up the run, and returns what that added to the log.
    pub fn concede(&mut self) -> &[Entry] {
        let told = self.log.len();
        self.run.concede(&mut self.log);
        self.commit();
        &self.log[told..]
    }

    /// Puts back one of the cards picked for an open `Choose`, and leaves the others picked.
    pub fn unpick(&mut self, card: CardId) -> bool {
        let picked = self.view().picked();
        let Some(asked) = self.actions.len().checked_sub(picked.len()) else { return false };
        let moment = self.undoable.last().filter(|&&moment| moment <= asked);
        let Some(&moment) = moment.filter(|_| picked.iter().any(|other| other.id == card)) else {
            return false;
        };
        let leading_up = self.actions[moment..asked].to_vec();
        self.undo();
        for action in leading_up {
            self.apply(action).expect("it was legal the first time");
        }
        for other in picked.into_iter().filter(|other| other.id != card) {
            let view = self.view();
            let cards =
                view.options().unwrap_or_else(|| view.hand().map(|card| card.seen()).collect());
            let answer =
                cards.iter().position(|card| card.id == other.id).expect("it was on offer");
            self.apply(Action::Choose(answer as u8)).expect("it was picked before");
        }
        true
    }

    pub fn can_undo(&self) -> bool {
        !self.undoable.is_empty()
    }

    /// Takes back the latest card, discard or end of turn, if nothing hidden has come to light since.
    pub fn undo(&mut self) -> bool {
        let Some(moment) = self.undoable.pop() else { return false };
        self.checkpoints.pop_if(|last| last.actions > moment);
        let from = self.checkpoints.last().expect("the first moment has a checkpoint");
        (self.run, self.stats) = (from.run.clone(), from.stats.clone());
        self.log.truncate(from.log);
        self.actions.truncate(moment);
        for &action in &self.actions[from.actions..] {
            let sink = &mut (&mut self.log, &mut self.stats.counting(self.setup.tables));
            self.run.apply(action, sink).expect("it was legal the first time");
        }
        true
    }
}
