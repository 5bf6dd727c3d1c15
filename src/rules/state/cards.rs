//! Every card of a run, whichever zone it is in.

use std::ops::{Index, IndexMut};

use super::Marks;
use crate::content::{KeywordId, PlayerCardId, Template};

/// One card of a run. It follows the card between zones, and is reused long after the card is gone.
/// A hazard that may be concealed takes a new one as it is drawn, since the old one would name it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct CardId(pub(in crate::rules) u8);

/// The applied value of each keyword (K2).
pub type Applied = [u8; KeywordId::COUNT];

/// The arrival time of a card that is not in the hand: later than any real one.
pub const NOT_IN_HAND: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Instance {
    pub template: Template,
    /// A bit for each keyword that it carries, authored or applied.
    pub keywords: u32,
    /// When it came into the hand, by [`Cards::clock`].
    pub arrived: u32,
    /// Empty in a slot that holds no card.
    pub marks: Marks,
    /// Energy to play it, or progress to clear it before keywords.
    pub cost: u8,
    pub progress: u8,
    /// Turns until it thaws.
    pub frozen: u8,
}

impl Instance {
    #[inline]
    pub fn new(template: Template, cost: u8, keywords: u32, marks: Marks) -> Self {
        Self { template, keywords, arrived: NOT_IN_HAND, marks, cost, progress: 0, frozen: 0 }
    }

    #[inline]
    pub fn carries(&self, keyword: KeywordId) -> bool {
        self.keywords >> keyword.index() & 1 != 0
    }

    #[inline]
    pub fn carried(&self) -> impl Iterator<Item = KeywordId> + use<> {
        let mut bits = self.keywords;
        std::iter::from_fn(move || {
            let keyword = KeywordId::all().get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*keyword)
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Cards {
    instances: [Instance; 256],
    applied: [Applied; 256],
    count: u8,
    next_slot: u8,
    clock: u32,
}

impl Default for Cards {
    fn default() -> Self {
        // Nothing reads a vacant slot but for its marks.
        let vacant =
            Instance::new(Template::Player(PlayerCardId::SummonDoor), 0, 0, Marks::default());
        Self {
            instances: [vacant; 256],
            applied: [[0; KeywordId::COUNT]; 256],
            count: 0,
            next_slot: 0,
            clock: 0,
        }
    }
}

impl Cards {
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

    /// The card limit leaves a slot vacant.
    #[inline]
    pub fn add(&mut self, instance: Instance) -> CardId {
        loop {
            let card = CardId(self.next_slot);
            self.next_slot = self.next_slot.wrapping_add(1);
            if self[card].marks == Marks::default() {
                self[card] = instance;
                *self.applied_mut(card) = Applied::default();
                self.count += 1;
                return card;
            }
        }
    }

    /// Moves a card that is in no zone to the next vacant slot.
    pub fn renumber(&mut self, card: CardId) -> CardId {
        let moved = self.add(self[card]);
        *self.applied_mut(moved) = *self.applied(card);
        self.forget(card);
        moved
    }

    /// Frees a slot. The card's keywords can still be read by its last hook.
    #[inline]
    pub fn forget(&mut self, card: CardId) {
        self[card].marks = Marks::default();
        self.count -= 1;
    }

    #[inline]
    pub fn applied(&self, card: CardId) -> &Applied {
        &self.applied[usize::from(card.0)]
    }

    #[inline]
    pub fn applied_mut(&mut self, card: CardId) -> &mut Applied {
        &mut self.applied[usize::from(card.0)]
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
