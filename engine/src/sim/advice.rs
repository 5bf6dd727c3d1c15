//! The player's hint: the search bot's move, with a leaning that a person expects and a bot has no use for.

use super::Appraisal;
use super::bots::Thought;
use crate::rules::{Action, Cause, Entry, Event, Forecast, Imagined, Meter, Move, Rng, View};

/// The most actions in a move: a card and its answers.
const LONGEST_MOVE: usize = 4;
/// The most moves that are looked at for a free gain.
const MOST_MOVES: usize = 200;

/// A hint being thought about, a little at a time.
pub struct Advice {
    thought: Thought,
    /// A run that looks like the player's, until it has been looked at for a free gain.
    likeness: Option<Imagined>,
}

impl Advice {
    pub fn new(view: View) -> Self {
        // One seed, so that asking twice gives one answer.
        let likeness = view.possibilities().imagine(&mut Rng::new(0));
        Self { thought: Thought::new(view, 0), likeness: Some(likeness) }
    }

    /// Thinks for under a millisecond, and tells whether there was any need to.
    pub fn think(&mut self, appraisal: &Appraisal) -> bool {
        if self.thought.step(appraisal) {
            return true;
        }
        let best = self.best();
        let Thought::InAWorld(search) = &mut self.thought else { return false };
        let passes_one_up = |run: &Imagined| {
            let is_one =
                |forecast: Forecast| is_free(&forecast) && forecast.events.iter().any(is_gain);
            !matches!(best[..], [] | [Action::Play(_), ..])
                && !run.view().forecast(&best).is_ok_and(is_one)
        };
        let gain = self.likeness.take().filter(passes_one_up).and_then(|run| free_gain(run.view()));
        gain.inspect(|gain| search.favour(gain)).is_some()
    }

    /// The best action so far, then the answers meant to follow it. Empty once the run is over.
    pub fn best(&self) -> Vec<Action> {
        let is_of_move = |&(index, action): &(usize, &Action)| {
            index == 0 || matches!(action, Action::Choose(_) | Action::Done)
        };
        let actions = self.thought.best().iter().enumerate().take_while(is_of_move);
        actions.map(|(_, &action)| action).collect()
    }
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
