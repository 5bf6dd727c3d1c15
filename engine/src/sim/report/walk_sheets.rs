//! The tables of a report on Walks.

use super::sheets::{Bar, Row, Sheet, interval};
use super::walk::{Find, Walks, share};
use super::{Report, card_name, percent, wilson};
use crate::content::Tables;

/// None outside a Walk.
pub fn sheets(tables: &Tables, report: &Report) -> Vec<Sheet> {
    let (Some(walks), bot) = (&report.walks, report.policy.id()) else { return Vec::new() };
    vec![
        figures(bot, walks),
        travellers(bot, walks),
        visits(bot, walks),
        finds(tables, bot, walks, true),
        finds(tables, bot, walks, false),
        pairs(tables, bot, walks),
    ]
}

fn percent_if_any(share: Option<f64>) -> String {
    share.map(percent).unwrap_or_default()
}

fn plain(cells: Vec<String>) -> Row {
    Row { cells, ..Row::default() }
}

fn figures(bot: &str, walks: &Walks) -> Sheet {
    let best = |progress: Option<u64>| progress.map(|some| some.to_string()).unwrap_or_default();
    let stages = walks.losses_by_stage.iter().zip(1..).map(|(&lost, stage)| {
        (format!("Share of the losses, stage {stage}"), percent_if_any(share(lost, walks.losses())))
    });
    let others = [
        ("Deck choices in a won Walk", format!("{:.1}", walks.mean_deck_choices)),
        ("Deck choices in any Walk", format!("{:.1}", walks.mean_deck_choices_in_all)),
        ("Walker cleared", percent_if_any(walks.walker.share)),
        ("Best turn of the first act", best(walks.median_best_turn.first_act)),
        ("Best turn of the finale", best(walks.median_best_turn.finale)),
        ("Most actions in a turn", walks.longest_turn.actions.to_string()),
    ];
    let rows = stages.chain(others.map(|(measure, value)| (measure.to_owned(), value)));
    let rows = rows.map(|(measure, value)| plain(vec![measure, value]));
    Sheet::new(format!("{bot}'s Walks"), &["Measure", "Value"], 1, rows)
        .noting("A best turn is its progress, at the median of the Walks that came so far.")
}

fn travellers(bot: &str, walks: &Walks) -> Sheet {
    let rows = walks.travellers.iter().map(|one| Row {
        bar: Bar::estimate(true, one.win_rate, one.interval),
        ..plain(vec![
            one.traveller.clone(),
            one.games.to_string(),
            percent(one.win_rate),
            interval(one.interval),
        ])
    });
    Sheet::new(
        format!("{bot}'s travellers"),
        &["Traveller", "Walks", "Won", "95% interval"],
        1,
        rows,
    )
}

fn visits(bot: &str, walks: &Walks) -> Sheet {
    let rows = walks.visits.iter().map(|one| {
        let (deadly, range) =
            (one.deaths as f64 / one.visits as f64, wilson(one.deaths, one.visits));
        let mut cells = vec![one.world.clone(), one.stage.to_string(), one.visits.to_string()];
        cells.extend([one.deaths.to_string(), percent(deadly), interval(range)]);
        cells.push(one.mean_turns.map(|turns| format!("{turns:.1}")).unwrap_or_default());
        cells.push(percent_if_any(one.walker.share));
        Row { bar: Bar::estimate(false, deadly, range), ..plain(cells) }
    });
    let header =
        ["World", "Stage", "Visits", "Deaths", "Died", "95% interval", "Turns", "Walker cleared"];
    Sheet::new(format!("Where {bot} dies"), &header, 1, rows).noting(
        "Turns are the mean of the visits that were survived. A death between worlds counts for the one just left.",
    )
}

fn finds(tables: &Tables, bot: &str, walks: &Walks, keepsakes: bool) -> Sheet {
    let row = |find: &Find| {
        let times = |count: u64| if count > 0 { count.to_string() } else { String::new() };
        let mut cells =
            vec![card_name(tables, &find.card).to_owned(), percent_if_any(find.share_of_wins)];
        cells.extend([find.offered, find.picked, find.packed].map(times));
        let bar = find.share_of_wins.and_then(|share| Bar::share(true, share));
        Row { card: Some(find.card.clone()), bar, ..plain(cells) }
    };
    let rows = walks.finds.iter().filter(|find| find.keepsake == keepsakes).map(row);
    let title = format!("{} in {bot}'s Walks", if keepsakes { "Keepsakes" } else { "Found cards" });
    Sheet::new(title, &["Card", "In winning decks", "Offered", "Picked", "Packed"], 1, rows)
        .noting("Counts are times in all, for every form of a card.")
}

fn pairs(tables: &Tables, bot: &str, walks: &Walks) -> Sheet {
    let rows = walks.travellers.iter().flat_map(|one| {
        one.pairs.iter().map(|pair| {
            let cards = pair.cards.each_ref().map(|card| card_name(tables, card)).join(" and ");
            let of_wins = percent_if_any(share(pair.wins, one.wins));
            plain(vec![one.traveller.clone(), cards, pair.wins.to_string(), of_wins])
        })
    });
    let title = format!("The commonest pairs in {bot}'s winning decks");
    Sheet::new(title, &["Traveller", "Pair", "Wins", "Share"], 2, rows)
}
