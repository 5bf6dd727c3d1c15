//! The run in progress as it is saved, and the way back into it, whether or not the content has changed since.

use crate::content::Tables;
use serde::{Deserialize, Serialize};

use super::format::{Saved, as_text, is_default};
use super::recording::Position;
use super::script::Script;
use super::{Message, Recording, Summary};
use crate::content::{Named, Renames, Template};
use crate::rules::{Action, Ask, Session, View};

/// With more than this, a file could pass its limit. So a longer run is saved from its latest checkpoint on.
const ACTIONS_KEPT: usize = 500_000;

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedRun {
    /// Its place in the chronicle. Once the profile has got that far, this file is only a leftover.
    pub number: u32,
    pub recording: Recording,
    /// The last moment with no question open, and the first such moment of that turn.
    latest: Option<Checkpoint>,
    turn_start: Option<Checkpoint>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    question: Option<OpenQuestion>,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
struct Checkpoint {
    /// How many came before it.
    actions: usize,
    position: Position,
}

/// Enough of a question to tell whether changed content still asks it.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
struct OpenQuestion {
    /// The card that asks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by: Option<String>,
    #[serde(with = "as_text")]
    answers: Script,
    #[serde(default, skip_serializing_if = "is_default")]
    offer: Vec<String>,
}

impl OpenQuestion {
    fn of(view: View) -> Option<Self> {
        let question = view.question()?;
        let offer: Vec<Template> = match &question.ask {
            Ask::Boon { offer, .. } => offer.iter().map(|&card| card.into()).collect(),
            // They may be sorted by name, so the same answers can come to pick other cards.
            Ask::Among(_) => {
                view.options().iter().flatten().filter_map(|card| card.template).collect()
            }
            Ask::Branch { .. } | Ask::Target(_) | Ask::Cards { .. } => Vec::new(),
            // A checkpoint holds it.
            Ask::Crossing(_) => return None,
        };
        let by = question.cause().card().and_then(|card| card.template);
        Some(Self {
            by: by.map(|card| card.id(view.tables()).to_owned()),
            answers: Script(view.actions().iter().collect()),
            offer: offer.iter().map(|card| card.id(view.tables()).to_owned()).collect(),
        })
    }
}

/// Follows a session, keeping the checkpoints that a save needs.
pub struct Trail {
    origin: Option<Position>,
    latest: Option<Checkpoint>,
    turn_start: Option<Checkpoint>,
}

impl Trail {
    pub fn new(origin: Option<Position>, session: &Session) -> Self {
        let mut trail = Self { origin, latest: None, turn_start: None };
        trail.mark(session);
        trail
    }

    /// To be called after every action and every undo.
    pub fn follow(&mut self, session: &Session) {
        self.mark(session);
        let is_undone = |checkpoint: &Checkpoint| checkpoint.actions > session.actions().len();
        if self.latest.iter().chain(&self.turn_start).any(is_undone) {
            let mut again = Position::session(self.origin.as_ref(), session.setup().clone());
            *self = Self::new(self.origin.take(), &again);
            self.redo(&mut again, session.actions());
        }
    }

    fn is_new_turn(&self, session: &Session) -> bool {
        let now = session.view().moment();
        self.turn_start.as_ref().is_none_or(|start| start.position.state.moment() < now)
    }

    fn mark(&mut self, session: &Session) {
        let Some(state) = session.snapshot() else { return };
        let position = Position { state, stats: session.stats().clone() };
        self.latest = Some(Checkpoint { actions: session.actions().len(), position });
        if self.is_new_turn(session) {
            self.turn_start.clone_from(&self.latest);
        }
    }

    /// Returns whether all were legal. A checkpoint costs far more than an action, so it takes only those that can
    /// last: one a turn, and one at the end.
    fn redo(&mut self, session: &mut Session, actions: &[Action]) -> bool {
        for &action in actions {
            if session.apply(action).is_err() {
                return false;
            }
            if self.is_new_turn(session) || session.view().crossing().is_some() {
                self.mark(session);
            }
        }
        self.mark(session);
        true
    }

    pub fn saved(&self, session: &Session, number: u32, played_at: u64) -> SavedRun {
        let mut run = SavedRun {
            number,
            recording: Recording::from(self.origin.clone(), session, played_at),
            latest: self.latest.clone(),
            turn_start: self.turn_start.clone(),
            question: OpenQuestion::of(session.view()),
        };
        if session.actions().len() > ACTIONS_KEPT {
            run.shorten();
        }
        run
    }
}

impl SavedRun {
    /// Leaves out all that came before the latest checkpoint.
    pub fn shorten(&mut self) {
        if let Some(latest) = &mut self.latest {
            self.recording.begin_at(latest.position.clone(), latest.actions);
            latest.actions = 0;
            self.turn_start.iter_mut().for_each(|start| start.actions = 0);
        }
    }

    /// None if this build lacks its world.
    pub fn resume(&self, tables: &'static Tables) -> Option<(Session, Trail, Option<Message>)> {
        let (mut session, mut trail, replayed) = self.reach(tables, self.latest.as_ref())?;
        let done = self.latest.as_ref().map_or(0, |latest| latest.actions);
        // A later change must still find the start of this turn, though the session may begin after it.
        if let (Some(own), Some(saved)) = (&mut trail.turn_start, &self.turn_start)
            && own.actions == 0
        {
            own.position.clone_from(&saved.position);
        }
        let pending = self.recording.actions().get(done..).unwrap_or_default();
        let redone = trail.redo(&mut session, pending) && session.view().outcome().is_none();
        let unchanged = replayed && !self.recording.content_has_changed(tables);
        if redone && (unchanged || pending.is_empty() || self.is_paused_as(&session)) {
            return Some((session, trail, (!replayed).then_some(Message::Carried)));
        }
        let (session, trail, _) = self.reach(tables, self.turn_start.as_ref())?;
        let turn = session.view().turn();
        Some((session, trail, Some(Message::Rewound { turn })))
    }

    /// Format 1 has no `question`.
    fn is_paused_as(&self, session: &Session) -> bool {
        Summary::of(session) == self.recording.summary
            && (self.question.is_none() || self.question == OpenQuestion::of(session.view()))
    }

    /// The run at a checkpoint, or else at its beginning, and whether the actions so far still lead there.
    /// If they do, it has its log and its undo.
    fn reach(
        &self,
        tables: &'static Tables,
        checkpoint: Option<&Checkpoint>,
    ) -> Option<(Session, Trail, bool)> {
        let mut session = self.recording.beginning(tables).ok()?;
        let mut trail = Trail::new(self.recording.origin.clone(), &session);
        let Some(Checkpoint { actions, position }) = checkpoint else {
            return Some((session, trail, true));
        };
        let redone = self
            .recording
            .actions()
            .get(..*actions)
            .is_some_and(|actions| trail.redo(&mut session, actions));
        if redone && session.snapshot().is_some_and(|now| now.matches(&position.state)) {
            return Some((session, trail, true));
        }
        let session = Position::session(Some(position), session.setup().clone());
        let trail = Trail::new(Some(position.clone()), &session);
        Some((session, trail, false))
    }
}

impl Saved for SavedRun {
    fn rename(&mut self, renames: &Renames) {
        self.recording.rename(renames);
        for checkpoint in self.latest.iter_mut().chain(&mut self.turn_start) {
            checkpoint.position.rename(renames);
        }
        if let Some(OpenQuestion { by, offer, .. }) = &mut self.question {
            renames.ids(Named::Card, by.iter_mut().chain(offer));
        }
    }
}
