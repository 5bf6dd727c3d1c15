//! One bot playing one run.

use std::sync::Arc;

use super::bots::Bot;
use super::{Appraisal, Policy};
use crate::rules::{Action, Opening, Rng, Run, Setup, Sink, View};

/// A run that takes this many actions has stalled.
pub const ACTION_LIMIT: u32 = 1000;

/// A bot seated at a set-up, ready to play it with any seed.
pub struct Table {
    opening: Opening,
    policy: Policy,
    appraisal: Arc<Appraisal>,
}

impl Table {
    pub fn new(setup: Setup, policy: Policy) -> Self {
        Self {
            appraisal: Appraisal::for_setup(&setup).into(),
            opening: Opening::new(&setup),
            policy,
        }
    }

    /// The same bot, with the same opinion of every card, at a set-up that differs only in numbers or in the cards
    /// left out. What then changes in its runs is due to that difference alone.
    pub fn moved_to(&self, setup: &Setup) -> Self {
        Self {
            opening: Opening::new(setup),
            policy: self.policy,
            appraisal: self.appraisal.clone(),
        }
    }

    /// Plays until the run ends or stalls, handing each action to `note`.
    #[inline(always)]
    pub fn play(&self, seed: u64, sink: &mut impl Sink, note: impl FnMut(Action)) -> Run {
        let mut run = self.opening.start(seed, sink);
        // The bot's dice are not the run's.
        let mut rng = Rng::new(!seed);
        match self.policy {
            // Random play is quick enough to be worth a loop of its own.
            Policy::Random => play_at_random(&mut run, sink, note, rng),
            policy => {
                let mut bot = Bot::new(policy, &self.appraisal);
                play_out(&mut run, sink, note, |view| bot.choose(view, &mut rng))
            }
        }
        run
    }
}

/// Makes the choices that the random bot would.
#[inline(never)]
fn play_at_random(run: &mut Run, sink: &mut impl Sink, mut note: impl FnMut(Action), mut rng: Rng) {
    for _ in 0..ACTION_LIMIT {
        let actions = run.view().actions();
        let done = actions.with(
            rng.below(actions.len()),
            #[inline(always)]
            |action| {
                note(action);
                run.apply(action, sink).expect("the action is a legal one")
            },
        );
        if done.is_none() {
            return;
        }
    }
}

#[inline(never)]
fn play_out(
    run: &mut Run,
    sink: &mut impl Sink,
    mut note: impl FnMut(Action),
    mut choose: impl FnMut(View) -> Option<Action>,
) {
    for _ in 0..ACTION_LIMIT {
        let Some(action) = choose(run.view()) else { return };
        note(action);
        run.apply(action, sink).expect("bots choose among the legal actions");
    }
}
