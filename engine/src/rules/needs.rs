//! What a card or a branch needs before it can be played or chosen (A2).

use smallvec::SmallVec;

use super::reader::Scope;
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

type Needs = SmallVec<[Need; 4]>;

pub(super) fn needs_of(card: &'static PlayerCard) -> Vec<Need> {
    let mut needs = Needs::from_iter(
        card.needs.map(Need::Truth).into_iter().chain(card.stays.then_some(Need::RoomToKeep)),
    );
    add_needs(&card.effect, &mut needs);
    needs.into_vec()
}

pub(super) fn needs_of_effect(effect: &'static Effect) -> Needs {
    let mut needs = Needs::new();
    add_needs(effect, &mut needs);
    needs
}

fn add_needs(effect: &'static Effect, needs: &mut Needs) {
    let some = |count: Quantity, need: fn(Quantity) -> Need| {
        (count.fixed() != Some(0)).then(|| need(count))
    };
    match *effect {
        Effect::Sequence { steps } => steps.iter().for_each(|step| add_needs(step, needs)),
        Effect::Modal { branches } => {
            let all_need = branches.iter().all(|branch| !needs_of_effect(branch).is_empty());
            needs.extend(all_need.then_some(Need::OneOf(branches)));
        }
        Effect::DealProgress { ref base, ref bonus } => {
            needs.push(Need::Target(Strike { base, bonus: bonus.as_ref() }.only_with()))
        }
        Effect::DealProgressAll { .. } => needs.push(Need::Hazards(Quantity::Fixed(1))),
        Effect::DiscardThenDraw { .. } => needs.push(Need::OtherPlayerCard),
        Effect::ReturnWorldCards { min, .. } => needs.extend(some(min, Need::Hazards)),
        Effect::DestroyCardInHand { min, .. } => needs.extend(some(min, Need::Destroyable)),
        Effect::ThawCards { heat_cost, .. } => {
            needs.extend([Need::FrozenCard, Need::Heat(heat_cost)])
        }
        Effect::ReturnPlayerDiscardToTop { min, .. } => needs.extend(some(min, Need::Discards)),
        Effect::Choose { from, min, .. } => {
            needs.extend((min.fixed() != Some(0)).then_some(Need::Choices(min, from)))
        }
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
        | Effect::If { .. }
        | Effect::Chance { .. }
        | Effect::Repeat { .. }
        | Effect::Each { .. }
        | Effect::Hit { .. }
        | Effect::Move { .. }
        | Effect::Create { .. }
        | Effect::Copy { .. }
        | Effect::Transform { .. }
        | Effect::Upgrade { .. }
        | Effect::Replay { .. }
        | Effect::ChangeKeyword { .. }
        | Effect::Change { .. } => {}
    }
}

impl Run {
    /// The first need of an effect that is not met.
    pub(super) fn unmet_need(&self, effect: &'static Effect, context: HandContext) -> Option<Need> {
        needs_of_effect(effect).into_iter().find_map(|need| self.lacks(need, context))
    }

    /// Nothing if the need is met.
    #[inline(always)]
    pub(super) fn lacks(&self, need: Need, context: HandContext) -> Option<Need> {
        let has = |count: u8, pick: Pick| (self.candidates(pick) - context.without).at_least(count);
        let unless = |is_met: bool| (!is_met).then_some(need);
        let counted = |quantity, need: fn(Quantity) -> Need, is_met: &dyn Fn(u8) -> bool| {
            let count = self.foresee(quantity, context.scope);
            (!is_met(count as u8)).then(|| need(Quantity::Fixed(count)))
        };
        match need {
            Need::Energy(cost) => unless(self.meters[Meter::Energy] >= cost),
            Need::Target(tag) => unless(!self.targets(tag).is_empty()),
            Need::Hazards(count) => {
                counted(count, Need::Hazards, &|count| has(count, Pick::Return))
            }
            Need::OtherPlayerCard => unless(context.forced || has(1, Pick::Discard)),
            Need::Destroyable(count) => {
                counted(count, Need::Destroyable, &|count| has(count, Pick::Destroy))
            }
            Need::FrozenCard => unless(!self.hand.with(Mark::Frozen).is_empty()),
            Need::Heat(cost) => counted(cost, Need::Heat, &|cost| self.meters[Meter::Heat] >= cost),
            Need::Discards(count) => {
                counted(count, Need::Discards, &|count| self.discards.len() >= count)
            }
            Need::Choices(count, from) => self.lacks_choices(count, from, context),
            Need::Truth(test) => unless(self.reader(context.scope).truth(test)),
            Need::RoomToKeep => unless(!self.kept.is_full()),
            Need::OneOf(branches) => branches
                .iter()
                .try_rfold(None, |_, branch| self.unmet_need(branch, context).map(Some))?,
        }
    }

    fn lacks_choices(
        &self,
        count: Quantity,
        from: &'static Selection,
        context: HandContext,
    ) -> Option<Need> {
        let mut reader = self.reader(context.scope);
        reader.playing = { context.without }.next().map(|place| self.hand.card(place));
        let count = reader.quantity(count);
        let choices = reader.with_cards(from, |_, cards| {
            cards.iter().filter(|&&card| self.may_be_chosen(card)).count()
        });
        (choices < count as usize).then_some(Need::Choices(Quantity::Fixed(count), from))
    }

    /// How the needs of the player card at a place are weighed.
    pub(super) fn context_of(&self, place: u8) -> HandContext {
        let card = self.hand.card(place);
        HandContext {
            without: Places::only(place),
            forced: false,
            scope: Scope { spent: self.energy_cost(card), ..Scope::of(card) },
        }
    }
}
