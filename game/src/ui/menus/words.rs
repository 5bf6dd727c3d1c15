//! Records, prices and progress as words.

use crate::ui::dialogs::stage_name;
use doorwalker_engine::content::Icon;
use doorwalker_engine::content::Tables;
use doorwalker_engine::content::{Comparison, RunStat, Template, TravellerRef, WorldRef};
use doorwalker_engine::profile::{Recording, SavedSetup, SavedWalk, Standing, Summary};
use doorwalker_engine::rules::Loss;
use doorwalker_engine::wording::{Span, Text};

const DAY: u64 = 24 * 3600;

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

/// The finale stands for the whole Walk.
pub fn world_name(tables: &Tables, world: WorldRef) -> &'static str {
    if tables[world].walk.is_some() { "The Walk" } else { tables[world].meta.name }
}

/// What a world's harder levels are called.
pub fn level_noun(tables: &Tables, world: WorldRef) -> &'static str {
    if tables[world].walk.is_some() { "Level" } else { "Fracture" }
}

/// "2027-01-02", for a day counted from 1970.
pub fn date(day: u32) -> String {
    let (year, month, day) = datealgo::rd_to_date(day.min(datealgo::RD_MAX as u32) as i32);
    format!("{year}-{month:02}-{day:02}")
}

/// The day in UTC, for seconds since 1970.
pub fn day_of(seconds: u64) -> u32 {
    (seconds / DAY).try_into().unwrap_or(u32::MAX)
}

fn traveller_name(tables: &Tables, walk: &SavedWalk) -> String {
    let known = tables.find::<TravellerRef>(&walk.traveller);
    known.map_or_else(|| unknown(&walk.traveller), |one| tables[one].name.to_owned())
}

/// A finished Walk in a line, to send to someone. Empty for any other run.
pub fn walk_result(tables: &Tables, Recording { setup, summary, .. }: &Recording) -> String {
    let Some((walk, reached)) = setup.walk.as_ref().zip(summary.walk) else { return String::new() };
    let which = match walk.day {
        Some(day) => format!("the daily Walk of {}", date(day)),
        None => format!("a Walk at level {}, seed {}", setup.fracture, setup.seed),
    };
    let ending = if summary.is_won() {
        format!("won in {}", counted(summary.turns, "turn"))
    } else {
        format!("got as far as {}", stage_name(reached.stage).to_lowercase())
    };
    let who = traveller_name(tables, walk);
    format!("Doorwalker, {which}: {who} {ending}, and scored {}.", reached.score)
}

/// "Act 2, turn 14", or for a Walk "World 2, turn 25".
pub fn reach(run: &Summary) -> String {
    let part = run.walk.map_or_else(|| format!("Act {}", run.act), |walk| stage_name(walk.stage));
    format!("{part}, turn {}", run.turns)
}

/// Its world or, for a Walk, its traveller.
pub fn run_name(tables: &Tables, setup: &SavedSetup) -> String {
    if let Some(walk) = &setup.walk {
        return format!("{}'s Walk", traveller_name(tables, walk));
    }
    setup
        .world(tables)
        .map_or_else(|| unknown(&setup.world), |world| tables[world].meta.name.to_owned())
}

/// "Answers, act 2, turn 14".
pub fn whereabouts(tables: &Tables, setup: &SavedSetup, run: &Summary) -> String {
    format!("{}, {}", run_name(tables, setup), reach(run).to_lowercase())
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
