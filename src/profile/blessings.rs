//! Buying Destiny Blessings, and switching them within the weight budget (M3, M4).

use super::Progress;
use crate::content::{BlessingEffect, BlessingId, WorldId};

/// The most that the active blessings may weigh.
pub const DESTINY_BUDGET: u8 = 5;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Denied {
    Owned,
    NotOwned,
    /// By this many fragments.
    TooDear(u32),
    /// By this much weight.
    TooHeavy(u8),
    /// A purchase could not be kept.
    NotSaving,
}

/// The world that a blessing opens, if that is what it does.
pub fn world_opened_by(blessing: BlessingId) -> Option<WorldId> {
    if let BlessingEffect::WorldUnlock { world } = blessing.def().effect {
        Some(world)
    } else {
        None
    }
}

fn is_deck(blessing: BlessingId) -> bool {
    matches!(blessing.def().effect, BlessingEffect::StarterDeckOverride { .. })
}

pub fn weight_of(blessings: &[BlessingId]) -> u8 {
    blessings.iter().map(|blessing| blessing.def().destiny_weight).fold(0, u8::saturating_add)
}

/// `active` with one more, which takes the place of another deck.
fn joined(active: &[BlessingId], new: BlessingId) -> Result<Vec<BlessingId>, Denied> {
    let kept = active.iter().copied().filter(|&old| old != new && !(is_deck(old) && is_deck(new)));
    let all: Vec<_> = kept.chain([new]).collect();
    match weight_of(&all).saturating_sub(DESTINY_BUDGET) {
        0 => Ok(all),
        excess => Err(Denied::TooHeavy(excess)),
    }
}

impl Progress {
    pub fn owns(&self, blessing: BlessingId) -> bool {
        self.blessings.contains_key(blessing.id())
    }

    /// The blessing still to be bought before a world can be played.
    pub fn lock_on(&self, world: WorldId) -> Option<BlessingId> {
        BlessingId::all()
            .iter()
            .copied()
            .find(|&key| world_opened_by(key) == Some(world) && !self.owns(key))
    }

    /// In authored order. If weights have risen since they were switched on, those past the budget are left out.
    pub fn active_blessings(&self) -> Vec<BlessingId> {
        let on = BlessingId::all()
            .iter()
            .copied()
            .filter(|&one| self.owns(one) && self.active.contains(one.id()));
        on.fold(Vec::new(), |active, blessing| joined(&active, blessing).unwrap_or(active))
    }

    pub fn can_buy(&self, blessing: BlessingId) -> Result<(), Denied> {
        match u32::from(blessing.def().cost).saturating_sub(self.fragments()) {
            _ if self.owns(blessing) => Err(Denied::Owned),
            0 => Ok(()),
            lack => Err(Denied::TooDear(lack)),
        }
    }

    /// Also switches it on, if it fits.
    pub fn buy(&mut self, blessing: BlessingId) -> Result<(), Denied> {
        self.can_buy(blessing)?;
        self.blessings.insert(blessing.id().to_owned(), blessing.def().cost);
        if world_opened_by(blessing).is_none() && self.can_switch_on(blessing).is_ok() {
            self.switch(blessing)?;
        }
        Ok(())
    }

    /// The blessings that would then be active.
    pub fn can_switch_on(&self, blessing: BlessingId) -> Result<Vec<BlessingId>, Denied> {
        if self.owns(blessing) {
            joined(&self.active_blessings(), blessing)
        } else {
            Err(Denied::NotOwned)
        }
    }

    /// Switches a blessing on if it is off, and off if it is on.
    pub fn switch(&mut self, blessing: BlessingId) -> Result<(), Denied> {
        let mut active = self.active_blessings();
        match active.iter().position(|&on| on == blessing) {
            Some(place) => drop(active.remove(place)),
            None => active = self.can_switch_on(blessing)?,
        }
        self.active.retain(|id| BlessingId::from_id(id).is_none());
        self.active.extend(active.iter().map(|on| on.id().to_owned()));
        Ok(())
    }
}
