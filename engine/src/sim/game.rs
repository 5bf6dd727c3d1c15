//! One bot playing one run.

use std::sync::Arc;

use super::bots::Bot;
use super::{Appraisal, Draft, Policy, random};
use crate::rules::{Action, Journey, Opening, Rng, Run, Setup, Sink, View};

/// A run that takes this many actions in one world has stalled.
pub const ACTION_LIMIT: u32 = 1000;

/// A bot seated at a set-up, ready to play it with any seed.
pub struct Table {
    opening: Opening,
    policy: Policy,
    appraisal: Arc<Appraisal>,
    walks: Option<Walks>,
}

/// How a bot makes a Walk, besides what its set-up says.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub draft: Draft,
    /// Each traveller makes it in turn, by the seed, in place of the set-up's own.
    pub every_traveller: bool,
}

struct Walks {
    setup: Setup,
    manner: Manner,
}

impl Table {
    pub fn new(setup: Setup, policy: Policy) -> Self {
        Self::in_manner(setup, policy, Manner::default())
    }

    pub fn in_manner(setup: Setup, policy: Policy, manner: Manner) -> Self {
        Self {
            appraisal: Appraisal::for_setup(&setup).into(),
            opening: Opening::new(&setup),
            policy,
            walks: setup.walk.is_some().then_some(Walks { setup, manner }),
        }
    }

    /// None outside a Walk.
    pub fn manner(&self) -> Option<Manner> {
        self.walks.as_ref().map(|walks| walks.manner)
    }

    /// The set-up of one seed's Walk.
    pub fn walk_of(&self, seed: u64) -> Option<Setup> {
        let Walks { setup, manner } = self.walks.as_ref()?;
        let (mut setup, mut travellers) = (Setup { seed, ..setup.clone() }, setup.tables.all());
        let turn = (seed % travellers.len().max(1) as u64) as usize;
        if let Some(traveller) = travellers.nth(turn).filter(|_| manner.every_traveller) {
            let worlds = setup.walk?.worlds;
            setup.walk = Some(Journey { worlds, ..Journey::new(setup.tables, traveller) });
        }
        Some(setup)
    }

    /// The same bot, with the same opinion of every card, at a set-up that differs only in numbers or in the cards
    /// left out. What then changes in its runs is due to that difference alone.
    pub fn moved_to(&self, setup: &Setup) -> Self {
        Self {
            opening: Opening::new(setup),
            policy: self.policy,
            appraisal: self.appraisal.clone(),
            walks: self.manner().map(|manner| Walks { setup: setup.clone(), manner }),
        }
    }

    /// Plays until the run ends or stalls, handing each action to `note`.
    pub fn play(&self, seed: u64, sink: &mut impl Sink, mut note: impl FnMut(Action)) -> Run {
        if self.walks.is_some() {
            return self.walk(seed, sink, |_, _, action| note(action));
        }
        let mut run = self.spare_run();
        self.play_over(&mut run, seed, sink, note);
        run
    }

    pub(super) fn spare_run(&self) -> Run {
        self.opening.unbegun()
    }

    /// The same outside a Walk, in the place of another run.
    #[inline(always)]
    pub(super) fn play_over<S: Sink>(
        &self,
        run: &mut Run,
        seed: u64,
        sink: &mut S,
        note: impl FnMut(Action),
    ) {
        // The bot's dice are not the run's.
        let mut rng = Rng::new(!seed);
        if S::LISTENS && !S::WATCHES && self.policy == Policy::Random {
            return random::play(&self.opening, run, seed, sink, note, rng);
        }
        self.opening.start_over(run, seed, sink);
        let mut bot = Bot::new(self.policy, Draft::Bot, &self.appraisal);
        play_out(run, sink, note, |view| bot.choose(view, &mut rng))
    }

    /// As [`Self::play`], for a table of Walks. `note` has the sink too, and sees where each action is done.
    pub(super) fn walk<S: Sink>(
        &self,
        seed: u64,
        sink: &mut S,
        mut note: impl FnMut(&mut S, View, Action),
    ) -> Run {
        let (setup, manner) =
            self.walk_of(seed).zip(self.manner()).expect("it is a table of Walks");
        let (mut run, mut rng) = (Run::new(&setup, sink), Rng::new(!seed));
        let appraisal = self.appraisal.afresh(rng.next_u64(), self.policy != Policy::Search);
        let mut bot = Bot::new(self.policy, manner.draft, &appraisal);
        let (mut stage, mut actions) = (run.view().stage(), 0);
        while actions < ACTION_LIMIT
            && let Some(action) = bot.choose(run.view(), &mut rng)
        {
            note(sink, run.view(), action);
            run.apply(action, sink).expect("bots choose among the legal actions");
            actions = if stage == run.view().stage() { actions + 1 } else { 0 };
            stage = run.view().stage();
        }
        run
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
