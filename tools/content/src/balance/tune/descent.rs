//! The search for changes. It nudges each number once to learn its slope, and then changes one number at a time: the
//! slopes say which changes are worth playing, and playing them mends the slopes.

use std::collections::{BTreeMap, BTreeSet};

use doorwalker_engine::sim::Policy;

use super::trials::{Care, Point, Score, Trials};

/// A win rate this near the target reaches it.
pub const TOLERANCE: f64 = 0.03;
/// Confirmed this near, it is not worth another attempt.
const GOOD: f64 = 0.022;
/// The scout aims nearer still, to leave room for noise.
const CLOSE: f64 = 0.015;

const MOST_KNOBS: usize = 80;
const MOST_CHANGES: usize = 8;
const MOST_STEPS: usize = 12;
const ATTEMPTS: usize = 5;
/// In one step: how often a few changes are played, and how many.
const ROUNDS: usize = 3;
const AT_ONCE: usize = 4;
/// No further attempt starts once `search` has played so many runs.
const SEARCH_BUDGET: u64 = 1100;

/// The judge's scores, on seeds that had no part in choosing the point.
pub struct Outcome {
    pub before: Score,
    /// The nearest to the target, whether or not it reaches it.
    pub point: Point,
    pub after: Score,
}

#[derive(Clone)]
struct Slopes {
    /// Which way the world has to go.
    harder: bool,
    /// How much adding 1 adds to the win rate.
    by_knob: BTreeMap<usize, f64>,
}

pub fn tune(trials: &mut Trials, target: f64) -> Outcome {
    let off = |score: Score| (score.win_rate() - target).abs();
    let before = confirm(trials, &Point::new(), target);
    let mut confirmed = vec![(Point::new(), before)];
    if off(before) > TOLERANCE {
        let slopes = slopes(trials, before.win_rate() > target);
        for _ in 0..ATTEMPTS {
            let aim = aim(trials, &confirmed, target);
            let point = descend(trials, slopes.clone(), aim);
            if confirmed.iter().any(|(earlier, _)| *earlier == point) {
                break;
            }
            let score = confirm(trials, &point, target);
            confirmed.push((point, score));
            let games: u64 = confirmed.iter().map(|(_, score)| score.games).sum();
            if off(score) <= GOOD || (trials.judge == Policy::Search && games > SEARCH_BUDGET) {
                break;
            }
        }
    }
    trials.finish();
    let (point, after) =
        least(confirmed, |(_, score)| off(*score)).expect("the start is among them");
    Outcome { before, point, after }
}

/// Stops early once the target is plainly missed.
fn confirm(trials: &mut Trials, point: &Point, target: f64) -> Score {
    let (at_once, all) = if trials.judge == Policy::Search { (100, 600) } else { (1000, 4000) };
    let mut score = Score::default();
    loop {
        score = score + trials.afresh(point, at_once);
        let error = (target * (1.0 - target) / score.games as f64).sqrt();
        if score.games >= all || (score.win_rate() - target).abs() > TOLERANCE + error {
            return score;
        }
    }
}

/// The scout's win rate at which the judge's is the target. In log odds, a better bot leads by a steady amount.
fn aim(trials: &mut Trials, confirmed: &[(Point, Score)], target: f64) -> f64 {
    const USUAL_LEAD: f64 = 1.5;
    if trials.judge == trials.scout {
        return target;
    }
    let log_odds = |share: f64| (share / (1.0 - share)).ln();
    let share = |score: Score| (score.wins as f64 + 0.5) / (score.games as f64 + 1.0);
    let variance = |score: Score| 1.0 / (score.games as f64 * share(score) * (1.0 - share(score)));
    let (mut leads, mut weights) = (USUAL_LEAD, 1.0);
    for (point, judged) in confirmed {
        let scouted = trials.score(point, Care::Study);
        let weight = 1.0 / (variance(*judged) + variance(scouted));
        leads += weight * (log_odds(share(*judged)) - log_odds(share(scouted)));
        weights += weight;
    }
    1.0 / (1.0 + (leads / weights - log_odds(target)).exp())
}

/// About the difference in win rate; but it shows too where every run is won, or none.
fn gain(from: Score, to: Score) -> f64 {
    0.75 * (to.win_rate() - from.win_rate() + to.slack() - from.slack())
}

/// How far a score is from the aim. Of two with one win rate, the one that is nearer to tipping misses by less.
fn miss(score: Score, aim: f64) -> f64 {
    let excess = score.win_rate() - aim;
    excess.abs() * (0.5 + if excess > 0.0 { score.slack() } else { 1.0 - score.slack() })
}

