//! What a Walk has come to, and why (W12).

use crate::content::{Quality, Template};
use crate::rules::{Meter, View};

/// A won Walk scores for each turn fewer than this.
const UNHURRIED: u32 = 60;
/// What each level adds, in hundredths.
const PER_LEVEL: u32 = 10;

/// One reason for a score.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Merit {
    pub reason: &'static str,
    pub count: u32,
    pub points: u32,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Score(pub Vec<Merit>);

impl Score {
    pub fn total(&self) -> u32 {
        self.0.iter().map(|merit| merit.points).sum()
    }
}

impl View<'_> {
    /// None outside a Walk.
    pub fn score(self) -> Option<Score> {
        let (journey, tables) = (self.journey()?, self.tables());
        let won = u32::from(self.outcome().is_some_and(|outcome| outcome.is_win()));
        let legs = || journey.legs.iter();
        let is_upgrade =
            |&&card: &&_| Template::Player(card).has_quality(Quality::Upgraded, tables);
        let merits = [
            ("Worlds passed through", legs().filter(|leg| leg.turns > 0).count() as u32, 100),
            (
                "Times the Walker was cleared",
                legs().filter(|leg| leg.walker_cleared).count() as u32,
                50,
            ),
            ("Keepsakes found", self.keepsakes().len().saturating_sub(1) as u32, 25),
            ("Cards upgraded", self.walk_deck().iter().filter(is_upgrade).count() as u32, 10),
            ("The finale won", won, 300),
            ("HP left", won * u32::from(self.meter(Meter::Hp)), 10),
            ("Turns to spare", won * UNHURRIED.saturating_sub(self.turns_in_all()), 5),
        ];
        let mut score = Score(
            merits
                .map(|(reason, count, each)| Merit { reason, count, points: count * each })
                .into(),
        );
        let level = u32::from(self.level());
        score.0.push(Merit {
            reason: "Level",
            count: level,
            points: score.total() * level * PER_LEVEL / 100,
        });
        score.0.retain(|merit| merit.points > 0);
        Some(score)
    }
}
