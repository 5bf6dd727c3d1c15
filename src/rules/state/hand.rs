//! The hand: its cards in order, and for each kind of card the places that hold one.

use super::{CardId, Places};
use crate::rules::HAND_LIMIT;

/// Something that the rules often ask of every card in hand at once.
#[derive(Clone, Copy, Debug)]
pub enum Mark {
    Hazard,
    Player,
    Discardable,
    Destroyable,
    ActsOnDraw,
    ActsAtEndOfTurn,
    CostsEnergy,
    NeedsHazard,
    NeedsTarget,
    NeedsOtherPlayerCard,
    /// Its cost or needs are more than the marks above can tell.
    NeedsCloserLook,
    /// Carries a keyword that changes costs.
    Taxing,
    Concealable,
    HasApplied,
    Frozen,
    Progressed,
}

const MARKS: usize = Mark::Progressed as usize + 1;

/// The marks of one card.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Marks(u16);

impl Marks {
    #[inline]
    pub fn has(self, mark: Mark) -> bool {
        self.0 >> mark as u16 & 1 != 0
    }

    #[inline]
    pub fn with(self, mark: Mark, on: bool) -> Self {
        Self(self.0 & !(1 << mark as u16) | u16::from(on) << mark as u16)
    }
}

#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Hand {
    /// The places with each mark. The loops over this array compile to a few vector instructions.
    marked: [u16; MARKS],
    /// One byte a card, so that closing a gap is a shift.
    cards: u128,
    len: u8,
}

impl Hand {
    #[inline]
    pub fn len(&self) -> u8 {
        self.len
    }

    #[inline]
    pub fn room(&self) -> u8 {
        HAND_LIMIT as u8 - self.len
    }

    #[inline]
    pub fn all(&self) -> Places {
        Places::below(self.len)
    }

    #[inline]
    pub fn with(&self, mark: Mark) -> Places {
        Places(self.marked[mark as usize])
    }

    /// Every place's card; those past the end mean nothing.
    #[inline]
    pub fn lineup(&self) -> [CardId; HAND_LIMIT] {
        self.cards.to_le_bytes().map(CardId)
    }

    #[inline]
    pub fn card(&self, place: u8) -> CardId {
        CardId(self.cards.to_le_bytes()[usize::from(place) % HAND_LIMIT])
    }

    /// Where a card is, given that it is in the hand.
    #[inline]
    pub fn place_of(&self, card: CardId) -> u8 {
        const ONES: u128 = u128::MAX / 0xff;
        // The lowest byte to be zero after the xor is the lowest to borrow.
        let differences = self.cards ^ u128::from_le_bytes([card.0; HAND_LIMIT]);
        ((differences.wrapping_sub(ONES) & !differences & ONES << 7).trailing_zeros() / 8) as u8
    }

    #[inline]
    pub fn push(&mut self, card: CardId, marks: Marks) {
        let place = 1 << self.len;
        for (mark, places) in self.marked.iter_mut().enumerate() {
            *places |= if marks.0 & 1 << mark != 0 { place } else { 0 };
        }
        self.cards |= u128::from(card.0) << (8 * self.len);
        self.len += 1;
    }

    #[inline]
    pub fn remove(&mut self, place: u8) -> CardId {
        let card = self.card(place);
        let before = Places::below(place).0;
        for places in &mut self.marked {
            *places = *places & before | *places >> 1 & !before;
        }
        let before = (1 << (8 * place)) - 1;
        self.cards = self.cards & before | self.cards >> 8 & !before;
        self.len -= 1;
        card
    }

    #[inline]
    pub fn set(&mut self, places: Places, mark: Mark, on: bool) {
        self.marked[mark as usize] = ((self.with(mark) - places) | places.when(on)).0;
    }

    /// Replaces the marks at a place.
    pub fn remark(&mut self, place: u8, marks: Marks) {
        for (mark, places) in self.marked.iter_mut().enumerate() {
            *places = *places & !(1 << place) | (marks.0 >> mark & 1) << place;
        }
    }
}
