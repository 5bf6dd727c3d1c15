//! Progress, clearing, discarding and hooks (P1 to P4, A3).

use super::triggers::Listeners;
use super::{Batch, Flow, Resolver, Source, Task};
use crate::content::{Hook, KeywordRef, Modified, Number, Template, When};
use crate::rules::reader::Scope;
use crate::rules::state::{Count, Mark, Places};
use crate::rules::{Cause, Event, Facts, Move, Run, Seen, Sink, Strike};

impl Run {
    /// The first hazard whose cost has fallen to its progress (P3).
    #[inline]
    pub(in crate::rules) fn first_overtaken(&self) -> Option<u8> {
        let mut progressed = self.hand.with(Mark::Progressed);
        if progressed.is_empty() {
            return None;
        }
        progressed.find(|&place| self.held(place).progress >= self.cost(self.hand.card(place)))
    }
}

impl<S: Sink> Resolver<'_, S> {
    #[inline(always)]
    fn fire(&mut self, card: Seen, hook: Hook) -> Flow {
        let Some(Template::Hazard(hazard)) = card.template else { return Ok(()) };
        if S::WATCHES {
            self.sink.read(Facts::hook(hook), card.concealed);
        }
        let effect = self.run.tables.def(hazard).hook(hook);
        if effect.is_none() {
            return Ok(());
        }
        let cause = Cause::Hook(card, hook);
        let source = &Source { cause, clock: self.run.cards.clock(), scope: Scope::of(card.id) };
        let times = self.modify(Modified::Hooks, Some(card.id), 1, cause);
        if times > 0 {
            self.tell(cause, |_| Event::HookFired);
        }
        if times == 1 { self.resolve(effect, source) } else { self.repeat(times, effect, source) }
    }

    #[inline(always)]
    pub(super) fn fire_all(&mut self, mut batch: Batch, hook: Hook) -> Flow {
        self.read(Facts::hook(hook));
        let mut flow = Ok(());
        while !batch.is_empty() {
            self.or_later_with(flow, || Task::Hooks(batch, hook))?;
            let Some(card) = batch.next(self.run) else { return Ok(()) };
            let listeners = if hook == Hook::Draw {
                self.listeners(When::CardDrawn, Some(card), 0)
            } else {
                Listeners::default()
            };
            flow = self.fire(self.run.seen(card), hook);
            self.notify(listeners);
        }
        flow
    }

    /// Where the card whose hook or trigger is resolving lies, if it is still in hand.
    #[inline]
    pub(super) fn own_place(&self, source: &Source) -> Option<u8> {
        let card = source.scope.own?;
        (self.run.cards[card].arrived <= source.clock).then(|| self.run.hand.place_of(card))
    }

    #[inline(always)]
    pub(super) fn discard_hazard(&mut self, place: u8) -> Flow {
        let card = self.run.seen(self.run.hand.card(place));
        self.remove(place, Move::Discarded, false, Cause::Player);
        self.run.add_to_turn(Count::Discarded, 1);
        let listeners = self.listeners(When::HazardDiscarded, Some(card.id), 0);
        let flow = self.fire(card, Hook::Discarded);
        self.notify_last(flow, listeners)
    }

    /// `of_hit` are those that wait for the hit that clears it.
    fn clear(&mut self, place: u8, excess: u8, of_hit: Listeners, cause: Cause) -> Flow {
        let card = self.run.seen(self.run.hand.card(place));
        self.remove(place, Move::Cleared, false, cause);
        self.run.add_to_turn(Count::Cleared, 1);
        if S::HAS_RULES
            && self.run.journey.is_some()
            && let Some(Template::Hazard(hazard)) = card.template
        {
            self.overcome(hazard)?;
        }
        let listeners = self.listeners_of(cause, When::HazardCleared, Some(card.id), excess);
        let flow = self.fire(card, Hook::Cleared);
        self.notify(of_hit.and(listeners));
        flow
    }

    /// Works out a strike for the hazard at a place, and deals it (X3).
    #[inline]
    pub(super) fn strike(&mut self, place: u8, strike: Strike, source: &Source) -> Flow {
        let card = self.run.hand.card(place);
        let source = &source.aimed_at(card);
        self.read_held(Facts::KEYWORDS, Places::only(place));
        let base = self.count(*strike.base, source);
        let bonus =
            strike.bonus.filter(|bonus| self.run.carries(card, bonus.tag)).and_then(|bonus| {
                let amount = self.count(bonus.amount, source);
                (amount > 0).then(|| (bonus.tag, self.run.blessed_bonus(amount)))
            });
        let amount = base.saturating_add(bonus.map_or(0, |(_, amount)| amount));
        self.hit(place, amount, strike.base.formula(), bonus, source.cause)
    }

    #[inline(never)]
    pub(super) fn strike_all(&mut self, mut batch: Batch, strike: Strike, source: &Source) -> Flow {
        while let Some(card) = batch.next(self.run) {
            // A hook may have made a player card of it.
            if self.run.cards[card].template.is_hazard() {
                let flow = self.strike(self.run.hand.place_of(card), strike, source);
                self.or_later(flow, Task::Strikes(batch, strike, *source))?;
            }
        }
        Ok(())
    }

    /// `formula` and `bonus` say where `amount` came from.
    #[inline]
    pub(super) fn hit(
        &mut self,
        place: u8,
        amount: u8,
        formula: Option<&'static Number>,
        bonus: Option<(KeywordRef, u8)>,
        cause: Cause,
    ) -> Flow {
        let card = self.run.hand.card(place);
        self.read_cost(Places::only(place));
        if amount == 0 {
            return Ok(());
        }
        let listeners = self.listeners_of(cause, When::HazardAttacked, Some(card), amount);
        self.notify(listeners);
        let amount = self.modify(Modified::Progress, Some(card), amount, cause);
        if amount == 0 {
            return Ok(());
        }
        let progress = self.run.cards[card].progress.saturating_add(amount);
        self.run.add_to_turn(Count::Progress, amount);
        self.tell(cause, |run| Event::Hit {
            card: run.seen(card),
            amount,
            progress,
            formula,
            bonus,
        });
        let listeners = self.listeners_of(cause, When::HazardHit, Some(card), amount);
        if let Some(excess) = progress.checked_sub(self.run.cost(card)) {
            return self.clear(place, excess, listeners, cause);
        }
        self.run.cards[card].progress = progress;
        self.run.hand.set(Places::only(place), Mark::Progressed, true);
        let flow = self.fire(self.run.seen(card), Hook::PartialClear);
        self.notify(listeners);
        flow
    }

    #[inline(always)]
    fn read_cost(&mut self, places: Places) {
        self.read_held(Facts::COST | Facts::KEYWORDS, places);
        self.read_modifiers(Modified::Cost);
    }

    pub(super) fn overtaken_hazard(&mut self) -> Option<u8> {
        let progressed = self.run.hand.with(Mark::Progressed);
        if !progressed.is_empty() {
            self.read_cost(progressed);
        }
        self.run.first_overtaken()
    }

    pub(super) fn clear_overtaken(&mut self, place: u8) -> Flow {
        let excess = self.run.held(place).progress - self.run.cost(self.run.hand.card(place));
        self.clear(place, excess, Listeners::default(), Cause::Rules)
    }
}
