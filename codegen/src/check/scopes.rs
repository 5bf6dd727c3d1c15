//! An expression may name only what is bound where it stands (X1), and read what is hidden only in an effect (X5).

use std::any::Any;

use super::{Script, Site};
use crate::diagnostic::{Code, Report};
use crate::model::{Card, Effect, Modifier};
use crate::resolve::Content;
use crate::shape::{Ids, Source, Spanned, Trait, Written};
use crate::source::Span;

/// What is allowed in some place.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub itself: bool,
    pub it: bool,
    pub source: bool,
    pub spent: bool,
    pub amount: bool,
    pub chosen: bool,
    pub outcome: bool,
    /// What to call a place whose value the player is shown, so that it cannot roll or read hidden order.
    pub shown_as: Option<&'static str>,
    /// The outermost `Use` that led here.
    pub used_at: Option<Span>,
}

pub fn check(content: &Content, ids: &Ids, scripts: &[Script], report: &mut Report) {
    for script in scripts {
        let (it, amount) = script
            .trigger
            .and_then(|trigger| trigger.when.get())
            .map_or((script.trigger.is_some(), script.trigger.is_some()), |when| when.binds());
        let scope = Scope {
            itself: script.who.has_self(),
            it,
            amount,
            source: script
                .trigger
                .is_some_and(|trigger| trigger.when.get().is_none_or(|when| when.has_source())),
            spent: script.site == Site::Played,
            ..Scope::default()
        };
        script.trigger.iter().for_each(|trigger| check_within(&trigger.test, scope, report));
        check_effect(content, ids, script.effect, scope, report);
    }
    for owner in super::owners(content) {
        owner
            .modifiers
            .entries()
            .iter()
            .for_each(|modifier| check_modifier(modifier, owner.who.has_self(), report));
    }
    for (_, encounter) in content.encounters.iter() {
        check_within(&encounter.test, Scope { shown_as: Some("`if`"), ..Scope::default() }, report);
        for option in encounter.options.values() {
            check_within(
                &option.needs,
                Scope { shown_as: Some("`needs`"), ..Scope::default() },
                report,
            );
        }
    }
    for (_, card) in content.cards.iter() {
        let shown =
            |place, spent| Scope { itself: true, spent, shown_as: Some(place), ..Scope::default() };
        check_within(card.text(), shown("a text", card.as_player().is_some()), report);
        if let Card::Player(card) = card {
            check_within(&card.energy_cost, shown("a cost", false), report);
            check_within(&card.needs, shown("`needs`", true), report);
        }
    }
}

fn check_modifier(modifier: &Spanned<Modifier>, itself: bool, report: &mut Report) {
    let number = modifier.get().and_then(|modifier| modifier.changes.get());
    let (it, source) =
        number.map_or((true, true), |number| (number.is_of_a_card(), number.has_source()));
    check_within(
        modifier,
        Scope {
            itself,
            it,
            source,
            amount: true,
            shown_as: Some("a modifier"),
            ..Scope::default()
        },
        report,
    );
}

fn check_effect(
    content: &Content,
    ids: &Ids,
    written: &Spanned<Effect>,
    scope: Scope,
    report: &mut Report,
) {
    let Some(effect) = written.get() else { return };
    let aims = matches!(
        effect,
        Effect::DealProgress { .. }
            | Effect::DealProgressScaled { .. }
            | Effect::DealProgressAll { .. }
    );
    check_within(written, Scope { it: scope.it || aims, ..scope }, report);
    if let Some(named) = content.used_by(effect, ids) {
        check_effect(
            content,
            ids,
            named,
            Scope { used_at: scope.used_at.or(Some(written.span)), ..scope },
            report,
        );
    }
    for (index, child) in written.children().into_iter().enumerate() {
        let scope = match effect {
            Effect::Choose { effect: each, .. } if index > 0 || each.get().is_none() => {
                Scope { chosen: true, ..scope }
            }
            Effect::Choose { .. } | Effect::Each { .. } => Scope { it: true, ..scope },
            Effect::Let { .. } => Scope { amount: true, ..scope },
            _ => scope,
        };
        check_effect(content, ids, child, scope, report);
    }
}

/// Checks the expressions in a value, less those in the effects that it holds.
pub fn check_within(value: &dyn Written, scope: Scope, report: &mut Report) {
    value.each_part(&mut |part| match (part as &dyn Any)
        .downcast_ref::<Source>()
        .and_then(Spanned::get)
    {
        Some(expression) => {
            for &(found, span) in expression.traits() {
                check_trait(found, span, expression.is_written(), scope, report);
            }
        }
        None if (part as &dyn Any).is::<Spanned<Effect>>() => {}
        None => check_within(part, scope, report),
    });
}

fn check_trait(found: Trait, span: Span, is_written: bool, scope: Scope, report: &mut Report) {
    let unbound = |name: &str, help| (Code::Unbound, format!("nothing here is `{name}`"), help);
    let shown = |what: &str, place| {
        (
            Code::HiddenInPlainSight,
            format!("{place} cannot {what}"),
            "the player is shown its value, so it may read only what they can see",
        )
    };
    let (code, message, help) = match (found, scope.shown_as) {
        (Trait::It, _) if !scope.it && !is_written => (
            Code::Unbound,
            "this effect has no `on`, and nothing here is `it`".to_owned(),
            "add one, such as \"on\": \"self\"",
        ),
        (Trait::It, _) if !scope.it => unbound(
            "it",
            "`it` is the target of a `DealProgress`, the card of an `Each`, a `Choose` or a trigger's event, or the one modified",
        ),
        (Trait::Itself, _) if !scope.itself => {
            unbound("self", "only a card, or a keyword on one, has a `self`")
        }
        (Trait::Source, _) if !scope.source => unbound(
            "source",
            "only a `progress`, `damage` or `gain` modifier has it, and a trigger on `attacked`, `hazardAttacked`, `hazardHit`, `hazardCleared` or `changed`",
        ),
        (Trait::Spent, _) if !scope.spent => unbound(
            "spent",
            "only a player card's `effect`, `needs` and `text` have it; in a `cardPlayed` trigger, write `amount`",
        ),
        (Trait::Amount, _) if !scope.amount => unbound(
            "amount",
            "only a modifier has it, the `do` of a `Let`, and a trigger whose event has a number, such as `hazardHit` or `changed`",
        ),
        (Trait::Chosen, _) if !scope.chosen => {
            unbound("chosen", "only the `then` of a `Choose` has it")
        }
        (Trait::Outcome, _) if !scope.outcome => (
            Code::Unbound,
            "only a scenario can ask how the run ended".to_owned(),
            "nothing resolves once it has",
        ),
        (Trait::Roll, Some(place)) => shown("roll", place),
        (Trait::HiddenOrder, Some(place)) => shown("read the order of a face-down pile", place),
        _ => return,
    };
    let diagnostic = report.add(code, span, message).help(help);
    if let Some(used_at) = scope.used_at {
        diagnostic.also(used_at, "it is used here");
    }
}
