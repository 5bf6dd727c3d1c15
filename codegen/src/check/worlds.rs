//! The acts of a world.

use super::modifiers_of;
use crate::diagnostic::{Code, Report, quoted};
use crate::model::BUILT_IN;
use crate::model::{Act, FractureModifier, World};
use crate::resolve::Content;
use crate::shape::Spanned;

const MOST_CARDS: i64 = doorwalker_engine::rules::CARDS_BEFORE_THE_WAY_OUT as i64;
/// A larger deck is blamed itself, once, and not through every world.
const LARGEST_DECK: i64 = 100;

pub fn check(content: &Content, report: &mut Report) {
    let mut largest_deck = 0;
    for (entry, deck) in content.decks.iter() {
        match deck.cards.values().filter_map(|cards| cards.count.number()).sum() {
            size @ ..=LARGEST_DECK => largest_deck = size.max(largest_deck),
            size => {
                let message = format!(
                    "the deck {} has {size} cards, and may have at most {LARGEST_DECK}",
                    quoted(&entry.id)
                );
                report.add(Code::TooManyCards, deck.cards.span, message);
            }
        }
    }
    for (_, world) in content.worlds.iter() {
        if world.threat.id() == Some(BUILT_IN.walker) {
            report
                .add(
                    Code::MisplacedWalker,
                    world.threat.span,
                    "`The Walker` comes once, so it cannot be the threat",
                )
                .help("name another hazard");
        }
        if let Some(acts) = world.acts.whole().filter(|_| matches!(world.walk.get(), Some(None))) {
            check_walker(content, acts, report);
        }
        check_size(world, largest_deck, report);
    }
}

fn check_walker(content: &Content, acts: &[Spanned<Act>], report: &mut Report) {
    let Some(last_act) = acts[2].get().map(|act| &act.cards) else { return };
    let Some(closer) = last_act.entries().last().and_then(Spanned::get) else { return };
    let entries = acts.iter().filter_map(Spanned::get).flat_map(|act| act.cards.values());
    let is_closed = closer.template.id() == Some(BUILT_IN.walker);
    let mut strays = entries
        .filter(|entry| {
            entry.template.id() == Some(BUILT_IN.walker) && !std::ptr::eq(*entry, closer)
        })
        .peekable();
    // An entry that is broken or misspelt may have been meant as the Walker.
    let is_hazard =
        |id: Option<&str>| id.and_then(|id| content.cards.get(id)?.as_hazard()).is_some();
    if !is_closed
        && strays.peek().is_none()
        && is_hazard(Some(BUILT_IN.walker))
        && is_hazard(closer.template.id())
    {
        report.add(
            Code::MisplacedWalker,
            closer.template.span,
            "act 3 does not end with `The Walker`",
        );
    }
    for stray in strays {
        let diagnostic = report.add(
            Code::MisplacedWalker,
            stray.template.span,
            "`The Walker` belongs only at the end of act 3",
        );
        diagnostic.also(
            closer.template.span,
            if is_closed { "act 3 already ends with it" } else { "act 3 ends here" },
        );
    }
    if let Some(count) = closer.count.number().filter(|count| is_closed && *count != 1) {
        report
            .add(
                Code::MisplacedWalker,
                closer.count.span,
                format!("act 3 ends with {count} Walkers"),
            )
            .help("there is only one: make `count` 1");
    }
}

fn check_size(world: &World, deck_size: i64, report: &mut Report) {
    let hazards: i64 = world
        .acts
        .values()
        .flat_map(|act| act.cards.values())
        .filter_map(|entry| entry.count.number())
        .sum();
    let extra = |modifier: &FractureModifier| match modifier {
        FractureModifier::ExtraActCards { count, .. }
        | FractureModifier::ExtraDeckCards { count, .. } => count.number(),
        _ => None,
    };
    let extras: i64 = world
        .meta
        .get()
        .map_or(0, |meta| modifiers_of(meta.fractures.entries()).filter_map(extra).sum());
    let total = hazards + deck_size + extras;
    if total > MOST_CARDS {
        let message =
            format!("a run could start with {total} cards, and may have at most {MOST_CARDS}");
        let help = format!(
            "the acts have {hazards}, the largest deck {deck_size}, and the Fracture levels add {extras}"
        );
        report.add(Code::TooManyCards, world.acts.span, message).help(help);
    }
}
