//! The names that the language itself gives.

use doorwalker_engine::content::{Gauge, Meter, Number, Reading, Selection, Subject, Truth, Zone};
use strum::VariantArray;

use crate::shape::{Meaning, Trait};

/// Content that had a counter of such an id before the language had the name keeps its counter.
pub(super) const YIELDING: [&str; 2] = ["deck", "source"];

/// Each name, what it means, and what it takes from the place where it is written.
pub fn built_in() -> impl Iterator<Item = (&'static str, Meaning, Option<Trait>)> {
    let meters = Meter::VARIANTS
        .iter()
        .map(|&meter| (meter.word(), Meaning::Number(Number::Gauge(Gauge::Meter(meter))), None));
    let readings = Reading::VARIANTS.iter().map(|&reading| {
        let binding = match reading {
            Reading::Spent => Some(Trait::Spent),
            Reading::Amount => Some(Trait::Amount),
            Reading::Chosen => Some(Trait::Chosen),
            _ => None,
        };
        (reading.into(), Meaning::Number(Number::Reading(reading)), binding)
    });
    let zones = Zone::VARIANTS
        .iter()
        .map(|&zone| (zone.word(), Meaning::Cards(Selection::Zone(zone)), None));
    meters.chain(readings).chain(zones).chain([
        ("deck", Meaning::Cards(Selection::Deck), None),
        ("self", Meaning::Card(Subject::Itself), Some(Trait::Itself)),
        ("it", Meaning::Card(Subject::It), Some(Trait::It)),
        ("source", Meaning::Card(Subject::Source), Some(Trait::Source)),
        ("won", Meaning::Truth(Truth::Won), Some(Trait::Outcome)),
        ("lost", Meaning::Truth(Truth::Lost), Some(Trait::Outcome)),
    ])
}

pub(super) fn is_rust_keyword(word: &str) -> bool {
    !["true", "false"].contains(&word)
        && word
            .parse::<proc_macro2::TokenStream>()
            .is_ok_and(|tokens| syn::parse2::<syn::Ident>(tokens).is_err())
}

/// Whether a counter with this id could not be named in an expression.
pub fn is_reserved(id: &str) -> bool {
    ["min", "max", "true", "false"].contains(&id)
        || built_in().any(|(name, ..)| name == id) && !YIELDING.contains(&id)
        || is_rust_keyword(id)
}
