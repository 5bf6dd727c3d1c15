//! The only code that changes a run.
//!
//! Effects resolve by plain recursion. When one asks a question, each caller on the way out leaves a [`Task`] for
//! the work that it had left, and the answer takes them up again, innermost first (A4). A trigger interrupts in the same
//! way, with no question.

mod answers;
mod applied;
mod boons;
mod choosing;
mod counters;
mod effects;
mod expressions;
mod hazards;
mod inspecting;
mod sending;
mod triggers;
mod turn;
mod walking;
mod zones;

use effects::Deed;
pub(super) use triggers::{Busy, TriggerCopy};
use triggers::{Happening, Heard};

use super::needs::HandContext;
use super::reader::Scope;
use super::secrets::{Die, Face, Facts, landed};
use super::state::{Lineup, Mark, Marks, Places};
use super::{
    Action, Actions, CardId, Cause, Crossing, Event, Loss, Move, Outcome, Refusal, Run, STEP_LIMIT,
    Seen, Sink, Strike, seldom,
};
use crate::content::{
    Destination, Effect, EncounterRole, Gauge, Hook, Modified, Template, Trigger,
};

/// Resolution stopped: a question is open, a trigger is due, or the run is over.
pub(super) struct Halt;
type Flow = Result<(), Halt>;

/// Whose effect is resolving.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Source {
    pub cause: Cause,
    /// When it began, to tell whether its hazard has left the hand since.
    clock: u32,
    scope: Scope,
}

impl Source {
    #[inline]
    fn of(cause: Cause) -> Self {
        Self { cause, clock: 0, scope: Scope::default() }
    }

    #[inline]
    fn aimed_at(&self, card: CardId) -> Self {
        Self { scope: Scope { it: Some(card), ..self.scope }, ..*self }
    }

    #[inline]
    pub fn hand_context(&self) -> HandContext {
        HandContext {
            without: Places::NONE,
            forced: !matches!(self.cause, Cause::Card(_)),
            scope: self.scope,
        }
    }
}

/// Some cards of the hand as it once was. Any that has left since is passed over.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(super) struct Batch {
    lineup: Lineup,
    places: Places,
    clock: u32,
}

impl Batch {
    #[inline]
    fn of(run: &Run, places: Places) -> Self {
        Self { lineup: run.hand.lineup(), places, clock: run.cards.clock() }
    }

