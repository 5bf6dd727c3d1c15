//! The player's hint: the search bot's move, with a leaning that a person expects and a bot has no use for.

use super::bots::greedy;
use super::{Appraisal, Search};
use crate::rules::{Action, Cause, Entry, Event, Forecast, Meter, Move, View};

/// The most actions in a move: a card and its answers.
const LONGEST_MOVE: usize = 4;
/// The most moves that are looked at for a free gain.
const MOST_MOVES: usize = 200;

/// A hint being thought about, a little at a time.
pub struct Advice {
    search: Search,
    /// The move that stands unless another does clearly better.
    favourite: Vec<Action>,
}

impl Advice {
    pub fn new(view: View, appraisal: &Appraisal) -> Self {
        let idle = greedy::sees_nothing_to_gain(view, appraisal);
        let favourite = idle.then(|| free_gain(view)).flatten().unwrap_or_else(|| {
            greedy::choose(view, appraisal)
                .map_or(Vec::new(), |first| whole_move(view, appraisal, first))
        });
        // One seed, so that asking twice gives one answer.
        Self { search: Search::favouring(view, &favourite, 0), favourite }
    }

    /// Thinks for some microseconds, and tells whether there was any need to.
    pub fn think(&mut self, appraisal: &Appraisal) -> bool {
        let thinking = !self.search.is_done();
        if thinking {
            self.search.step(appraisal);
        }
        thinking
    }

    /// The best action so far, then the answers meant to follow it. Empty once the run is over.
    pub fn best(&self, view: View, appraisal: &Appraisal) -> Vec<Action> {
        match self.search.best() {
            Some(best) if self.favourite.first() != Some(&best) => {
                whole_move(view, appraisal, best)
            }
            _ => self.favourite.clone(),
        }
    }
}

/// An action, and greedy's answers to the questions that can be foreseen.
fn whole_move(view: View, appraisal: &Appraisal, first: Action) -> Vec<Action> {
    let mut actions = vec![first];
    while actions.len() < LONGEST_MOVE
        && let Ok(forecast) = view.forecast(&actions)
        && let Some(asking) = forecast.after().filter(|_| forecast.asks)
    {
        actions.extend(greedy::choose(asking, appraisal));
    }
    actions
}

/// The shortest move that gains something and is sure to cost nothing.
fn free_gain(view: View) -> Option<Vec<Action>> {
    let firsts = view.actions().iter().filter(|&action| action != Action::EndTurn);
    let mut moves: Vec<_> = firsts.map(|action| vec![action]).collect();
    for index in 0..MOST_MOVES {
        let actions = moves.get(index)?.clone();
        let Some(forecast) = view.forecast(&actions).ok().filter(is_free) else { continue };
        match forecast.after().filter(|_| forecast.asks) {
            Some(asking) if actions.len() < LONGEST_MOVE => moves
                .extend(asking.actions().iter().map(|answer| [&actions[..], &[answer]].concat())),
            None if forecast.events.iter().any(is_gain) => return Some(actions),
            _ => {}
        }
    }
    None
}

/// A card that is played is no cost, since it would be put away at the end of the turn.
fn is_free(forecast: &Forecast) -> bool {
    let is_means = |entry: &Entry| {
        matches!(
            (entry.cause, entry.event),
            (Cause::Player, Event::Moved { how: Move::Played, .. })
                | (_, Event::Hit { .. } | Event::HookFired | Event::Revealed { .. })
        )
    };
    !forecast.uncertain
        && !forecast.may_lose
        && forecast.events.iter().all(|entry| is_means(entry) || is_gain(entry))
}

fn is_gain(entry: &Entry) -> bool {
    match entry.event {
        Event::Moved { how, .. } => how == Move::Cleared,
        Event::MeterChanged { meter, from, to } => (to > from) != (meter == Meter::Snatches),
        _ => false,
    }
}
