//! Reading a run with nothing hidden, as a scenario may and no player or bot can.
//!
//! A shuffled pile has no order until something reads it. So, as in an effect, to read that order is to roll it.

use super::expressions::Order;
use super::{Resolver, Source};
use crate::content::{Number, Quantity, Selection, Template, Truth};
use crate::rules::reader::CardList;
use crate::rules::{Cause, Run};

impl Run {
    pub(crate) fn inspect_truth(&mut self, truth: &Truth) -> bool {
        Resolver::new(self, &mut ()).test(truth, &Source::of(Cause::Rules))
    }

    pub(crate) fn inspect_number(&mut self, number: &'static Number) -> i16 {
        let quantity = Quantity::Computed(number, i16::MIN, i16::MAX);
        Resolver::new(self, &mut ()).change(quantity, &Source::of(Cause::Rules))
    }

    pub(crate) fn inspect_cards(&mut self, selection: &Selection) -> Vec<Template> {
        let source = Source::of(Cause::Rules);
        let mut cards = CardList::new();
        Resolver::new(self, &mut ()).select(selection, Order::Matters, &source, &mut cards);
        cards.iter().map(|&card| self.cards[card].template).collect()
    }

    pub(crate) fn inspect_hand(&self) -> Vec<Template> {
        self.hand.cards().map(|card| self.cards[card].template).collect()
    }
}
