//! The scout proposes a point and the judge plays it. Each miss corrects the scout's aim, and the next search starts
//! from the nearest miss, until one is confirmed or the budget has gone.

use doorwalker_engine::sim::Policy;

use super::descent::{Aim, Descent, Found, least};
use super::score::{Score, log_odds};
use super::trials::{Care, Point, Trials};

/// A win rate this near the target reaches it.
pub const TOLERANCE: f64 = 0.03;
/// The scout aims nearer still, to leave room for noise.
const CLOSE: f64 = 0.015;

/// The judge's scores, on seeds that had no part in choosing the point.
pub struct Outcome {
    pub before: Score,
    /// The nearest to the target, whether or not it reaches it.
    pub point: Point,
    pub after: Score,
    /// With every knob turned as far as it goes, if even that falls short.
    pub at_the_limit: Option<Score>,
}

/// A sequential test of whether the judge's win rate is the target.
#[derive(Clone, Copy)]
struct Test {
    target: f64,
    /// In runs.
    batch: u64,
    fewest: u64,
    most: u64,
}

impl Test {
    fn new(judge: Policy, target: f64) -> Self {
        let (batch, fewest, most) =
            if judge == Policy::Search { (100, 600, 1000) } else { (250, 1500, 3000) };
        Self { target, batch, fewest, most }
    }

    fn off(self, score: Score) -> f64 {
        (score.win_rate() - self.target).abs()
    }

    fn error(self, score: Score) -> f64 {
        (self.target * (1.0 - self.target) / score.games as f64).sqrt()
    }

    fn is_hit(self, score: Score) -> bool {
        score.games >= self.fewest && self.off(score) + self.error(score) <= TOLERANCE
    }

    fn is_missed(self, score: Score) -> bool {
        self.off(score) - self.error(score) > TOLERANCE
    }

    fn run(self, trials: &mut Trials, point: &Point) -> Score {
        trials.afresh(point, self.batch, |score| {
            self.is_hit(score) || self.is_missed(score) || score.games >= self.most
        })
    }
}

pub fn tune(trials: &mut Trials, target: f64) -> Outcome {
    let test = Test::new(trials.judge, target);
    let before = test.run(trials, &Point::new());
    let (mut judged, mut at_the_limit) = (vec![(Point::new(), before)], None);
    if test.off(before) > TOLERANCE {
        at_the_limit = correct(trials, test, &mut judged);
    }
    trials.finish();
    let (point, after) =
        least(judged, |(_, score)| test.off(*score)).expect("the start is among them");
    let at_the_limit = at_the_limit.filter(|_| test.off(after) > TOLERANCE);
    Outcome { before, point, after, at_the_limit }
}

/// Adds to the points that have been judged. Returns the score at the limit, if that shows the target to be beyond it.
fn correct(trials: &mut Trials, test: Test, judged: &mut Vec<(Point, Score)>) -> Option<Score> {
    let is_over = |score: Score| score.win_rate() > test.target;
    let harder = is_over(judged[0].1);
    let goal = test.target.clamp(CLOSE, 1.0 - CLOSE);
    let mut descent = Descent::new(trials, harder);
    loop {
        let (nearest, score) = least(judged.iter(), |(_, score)| score.miss(log_odds(goal)))?;
        // A hit that noise leaves in doubt will do once half the budget has gone.
        if trials.spent() >= if test.off(*score) <= TOLERANCE { 0.5 } else { 1.0 } {
            return None;
        }
        let aim = Aim {
            log_odds: (log_odds(goal) - lead(trials, judged, nearest))
                .clamp(log_odds(0.0), log_odds(1.0)),
            close: CLOSE / (goal * (1.0 - goal)),
        };
        // The judge's score is the surer one, but only the scout's own is on its scale.
        let is_scout = trials.judge == trials.scout;
        let start = (nearest, if is_scout { *score } else { trials.score(nearest, Care::Study) });
        let is_new = |point: &Point| judged.iter().all(|(earlier, _)| earlier != point);
        let (point, is_the_limit) = match descent.seek(trials, start, aim, &is_new)? {
            Found::Near(point) => (point, false),
            Found::Limit(point) => (point, true),
        };
        let score = test.run(trials, &point);
        judged.push((point, score));
        if test.is_hit(score) {
            return None;
        }
        let falls_short = |score: Score| test.is_missed(score) && is_over(score) == harder;
        if is_the_limit && judged.iter().all(|(_, score)| falls_short(*score)) {
            return Some(score);
        }
    }
}

/// By how much the judge's log odds are above the scout's near a point. Points that differ little from it tell most.
fn lead(trials: &mut Trials, judged: &[(Point, Score)], near: &Point) -> f64 {
    const USUAL_LEAD: f64 = 1.5;
    /// The variance that one more change adds.
    const DRIFT: f64 = 0.04;
    if trials.judge == trials.scout {
        return 0.0;
    }
    let (mut leads, mut weights) = (USUAL_LEAD, 1.0);
    for (point, score) in judged {
        let scouted = trials.score(point, Care::Study);
        let differs = |knob: &&usize| point.get(knob) != near.get(knob);
        let changes = point.keys().chain(near.keys()).filter(differs).count();
        let weight = 1.0 / (score.variance() + scouted.variance() + DRIFT * changes as f64);
        leads += weight * (score.log_odds() - scouted.log_odds());
        weights += weight;
    }
    leads / weights
}
