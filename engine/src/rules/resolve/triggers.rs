//! Setting off triggers (G1, G2), and applying modifiers to what an effect does.
//!
//! An event leaves a task for each trigger that waits for it. That interrupts the work under way as a question would,
//! at the next point where it can stop.

use smallvec::SmallVec;

use super::{Flow, Resolver, STEP_LIMIT, Source, Task};
use crate::content::{Gauge, Modified, Trigger, When};
use crate::rules::owners::{Concerns, Owner, held_in_a_byte};
use crate::rules::reader::Scope;
use crate::rules::{CardId, Cause, Event, Facts, Run, Sink, seldom};

/// One copy of a trigger. It fills a register, for the same reason as a [`Happening`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(8))]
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
    Play(CardId),
}

/// An event that triggers can wait for. It fits in a register: built in memory, it would stall the first load of it.
#[derive(Clone, Copy, PartialEq, Debug)]
#[repr(align(8))]
pub(in crate::rules) struct Happening {
    when: When,
    it: Option<CardId>,
    source: Option<CardId>,
    amount: i16,
}

/// What an event has set off.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(in crate::rules) enum Listener {
    Trigger(TriggerCopy, &'static Trigger, Happening),
    /// Whatever triggers a concealed hazard turns out to have.
    Unseen(CardId, Option<Gauge>, Happening),
}

pub(super) type Heard = SmallVec<[Listener; 8]>;

/// The triggers that were active as an event happened. They fire once it has run its course.
///
/// It counts the last of the resolver's `heard`, so events must end in the opposite order to that in which they began.
#[derive(Default)]
#[must_use]
pub(super) struct Listeners(usize);

impl Listeners {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// With those of the event that came next, if the two end together.
    #[inline]
    pub fn and(self, next: Self) -> Self {
        Self(self.0 + next.0)
    }
}

impl Run {
    /// The card whose template has the trigger, if one does.
    fn card_that_listens(&self, listener: Listener) -> Option<CardId> {
        let Listener::Trigger(copy, ..) = listener else { return None };
        self.card_that_prints(copy.owner)
    }

    /// Lists each active trigger that waits for an event. `gauge` is the one that changed, if that is the event.
    #[inline(always)]
    fn list_triggers(&self, happening: Happening, gauge: Option<Gauge>, heard: &mut Heard) {
        if self.steps > STEP_LIMIT {
            return;
        }
        self.each_trigger(
            happening.when,
            happening.it,
            #[inline(always)]
            |copy, trigger| {
                let is_busy = !self.busy.is_empty() && self.busy.contains(&Busy::Trigger(copy));
                if trigger.counter == gauge && !is_busy {
                    heard.push(Listener::Trigger(copy, trigger, happening));
                }
            },
        );
    }
}

