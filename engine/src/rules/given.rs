//! A table that is laid by hand: for a scenario, or for an author who wants to try something.

use super::{ACTS, CARD_LIMIT, COUNTER_LIMIT, Journey, Leg, Meter, Run, Setup};
use crate::content::{
    Destination, Gauge, Given, GivenCard, GivenCounter, Tables, Template, WorldRef, Zone,
};

impl Given {
    /// The run that this table is a part of.
    pub fn setup(&self, tables: &'static Tables, world: WorldRef) -> Setup {
        let cards = self.places().into_iter().flat_map(|(_, cards)| cards);
        Setup {
            fracture: self.level,
            walk: self.journey(tables, world),
            // So that the run has the counters that these cards name.
            hand: cards.map(|given| given.card).collect(),
            ..Setup::new(tables, world, self.seed.into())
        }
    }

    /// The finale is always part of a Walk, and another world if it is given a `stage`.
    fn journey(&self, tables: &Tables, world: WorldRef) -> Option<Journey> {
        let door = Leg::to(world);
        let stage = match door.route(tables) {
            Some(_) => self.stage?,
            None => tables[world].walk.and(Some(1))?,
        };
        let twist = door
            .route(tables)
            .zip(self.twist)
            .and_then(|(route, number)| route.twists.get(usize::from(number) - 1));
        let (deck, keepsakes) = Default::default();
        let journey = Journey { deck, keepsakes, ..Journey::new(tables, tables.all().next()?) };
        Some((0..stage).fold(journey, |journey, _| journey.entering(Leg { twist, ..door })))
    }
}

impl Run {
    /// A run in the middle of turn 1, with no cards but those given.
    pub fn given(setup: &Setup, given: &Given) -> Self {
        let mut run = Self::bare(setup, 1);
        run.turn = 1;
        run.set_starting_meters();
        run.meters[Meter::Energy] = 0;
        run.give(given);
        run
    }

    /// Adds the given cards, as far as there is room, and sets the given counters and act. Nothing fires.
    ///
    /// Returns false, with nothing changed, while a question is open or once the run is over.
    pub fn give(&mut self, given: &Given) -> bool {
        if self.question.is_some() || self.outcome.is_some() {
            return false;
        }
        self.act = given.act.map_or(self.act, |act| act.clamp(1, ACTS));
        self.count_unbegun();
        given.counters.iter().for_each(|&counter| self.give_counter(counter));
        for (to, cards) in given.places() {
            if matches!(to, Destination::Hand | Destination::Kept) {
                cards.iter().for_each(|card| self.give_card(card, to));
            } else {
                cards.iter().rev().for_each(|card| self.give_card(card, to));
            }
        }
        self.unsettled = self.first_overtaken().is_some();
        self.come_to_rest::<()>();
        true
    }

    fn give_counter(&mut self, GivenCounter { counter, value }: GivenCounter) {
        match counter {
            Gauge::Counter(counter) => _ = self.set_counter(counter, value),
            Gauge::Meter(meter) => {
                let least = (meter == Meter::Hp).into();
                self.meters[meter] = value.clamp(least, COUNTER_LIMIT.into()) as u8;
                self.max_hp = self.max_hp.max(self.meters[Meter::Hp]);
            }
        }
    }

    fn give_card(&mut self, given: &GivenCard, to: Destination) {
        let fits = |zone: Zone| zone.takes(given.card.is_hazard()) && self.has_room(zone);
        if self.cards.count() >= CARD_LIMIT || !to.zone().is_some_and(fits) {
            return;
        }
        let card = self.add_card(given.card);
        given.keywords.iter().for_each(|held| _ = self.set_applied(card, held.keyword, held.value));
        self.put(card, to);
        if to == Destination::Hand {
            match given.card {
                Template::Hazard(_) => self.cards[card].progress = given.progress,
                Template::Player(_) => self.cards[card].frozen = given.frozen,
            }
            self.remark(self.hand.len() - 1);
        }
    }
}
