//! Keyword values, concealment and the live cost of a hazard (K1 to K5, A5).

use super::state::{Instance, Mark, Places};
use super::{CardId, Meter, Run, Seen};
use crate::content::{CostModifier, Counter, KeywordId};

/// A hazard's cost and the reasons for it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Cost {
    pub printed: u8,
    /// Added by Fracture levels.
    pub fracture: u8,
    pub taxes: Vec<Tax>,
    /// The sum, and at least 1.
    pub total: u8,
}

/// What one keyword on one card adds to a cost.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Tax {
    pub keyword: KeywordId,
    pub carrier: Seen,
    pub amount: i32,
}

/// Whether a keyword shows on a concealed hazard, as it must if it is seen in the cost of others (A5).
pub(super) fn shows_in_the_dark(keyword: KeywordId) -> bool {
    keyword == KeywordId::Concealed
        || keyword
            .def()
            .modifier
            .is_some_and(|modifier| modifier != CostModifier::ClearCostPerSelfKeyword)
}

impl Instance {
    /// Records that the card does or does not carry a keyword, with the marks that follow from that.
    #[inline]
    pub(super) fn carry(&mut self, keyword: KeywordId, on: bool) {
        self.keywords = self.keywords & !(1 << keyword.index()) | u32::from(on) << keyword.index();
        let taxing = self.carried().any(|keyword| keyword.def().modifier.is_some());
        let concealable = self.template.is_hazard() && self.carries(KeywordId::Concealed);
        self.marks = self.marks.with(Mark::Taxing, taxing).with(Mark::Concealable, concealable);
        if concealable {
            // It waits its turn to act even with no hook, lest the queue tell what it is.
            self.marks = self.marks.with(Mark::ActsOnDraw, true).with(Mark::ActsAtEndOfTurn, true);
        }
    }
}

impl Run {
    #[inline]
    pub(super) fn authored(&self, card: CardId, keyword: KeywordId) -> u8 {
        self.modifiers.authored(self.cards[card].template, keyword)
    }

    #[inline]
    pub(super) fn keyword_value(&self, card: CardId, keyword: KeywordId) -> u8 {
        if !self.cards[card].carries(keyword) {
            return 0;
        }
        self.authored(card, keyword) + self.cards.applied(card)[keyword.index()]
    }

    /// Sets the applied value of a keyword on a card in any zone.
    pub(super) fn set_applied(&mut self, card: CardId, keyword: KeywordId, value: u8) {
        self.cards.applied_mut(card)[keyword.index()] = value;
        let carried = value > 0 || self.authored(card, keyword) > 0;
        let has_applied = self.cards.applied(card).iter().any(|&value| value > 0);
        let instance = &mut self.cards[card];
        instance.carry(keyword, carried);
        instance.marks = instance.marks.with(Mark::HasApplied, has_applied);
        self.unsettled = true;
    }

    /// Brings the hand's marks at a place back in step with its card.
    pub(super) fn remark(&mut self, place: u8) {
        let card = self.held(place);
        let marks = card
            .marks
            .with(Mark::Frozen, card.frozen > 0)
            .with(Mark::Progressed, card.progress > 0);
        self.hand.remark(place, marks);
    }

    #[inline]
    pub(super) fn is_concealed(&self, card: CardId) -> bool {
        self.cards[card].marks.has(Mark::Concealable) && self.is_in_the_dark(card)
    }

    #[inline(never)]
    fn is_in_the_dark(&self, card: CardId) -> bool {
        self.keyword_value(card, KeywordId::Concealed) > self.meters[Meter::Light]
    }

    #[inline]
    pub(super) fn concealed(&self) -> Places {
        self.hand
            .with(Mark::Concealable)
            .such_that(|place| self.is_in_the_dark(self.hand.card(place)))
    }

    /// A card in a pile, where nothing is concealed.
    #[inline]
    pub(super) fn face_up(&self, card: CardId) -> Seen {
        let template = self.cards[card].template;
        Seen {
            id: card,
            template: Some(template),
            hazard: template.is_hazard(),
            concealed: false,
            by_chance: false,
        }
    }

    /// A card in hand.
    #[inline]
    pub(super) fn seen(&self, card: CardId) -> Seen {
        Seen { concealed: self.is_concealed(card), ..self.face_up(card) }
    }

    pub(super) fn count(&self, counter: Counter) -> u8 {
        match counter {
            Counter::KeywordInHand { keyword } => {
                self.hand.all().such_that(|place| self.held(place).carries(keyword))
            }
            Counter::FrozenPlayerCards => self.hand.with(Mark::Frozen),
        }
        .size()
    }

    /// Visits each keyword in hand that changes the cost of `hazard`, with its carrier and the change.
    #[inline]
    pub(super) fn each_tax(&self, hazard: CardId, mut visit: impl FnMut(KeywordId, CardId, i32)) {
        for carrier in self.hand.with(Mark::Taxing).map(|place| self.hand.card(place)) {
            for keyword in self.cards[carrier].carried() {
                let units = match (keyword.def().modifier, carrier == hazard) {
                    (Some(CostModifier::ClearCostPerKeywordCount), _) => 1,
                    (Some(CostModifier::ClearCostPerSelfKeyword), true)
                    | (Some(CostModifier::ClearCostPerOtherKeyword), false) => {
                        self.keyword_value(carrier, keyword)
                    }
                    _ => continue,
                };
                visit(keyword, carrier, i32::from(units) * i32::from(keyword.def().cost_per));
            }
        }
    }

    /// The effective cost of a hazard in hand.
    #[inline]
    pub(super) fn cost(&self, hazard: CardId) -> u8 {
        let mut cost = i32::from(self.cards[hazard].cost);
        self.each_tax(hazard, |_, _, amount| cost += amount);
        cost.clamp(1, u8::MAX.into()) as u8
    }
}
