//! All that a player keeps from run to run. It is keyed by authored id, and keeps the ids that this build lacks.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::format::is_default;
use super::{Ending, Summary};
use crate::content::{Notice, Template, WorldId};
use crate::rules::{RunStats, Setup};

#[derive(Clone, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    /// The number of the latest run in the chronicle.
    pub(super) last_run: u32,
    /// One flag for all the worlds that declare the support notice (M5).
    pub notice_dismissed: bool,
    /// What each earned feat paid. The purse is worked out from this, so no feat can pay twice.
    pub(super) feats: BTreeMap<String, u16>,
    /// For feats that measure one run, the nearest that a run has come.
    pub(super) closest: BTreeMap<String, u32>,
    /// What was paid for each owned blessing.
    pub(super) blessings: BTreeMap<String, u16>,
    pub(super) active: BTreeSet<String>,
    pub(super) worlds: BTreeMap<String, WorldRecord>,
    pub(super) cards: BTreeMap<String, CardRecord>,
    /// Settings and first-run flags, which belong to the interface.
    pub preferences: BTreeMap<String, serde_json::Value>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WorldRecord {
    /// Won or lost; those given up do not count.
    pub runs: u32,
    pub wins: u32,
    pub furthest_act: u8,
    /// In turns.
    pub fastest_win: Option<u32>,
    /// The highest Fracture level won.
    pub hardest_win: Option<u8>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CardRecord {
    pub met: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cleared: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub died_to: u32,
}

impl Progress {
    pub fn last_run(&self) -> u32 {
        self.last_run
    }

    pub fn world(&self, world: WorldId) -> WorldRecord {
        self.worlds.get(world.id()).copied().unwrap_or_default()
    }

    pub fn card(&self, card: Template) -> CardRecord {
        self.cards.get(card.id()).copied().unwrap_or_default()
    }

    /// Adds up something of every world's record.
    pub fn total(&self, part: impl Fn(&WorldRecord) -> u32) -> u32 {
        self.worlds.values().map(part).fold(0, u32::saturating_add)
    }

    /// The Memory Fragments left to spend.
    pub fn fragments(&self) -> u32 {
        let sum = |amounts: &BTreeMap<String, u16>| {
            amounts.values().map(|&n| n.into()).fold(0, u32::saturating_add)
        };
        sum(&self.feats).saturating_sub(sum(&self.blessings))
    }

    /// The highest Fracture level that may be played: a win opens the next.
    pub fn open_fracture(&self, world: WorldId) -> u8 {
        let levels = world.def().meta.fractures.len() as u8;
        self.world(world).hardest_win.map_or(0, |won| won.saturating_add(1).min(levels))
    }

    pub fn notice_due(&self, world: WorldId) -> bool {
        world.def().meta.notice == Some(Notice::Support) && !self.notice_dismissed
    }

    /// A run with the blessings that are switched on.
    pub fn setup(&self, world: WorldId, seed: u64, fracture: u8) -> Setup {
        let fracture = fracture.min(self.open_fracture(world));
        Setup { blessings: self.active_blessings(), fracture, ..Setup::new(world, seed) }
    }

    pub(super) fn record(&mut self, setup: &Setup, summary: &Summary, stats: &RunStats) {
        let add = |count: &mut u32, more: u32| *count = count.saturating_add(more);
        for (id, counts) in &stats.cards {
            let card = self.cards.entry(id.clone()).or_default();
            add(&mut card.met, counts.met);
            add(&mut card.cleared, counts.cleared);
        }
        if summary.ending == Ending::Conceded {
            return;
        }
        let world = self.worlds.entry(setup.world.id().to_owned()).or_default();
        add(&mut world.runs, 1);
        world.furthest_act = world.furthest_act.max(summary.act);
        if summary.ending == Ending::Won {
            add(&mut world.wins, 1);
            world.fastest_win =
                Some(world.fastest_win.map_or(summary.turns, |best| best.min(summary.turns)));
            world.hardest_win = world.hardest_win.max(Some(setup.fracture));
        } else if let Some(killer) = &summary.by {
            add(&mut self.cards.entry(killer.clone()).or_default().died_to, 1);
        }
    }
}
