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

const _: () = assert!((Mark::Progressed as u32) < u16::BITS);

/// Each bit of a byte, spread over a whole set of places.
static SPREAD: [[u16; 8]; 256] = {
    let mut spread = [[0; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        spread[cell / 8][cell % 8] = if (cell / 8) >> (cell % 8) & 1 == 1 { u16::MAX } else { 0 };
        cell += 1;
    }
    spread
};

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
#[repr(C, align(16))]
pub struct Hand {
    /// The places with each mark. The loops over this array compile to a few vector instructions.
    marked: [[u16; 8]; 2],
    /// Twice the length, so that closing a gap is one copy of fixed size.
    cards: [CardId; 2 * HAND_LIMIT],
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
        Places(self.marked.as_flattened()[mark as usize])
    }

    /// Every place's card; those past the end mean nothing.
    #[inline]
    pub fn lineup(&self) -> [CardId; HAND_LIMIT] {
        *self.cards.first_chunk().expect("there is room for two hands")
    }

    #[inline]
    pub fn card(&self, place: u8) -> CardId {
        self.cards[usize::from(place) % HAND_LIMIT]
    }

    /// Where a card is, given that it is in the hand.
    #[inline]
    pub fn place_of(&self, card: CardId) -> u8 {
        const ONES: u128 = u128::MAX / 0xff;
        // The lowest byte to be zero after the xor is the lowest to borrow.
        let differences = u128::from_le_bytes(self.lineup().map(|card| card.0))
            ^ u128::from_le_bytes([card.0; HAND_LIMIT]);
        ((differences.wrapping_sub(ONES) & !differences & ONES << 7).trailing_zeros() / 8) as u8
    }

    #[inline(always)]
    pub fn push(&mut self, card: CardId, marks: Marks) {
        let place = Places::only(self.len).0;
        for (half, marks) in self.marked.iter_mut().zip(marks.0.to_le_bytes()) {
            for (places, marked) in half.iter_mut().zip(&SPREAD[usize::from(marks)]) {
                *places |= marked & place;
            }
        }
        self.cards[usize::from(self.len) % HAND_LIMIT] = card;
        self.len += 1;
    }

    #[inline(always)]
    pub fn remove(&mut self, place: u8) -> CardId {
        let card = self.card(place);
        let before = Places::below(place).0;
        for places in self.marked.as_flattened_mut() {
            *places = *places & before | *places >> 1 & !before;
        }
        let gap = usize::from(place) % HAND_LIMIT;
        self.cards.copy_within(gap + 1..=gap + HAND_LIMIT, gap);
        self.len -= 1;
        card
    }

    #[inline]
    pub fn set(&mut self, places: Places, mark: Mark, on: bool) {
        self.marked.as_flattened_mut()[mark as usize] =
            ((self.with(mark) - places) | places.when(on)).0;
    }

    /// Replaces the marks at a place.
    pub fn remark(&mut self, place: u8, marks: Marks) {
        for (mark, places) in self.marked.as_flattened_mut().iter_mut().enumerate() {
            *places = *places & !(1 << place) | (marks.0 >> mark & 1) << place;
        }
    }
}
