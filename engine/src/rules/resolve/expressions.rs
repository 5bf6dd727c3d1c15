//! Working out an expression in an effect, where it may roll and read hidden order (X3, X5).

use super::{Resolver, Source};
use crate::content::{Modified, Number, Part, Quantity, Selection, Truth, Zone};
use crate::rules::reader::{CardList, Reader};
use crate::rules::secrets::{Die, Face, landed};
use crate::rules::{CardId, Facts, Run, Sink};

/// Whether what an effect does with some cards depends on their order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Matters,
    /// Cards in hidden order are then sorted, which gives nothing away.
    Any,
}

impl<S: Sink> Resolver<'_, S> {
    /// A quantity that is never below 0.
    #[inline(always)]
    pub(super) fn count(&mut self, quantity: Quantity, source: &Source) -> u8 {
        self.change(quantity, source) as u8
    }

    #[inline(always)]
    pub(super) fn change(&mut self, quantity: Quantity, source: &Source) -> i16 {
        match quantity {
            Quantity::Fixed(value) => value,
            Quantity::Computed(number, least, most) => self.compute(number, least, most, source),
        }
    }

    /// It takes the parts, which fit in registers, so that a fixed quantity is never copied for its sake.
    #[inline(never)]
    fn compute(&mut self, number: &'static Number, least: i16, most: i16, source: &Source) -> i16 {
        let quantity = Quantity::Computed(number, least, most);
        self.work_out(&quantity, source, |reader| reader.quantity(quantity))
    }

    #[inline(never)]
    pub(super) fn test(&mut self, test: &Truth, source: &Source) -> bool {
        self.work_out(test, source, |reader| reader.truth(test))
    }

    /// Fills a list with the cards that an expression gives. Returns whether they were picked by their hidden order.
    #[inline(never)]
    pub(super) fn select(
        &mut self,
        selection: &Selection,
        order: Order,
        source: &Source,
        cards: &mut CardList,
    ) -> bool {
        if selection.may_search_a_pile() {
            self.run.line_up_copies();
        }
        let (pile, peeked) = self.work_out(selection, source, |reader| {
            cards.clear();
            let pile = reader.select(selection, cards);
            if order == Order::Matters && cards.len() > 1 {
                reader.read_order(cards, pile);
            }
            (pile, reader.has_read_order)
        });
        let run = &*self.run;
        if pile.is_some() && order == Order::Any && !peeked {
            cards.sort_unstable();
            run.sort_by_name(cards);
        }
        // Events will name them, and so tell what the concealed hazards are not.
        if S::WATCHES && cards.iter().any(|&card| run.is_in_doubt(card)) {
            self.sink.read(Facts::IDENTITY, true);
        }
        peeked
    }

    /// Reads until no more of a pile's order is wanted. That order is rolled only as far as it is read.
    #[inline(always)]
    fn work_out<T>(
        &mut self,
        expression: &dyn Part,
        source: &Source,
        mut read: impl FnMut(&mut Reader) -> T,
    ) -> T {
        loop {
            let (run, sink, mut rng) = (&*self.run, &mut *self.sink, self.run.rng.clone());
            let mut dice = |sides, cards: &[CardId]| {
                landed(sink, rng.below(sides), sides, || {
                    if cards.is_empty() {
                        Die::plain(sides)
                    } else {
                        Die::in_order(faces(run, cards))
                    }
                })
            };
            let mut reader = run.reader(&source.scope).knowing_all(&mut dice);
            let value = read(&mut reader);
            let (peeked, wants_order) = (reader.peeked, reader.wants_order);
            drop(reader);
            self.run.rng = rng;
            match wants_order {
                Some(zone) => self.fix_next_card(zone),
                None => {
                    if S::WATCHES {
                        self.report_reads(Facts::read_by(expression), peeked);
                    }
                    return value;
                }
            }
        }
    }

    fn report_reads(&mut self, facts: Facts, hidden: bool) {
        self.sink.read(facts, hidden);
        if facts.has(Facts::COST) {
            self.read_modifiers(Modified::Cost);
        }
    }

    /// Rolls which loose card of a pile is the highest.
    fn fix_next_card(&mut self, zone: Zone) {
        let mut rng = self.run.rng.clone();
        let (run, loose) = (&*self.run, self.run.pile(zone).map_or(&[][..], |pile| pile.loose()));
        let side = landed(self.sink, rng.below(loose.len()), loose.len(), || {
            Die::shuffled(faces(run, loose))
        });
        self.run.rng = rng;
        self.run.pile_mut(zone == Zone::WorldPile).fix(side);
    }
}

fn faces(run: &Run, cards: &[CardId]) -> impl Iterator<Item = Face> {
    cards.iter().map(|&card| Face::of(card, &run.cards, &run.standing))
}
