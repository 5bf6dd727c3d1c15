//! Whether a card's face can be read and trusted: its generated rules, or the `text` in their place.

use std::ops::Range;
use std::sync::Arc;

use doorwalker_engine::content::{
    Effect, Form, Kind, Number, Part, Phrase, PlayerCard, Quantity, Tables, Template, walk,
};
use doorwalker_engine::wording::{Detail, card_rules};
use rustc_hash::FxHashSet;

use super::program::{Program, Step};
use crate::diagnostic::{Code, Report};
use crate::model::Card;
use crate::resolve::Entry;
use crate::shape::Expression;
use crate::source::Span;

/// In characters: about what a face holds in its smallest type.
const LONGEST_RULES: usize = 240;
const DEEPEST_BRACKETS: usize = 2;
/// Effects inside each other. Past this a card is not even worded.
const DEEPEST_EFFECTS: usize = 8;

pub fn check(
    program: &Program,
    card: Template,
    entry: &Entry<Card>,
    told: &mut FxHashSet<Span>,
    report: &mut Report,
) {
    let scripts = &program.card(card).scripts;
    let is_deep = scripts.iter().any(|(_, step)| depth(step) > DEEPEST_EFFECTS);
    let rules = || {
        let lines = card_rules(program.tables, card, None, Detail::Short);
        lines.iter().map(|line| line.headed().to_string()).collect::<Vec<_>>().join(" ")
    };
    if let Some(text) = entry.def.get().and_then(|card| card.text().given()?.0.get()) {
        let mut unknown: Vec<_> = numbers_in(&text.text).collect();
        // Most are in its effects, so the rest are seldom worked out.
        for find in [own_numbers, known_numbers] {
            if !unknown.is_empty() {
                let known = find(program, card, entry);
                unknown.retain(|(_, number)| !known.contains(number));
            }
        }
        for (range, number) in unknown {
            report.add(
                Code::NumberNotInCard,
                text.span_of(range),
                format!("nothing in this card is {number}"),
            );
        }
        return;
    }
    let words = if is_deep { String::new() } else { rules() };
    let fault = match (words.chars().count(), bracket_depth(&words)) {
        _ if is_deep => format!("hold effects more than {DEEPEST_EFFECTS} deep"),
        (length, _) if length > LONGEST_RULES => {
            format!("take {length} characters, and a face holds {LONGEST_RULES}")
        }
        (_, depth) if depth > DEEPEST_BRACKETS => format!("have brackets {depth} deep"),
        _ => return,
    };
    // A better form shares the extent of its card, and is reported only if that is not.
    if told.insert(entry.def.extent) {
        report.add(Code::NeedsText, entry.span, format!("this card's generated rules {fault}"));
    }
}

fn depth(step: &Step) -> usize {
    let is_flat = matches!(step.effect, Effect::Sequence { .. });
    usize::from(!is_flat) + step.inner.iter().map(depth).max().unwrap_or(0)
}

