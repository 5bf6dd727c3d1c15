//! One bot playing one run.

use super::{Appraisal, Policy};
use crate::rules::{Action, Rng, Run, Setup, Sink};

/// A run that takes this many actions has stalled.
pub const ACTION_LIMIT: u32 = 1000;

/// A bot seated at a set-up, ready to play it with any seed.
#[derive(Clone)]
pub struct Table {
    setup: Setup,
    policy: Policy,
    appraisal: Appraisal,
}

impl Table {
    pub fn new(setup: Setup, policy: Policy) -> Self {
        Self { appraisal: Appraisal::of(setup.world), setup, policy }
    }

    /// Plays until the run ends or stalls, handing each action to `note`.
    #[inline]
    pub fn play(&mut self, seed: u64, sink: &mut impl Sink, mut note: impl FnMut(Action)) -> Run {
        self.setup.seed = seed;
        let mut run = Run::new(&self.setup, sink);
        // The bot's dice are not the run's.
        let mut rng = Rng::new(!seed);
        for _ in 0..ACTION_LIMIT {
            let Some(action) = self.policy.choose(run.view(), &self.appraisal, &mut rng) else {
                break;
            };
            note(action);
            run.apply(action, sink).expect("bots choose among the legal actions");
        }
        run
    }
}
