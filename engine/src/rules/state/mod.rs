//! What a run consists of. All that changes is stored inline, so a copy is one block of memory.

mod applied;
mod cards;
mod hand;
mod pile;
mod places;

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use smallvec::SmallVec;
use strum::EnumCount;

pub(super) use applied::Applied;
pub use cards::CardId;
pub(super) use cards::{Cards, Instance, NOT_IN_HAND};
pub(super) use hand::{Hand, Lineup, Mark, Marks};
pub(super) use pile::{Pile, Stack};
pub(super) use places::Places;

use super::resolve::Task;
use super::standing::Standing;
use super::{Actions, COUNTER_LIMIT, Question, Rng};
use crate::content::{Meter, Tables, Template, World};

/// One solo attempt at one world.
#[derive(Clone, PartialEq, Debug)]
pub struct Run {
    pub(super) tables: &'static Tables,
    pub(super) standing: Arc<Standing>,
    pub(super) rng: Rng,
    pub(super) turn: u32,
    /// The latest act to have begun, from 1.
    pub(super) act: u8,
    pub(super) meters: Meters,
    pub(super) max_hp: u8,
    pub(super) outcome: Option<Outcome>,

    pub(super) cards: Cards,
    pub(super) hand: Hand,
    pub(super) draw_pile: Pile,
    pub(super) world_pile: Pile,
    pub(super) discards: Stack,
    pub(super) played: Stack,
    /// Cards in the acts not yet begun, which count towards the limit (S3).
    pub(super) unbegun: u8,
    /// Keywords waiting for the next hazard drawn (E27).
    pub(super) next_hazard: Applied<()>,
    /// A concealed hazard took applied keywords into the world pile, so the player cannot say which cards have them.
    pub(super) marked_unseen: bool,
    /// Acts whose blessings' offers have not been made yet.
    pub(super) act_rewards_due: u8,
    /// Set by whatever may leave work for the end of the action: a task, an act's rewards, a cost that may have fallen.
    pub(super) unsettled: bool,

    pub(super) question: Option<Question>,
    /// What is left to resolve once the question is answered; the last goes first.
    pub(super) tasks: SmallVec<[Task; 8]>,
    /// Effects resolved by the action under way (A4).
    pub(super) steps: u16,
    /// Kept up to date, so that checking an action is one bit test.
    pub(super) legal: Actions,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(super) struct Meters(pub [u8; Meter::COUNT]);

impl Index<Meter> for Meters {
    type Output = u8;

    #[inline]
    fn index(&self, meter: Meter) -> &u8 {
        &self.0[meter as usize]
    }
}

impl IndexMut<Meter> for Meters {
    #[inline]
    fn index_mut(&mut self, meter: Meter) -> &mut u8 {
        &mut self.0[meter as usize]
    }
}

/// How a run ended, and the card that ended it, if one did.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Outcome {
    Won { by: Option<Template> },
    Lost { loss: Loss, by: Option<Template> },
}

impl Outcome {
    pub fn is_win(self) -> bool {
        matches!(self, Self::Won { .. })
    }

    pub fn by(self) -> Option<Template> {
        let (Self::Won { by } | Self::Lost { by, .. }) = self;
        by
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Loss {
    Hp,
    /// The refill drew no player card, for lack of room or of cards (T8).
    NoPlayerCards,
    Conceded,
}

impl Loss {
    /// The name in JSON output and in saves.
    pub fn id(self) -> &'static str {
        match self {
            Self::Hp => "hp",
            Self::NoPlayerCards => "noPlayerCards",
            Self::Conceded => "conceded",
        }
    }
}

impl Run {
    #[inline]
    pub(super) fn world(&self) -> &'static World {
        self.tables.def(self.standing.world)
    }

    #[inline]
    pub(super) fn limit(&self, meter: Meter) -> u8 {
        if meter == Meter::Hp { self.max_hp } else { COUNTER_LIMIT }
    }

    /// The card at a place in the hand.
    #[inline]
    pub(super) fn held(&self, place: u8) -> &Instance {
        &self.cards[self.hand.card(place)]
    }

    /// Puts a card last in a hand that has room.
    #[inline(always)]
    pub(super) fn hold(&mut self, card: CardId) {
        let marks = self.cards.arrive(card);
        self.unsettled |= marks.has(Mark::Taxing);
        self.hand.push(card, marks);
    }

    /// Takes a card from the hand, which thaws it (A6) and wipes its progress (P4).
    #[inline(always)]
    pub(super) fn release(&mut self, place: u8) -> CardId {
        let card = self.hand.remove(place);
        let instance = &mut self.cards[card];
        self.unsettled |= instance.marks.has(Mark::Taxing);
        instance.arrived = NOT_IN_HAND;
        instance.progress = 0;
        instance.frozen = 0;
        card
    }
}
