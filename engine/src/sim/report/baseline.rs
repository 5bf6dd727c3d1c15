//! What has changed since an earlier report.

use serde::{Deserialize, Serialize};

use super::{Report, percent, statistics};

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub same_seeds: bool,
    pub changes: Vec<Change>,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    /// The field of the report.
    pub measure: String,
    pub before: f64,
    pub after: f64,
    /// Chance alone parts two reports this far less than once in 20.
    pub beyond_noise: bool,
}

const MEAN_TURNS: &str = "meanTurns";

impl Report {
    /// Compares this report with the one for the same world and bot among `earlier`, if there is one.
    pub fn compare_with(&mut self, earlier: &[Self]) {
        let Some(old) =
            earlier.iter().find(|old| old.world == self.world && old.policy == self.policy)
        else {
            return;
        };
        let both = [old, &*self];
        let change = |measure: &str, [before, after]: [f64; 2], deviations: [f64; 2]| {
            let noise =
                statistics::noise([(deviations[0], old.games), (deviations[1], self.games)]);
            Change {
                measure: measure.to_owned(),
                before,
                after,
                beyond_noise: (after - before).abs() > noise,
            }
        };
        let share = |measure: &str, count: &dyn Fn(&Self) -> u64| {
            // If nothing changed, both reports drew on one share.
            let pooled =
                (count(old) as f64 + count(self) as f64) / (old.games as f64 + self.games as f64);
            change(
                measure,
                both.map(|report| report.per_game(count(report))),
                [(pooled * (1.0 - pooled)).sqrt(); 2],
            )
        };
        let mut changes = vec![
            share("winRate", &|report| report.wins),
            change(
                MEAN_TURNS,
                both.map(|report| report.mean_turns),
                both.map(|report| report.turns_deviation),
            ),
            share("stalled", &|report| report.stalled),
        ];
        for loss in self.losses.keys() {
            changes.push(share(&format!("losses.{loss}"), &|report| {
                report.losses.get(loss).copied().unwrap_or(0)
            }));
        }
        self.baseline = Some(Comparison {
            same_seeds: (old.seed, old.games) == (self.seed, self.games),
            changes,
        });
    }
}

impl Comparison {
    pub(super) fn summary(&self) -> String {
        let describe = |change: &Change| {
            let value = |value: f64| {
                if change.measure == MEAN_TURNS { format!("{value:.1}") } else { percent(value) }
            };
            let verdict = if change.beyond_noise { "beyond noise" } else { "within noise" };
            format!(
                "{} {} to {} ({verdict})",
                change.measure,
                value(change.before),
                value(change.after)
            )
        };
        let moved: Vec<_> = self
            .changes
            .iter()
            .filter(|change| (change.after - change.before).abs() > 1e-9)
            .map(describe)
            .collect();
        let seeds = if self.same_seeds { "" } else { " (on other seeds)" };
        if moved.is_empty() {
            format!("no change{seeds}")
        } else {
            format!("{}{seeds}", moved.join("; "))
        }
    }
}
