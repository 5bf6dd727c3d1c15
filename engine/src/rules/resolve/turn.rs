//! The end of one turn and the start of the next (N1 to N5, T1 to T8).

use super::{Batch, Flow, Resolver, Source, Task};
use crate::content::{
    BlessingEffect, Destination, FractureModifier, Hook, Modified, Template, When,
};
use crate::rules::state::{Mark, Places};
use crate::rules::{ACTS, Cause, Event, Facts, Loss, Meter, Move, Outcome, Sink, seldom};

impl<S: Sink> Resolver<'_, S> {
    pub(super) fn end_turn(&mut self) -> Flow {
        self.tell(Cause::Player, |_| Event::TurnEnded);
        if self.concerns(When::BeforeTurnEnd) {
            self.announce(When::BeforeTurnEnd, None);
            self.or_later(Ok(()), Task::HooksOfTurn)?;
        }
        self.hooks_of_turn()
    }

    #[inline(always)]
    pub(super) fn hooks_of_turn(&mut self) -> Flow {
        let flow = self.fire_all(
            Batch::of(self.run, self.run.hand.with(Mark::ActsAtEndOfTurn)),
            Hook::EndOfTurn,
        );
        self.or_later(flow, Task::EndTurn)?;
        self.after_hooks_of_turn()
    }

    #[inline(always)]
    pub(super) fn after_hooks_of_turn(&mut self) -> Flow {
        let listeners = self.listeners(When::TurnEnd, None, 0);
        let flow = self.notify_last(Ok(()), listeners);
        self.or_later(flow, Task::PutAway)?;
        self.put_away()
    }

    pub(super) fn put_away(&mut self) -> Flow {
        for index in 0..self.run.played.len() {
            let card = self.run.played.cards()[usize::from(index)];
            self.tell_moved(Cause::Rules, card, Move::Spent, false);
        }
        self.run.discards.take_from(&mut self.run.played);
        let staying = self.run.hand.with(Mark::Frozen) | self.retained();
        let (leaving, lineup) =
            (self.run.hand.with(Mark::Player) - staying, self.run.hand.lineup());
        self.run.hand.remove_all(leaving);
        for card in leaving.rev().map(|place| lineup.card(place)) {
            self.run.note_released(card);
            self.run.discards.push(card);
            self.tell_moved(Cause::Rules, card, Move::PutAway, false);
        }
        self.passives(0)
    }

    #[inline(always)]
    fn retained(&mut self) -> Places {
        self.read_modifiers(Modified::Retain);
        let run = &*self.run;
        if !(self.concerns(Modified::Retain) || seldom(!run.hand.with(Mark::Lively).is_empty())) {
            return Places::NONE;
        }
        let may_stay = if run.concerns.has(Modified::Retain) { Mark::Player } else { Mark::Lively };
        run.hand.with(may_stay).such_that(|place| {
            let printed = run.standing.printed(run.held(place).template).retained;
            run.modified(Modified::Retain, Some(run.hand.card(place)), printed.into()) > 0
        })
    }

    pub(super) fn passives(&mut self, first: u8) -> Flow {
        for level in first..self.run.standing.fractures.len() as u8 + 1 {
            let (effect, cause) = match level
                .checked_sub(1)
                .map(|index| self.run.standing.fractures[usize::from(index)])
            {
                None => (&self.run.world().on_end_of_turn_passive, Cause::World),
                Some(fracture) => match &fracture.modifier {
                    FractureModifier::Passive { effect } => (effect, Cause::Fracture(level)),
                    _ => continue,
                },
            };
            if !effect.is_none() {
                let flow = self.resolve(effect, &Source::of(cause));
                self.or_later(flow, Task::Passives(level + 1))?;
            }
        }
        if self.run.world_pile.is_empty()
            && self.run.act == ACTS
            && self.run.hand.with(Mark::Hazard).is_empty()
        {
            self.mint_threat(Cause::Rules);
        }
        self.start_turn(&[])
    }

    pub(super) fn first_turn(&mut self, extra_cards: &[Template]) -> Flow {
        self.tell(Cause::Rules, |run| Event::ActBegan { act: run.act });
        self.announce(When::ActBegan, None);
        self.start_turn(extra_cards)
    }

    #[inline]
    pub(super) fn start_turn(&mut self, extra_cards: &[Template]) -> Flow {
        self.run.turn += 1;
        self.run.cards.begin_turn(!self.run.hand.with(Mark::Concealable).is_empty());
        (self.run.this_turn, self.run.turn_is_over) = Default::default();
        if S::HAS_RULES {
            self.run.fired.clear();
        }
        self.tell(Cause::Rules, |run| Event::TurnBegan { turn: run.turn });
        self.revealing(Cause::Rules, Self::upkeep);
        if !S::DEALS {
            return self.turn_started(false);
        }
        let held = self.run.hand.len();
        let arrivals = self.run.hand.all();
        let holds_retained = !(self.retained() - self.run.hand.with(Mark::Frozen)).is_empty();
        let is_lost = !self.refill(held) && !holds_retained;
        if seldom(!extra_cards.is_empty()) {
            self.lend(extra_cards);
        }
        let drawn = self.drawn_since(arrivals);
        self.snatch();
        let flow = self.fire_all(drawn, Hook::Draw);
        self.or_later(flow, Task::TurnStarted(is_lost))?;
        self.turn_started(is_lost)
    }

    #[inline(always)]
    pub(super) fn turn_started(&mut self, is_lost: bool) -> Flow {
        let listeners = self.listeners(When::TurnStart, None, 0);
        let flow = self.notify_last(Ok(()), listeners);
        if !is_lost {
            return flow;
        }
        self.or_later(flow, Task::LoseForLackOfCards)?;
        self.lose_for_lack_of_cards()
    }

    /// T1 to T4.
    #[inline]
    fn upkeep(&mut self) {
        self.lower(Meter::Light, 1, Cause::Rules);
        for place in self.run.hand.with(Mark::Frozen) {
            self.set_frozen(place, self.run.held(place).frozen - 1, false, Cause::Rules);
        }
        self.decay_keywords();
        for place in self.run.hand.with(Mark::Progressed) {
            let card = self.run.hand.card(place);
            if !matches!(self.run.cards[card].template, Template::Hazard(hazard) if self.run.tables[hazard].keeps_progress)
            {
                self.run.cards[card].progress = 0;
                self.run.hand.set(Places::only(place), Mark::Progressed, false);
            }
        }
        self.raise(Meter::Energy, 1, Cause::Rules);
        for index in 0..self.run.standing.blessings.len() {
            let blessing = self.run.standing.blessings[index];
            if let BlessingEffect::MinResourcePerTurn { resource, floor } =
                self.run.tables[blessing].effect
            {
                let meter = resource.into();
                self.raise(
                    meter,
                    floor.saturating_sub(self.run.meters[meter]),
                    Cause::Blessing(blessing),
                );
            }
        }
    }

    /// T5. Returns whether it drew a player card.
    #[inline(always)]
    fn refill(&mut self, held: u8) -> bool {
        let hand_size = self.modify(Modified::HandSize, None, self.run.hand_size(), Cause::Rules);
        let wanted = if self.run.hand.with(Mark::Hazard).is_empty() { 2 } else { 1 };
        self.draw_hazards(hand_size.saturating_sub(held).min(wanted), Cause::Rules);
        self.draw_player_cards(hand_size.saturating_sub(self.run.hand.len()), Cause::Rules) > 0
    }

    /// Adds cards for an author to try, with the energy to play them all.
    #[cold]
    fn lend(&mut self, cards: &[Template]) {
        let mut energy: u8 = 0;
        for &template in cards.iter().take(self.run.hand.room().into()) {
            self.mint(template, Destination::Hand, None, false, Cause::Rules);
            if let Template::Player(card) = template {
                energy = energy
                    .saturating_add(self.run.tables[card].energy_cost.fixed().unwrap_or(0) as u8);
            }
        }
        self.raise(
            Meter::Energy,
            energy.saturating_sub(self.run.meters[Meter::Energy]),
            Cause::Rules,
        );
    }

    /// T6.
    #[inline]
    fn snatch(&mut self) {
        let pending = self.run.meters[Meter::Snatches];
        if pending == 0 {
            return;
        }
        let braced = pending.min(self.run.meters[Meter::Brace]);
        if braced > 0 {
            self.tell(Cause::Rules, |_| Event::Braced { snatches: braced });
            self.lower(Meter::Brace, braced, Cause::Rules);
        }
        for _ in braced..pending {
            self.read(Facts::REMOVABLE);
            let Some((place, by_chance)) = self.random_of(self.run.hand.destroyable()) else {
                break;
            };
            self.remove(place, Move::Snatched, by_chance, Cause::Rules);
        }
        self.set_meter(Meter::Snatches, 0, Cause::Rules);
    }

    pub(super) fn lose_for_lack_of_cards(&mut self) -> Flow {
        self.end(Cause::Rules, Outcome::Lost { loss: Loss::NoPlayerCards, by: None })
    }
}
