//! What effects test and count (E29, E30), for the resolver and for a view alike.

use super::state::{Mark, Places};
use super::{CardId, Run};
use crate::content::{Counter, Effect, KeywordZone};

impl Run {
    /// For a gate: whether it is open, and what lies behind it. Of the hand it reads only the cards at `places`.
    #[inline]
    pub(super) fn gate(
        &self,
        effect: &Effect,
        own: Option<CardId>,
        places: Places,
    ) -> Option<(bool, &'static Effect)> {
        match *effect {
            Effect::KeywordGate { keyword, min, zone, then } => {
                let value = |card| u32::from(self.keyword_value(card, keyword));
                let sum = match zone {
                    KeywordZone::Hand => places.map(|place| value(self.hand.card(place))).sum(),
                    KeywordZone::Itself => own.map_or(0, value),
                };
                Some((sum >= min.into(), then))
            }
            Effect::ResourceGate { resource, op, value, then } => {
                Some((op.holds(self.meters[resource.into()], value), then))
            }
            _ => None,
        }
    }

    /// `base` + `amount` × a count among the cards at `places`.
    pub(super) fn scaled(&self, base: u8, per: Counter, amount: u8, places: Places) -> u8 {
        let counted = match per {
            Counter::KeywordInHand { keyword } => {
                places.such_that(|place| self.carries(self.hand.card(place), keyword))
            }
            Counter::FrozenPlayerCards => places & self.hand.with(Mark::Frozen),
        };
        base.saturating_add(amount.saturating_mul(counted.size()))
    }
}
