//! The scout's search for changes. It moves each number once to learn its slope, and then changes one number at a
//! time: the slopes say which changes are worth playing, and playing them mends the slopes. A point gets more runs only
//! while it may be a hit.

use std::collections::{BTreeMap, BTreeSet};

use super::knobs::Knob;
use super::score::{Score, variance};
use super::trials::{Care, Point, Trials};

/// How far a number may go. Each is tried only if the one before cannot reach the aim.
const REACHES: [i32; 3] = [2, 4, 8];
const MOST_KNOBS: usize = 48;
const MOST_CHANGES: usize = 8;
/// In one step: from how many of the best points changes are weighed, and how many are played.
const BASES: usize = 3;
const AT_ONCE: usize = 4;
/// After so many steps that come no nearer, the far side is tried, and then a longer reach.
const PATIENCE: usize = 3;

/// The scout's win rate that is wanted, and how near to it a hit is.
#[derive(Clone, Copy)]
pub struct Aim {
    pub log_odds: f64,
    pub close: f64,
}

pub enum Found {
    Near(Point),
    /// Every knob is turned as far as it goes, and the scout still falls short.
    Limit(Point),
}

/// A weighted mean of how much adding 1 has added to the log odds.
#[derive(Default)]
struct Slope {
    sum: f64,
    weight: f64,
}

impl Slope {
    fn learn(&mut self, before: Score, after: Score, change: i32) {
        let (change, games) = (f64::from(change), after.games as f64);
        self.sum += games * change * after.gain_over(before);
        self.weight += games * change * change;
    }

    fn value(&self) -> f64 {
        self.sum / self.weight
    }
}

/// Each point that one search has tried, with the care that it has had and its score; none if it is not allowed.
type Pool = BTreeMap<Point, Option<(Care, Score)>>;

pub struct Descent {
    /// Which way the world has to go.
    harder: bool,
    reach: i32,
    in_play: Vec<usize>,
    /// Only of the knobs that have been seen to alter a run.
    slopes: BTreeMap<usize, Slope>,
}

pub fn least<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f64) -> Option<T> {
    items.into_iter().min_by(|a, b| key(a).total_cmp(&key(b)))
}

