//! A run as its set-up and its actions: an entry of the chronicle, and what `doorwalker replay` plays back.

use serde::{Deserialize, Serialize};

use super::format::{as_text, is_default};
use super::script::Script;
use crate::content::{BlessingId, DeckId, RULES_FINGERPRINT, Template, WorldId};
use crate::rules::{Action, Loss, Meter, Outcome, RunStats, Session, Setup, Snapshot};

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Recording {
    /// The fingerprint of the content that it was played with.
    #[serde(with = "as_text")]
    pub(super) rules: u64,
    /// Seconds since 1970, at its last action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub played_at: u64,
    pub setup: SavedSetup,
    pub summary: Summary,
    /// Where its actions begin, if the content changed while it was in progress.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) origin: Option<Position>,
    #[serde(with = "as_text")]
    pub(super) actions: Script,
}

/// A [`Setup`] in authored ids.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct SavedSetup {
    pub world: String,
    #[serde(with = "as_text")]
    pub seed: u64,
    deck: String,
    pub fracture: u8,
    pub blessings: Vec<String>,
    act: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    hand: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    without: Vec<String>,
}

/// A run with no question open.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub(super) struct Position {
    pub state: Snapshot,
    pub stats: RunStats,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    Unfinished,
    Won,
    Hp,
    NoPlayerCards,
    Conceded,
}

/// Where a run stands, or how it ended.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub ending: Ending,
    /// The id of the card that ended it.
    pub by: Option<String>,
    pub turns: u32,
    pub act: u8,
    pub hp: u8,
    pub cards_played: u32,
    pub damage_taken: u32,
    pub hazards_cleared: u32,
    pub hazards_discarded: u32,
}

impl Summary {
    pub fn of(session: &Session) -> Self {
        let (view, stats) = (session.view(), session.stats());
        Self {
            ending: match view.outcome() {
                None => Ending::Unfinished,
                Some(Outcome::Won { .. }) => Ending::Won,
                Some(Outcome::Lost { loss: Loss::Hp, .. }) => Ending::Hp,
                Some(Outcome::Lost { loss: Loss::NoPlayerCards, .. }) => Ending::NoPlayerCards,
                Some(Outcome::Lost { loss: Loss::Conceded, .. }) => Ending::Conceded,
            },
            by: view.outcome().and_then(Outcome::by).map(|card| card.id().to_owned()),
            turns: view.turn(),
            act: view.act(),
            hp: view.meter(Meter::Hp),
            cards_played: stats.cards_played,
            damage_taken: stats.damage_taken,
            hazards_cleared: stats.hazards_cleared,
            hazards_discarded: stats.hazards_discarded,
        }
    }
}

impl SavedSetup {
    fn of(setup: &Setup) -> Self {
        let ids = |cards: &[Template]| cards.iter().map(|card| card.id().to_owned()).collect();
        Self {
            world: setup.world.id().to_owned(),
            seed: setup.seed,
            deck: setup.deck.id().to_owned(),
            fracture: setup.fracture,
            blessings: setup.blessings.iter().map(|blessing| blessing.id().to_owned()).collect(),
            act: setup.act,
            hand: ids(&setup.hand),
            without: ids(&setup.without),
        }
    }

    pub fn world(&self) -> Option<WorldId> {
        WorldId::from_id(&self.world)
    }

    /// Without whatever this build lacks; None if it lacks the world.
    pub(super) fn known(&self) -> Option<Setup> {
        let cards = |ids: &[String]| {
            ids.iter().filter_map(|id| Template::from_id(id)).take(LIST_LIMIT).collect()
        };
        let mut blessings = Vec::new();
        for blessing in self.blessings.iter().filter_map(|id| BlessingId::from_id(id)) {
            blessings.extend((!blessings.contains(&blessing)).then_some(blessing));
        }
        let world = self.world()?;
        Some(Setup {
            world,
            seed: self.seed,
            deck: DeckId::from_id(&self.deck).unwrap_or(DeckId::Starter),
            blessings,
            fracture: self.fracture.min(world.def().meta.fractures.len() as u8),
            act: self.act,
            hand: cards(&self.hand),
            without: cards(&self.without),
        })
    }
}

/// No set-up names more cards than a run can hold.
const LIST_LIMIT: usize = crate::rules::CARD_LIMIT as usize;

/// Why a recording cannot be played back.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("this build has no world \"{0:.80}\"")]
    World(String),
    /// From 1.
    #[error("action {0} is not legal")]
    Action(usize),
    #[error("its actions do not lead to the ending that it states")]
    Ending,
}

impl Recording {
    /// Of a session that began from its seed.
    pub fn of(session: &Session) -> Self {
        Self {
            rules: RULES_FINGERPRINT,
            played_at: 0,
            setup: SavedSetup::of(session.setup()),
            summary: Summary::of(session),
            origin: None,
            actions: Script(session.actions().to_vec()),
        }
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions.0
    }

    /// Whether any card or rule of this build differs from those that it was played with.
    pub fn content_has_changed(&self) -> bool {
        self.rules != RULES_FINGERPRINT
    }

    /// The run before its first action.
    pub fn beginning(&self) -> Result<Session, Mismatch> {
        let setup = self.setup.known().ok_or_else(|| Mismatch::World(self.setup.world.clone()))?;
        Ok(match &self.origin {
            Some(Position { state, stats }) => Session::restored(setup, state, stats.clone()),
            None => Session::new(setup),
        })
    }

    /// Plays it to its end, showing `before` each action and the run that it is about to change.
    pub fn play_back(&self, mut before: impl FnMut(&Session, Action)) -> Result<Session, Mismatch> {
        let mut session = self.beginning()?;
        for (&action, number) in self.actions().iter().zip(1..) {
            session.view().check(action).map_err(|_| Mismatch::Action(number))?;
            before(&session, action);
            session.apply(action).map_err(|_| Mismatch::Action(number))?;
        }
        if self.summary.ending == Ending::Conceded {
            session.concede();
        }
        if Summary::of(&session) == self.summary { Ok(session) } else { Err(Mismatch::Ending) }
    }
}