fn bracket_depth(words: &str) -> usize {
    let depths = words.chars().scan(0_usize, |depth, character| {
        *depth = (*depth + usize::from("([".contains(character)))
            .saturating_sub(usize::from(")]".contains(character)));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn digits(text: &str) -> impl Iterator<Item = (Range<usize>, u64)> {
    text.split(|character: char| !character.is_ascii_digit()).filter_map(move |run| {
        let start = run.as_ptr().addr() - text.as_ptr().addr();
        Some((start..start + run.len(), run.parse().ok()?))
    })
}

/// The numbers in a wording, less the live ones and ordinals such as "3rd".
fn numbers_in(text: &str) -> impl Iterator<Item = (Range<usize>, u64)> {
    digits(text).filter(move |(range, _)| {
        let (before, after) = (&text[..range.start], &text[range.end..]);
        before.matches('{').count() <= before.matches('}').count()
            && !before.ends_with(char::is_alphabetic)
            && !after.starts_with(char::is_alphabetic)
    })
}

fn own_numbers(program: &Program, card: Template, _: &Entry<Card>) -> FxHashSet<u64> {
    let mut known = FxHashSet::from_iter([0]);
    for (_, step) in &program.card(card).scripts {
        note_numbers(program.tables, &step.effect, &mut known, &mut Vec::new());
    }
    known
}

/// Every number that a true wording might hold: those of the card and of all that it names, and their plain totals.
fn known_numbers(program: &Program, card: Template, entry: &Entry<Card>) -> FxHashSet<u64> {
    let tables = program.tables;
    let mut known = FxHashSet::from_iter([0]);
    let mut named = Vec::new();
    note_numbers(tables, card.def(tables), &mut known, &mut named);
    for part in std::mem::take(&mut named) {
        note_numbers(tables, part, &mut known, &mut named);
    }
    for (_, step) in &program.card(card).scripts {
        step.walk(&mut |step| known.extend(totals(tables, step)));
    }
    for expression in entry.def.nearest::<Arc<Expression>>().iter().filter_map(|one| one.get()) {
        if expression.wanted.is_some() {
            known.extend(digits(&expression.text).map(|(_, number)| number));
        }
    }
    known
}

fn note_numbers(
    tables: &Tables,
    part: &dyn Part,
    known: &mut FxHashSet<u64>,
    named: &mut Vec<&'static dyn Part>,
) {
    walk(part, &mut |inner| {
        // "1 for each", "discard 1" and the like are in no field.
        let implies_one = inner.as_a::<Number>().is_some()
            || inner.as_a::<Effect>().is_some_and(|effect| {
                matches!(
                    effect,
                    Effect::DiscardThenDraw { .. }
                        | Effect::GainRandomCard { .. }
                        | Effect::AddThreatToWorldDeck
                        | Effect::Copy { .. }
                )
            });
        known.extend(implies_one.then_some(1));
        match inner.form() {
            Form::Number(number) => _ = known.insert(number.unsigned_abs()),
            Form::Ref(kind, index) if kind != Kind::Asset && !is_own_upgrade(part, inner) => {
                let entry = tables.entry(kind, index);
                known.extend(
                    entry.iter().flat_map(|entry| digits(entry.id)).map(|(_, number)| number),
                );
                named.extend(entry.map(|entry| &entry.def));
            }
            _ => {}
        }
        if let Some(Phrase::Live(_)) = inner.as_a() {
            known.insert(1);
        }
    });
}

/// The numbers of a card's better form are just what a stale wording would hold.
fn is_own_upgrade(def: &dyn Part, inner: &dyn Part) -> bool {
    let better = def.as_a::<PlayerCard>().and_then(|card| card.upgraded);
    better.is_some() && better.as_ref() == inner.as_a()
}

/// A hit with its bonus, the other side of a chance, and what a repeat or a sequence comes to.
fn totals(tables: &Tables, step: &Step) -> Vec<u64> {
    let size = |quantity: Quantity| u64::from(quantity.fixed().unwrap_or(0).unsigned_abs());
    let inside = |step: &Step| {
        let mut known = FxHashSet::default();
        note_numbers(tables, &step.effect, &mut known, &mut Vec::new());
        known
    };
    match step.effect {
        Effect::DealProgress { base, bonus } | Effect::DealProgressAll { base, bonus } => {
            Vec::from_iter(bonus.map(|bonus| size(base) + size(bonus.amount)))
        }
        Effect::Chance { percent, .. } => vec![100 - size(percent)],
        Effect::Repeat { times, .. } => {
            inside(&step.inner[0]).into_iter().map(|number| number * size(times)).collect()
        }
        Effect::Sequence { .. } => {
            // "Gain 2, or 5 in the dark" is 2 and then a gate to 3 more.
            let kinds = |step: &Step| {
                let mut kinds = Vec::new();
                step.walk(&mut |inner| kinds.push(inner.kind));
                kinds
            };
            let pairs =
                step.inner.windows(2).filter(|pair| kinds(&pair[1]).contains(&pair[0].kind));
            let sums = pairs.flat_map(|pair| {
                let second = inside(&pair[1]);
                let first = inside(&pair[0]).into_iter();
                first
                    .flat_map(move |one| second.iter().map(|other| one + other).collect::<Vec<_>>())
            });
            sums.collect()
        }
        _ => Vec::new(),
    }
}
