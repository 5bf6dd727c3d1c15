//! What a reward does, whichever way it is spelt.

use std::any::Any;

use doorwalker_engine::content::{
    CycleMove, Destination, Effect, Gauge, KeywordRef, Meter, Number, Part, Quantity, Selection,
    Subject, Truth, Zone, find_all,
};

use super::program::{Origin, Step};
use crate::model::{self, PlayerCard};
use crate::resolve::Content;
use crate::shape::{self, Ids, KeywordValue, Meaning, Source, Spanned, Written, leak, leak_list};
use crate::source::Span;

/// Each effect kind and keyword that a card uses, with what it uses through `Use` and through its own keywords.
pub fn of<'a>(card: &'a PlayerCard, content: &'a Content, ids: &Ids) -> Vec<(&'a str, Origin)> {
    let mut found = Vec::new();
    let mut triggers = vec![(&card.triggers, None)];
    for own in card.keywords.entries() {
        let keyword = own.get().and_then(|own| content.keywords.get(&own.keyword.0));
        triggers.extend(keyword.map(|keyword| (&keyword.triggers, Some(own.span))));
    }
    let effects = triggers.into_iter().flat_map(|(triggers, used_at)| {
        triggers.values().map(move |trigger| (&trigger.effect, used_at))
    });
    for (effect, used_at) in [(&card.effect, None)].into_iter().chain(effects) {
        let Some(step) = Step::of(effect, content, ids) else { continue };
        add_kinds(&step, None, &mut |kind, origin: Origin| {
            found.push((kind, Origin { used_at: used_at.or(origin.used_at), ..origin }))
        });
    }
    let fields: [&dyn Written; 6] = [
        &card.keywords,
        &card.effect,
        &card.triggers,
        &card.modifiers,
        &card.needs,
        &card.energy_cost,
    ];
    fields.into_iter().for_each(|field| add_keywords(field, None, content, ids, &mut found));
    found
}

fn add_keywords<'a>(
    part: &'a dyn Written,
    used_at: Option<Span>,
    content: &'a Content,
    ids: &Ids,
    found: &mut Vec<(&'a str, Origin)>,
) {
    let any = part as &dyn Any;
    let mut add =
        |id: Option<&'a str>, span| found.extend(id.map(|id| (id, Origin { span, used_at })));
    if let Some(named) = any.downcast_ref::<Spanned<shape::KeywordRef>>() {
        add(named.id(), named.span);
    } else if let Some(own) = any.downcast_ref::<Spanned<KeywordValue>>() {
        add(own.get().map(|own| &*own.keyword.0), own.span);
    } else if let Some(source) = any.downcast_ref::<Source>() {
        let keywords = source.get().and_then(|source| source.meaning()).map(named_in::<KeywordRef>);
        for keyword in keywords.into_iter().flatten() {
            add(
                content.keywords.iter().nth(keyword.index()).map(|(entry, _)| &*entry.id),
                source.span,
            );
        }
    } else if let Some(effect) = any.downcast_ref::<Spanned<model::Effect>>()
        && let Some(named) = effect.get().and_then(|effect| content.used_by(effect, ids))
    {
        add_keywords(named, used_at.or(Some(effect.span)), content, ids, found);
    } else {
        part.each_part(&mut |inner| add_keywords(inner, used_at, content, ids, found));
    }
}

/// Every `T` that an expression names.
pub fn named_in<T: Part + Copy>(meaning: Meaning) -> Vec<T> {
    let part: &dyn Part = match &meaning {
        Meaning::Number(number) => number,
        Meaning::Truth(truth) => truth,
        Meaning::Card(card) => card,
        Meaning::Cards(cards) => cards,
        Meaning::Prose(phrases) => phrases,
    };
    find_all(part).into_iter().copied().collect()
}

