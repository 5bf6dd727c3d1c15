//! Hooks that set each other off for ever within one action.
//!
//! A hook cannot deal progress or discard a hazard, so the only hook that a hook can fire is `onDraw`, by drawing. To go
//! on for ever it must also add what it then draws. So a loop is a cycle of hazards, each of whose `onDraw` adds the
//! next and afterwards draws.

use std::collections::{BTreeMap, HashSet};

use crate::diagnostic::{Code, Report, quoted};
use crate::model::Effect;
use crate::resolve::Content;
use crate::shape::Spanned;
use crate::source::Span;

/// A hazard that an effect adds, and where. None stands for the world's threat.
type Added<'a> = (Option<&'a str>, Span);

#[derive(Default)]
struct Flow<'a> {
    draws: bool,
    /// Added, with no draw after it yet.
    waiting: Vec<Added<'a>>,
    /// Added, and then perhaps drawn.
    fed: Vec<Added<'a>>,
}

fn flow(effect: &Spanned<Effect>) -> Flow<'_> {
    let mut whole = Flow::default();
    match effect.get() {
        Some(Effect::Draw { world, .. }) => {
            whole.draws = world.number().is_some_and(|count| count > 0)
        }
        Some(Effect::AddWorldCardToDeck { template, .. }) => {
            whole.waiting.extend(template.id().map(|id| (Some(id), template.span)))
        }
        Some(Effect::AddThreatToWorldDeck) => whole.waiting.push((None, effect.span)),
        _ => {}
    }
    for part in effect.children().into_iter().map(flow) {
        if part.draws && matches!(effect.get(), Some(Effect::Sequence { .. })) {
            whole.fed.append(&mut whole.waiting);
        }
        whole.draws |= part.draws;
        whole.waiting.extend(part.waiting);
        whole.fed.extend(part.fed);
    }
    whole
}

pub fn check(content: &Content, report: &mut Report) {
    let mut edges: BTreeMap<&str, Vec<(&str, Span)>> = BTreeMap::new();
    for (entry, hazard) in
        content.cards.iter().filter_map(|(entry, card)| Some((entry, card.as_hazard()?)))
    {
        for (added, span) in flow(&hazard.on_draw).fed {
            let worlds = content
                .worlds
                .iter()
                .filter(|(world, _)| entry.home.is_none() || world.home == entry.home);
            let next: Vec<&str> = added.map_or_else(
                || worlds.filter_map(|(_, world)| world.threat.id()).collect(),
                |id| vec![id],
            );
            edges.entry(&entry.id).or_default().extend(next.into_iter().map(|id| (id, span)));
        }
    }
    // Depth first, with a stack of our own since a chain may be as long as the content.
    let mut seen = HashSet::new();
    for &start in edges.keys() {
        let mut path = if seen.insert(start) { vec![(start, 0)] } else { continue };
        let mut on_path = HashSet::from([start]);
        while let Some((card, taken)) = path.last_mut() {
            let Some(&(next, _)) = edges.get(card).and_then(|out| out.get(*taken)) else {
                on_path.remove(card);
                path.pop();
                continue;
            };
            *taken += 1;
            if on_path.remove(next) {
                let cycle = path.iter().skip_while(|(card, _)| *card != next);
                report_cycle(
                    &cycle.map(|&(card, taken)| (card, edges[card][taken - 1])).collect::<Vec<_>>(),
                    report,
                );
            } else if seen.insert(next) {
                on_path.insert(next);
                path.push((next, 0));
            }
        }
    }
}

fn report_cycle(cycle: &[(&str, (&str, Span))], report: &mut Report) {
    const STEPS_SHOWN: usize = 4;
    let (card, (next, span)) = cycle[0];
    let added = if card == next { "a copy of itself".to_owned() } else { quoted(next) };
    let message =
        format!("`onDraw` of {} adds {added} and draws it, which can go on for ever", quoted(card));
    let diagnostic = report.add(Code::EndlessHooks, span, message);
    for (card, (next, span)) in cycle[1..].iter().take(STEPS_SHOWN) {
        diagnostic.also(*span, format!("{} then adds and draws {}", quoted(card), quoted(next)));
    }
}
