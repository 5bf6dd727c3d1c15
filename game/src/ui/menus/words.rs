//! Records, prices and progress as words.

use doorwalker_engine::content::Icon;
use doorwalker_engine::content::Tables;
use doorwalker_engine::content::{Comparison, RunStat, Template};
use doorwalker_engine::profile::{SavedSetup, Standing, Summary};
use doorwalker_engine::rules::Loss;
use doorwalker_engine::wording::{Span, Text};

pub fn fragments(count: impl Into<u32>) -> Text {
    Text::from(Span::Icon { icon: Icon::Fragment.into(), word: "" }).then(count.into().to_string())
}

/// "1 run", "2 runs".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// For a figure that a player may not have yet.
pub fn or_dash(figure: Option<impl ToString>) -> String {
    figure.map_or("–".to_owned(), |figure| figure.to_string())
}

/// An id from a save, for a thing that this build lacks.
fn unknown(id: &str) -> String {
    id.chars()
        .filter(|&character| character == ' ' || character.is_ascii_graphic())
        .take(40)
        .collect()
}

pub fn world_name(tables: &Tables, setup: &SavedSetup) -> String {
    setup
        .world(tables)
        .map_or_else(|| unknown(&setup.world), |world| tables[world].meta.name.to_owned())
}

/// "Answers, act 2, turn 14".
pub fn whereabouts(tables: &Tables, setup: &SavedSetup, run: &Summary) -> String {
    format!("{}, act {}, turn {}", world_name(tables, setup), run.act, run.turns)
}

/// What ended a run.
pub fn cause(tables: &Tables, run: &Summary) -> Text {
    let by = run.by().and_then(|id| tables.find_template(id));
    let card = by.map(|card| Text::card(tables, card)).or(run.by().map(|id| unknown(id).into()));
    match (run.loss(), card) {
        (Some(Loss::Hp), card) => card.unwrap_or("The world".into()).then(" took the last HP"),
        (Some(Loss::NoPlayerCards), _) => "Drew no player card".into(),
        _ if !run.is_won() => "Left unfinished".into(),
        (_, Some(card)) if by.is_some_and(Template::is_hazard) => Text::from("Cleared ").then(card),
        (_, Some(card)) => Text::from("Carried out by ").then(card),
        (_, None) => "Survived the world".into(),
    }
}

/// Both in seconds since 1970. Saying how long ago needs no time zone.
pub fn ago(then: u64, now: u64) -> String {
    const DAY: u64 = 24 * 3600;
    let seconds = now.saturating_sub(then);
    let units =
        [(365 * DAY, "year"), (30 * DAY, "month"), (DAY, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|&(length, _)| seconds >= length);
    unit.map_or("just now".to_owned(), |(length, name)| counted(seconds / length, name) + " ago")
}

pub fn standing(standing: Standing) -> String {
    match standing {
        Standing::Earned(_) | Standing::Untried | Standing::Counted { need: 1, .. } => {
            String::new()
        }
        Standing::Counted { have, need } => format!("{have} of {need}"),
        Standing::Closest { stat: RunStat::Act, have, .. } => format!("best: act {have}"),
        Standing::Closest { stat: RunStat::FractureLevel, have, .. } => {
            format!("best: Fracture {have}")
        }
        Standing::Closest { op: Comparison::Lte, have, .. } => format!("best: {have}"),
        Standing::Closest { have, need, .. } => format!("best: {have} of {need}"),
    }
}
