//! What a card or a branch needs before it can be played or chosen (A2).

use super::reader::{Reader, Scope};
use super::state::{Mark, Places};
use super::{Facts, Meter, Pick, Run, Strike};
use crate::content::{Effect, KeywordRef, PlayerCard, Quantity, Selection, Truth};

/// In a refusal, each quantity is a fixed one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Need {
    Energy(u8),
    /// An unconcealed hazard, with this keyword if there is one.
    Target(Option<KeywordRef>),
    Hazards(Quantity),
    OtherPlayerCard,
    Destroyable(Quantity),
    FrozenCard,
    Heat(Quantity),
    Discards(Quantity),
    /// So many cards to choose among.
    Choices(Quantity, &'static Selection),
    /// The card's own `needs`.
    Truth(&'static Truth),
    RoomToKeep,
    /// That no modifier forbids it.
    Usable,
    /// All that one of these branches needs. A refusal names what the first of them lacks instead.
    OneOf(&'static [Effect]),
}

/// The commonest needs. Each has a mark, so that it is tested once for all the cards in hand that have it.
pub(super) const COMMON_NEEDS: [(Mark, Need); 4] = [
    (Mark::NeedsEnergy, Need::Energy(1)),
    (Mark::NeedsHazard, Need::Hazards(Quantity::Fixed(1))),
    (Mark::NeedsTarget, Need::Target(None)),
    (Mark::NeedsOtherPlayerCard, Need::OtherPlayerCard),
];

impl Need {
    /// What its expressions read of cards.
    pub(super) fn reads(self) -> Facts {
        match self {
            Self::Hazards(count)
            | Self::Destroyable(count)
            | Self::Heat(count)
            | Self::Discards(count) => Facts::read_by(&count),
            Self::Choices(count, from) => Facts::read_by(&count) | Facts::read_by(from),
            Self::Truth(test) => Facts::read_by(test),
            Self::OneOf(branches) => Facts::read_by(&branches),
            Self::Energy(_)
            | Self::Target(_)
            | Self::OtherPlayerCard
            | Self::FrozenCard
            | Self::Usable
            | Self::RoomToKeep => Facts::default(),
        }
    }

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
    pub scope: Scope,
}

pub fn needs_of(card: &'static PlayerCard) -> Vec<Need> {
    let own = card.needs.map(Need::Truth).into_iter().chain(card.stays.then_some(Need::RoomToKeep));
    own.chain(needs_of_effect(&card.effect)).collect()
}

pub fn needs_of_effect(effect: &'static Effect) -> Vec<Need> {
    let mut needs = Vec::new();
    all_needs(effect, &mut |need| {
        needs.push(need);
        true
    });
    needs
}

/// Whether `holds` for each need of an effect, in order.
#[inline]
fn all_needs(effect: &'static Effect, holds: &mut impl FnMut(Need) -> bool) -> bool {
    let is_zero = |count: Quantity| count.fixed() == Some(0);
    match *effect {
        Effect::Sequence { steps } => steps.iter().all(|step| all_needs(step, holds)),
        Effect::Modal { branches } => {
            branches.iter().any(needs_nothing) || holds(Need::OneOf(branches))
        }
        Effect::DealProgress { ref base, ref bonus } => {
            holds(Need::Target(Strike { base, bonus: bonus.as_ref() }.only_with()))
        }
        Effect::DealProgressAll { .. } => holds(Need::Hazards(Quantity::Fixed(1))),
        Effect::DiscardThenDraw { .. } => holds(Need::OtherPlayerCard),
        Effect::ReturnWorldCards { min, .. } => is_zero(min) || holds(Need::Hazards(min)),
        Effect::DestroyCardInHand { min, .. } => is_zero(min) || holds(Need::Destroyable(min)),
        Effect::ThawCards { heat_cost, .. } => {
            holds(Need::FrozenCard) && holds(Need::Heat(heat_cost))
        }
        Effect::ReturnPlayerDiscardToTop { min, .. } => is_zero(min) || holds(Need::Discards(min)),
        Effect::Choose { from, min, .. } => is_zero(min) || holds(Need::Choices(min, from)),
        Effect::None
        | Effect::Draw { .. }
        | Effect::DestroySelf
        | Effect::ExileTopWorldCards { .. }
        | Effect::AddThreatToWorldDeck
        | Effect::OfferBoon { .. }
        | Effect::GainRandomCard { .. }
        | Effect::FreezeCards { .. }
        | Effect::RecallPlayerDiscard { .. }
        | Effect::ApplyKeyword { .. }
        | Effect::RemoveKeyword { .. }
        | Effect::SurviveWorld
        | Effect::EndTurn
        | Effect::ChangeMaxHp { .. }
        | Effect::If { .. }
        | Effect::Chance { .. }
        | Effect::Repeat { .. }
        | Effect::Cycle { .. }
        | Effect::Let { .. }
        | Effect::Play { .. }
        | Effect::Each { .. }
        | Effect::Hit { .. }
        | Effect::Move { .. }
        | Effect::Create { .. }
        | Effect::Copy { .. }
        | Effect::Transform { .. }
        | Effect::Upgrade { .. }
        | Effect::Replay { .. }
        | Effect::ChangeKeyword { .. }
        | Effect::Change { .. } => true,
    }
}

fn needs_nothing(effect: &'static Effect) -> bool {
    all_needs(effect, &mut |_| false)
}

impl Run {
    /// The first need of an effect that is not met.
    pub(super) fn unmet_need(&self, effect: &'static Effect, context: HandContext) -> Option<Need> {
        let unmet = needs_of_effect(effect).into_iter().find(|&need| !self.meets(need, context));
        unmet.map(|need| self.as_refused(need, context))
    }

    #[inline(always)]
    pub(super) fn meets(&self, need: Need, context: HandContext) -> bool {
        let has = |count: u8, pick: Pick| (self.candidates(pick) - context.without).at_least(count);
        let foresee = |quantity| self.foresee(quantity, context.scope) as u8;
        match need {
            Need::Energy(cost) => self.meters[Meter::Energy] >= cost,
            Need::Target(tag) => !self.targets(tag).is_empty(),
            Need::Hazards(count) => self.hand.with(Mark::Hazard).at_least(foresee(count)),
            Need::OtherPlayerCard => context.forced || has(1, Pick::Discard),
            Need::Destroyable(count) => has(foresee(count), Pick::Destroy),
            Need::FrozenCard => !self.hand.with(Mark::Frozen).is_empty(),
            Need::Heat(cost) => self.meters[Meter::Heat] >= foresee(cost),
            Need::Discards(count) => self.discards.len() >= foresee(count),
            Need::Choices(count, from) => {
                let mut reader = self.reader_while_played(&context);
                let count = reader.quantity(count) as usize;
                reader.with_cards(from, |_, cards| {
                    cards.iter().filter(|&&card| self.may_be_chosen(card)).count() >= count
                })
            }
            Need::Truth(test) => self.reader(&context.scope).truth(test),
            Need::Usable => context.scope.own.is_none_or(|card| self.is_usable(card)),
            Need::RoomToKeep => !self.kept.is_full(),
            Need::OneOf(branches) => {
                branches.iter().any(|branch| self.meets_needs_of(branch, context))
            }
        }
    }

    #[inline(never)]
    pub(super) fn meets_needs_of(&self, effect: &'static Effect, context: HandContext) -> bool {
        all_needs(effect, &mut |need| self.meets(need, context))
    }

    /// An unmet need with its quantity worked out.
    #[cold]
    pub(super) fn as_refused(&self, need: Need, context: HandContext) -> Need {
        let fixed = |quantity| Quantity::Fixed(self.foresee(quantity, context.scope));
        match need {
            Need::Hazards(count) => Need::Hazards(fixed(count)),
            Need::Destroyable(count) => Need::Destroyable(fixed(count)),
            Need::Heat(cost) => Need::Heat(fixed(cost)),
            Need::Discards(count) => Need::Discards(fixed(count)),
            Need::Choices(count, from) => Need::Choices(
                Quantity::Fixed(self.reader_while_played(&context).quantity(count)),
                from,
            ),
            Need::OneOf(branches) => self.unmet_need(&branches[0], context).unwrap_or(need),
            Need::Energy(_)
            | Need::Target(_)
            | Need::OtherPlayerCard
            | Need::FrozenCard
            | Need::Truth(_)
            | Need::Usable
            | Need::RoomToKeep => need,
        }
    }

    fn reader_while_played<'a>(&'a self, context: &'a HandContext) -> Reader<'a> {
        let mut reader = self.reader(&context.scope);
        reader.playing = { context.without }.next().map(|place| self.hand.card(place));
        reader
    }

    /// How the needs of the player card at a place are weighed.
    pub(super) fn context_of(&self, place: u8) -> HandContext {
        self.context_at_cost(place, self.energy_cost(self.hand.card(place)))
    }

    #[inline]
    pub(super) fn context_at_cost(&self, place: u8, cost: u8) -> HandContext {
        let card = self.hand.card(place);
        HandContext {
            without: Places::only(place),
            forced: false,
            scope: Scope { spent: cost, ..Scope::of(card) },
        }
    }
}
