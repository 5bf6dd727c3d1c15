//! A Walk under way, in authored ids. Whatever a later build lacks is left out, and the Walk goes on without it.

use serde::{Deserialize, Serialize};

use super::{Crossing, DOORS, Health, Journey, Leg, PACKED, WORLDS_IN_A_WALK};
use crate::content::{Named, Ref, Renames, Tables, WorldRef};
use crate::rules::{CARD_LIMIT, Rng, Run};

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedJourney {
    lots: [u32; 2],
    legs: Vec<SavedLeg>,
    is_between: bool,
    deck: Vec<String>,
    keepsakes: Vec<String>,
    health: Option<Health>,
    met: Vec<String>,
    found: Vec<String>,
    tamed: Vec<String>,
    asks: Option<SavedCrossing>,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedLeg {
    world: String,
    twist: Option<String>,
    prize: Option<String>,
    turns: u32,
    walker_cleared: bool,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum SavedCrossing {
    Through,
    Keepsake { bonus: bool },
    Pack { left: u8 },
    MakeRoom { found: String, left: u8 },
    Encounter(String),
    Doors(Vec<SavedLeg>),
}

fn ids<R: Ref>(tables: &Tables, all: &[R]) -> Vec<String> {
    all.iter().map(|&one| tables.id(one).to_owned()).collect()
}

fn known<R: Ref>(tables: &Tables, ids: &[String]) -> Vec<R> {
    ids.iter().filter_map(|id| tables.find(id)).take(CARD_LIMIT.into()).collect()
}

impl SavedLeg {
    fn of(leg: &Leg, tables: &Tables) -> Self {
        Self {
            world: tables.id(leg.world).to_owned(),
            twist: leg.twist.map(|twist| twist.name.to_owned()),
            prize: leg.prize.map(|prize| tables.id(prize).to_owned()),
            turns: leg.turns,
            walker_cleared: leg.walker_cleared,
        }
    }

    fn known(&self, tables: &Tables) -> Option<Leg> {
        let leg = Leg::to(tables.find::<WorldRef>(&self.world)?);
        let mut twists = leg.route(tables).into_iter().flat_map(|route| route.twists);
        (!leg.boss(tables).is_empty()).then(|| Leg {
            twist: twists.find(|twist| Some(twist.name) == self.twist.as_deref()),
            prize: self.prize.as_ref().and_then(|id| tables.find(id)),
            turns: self.turns,
            walker_cleared: self.walker_cleared,
            ..leg
        })
    }

    fn rename(&mut self, renames: &Renames) {
        renames.ids(Named::World, [&mut self.world]);
        renames.ids(Named::Encounter, &mut self.prize);
    }
}

impl SavedJourney {
    pub fn of(run: &Run) -> Option<Self> {
        let (journey, tables) = (run.journey.as_deref()?, run.tables);
        let legs = |legs: &[Leg]| legs.iter().map(|leg| SavedLeg::of(leg, tables)).collect();
        let asks = run.view().crossing().map(|crossing| match *crossing {
            Crossing::Through => SavedCrossing::Through,
            Crossing::Keepsake { is_bonus } => SavedCrossing::Keepsake { bonus: is_bonus },
            Crossing::Pack { left } => SavedCrossing::Pack { left },
            Crossing::MakeRoom { found, left } => {
                SavedCrossing::MakeRoom { found: tables.id(found).to_owned(), left }
            }
            Crossing::Encounter(encounter) => {
                SavedCrossing::Encounter(tables.id(encounter).to_owned())
            }
            Crossing::Doors(ref doors) => SavedCrossing::Doors(legs(doors)),
        });
        Some(Self {
            lots: run.lots.halves(),
            legs: legs(&journey.legs),
            is_between: journey.is_between,
            deck: ids(tables, &journey.deck),
            keepsakes: ids(tables, &journey.keepsakes),
            health: journey.health,
            met: ids(tables, &journey.met),
            found: ids(tables, &journey.found),
            tamed: ids(tables, &journey.tamed),
            asks,
        })
    }

    pub fn passages(&self) -> usize {
        super::passages(self.legs.len(), self.is_between)
    }

    pub fn lots(&self) -> Rng {
        Rng::from_halves(self.lots)
    }

    /// Whether this build lacks the world that was being played, so that its table means nothing.
    pub fn has_lost_its_world(&self, tables: &Tables) -> bool {
        !self.is_between && self.legs.last().and_then(|leg| leg.known(tables)).is_none()
    }

    /// `start` is the Walk as it set out.
    pub fn known(&self, start: &Journey, tables: &Tables) -> Journey {
        let legs = self.legs.iter().filter_map(|leg| leg.known(tables));
        Journey {
            legs: legs.take(WORLDS_IN_A_WALK + 1).collect(),
            is_between: self.is_between || self.has_lost_its_world(tables),
            deck: known(tables, &self.deck),
            keepsakes: known(tables, &self.keepsakes),
            health: self.health,
            met: known(tables, &self.met),
            found: known(tables, &self.found),
            tamed: known(tables, &self.tamed),
            ..start.clone()
        }
    }

    /// The open question, if this build can ask it.
    pub fn asks(&self, tables: &Tables) -> Option<Crossing> {
        Some(match *self.asks.as_ref().filter(|_| !self.has_lost_its_world(tables))? {
            SavedCrossing::Through => Crossing::Through,
            SavedCrossing::Keepsake { bonus } => Crossing::Keepsake { is_bonus: bonus },
            SavedCrossing::Pack { left } => Crossing::Pack { left: left.min(PACKED) },
            SavedCrossing::MakeRoom { ref found, left } => {
                let left = left.clamp(1, PACKED);
                tables
                    .find(found)
                    .map_or(Crossing::Pack { left }, |found| Crossing::MakeRoom { found, left })
            }
            SavedCrossing::Encounter(ref id) => Crossing::Encounter(tables.find(id)?),
            SavedCrossing::Doors(ref doors) => Crossing::Doors(
                doors.iter().filter_map(|door| door.known(tables)).take(DOORS).collect(),
            ),
        })
    }

    pub fn rename(&mut self, renames: &Renames) {
        // No `..`, so that a new field must be thought of here.
        let Self {
            lots: _,
            legs,
            is_between: _,
            deck,
            keepsakes,
            health: _,
            met,
            found,
            tamed,
            asks,
        } = self;
        legs.iter_mut().for_each(|leg| leg.rename(renames));
        renames.ids(Named::Card, [deck, keepsakes, found, tamed].into_iter().flatten());
        renames.ids(Named::Encounter, met);
        match asks {
            Some(SavedCrossing::MakeRoom { found, .. }) => renames.ids(Named::Card, [found]),
            Some(SavedCrossing::Encounter(id)) => renames.ids(Named::Encounter, [id]),
            Some(SavedCrossing::Doors(doors)) => {
                doors.iter_mut().for_each(|door| door.rename(renames))
            }
            Some(
                SavedCrossing::Through
                | SavedCrossing::Keepsake { .. }
                | SavedCrossing::Pack { .. },
            )
            | None => {}
        }
    }
}
