//! Cards that no play reaches, and definitions that nothing names.

use std::collections::HashSet;

use super::all_modifiers;
use crate::diagnostic::{Code, Report, quoted};
use crate::model::BUILT_IN;
use crate::model::FractureModifier;
use crate::resolve::{Content, Entry};
use crate::shape::Target;
use crate::source::Span;

pub fn check(content: &Content, report: &mut Report) {
    let reached = reached_definitions(content);
    for card in content.cards.entries.iter().filter(|card| !reached.contains(&card.def.extent)) {
        report.add(
            Code::UnreachableCard,
            card.span,
            format!("no play can reach {}", quoted(&card.id)),
        );
    }
    let named = |is_wanted: fn(Target) -> bool| -> HashSet<&str> {
        content
            .notes
            .uses
            .iter()
            .filter(|used| is_wanted(used.target))
            .map(|used| &*used.id)
            .collect()
    };
    let (pools, decks) =
        (named(|target| target == Target::Pool), named(|target| target == Target::Deck));
    let assets = named(|target| matches!(target, Target::Asset(_)));
    let mut unused = |noun: &str, id: &str, span, help: &str| {
        _ = report
            .add(Code::Unused, span, format!("nothing uses the {noun} {}", quoted(id)))
            .help(help)
    };
    for pool in content.pools.entries.iter().filter(|pool| !pools.contains(&*pool.id)) {
        unused(
            "pool",
            &pool.id,
            pool.span,
            "name it as the `setId` of an `OfferBoon` or a `GainRandomCard`, or remove it",
        );
    }
    for deck in content
        .decks
        .entries
        .iter()
        .filter(|deck| deck.id != BUILT_IN.starter_deck && !decks.contains(&*deck.id))
    {
        unused(
            "deck",
            &deck.id,
            deck.span,
            "add a `starterDeckOverride` blessing for it, or remove it",
        );
    }
    // The game itself names shared assets.
    for asset in content
        .assets
        .entries
        .iter()
        .filter(|asset| asset.home.is_some() && !assets.contains(&*asset.id))
    {
        unused(
            "asset",
            &asset.id,
            asset.span,
            "name it as an `insetKey` or in theme.json, or remove it",
        );
    }
}

/// The places of the cards and pools that a run can bring into play. Whatever a reached definition names is reached.
fn reached_definitions(content: &Content) -> HashSet<Span> {
    // An upgrade shares the extent of its card.
    fn places<T>(entry: &Entry<T>) -> Span {
        entry.def.extent
    }
    let mut pending: Vec<Span> = content.decks.entries.iter().map(|deck| deck.def.extent).collect();
    pending.extend(content.blessings.iter().map(|(_, blessing)| blessing.effect.extent));
    for (_, world) in content.worlds.iter() {
        pending.extend([
            world.threat.extent,
            world.acts.extent,
            world.on_end_of_turn_passive.extent,
        ]);
    }
    pending.extend(all_modifiers(content).filter_map(|(_, modifier)| match modifier {
        FractureModifier::ExtraActCards { template, .. } => Some(template.extent),
        FractureModifier::ExtraDeckCards { template, .. } => Some(template.extent),
        FractureModifier::Passive { effect } => Some(effect.extent),
        _ => None,
    }));
    let mut reached = HashSet::new();
    while let Some(extent) = pending.pop() {
        for used in content.uses_within(extent) {
            let definition = match used.target {
                Target::PlayerCard | Target::Hazard => content.cards.find(&used.id).map(places),
                Target::Pool => content.pools.find(&used.id).map(places),
                _ => None,
            };
            pending.extend(definition.filter(|&extent| reached.insert(extent)));
        }
    }
    reached
}
