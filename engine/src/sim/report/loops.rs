//! Looks for a turn that need never end.

use crate::content::Template;
use crate::rules::{Action, Rng, Run, Setup};

const RUNS: u64 = 200;
const TURNS: u32 = 100;
/// More than it takes to play or discard every card that a run can hold.
const ENDLESS: u32 = 2000;

/// Plays at random, but never ends a turn while there is anything else to do.
/// Returns the seed of a turn that did not end, and the cards that kept it going.
pub fn endless_turn(setup: &Setup) -> Option<(u64, Vec<Template>)> {
    (0..RUNS)
        .map(|run| setup.seed.wrapping_add(run))
        .find_map(|seed| Some((seed, probe(&Setup { seed, ..setup.clone() })?)))
}

fn probe(setup: &Setup) -> Option<Vec<Template>> {
    let mut run = Run::new(setup, &mut ());
    let mut rng = Rng::new(!setup.seed);
    let mut used = Vec::new();
    let (mut turn, mut length) = (1, 0);
    while turn <= TURNS {
        let view = run.view();
        let choices =
            view.actions().len().saturating_sub(view.actions().contains(Action::EndTurn).into());
        let action = view.actions().get(rng.below(choices))?;
        length += 1;
        // Only what is still being used late in the turn is part of the loop.
        if let (Action::Play(place) | Action::Discard(place), true) = (action, length > ENDLESS / 2)
        {
            used.extend(view.card(place).and_then(|card| card.template()));
        }
        if length > ENDLESS {
            used.sort_unstable();
            used.dedup();
            return Some(used);
        }
        run.apply(action, &mut ()).ok()?;
        if run.view().turn() > turn {
            (turn, length) = (run.view().turn(), 0);
            used.clear();
        }
    }
    None
}
