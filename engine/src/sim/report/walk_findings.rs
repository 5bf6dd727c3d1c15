//! Each aim for the balance of the Walk that a report misses. A share misses only if its whole interval does.

use std::ops::RangeInclusive;

use super::walk::{Visits, Walks, share};
use super::{FindingKind, Report, card_name, percent, points, wilson};
use crate::content::Tables;
use crate::sim::{Draft, Policy};

type Findings = Vec<(FindingKind, String)>;

/// The level that is meant for experts.
const LAST_LEVEL: u8 = 10;
/// How far a traveller's win rate may be from that of all.
const EVENNESS: f64 = 0.10;
const FEWEST_CHOICES: f64 = 20.0;
/// What deck choices at random should cost.
const DRAFT_MATTERS: f64 = 0.20;
const STAPLE: f64 = 0.35;
/// Fewer wins than this say nothing about a card that is in none of them.
const ENOUGH_WINS: u64 = 40;
const LEAST_RISK: f64 = 0.10;
/// A world is not called deadly below this share of deaths, however safe the others are.
const DEADLY: f64 = 0.05;
const WALKER_CLEARED: RangeInclusive<f64> = 0.25..=0.75;
const GROWTH: u64 = 3;
/// A turn with more actions has found a loop.
const LOOP: u32 = 150;

fn misses([at_least, at_most]: [f64; 2], aim: &RangeInclusive<f64>) -> bool {
    at_least > *aim.end() || at_most < *aim.start()
}

fn words(aim: &RangeInclusive<f64>) -> String {
    let [low, high] = [aim.start(), aim.end()].map(|share| (100.0 * share).round());
    if low > 0.0 { format!("{low} to {high}%") } else { format!("under {high}%") }
}

pub fn findings(tables: &Tables, report: &Report, walks: &Walks) -> Findings {
    let mut findings = Findings::new();
    if walks.longest_turn.actions > LOOP && report.policy != Policy::Random {
        let (bot, turn) = (report.policy.id(), &walks.longest_turn);
        let message = format!(
            "A turn loops: {bot} took {} actions in one (seed {}).",
            turn.actions, turn.seed
        );
        findings.push((FindingKind::EndlessTurn, message));
    }
    if report.options.walk.as_ref().is_some_and(|walk| walk.draft == Draft::Random) {
        findings.extend(draft(report));
        return findings;
    }
    findings.extend(difficulty(report));
    if report.policy == Policy::Search && report.options.fracture == 0 {
        findings.extend(travellers(report, walks));
        findings.extend(builds(tables, report, walks));
        findings.extend(stages(walks));
        findings.extend(walker(walks));
        findings.extend(growth(walks));
    }
    findings
}

fn difficulty(report: &Report) -> Option<(FindingKind, String)> {
    let aim = match (report.policy, report.options.fracture) {
        (Policy::Random | Policy::Discard, _) => 0.0..=0.01,
        (Policy::Greedy, _) => 0.0..=0.30,
        (Policy::Search, 0) => 0.50..=0.75,
        (Policy::Search, LAST_LEVEL) => 0.10..=0.25,
        (Policy::Search, _) => return None,
    };
    let (kind, verdict) = if report.win_rate > *aim.end() {
        (FindingKind::TooEasy, "Too easy")
    } else {
        (FindingKind::TooHard, "Too hard")
    };
    let (bot, rate) = (report.policy.id(), percent(report.win_rate));
    misses(report.interval, &aim).then(|| {
        (kind, format!("{verdict}: {bot} wins {rate} of Walks, and the aim is {}.", words(&aim)))
    })
}

/// Needs a baseline that differs by its draft alone.
fn draft(report: &Report) -> Option<(FindingKind, String)> {
    let baseline = report.baseline.as_ref().filter(|_| report.policy == Policy::Search)?;
    let change = baseline.changes.first()?;
    let is_of_draft = matches!(&baseline.other_options[..], [only] if only.starts_with("--draft"));
    (is_of_draft && change.interval[0] > -DRAFT_MATTERS).then(|| {
        let change = points(change.after - change.before);
        let aim = points(-DRAFT_MATTERS);
        let message = format!("The deck matters too little: choices at random make {change} points of difference, and the aim is {aim}.");
        (FindingKind::DeckMattersLittle, message)
    })
}

