//! The bots. Each is given only a [`View`], and none names a card or a world.
//!
//! None reads an effect either. They find what a move does by making it in an imagined run, and judge where it leads.

mod appraisal;
mod judge;
mod plan;
mod prices;
mod search;
mod situations;
mod study;
mod trial;
mod worths;

use serde::{Deserialize, Serialize};

pub use appraisal::Appraisal;
pub(super) use search::Search;

use crate::rules::{Action, Rng, View};
use judge::Judge;
use plan::{Effort, Line};
use worths::Worths;

/// From the weakest to the strongest.
#[derive(
    Clone,
    Copy,
    PartialEq,
    Eq,
    Debug,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Policy {
    /// Any legal action, each as likely as another
    Random,
    /// Throws away every hazard that it may, and spends its cards on the rest
    Discard,
    /// A fast, sensible player
    Greedy,
    /// Plays its best few turns ahead, over reshuffled hidden cards
    Search,
}

impl Policy {
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// One action, with no memory of earlier ones. None once the run is over.
    pub fn choose(self, view: View, appraisal: &Appraisal, rng: &mut Rng) -> Option<Action> {
        Bot::new(self, appraisal).choose(view, rng)
    }
}

/// A policy at play in one run. It keeps to a plan until something hidden comes to light.
pub(super) struct Bot<'a> {
    policy: Policy,
    appraisal: &'a Appraisal,
    /// The next action last.
    plan: Line,
    /// A quick bot's own opinion of the cards, once it has needed one.
    taste: Option<Worths>,
}

impl<'a> Bot<'a> {
    pub fn new(policy: Policy, appraisal: &'a Appraisal) -> Self {
        Self { policy, appraisal, plan: Line::new(), taste: None }
    }

    /// Each action that it gives must be done before it is asked again.
    pub fn choose(&mut self, view: View, rng: &mut Rng) -> Option<Action> {
        let actions = view.actions();
        if self.policy == Policy::Random {
            return at_random(view, rng);
        }
        if self.policy == Policy::Discard
            && let Some(discard) =
                actions.iter().find(|action| matches!(action, Action::Discard(_)))
        {
            self.plan.clear();
            return Some(discard);
        }
        if let Some(action) = self.plan.pop().filter(|&action| actions.contains(action)) {
            return Some(action);
        }
        self.plan = match self.policy {
            _ if actions.len() <= 1 => actions.iter().collect(),
            Policy::Search => searched(view, self.appraisal, rng),
            Policy::Random | Policy::Discard | Policy::Greedy => {
                let taste = || self.appraisal.worths().to_taste(rng.next_u64());
                greedy(view, self.taste.get_or_insert_with(taste), rng)
            }
        };
        self.plan.reverse();
        self.plan.pop()
    }
}

#[inline(always)]
pub(super) fn at_random(view: View, rng: &mut Rng) -> Option<Action> {
    view.actions().get(rng.below(view.actions().len()))
}

/// The best turn that a glance at one imagined run finds, as far as it can be foreseen.
fn greedy(view: View, worths: &Worths, rng: &mut Rng) -> Line {
    let run = view.possibilities().imagine(rng);
    let judge = Judge::at(view, worths);
    let (value, mut line) = plan::best_line(&run, &judge, Effort::GLANCE);
    if value <= -prices::WIN {
        line = plan::best_line(&run, &judge, Effort::THOROUGH).1;
    }
    line.truncate(run.foreseeable(&line));
    line
}

fn searched(view: View, appraisal: &Appraisal, rng: &mut Rng) -> Line {
    let mut search = Search::new(view, rng.next_u64());
    while !search.is_done() {
        search.step(appraisal.worths());
    }
    search.best().iter().copied().collect()
}
