//! Worlds must not play alike: their rewards differ, and keep off each other's exclusive mechanics.

use std::collections::HashMap;

use doorwalker_engine::content::Part;

use crate::diagnostic::{Code, Report, quoted};
use crate::digest;
use crate::model::{Card, PlayerCard};
use crate::resolve::{Content, Entry};
use crate::shape::{Ids, Lower, Target};
use crate::source::Span;

/// What makes a reward the same as another. Nothing if a part of it could not be read.
pub fn identity(card: &PlayerCard, ids: &Ids) -> Option<Vec<u8>> {
    let mut keywords = card.keywords.lower(ids)?.to_vec();
    keywords.sort_by_key(|value| value.keyword);
    let (effect, cost, exhaust) =
        (card.effect.lower(ids)?, card.energy_cost.lower(ids)?, card.exhaust.lower(ids)?);
    let rules = (card.triggers.lower(ids)?, card.modifiers.lower(ids)?, card.needs.lower(ids)?);
    let (stays, retain) = (card.stays.lower(ids)?, card.retain.lower(ids)?);
    let mut parts: Vec<&dyn Part> =
        vec![&effect, &cost, &exhaust, &rules.0, &rules.1, &rules.2, &stays, &retain];
    parts.extend(keywords.iter().map(|keyword| keyword as &dyn Part));
    Some(digest::anonymous(&parts))
}

pub fn check(content: &Content, ids: &Ids, report: &mut Report) {
    let claims = claims(content, report);
    let mut first_with: HashMap<Vec<u8>, &Entry<Card>> = HashMap::new();
    for (entry, card) in content.cards.iter() {
        let (Some(world), Some(card)) = (entry.home.as_deref(), card.as_player()) else { continue };
        if let Some(first) =
            identity(card, ids).map(|identity| *first_with.entry(identity).or_insert(entry))
            && let Some(other) = first.home.as_deref().filter(|other| *other != world)
        {
            let message = format!(
                "{} is mechanically the same as {} of {}",
                quoted(&entry.id),
                quoted(&first.id),
                quoted(other)
            );
            report
                .add(Code::SameIdentity, entry.span, message)
                .also(first.span, "the other reward");
        }

        let keywords =
            content.uses_within(entry.def.extent).filter(|used| used.target == Target::Keyword);
        let mut mechanics: Vec<(&str, Span)> =
            keywords.map(|used| (&*used.id, used.span)).collect();
        card.effect.walk(&mut |effect, span| mechanics.push((effect.variant().json, span)));
        for (mechanic, span) in mechanics {
            if let Some((owners, claim)) =
                claims.get(mechanic).filter(|(owners, _)| !owners.contains(&world))
            {
                let message = format!(
                    "{} is exclusive to the rewards of {}",
                    quoted(mechanic),
                    quoted(owners[0])
                );
                report.add(Code::ExclusiveMechanic, span, message).also(*claim, "declared here");
            }
        }
    }
}

/// The worlds that declare each mechanic exclusive, and where the first does.
fn claims<'a>(content: &'a Content, report: &mut Report) -> HashMap<&'a str, (Vec<&'a str>, Span)> {
    let mut claims = HashMap::new();
    for (world, meta) in content.metas() {
        for (mechanic, span) in meta
            .exclusive
            .entries()
            .iter()
            .filter_map(|mechanic| Some((mechanic.id()?, mechanic.span)))
        {
            let (owners, first): &mut (Vec<&str>, Span) =
                claims.entry(mechanic).or_insert((Vec::new(), span));
            if let Some(owner) = owners.first() {
                let message =
                    format!("{} is already exclusive to {}", quoted(mechanic), quoted(owner));
                report
                    .add(Code::ExclusiveMechanic, span, message)
                    .also(*first, "declared here")
                    .help("only one world may declare it");
            }
            owners.push(&world.id);
        }
    }
    claims
}
