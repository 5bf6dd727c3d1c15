//! What has changed since an earlier report.

use serde::{Deserialize, Serialize};

use super::{Report, percent, runs, statistics};
use crate::rules::Loss;

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub same_seeds: bool,
    /// Whether each run was compared with the earlier run of its seed.
    #[serde(default)]
    pub paired: bool,
    /// How the two set-ups differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_options: Vec<String>,
    /// The win rate's comes first.
    pub changes: Vec<Change>,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    /// The field of the report.
    pub measure: String,
    pub before: f64,
    pub after: f64,
    /// Of `after` less `before`.
    #[serde(default)]
    pub interval: [f64; 2],
    /// Chance alone parts two reports this far less than once in 20.
    pub beyond_noise: bool,
}

const MEAN_TURNS: &str = "meanTurns";

impl Change {
    fn new(measure: &str, [before, after]: [f64; 2], interval: [f64; 2]) -> Self {
        let beyond_noise = interval[0] > 0.0 || interval[1] < 0.0;
        Self { measure: measure.to_owned(), before, after, interval, beyond_noise }
    }

    pub(super) fn verdict(&self) -> &'static str {
        if self.beyond_noise { "beyond noise" } else { "within noise" }
    }
}

impl Comparison {
    pub fn between(old: &Report, new: &Report) -> Self {
        let same_seeds = (old.seed, old.games) == (new.seed, new.games);
        let pairs: Option<Vec<_>> = runs::read(old)
            .zip(runs::read(new))
            .filter(|_| same_seeds)
            .map(|(old, new)| old.into_iter().zip(new).collect());
        let both = [old, new];
        let unpaired = |[before, after]: [f64; 2], deviations: [f64; 2]| {
            let noise = statistics::noise([(deviations[0], old.games), (deviations[1], new.games)]);
            [after - before - noise, after - before + noise]
        };
        let share = |measure: &str, ending: char, count: &dyn Fn(&Report) -> u64| {
            let shares = both.map(|report| report.per_game(count(report)));
            let interval = if let Some(pairs) = &pairs {
                let only = |sides: (bool, bool)| {
                    let each =
                        pairs.iter().map(|(old, new)| (old.ending == ending, new.ending == ending));
                    each.filter(|&pair| pair == sides).count() as u64
                };
                statistics::paired_difference([only((false, true)), only((true, false))], new.games)
                    .1
            } else {
                // If nothing changed, both reports drew on one share.
                let pooled =
                    (count(old) as f64 + count(new) as f64) / (old.games as f64 + new.games as f64);
                unpaired(shares, [(pooled * (1.0 - pooled)).max(0.0).sqrt(); 2])
            };
            Change::new(measure, shares, interval)
        };
        let turns = both.map(|report| report.mean_turns);
        let turns_interval = if let Some(pairs) = &pairs {
            let each = pairs.iter().map(|(old, new)| f64::from(new.turns) - f64::from(old.turns));
            statistics::mean_difference(&each.collect::<Vec<_>>())
        } else {
            unpaired(turns, both.map(|report| report.turns_deviation))
        };
        let mut changes = vec![
            share("winRate", runs::WON, &|report| report.wins),
            Change::new(MEAN_TURNS, turns, turns_interval),
            share("stalled", runs::STALLED, &|report| report.stalled),
        ];
        changes.extend([Loss::Hp, Loss::NoPlayerCards].map(|loss| {
            share(&format!("losses.{}", loss.id()), runs::lost(loss), &|report| {
                report.losses.get(loss.id()).copied().unwrap_or(0)
            })
        }));
        Self { same_seeds, paired: pairs.is_some(), other_options: other_options(both), changes }
    }

    pub(super) fn summary(&self) -> String {
        let describe = |change: &Change| {
            let [before, after] = [change.before, change.after].map(|value| {
                if change.measure == MEAN_TURNS { format!("{value:.1}") } else { percent(value) }
            });
            format!("{} {before} to {after} ({})", change.measure, change.verdict())
        };
        let moved: Vec<_> = self
            .changes
            .iter()
            .filter(|change| (change.after - change.before).abs() > 1e-9)
            .map(describe)
            .collect();
        let mut caveats = self.other_options.clone();
        if !self.same_seeds {
            caveats.push("on other seeds".to_owned());
        } else if !self.paired && !moved.is_empty() {
            caveats.push("by totals, since the baseline does not list its runs".to_owned());
        }
        let moved = if moved.is_empty() { "no change".to_owned() } else { moved.join("; ") };
        if caveats.is_empty() { moved } else { format!("{moved} ({})", caveats.join("; ")) }
    }
}

fn other_options(reports: [&Report; 2]) -> Vec<String> {
    let [old, new] = reports.map(|report| {
        let (options, walk) = (&report.options, report.options.walk.as_ref());
        [
            ("--deck", options.deck.clone()),
            ("--blessing", options.blessings.join(", ")),
            (if walk.is_some() { "--level" } else { "--fracture" }, options.fracture.to_string()),
            ("--traveller", walk.and_then(|walk| walk.traveller.clone()).unwrap_or_default()),
            ("--world", walk.map(|walk| walk.worlds.join(", ")).unwrap_or_default()),
            ("--draft", walk.map_or("", |walk| walk.draft.into()).to_owned()),
            ("--without", options.without.join(", ")),
            ("--set", report.settings()),
        ]
        .map(|(flag, value)| (flag, if value.is_empty() { "none".to_owned() } else { value }))
    });
    let differing = old.into_iter().zip(new).filter(|(old, new)| old != new);
    differing.map(|((flag, old), (_, new))| format!("{flag} was {old} and is {new}")).collect()
}