    /// Whether a card that last came into the hand at a time is among these, or has come since.
    pub fn has_held(&self, card: CardId, arrived: u32) -> bool {
        arrived > self.clock || { self.places }.any(|place| self.lineup.card(place) == card)
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    #[inline]
    fn next(&mut self, run: &Run) -> Option<CardId> {
        let lineup = &self.lineup;
        let mut cards = self.places.by_ref().map(|place| lineup.card(place));
        cards.find(|&card| run.cards[card].arrived <= self.clock)
    }
}

/// Work left over when something interrupted it.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Task {
    Steps(&'static [Effect], Source),
    Hooks(Batch, Hook),
    Strikes(Batch, Strike, Source),
    Repeat(u8, &'static Effect, Source),
    Deed(CardId, Deed, Source),
    /// These two are the kinds of [`Listener`](triggers::Listener). Nested, they would be slow to write.
    Fire(TriggerCopy, &'static Trigger, Happening),
    Overhear(CardId, Option<Gauge>, Happening),
    /// The innermost of the run's `busy` has finished.
    Finished,
    /// The draw of a `DiscardThenDraw`.
    DrawPlayerCards(u8, Cause),
    /// A played card leaves the run, or is kept.
    Retire(CardId, Destination),
    /// N1, once the `beforeTurnEnd` triggers have fired.
    HooksOfTurn,
    /// After N1.
    EndTurn,
    /// From N2.
    PutAway,
    /// From N3: passive 0 is the world's, and the others are the Fracture levels'.
    Passives(u8),
    /// After T7, with whether the run is then lost.
    TurnStarted(bool),
    /// N6, once the `dying` triggers have fired.
    Die(Cause),
    /// T8.
    LoseForLackOfCards,
    /// The offers of blessings, from this one.
    ActRewards(usize),
    /// The rest of the way between two worlds.
    AfterEncounter(EncounterRole),
}

pub(super) struct Resolver<'a, S> {
    run: &'a mut Run,
    sink: &'a mut S,
    /// Tasks below this belong to an earlier question, and come after any that are left now.
    floor: usize,
    /// Tasks have been left above the floor, and all other work waits for them.
    interrupted: bool,
    /// The [`Listeners`](triggers::Listeners) whose events are still running their course, innermost last.
    heard: Heard,
}

impl Run {
    /// Does an action and all that follows from it, up to the next choice.
    #[inline(always)]
    pub fn apply(&mut self, action: Action, sink: &mut impl Sink) -> Result<(), Refusal> {
        let mut resolver = Resolver::new(self, sink);
        let legal = resolver.run.legal;
        // Each arm tests for itself, so that the kind of action is branched on once.
        let flow = match action {
            Action::Play(place) if legal.contains(action) => resolver.afresh().play(place),
            Action::Discard(place) if legal.contains(action) => {
                resolver.afresh().discard_hazard(place)
            }
            Action::EndTurn if legal.contains(action) => resolver.afresh().end_turn(),
            Action::Choose(index) if legal.contains(action) => resolver.answer(Some(index)),
            Action::Done if legal.contains(action) => resolver.answer(None),
            _ => return Err(self.check(action).err().unwrap_or(Refusal::NotAnAnswer)),
        };
        resolver.finish(flow);
        Ok(())
    }

    /// Waits for the next action, with no question open.
    #[inline(always)]
    pub(super) fn come_to_rest<S: Sink>(&mut self) {
        if S::HAS_RULES {
            self.hand_at_rest = Batch::of(self, self.hand.all());
        }
        self.stirred = Marks::default();
        self.legal = self.open_actions();
    }

    /// Makes room for a task that comes after all that have been left above `floor`.
    #[inline(never)]
    fn room_for_task(&mut self, floor: usize) -> &mut Task {
        self.tasks.push(Task::Finished);
        let above = &mut self.tasks[floor..];
        for index in (1..above.len()).rev() {
            above[index] = above[index - 1];
        }
        &mut above[0]
    }

    /// Gives up a run that is still going.
    pub fn concede(&mut self, sink: &mut impl Sink) {
        if self.outcome.is_none() {
            let mut resolver = Resolver::new(self, sink);
            let flow =
                resolver.end(Cause::Player, Outcome::Lost { loss: Loss::Conceded, by: None });
            resolver.finish(flow);
        }
    }
}

impl<'a, S: Sink> Resolver<'a, S> {
    #[inline]
    pub fn new(run: &'a mut Run, sink: &'a mut S) -> Self {
        Self { run, sink, floor: 0, interrupted: false, heard: Heard::new() }
    }

    #[inline]
    fn afresh(&mut self) -> &mut Self {
        self.run.steps = 0;
        self
    }

    pub fn begin(&mut self, extra_cards: &[Template]) {
        let flow = if self.run.is_between_worlds() {
            self.offer_doors()
        } else {
            self.first_turn(extra_cards)
        };
        self.finish(flow);
    }

    /// Opens a saved question of a Walk again or, for none, its Doors.
    pub fn ask_again(&mut self, crossing: Option<Crossing>) {
        let flow = match crossing {
            Some(crossing) => self.cross(crossing),
            None => self.offer_doors(),
        };
        self.finish(flow);
    }

    /// Draws some hazards into an imagined run that has been changed by hand, and resolves all that follows.
    pub fn carry_on(&mut self, hazards: u8) {
        let flow = self.afresh().draw(0, hazards, Cause::Rules);
        self.finish(flow);
    }

    /// Goes on until there is something for the player to do.
    #[inline(always)]
    fn finish(&mut self, flow: Flow) {
        // A drawn card's keywords decide whether there is anything to settle.
        if S::WATCHES && !self.run.hand.with(Mark::Progressed).is_empty() {
            self.read(Facts::KEYWORDS);
        }
        // Any change at all may have lowered a cost that a modifier works out.
        let run = &*self.run;
        let is_at_stake =
            self.concerns(Modified::Cost) && !run.hand.with(Mark::Progressed).is_empty();
        let is_settled =
            flow.is_ok() && !run.unsettled && !run.stirred.has(Mark::Taxing) && !is_at_stake;
        if is_settled || !self.is_stopped() && self.settle() {
            self.run.come_to_rest::<S>();
        } else if self.run.outcome.is_some() {
            self.run.tasks.clear();
            self.run.busy.clear();
            self.run.choosing.clear();
            self.run.question = None;
            self.run.legal = Actions::default();
        }
    }

    #[inline(always)]
    fn is_stopped(&self) -> bool {
        self.run.question.is_some() | self.run.outcome.is_some()
    }

    /// Returns whether all is done, with no question open and the run going on.
    fn settle(&mut self) -> bool {
        while !self.is_stopped() {
            let last = self.run.tasks.len().checked_sub(1);
            (self.floor, self.interrupted) = (last.unwrap_or(0), false);
            // Whatever halts has left its tasks, which the next round takes up.
            let _: Flow = if let Some(last) = last {
                self.resume(last)
            } else if let Some(place) = self.overtaken_hazard() {
                self.clear_overtaken(place)
            } else if self.run.act_rewards_due > 0 {
                self.run.act_rewards_due -= 1;
                self.act_rewards(0)
            } else {
                self.run.unsettled = false;
                return true;
            };
        }
        false
    }

    /// Takes up the last task. It is read where it lies: to move it whole, so soon after it was written, is slow.
    #[inline(always)]
    fn resume(&mut self, last: usize) -> Flow {
        match self.run.tasks[last] {
            Task::Steps(steps, source) => self.without_task().sequence(steps, &source),
            Task::Hooks(batch, hook) => self.without_task().fire_all(batch, hook),
            Task::Strikes(batch, strike, source) => {
                self.without_task().strike_all(batch, strike, &source)
            }
            Task::Repeat(times, effect, source) => {
                self.without_task().repeat(times, effect, &source)
            }
            Task::Deed(card, deed, source) => self.without_task().do_to(card, deed, &source),
            Task::Fire(copy, trigger, happening) => {
                self.without_task().fire_trigger(copy, trigger, happening)
            }
            Task::Overhear(card, gauge, happening) => {
                self.without_task().overhear(card, happening, gauge);
                Ok(())
            }
            Task::Finished => {
                self.without_task().run.busy.pop();
                Ok(())
            }
            Task::DrawPlayerCards(count, cause) => {
                self.without_task().draw_player_cards(count, cause);
                Ok(())
            }
            Task::Retire(card, to) => {
                self.without_task().retire(card, to);
                Ok(())
            }
            Task::HooksOfTurn => self.without_task().hooks_of_turn(),
            Task::EndTurn => self.without_task().after_hooks_of_turn(),
            Task::TurnStarted(is_lost) => self.without_task().turn_started(is_lost),
            Task::PutAway => self.without_task().put_away(),
            Task::Passives(first) => self.without_task().passives(first),
            Task::Die(cause) => self.without_task().die(cause),
            Task::LoseForLackOfCards => self.without_task().lose_for_lack_of_cards(),
            Task::ActRewards(first) => self.without_task().act_rewards(first),
            Task::AfterEncounter(role) => self.without_task().after_encounter(role),
        }
    }

    #[inline(always)]
    fn without_task(&mut self) -> &mut Self {
        self.run.tasks.truncate(self.floor);
        self
    }

    /// Halts, leaving `rest` for later, if `flow` has halted or a trigger is due.
    #[inline(always)]
    fn or_later(&mut self, flow: Flow, rest: Task) -> Flow {
        self.or_later_with(flow, || rest)
    }

    /// The same, for a task that is slow to make.
    #[inline(always)]
    fn or_later_with(&mut self, flow: Flow, rest: impl FnOnce() -> Task) -> Flow {
        if flow.is_ok() && !self.is_interrupted() {
            return Ok(());
        }
        self.interrupt();
        let room = self.run.room_for_task(self.floor);
        *room = rest();
        Err(Halt)
    }

    /// With no triggers, only a question interrupts, and that halts every caller.
    #[inline(always)]
    fn is_interrupted(&self) -> bool {
        S::HAS_RULES && seldom(self.interrupted)
    }

    #[inline(always)]
    fn interrupt(&mut self) {
        (self.run.unsettled, self.interrupted) = (true, true);
    }

    #[inline]
    fn tell(&mut self, cause: Cause, event: impl FnOnce(&Run) -> Event) {
        if S::LISTENS {
            self.sink.hear(cause, event(self.run));
        }
    }

    /// Tells of a card that is coming into the hand or leaving it.
    #[inline]
    fn tell_held(&mut self, cause: Cause, card: CardId, how: Move, by_chance: bool) {
        self.tell(cause, |run| Event::Moved { card: Seen { by_chance, ..run.seen(card) }, how });
    }

    /// Tells of a card that moves outside the hand.
    #[inline]
    fn tell_moved(&mut self, cause: Cause, card: CardId, how: Move, by_chance: bool) {
        self.tell(cause, |run| Event::Moved { card: Seen { by_chance, ..run.face_up(card) }, how });
    }

    /// Picks one of some places at random, and tells whether there was any doubt.
    #[inline]
    fn random_of(&mut self, places: Places) -> Option<(u8, bool)> {
        let count = places.size();
        let lineup = self.run.hand.lineup();
        let cards = places.map(|place| lineup.card(place));
        (count > 0).then(|| (places.ranked(self.roll_among(count, cards)), count > 1))
    }

    /// Picks one of `count` cards that lie face up.
    #[inline(always)]
    fn roll_among(&mut self, count: u8, cards: impl Iterator<Item = CardId>) -> u8 {
        let run = &mut *self.run;
        let faces = cards.map(|card| Face::of(card, &run.cards, &run.standing));
        landed(self.sink, run.rng.below(count.into()), count.into(), || Die::in_order(faces)) as u8
    }

    /// Reports that what follows depends on these facts, where the player can see them.
    #[inline(always)]
    fn read(&mut self, facts: Facts) {
        self.read_held(facts, Places::NONE);
    }

    /// The same, where they are read of cards in hand that may be concealed.
    #[inline(always)]
    fn read_held(&mut self, facts: Facts, places: Places) {
        if S::WATCHES {
            self.sink.read(facts, !(places & self.run.concealed()).is_empty());
        }
    }

    /// The same, where they are read of a card that may lie anywhere.
    #[inline(always)]
    fn read_face(&mut self, card: CardId, facts: Facts) {
        if S::WATCHES {
            self.sink.read(facts, self.run.is_unseen(card));
        }
    }

    /// N6.
    fn end(&mut self, cause: Cause, outcome: Outcome) -> Flow {
        self.run.outcome = Some(outcome);
        self.tell(cause, |_| Event::Ended { outcome });
        Err(Halt)
    }
}

fn culprit(cause: Cause) -> Option<Template> {
    cause.card()?.template
}
