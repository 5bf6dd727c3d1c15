//! All that a player keeps from run to run. It is keyed by authored id, and keeps the ids that this build lacks.

use crate::content::Tables;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::format::{Saved, is_default};
use super::{DESTINY_BUDGET, Imported, SavedSetup, Summary, weight_of};
use crate::content::{BlessingRef, FeatRef, Named, Notice, Renames, Template, WorldRef};
use crate::rules::{Journey, RunStats, Setup};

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
    /// Every world in which a run was begun, even one that was given up.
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

impl WorldRecord {
    /// The better of each best, and counts that are joined by `count`.
    fn join(self, other: Self, count: fn(u32, u32) -> u32) -> Self {
        Self {
            runs: count(self.runs, other.runs),
            wins: count(self.wins, other.wins),
            furthest_act: self.furthest_act.max(other.furthest_act),
            fastest_win: self.fastest_win.into_iter().chain(other.fastest_win).min(),
            hardest_win: self.hardest_win.max(other.hardest_win),
        }
    }
}

impl CardRecord {
    fn join(self, other: Self, count: fn(u32, u32) -> u32) -> Self {
        Self {
            met: count(self.met, other.met),
            cleared: count(self.cleared, other.cleared),
            died_to: count(self.died_to, other.died_to),
        }
    }
}

impl Progress {
    pub fn last_run(&self) -> u32 {
        self.last_run
    }

    pub fn world(&self, tables: &Tables, world: WorldRef) -> WorldRecord {
        self.worlds.get(tables.id(world)).copied().unwrap_or_default()
    }

    pub fn card(&self, tables: &Tables, card: Template) -> CardRecord {
        self.cards.get(card.id(tables)).copied().unwrap_or_default()
    }

    /// Adds up something of every world's record.
    pub fn total(&self, part: impl Fn(&WorldRecord) -> u32) -> u32 {
        self.worlds.values().map(part).fold(0, u32::saturating_add)
    }

    /// The Memory Fragments left to spend. A blessing that this build lacks costs nothing, which refunds it.
    pub fn fragments(&self, tables: &Tables) -> u32 {
        let add = |sum: u32, &amount: &u16| sum.saturating_add(amount.into());
        let spent =
            tables.all::<BlessingRef>().filter_map(|one| self.blessings.get(tables.id(one)));
        self.feats.values().fold(0, add).saturating_sub(spent.fold(0, add))
    }

    /// The highest Fracture level that may be played: a win opens the next.
    pub fn open_fracture(&self, tables: &Tables, world: WorldRef) -> u8 {
        let levels = tables[world].meta.fractures.len() as u8;
        self.world(tables, world).hardest_win.map_or(0, |won| won.saturating_add(1).min(levels))
    }

    pub fn notice_due(&self, tables: &Tables, world: WorldRef) -> bool {
        tables[world].meta.notice == Some(Notice::Support) && !self.notice_dismissed
    }

    /// A run with the blessings that are switched on.
    pub fn setup(
        &self,
        tables: &'static Tables,
        world: WorldRef,
        seed: u64,
        fracture: u8,
    ) -> Setup {
        let fracture = fracture.min(self.open_fracture(tables, world));
        Setup {
            blessings: self.active_blessings(tables),
            fracture,
            ..Setup::new(tables, world, seed)
        }
    }

    /// A past run's set-up again. If its blessings cannot be carried today, those that are on take their place.
    pub fn setup_as(&self, tables: &'static Tables, past: &SavedSetup) -> Option<Setup> {
        let Setup { world, seed, fracture, blessings, walk, .. } = past.known(tables)?;
        match walk {
            Some(Journey { day: Some(day), .. }) => return Setup::daily(tables, day),
            Some(Journey { traveller, .. }) => {
                let is_open = self.lock_on_traveller(tables, traveller).is_none();
                return self.walk(tables, traveller, seed, fracture).filter(|_| is_open);
            }
            None => {}
        }
        let today = self.setup(tables, world, seed, fracture);
        let allowed = blessings.iter().all(|&one| self.owns(tables, one))
            && weight_of(tables, &blessings) <= DESTINY_BUDGET;
        Some(if allowed { Setup { blessings, ..today } } else { today })
    }

