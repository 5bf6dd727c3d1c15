//! The balance report: one [`Report`] for each world and bot, shown as a table, as JSON or as a page.

mod baseline;
mod findings;
mod health;
mod html;
mod loops;
mod runs;
mod sheets;
mod statistics;
mod terminal;
mod walk;
mod walk_findings;
mod walk_sheets;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use baseline::{Change, Comparison};
pub use findings::{Finding, FindingKind, add_findings};
pub use health::{Damage, Hp};
pub use html::html;
pub use statistics::wilson;
pub use terminal::write_table;
pub use walk::{WalkOptions, Walks};

use super::tally::{Tally, Use};
use super::{Batch, Policy};
use crate::content::{PlayerCardRef, Tables, Template, TravellerRef, find_all};
use crate::rules::{Loss, Outcome};

/// Ids are authored ones, and shares run from 0 to 1.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub world: String,
    pub policy: Policy,
    pub games: u64,
    /// Of the first run.
    pub seed: u64,
    pub options: Options,
    /// The numbers that were played in place of the content's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<Setting>,
    pub wins: u64,
    pub win_rate: f64,
    /// Holds the true win rate 95 times in 100.
    pub interval: [f64; 2],
    pub mean_turns: f64,
    pub median_turns: u64,
    /// The standard deviation of turns.
    pub turns_deviation: f64,
    pub mean_actions: f64,
    /// Runs lost to each cause.
    pub losses: BTreeMap<String, u64>,
    /// Runs that reached the limit of actions.
    pub stalled: u64,
    pub stalled_example_seed: Option<u64>,
    /// The share of runs that began each act. Empty for Walks.
    pub acts_reached: Vec<f64>,
    pub win_routes: Vec<WinRoute>,
    pub loss_causes: Vec<LossCause>,
    #[serde(default)]
    pub hp: Hp,
    /// The greatest first.
    #[serde(default)]
    pub damage: Vec<Damage>,
    pub cards: Vec<CardUse>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub card_effects: Vec<CardEffect>,
    #[serde(flatten)]
    pub walks: Option<Walks>,
    pub findings: Vec<Finding>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
    /// Against the content without the numbers in `set`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub as_written: Option<Comparison>,
    /// Over all threads, by the wall clock.
    pub turns_per_second: f64,
    /// A word for each run, in the order of the seeds. Empty if there were too many.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub runs: String,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Setting {
    /// `CARD.FIELD`.
    pub number: String,
    pub value: i32,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Options {
    pub deck: String,
    pub blessings: Vec<String>,
    /// For Walks, the level.
    pub fracture: u8,
    pub without: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub walk: Option<WalkOptions>,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WinRoute {
    pub card: Option<String>,
    pub act: u8,
    pub games: u64,
    pub example_seed: u64,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LossCause {
    pub loss: String,
    /// The card that took the last HP or the last card, or that most crowded the hand.
    pub card: Option<String>,
    pub games: u64,
    pub example_seed: u64,
}

/// Times over all runs.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct CardUse {
    pub card: String,
    #[serde(default)]
    pub role: Role,
    pub met: u64,
    pub cleared: u64,
    pub discarded: u64,
    pub offered: u64,
    pub taken: u64,
    pub played: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Hazard,
    /// Any player card that is not in the starter deck.
    #[default]
    Reward,
    Starter,
}

/// The win rate with a card less the win rate without it, on the same seeds.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CardEffect {
    pub card: String,
    pub effect: f64,
    pub interval: [f64; 2],
    /// The same difference in mean final HP, which shows even where every run is won.
    #[serde(default)]
    pub final_hp: f64,
    #[serde(default)]
    pub games: u64,
}

impl Report {
    pub fn of(batch: &Batch, tally: &Tally, took: Duration) -> Self {
        let Batch { setup, policy, .. } = batch;
        let tables = setup.tables;
        let per_game = |count: u64| count as f64 / tally.games as f64;
        let wins = tally.runs(|outcome| outcome.is_some_and(Outcome::is_win));
        let lost_to = |cause: Loss| {
            (
                cause.id().to_owned(),
                tally.runs(
                    |outcome| matches!(outcome, Some(Outcome::Lost { loss, .. }) if loss == cause),
                ),
            )
        };
        let walk = setup.walk.as_ref().zip(tally.walks.as_ref());
        let (win_routes, loss_causes) = endings(tables, tally);
        let effects = batch.variants.iter().zip(&tally.variants).map(|(variant, paired)| {
            let (effect, interval) = statistics::paired_difference(paired.upsets, tally.games);
            let final_hp = per_game(tally.final_hp) - per_game(paired.final_hp);
            CardEffect {
                card: variant.name.clone(),
                effect,
                interval,
                final_hp,
                games: tally.games,
            }
        });
        Self {
            world: tables.id(setup.world).to_owned(),
            policy: *policy,
            games: tally.games,
            seed: setup.seed,
            options: Options {
                deck: tables.id(setup.deck).to_owned(),
                blessings: setup
                    .blessings
                    .iter()
                    .map(|&blessing| tables.id(blessing).to_owned())
                    .collect(),
                fracture: setup.fracture,
                without: setup.without.iter().map(|card| card.id(tables).to_owned()).collect(),
                walk: walk.map(|(journey, walks)| WalkOptions::of(tables, journey, walks)),
            },
            set: Vec::new(),
            wins,
            win_rate: per_game(wins),
            interval: statistics::wilson(wins, tally.games),
            mean_turns: per_game(tally.turns()),
            median_turns: statistics::median(&tally.lengths),
            turns_deviation: statistics::deviation(&tally.lengths),
            mean_actions: per_game(tally.actions),
            losses: [Loss::Hp, Loss::NoPlayerCards].map(lost_to).into(),
            stalled: tally.runs(|outcome| outcome.is_none()),
            stalled_example_seed: tally.endings.get(&(None, None)).map(|runs| runs.example),
            acts_reached: (0..tally.last_acts.len())
                .filter(|_| walk.is_none())
                .map(|act| per_game(tally.last_acts[act..].iter().sum()))
                .collect(),
            win_routes,
            loss_causes,
            hp: Hp::of(tally),
            damage: health::damage(tables, tally),
            cards: card_uses(batch, tally),
            card_effects: effects.collect(),
            walks: walk.map(|(journey, walks)| Walks::of(tables, journey, walks)),
            findings: Vec::new(),
            baseline: None,
            as_written: None,
            runs: runs::write(setup.seed, tally),
            // The variants' turns are not counted, so their time is shared out.
            turns_per_second: (tally.turns() as f64 * (1 + batch.variants.len()) as f64
                / took.as_secs_f64())
            .round(),
        }
    }

