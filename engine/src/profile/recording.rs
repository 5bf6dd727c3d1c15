//! A run as its set-up and its actions: an entry of the chronicle, and what `doorwalker replay` plays back.

use crate::content::Tables;
use serde::{Deserialize, Serialize};

use super::format::{Saved, as_ending, as_text, is_default};
use super::script::Script;
use super::{SavedWalk, WalkSummary};
use crate::content::{BlessingRef, DeckRef, Named, Renames, Template, WorldRef};
use crate::rules::{Action, CardStats, Loss, Meter, Outcome, RunStats, Session, Setup, Snapshot};

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Recording {
    /// The fingerprint of the content that it was played with.
    #[serde(with = "as_text")]
    rules: u64,
    /// Seconds since 1970, at its last action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub played_at: u64,
    pub setup: SavedSetup,
    pub summary: Summary,
    /// Where its actions begin, if not at its seed: the content changed under it, or it grew too long.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) origin: Option<Position>,
    #[serde(with = "as_text")]
    actions: Script,
    /// Tells a file that was altered from one that the rules have outgrown. Format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<u32>,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub walk: Option<SavedWalk>,
}

/// A run with no effect half resolved.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Position {
    pub state: Snapshot,
    pub stats: RunStats,
}

impl Position {
    /// The run there, or with None at its seed.
    pub fn session(position: Option<&Self>, setup: Setup) -> Session {
        match position {
            Some(Self { state, stats }) => Session::restored(setup, state, stats.clone()),
            None => Session::new(setup),
        }
    }

    pub fn rename(&mut self, renames: &Renames) {
        self.state.rename(renames);
        renames.keys(Named::Card, &mut self.stats.cards, |one, other| CardStats {
            met: one.met.saturating_add(other.met),
            cleared: one.cleared.saturating_add(other.cleared),
        });
    }
}

/// Where a run stands, or how it ended.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// None while it goes on.
    #[serde(flatten, with = "as_ending")]
    pub outcome: Option<Outcome<String>>,
    pub turns: u32,
    pub act: u8,
    pub hp: u8,
    pub cards_played: u32,
    pub damage_taken: u32,
    pub hazards_cleared: u32,
    pub hazards_discarded: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub walk: Option<WalkSummary>,
}

impl Summary {
    pub fn is_won(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Won { .. }))
    }

    pub fn is_conceded(&self) -> bool {
        self.loss() == Some(Loss::Conceded)
    }

    pub fn loss(&self) -> Option<Loss> {
        let Some(Outcome::Lost { loss, .. }) = self.outcome else { return None };
        Some(loss)
    }

    /// The id of the card that ended it.
    pub fn by(&self) -> Option<&str> {
        let (Outcome::Won { by } | Outcome::Lost { by, .. }) = self.outcome.as_ref()?;
        by.as_deref()
    }

    pub fn of(session: &Session) -> Self {
        let (view, stats) = (session.view(), session.stats());
        Self {
            outcome: view.outcome().map(|outcome| outcome.with_id(session.tables())),
            turns: view.turns_in_all(),
            act: view.act(),
            hp: view.meter(Meter::Hp),
            cards_played: stats.cards_played,
            damage_taken: stats.damage_taken,
            hazards_cleared: stats.hazards_cleared,
            hazards_discarded: stats.hazards_discarded,
            walk: WalkSummary::of(view),
        }
    }
}

impl SavedSetup {
    fn of(setup: &Setup) -> Self {
        let ids = |cards: &[Template]| {
            cards.iter().map(|card| card.id(setup.tables).to_owned()).collect()
        };
        Self {
            world: setup.tables.id(setup.world).to_owned(),
            seed: setup.seed,
            deck: setup.tables.id(setup.deck).to_owned(),
            fracture: setup.fracture,
            blessings: setup
                .blessings
                .iter()
                .map(|blessing| setup.tables.id(*blessing).to_owned())
                .collect(),
            act: setup.act,
            hand: ids(&setup.hand),
            without: ids(&setup.without),
            walk: setup.walk.as_ref().map(|journey| SavedWalk::of(journey, setup.tables)),
        }
    }

    pub fn world(&self, tables: &Tables) -> Option<WorldRef> {
        let is_of_its_kind =
            |&world: &WorldRef| tables[world].walk.is_some() == self.walk.is_some();
        tables.find(&self.world).filter(is_of_its_kind)
    }

