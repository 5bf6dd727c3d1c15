//! Authored ids as arguments.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::content::{BlessingId, DeckId, Template, WorldId};

/// Accepts the ids of a set small enough to list in the help.
fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    id: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |text: String| {
        all.iter().copied().find(|&value| id(value) == text).ok_or("unknown id")
    };
    PossibleValuesParser::new(all.iter().map(|&value| id(value))).try_map(find)
}

pub fn world() -> impl TypedValueParser<Value = WorldId> {
    one_of(WorldId::all(), WorldId::id)
}

pub fn deck() -> impl TypedValueParser<Value = DeckId> {
    one_of(DeckId::all(), DeckId::id)
}

pub fn blessing() -> impl TypedValueParser<Value = BlessingId> {
    one_of(BlessingId::all(), BlessingId::id)
}

pub fn card(text: &str) -> Result<Template, String> {
    Template::from_id(text).ok_or_else(|| {
        let wanted: String = text.to_lowercase().chars().take(100).collect();
        let likeness =
            |name: &str| strsim::normalized_damerau_levenshtein(&wanted, &name.to_lowercase());
        let scored =
            Template::all().map(|card| (likeness(card.id()).max(likeness(card.name())), card));
        match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((0.6.., card)) => format!("no card has this id; did you mean '{}'?", card.id()),
            _ => "no card has this id; `doorwalker cards` lists them".to_owned(),
        }
    })
}
