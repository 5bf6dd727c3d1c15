//! Raising and lowering counters (S2).

use super::{Flow, Resolver, culprit};
use crate::content::{CounterRef, Gauge, Modified};
use crate::rules::state::Count;
use crate::rules::{Cause, Event, Loss, Meter, Outcome, Sink};

impl<S: Sink> Resolver<'_, S> {
    #[inline(always)]
    pub(super) fn change_gauge(&mut self, gauge: Gauge, by: i16, cause: Cause) -> Flow {
        let size = by.unsigned_abs().min(u8::MAX.into()) as u8;
        match gauge {
            Gauge::Meter(Meter::Hp) if by < 0 => return self.damage(size, cause),
            Gauge::Meter(meter) if by < 0 => self.lower(meter, size, cause),
            Gauge::Meter(Meter::Light) => {
                self.revealing(cause, |this| this.raise(Meter::Light, size, cause))
            }
            Gauge::Meter(meter) => self.raise(meter, size, cause),
            Gauge::Counter(counter) => self.change_counter(counter, by, cause),
        }
        Ok(())
    }

    #[inline]
    fn damage(&mut self, amount: u8, cause: Cause) -> Flow {
        let amount = self.modify(Modified::Damage, None, amount).min(self.run.meters[Meter::Hp]);
        self.run.add_to_turn(Count::Damage, amount);
        self.lower(Meter::Hp, amount, cause);
        if self.run.meters[Meter::Hp] > 0 {
            return Ok(());
        }
        self.end(cause, Outcome::Lost { loss: Loss::Hp, by: culprit(cause) })
    }

    #[inline(never)]
    fn change_counter(&mut self, counter: CounterRef, by: i16, cause: Cause) {
        let from = self.run.counter(counter);
        let to = self.run.set_counter(counter, from.saturating_add(by));
        if from != to {
            self.tell(cause, |_| Event::CounterChanged { counter, from, to });
            self.announce_change(Gauge::Counter(counter), to - from);
        }
    }

    #[inline(always)]
    pub(super) fn set_meter(&mut self, meter: Meter, to: u8, cause: Cause) {
        let from = std::mem::replace(&mut self.run.meters[meter], to);
        if S::LISTENS && from != to {
            self.sink.hear(cause, Event::MeterChanged { meter, from, to });
        }
        self.announce_change(Gauge::Meter(meter), i16::from(to) - i16::from(from));
    }

    #[inline(always)]
    pub(super) fn raise(&mut self, meter: Meter, amount: u8, cause: Cause) {
        self.set_meter(
            meter,
            self.run.meters[meter].saturating_add(amount).min(self.run.limit(meter)),
            cause,
        );
    }

    #[inline(always)]
    pub(super) fn lower(&mut self, meter: Meter, amount: u8, cause: Cause) {
        self.set_meter(meter, self.run.meters[meter].saturating_sub(amount), cause);
    }
}
