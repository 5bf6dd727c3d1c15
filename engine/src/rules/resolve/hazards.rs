//! Progress, clearing, discarding and hooks (P1 to P4, A3).

use super::{Batch, Flow, Resolver, Source, Task};
use crate::content::{Hook, Template};
use crate::rules::state::{Mark, Places};
use crate::rules::{Cause, Event, Facts, Move, Seen, Sink, Strike};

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
        self.tell(cause, |_| Event::HookFired);
        self.resolve(effect, &Source { cause, clock: self.run.cards.clock() })
    }

    #[inline(always)]
    pub(super) fn fire_all(&mut self, mut batch: Batch, hook: Hook) -> Flow {
        self.read(Facts::hook(hook));
        while let Some(card) = batch.next(self.run) {
            let flow = self.fire(self.run.seen(card), hook);
            self.or_later(flow, Task::Hooks(batch, hook))?;
        }
        Ok(())
    }

    /// Where the hazard whose hook is resolving lies, if it is still in hand.
    #[inline]
    pub(super) fn own_place(&self, source: &Source) -> Option<u8> {
        let card = source.cause.card()?.id;
        (self.run.cards[card].arrived <= source.clock).then(|| self.run.hand.place_of(card))
    }

    #[inline(always)]
    pub(super) fn discard_hazard(&mut self, place: u8) -> Flow {
        let card = self.run.seen(self.run.hand.card(place));
        self.remove(place, Move::Discarded, false, Cause::Player);
        self.fire(card, Hook::Discarded)
    }

    pub(super) fn clear(&mut self, place: u8, cause: Cause) -> Flow {
        let card = self.run.seen(self.run.hand.card(place));
        self.remove(place, Move::Cleared, false, cause);
        self.fire(card, Hook::Cleared)
    }

    #[inline]
    pub(super) fn hit(&mut self, place: u8, strike: Strike, cause: Cause) -> Flow {
        self.read_held(Facts::COST | Facts::KEYWORDS, Places::only(place));
        let amount = self.run.strike_amount(strike, place);
        if amount == 0 {
            return Ok(());
        }
        let card = self.run.hand.card(place);
        let progress = self.run.cards[card].progress.saturating_add(amount);
        self.tell(cause, |run| Event::Hit { card: run.seen(card), amount, progress });
        if progress >= self.run.cost(card) {
            return self.clear(place, cause);
        }
        self.run.cards[card].progress = progress;
        self.run.hand.set(Places::only(place), Mark::Progressed, true);
        self.fire(self.run.seen(card), Hook::PartialClear)
    }

    pub(super) fn hit_all(&mut self, mut batch: Batch, strike: Strike, cause: Cause) -> Flow {
        while let Some(card) = batch.next(self.run) {
            let flow = self.hit(self.run.hand.place_of(card), strike, cause);
            self.or_later(flow, Task::Hits(batch, strike, cause))?;
        }
        Ok(())
    }

    /// The first hazard whose cost has fallen to its progress (P3).
    pub(super) fn overtaken_hazard(&mut self) -> Option<u8> {
        let mut progressed = self.run.hand.with(Mark::Progressed);
        if !progressed.is_empty() {
            self.read_held(Facts::COST | Facts::KEYWORDS, progressed);
        }
        let run = &*self.run;
        progressed.find(|&place| run.held(place).progress >= run.cost(run.hand.card(place)))
    }
}