/// What the size of some changes weighs, against a miss.
fn price(knobs: &[Knob], point: &Point) -> f64 {
    let sizes = point.iter().map(|(&knob, value)| (value - knobs[knob].number.value).abs());
    sizes.map(|size| 0.06 + 0.02 * f64::from(size)).sum()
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

fn played(pool: &Pool) -> impl Iterator<Item = (&Point, Care, Score)> {
    pool.iter().filter_map(|(point, trial)| trial.map(|(care, score)| (point, care, score)))
}

impl Descent {
    pub fn new(trials: &mut Trials, harder: bool) -> Self {
        let (in_play, slopes) = (trials.knobs_in_play(), BTreeMap::new());
        let mut descent = Self { harder, reach: REACHES[0], in_play, slopes };
        descent.learn_slopes(trials, &Point::new());
        descent
    }

    /// A point for the judge, of those that are `is_new` to it. None if the budget or the changes run out first.
    pub fn seek(
        &mut self,
        trials: &mut Trials,
        (start, score): (&Point, Score),
        aim: Aim,
        is_new: &dyn Fn(&Point) -> bool,
    ) -> Option<Found> {
        let knobs = trials.knobs;
        let cost = |point: &Point, score: Score| {
            score.miss(aim.log_odds).max(aim.close) + price(knobs, point)
        };
        let may_hit = |score: Score| {
            let error = variance(aim.log_odds, score.games).sqrt();
            (score.log_odds() - aim.log_odds).abs() <= aim.close + error
        };
        let entry = |trials: &mut Trials, point: Point, care| {
            let score = trials.score(&point, care);
            (point, Some((care, score)))
        };
        let mut pool = Pool::from([(start.clone(), Some((Care::Study, score)))]);
        let (mut nearest, mut idle_steps, mut has_gone_far) = (f64::MAX, 0, false);
        while trials.spent() < 1.0 {
            let hopefuls =
                played(&pool).filter(|(point, _, score)| may_hit(*score) && is_new(point));
            if let Some((point, care, _)) = least(hopefuls, |(point, _, score)| cost(point, *score))
            {
                let point = point.clone();
                let Some(&more) = Care::RISING.get(care as usize) else {
                    return Some(Found::Near(point));
                };
                pool.extend([entry(trials, point, more)]);
                continue;
            }
            let has_moved = self.step(trials, &mut pool, aim, &cost);
            let misses = played(&pool).map(|(_, _, score)| score.miss(aim.log_odds));
            let now = misses.fold(f64::MAX, f64::min);
            idle_steps = if now < nearest - aim.close { 0 } else { idle_steps + 1 };
            nearest = nearest.min(now);
            if has_moved && idle_steps < PATIENCE {
                continue;
            }
            idle_steps = 0;
            let is_passed = played(&pool).any(|(_, _, score)| self.passes(score, aim));
            let wider = REACHES.into_iter().find(|&reach| reach > self.reach);
            if !has_gone_far && !is_passed {
                has_gone_far = true;
                match self.far_side(trials, aim) {
                    Found::Near(far) => {
                        self.learn_slopes(trials, &far);
                        pool.extend([entry(trials, far, Care::Glance)]);
                    }
                    Found::Limit(limit) => {
                        // If fewer changes go further, some knob was turned the wrong way, and it is no limit.
                        let is_furthest = trials.score(&limit, Care::Glance).miss(aim.log_odds)
                            <= nearest + aim.close;
                        if is_furthest && (is_new(&limit) || limit.is_empty()) {
                            return Some(Found::Limit(limit));
                        }
                    }
                }
            } else if let Some(reach) = wider.filter(|_| !has_moved || !is_passed) {
                self.reach = reach;
                let best = least(played(&pool), |(point, _, score)| cost(point, *score))?.0;
                self.learn_slopes(trials, best);
            } else if !has_moved {
                break;
            }
        }
        // So that the author is told of the nearest.
        let best = least(played(&pool), |(point, _, score)| cost(point, *score))?.0;
        is_new(best).then(|| Found::Near(best.clone()))
    }

    fn passes(&self, score: Score, aim: Aim) -> bool {
        let excess = score.log_odds() - aim.log_odds;
        (if self.harder { excess } else { -excess }) <= aim.close
    }

    /// Sketches each knob as far from `here` as it goes, since a large change shows in few runs; or, if that is not
    /// allowed, one step from it.
    fn learn_slopes(&mut self, trials: &mut Trials, here: &Point) {
        let (knobs, start) = (trials.knobs, trials.score(here, Care::Sketch));
        let change = |knob: usize| {
            let (values, now) =
                (knobs[knob].values(self.harder, self.reach), value_at(knobs, here, knob));
            let (up, down) = (values.end() - now, values.start() - now);
            (knob, if up >= -down { up } else { down })
        };
        let movable = self.in_play.iter().map(|&knob| change(knob)).filter(|(_, by)| *by != 0);
        let mut changes: Vec<_> = movable.collect();
        changes.sort_by_key(|(knob, _)| !here.contains_key(knob));
        changes.truncate(MOST_KNOBS);
        self.slopes.clear();
        while !changes.is_empty() {
            let point = |&(knob, by): &(usize, i32)| {
                moved(knobs, here, knob, value_at(knobs, here, knob) + by)
            };
            let scores =
                trials.scores(&changes.iter().map(point).collect::<Vec<_>>(), Care::Sketch);
            for ((knob, by), score) in std::mem::take(&mut changes).into_iter().zip(scores) {
                match score {
                    Some(score) if score == start => {}
                    Some(score) => self.slopes.entry(knob).or_default().learn(start, score, by),
                    None => changes.extend((by.abs() > 1).then_some((knob, by.signum()))),
                }
            }
        }
    }

    /// Plays the new points, one change from one of the best so far, that the slopes put nearest to the aim. A change
    /// may as well take back an earlier one. Returns whether there were any.
    fn step(
        &mut self,
        trials: &mut Trials,
        pool: &mut Pool,
        aim: Aim,
        cost: &dyn Fn(&Point, Score) -> f64,
    ) -> bool {
        let knobs = trials.knobs;
        let mut bases: Vec<_> = played(pool).collect();
        bases.sort_by(|a, b| cost(a.0, a.2).total_cmp(&cost(b.0, b.2)));
        let mut guesses = Vec::new();
        for (base, _, score) in bases.into_iter().take(BASES) {
            for (&knob, slope) in &self.slopes {
                for value in knobs[knob].values(self.harder, self.reach) {
                    let (point, by) =
                        (moved(knobs, base, knob, value), value - value_at(knobs, base, knob));
                    if !pool.contains_key(&point) && point.len() <= MOST_CHANGES.max(base.len()) {
                        let left = aim.log_odds - score.log_odds() - slope.value() * f64::from(by);
                        guesses.push((
                            left.abs() + price(knobs, &point),
                            point,
                            (base.clone(), knob, by),
                        ));
                    }
                }
            }
        }
        guesses.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut turned, mut chosen) = (BTreeSet::new(), BTreeSet::new());
        let (points, moves): (Vec<_>, Vec<_>) = (guesses.into_iter())
            .filter(|(_, point, (_, knob, _))| chosen.insert(point.clone()) && turned.insert(*knob))
            .map(|(_, point, change)| (point, change))
            .take(AT_ONCE)
            .unzip();
        let scores = trials.scores(&points, Care::Glance);
        for ((point, score), (base, knob, by)) in points.iter().zip(scores).zip(moves) {
            if let Some(score) = score {
                let before = trials.score(&base, Care::Glance);
                self.slopes.entry(knob).or_default().learn(before, score, by);
            }
            pool.insert(point.clone(), score.map(|score| (Care::Glance, score)));
        }
        !points.is_empty()
    }

    /// Where no one change shows, many together may. This turns every knob as far as it goes, further and further until
    /// the aim is passed, and then takes back all that it can.
    fn far_side(&mut self, trials: &mut Trials, aim: Aim) -> Found {
        let (knobs, mut far) = (trials.knobs, Point::new());
        let onwards = if self.harder { -1.0 } else { 1.0 };
        let reaches = REACHES.into_iter().filter(|&reach| reach >= self.reach);
        // A number in an expression that has shown no slope is tried both ways.
        for (reach, guess) in reaches.flat_map(|reach| [(reach, 1e-9), (reach, -1e-9)]) {
            let end = |&knob: &usize| {
                let (values, written) =
                    (knobs[knob].values(self.harder, reach), knobs[knob].number.value);
                let help = onwards * self.slopes.get(&knob).map_or(guess, Slope::value);
                let end = match (*values.start(), *values.end()) {
                    (low, high) if low == written => high,
                    (low, high) if high == written || help < 0.0 => low,
                    (_, high) => high,
                };
                (help * f64::from(end - written), (knob, end))
            };
            let mut ends: Vec<_> = self.in_play.iter().map(end).collect();
            ends.sort_by(|a, b| b.0.total_cmp(&a.0));
            let mut best_first: Vec<_> = ends.into_iter().map(|(_, change)| change).collect();
            far.clear();
            make_what_holds(trials, &mut far, &best_first, Care::Sketch, &|_| true);
            if self.passes(trials.score(&far, Care::Glance), aim) {
                best_first.iter_mut().for_each(|(knob, value)| *value = knobs[*knob].number.value);
                best_first.reverse();
                let passes = |score| self.passes(score, aim);
                make_what_holds(trials, &mut far, &best_first, Care::Glance, &passes);
                self.reach = reach;
                return Found::Near(far);
            }
        }
        Found::Limit(far)
    }
}

/// Makes those of some changes after which a point is allowed and its score `holds`: all at once, or else by halves.
fn make_what_holds(
    trials: &mut Trials,
    point: &mut Point,
    changes: &[(usize, i32)],
    care: Care,
    holds: &dyn Fn(Score) -> bool,
) {
    let change =
        |point: Point, &(knob, value): &(usize, i32)| moved(trials.knobs, &point, knob, value);
    let changed = changes.iter().fold(point.clone(), change);
    if trials.scores(std::slice::from_ref(&changed), care)[0].is_some_and(holds) {
        *point = changed;
    } else if changes.len() > 1 {
        for half in changes.chunks(changes.len().div_ceil(2)) {
            make_what_holds(trials, point, half, care, holds);
        }
    }
}