impl<S: Sink> Resolver<'_, S> {
    /// Whether a trigger or a modifier may wait for this.
    #[inline(always)]
    pub(super) fn concerns(&self, concern: impl Into<Concerns>) -> bool {
        debug_assert!(S::HAS_RULES || self.run.concerns.is_empty());
        S::HAS_RULES && seldom(self.run.concerns.has(concern))
    }

    #[inline(always)]
    pub(super) fn listeners(&mut self, when: When, it: Option<CardId>, amount: u8) -> Listeners {
        self.listeners_of(Cause::Rules, when, it, amount)
    }

    /// The same, for an event that has a `source`.
    #[inline(always)]
    pub(super) fn listeners_of(
        &mut self,
        cause: Cause,
        when: When,
        it: Option<CardId>,
        amount: u8,
    ) -> Listeners {
        if self.concerns(when) {
            let source = cause.card_id();
            self.gather(Happening { when, it, source, amount: amount.into() }, None)
        } else {
            Listeners::default()
        }
    }

    /// Lets triggers fire after all that is already left to do in this effect.
    #[inline(always)]
    pub(super) fn notify(&mut self, listeners: Listeners) {
        if S::HAS_RULES && seldom(!listeners.is_empty()) {
            self.queue(listeners);
        }
    }

    /// The same, where nothing more is done before the next stop. Unless work is waiting, they fire with no task.
    #[inline(always)]
    pub(super) fn notify_last(&mut self, flow: Flow, listeners: Listeners) -> Flow {
        if S::HAS_RULES && seldom(!listeners.is_empty()) {
            self.fire_heard(flow, listeners)
        } else {
            flow
        }
    }

    #[inline(never)]
    fn fire_heard(&mut self, mut flow: Flow, Listeners(mut left): Listeners) -> Flow {
        let first = self.heard.len() - left;
        while left > 0
            && flow.is_ok()
            && !self.interrupted
            && let Listener::Trigger(copy, trigger, happening) = self.heard[self.heard.len() - left]
        {
            flow = self.fire_trigger(copy, trigger, happening);
            left -= 1;
        }
        self.notify(Listeners(left));
        self.heard.truncate(first);
        flow
    }

    /// For an event that has nothing more to do.
    #[inline(always)]
    pub(super) fn announce(&mut self, when: When, it: Option<CardId>) {
        if self.concerns(when) {
            self.announce_now(Happening { when, it, source: None, amount: 0 }, None);
        }
    }

    #[inline(always)]
    pub(super) fn announce_change(&mut self, gauge: Gauge, by: i16, cause: Cause) {
        if self.concerns(When::Changed) {
            self.announce_any_change(gauge, by, cause.card_id());
        }
    }

    /// Apart, since whether a counter moved is hard to predict, and seldom matters.
    #[inline(never)]
    fn announce_any_change(&mut self, gauge: Gauge, by: i16, source: Option<CardId>) {
        if by != 0 {
            let happening = Happening { when: When::Changed, it: None, source, amount: by };
            self.announce_now(happening, Some(gauge));
        }
    }

    #[inline(never)]
    fn announce_now(&mut self, happening: Happening, gauge: Option<Gauge>) {
        let listeners = self.gather(happening, gauge);
        self.notify(listeners);
    }

    #[inline(never)]
    fn queue(&mut self, listeners: Listeners) {
        let first = self.heard.len() - listeners.0;
        for index in first..self.heard.len() {
            self.interrupt();
            let room = self.run.room_for_task(self.floor);
            match self.heard[index] {
                Listener::Trigger(copy, trigger, event) => *room = Task::Fire(copy, trigger, event),
                Listener::Unseen(card, gauge, event) => *room = Task::Overhear(card, gauge, event),
            }
        }
        self.heard.truncate(first);
    }

    #[inline(never)]
    fn gather(&mut self, happening: Happening, gauge: Option<Gauge>) -> Listeners {
        self.read(Facts::event(happening.when));
        let first = self.heard.len();
        self.run.list_triggers(happening, gauge, &mut self.heard);
        if self.run.hazard_concerns.has(happening.when) {
            self.hide_listeners(first, happening, gauge);
        }
        Listeners(self.heard.len() - first)
    }

    /// A concealed hazard waits its turn whether or not it has a trigger, lest the queue tell what it is.
    #[inline(never)]
    fn hide_listeners(&mut self, first: usize, happening: Happening, gauge: Option<Gauge>) {
        let (run, heard) = (&*self.run, &mut self.heard);
        let place_of = |card: CardId| run.cards[card].is_in_hand().then(|| run.hand.place_of(card));
        for index in (first..heard.len()).rev() {
            if run.card_that_listens(heard[index]).is_some_and(|card| run.is_unseen(card)) {
                heard.remove(index);
            }
        }
        let left = happening.it.filter(|&card| run.cards[card].is_gone() && run.is_unseen(card));
        let mut unseen =
            left.into_iter().chain(run.concealed().map(|place| run.hand.card(place))).peekable();
        if unseen.peek().is_some()
            && run.steps <= STEP_LIMIT
            && run.may_conceal(happening.when.into(), left)
        {
            heard.extend(unseen.map(|card| Listener::Unseen(card, gauge, happening)));
            heard[first..].sort_by_key(|listener| match *listener {
                Listener::Unseen(card, ..) => place_of(card).map(|place| (place, false)),
                Listener::Trigger(_, trigger, _) if trigger.own => None,
                Listener::Trigger(copy, ..) => Some((place_of(copy.owner.card()?)?, true)),
            });
        }
    }

    /// Sets off the printed triggers of a hazard that was concealed. That it has none is a reveal too.
    #[cold]
    pub(super) fn overhear(&mut self, card: CardId, happening: Happening, gauge: Option<Gauge>) {
        self.read_face(card, Facts::default());
        let (mut all, first) = (Heard::new(), self.heard.len());
        self.run.list_triggers(happening, gauge, &mut all);
        let is_own = |&listener: &Listener| self.run.card_that_listens(listener) == Some(card);
        self.heard.extend(all.into_iter().filter(is_own));
        self.notify(Listeners(self.heard.len() - first));
    }

    #[inline(always)]
    pub(super) fn fire_trigger(
        &mut self,
        copy: TriggerCopy,
        trigger: &'static Trigger,
        Happening { it, source, amount, .. }: Happening,
    ) -> Flow {
        let TriggerCopy { owner, index } = copy;
        // A card that has been transformed has other triggers.
        let is_still_its = !matches!(owner, Owner::Card(_))
            || (self.run.rules_of(owner).0.get(usize::from(index)))
                .is_some_and(|now| std::ptr::eq(now, trigger));
        let fired = || self.run.fired.iter().filter(|&&other| other == copy).count();
        if !is_still_its
            || !(trigger.own || self.run.is_active(owner))
            || trigger.limit.is_some_and(|limit| fired() >= limit.into())
        {
            return Ok(());
        }
        let scope = Scope { own: owner.card(), it, source, amount, ..Scope::default() };
        let source = Source { cause: Cause::Rules, clock: self.run.cards.clock(), scope };
        if trigger.test.is_some_and(|test| !self.test(test, &source)) {
            return Ok(());
        }
        let source = Source { cause: self.run.cause_of(owner), ..source };
        if trigger.limit.is_some() {
            self.run.fired.push(copy);
        }
        self.tell(source.cause, |_| Event::Triggered { when: trigger.when });
        self.while_busy(Busy::Trigger(copy), |this| this.resolve(&trigger.effect, &source))
    }

    /// Does some work, and all that it sets off, during which `busy` cannot begin again.
    #[inline(always)]
    pub(super) fn while_busy(&mut self, busy: Busy, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.run.busy.push(busy);
        let flow = work(self);
        self.or_later(flow, Task::Finished)?;
        self.run.busy.pop();
        Ok(())
    }

    /// A number with its modifiers, each of which is told.
    #[inline(always)]
    pub(super) fn modify(
        &mut self,
        number: Modified,
        it: Option<CardId>,
        amount: u8,
        cause: Cause,
    ) -> u8 {
        if self.concerns(number) {
            self.apply_modifiers(number, it, None, amount, cause.card_id())
        } else {
            amount
        }
    }

    #[inline(never)]
    pub(super) fn apply_modifiers(
        &mut self,
        number: Modified,
        it: Option<CardId>,
        gauge: Option<Gauge>,
        amount: u8,
        source: Option<CardId>,
    ) -> u8 {
        self.read_modifiers(number);
        if S::WATCHES
            && self.run.hazard_concerns.has(number)
            && self.run.may_conceal(number.into(), None)
        {
            // It is a reveal that a concealed hazard changed nothing, if it might have been one that would.
            self.read_held(Facts::default(), self.run.hand.all());
        }
        let (run, mut sum) = (&*self.run, i32::from(amount));
        run.each_modifier(number, true, |owner, modifier| {
            let by = if modifier.counter == gauge {
                run.modification(owner, modifier, [it, source], amount)
            } else {
                0
            };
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