    pub(super) fn record_visit(&mut self, world: &str) {
        self.worlds.entry(world.to_owned()).or_default();
    }

    /// Puts a run that has ended in the records, and pays and returns the feats that it earns.
    pub fn record(&mut self, setup: &Setup, summary: &Summary, stats: &RunStats) -> Vec<FeatRef> {
        for (id, counts) in &stats.cards {
            let more = CardRecord { met: counts.met, cleared: counts.cleared, died_to: 0 };
            self.join_card(id, more, u32::saturating_add);
        }
        self.record_ending(setup.tables.id(setup.world), setup.fracture, summary);
        self.award(setup, summary)
    }

    pub(super) fn record_ending(&mut self, world: &str, fracture: u8, summary: &Summary) {
        if summary.is_conceded() {
            return self.record_visit(world);
        }
        let won = summary.is_won();
        let run = WorldRecord {
            runs: 1,
            wins: won.into(),
            furthest_act: summary.act,
            fastest_win: won.then_some(summary.turns),
            hardest_win: won.then_some(fracture),
        };
        self.join_world(world, run, u32::saturating_add);
        if let Some(killer) = summary.by().filter(|_| !won) {
            let death = CardRecord { died_to: 1, ..CardRecord::default() };
            self.join_card(killer, death, u32::saturating_add);
        }
    }

    fn join_world(&mut self, id: &str, other: WorldRecord, count: fn(u32, u32) -> u32) {
        let own = self.worlds.entry(id.to_owned()).or_default();
        *own = own.join(other, count);
    }

    fn join_card(&mut self, id: &str, other: CardRecord, count: fn(u32, u32) -> u32) {
        let own = self.cards.entry(id.to_owned()).or_default();
        *own = own.join(other, count);
    }

    /// Takes what another profile has and this one lacks. The two may share a past, so no count is added up, and
    /// doing it again changes nothing.
    pub(super) fn absorb(&mut self, tables: &Tables, other: Self, imported: &mut Imported) {
        let Self {
            last_run: _,
            notice_dismissed,
            feats,
            closest,
            blessings,
            active,
            worlds,
            cards,
            preferences,
        } = other;
        self.notice_dismissed |= notice_dismissed;
        imported.feats = fill(&mut self.feats, feats);
        closest.into_iter().for_each(|(feat, have)| self.come_close(tables, &feat, have));
        self.closest.retain(|feat, _| !self.feats.contains_key(feat));
        fill(&mut self.preferences, preferences);
        worlds.into_iter().for_each(|(id, record)| self.join_world(&id, record, u32::max));
        cards.into_iter().for_each(|(id, record)| self.join_card(&id, record, u32::max));

        if self.blessings.is_empty() {
            self.active = active;
        }
        for (id, paid) in blessings {
            if self.blessings.contains_key(&id) {
                continue;
            }
            match tables.find::<BlessingRef>(&id) {
                Some(blessing) if u32::from(paid) > self.fragments(tables) => {
                    imported.unpaid_blessings += usize::from(!self.owns(tables, blessing));
                }
                _ => {
                    imported.blessings += 1;
                    self.blessings.insert(id, paid);
                }
            }
        }
    }
}

/// Adds the entries whose keys are missing, and returns how many there were.
fn fill<T>(own: &mut BTreeMap<String, T>, mut other: BTreeMap<String, T>) -> usize {
    other.retain(|id, _| !own.contains_key(id));
    let added = other.len();
    own.append(&mut other);
    added
}

impl Saved for Progress {
    fn rename(&mut self, renames: &Renames) {
        const ADD: fn(u32, u32) -> u32 = u32::saturating_add;
        // Of two that have become one, both feats stay paid, and the dearer blessing is refunded.
        renames.keys(Named::Feat, &mut self.feats, u16::saturating_add);
        renames.keys(Named::Blessing, &mut self.blessings, u16::min);
        renames.keys(Named::Feat, &mut self.closest, |first, _| first);
        renames.keys(Named::World, &mut self.worlds, |one, other| one.join(other, ADD));
        renames.keys(Named::Card, &mut self.cards, |one, other| one.join(other, ADD));
        let mut active = Vec::from_iter(std::mem::take(&mut self.active));
        renames.ids(Named::Blessing, &mut active);
        self.active.extend(active);
    }
}
