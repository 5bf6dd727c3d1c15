//! What the numbers mean for an author, in plain words.

use serde::{Deserialize, Serialize};

use super::{Report, card_name, loops, percent, walk_findings};
use crate::content::Tables;
use crate::rules::Setup;
use crate::sim::{ACTION_LIMIT, Policy};

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FindingKind {
    TooEasy,
    NotWinnable,
    WonByDiscarding,
    UselessReward,
    Stalls,
    EndlessTurn,
    // The rest are only of Walks.
    TooHard,
    UnevenTraveller,
    DeckMattersLittle,
    Staple,
    NeverWins,
    SafeStage,
    DeadlyWorld,
    WalkerIsNoChoice,
    FlatTurns,
}

/// Fewer chances than this say nothing about a card.
const ENOUGH: u64 = 40;
/// A card used in fewer than one chance in this many is as good as never used.
const HARDLY_EVER: u64 = 50;

/// Adds findings to the reports of one world, which were played from `setup`.
pub fn add_findings(reports: &mut [Report], setup: &Setup) {
    let best = reports.iter().map(|report| report.policy as u8).max();
    for report in reports.iter_mut() {
        let mut findings = match &report.walks {
            Some(walks) => walk_findings::findings(setup.tables, report, walks),
            None => Vec::from_iter(difficulty(report)),
        };
        if report.stalled * 100 > report.games && report.policy != Policy::Random {
            let share = percent(report.per_game(report.stalled));
            findings.push((
                FindingKind::Stalls,
                format!(
                    "Runs stall: {share} of {}'s pass {ACTION_LIMIT} actions.",
                    report.policy.id()
                ),
            ));
        }
        if Some(report.policy as u8) == best {
            findings.extend(useless_rewards(setup.tables, report));
            // Random play does not get far into a Walk, whose loops are those that the bots come upon.
            let endless = setup.walk.is_none().then(|| loops::endless_turn(setup)).flatten();
            findings.extend(endless.map(|(seed, cards)| {
                let names: Vec<_> = cards.iter().map(|card| card.name(setup.tables)).collect();
                (
                    FindingKind::EndlessTurn,
                    format!(
                        "A turn can loop for ever, through {} (seed {seed}).",
                        names.join(", ")
                    ),
                )
            }));
        }
        report.findings =
            findings.into_iter().map(|(kind, message)| Finding { kind, message }).collect();
    }
}

/// A verdict needs the whole interval past its threshold.
fn difficulty(report: &Report) -> Option<(FindingKind, String)> {
    let ([at_least, at_most], rate, bot) =
        (report.interval, percent(report.win_rate), report.policy.id());
    Some(match report.policy {
        Policy::Random if at_least > 0.03 => {
            (FindingKind::TooEasy, format!("Too easy: random play wins {rate} of runs."))
        }
        Policy::Discard if at_least > 0.10 => (
            FindingKind::WonByDiscarding,
            format!("It can be walked through: discarding everything wins {rate} of runs."),
        ),
        Policy::Greedy | Policy::Search if at_least > 0.95 => {
            (FindingKind::TooEasy, format!("Too easy: {bot} wins {rate} of runs."))
        }
        Policy::Greedy if at_most < 0.02 => (
            FindingKind::NotWinnable,
            format!("It may not be winnable: greedy wins {rate} of runs. Try --policy search."),
        ),
        Policy::Search if at_most < 0.05 => {
            (FindingKind::NotWinnable, format!("Not winnable: even search wins {rate} of runs."))
        }
        _ => return None,
    })
}

fn useless_rewards(tables: &Tables, report: &Report) -> Vec<(FindingKind, String)> {
    let sensible = matches!(report.policy, Policy::Greedy | Policy::Search);
    let is_reward = |id: &str| {
        tables
            .find_template(id)
            .is_some_and(|card| !card.is_hazard() && card.world(tables).is_some())
    };
    let rewards = report.cards.iter().filter(|card| sensible && is_reward(&card.card));
    let verdicts = rewards.filter_map(|card| {
        let shunned = |used: u64, chances: u64| chances >= ENOUGH && used * HARDLY_EVER < chances;
        let (bot, name) = (report.policy.id(), card_name(tables, &card.card));
        // Greedy ranks an offer the same way every time, so it never takes the last even of a good set.
        if report.policy == Policy::Search && shunned(card.taken, card.offered) {
            Some(format!(
                "{name} is never worth taking over the other offers: {bot} took it in {} of {} offers.",
                card.taken, card.offered
            ))
        } else {
            shunned(card.played, card.met).then(|| {
                format!(
                    "{name} is never worth playing: {bot} played it in {} of {} draws.",
                    card.played, card.met
                )
            })
        }
    });
    verdicts.map(|message| (FindingKind::UselessReward, message)).collect()
}
