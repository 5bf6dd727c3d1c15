//! The random bot, with a loop of its own: it is quick enough for all else to show.

use super::ACTION_LIMIT;
use crate::rules::{Action, Actions, Cause, Event, Opening, Rng, Run, Sink};

/// Makes the choices that [`Policy::Random`](super::Policy::Random) would, in the place of another run.
#[inline(always)]
pub(super) fn play(
    opening: &Opening,
    run: &mut Run,
    seed: u64,
    sink: &mut impl Sink,
    note: impl FnMut(Action),
    rng: Rng,
) {
    let actions_left = ACTION_LIMIT;
    if opening.has_rules() {
        Player::<_, _, true> { sink, note, rng, actions_left }.play(opening, run, seed)
    } else {
        Player::<_, _, false> { sink, note, rng, actions_left }.play(opening, run, seed)
    }
}

struct Player<'a, S, Note, const HAS_RULES: bool> {
    sink: &'a mut S,
    note: Note,
    rng: Rng,
    actions_left: u32,
}

impl<S: Sink, Note: FnMut(Action), const HAS_RULES: bool> Player<'_, S, Note, HAS_RULES> {
    #[inline(never)]
    fn play(mut self, opening: &Opening, run: &mut Run, seed: u64) {
        opening.start_over(run, seed, &mut self);
        while self
            .choose(
                *run.view().actions(),
                #[inline(always)]
                |this, action| run.apply(action, this).expect("the action is a legal one"),
            )
            .is_some()
        {}
    }

    /// None once the run is over or has stalled.
    #[inline(always)]
    fn choose<T>(
        &mut self,
        actions: Actions,
        then: impl FnOnce(&mut Self, Action) -> T,
    ) -> Option<T> {
        self.actions_left = self.actions_left.checked_sub(1)?;
        actions.with(
            self.rng.below(actions.len()),
            #[inline(always)]
            |action| {
                (self.note)(action);
                then(self, action)
            },
        )
    }
}

impl<S: Sink, Note: FnMut(Action), const HAS_RULES: bool> Sink for Player<'_, S, Note, HAS_RULES> {
    const HAS_RULES: bool = HAS_RULES;

    #[inline(always)]
    fn hear(&mut self, cause: Cause, event: Event) {
        self.sink.hear(cause, event);
    }

    #[inline(always)]
    fn answer(&mut self, answers: Actions) -> Option<Action> {
        self.choose(answers, |_, answer| answer)
    }
}
