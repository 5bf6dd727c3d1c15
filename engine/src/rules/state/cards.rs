//! Every card of a run, whichever zone it is in.

use std::ops::{Index, IndexMut};

use super::{Applied, Mark, Marks};
use crate::content::{PlayerCardRef, Template};
use crate::rules::owners::Concerns;
use crate::rules::seldom;

/// One card of a run. It follows the card between zones, and is reused long after the card is gone.
/// A hazard that may be concealed takes a new one as it is drawn, since the old one would name it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct CardId(pub(in crate::rules) u8);

/// Added to the arrival time of a card that is not in the hand, which makes it later than any real one.
pub const NOT_IN_HAND: u32 = 1 << 31;

/// Marks a slot that a hazard left for another as it was drawn. While that may be concealed, to reuse the slot would
/// tell which it was.
const DISGUISED: u8 = u8::MAX - 1;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Instance {
    pub template: Template,
    /// When it came into the hand, by [`Cards::clock`].
    pub arrived: u32,
    /// Those of its own triggers and modifiers, and of its keywords'.
    pub concerns: Concerns,
    pub marks: Marks,
    /// Energy to play it, unless that is computed, or progress to clear it before keywords.
    pub cost: u8,
    /// The light that it takes to see it: a hazard's value of `Concealed`.
    pub dark: u8,
    pub progress: u8,
    /// Turns until it thaws.
    pub frozen: u8,
    /// 0 while it is in the run, and then the [`Cards::epoch`] in which it left, or [`DISGUISED`].
    left: u8,
}

impl Instance {
    #[inline]
    pub fn new(template: Template, cost: u8, marks: Marks, concerns: Concerns) -> Self {
        Self {
            template,
            arrived: NOT_IN_HAND,
            concerns,
            marks,
            cost,
            dark: 0,
            progress: 0,
            frozen: 0,
            left: 0,
        }
    }

    #[inline]
    pub fn is_in_hand(&self) -> bool {
        self.arrived < NOT_IN_HAND
    }

    /// When it last came into the hand, if it ever did.
    pub fn last_arrived(&self) -> Option<u32> {
        Some(self.arrived & !NOT_IN_HAND).filter(|&time| time > 0)
    }

    #[inline]
    pub fn is_gone(&self) -> bool {
        self.left != 0
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Cards {
    pub applied: Applied<CardId>,
    count: u8,
    next_slot: u8,
    /// Tells this turn from those just before it, and is never 0.
    epoch: u8,
    /// The slots that are [`DISGUISED`], a bit each.
    disguised: [u64; 4],
    clock: u32,
    /// No slot after this has ever held a card.
    highest_slot: u8,
    /// Last, for the sake of cloning, as in a run.
    instances: [Instance; 256],
}

impl Default for Cards {
    fn default() -> Self {
        // Nothing reads a slot that never held a card.
        let any = Template::Player(PlayerCardRef::at(0));
        let any = Instance::new(any, 0, Marks::default(), Concerns::default());
        let instances = [Instance { left: u8::MAX, ..any }; 256];
        Self {
            instances,
            applied: Applied::default(),
            count: 0,
            next_slot: 0,
            epoch: 1,
            disguised: [0; 4],
            clock: 0,
            highest_slot: 0,
        }
    }
}

impl Cards {
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        let used = ..=usize::from(self.highest_slot.max(other.highest_slot));
        let Self { applied, count, next_slot, epoch, disguised, clock, highest_slot, instances } =
            other;
        self.instances[used].copy_from_slice(&instances[used]);
        self.applied.clone_from(applied);
        (self.count, self.next_slot, self.highest_slot) = (*count, *next_slot, *highest_slot);
        (self.epoch, self.disguised, self.clock) = (*epoch, *disguised, *clock);
    }

    #[inline]
    pub fn count(&self) -> u8 {
        self.count
    }

    /// Counts arrivals in the hand. A card that arrived by some time and has not left has `arrived` no later than it.
    #[inline]
    pub fn clock(&self) -> u32 {
        self.clock
    }

    #[inline]
    pub fn arrive(&mut self, card: CardId) -> Marks {
        self.clock += 1;
        self[card].arrived = self.clock;
        self[card].marks
    }

    /// Lets go of the cards that have left the run, which until now could be read as they last were.
    #[inline]
    pub fn begin_turn(&mut self, holds_a_disguise: bool) {
        if self.disguised != [0; 4] && !holds_a_disguise {
            self.free_disguised();
        }
        self.epoch = self.epoch % (DISGUISED - 1) + 1;
        if !self.applied.is_empty() {
            self.applied.retain(|card| !self.instances[usize::from(card.0)].is_gone());
        }
    }

    fn free_disguised(&mut self) {
        let words = std::mem::take(&mut self.disguised);
        for (mut bits, slots) in words.into_iter().zip(self.instances.chunks_exact_mut(64)) {
            while bits != 0 {
                // A full table may have taken it again.
                let left = &mut slots[bits.trailing_zeros() as usize].left;
                *left = if *left == DISGUISED { self.epoch } else { *left };
                bits &= bits - 1;
            }
        }
    }

    /// The card limit leaves a slot free. One that was freed this turn, or by a disguise, is taken only if there is no other.
    #[inline]
    pub fn add(&mut self, instance: Instance) -> CardId {
        let mut tried = 0;
        let card = loop {
            let card = CardId(self.next_slot);
            self.next_slot = self.next_slot.wrapping_add(1);
            if self[card].is_gone()
                && (![self.epoch, DISGUISED].contains(&self[card].left)
                    || tried >= self.instances.len())
            {
                break card;
            }
            tried += 1;
        };
        if seldom(self[card].marks.has(Mark::HasApplied)) {
            self.applied.retain(|other| other != card);
        }
        self[card] = instance;
        self.count += 1;
        self.highest_slot = self.highest_slot.max(card.0);
        card
    }

    /// Moves a card that is in no zone to the next free slot.
    pub fn renumber(&mut self, card: CardId) -> CardId {
        let moved = self.add(self[card]);
        if self[card].marks.has(Mark::HasApplied) {
            self.applied.copy(card, moved);
        }
        self.forget(card);
        // The empty slot has no progress, so that is where it says which slot took over.
        (self[card].left, self[card].progress) = (DISGUISED, moved.0);
        self.disguised[usize::from(card.0 / 64)] |= 1 << (card.0 % 64);
        moved
    }

    /// The id that a card has now, though it may have been renumbered during this action (X4).
    #[inline]
    pub fn follow(&self, mut card: CardId) -> CardId {
        while self[card].left == DISGUISED {
            card = CardId(self[card].progress);
        }
        card
    }

    /// Frees a slot.
    #[inline]
    pub fn forget(&mut self, card: CardId) {
        self[card].left = self.epoch;
        self.count -= 1;
    }
}

impl Index<CardId> for Cards {
    type Output = Instance;

    #[inline]
    fn index(&self, card: CardId) -> &Instance {
        &self.instances[usize::from(card.0)]
    }
}

impl IndexMut<CardId> for Cards {
    #[inline]
    fn index_mut(&mut self, card: CardId) -> &mut Instance {
        &mut self.instances[usize::from(card.0)]
    }
}