/// `it` is one of the cards `among`.
fn add_kinds(step: &Step, among: Option<&Selection>, add: &mut impl FnMut(&'static str, Origin)) {
    add(step.kind, step.origin);
    other_spellings(step, among).iter().for_each(|kind| add(kind, step.origin));
    let among = match step.effect {
        Effect::Each { of: cards, .. } | Effect::Choose { from: cards, .. } => Some(cards),
        _ => among,
    };
    step.inner.iter().for_each(|inner| add_kinds(inner, among, add));
}

/// The short forms that a general effect does the work of, or the general effect that a short form stands for.
fn other_spellings(step: &Step, among: Option<&Selection>) -> &'static [&'static str] {
    let comes_from = |cards: &Selection, zone| match cards {
        Selection::One(Subject::It) => among.is_some_and(|among| among.may_come_from(zone)),
        _ => cards.may_come_from(zone),
    };
    match step.effect {
        Effect::Change { .. } if step.kind == "Damage" && is_scaled(&step.effect) => {
            &["Change", "DamageScaled"]
        }
        Effect::Change { .. } if step.kind != "Change" => &["Change"],
        Effect::Create { .. } if step.kind != "Create" => &["Create"],
        Effect::If { .. } if step.kind != "If" => &["If"],
        Effect::Change { counter: Gauge::Meter(meter), by } => match (meter, may_rise(by)) {
            (Meter::Hp, false) if is_scaled(&by) => &["DamageScaled"],
            (Meter::Hp, false) => &["Damage"],
            (Meter::Hp, true) => &["Heal"],
            (Meter::Energy, true) => &["GainEnergy"],
            (Meter::Light, true) => &["GainLight"],
            (Meter::Heat, true) => &["GainHeat"],
            (Meter::Brace, true) => &["Brace"],
            (Meter::Snatches, true) => &["ForceDestroy"],
            (_, false) => &[],
        },
        Effect::DealProgress { base, .. } if step.kind == "DealProgress" && is_scaled(&base) => {
            &["DealProgressScaled"]
        }
        Effect::Hit { on: &Selection::One(Subject::It), amount } if is_scaled(&amount) => {
            &["DealProgressScaled"]
        }
        Effect::Create { to: Destination::Discards, .. } => &["GainCard"],
        Effect::Create { to: Destination::DrawTop, .. } => &["AddPlayerCardToTop"],
        Effect::Create { to, .. } if to.zone() == Some(Zone::WorldPile) => &["AddWorldCardToDeck"],
        Effect::If { test: Truth::Compare(number, ..), .. } => match number {
            Number::Gauge(Gauge::Meter(Meter::Hp | Meter::Light | Meter::Heat | Meter::Brace)) => {
                &["ResourceGate"]
            }
            Number::Value(..) | Number::Sum(_, Number::Value(..)) => &["KeywordGate"],
            _ => &[],
        },
        Effect::Move { on, to } => match to {
            Destination::DrawTop if comes_from(on, Zone::DiscardPile) => {
                &["ReturnPlayerDiscardToTop", "RecallPlayerDiscard"]
            }
            Destination::WorldShuffled if comes_from(on, Zone::Hand) => &["ReturnWorldCards"],
            Destination::Gone if comes_from(on, Zone::Hand) => &["DestroyCardInHand"],
            Destination::Gone if comes_from(on, Zone::WorldPile) => &["ExileTopWorldCards"],
            _ => &[],
        },
        Effect::ChangeKeyword { by, .. } if may_rise(by) => &["ApplyKeyword"],
        Effect::ChangeKeyword { .. } => &["RemoveKeyword"],
        // No wildcard: a new effect may be another way to spell one of these.
        Effect::None
        | Effect::Sequence { .. }
        | Effect::Modal { .. }
        | Effect::If { .. }
        | Effect::Chance { .. }
        | Effect::Repeat { .. }
        | Effect::Cycle { .. }
        | Effect::Let { .. }
        | Effect::Each { .. }
        | Effect::Choose { .. }
        | Effect::DealProgress { .. }
        | Effect::DealProgressAll { .. }
        | Effect::Draw { .. }
        | Effect::DiscardThenDraw { .. }
        | Effect::ReturnWorldCards { .. }
        | Effect::DestroyCardInHand { .. }
        | Effect::DestroySelf
        | Effect::ExileTopWorldCards { .. }
        | Effect::AddThreatToWorldDeck
        | Effect::OfferBoon { .. }
        | Effect::GainRandomCard { .. }
        | Effect::FreezeCards { .. }
        | Effect::ThawCards { .. }
        | Effect::ReturnPlayerDiscardToTop { .. }
        | Effect::RecallPlayerDiscard { .. }
        | Effect::ApplyKeyword { .. }
        | Effect::RemoveKeyword { .. }
        | Effect::SurviveWorld
        | Effect::ChangeMaxHp { .. }
        | Effect::EndTurn
        | Effect::Hit { .. }
        | Effect::Create { .. }
        | Effect::Copy { .. }
        | Effect::Transform { .. }
        | Effect::Upgrade { .. }
        | Effect::Replay { .. }
        | Effect::Play { .. }
        | Effect::Change { .. } => &[],
    }
}

