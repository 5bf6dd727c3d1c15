//! What a card or a branch needs before it can be played or chosen (A2).

use smallvec::SmallVec;

use super::state::{Mark, Places};
use super::{Meter, Pick, Run};
use crate::content::{Effect, KeywordRef, PlayerCard};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Need {
    Energy(u8),
    /// An unconcealed hazard, with this keyword if there is one.
    Target(Option<KeywordRef>),
    Hazards(u8),
    OtherPlayerCard,
    Destroyable(u8),
    FrozenCard,
    Heat(u8),
    Discards(u8),
    /// All that one of these branches needs. A refusal names what the first of them lacks instead.
    OneOf(&'static [Effect]),
}

/// The commonest needs. Each has a mark, so that it is tested once for all the cards in hand that have it.
pub(super) const COMMON_NEEDS: [(Mark, Need); 4] = [
    (Mark::NeedsEnergy, Need::Energy(1)),
    (Mark::NeedsHazard, Need::Hazards(1)),
    (Mark::NeedsTarget, Need::Target(None)),
    (Mark::NeedsOtherPlayerCard, Need::OtherPlayerCard),
];

impl Need {
    pub(super) fn mark(self) -> Mark {
        COMMON_NEEDS
            .iter()
            .find(|(_, need)| *need == self)
            .map_or(Mark::NeedsCloserLook, |&(mark, _)| mark)
    }
}

/// Whose effect is being weighed.
#[derive(Clone, Copy)]
pub(super) struct HandContext {
    /// The card about to be played, which cannot meet its own needs.
    pub without: Places,
    /// In a hook or a passive, where transfers are forced (E11).
    pub forced: bool,
}

type Needs = SmallVec<[Need; 4]>;

pub(super) fn needs_of(card: &PlayerCard) -> Vec<Need> {
    let mut needs =
        Needs::from_iter((card.energy_cost > 0).then_some(Need::Energy(card.energy_cost)));
    add_needs(&card.effect, &mut needs);
    needs.into_vec()
}

fn needs_of_effect(effect: &Effect) -> Needs {
    let mut needs = Needs::new();
    add_needs(effect, &mut needs);
    needs
}

fn add_needs(effect: &Effect, needs: &mut Needs) {
    let some = |count: u8, need: fn(u8) -> Need| (count > 0).then(|| need(count));
    match *effect {
        Effect::Sequence { steps } => steps.iter().for_each(|step| add_needs(step, needs)),
        Effect::Modal { branches } => {
            let all_need = branches.iter().all(|branch| !needs_of_effect(branch).is_empty());
            needs.extend(all_need.then_some(Need::OneOf(branches)));
        }
        Effect::DealProgress { base, bonus } => {
            needs.push(Need::Target(super::Strike { base, bonus }.only_with()))
        }
        Effect::DealProgressScaled { .. } => needs.push(Need::Target(None)),
        Effect::DealProgressAll { .. } => needs.push(Need::Hazards(1)),
        Effect::DiscardThenDraw { .. } => needs.push(Need::OtherPlayerCard),
        Effect::ReturnWorldCards { min, .. } => needs.extend(some(min, Need::Hazards)),
        Effect::DestroyCardInHand { min, .. } => needs.extend(some(min, Need::Destroyable)),
        Effect::ThawCards { heat_cost, .. } => {
            needs.extend([Need::FrozenCard, Need::Heat(heat_cost)])
        }
        Effect::ReturnPlayerDiscardToTop { min, .. } => needs.extend(some(min, Need::Discards)),
        Effect::None
        | Effect::Damage { .. }
        | Effect::DamageScaled { .. }
        | Effect::Heal { .. }
        | Effect::GainEnergy { .. }
        | Effect::GainLight { .. }
        | Effect::GainHeat { .. }
        | Effect::Brace { .. }
        | Effect::Draw { .. }
        | Effect::DestroySelf
        | Effect::ForceDestroy { .. }
        | Effect::ExileTopWorldCards { .. }
        | Effect::GainCard { .. }
        | Effect::AddPlayerCardToTop { .. }
        | Effect::AddWorldCardToDeck { .. }
        | Effect::AddThreatToWorldDeck
        | Effect::OfferBoon { .. }
        | Effect::GainRandomCard { .. }
        | Effect::FreezeCards { .. }
        | Effect::RecallPlayerDiscard { .. }
        | Effect::ApplyKeyword { .. }
        | Effect::RemoveKeyword { .. }
        | Effect::KeywordGate { .. }
        | Effect::ResourceGate { .. }
        | Effect::SurviveWorld => {}
    }
}

impl Run {
    /// The first need of an effect that is not met.
    pub(super) fn unmet_need(&self, effect: &Effect, context: HandContext) -> Option<Need> {
        needs_of_effect(effect).into_iter().find_map(|need| self.lacks(need, context))
    }

    /// Nothing if the need is met.
    #[inline(always)]
    pub(super) fn lacks(&self, need: Need, context: HandContext) -> Option<Need> {
        let has = |count: u8, pick: Pick| (self.candidates(pick) - context.without).at_least(count);
        let is_met = match need {
            Need::Energy(cost) => self.meters[Meter::Energy] >= cost,
            Need::Target(tag) => !self.targets(tag).is_empty(),
            Need::Hazards(count) => has(count, Pick::Return),
            Need::OtherPlayerCard => context.forced || has(1, Pick::Discard),
            Need::Destroyable(count) => has(count, Pick::Destroy),
            Need::FrozenCard => !self.hand.with(Mark::Frozen).is_empty(),
            Need::Heat(cost) => self.meters[Meter::Heat] >= cost,
            Need::Discards(count) => self.discards.len() >= count,
            Need::OneOf(branches) => {
                return branches
                    .iter()
                    .try_rfold(None, |_, branch| self.unmet_need(branch, context).map(Some))?;
            }
        };
        (!is_met).then_some(need)
    }
}
