//! The rule of each effect (section 6 of the rulebook), and playing a card (A2).

use super::expressions::Order;
use super::{Batch, Busy, Flow, Resolver, STEP_LIMIT, Source, Task};
use crate::content::{
    CycleMove, Destination, Effect, Gauge, Number, PlayerCard, Quantity, Selection, Template,
    Truth, When, Zone,
};
use crate::rules::reader::{CardList, Scope};
use crate::rules::secrets::{Die, landed};
use crate::rules::state::{Count, Mark};
use crate::rules::{Ask, CardId, Cause, Event, Facts, Meter, Move, Pick, Sink, Strike};

/// What is done to each of some cards, where that can stop at a question.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(in crate::rules) enum Deed {
    /// With the card as `it`.
    Resolve(&'static Effect),
    /// The progress, and the expression that gave it.
    Hit(u8, Option<&'static Number>),
    Replay,
    Play,
}

impl<S: Sink> Resolver<'_, S> {
    #[inline(always)]
    pub(super) fn play(&mut self, place: u8) -> Flow {
        self.play_for(self.run.energy_cost(self.run.hand.card(place)), place, Cause::Player)
    }

    /// E51. A card from elsewhere passes through the hand.
    #[cold]
    fn play_free(&mut self, card: CardId, definition: &PlayerCard, cause: Cause) -> Flow {
        self.read(Facts::IDENTITY);
        let run = &*self.run;
        let is_barred = run.turn_is_over
            || run.cards[card].frozen > 0
            || run.zone_of(card).is_none_or(|zone| zone == Zone::Played)
            || run.busy.contains(&Busy::Play(card))
            || !run.is_usable(card)
            || definition.needs.is_some_and(|needs| !run.reader(&Scope::of(card)).truth(needs));
        if is_barred {
            return Ok(());
        }
        self.send(card, Destination::Hand, cause);
        if !self.run.cards[card].is_in_hand() {
            return Ok(());
        }
        self.while_busy(Busy::Play(card), |this| {
            this.play_for(0, this.run.hand.place_of(card), cause)
        })
    }

    #[inline(always)]
    fn play_for(&mut self, spent: u8, place: u8, cause: Cause) -> Flow {
        let Template::Player(template) = self.run.held(place).template else { return Ok(()) };
        let definition = self.run.tables.def(template);
        let card = self.run.release(place);
        self.run.played.push(card);
        self.run.add_to_turn(Count::Played, 1);
        self.tell_moved(cause, card, Move::Played, false);
        let listeners = self.listeners(When::CardPlayed, Some(card), spent);
        self.lower(Meter::Energy, spent, Cause::Player);
        let flow = self.resolve(&definition.effect, &self.source_of_card(card, spent));
        let flow = self.notify_last(flow, listeners);
        if !(definition.exhaust | definition.stays) {
            return flow;
        }
        let to = if definition.exhaust { Destination::Gone } else { Destination::Kept };
        self.or_later(flow, Task::Retire(card, to))?;
        self.retire(card, to);
        Ok(())
    }

    #[inline(always)]
    fn source_of_card(&self, card: CardId, spent: u8) -> Source {
        let scope = Scope { spent, ..Scope::of(card) };
        Source { cause: Cause::Card(self.run.face_up(card)), clock: self.run.cards.clock(), scope }
    }

    /// A played card leaves the run or is kept, unless an effect has moved it.
    pub(super) fn retire(&mut self, card: CardId, to: Destination) {
        if self.run.played.cards().contains(&card)
            && to.zone().is_none_or(|zone| self.run.has_room(zone))
        {
            let how = if to == Destination::Gone {
                Move::Exhausted
            } else {
                Move::Sent { from: Some(Zone::Played), to }
            };
            self.shift(card, Zone::Played, to, how, Cause::Rules);
        }
    }

    pub(super) fn resolve(&mut self, effect: &'static Effect, source: &Source) -> Flow {
        if self.is_interrupted() | (self.run.steps >= STEP_LIMIT) {
            return self.put_off(effect, source);
        }
        self.run.steps += 1;
        // Each arm is one call, so that none pays for the frame of another.
        match *effect {
            Effect::None => {}
            Effect::Sequence { steps } => self.sequence(steps, source)?,
            Effect::Modal { branches } => self.branch(branches, source)?,
            Effect::DealProgress { ref base, ref bonus } => {
                self.aim(Strike { base, bonus: bonus.as_ref() }, source)?
            }
            Effect::DealProgressAll { ref base, ref bonus } => {
                self.strike_hazards(Strike { base, bonus: bonus.as_ref() }, source)?
            }
            Effect::Change { counter, ref by } => self.change_by(counter, by, source)?,
            Effect::Draw { ref player, ref world } => self.draw_so_many(player, world, source)?,
            Effect::DiscardThenDraw { ref player } => self.discard_then_draw(player, source)?,
            Effect::ReturnWorldCards { ref min, ref max } => {
                self.pick(Pick::Return, min, max, source)?
            }
            Effect::DestroyCardInHand { ref min, ref max } => {
                self.pick(Pick::Destroy, min, max, source)?
            }
            Effect::ReturnPlayerDiscardToTop { ref min, ref max } => {
                self.pick(Pick::Recall, min, max, source)?
            }
            Effect::ApplyKeyword { keyword, ref value, target } => {
                self.apply_keyword(keyword, value, target, source)
            }
            Effect::DestroySelf => self.destroy_self(source),
            Effect::Create { template, to, ref count } => self.create(template, to, count, source),
            Effect::If { test, then, otherwise } => {
                self.resolve_if(test, then, otherwise, source)?
            }
            _ => self.resolve_rare(effect, source)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn branch(&mut self, branches: &'static [Effect], source: &Source) -> Flow {
        self.ask(Ask::Branch { branches }, source)
    }

    #[inline(never)]
    fn aim(&mut self, strike: Strike, source: &Source) -> Flow {
        self.ask(Ask::Target(strike), source)
    }

    #[inline(never)]
    fn strike_hazards(&mut self, strike: Strike, source: &Source) -> Flow {
        self.strike_all(Batch::of(self.run, self.run.hand.with(Mark::Hazard)), strike, source)
    }

    #[inline(never)]
    fn change_by(&mut self, gauge: Gauge, by: &Quantity, source: &Source) -> Flow {
        let by = self.change(*by, source);
        self.change_gauge(gauge, by, source.cause)
    }

    #[inline(never)]
    fn draw_so_many(&mut self, player: &Quantity, world: &Quantity, source: &Source) -> Flow {
        let (player, world) = (self.count(*player, source), self.count(*world, source));
        self.draw(player, world, source.cause)
    }

    #[inline(never)]
    fn destroy_self(&mut self, source: &Source) {
        let is_hazard = |&place: &u8| self.run.held(place).template.is_hazard();
        if let Some(place) = self.own_place(source).filter(is_hazard) {
            self.remove(place, Move::Vanished, false, source.cause);
        }
    }

    #[inline(never)]
    fn create(&mut self, template: Template, to: Destination, count: &Quantity, source: &Source) {
        let cause = source.cause;
        for _ in 0..self.count(*count, source) {
            // Each of the commonest places has its own copy of `mint`, which need not ask where again and again.
            match to {
                Destination::Discards => {
                    self.mint(template, Destination::Discards, None, false, cause)
                }
                Destination::DrawTop => {
                    self.mint(template, Destination::DrawTop, None, false, cause)
                }
                Destination::WorldTop => {
                    self.mint(template, Destination::WorldTop, None, false, cause)
                }
                _ => self.mint(template, to, None, false, cause),
            }
        }
    }

    #[inline(never)]
    fn resolve_if(
        &mut self,
        test: &Truth,
        then: &'static Effect,
        otherwise: Option<&'static Effect>,
        source: &Source,
    ) -> Flow {
        let branch = if self.test(test, source) { Some(then) } else { otherwise };
        branch.map_or(Ok(()), |branch| self.resolve(branch, source))
    }

    /// Apart, so that the common effects do not pay for its large frame.
    #[inline(never)]
    fn resolve_rare(&mut self, effect: &'static Effect, source: &Source) -> Flow {
        let (cause, own) = (source.cause, source.scope.own.map(|card| self.run.cards.follow(card)));
        match *effect {
            Effect::AddThreatToWorldDeck => self.mint_threat(cause),
            Effect::SurviveWorld => self.survive(cause)?,
            Effect::ExileTopWorldCards { amount } => {
                let amount = self.count(amount, source);
                self.exile(amount, cause)
            }
            Effect::OfferBoon { pool, set_name, offered_count, choose_count, to_discard } => {
                let (offered, left) =
                    (self.count(offered_count, source), self.count(choose_count, source));
                let offer = self.offer(pool, if left > 0 { offered } else { 0 }, cause);
                self.ask(Ask::Boon { set_name, offer, left, to_discard }, source)?;
            }
            Effect::ChangeMaxHp { by } => {
                let by = self.change(by, source);
                self.change_max_hp(by, cause)
            }
            Effect::EndTurn => {
                if !std::mem::replace(&mut self.run.turn_is_over, true) {
                    self.tell(cause, |_| Event::TurnStopped);
                }
            }
            Effect::GainRandomCard { pool, .. } => self.gain_random_card(pool, cause),
            Effect::FreezeCards { amount, duration } => {
                if let (amount, duration @ 1..) =
                    (self.count(amount, source), self.count(duration, source))
                {
                    self.freeze(amount, duration, cause);
                }
            }
            Effect::ThawCards { amount, heat_cost } => {
                let pick = Pick::Thaw { heat_cost: self.count(heat_cost, source) };
                self.pick(pick, &Quantity::Fixed(1), &amount, source)?
            }
            Effect::RecallPlayerDiscard { count, policy } => {
                let count = self.count(count, source);
                self.recall_by_policy(count, policy, cause)
            }
            Effect::RemoveKeyword { keyword, amount } => {
                let amount = self.count(amount, source);
                self.remove_keyword(keyword, amount, cause)
            }
            Effect::Chance { percent, then, otherwise } => {
                if let Some(branch) =
                    if self.roll_percent(percent, source) { Some(then) } else { otherwise }
                {
                    self.resolve(branch, source)?;
                }
            }
            Effect::Repeat { times, effect } => {
                let times = self.count(times, source);
                self.repeat(times, effect, source)?
            }
            Effect::Cycle { moves } => {
                self.resolve(&CycleMove::due(moves, self.run.turn).effect, source)?
            }
            Effect::Let { amount, effect } => {
                let scope = Scope { amount: self.change(amount, source), ..source.scope };
                self.resolve(effect, &Source { scope, ..*source })?
            }
            Effect::Play { on } => self.do_to_all(on, Deed::Play, source)?,
            Effect::Each { of, effect } => self.do_to_all(of, Deed::Resolve(effect), source)?,
            Effect::Choose { from, min, max, effect, then } => {
                self.choose(from, [min, max], effect, then, source)?
            }
            Effect::Hit { on, amount } => {
                let deed = Deed::Hit(self.count(amount, source), amount.formula());
                self.do_to_all(on, deed, source)?
            }
            Effect::Replay { on } => self.do_to_all(on, Deed::Replay, source)?,
            Effect::Move { on, to } => {
                self.alter(on, order_at(to), source, |this, card| this.send(card, to, cause))
            }
            Effect::Copy { on, to } => {
                self.alter(on, order_at(to), source, |this, card| this.copy(card, to, cause))
            }
            Effect::Transform { on, into } => self
                .alter(on, Order::Any, source, |this, card| this.transform(card, into, own, cause)),
            Effect::Upgrade { on } => {
                self.alter(on, Order::Any, source, |this, card| this.upgrade(card, own, cause))
            }
            Effect::ChangeKeyword { on, keyword, by } => {
                let by = self.change(by, source);
                self.alter(on, Order::Any, source, |this, card| {
                    this.change_keyword(card, keyword, by, cause)
                })
            }
            Effect::None
            | Effect::Sequence { .. }
            | Effect::Modal { .. }
            | Effect::DealProgress { .. }
            | Effect::DealProgressAll { .. }
            | Effect::Change { .. }
            | Effect::Draw { .. }
            | Effect::DiscardThenDraw { .. }
            | Effect::ReturnWorldCards { .. }
            | Effect::DestroyCardInHand { .. }
            | Effect::ReturnPlayerDiscardToTop { .. }
            | Effect::ApplyKeyword { .. }
            | Effect::DestroySelf
            | Effect::Create { .. }
            | Effect::If { .. } => unreachable!("`resolve` has the common effects"),
        }
        Ok(())
    }

    /// An effect waits for the triggers before it, or is dropped at the limit of A4, which is told once.
    #[cold]
    #[inline(never)]
    fn put_off(&mut self, effect: &'static Effect, source: &Source) -> Flow {
        if self.run.steps < STEP_LIMIT {
            return self.or_later(Ok(()), Task::Steps(std::slice::from_ref(effect), *source));
        }
        if self.run.steps == STEP_LIMIT {
            self.run.steps += 1;
            self.tell(Cause::Rules, |_| Event::LimitReached);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn sequence(&mut self, mut steps: &'static [Effect], source: &Source) -> Flow {
        while let [step, rest @ ..] = steps {
            let flow = self.resolve(step, source);
            if rest.is_empty() {
                return flow;
            }
            self.or_later_with(flow, || Task::Steps(rest, *source))?;
            steps = rest;
        }
        Ok(())
    }

    pub(super) fn repeat(&mut self, times: u8, effect: &'static Effect, source: &Source) -> Flow {
        for left in (0..times).rev() {
            let flow = self.resolve(effect, source);
            self.or_later(flow, Task::Repeat(left, effect, *source))?;
        }
        Ok(())
    }

    fn roll_percent(&mut self, percent: Quantity, source: &Source) -> bool {
        let percent = self.count(percent, source);
        if !(1..100).contains(&percent) {
            return percent > 0;
        }
        let side = usize::from(self.run.rng.below(100) < percent.into());
        let success = landed(self.sink, side, 2, || Die::plain(2)) == 1;
        self.tell(source.cause, |_| Event::Rolled { percent, success });
        success
    }

    /// Does something to each card that cannot stop at a question.
    fn alter(
        &mut self,
        on: &Selection,
        order: Order,
        source: &Source,
        alter: impl Fn(&mut Self, CardId),
    ) {
        let mut cards = CardList::new();
        self.select(on, order, source, &mut cards);
        cards.iter().for_each(|&card| alter(self, card));
    }

    fn do_to_all(&mut self, on: &Selection, deed: Deed, source: &Source) -> Flow {
        let mut cards = CardList::new();
        self.select(on, Order::Matters, source, &mut cards);
        self.do_to_each(&cards, deed, source)
    }

    pub(super) fn do_to_each(&mut self, cards: &[CardId], deed: Deed, source: &Source) -> Flow {
        let mut flow = Ok(());
        for &card in cards {
            flow = self
                .or_later_with(flow, || Task::Deed(card, deed, *source))
                .and_then(|()| self.do_to(card, deed, source));
        }
        flow
    }

    pub(super) fn do_to(&mut self, card: CardId, deed: Deed, source: &Source) -> Flow {
        let card = self.run.cards.follow(card);
        let instance = self.run.cards[card];
        match (deed, instance.template) {
            (Deed::Resolve(effect), _) => self.resolve(effect, &source.aimed_at(card)),
            (Deed::Hit(amount, formula), Template::Hazard(_)) if instance.is_in_hand() => {
                self.hit(self.run.hand.place_of(card), amount, formula, None, source.cause)
            }
            (Deed::Replay, Template::Player(template))
                if !instance.is_gone() && !self.run.busy.contains(&Busy::Replay(card)) =>
            {
                self.read(Facts::IDENTITY);
                let (effect, own) =
                    (&self.run.tables.def(template).effect, self.source_of_card(card, 0));
                self.tell(source.cause, |run| Event::Replayed { card: run.face_up(card) });
                self.while_busy(Busy::Replay(card), |this| this.resolve(effect, &own))
            }
            (Deed::Play, Template::Player(template)) => {
                self.play_free(card, self.run.tables.def(template), source.cause)
            }
            (Deed::Hit(..) | Deed::Replay | Deed::Play, _) => Ok(()),
        }
    }

    #[inline(never)]
    fn discard_then_draw(&mut self, count: &Quantity, source: &Source) -> Flow {
        let (count, mut flow) = (self.count(*count, source), Ok(()));
        if !source.hand_context().forced {
            flow = self.pick(Pick::Discard, &Quantity::Fixed(1), &Quantity::Fixed(1), source);
        } else if let Some((place, by_chance)) = self.random_of(self.run.hand.with(Mark::Player)) {
            self.discard_player_card(place, by_chance, source.cause);
        }
        self.or_later_with(flow, || Task::DrawPlayerCards(count, source.cause))?;
        self.draw_player_cards(count, source.cause);
        Ok(())
    }
}

/// Where cards are shuffled or gone, the order in which they came is lost.
fn order_at(to: Destination) -> Order {
    match to {
        Destination::DrawShuffled | Destination::WorldShuffled | Destination::Gone => Order::Any,
        Destination::Hand
        | Destination::DrawTop
        | Destination::Discards
        | Destination::DrawBottom
        | Destination::WorldBottom
        | Destination::WorldTop
        | Destination::Kept => Order::Matters,
    }
}
