//! What some runs came to. Win rates are compared in log odds, in which changes nearly add up.

use std::ops::Add;

use doorwalker_engine::sim::report::Report;

/// About how far the log odds move when the slack goes from 0 to 1.
const ODDS_OF_SLACK: f64 = 20.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Score {
    pub games: u64,
    pub wins: u64,
    /// The sum over the runs.
    slack: f64,
}

/// Beyond 99%, one rate is as good as another.
pub fn log_odds(share: f64) -> f64 {
    let share = share.clamp(0.01, 0.99);
    (share / (1.0 - share)).ln()
}

/// Of the log odds that so many runs show, where the true ones are these.
pub fn variance(log_odds: f64, games: u64) -> f64 {
    (2.0 + 2.0 * log_odds.cosh()) / games as f64
}

impl Score {
    pub fn of(report: &Report) -> Self {
        let acts = report.acts_reached.iter().sum::<f64>() / report.acts_reached.len() as f64;
        let hp = report.hp.mean_lowest / f64::from(report.hp.max.max(1));
        Self {
            games: report.games,
            wins: report.wins,
            slack: (acts + hp) / 2.0 * report.games as f64,
        }
    }

    pub fn win_rate(self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    pub fn log_odds(self) -> f64 {
        log_odds((self.wins as f64 + 0.5) / (self.games as f64 + 1.0))
    }

    pub fn variance(self) -> f64 {
        variance(self.log_odds(), self.games)
    }

    /// From 0 to 1: how far runs get, and with how much HP to spare. It still moves where all are won, or none.
    pub fn slack(self) -> f64 {
        self.slack / self.games as f64
    }

    /// About how far the log odds have risen. The slack speaks for them where wins or losses are too few to.
    pub fn gain_over(self, before: Self) -> f64 {
        let doubt_of_slack = 0.1 + 12.0 / self.games as f64;
        let trust = doubt_of_slack / (doubt_of_slack + self.variance() + before.variance());
        trust * (self.log_odds() - before.log_odds())
            + (1.0 - trust) * ODDS_OF_SLACK * (self.slack() - before.slack())
    }

    /// How far it is from some log odds. Of two with one win rate, the one that is nearer to tipping misses by less.
    pub fn miss(self, aim: f64) -> f64 {
        let excess = self.log_odds() - aim;
        excess.abs() * (0.5 + if excess > 0.0 { self.slack() } else { 1.0 - self.slack() })
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self {
            games: self.games + more.games,
            wins: self.wins + more.wins,
            slack: self.slack + more.slack,
        }
    }
}
