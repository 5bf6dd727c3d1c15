//! The run in progress as it is saved, and the way back into it, whether or not the content has changed since.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::recording::Position;
use super::{Message, Recording};
use crate::content::{RULES_FINGERPRINT, Template};
use crate::rules::{Action, Cause, Session, View};

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SavedRun {
    /// Its place in the chronicle. Once the profile has got that far, this file is only a leftover.
    pub number: u32,
    pub recording: Recording,
    /// The last moment with no question open, and the first such moment of that turn.
    latest: Option<Checkpoint>,
    turn_start: Option<Checkpoint>,
    /// The open question and the effects that led to it, to tell whether they have changed.
    paused_in: BTreeSet<String>,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
struct Checkpoint {
    /// How many came before it.
    actions: usize,
    position: Position,
}

/// Follows a session, keeping the checkpoints that a save may need.
pub(super) struct Trail {
    number: u32,
    origin: Option<Position>,
    /// Oldest first.
    marks: Vec<Mark>,
}

struct Mark {
    checkpoint: Checkpoint,
    turn: u32,
    /// The length of the log.
    told: usize,
}

impl Trail {
    pub fn new(number: u32, origin: Option<Position>, session: &Session) -> Self {
        let mut trail = Self { number, origin, marks: Vec::new() };
        trail.follow(session);
        trail
    }

    /// To be called after every action and every undo.
    pub fn follow(&mut self, session: &Session) {
        let actions = session.actions().len();
        self.marks.retain(|mark| mark.checkpoint.actions <= actions);
        if self.marks.last().is_none_or(|mark| mark.checkpoint.actions < actions)
            && let Some(state) = session.snapshot()
        {
            let checkpoint = Checkpoint {
                actions,
                position: Position { state, stats: session.stats().clone() },
            };
            self.marks.push(Mark {
                checkpoint,
                turn: session.view().turn(),
                told: session.log().len(),
            });
        }
        // Those between matter only if undo can get back to them.
        if let Some(start) = self.turn_start().filter(|_| !session.can_undo()) {
            self.marks.drain(..start);
            self.marks.drain(1..self.marks.len().max(2) - 1);
        }
    }

    fn turn_start(&self) -> Option<usize> {
        let turn = self.marks.last()?.turn;
        self.marks.iter().position(|mark| mark.turn == turn)
    }

    pub fn saved(&self, session: &Session, played_at: u64) -> SavedRun {
        SavedRun {
            number: self.number,
            recording: Recording {
                origin: self.origin.clone(),
                played_at,
                ..Recording::of(session)
            },
            latest: self.marks.last().map(|mark| mark.checkpoint.clone()),
            turn_start: self.turn_start().map(|start| self.marks[start].checkpoint.clone()),
            paused_in: self.paused_in(session),
        }
    }

    fn paused_in(&self, session: &Session) -> BTreeSet<String> {
        let view = session.view();
        let Some(question) = view.question() else { return BTreeSet::new() };
        let since = &session.log()[self.marks.last().map_or(0, |mark| mark.told)..];
        let causes = since.iter().map(|entry| entry.cause).chain([question.cause()]);
        causes
            .filter_map(|cause| effect_behind(cause, view))
            .chain([format!("{:?}", question.ask)])
            .collect()
    }

    /// Returns whether all were legal.
    fn redo(&mut self, session: &mut Session, actions: &[Action]) -> bool {
        actions.iter().all(|&action| {
            let legal = session.apply(action).is_ok();
            self.follow(session);
            legal
        })
    }
}

/// Spelt out with names, not enum numbers, so that it is the same in every build that has the same effect.
fn effect_behind(cause: Cause, view: View) -> Option<String> {
    Some(match (cause, cause.card().and_then(|card| card.template)) {
        (Cause::Rules | Cause::Player, _) => return None,
        (Cause::Hook(_, hook), Some(Template::Hazard(card))) => {
            format!("{}: {:?}", card.id(), card.def().hook(hook))
        }
        (Cause::Card(_), Some(Template::Player(card))) => {
            format!("{}: {:?}", card.id(), card.def().effect)
        }
        (Cause::World, _) => format!("{:?}", view.world().def().on_end_of_turn_passive),
        (Cause::Fracture(level), _) => {
            format!("{:?}", view.fractures().get(usize::from(level).checked_sub(1)?)?.modifier)
        }
        (Cause::Blessing(blessing), _) => format!("{:?}", blessing.def().effect),
        // A concealed hazard could be any, so any change counts.
        _ => RULES_FINGERPRINT.to_string(),
    })
}

impl SavedRun {
    /// None if this build lacks its world.
    pub fn resume(&self) -> Option<(Session, Trail, Option<Message>)> {
        let (mut session, mut trail, replayed) = self.reach(self.latest.as_ref())?;
        let done = self.latest.as_ref().map_or(0, |latest| latest.actions);
        let pending = self.recording.actions().get(done..).unwrap_or_default();
        let redone = trail.redo(&mut session, pending) && session.view().outcome().is_none();
        let unchanged = replayed && !self.recording.content_has_changed();
        if redone && (unchanged || trail.paused_in(&session) == self.paused_in) {
            // A later change must still find the start of this turn.
            if !replayed && let Some(start) = &self.turn_start {
                let checkpoint = Checkpoint { actions: 0, position: start.position.clone() };
                trail.marks.insert(0, Mark { checkpoint, turn: trail.marks[0].turn, told: 0 });
            }
            return Some((session, trail, (!replayed).then_some(Message::Carried)));
        }
        let (session, trail, _) = self.reach(self.turn_start.as_ref())?;
        let turn = session.view().turn();
        Some((session, trail, Some(Message::Rewound { turn })))
    }

    /// The run at a checkpoint, or else at its beginning, and whether the actions so far still lead there.
    /// If they do, it has its log and its undo.
    fn reach(&self, checkpoint: Option<&Checkpoint>) -> Option<(Session, Trail, bool)> {
        let mut session = self.recording.beginning().ok()?;
        let mut trail = Trail::new(self.number, self.recording.origin.clone(), &session);
        let Some(Checkpoint { actions, position }) = checkpoint else {
            return Some((session, trail, true));
        };
        let redone = self
            .recording
            .actions()
            .get(..*actions)
            .is_some_and(|actions| trail.redo(&mut session, actions));
        if redone && session.snapshot().as_ref() == Some(&position.state) {
            return Some((session, trail, true));
        }
        let session =
            Session::restored(session.setup().clone(), &position.state, position.stats.clone());
        let trail = Trail::new(self.number, Some(position.clone()), &session);
        Some((session, trail, false))
    }
}
