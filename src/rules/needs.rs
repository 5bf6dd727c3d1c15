//! What an effect needs before it can be played or chosen (A2).

use super::state::{Mark, Marks, Places};
use super::{Meter, Pick, Run, Strike};
use crate::content::{Effect, KeywordId};

/// A need that is not met.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Need {
    /// An unconcealed hazard, with this keyword if there is one.
    Target(Option<KeywordId>),
    Hazards(u8),
    OtherPlayerCard,
    Destroyable(u8),
    FrozenCard,
    Heat(u8),
    Discards(u8),
}

/// Whose effect is being weighed.
#[derive(Clone, Copy)]
pub(super) struct HandContext {
    /// The card about to be played, which cannot meet its own needs.
    pub without: Places,
    /// In a hook or a passive, where transfers are forced (E11).
    pub forced: bool,
}

impl Run {
    pub(super) fn unmet_need(&self, effect: &Effect, context: HandContext) -> Option<Need> {
        let unless = |met: bool, need: Need| (!met).then_some(need);
        let count = |pick: Pick| (self.candidates(pick) - context.without).size();
        let target = |strike: Strike| {
            let tag = strike.bonus.filter(|_| strike.base == 0).map(|bonus| bonus.tag);
            unless(!self.targets(strike).is_empty(), Need::Target(tag))
        };
        match *effect {
            Effect::Sequence { steps } => {
                steps.iter().find_map(|step| self.unmet_need(step, context))
            }
            Effect::Modal { branches } => branches
                .iter()
                .try_rfold(None, |_, branch| self.unmet_need(branch, context).map(Some))?,
            Effect::DealProgress { base, bonus } => target(Strike { base, bonus }),
            Effect::DealProgressScaled { base, .. } => target(Strike { base, bonus: None }),
            Effect::DealProgressAll { .. } => unless(count(Pick::Return) > 0, Need::Hazards(1)),
            Effect::DiscardThenDraw { .. } => {
                unless(context.forced || count(Pick::Discard) > 0, Need::OtherPlayerCard)
            }
            Effect::ReturnWorldCards { min, .. } => {
                unless(count(Pick::Return) >= min, Need::Hazards(min))
            }
            Effect::DestroyCardInHand { min, .. } => {
                unless(count(Pick::Destroy) >= min, Need::Destroyable(min))
            }
            Effect::ThawCards { heat_cost, .. } => {
                unless(!self.hand.with(Mark::Frozen).is_empty(), Need::FrozenCard)
                    .or(unless(self.meters[Meter::Heat] >= heat_cost, Need::Heat(heat_cost)))
            }
            Effect::ReturnPlayerDiscardToTop { min, .. } => {
                unless(self.discards.len() >= min, Need::Discards(min))
            }
            _ => None,
        }
    }
}

/// Adds the marks that let the commonest needs be tested for a whole hand at once.
/// It is a shortcut through [`Run::unmet_need`], and a property test holds the two together.
pub(super) fn mark_needs(effect: &Effect, marks: Marks) -> Marks {
    let mark = match *effect {
        Effect::Sequence { steps } => {
            return steps.iter().fold(marks, |marks, step| mark_needs(step, marks));
        }
        Effect::Modal { branches } => {
            let needs_nothing = |branch| mark_needs(branch, Marks::default()) == Marks::default();
            if branches.iter().any(needs_nothing) {
                return marks;
            }
            Mark::NeedsCloserLook
        }
        Effect::DealProgress { base: 1.., .. } | Effect::DealProgressScaled { .. } => {
            Mark::NeedsTarget
        }
        Effect::DealProgressAll { .. } | Effect::ReturnWorldCards { min: 1, .. } => {
            Mark::NeedsHazard
        }
        Effect::DiscardThenDraw { .. } => Mark::NeedsOtherPlayerCard,
        Effect::DealProgress { .. }
        | Effect::ReturnWorldCards { min: 2.., .. }
        | Effect::DestroyCardInHand { min: 1.., .. }
        | Effect::ThawCards { .. }
        | Effect::ReturnPlayerDiscardToTop { min: 1.., .. } => Mark::NeedsCloserLook,
        _ => return marks,
    };
    marks.with(mark, true)
}