    /// A world, with any numbers that were set.
    fn subject(&self, world: &str) -> String {
        if self.set.is_empty() {
            world.to_owned()
        } else {
            format!("{world} with {}", self.settings())
        }
    }

    fn settings(&self) -> String {
        let each = self.set.iter().map(|Setting { number, value }| format!("{number}={value}"));
        each.collect::<Vec<_>>().join(", ")
    }

    fn per_game(&self, count: u64) -> f64 {
        count as f64 / self.games as f64
    }

    /// Each way that runs ended, wins first: whether it is a win, its words, its runs and a seed that shows it.
    fn endings(&self, tables: &Tables) -> impl Iterator<Item = (bool, String, u64, u64)> {
        let wins = self.win_routes.iter().map(|route| {
            let by =
                route.card.as_deref().map_or("a passive effect", |card| card_name(tables, card));
            (true, format!("won by {by} in act {}", route.act), route.games, route.example_seed)
        });
        let losses = self.loss_causes.iter().map(|cause| {
            let what =
                if cause.loss == Loss::Hp.id() { "out of HP" } else { "no player card to draw" };
            let card = cause.card.as_deref().map(|card| format!(": {}", card_name(tables, card)));
            (false, format!("{what}{}", card.unwrap_or_default()), cause.games, cause.example_seed)
        });
        wins.chain(losses).chain(
            self.stalled_example_seed.map(|seed| (false, "stalled".to_owned(), self.stalled, seed)),
        )
    }
}

fn card_name<'a>(tables: &Tables, id: &'a str) -> &'a str {
    tables.find_template(id).map_or(id, |card| card.name(tables))
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A difference of shares, in percentage points.
fn points(difference: f64) -> String {
    signed(100.0 * difference)
}

fn signed(number: f64) -> String {
    if number.abs() < 0.05 { "0.0".to_owned() } else { format!("{number:+.1}") }
}

fn endings(tables: &Tables, tally: &Tally) -> (Vec<WinRoute>, Vec<LossCause>) {
    let id = |card: Option<Template>| card.map(|card| card.id(tables).to_owned());
    let mut endings: Vec<_> = tally.endings.iter().collect();
    endings.sort_by_key(|(_, runs)| std::cmp::Reverse(runs.count));
    let (mut routes, mut causes) = (Vec::new(), Vec::new());
    for (&ending, runs) in endings {
        let (games, example_seed) = (runs.count, runs.example);
        match ending {
            (Some(Outcome::Won { by: card }), Some(act)) => {
                routes.push(WinRoute { card: id(card), act, games, example_seed })
            }
            (Some(Outcome::Lost { loss, by: card }), _) => causes.push(LossCause {
                loss: loss.id().to_owned(),
                card: id(card),
                games,
                example_seed,
            }),
            _ => {}
        }
    }
    (routes, causes)
}

/// The world's own cards, and any other that came up.
fn card_uses(batch: &Batch, tally: &Tally) -> Vec<CardUse> {
    let tables = batch.setup.tables;
    let mut cards: Vec<_> = tables.templates().zip(&tally.cards).collect();
    cards.retain(|(card, uses)| {
        card.world(tables) == Some(batch.setup.world) || uses.iter().any(|&count| count > 0)
    });
    cards.sort_by_key(|(card, _)| {
        (!card.is_hazard(), card.world(tables).is_none(), card.name(tables))
    });
    let starters: Vec<&PlayerCardRef> = if batch.setup.walk.is_some() {
        tables.all::<TravellerRef>().flat_map(|one| find_all(&tables.def(one).deck)).collect()
    } else {
        find_all(tables.def(batch.setup.starter_deck()))
    };
    let role = |card| match card {
        Template::Hazard(_) => Role::Hazard,
        Template::Player(card) if starters.contains(&&card) => Role::Starter,
        Template::Player(_) => Role::Reward,
    };
    let row = |(card, uses): (Template, &super::tally::Uses)| {
        let [met, cleared, discarded, offered, taken, played] =
            [Use::Met, Use::Cleared, Use::Discarded, Use::Offered, Use::Taken, Use::Played]
                .map(|used| uses[used as usize]);
        CardUse {
            card: card.id(tables).to_owned(),
            role: role(card),
            met,
            cleared,
            discarded,
            offered,
            taken,
            played,
        }
    };
    cards.into_iter().map(row).collect()
}

/// The reports of each world in turn, and of each set of its numbers.
fn by_world(reports: &[Report]) -> impl Iterator<Item = &[Report]> {
    reports.chunk_by(|a, b| a.world == b.world && a.set == b.set)
}

/// The report of the best player among a world's.
fn strongest(reports: &[Report]) -> Option<&Report> {
    reports.iter().max_by_key(|report| report.policy as u8)
}
