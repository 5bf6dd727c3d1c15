//! `Choose`: the player picks among any cards, and then something is done to each (E36).

use super::effects::Deed;
use super::expressions::Order;
use super::{Flow, Resolver, Source, Task};
use crate::content::{Effect, Quantity, Selection};
use crate::rules::reader::{CardList, Scope};
use crate::rules::{Ask, Choice, Facts, Sink};

impl<S: Sink> Resolver<'_, S> {
    pub(super) fn choose(
        &mut self,
        from: &Selection,
        [min, max]: [Quantity; 2],
        effect: &'static Effect,
        then: Option<&'static Effect>,
        source: &Source,
    ) -> Flow {
        let (min, max) = (self.count(min, source), self.count(max, source));
        let mut cards = CardList::new();
        let peeked = self.select(from, Order::Any, source, &mut cards);
        cards.retain(|card| self.run.may_be_chosen(*card));
        if max == 0 || min > 0 && cards.is_empty() {
            return Ok(());
        }
        if peeked {
            // The player has now seen them.
            self.read(Facts::IDENTITY);
            self.run.draw_pile.turn_up(&cards);
            self.run.world_pile.turn_up(&cards);
        }
        let in_hand = cards.iter().all(|&card| self.run.cards[card].is_in_hand());
        cards.iter().for_each(|&card| self.run.choosing.push(card));
        let choice = Choice { min: min.min(max), max, in_hand, effect, then, picked: 0 };
        self.ask(Ask::Among(choice), source)
    }

    pub(super) fn pick_among(&mut self, mut choice: Choice, answer: u8, source: &Source) -> Flow {
        let card = self.run.card_of_answer(&choice, answer);
        self.run.choosing.lower(card, choice.picked);
        choice.picked += 1;
        if choice.picked < choice.max {
            return self.ask(Ask::Among(choice), source);
        }
        self.carry_out_choice(&choice, source)
    }

    pub(super) fn carry_out_choice(&mut self, choice: &Choice, source: &Source) -> Flow {
        // What is done to them may be another choice.
        let picked = self.run.choosing.clone();
        self.run.choosing.clear();
        let picked = &picked.cards()[..choice.picked.into()];
        let flow = self.do_to_each(picked, Deed::Resolve(choice.effect), source);
        let Some(then) = choice.then else { return flow };
        let source = Source { scope: Scope { chosen: choice.picked, ..source.scope }, ..*source };
        self.or_later(flow, Task::Steps(std::slice::from_ref(then), source))?;
        self.resolve(then, &source)
    }
}
