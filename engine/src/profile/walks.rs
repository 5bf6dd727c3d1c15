//! What a player has opened of the Walk, and how a Walk sets out in a save.

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::content::{FeatRef, Named, Renames, Tables, TravellerRef, WorldRef};
use crate::rules::{Journey, Setup, View};

impl Progress {
    /// Whether Play leads to the Walk, as it does once a run has been won or lost.
    pub fn has_opened_the_walk(&self, tables: &Tables) -> bool {
        tables.walk().is_some() && self.total(|record| record.runs) > 0
    }

    /// The feat that must still be earned before a traveller can set out.
    pub fn lock_on_traveller(&self, tables: &Tables, traveller: TravellerRef) -> Option<FeatRef> {
        tables[traveller].opened_by.filter(|&feat| !self.feats.contains_key(tables.id(feat)))
    }

    /// A Walk through the worlds that are open, at no higher a level than is. Blessings have no part in it.
    pub fn walk(
        &self,
        tables: &'static Tables,
        traveller: TravellerRef,
        seed: u64,
        level: u8,
    ) -> Option<Setup> {
        let mut setup = Setup::walk(tables, traveller, seed)?;
        setup.fracture = level.min(self.open_fracture(tables, setup.world));
        setup.walk.as_mut()?.worlds.retain(|&world| self.lock_on(tables, world).is_none());
        Some(setup)
    }
}

/// A [`Journey`] before its first Door.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct SavedWalk {
    pub traveller: String,
    worlds: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<u32>,
}

impl SavedWalk {
    pub(super) fn of(journey: &Journey, tables: &Tables) -> Self {
        Self {
            traveller: tables.id(journey.traveller).to_owned(),
            worlds: journey.worlds.iter().map(|&world| tables.id(world).to_owned()).collect(),
            day: journey.day,
        }
    }

    /// The first traveller stands in for one that this build lacks. A Walk under way keeps its own deck.
    pub(super) fn known(&self, tables: &Tables) -> Option<Journey> {
        let traveller = tables.find(&self.traveller).or(tables.all().next())?;
        let mut journey = Journey { day: self.day, ..Journey::new(tables, traveller) };
        journey
            .worlds
            .retain(|&world: &WorldRef| self.worlds.iter().any(|id| id == tables.id(world)));
        Some(journey)
    }

    pub(super) fn rename(&mut self, renames: &Renames) {
        renames.ids(Named::Traveller, [&mut self.traveller]);
        renames.ids(Named::World, &mut self.worlds);
    }
}

/// How far a Walk has come.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WalkSummary {
    pub stage: u8,
    pub walkers_cleared: u8,
    pub keepsakes: u8,
    pub score: u32,
}

impl WalkSummary {
    pub(super) fn of(view: View) -> Option<Self> {
        let cleared = view.journey()?.legs.iter().filter(|leg| leg.walker_cleared);
        Some(Self {
            stage: view.stage(),
            walkers_cleared: cleared.count() as u8,
            keepsakes: view.keepsakes().len() as u8,
            score: view.score()?.total(),
        })
    }
}
