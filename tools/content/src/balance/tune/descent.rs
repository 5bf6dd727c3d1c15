//! The search for changes. It nudges each number once to learn its slope, and then changes one number at a time: the
//! slopes say which changes are worth playing, and playing them mends the slopes.

use std::collections::{BTreeMap, BTreeSet};

use doorwalker_engine::sim::Policy;

use super::knobs::Knob;
use super::trials::{Care, Point, Score, Trials};

/// A win rate this near the target reaches it.
pub const TOLERANCE: f64 = 0.03;
/// Confirmed this near, it is not worth another attempt.
const GOOD: f64 = 0.022;
/// The scout aims nearer still, to leave room for noise.
const CLOSE: f64 = 0.015;

/// How far a number may go. Each is tried only if the one before cannot reach the aim.
const REACHES: [i32; 3] = [2, 4, 8];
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
    reach: i32,
    /// How much adding 1 adds to the win rate.
    by_knob: BTreeMap<usize, f64>,
}

pub fn tune(trials: &mut Trials, target: f64) -> Outcome {
    let off = |score: Score| (score.win_rate() - target).abs();
    let before = confirm(trials, &Point::new(), target);
    let mut confirmed = vec![(Point::new(), before)];
    if off(before) > TOLERANCE {
        let slopes = slopes(trials, &Point::new(), before.win_rate() > target, REACHES[0]);
        for _ in 0..ATTEMPTS {
            let aim = aim(trials, &confirmed, target);
            let point = seek(trials, &slopes, aim);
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
    let (at_once, all) = if trials.judge == Policy::Search { (100, 600) } else { (1000, 3000) };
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

/// Nudges each knob by one step from `here`: onwards, or else back. One that cannot move is left out.
fn slopes(trials: &mut Trials, here: &Point, harder: bool, reach: i32) -> Slopes {
    let (knobs, start) = (trials.knobs, trials.score(here, Care::Glance));
    let nudge = |knob: usize| {
        let (step, now) = (knobs[knob].step(harder), value_at(knobs, here, knob));
        let fits = |step: &i32| knobs[knob].values(harder, reach).contains(&(now + step));
        let step = [step, -step].into_iter().find(fits)?;
        Some(((knob, step), moved(knobs, here, knob, now + step)))
    };
    let (nudges, points): (Vec<_>, Vec<_>) =
        trials.knobs_in_play().into_iter().filter_map(nudge).take(MOST_KNOBS).unzip();
    let scores = nudges.into_iter().zip(trials.scores(&points, Care::Glance));
    let by_knob = scores
        .filter_map(|((knob, step), score)| Some((knob, gain(start, score?) / f64::from(step))));
    Slopes { harder, reach, by_knob: by_knob.collect() }
}

fn value_at(knobs: &[Knob], point: &Point, knob: usize) -> i32 {
    point.get(&knob).copied().unwrap_or(knobs[knob].number.value)
}

fn moved(knobs: &[Knob], from: &Point, knob: usize, value: i32) -> Point {
    let mut point = from.clone();
    point.insert(knob, value);
    point.retain(|&knob, value| *value != knobs[knob].number.value);
    point
}

/// The nearest point to the aim that can be found.
fn seek(trials: &mut Trials, first: &Slopes, aim: f64) -> Point {
    let is_flat = first.by_knob.values().all(|slope| slope.abs() < TOLERANCE);
    let near =
        if is_flat { Point::new() } else { descend(trials, Point::new(), first.clone(), aim) };
    if (trials.score(&near, Care::Study).win_rate() - aim).abs() <= TOLERANCE {
        return near;
    }
    let Some((far, reach)) = from_the_far_side(trials, first, aim) else { return near };
    let there = slopes(trials, &far, first.harder, reach);
    let points = [near, descend(trials, far, there, aim)];
    let scores = trials.scores(&points, Care::Study).into_iter().flatten();
    least(points.into_iter().zip(scores), |(_, score)| miss(*score, aim)).expect("there are two").0
}

/// Where no one change shows, many together may. This turns knobs as far as they go until the aim is passed, and then
/// takes back all that it can. It gives the point, and the reach that it needed.
fn from_the_far_side(trials: &mut Trials, slopes: &Slopes, aim: f64) -> Option<(Point, i32)> {
    let (knobs, harder) = (trials.knobs, slopes.harder);
    let towards = |change: f64| if harder { -change } else { change };
    // Nothing where the point is not allowed.
    let passes = |trials: &mut Trials, point: &Point| {
        let score = trials.scores(std::slice::from_ref(point), Care::Glance)[0]?;
        Some(towards(score.win_rate() - aim) >= 0.0)
    };
    let help = |knob: &usize| towards(slopes.by_knob[knob] * f64::from(knobs[*knob].step(harder)));
    let mut best_first: Vec<_> = slopes.by_knob.keys().copied().collect();
    best_first.sort_by(|a, b| help(b).total_cmp(&help(a)));
    let (mut here, reach) = REACHES.into_iter().find_map(|reach| {
        let end = |&knob: &usize| {
            let values = knobs[knob].values(harder, reach);
            (knob, if knobs[knob].step(harder) > 0 { *values.end() } else { *values.start() })
        };
        let all: Point = best_first.iter().map(end).collect();
        if let Some(passed) = passes(trials, &all) {
            return passed.then_some((all, reach));
        }
        let mut allowed = Point::new();
        for (knob, value) in best_first.iter().map(end) {
            let further = moved(knobs, &allowed, knob, value);
            match passes(trials, &further) {
                Some(true) => return Some((further, reach)),
                Some(false) => allowed = further,
                None => {}
            }
        }
        None
    })?;
    // First whole changes, and then a step at a time.
    for round in 0..reach {
        for &knob in best_first.iter().rev() {
            let Some(value) = here.get(&knob) else { continue };
            let (written, step) = (knobs[knob].number.value, knobs[knob].step(harder));
            let back = moved(knobs, &here, knob, if round == 0 { written } else { value - step });
            if passes(trials, &back) == Some(true) {
                here = back;
            }
        }
    }
    Some((here, reach))
}

fn descend(trials: &mut Trials, mut here: Point, mut slopes: Slopes, aim: f64) -> Point {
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
    let now = |knob| value_at(knobs, here, knob);
    let moved = |knob, value| moved(knobs, here, knob, value);
    let (mut tried, mut played) = (BTreeSet::new(), Vec::new());
    for _ in 0..ROUNDS {
        let best_of = |(&knob, &slope): (&usize, &f64)| {
            let open = knobs[knob].values(slopes.harder, slopes.reach).filter(|&value| {
                value != now(knob)
                    && !tried.contains(&(knob, value))
                    && moved(knob, value).len() <= MOST_CHANGES.max(here.len())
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