/// A computed change is taken to rise, unless it is written as a loss.
fn may_rise(by: Quantity) -> bool {
    use doorwalker_engine::content::Operator::{Multiply, Subtract};
    by.bounds().1 > 0
        && !matches!(by.number(), Number::Arithmetic(Number::Literal(..=0), Subtract | Multiply, _))
}

/// Whether it counts the cards in hand that carry a keyword or are frozen, as the scaled effects do.
fn is_scaled(part: &dyn Part) -> bool {
    find_all::<Number>(part).into_iter().any(|number| {
        matches!(number, Number::Count(cards) if cards.may_come_from(Zone::Hand)
            && find_all(*cards).into_iter().any(|keep| matches!(keep, Truth::Has(..) | Truth::Frozen(_))))
    })
}

/// An effect less the wrappings that change nothing, as the steps that it comes to.
pub fn unwrapped(effect: &Effect) -> Vec<Effect> {
    const MOST_STEPS: usize = 32;
    let inner = |effect: &Effect| match unwrapped(effect)[..] {
        [only] => only,
        ref steps => Effect::Sequence { steps: leak_list(steps.to_vec()) },
    };
    let nested = |effect: &Effect| leak(inner(effect));
    let optional = |effect: Option<&Effect>| {
        effect.map(nested).filter(|effect| !matches!(effect, Effect::Sequence { steps: [] }))
    };
    vec![match *effect {
        Effect::None => return Vec::new(),
        Effect::Sequence { steps } => return steps.iter().flat_map(unwrapped).collect(),
        Effect::If { test: Truth::Literal(true), then, .. }
        | Effect::Chance { percent: Quantity::Fixed(100), then, .. } => return unwrapped(then),
        Effect::If { test: Truth::Literal(false), otherwise, .. } => {
            return otherwise.map(unwrapped).unwrap_or_default();
        }
        Effect::Repeat { times, effect } => match (times.fixed(), unwrapped(effect)) {
            (Some(times), steps) if times as usize * steps.len() <= MOST_STEPS => {
                return steps.repeat(times as usize);
            }
            (_, steps) => {
                Effect::Repeat { times, effect: leak(Effect::Sequence { steps: leak_list(steps) }) }
            }
        },
        Effect::If { test, then, otherwise } => {
            Effect::If { test, then: nested(then), otherwise: optional(otherwise) }
        }
        Effect::Chance { percent, then, otherwise } => {
            Effect::Chance { percent, then: nested(then), otherwise: optional(otherwise) }
        }
        Effect::Modal { branches } => {
            Effect::Modal { branches: leak_list(branches.iter().map(inner).collect()) }
        }
        Effect::Cycle { moves } => {
            let moves = moves.iter().map(|one| CycleMove { effect: inner(&one.effect), ..*one });
            Effect::Cycle { moves: leak_list(moves.collect()) }
        }
        Effect::Let { amount, effect } => Effect::Let { amount, effect: nested(effect) },
        Effect::Each { of, effect } => Effect::Each { of, effect: nested(effect) },
        Effect::Choose { from, min, max, effect, then } => {
            Effect::Choose { from, min, max, effect: nested(effect), then: optional(then) }
        }
        Effect::DealProgress { .. }
        | Effect::DealProgressAll { .. }
        | Effect::Draw { .. }
        | Effect::DiscardThenDraw { .. }
        | Effect::ReturnWorldCards { .. }
        | Effect::DestroyCardInHand { .. }
        | Effect::DestroySelf
        | Effect::ExileTopWorldCards { .. }
        | Effect::AddThreatToWorldDeck
        | Effect::OfferBoon { .. }
        | Effect::GainRandomCard { .. }
        | Effect::FreezeCards { .. }
        | Effect::ThawCards { .. }
        | Effect::ReturnPlayerDiscardToTop { .. }
        | Effect::RecallPlayerDiscard { .. }
        | Effect::ApplyKeyword { .. }
        | Effect::RemoveKeyword { .. }
        | Effect::SurviveWorld
        | Effect::ChangeMaxHp { .. }
        | Effect::EndTurn
        | Effect::Hit { .. }
        | Effect::Move { .. }
        | Effect::Create { .. }
        | Effect::Copy { .. }
        | Effect::Transform { .. }
        | Effect::Upgrade { .. }
        | Effect::Replay { .. }
        | Effect::Play { .. }
        | Effect::ChangeKeyword { .. }
        | Effect::Change { .. } => *effect,
    }]
}
