//! What a report shows, as lists and tables that the terminal and the page each lay out in their own way.

use super::{
    CardEffect, CardUse, Damage, Report, Role, by_world, card_name, percent, points, signed,
    strongest,
};
use crate::content::Tables;

pub struct Sheet {
    pub title: String,
    /// How to read it.
    pub note: String,
    pub header: Vec<String>,
    /// The first so many columns hold words, and the rest numbers.
    pub words: usize,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Row {
    /// Empty where there is nothing to tell.
    pub cells: Vec<String>,
    /// The id of the card or the world that it is about.
    pub card: Option<String>,
    pub world: Option<String>,
    pub bar: Option<Bar>,
}

/// On a scale from 0 to 1.
pub struct Bar {
    pub good: bool,
    pub span: [f64; 2],
    pub interval: Option<[f64; 2]>,
}

impl Bar {
    pub fn share(good: bool, share: f64) -> Option<Self> {
        Some(Self { good, span: [0.0, share], interval: None })
    }

    pub fn estimate(good: bool, share: f64, interval: [f64; 2]) -> Option<Self> {
        Some(Self { good, span: [0.0, share], interval: Some(interval) })
    }

    fn win_rate(report: &Report) -> Option<Self> {
        Self::estimate(true, report.win_rate, report.interval)
    }
}

impl Sheet {
    /// Leaves out each column that has nothing to tell.
    pub fn new(
        title: String,
        header: &[&str],
        words: usize,
        rows: impl Iterator<Item = Row>,
    ) -> Self {
        let mut rows: Vec<_> = rows.collect();
        let used: Vec<_> = (0..header.len())
            .filter(|&column| {
                column < words || rows.iter().any(|row| !row.cells[column].is_empty())
            })
            .collect();
        for row in &mut rows {
            row.cells = used.iter().map(|&column| std::mem::take(&mut row.cells[column])).collect();
        }
        let header = used.iter().map(|&column| header[column].to_owned()).collect();
        Self { title, note: String::new(), header, words, rows }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

/// The sentences that come before any table, under their titles.
pub fn answers(reports: &[Report]) -> Vec<(&'static str, Vec<String>)> {
    let comparisons = reports.iter().filter_map(|report| {
        let summary = report.baseline.as_ref()?.summary();
        Some(format!("{}, {}: {summary}", report.subject(&report.world), report.policy.id()))
    });
    let findings = reports.iter().flat_map(|report| {
        let subject = report.subject(&report.world);
        report.findings.iter().map(move |finding| format!("{subject}: {}", finding.message))
    });
    let mut findings: Vec<_> = findings.collect();
    if findings.is_empty() {
        findings.push("None.".to_owned());
    }
    let lists = [("Against the baseline", comparisons.collect()), ("Findings", findings)];
    lists.into_iter().filter(|(_, lines): &(_, Vec<_>)| !lines.is_empty()).collect()
}

/// The numbers that were set, or else the worlds, side by side.
pub fn comparisons(tables: &Tables, reports: &[Report]) -> Vec<Sheet> {
    if reports.iter().any(|report| report.as_written.is_some()) {
        reports.chunk_by(|a, b| a.world == b.world).map(settings).collect()
    } else {
        Vec::from_iter((by_world(reports).count() > 1).then(|| ranking(tables, reports)))
    }
}

const EDGE: [&str; 3] = ["Lowest HP", "Final HP", "Close calls"];

fn edge(report: &Report) -> [String; 3] {
    let hp = &report.hp;
    let [lowest, last] = [hp.mean_lowest_in_wins, hp.mean_final_in_wins]
        .map(|mean| mean.map(|mean| format!("{mean:.1}")));
    [lowest, last, hp.close_calls().map(percent)].map(Option::unwrap_or_default)
}

const EDGE_NOTE: &str =
    "HP is the mean over wins. A close call is a win that fell to a quarter of full HP.";

pub fn interval([low, high]: [f64; 2]) -> String {
    format!("{:.1}-{}", 100.0 * low, percent(high))
}

fn source_name(tables: &Tables, damage: &Damage) -> String {
    damage.card.as_ref().map_or(format!("({})", damage.source), |id| card_name(tables, id).into())
}

fn ranking(tables: &Tables, reports: &[Report]) -> Sheet {
    let mut best: Vec<_> = by_world(reports).filter_map(strongest).collect();
    best.sort_by(|a, b| {
        b.win_rate.total_cmp(&a.win_rate).then(b.hp.mean_lowest.total_cmp(&a.hp.mean_lowest))
    });
    let row = |report: &&Report| {
        let worst = report.damage.first().map(|damage| source_name(tables, damage));
        let mut cells = vec![report.world.clone(), report.policy.id().to_owned()];
        cells.extend([
            worst.unwrap_or_default(),
            percent(report.win_rate),
            interval(report.interval),
        ]);
        cells.extend(edge(report));
        Row { cells, world: Some(report.world.clone()), bar: Bar::win_rate(report), card: None }
    };
    let header = [["World", "Bot", "Hurts most", "Won", "95% interval"].as_slice(), &EDGE].concat();
    Sheet::new("Worlds, easiest first".into(), &header, 3, best.iter().map(row)).noting(EDGE_NOTE)
}

fn settings(reports: &[Report]) -> Sheet {
    let mut sorted: Vec<_> = reports.iter().collect();
    sorted.sort_by_key(|report| std::cmp::Reverse(report.policy as u8));
    let row = |report: &&Report| {
        let change = report.as_written.as_ref()?.changes.first()?;
        let mut cells = vec![report.settings(), report.policy.id().to_owned()];
        cells.extend([change.after, change.before].map(percent));
        cells.push(points(change.after - change.before));
        cells.extend([change.interval.map(points).join(" to "), change.verdict().to_owned()]);
        cells.extend(edge(report).into_iter().take(2));
        Some(Row { cells, bar: Bar::win_rate(report), ..Row::default() })
    };
    let header = ["With", "Bot", "Won", "As written", "Points", "95% interval", "Change"];
    let header = [header.as_slice(), &EDGE[..2]].concat();
    let title = format!("Numbers set in {}", reports[0].world);
    Sheet::new(title, &header, 2, sorted.iter().filter_map(row))
        .noting("Each is compared with the content as written, on the same seeds. HP is the mean over wins.")
}

pub fn bots(reports: &[Report]) -> Sheet {
    let header = [
        "World",
        "Bot",
        "Games",
        "Won",
        "95% interval",
        "Turns",
        "Act 2",
        "Act 3",
        "Lost: HP",
        "Lost: cards",
        "Stalled",
        "Turns/s",
    ];
    // One world needs no column to name it.
    let skipped = usize::from(by_world(reports).count() == 1);
    let row = |report: &Report| {
        let mut cells = vec![report.subject(&report.world), report.policy.id().to_owned()];
        cells.extend([
            report.games.to_string(),
            percent(report.win_rate),
            interval(report.interval),
        ]);
        cells.push(format!("{:.1}", report.mean_turns));
        let reached = |act: usize| report.acts_reached.get(act - 1).copied().map(percent);
        cells.extend([2, 3].map(|act| reached(act).unwrap_or_default()));
        let unwon = report.losses.values().chain([&report.stalled]);
        cells.extend(unwon.map(|&runs| percent(report.per_game(runs))));
        cells.push(report.turns_per_second.to_string());
        cells.drain(..skipped);
        Row { cells, bar: Bar::win_rate(report), ..Row::default() }
    };
    let best_first = by_world(reports).flat_map(|world| world.iter().rev());
    Sheet::new("Each bot".into(), &header[skipped..], 2 - skipped, best_first.map(row))
}

/// Of the reports of one world.
pub fn nearness(reports: &[Report]) -> Sheet {
    let row = |report: &Report| {
        let mut cells = vec![report.policy.id().to_owned(), report.hp.max.to_string()];
        cells.extend(edge(report));
        let taken = report.damage.iter().map(|damage| damage.hp).sum();
        cells.push(format!("{:.1}", report.per_game(taken)));
        Row { cells, ..Row::default() }
    };
    let header = [["Bot", "Full HP"].as_slice(), &EDGE, &["HP lost a run"]].concat();
    Sheet::new("How near the edge".into(), &header, 1, reports.iter().rev().map(row))
        .noting(EDGE_NOTE)
}

pub fn endings(tables: &Tables, report: &Report) -> Sheet {
    let rows = report.endings(tables).map(|(won, ending, runs, seed)| Row {
        cells: vec![ending, percent(report.per_game(runs)), runs.to_string(), seed.to_string()],
        bar: Bar::share(won, report.per_game(runs)),
        ..Row::default()
    });
    let title = format!("How {}'s runs end", report.policy.id());
    Sheet::new(title, &["Ending", "Share", "Runs", "Example seed"], 1, rows)
}

pub fn damage(tables: &Tables, report: &Report) -> Sheet {
    let all: u64 = report.damage.iter().map(|damage| damage.hp).sum();
    let rows = report.damage.iter().map(|damage| {
        let (share, hp) = (damage.hp as f64 / all as f64, report.per_game(damage.hp));
        Row {
            cells: vec![source_name(tables, damage), percent(share), format!("{hp:.2}")],
            bar: Bar::share(false, share),
            ..Row::default()
        }
    });
    let title = format!("What hurts {}", report.policy.id());
    Sheet::new(title, &["Source", "Share", "HP a run"], 1, rows)
}

/// Rewards, hazards and starter cards. Where a report has not measured cards, the best of `others` that has stands in.
pub fn cards(tables: &Tables, report: &Report, others: &[Report]) -> Vec<Sheet> {
    let measures_cards = |other: &&Report| {
        other.card_effects.iter().any(|effect| tables.find_template(&effect.card).is_some())
    };
    let measurer = others.iter().chain([report]).rfind(measures_cards).unwrap_or(report);
    let effects = &measurer.card_effects;
    let effect_of = |card: &CardUse| effects.iter().find(|effect| effect.card == card.card);
    // Worths are drawn about the middle, on a scale that just holds the widest.
    let widest = effects.iter().flat_map(|card| card.interval).map(f64::abs).fold(0.01, f64::max);
    let scaled = |effect: f64| 0.5 + effect / widest / 2.05;
    let row = |id: &str, effect: Option<&CardEffect>, counts: [u64; 6]| {
        let worth = effect.map(|card| {
            [points(card.effect), card.interval.map(points).join(" to "), signed(card.final_hp)]
        });
        let times = |count| {
            if count > 0 { format!("{:.2}", report.per_game(count)) } else { String::new() }
        };
        let mut cells = vec![card_name(tables, id).to_owned()];
        cells.extend(worth.unwrap_or_default().into_iter().chain(counts.map(times)));
        let bar = effect.map(|card| Bar {
            good: card.effect > 0.0,
            span: [0.5, scaled(card.effect)],
            interval: Some(card.interval.map(scaled)),
        });
        Row { cells, card: Some(id.to_owned()), bar, world: None }
    };
    let roles =
        [(Role::Reward, "Rewards"), (Role::Hazard, "Hazards"), (Role::Starter, "Starter cards")];
    // A Walk has its own tables of player cards.
    let roles =
        roles.into_iter().filter(|&(role, _)| report.walks.is_none() || role == Role::Hazard);
    roles.map(
        |(role, title)| {
            let mut cards: Vec<_> = report.cards.iter().filter(|card| card.role == role).collect();
            // The best reward first, and the worst hazard.
            let sign = if role == Role::Hazard { 1.0 } else { -1.0 };
            let rank = |card: &CardUse| {
                let worth = effect_of(card).map(|card| (sign * card.effect, sign * card.final_hp));
                (worth.is_none(), worth, std::cmp::Reverse(card.met))
            };
            cards.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
            let groups = effects
                .iter()
                .filter(|group| role == Role::Reward && tables.find_template(&group.card).is_none());
            let measured = cards.iter().find_map(|card| effect_of(card)).or(groups.clone().next());
            let rows = cards.iter().map(|&card| {
                let CardUse { met, cleared, discarded, offered, taken, played, .. } = *card;
                row(&card.card, effect_of(card), [met, cleared, discarded, offered, taken, played])
            });
            let rows = rows.chain(groups.map(|group| row(&group.card, Some(group), [0; 6])));
            let mut note = "Counts are times a run.".to_owned();
            if let Some(effect) = measured {
                note += &format!(
                    " Worth is the points of win rate, and Final HP the HP, that {} loses without the card on {} seeds.",
                    measurer.policy.id(),
                    effect.games
                );
            } else if role == Role::Reward {
                note += " To rank these by their worth, add --card-effects.";
            }
            let title = format!("{title} in {}'s runs of {}", report.policy.id(), report.subject(&report.world));
            Sheet::new(title, &CARD_COLUMNS, 1, rows).noting(note)
        },
    ).collect()
}

const CARD_COLUMNS: [&str; 10] = [
    "Card",
    "Worth",
    "95% interval",
    "Final HP",
    "Met",
    "Cleared",
    "Discarded",
    "Offered",
    "Taken",
    "Played",
];
