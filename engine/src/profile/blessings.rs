//! Buying Destiny Blessings, and switching them within the weight budget (M3, M4).

use super::Progress;
use crate::content::Tables;
use crate::content::{BlessingEffect, BlessingRef, WorldRef};

/// The most that the active blessings may weigh.
pub const DESTINY_BUDGET: u8 = 5;

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Denied {
    Owned,
    NotOwned,
    /// These worlds are still to be won.
    TooSoon(Vec<WorldRef>),
    /// By this many fragments.
    TooDear(u32),
    /// By this much weight.
    TooHeavy(u8),
    /// A purchase could not be kept.
    NotSaving,
}

/// The world that a blessing opens, if that is what it does.
pub fn world_opened_by(tables: &Tables, blessing: BlessingRef) -> Option<WorldRef> {
    if let BlessingEffect::WorldUnlock { world } = tables[blessing].effect {
        Some(world)
    } else {
        None
    }
}

fn is_deck(tables: &Tables, blessing: BlessingRef) -> bool {
    matches!(tables[blessing].effect, BlessingEffect::StarterDeckOverride { .. })
}

pub fn weight_of(tables: &Tables, blessings: &[BlessingRef]) -> u8 {
    blessings.iter().map(|blessing| tables[*blessing].destiny_weight).fold(0, u8::saturating_add)
}

/// `active` with one more, which takes the place of another deck.
fn joined(
    tables: &Tables,
    active: &[BlessingRef],
    new: BlessingRef,
) -> Result<Vec<BlessingRef>, Denied> {
    let kept = active
        .iter()
        .copied()
        .filter(|&old| old != new && !(is_deck(tables, old) && is_deck(tables, new)));
    let all: Vec<_> = kept.chain([new]).collect();
    match weight_of(tables, &all).saturating_sub(DESTINY_BUDGET) {
        0 => Ok(all),
        excess => Err(Denied::TooHeavy(excess)),
    }
}

impl Progress {
    /// A world's key is free to whoever has a run there, so a lock that is added later shuts nobody out.
    pub fn owns(&self, tables: &Tables, blessing: BlessingRef) -> bool {
        self.blessings.contains_key(tables.id(blessing))
            || world_opened_by(tables, blessing)
                .is_some_and(|world| self.worlds.contains_key(tables.id(world)))
    }

    /// The blessing still to be bought before a world can be played.
    pub fn lock_on(&self, tables: &Tables, world: WorldRef) -> Option<BlessingRef> {
        tables
            .all::<BlessingRef>()
            .find(|&key| world_opened_by(tables, key) == Some(world) && !self.owns(tables, key))
    }

    /// In authored order. If weights have risen since they were switched on, those past the budget are left out.
    pub fn active_blessings(&self, tables: &Tables) -> Vec<BlessingRef> {
        let on = tables
            .all::<BlessingRef>()
            .filter(|&one| self.owns(tables, one) && self.active.contains(tables.id(one)));
        on.fold(Vec::new(), |active, blessing| joined(tables, &active, blessing).unwrap_or(active))
    }

    pub fn can_buy(&self, tables: &Tables, blessing: BlessingRef) -> Result<(), Denied> {
        let mut to_win = tables[blessing].after.to_vec();
        to_win.retain(|&world| self.world(tables, world).wins == 0);
        match u32::from(tables[blessing].cost).saturating_sub(self.fragments(tables)) {
            _ if self.owns(tables, blessing) => Err(Denied::Owned),
            _ if !to_win.is_empty() => Err(Denied::TooSoon(to_win)),
            0 => Ok(()),
            lack => Err(Denied::TooDear(lack)),
        }
    }

    /// Also switches it on, if it fits.
    pub fn buy(&mut self, tables: &Tables, blessing: BlessingRef) -> Result<(), Denied> {
        self.can_buy(tables, blessing)?;
        self.blessings.insert(tables.id(blessing).to_owned(), tables[blessing].cost);
        if world_opened_by(tables, blessing).is_none()
            && self.can_switch_on(tables, blessing).is_ok()
        {
            self.switch(tables, blessing)?;
        }
        Ok(())
    }

    /// The blessings that would then be active.
    pub fn can_switch_on(
        &self,
        tables: &Tables,
        blessing: BlessingRef,
    ) -> Result<Vec<BlessingRef>, Denied> {
        if self.owns(tables, blessing) {
            joined(tables, &self.active_blessings(tables), blessing)
        } else {
            Err(Denied::NotOwned)
        }
    }

    /// Switches a blessing on if it is off, and off if it is on.
    pub fn switch(&mut self, tables: &Tables, blessing: BlessingRef) -> Result<(), Denied> {
        let mut active = self.active_blessings(tables);
        match active.iter().position(|&on| on == blessing) {
            Some(place) => drop(active.remove(place)),
            None => active = self.can_switch_on(tables, blessing)?,
        }
        self.active.retain(|id| tables.find::<BlessingRef>(id).is_none());
        self.active.extend(active.iter().map(|on| tables.id(*on).to_owned()));
        Ok(())
    }
}