    /// Without whatever this build lacks; None if it lacks the world.
    pub(super) fn known(&self, tables: &'static Tables) -> Option<Setup> {
        let cards = |ids: &[String]| {
            ids.iter().filter_map(|id| tables.find_template(id)).take(LIST_LIMIT).collect()
        };
        let mut blessings = Vec::new();
        for blessing in self.blessings.iter().filter_map(|id| tables.find::<BlessingRef>(id)) {
            blessings.extend((!blessings.contains(&blessing)).then_some(blessing));
        }
        let world = self.world(tables)?;
        Some(Setup {
            tables,
            world,
            seed: self.seed,
            deck: tables.find::<DeckRef>(&self.deck).unwrap_or(tables.built_in.starter_deck),
            blessings,
            fracture: self.fracture.min(tables[world].meta.fractures.len() as u8),
            act: self.act,
            hand: cards(&self.hand),
            without: cards(&self.without),
            walk: self.walk.as_ref().and_then(|walk| walk.known(tables)),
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
        Self::from(None, session, 0)
    }

    pub(super) fn from(origin: Option<Position>, session: &Session, played_at: u64) -> Self {
        let mut recording = Self {
            rules: session.tables().fingerprint,
            played_at,
            setup: SavedSetup::of(session.setup()),
            summary: Summary::of(session),
            origin,
            actions: Script(session.actions().to_vec()),
            checksum: None,
        };
        recording.seal();
        recording
    }

    /// Drops its first actions, given where they lead.
    pub(super) fn begin_at(&mut self, position: Position, actions: usize) {
        self.actions.0.drain(..actions);
        self.origin = Some(position);
        self.seal();
    }

    fn sum(&self) -> u32 {
        let parts = (&self.setup, &self.summary, &self.origin, self.actions.to_string());
        crc32fast::hash(&serde_json::to_vec(&parts).expect("every map has strings for keys"))
    }

    fn seal(&mut self) {
        self.checksum = Some(self.sum());
    }

    /// Whether it is as the game wrote it, if that can be told.
    pub fn is_intact(&self) -> Option<bool> {
        self.checksum.map(|checksum| checksum == self.sum())
    }

    /// The same for two copies of a finished run, in whichever profiles they lie.
    pub(super) fn identity(&self) -> (u64, &str, u64, usize) {
        (self.played_at, &self.setup.world, self.setup.seed, self.actions().len())
    }

    pub(super) fn has_same_moves(&self, other: &Self) -> bool {
        (&self.setup, &self.origin, &self.actions) == (&other.setup, &other.origin, &other.actions)
    }

    /// Whether it is the `earlier` run, as far along or further.
    pub(super) fn continues(&self, earlier: &Self) -> bool {
        (&self.setup, &self.origin) == (&earlier.setup, &earlier.origin)
            && self.actions().starts_with(earlier.actions())
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions.0
    }

    /// Whether it is how that run ended, rather than an earlier try at the same seed.
    pub(super) fn ends(&self, unfinished: &Self) -> bool {
        self.continues(unfinished) && self.played_at >= unfinished.played_at
    }

    /// Whether it holds a fingerprint that today's can be compared with. Format 1 took them another way.
    pub fn knows_its_content(&self) -> bool {
        self.checksum.is_some()
    }

    /// Whether any card or rule of this build differs, or may differ, from those that it was played with.
    pub fn content_has_changed(&self, tables: &Tables) -> bool {
        self.rules != tables.fingerprint
    }

    /// The run before its first action.
    pub fn beginning(&self, tables: &'static Tables) -> Result<Session, Mismatch> {
        let setup =
            self.setup.known(tables).ok_or_else(|| Mismatch::World(self.setup.world.clone()))?;
        Ok(Position::session(self.origin.as_ref(), setup))
    }

    /// Plays it to its end, showing `before` each action and the run that it is about to change.
    pub fn play_back(
        &self,
        tables: &'static Tables,
        mut before: impl FnMut(&Session, Action),
    ) -> Result<Session, Mismatch> {
        let mut session = self.beginning(tables)?;
        for (&action, number) in self.actions().iter().zip(1..) {
            session.view().check(action).map_err(|_| Mismatch::Action(number))?;
            before(&session, action);
            session.apply(action).map_err(|_| Mismatch::Action(number))?;
        }
        if self.summary.is_conceded() {
            session.concede();
        }
        if Summary::of(&session) == self.summary { Ok(session) } else { Err(Mismatch::Ending) }
    }
}

impl Saved for Recording {
    fn rename(&mut self, renames: &Renames) {
        let was_intact = self.is_intact() == Some(true);
        let SavedSetup { world, deck, blessings, hand, without, walk, .. } = &mut self.setup;
        walk.iter_mut().for_each(|walk| walk.rename(renames));
        renames.ids(Named::World, [world]);
        renames.ids(Named::Deck, [deck]);
        renames.ids(Named::Blessing, blessings);
        renames.ids(Named::Card, hand.iter_mut().chain(without));
        if let Some(Outcome::Won { by } | Outcome::Lost { by, .. }) = &mut self.summary.outcome {
            renames.ids(Named::Card, by.iter_mut());
        }
        self.origin.iter_mut().for_each(|origin| origin.rename(renames));
        if was_intact {
            self.seal();
        }
    }
}