fn travellers(report: &Report, walks: &Walks) -> Findings {
    let aim = report.win_rate - EVENNESS..=report.win_rate + EVENNESS;
    let uneven = walks.travellers.iter().filter(|one| misses(one.interval, &aim));
    let finding = |one: &super::walk::Traveller| {
        let [own, all] = [one.win_rate, report.win_rate].map(percent);
        let message = format!(
            "The travellers are uneven: {} wins {own} of Walks, against {all} for all.",
            one.traveller
        );
        (FindingKind::UnevenTraveller, message)
    };
    uneven.map(finding).collect()
}

fn builds(tables: &Tables, report: &Report, walks: &Walks) -> Findings {
    let (mut findings, wins) = (Findings::new(), report.wins);
    if wins == 0 {
        return findings;
    }
    if walks.mean_deck_choices < FEWEST_CHOICES {
        let choices = walks.mean_deck_choices;
        let message = format!(
            "A won Walk has {choices:.1} deck choices, and the aim is {FEWEST_CHOICES} or more."
        );
        findings.push((FindingKind::DeckMattersLittle, message));
    }
    let staples =
        walks.finds.iter().filter(|find| wilson(find.wins, wins)[0] > STAPLE).map(|find| {
            format!(
                "{} ({})",
                card_name(tables, &find.card),
                percent(find.wins as f64 / wins as f64)
            )
        });
    let absent = walks.finds.iter().filter(|find| find.wins == 0 && wins >= ENOUGH_WINS);
    let absent = absent.map(|find| card_name(tables, &find.card).to_owned());
    for (kind, lead, names) in [
        (
            FindingKind::Staple,
            format!("In over {}% of winning decks", 100.0 * STAPLE),
            staples.collect(),
        ),
        (
            FindingKind::NeverWins,
            format!("In none of {wins} winning decks"),
            absent.collect::<Vec<_>>(),
        ),
    ] {
        findings
            .extend((!names.is_empty()).then(|| (kind, format!("{lead}: {}.", names.join(", ")))));
    }
    findings
}

fn stages(walks: &Walks) -> Findings {
    let (mut findings, losses) = (Findings::new(), walks.losses());
    for (&lost, stage) in walks.losses_by_stage.iter().zip(1..) {
        let worlds: Vec<_> = walks.visits.iter().filter(|one| one.stage == stage).collect();
        let Some(of_losses) = share(lost, losses).filter(|_| !worlds.is_empty()) else { continue };
        if wilson(lost, losses)[1] < LEAST_RISK {
            let [own, aim] = [of_losses, LEAST_RISK].map(percent);
            let message = format!(
                "Stage {stage} is no risk: it takes {own} of the losses, and the aim is {aim} or more."
            );
            findings.push((FindingKind::SafeStage, message));
        }
        let rate = |one: &Visits| one.deaths as f64 / one.visits as f64;
        let mut rates: Vec<_> = worlds.iter().map(|one| rate(one)).collect();
        rates.sort_by(f64::total_cmp);
        let median = (rates[(rates.len() - 1) / 2] + rates[rates.len() / 2]) / 2.0;
        for one in
            worlds.iter().filter(|one| wilson(one.deaths, one.visits)[0] > DEADLY.max(2.0 * median))
        {
            let [own, median] = [rate(one), median].map(percent);
            let message = format!(
                "{} is deadly at stage {stage}: it ends {own} of visits, against a median of {median}.",
                one.world
            );
            findings.push((FindingKind::DeadlyWorld, message));
        }
    }
    findings
}

fn walker(walks: &Walks) -> Option<(FindingKind, String)> {
    let (walker, aim) = (&walks.walker, words(&WALKER_CLEARED));
    let cleared = percent(walker.share?);
    misses(wilson(walker.cleared, walker.met), &WALKER_CLEARED).then(|| {
        let message = format!("The Walker is no choice: search clears him in {cleared} of meetings, and the aim is {aim}.");
        (FindingKind::WalkerIsNoChoice, message)
    })
}

fn growth(walks: &Walks) -> Option<(FindingKind, String)> {
    let (first, last) = walks.median_best_turn.first_act.zip(walks.median_best_turn.finale)?;
    (last < GROWTH * first).then(|| {
        let message = format!(
            "Turns grow too little: the best deals {last} in the finale and {first} in the first act, and the aim is {GROWTH} times as much."
        );
        (FindingKind::FlatTurns, message)
    })
}
