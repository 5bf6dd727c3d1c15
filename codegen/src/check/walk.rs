//! What the Walk asks of its bosses, keepsakes, travellers and acts, as they are written.

use super::cards::check_distinct;
use crate::diagnostic::{Code, Report, quoted};
use crate::model::{BUILT_IN, Phases, PlayerCard, Route};
use crate::resolve::Content;
use crate::shape::{PlayerCardRef, Spanned};

/// It leaves room for any deck that a Walk can build, and for what is made during play.
const MOST_HAZARDS: i64 = 150;

pub fn check(content: &Content, report: &mut Report) {
    for (_, route) in content.routes() {
        check_boss(content, &route.boss, report);
        check_acts(content, route, report);
        let twists = route.twists.values();
        check_distinct(
            twists.filter_map(|twist| Some((&*twist.name.get()?.0, twist.name.span))),
            report,
        );
        let rewards = route.rewards.entries().iter();
        check_distinct(rewards.filter_map(|card| Some((card.id()?, card.span))), report);
        route.keepsakes.values().for_each(|one| check_keepsake(content, &one.card, true, report));
    }
    for card in listed_for_decks(content) {
        check_keepsake(content, card, false, report);
    }
    let Some((finale, walk)) = content.walk() else { return };
    check_boss(content, &walk.boss, report);
    content
        .travellers
        .iter()
        .for_each(|(_, one)| check_keepsake(content, &one.keepsake, true, report));
    match content.travellers.entries.first().map(|first| first.def.get()) {
        None if content.travellers.gaps().is_empty() => {
            report
                .add(Code::WrongCount, finale.span, "the Walk has no traveller")
                .help("add one to content/walk/travellers.json");
        }
        Some(Some(first)) if first.opened_by.given().is_some() => {
            report
                .add(
                    Code::BadModifier,
                    first.opened_by.span,
                    "the first traveller is open from the start",
                )
                .help("remove `openedBy`, or put another traveller first");
        }
        _ => {}
    }
}

/// Each place that lists a card for a Walk's deck.
pub fn listed_for_decks(content: &Content) -> Vec<&Spanned<PlayerCardRef>> {
    let mut cards = Vec::from_iter(content.routes().flat_map(|(_, route)| route.rewards.entries()));
    for (_, traveller) in content.travellers.iter() {
        cards.extend(traveller.deck.values().map(|entry| &entry.template));
        cards.extend(traveller.cards.entries());
    }
    let bridges = content.walk().into_iter().flat_map(|(_, walk)| walk.bridges.values());
    cards.extend(bridges.map(|bridge| &bridge.card));
    cards
}

fn check_boss(content: &Content, phases: &Spanned<Phases>, report: &mut Report) {
    check_distinct(
        phases.entries().iter().filter_map(|phase| Some((phase.id()?, phase.span))),
        report,
    );
    for phase in phases.entries() {
        let Some((id, card)) =
            phase.id().and_then(|id| Some((id, content.cards.get(id)?.as_hazard()?)))
        else {
            continue;
        };
        let demands = [
            (&card.discardable, false, "discardable"),
            (&card.can_exile, false, "canExile"),
            (&card.keeps_progress, true, "keepsProgress"),
        ];
        let unmet = demands.iter().filter(|(field, wanted, _)| field.get() == Some(&!wanted));
        let unmet: Vec<_> =
            unmet.map(|(_, wanted, name)| format!("\"{name}\": {wanted}")).collect();
        if let Some(entry) = content.cards.find(id).filter(|_| !unmet.is_empty()) {
            let message = format!(
                "{} is a boss, so it stays until it is cleared, and keeps its progress",
                quoted(id)
            );
            report
                .add(Code::UnfitForTheWalk, entry.span, message)
                .also(phase.span, "it is a boss here")
                .help(format!("give it {}", unmet.join(", ")));
        }
    }
}

fn check_acts(content: &Content, route: &Route, report: &mut Report) {
    let walker = content.walk().and_then(|(_, walk)| walk.walker.id());
    for stage in route.stages.values() {
        let entries = || stage.acts.values().flat_map(|act| act.cards.values());
        for card in entries().map(|entry| &entry.template) {
            let (code, fault) = match card.id() {
                id @ Some(_) if id == walker || id == Some(BUILT_IN.walker) => (
                    Code::MisplacedWalker,
                    "in a Walk, the Walker comes by himself when the boss falls",
                ),
                Some(id) if route.boss.values().any(|phase| phase.0 == id) => {
                    (Code::UnfitForTheWalk, "the boss comes by itself as act 3 begins")
                }
                _ => continue,
            };
            report.add(code, card.span, fault).help("remove this entry");
        }
        let hazards: i64 = entries().filter_map(|entry| entry.count.number()).sum();
        if hazards > MOST_HAZARDS {
            let message =
                format!("this stage has {hazards} hazards, and may have at most {MOST_HAZARDS}");
            report.add(Code::TooManyCards, stage.acts.span, message);
        }
    }
}

/// A card must be a keepsake where one is `wanted`, and nowhere else.
fn check_keepsake(
    content: &Content,
    card: &Spanned<PlayerCardRef>,
    wanted: bool,
    report: &mut Report,
) {
    let found = |id| Some((content.cards.find(id)?, content.cards.get(id)?.as_player()?));
    let is_misfit = |(_, def): &(_, &PlayerCard)| def.keepsake.get() == Some(&!wanted);
    let Some((entry, _)) = card.id().and_then(found).filter(is_misfit) else { return };
    let (fault, help) = match wanted {
        true => ("is no keepsake", "give it \"keepsake\": true"),
        false => (
            "is a keepsake, which is never in a deck",
            "list it under `keepsakes`, or remove its `keepsake`",
        ),
    };
    report
        .add(Code::UnfitForTheWalk, card.span, format!("{} {fault}", quoted(&entry.id)))
        .also(entry.span, "defined here")
        .help(help);
}
