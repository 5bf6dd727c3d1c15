//! Setting off triggers (G1, G2), and applying modifiers to what an effect does.
//!
//! An event leaves a task for each trigger that waits for it. That interrupts the work under way as a question would,
//! at the next point where it can stop.

use super::{Flow, Resolver, STEP_LIMIT, Source, Task};
use crate::content::{Gauge, Modified, Trigger, When};
use crate::rules::owners::{Concerns, Owner, held_in_a_byte};
use crate::rules::reader::Scope;
use crate::rules::{CardId, Event, Facts, Sink};

/// One copy of a trigger.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::rules) struct TriggerCopy {
    pub owner: Owner,
    /// Its place among the owner's.
    pub index: u8,
}

/// Something that cannot begin again until it has finished (G2).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::rules) enum Busy {
    Trigger(TriggerCopy),
    Replay(CardId),
}

/// A trigger that an event has set off.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(in crate::rules) struct Firing {
    copy: TriggerCopy,
    trigger: &'static Trigger,
    it: Option<CardId>,
    amount: i16,
}

/// The triggers that were active as an event happened. They fire once it has run its course.
#[derive(Default)]
#[must_use]
pub(super) struct Listeners(Vec<Firing>);

impl<S: Sink> Resolver<'_, S> {
    #[inline(always)]
    pub(super) fn listeners(&mut self, when: When, it: Option<CardId>, amount: u8) -> Listeners {
        if self.run.concerns.has(when) {
            self.gather(when, None, it, amount.into())
        } else {
            Listeners::default()
        }
    }

    /// Lets triggers fire after all that is already left to do in this effect.
    #[inline(always)]
    pub(super) fn notify(&mut self, listeners: Listeners) {
        if !listeners.0.is_empty() {
            self.queue(&listeners.0);
        }
    }

    /// For an event that has nothing more to do.
    #[inline(always)]
    pub(super) fn announce(&mut self, when: When, it: Option<CardId>) {
        if self.run.concerns.has(when) {
            self.announce_now(when, None, it, 0);
        }
    }

    #[inline(always)]
    pub(super) fn announce_change(&mut self, gauge: Gauge, by: i16) {
        if self.run.concerns.has(When::Changed) && by != 0 {
            self.announce_now(When::Changed, Some(gauge), None, by);
        }
    }

    #[cold]
    fn announce_now(&mut self, when: When, gauge: Option<Gauge>, it: Option<CardId>, amount: i16) {
        let listeners = self.gather(when, gauge, it, amount);
        self.notify(listeners);
    }

    #[cold]
    fn queue(&mut self, firings: &[Firing]) {
        firings.iter().for_each(|&firing| self.leave(Task::Fire(firing)));
    }

    #[cold]
    fn gather(
        &mut self,
        when: When,
        gauge: Option<Gauge>,
        it: Option<CardId>,
        amount: i16,
    ) -> Listeners {
        self.read_unseen_rules(when.into());
        let (run, mut firings) = (&*self.run, Vec::new());
        run.each_owner(when.into(), |owner| {
            for (trigger, index) in run.rules_of(owner).0.iter().zip(0..) {
                let copy = TriggerCopy { owner, index };
                if trigger.when == when
                    && trigger.counter == gauge
                    && !run.busy.contains(&Busy::Trigger(copy))
                    && run.steps <= STEP_LIMIT
                {
                    firings.push(Firing { copy, trigger, it, amount });
                }
            }
        });
        Listeners(firings)
    }

    /// It is a reveal that a concealed hazard did nothing, if it might have been one that would.
    fn read_unseen_rules(&mut self, concern: Concerns) {
        if S::WATCHES && self.run.hazard_concerns.has(concern) {
            self.read_held(Facts::default(), self.run.hand.all());
        }
    }

    pub(super) fn fire_trigger(&mut self, Firing { copy, trigger, it, amount }: Firing) -> Flow {
        let TriggerCopy { owner, index } = copy;
        // A card that has been transformed has other triggers.
        let is_still_its = self
            .run
            .rules_of(owner)
            .0
            .get(usize::from(index))
            .is_some_and(|now| std::ptr::eq(now, trigger));
        let fired = self.run.fired.iter().filter(|&&other| other == copy);
        if !is_still_its
            || !self.run.is_active(owner)
            || trigger.limit.is_some_and(|limit| fired.count() >= limit.into())
        {
            return Ok(());
        }
        let scope = Scope { own: owner.card(), it, amount, ..Scope::default() };
        let source =
            Source { cause: self.run.cause_of(owner), clock: self.run.cards.clock(), scope };
        if trigger.test.is_some_and(|test| !self.test(test, &source)) {
            return Ok(());
        }
        self.run.fired.extend(trigger.limit.map(|_| copy));
        self.tell(source.cause, |_| Event::Triggered { when: trigger.when });
        self.while_busy(Busy::Trigger(copy), |this| this.resolve(&trigger.effect, &source))
    }

    /// Does some work, and all that it sets off, during which `busy` cannot begin again.
    pub(super) fn while_busy(&mut self, busy: Busy, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.run.busy.push(busy);
        let flow = work(self);
        self.or_later(flow, Task::Finished)?;
        self.run.busy.pop();
        Ok(())
    }

    /// A number with its modifiers, each of which is told.
    #[inline(always)]
    pub(super) fn modify(&mut self, number: Modified, it: Option<CardId>, amount: u8) -> u8 {
        if self.run.concerns.has(number) {
            self.apply_modifiers(number, it, amount)
        } else {
            amount
        }
    }

    #[cold]
    fn apply_modifiers(&mut self, number: Modified, it: Option<CardId>, amount: u8) -> u8 {
        self.read_modifiers(number);
        self.read_unseen_rules(number.into());
        let (run, mut sum) = (&*self.run, i32::from(amount));
        run.each_modifier(number, true, |owner, modifier| {
            let by = run.modification(owner, modifier, it, amount);
            if S::LISTENS && by != 0 {
                self.sink.hear(run.cause_of(owner), Event::Modified { number, by });
            }
            sum += i32::from(by);
        });
        held_in_a_byte(sum)
    }

    /// Reports what the modifiers of a number read of cards. They read nothing hidden.
    #[inline(always)]
    pub(super) fn read_modifiers(&mut self, number: Modified) {
        if S::WATCHES && self.run.concerns.has(number) {
            let mut facts = Facts::default();
            self.run.each_modifier(number, true, |_, modifier| {
                facts = facts | Facts::read_by(modifier)
            });
            self.read(facts);
        }
    }
}