/// What the size of some changes weighs, against a miss.
fn price(trials: &Trials, point: &Point) -> f64 {
    let changes = trials.changes(point).into_iter();
    changes.map(|(number, value)| 0.008 + 0.004 * f64::from((value - number.value).abs())).sum()
}

fn least<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f64) -> Option<T> {
    items.into_iter().min_by(|a, b| key(a).total_cmp(&key(b)))
}

/// Nudges each knob by one step. One that cannot take it is left out.
fn slopes(trials: &mut Trials, harder: bool) -> Slopes {
    let (knobs, start) = (trials.knobs, trials.score(&Point::new(), Care::Glance));
    let value = |knob: usize| knobs[knob].number.value + knobs[knob].step(harder);
    let mut nudged = trials.knobs_in_play();
    nudged.retain(|&knob| knobs[knob].values(harder).contains(&value(knob)));
    nudged.truncate(MOST_KNOBS);
    let points: Vec<_> = nudged.iter().map(|&knob| [(knob, value(knob))].into()).collect();
    let scores = nudged.into_iter().zip(trials.scores(&points, Care::Glance));
    let slope = |knob: usize, score| gain(start, score) / f64::from(knobs[knob].step(harder));
    let by_knob = scores.filter_map(|(knob, score)| Some((knob, slope(knob, score?)))).collect();
    Slopes { harder, by_knob }
}

fn descend(trials: &mut Trials, mut slopes: Slopes, aim: f64) -> Point {
    let mut here = Point::new();
    for _ in 0..MOST_STEPS {
        let score = trials.score(&here, Care::Study);
        if (score.win_rate() - aim).abs() <= CLOSE {
            break;
        }
        let cost = |trials: &Trials, point: &Point, score| {
            miss(score, aim).max(CLOSE) + price(trials, point)
        };
        let mut near = neighbours(trials, &mut slopes, &here, aim);
        near.sort_by(|a, b| cost(trials, &a.0, a.1).total_cmp(&cost(trials, &b.0, b.1)));
        let finalists: Vec<_> = near.into_iter().take(2).map(|(point, _)| point).collect();
        let studied = trials.scores(&finalists, Care::Study).into_iter().flatten();
        let better = finalists
            .into_iter()
            .zip(studied)
            .filter(|(_, new)| miss(*new, aim) < miss(score, aim));
        match least(better, |(point, score)| cost(trials, point, *score)) {
            Some((point, _)) => here = point,
            None => break,
        }
    }
    here
}

/// Plays the points, one change from `here`, that the slopes put nearest to the aim.
fn neighbours(
    trials: &mut Trials,
    slopes: &mut Slopes,
    here: &Point,
    aim: f64,
) -> Vec<(Point, Score)> {
    let (knobs, start) = (trials.knobs, trials.score(here, Care::Look));
    let gap = aim - trials.score(here, Care::Study).win_rate();
    let now = |knob: usize| here.get(&knob).copied().unwrap_or(knobs[knob].number.value);
    let moved = |knob: usize, value: i32| {
        let mut point = here.clone();
        point.insert(knob, value);
        point.retain(|&knob, value| *value != knobs[knob].number.value);
        point
    };
    let (mut tried, mut played) = (BTreeSet::new(), Vec::new());
    for _ in 0..ROUNDS {
        let best_of = |(&knob, &slope): (&usize, &f64)| {
            let open = knobs[knob].values(slopes.harder).filter(|&value| {
                value != now(knob)
                    && !tried.contains(&(knob, value))
                    && moved(knob, value).len() <= MOST_CHANGES
            });
            let guesses = open.map(|value| {
                let left = gap - slope * f64::from(value - now(knob));
                (left.abs() + price(trials, &moved(knob, value)), knob, value)
            });
            least(guesses, |guess| guess.0)
        };
        let mut guesses: Vec<_> = slopes.by_knob.iter().filter_map(best_of).collect();
        guesses.sort_by(|a, b| a.0.total_cmp(&b.0));
        guesses.truncate(AT_ONCE);
        let points: Vec<_> = guesses.iter().map(|&(_, knob, value)| moved(knob, value)).collect();
        for ((_, knob, value), score) in guesses.into_iter().zip(trials.scores(&points, Care::Look))
        {
            tried.insert((knob, value));
            let Some(score) = score else { continue };
            slopes.by_knob.insert(knob, gain(start, score) / f64::from(value - now(knob)));
            played.push((moved(knob, value), score));
        }
        if played.iter().filter(|(_, score)| (score.win_rate() - aim).abs() <= CLOSE).count() >= 2 {
            break;
        }
    }
    played
}
