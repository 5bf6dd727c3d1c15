//! Each effect must stand where it can act, with numbers that let it.

use super::{Script, Site};
use crate::diagnostic::{Code, Report, counted, quoted};
use crate::model::{Effect, KeywordTarget, KeywordZone};
use crate::resolve::Content;
use crate::shape::{Formula, Ids, Place, PoolRef, Spanned};
use crate::source::Span;

pub fn check(content: &Content, ids: &Ids, scripts: &[Script], report: &mut Report) {
    for script in scripts {
        check_script(content, ids, script.effect, script.site, None, report);
    }
}

fn check_script(
    content: &Content,
    ids: &Ids,
    script: &Spanned<Effect>,
    site: Site,
    used_at: Option<Span>,
    report: &mut Report,
) {
    script.walk(&mut |effect, span| {
        check_place(effect, span, site, used_at, report);
        check_numbers(content, effect, span, report);
        if let Effect::Sequence { steps } = effect {
            check_order(steps.entries(), site, report);
        }
        if let Some(named) = content.used_by(effect, ids) {
            check_script(content, ids, named, site, used_at.or(Some(span)), report);
        }
    });
}

/// Where the effect can act, and the part of it that says so if that is not its kind.
fn place_of(effect: &Effect) -> (Place, Option<Span>) {
    match effect {
        Effect::ApplyKeyword { target, .. } if target.get() == Some(&KeywordTarget::Itself) => {
            (Place::HeldHazard, Some(target.span))
        }
        Effect::KeywordGate { zone, .. } if zone.get() == Some(&KeywordZone::Itself) => {
            (Place::HeldHazard, Some(zone.span))
        }
        _ => (effect.variant().place, None),
    }
}

fn check_place(
    effect: &Effect,
    span: Span,
    site: Site,
    used_at: Option<Span>,
    report: &mut Report,
) {
    let (place, cause) = place_of(effect);
    let fits = match place {
        Place::Anywhere => true,
        Place::PlayerCard => site == Site::Played,
        Place::Hook => site != Site::Played,
        // A keyword on `self` needs only a card in hand.
        Place::HeldHazard => {
            site.holds_its_hazard() || cause.is_some() && matches!(site, Site::Trigger { .. })
        }
    };
    let Some(rule) = place.rule().filter(|_| !fits) else { return };
    let here = match site {
        Site::Played => "on a player card".to_owned(),
        Site::Hook(hook) => format!("in `{}`", hook.word()),
        Site::Trigger { .. } => "in this trigger".to_owned(),
        Site::Passive => "in a passive".to_owned(),
    };
    let instead = match effect {
        Effect::DestroySelf if site == Site::Played => {
            "; a player card leaves the run with \"exhaust\": true"
        }
        Effect::RecallPlayerDiscard { .. } => "; a player card uses `ReturnPlayerDiscardToTop`",
        Effect::ReturnPlayerDiscardToTop { .. } => "; a hook uses `RecallPlayerDiscard`",
        Effect::DealProgress { .. }
        | Effect::DealProgressScaled { .. }
        | Effect::DealProgressAll { .. } => "; `Hit` works anywhere",
        _ => "",
    };
    let what =
        format!("`{}`{}", effect.variant().json, if cause.is_some() { " on `self`" } else { "" });
    // The same words for each `Use`, so that the mistake is reported once.
    let message =
        format!("{what} can do nothing {}", used_at.map_or(&*here, |_| "where it is used"));
    let diagnostic = report
        .add(Code::MisplacedEffect, cause.unwrap_or(span), message)
        .help(format!("it works {rule}{instead}"));
    if let Some(used_at) = used_at {
        diagnostic.also(used_at, format!("it is used {here}"));
    }
}

fn check_numbers(content: &Content, effect: &Effect, span: Span, report: &mut Report) {
    let mut idle =
        |message: &str, help: &str| _ = report.add(Code::IdleEffect, span, message).help(help);
    match effect {
        Effect::ReturnWorldCards { min, max }
        | Effect::DestroyCardInHand { min, max }
        | Effect::ReturnPlayerDiscardToTop { min, max } => {
            check_bounds(("min", min), ("max", max), report);
        }
        Effect::Choose { min, max, .. } => check_bounds(("min", min), ("max", max), report),
        Effect::Change { by, .. } | Effect::ChangeKeyword { by, .. } if by.number() == Some(0) => {
            idle("a `by` of 0 changes nothing", "write the change, such as -1")
        }
        Effect::OfferBoon { pool, offered_count, choose_count, .. } => {
            check_bounds(("chooseCount", choose_count), ("offeredCount", offered_count), report);
            check_offer(content, pool, (offered_count.number(), offered_count.span), report);
        }
        Effect::Draw { player, world }
            if player.number() == Some(0) && world.number() == Some(0) =>
        {
            idle("this `Draw` draws nothing", "give it a `player` or a `world` count");
        }
        Effect::DealProgress { base, bonus } | Effect::DealProgressAll { base, bonus }
            if base.number() == Some(0) && matches!(bonus.get(), Some(None)) =>
        {
            idle("this deals no progress", "raise `base`, or give it a `bonus`");
        }
        _ => {}
    }
}

fn check_bounds<const LEAST: i64, const MOST: i64>(
    (low_name, low): (&str, &Spanned<Formula<LEAST, MOST>>),
    (high_name, high): (&str, &Spanned<Formula<1, MOST>>),
    report: &mut Report,
) {
    if let Some((least, most)) =
        low.number().zip(high.number()).filter(|(least, most)| least > most)
    {
        let message = format!("`{low_name}` is {least}, which is above `{high_name}`");
        report
            .add(Code::MinAboveMax, low.span, message)
            .also(high.span, format!("`{high_name}` is {most}"))
            .help(format!("lower `{low_name}` or raise `{high_name}`"));
    }
}

pub fn check_offer(
    content: &Content,
    pool: &Spanned<PoolRef>,
    (offered, span): (Option<i64>, Span),
    report: &mut Report,
) {
    if let Some(id) = pool.id()
        && let Some(cards) = content.pools.get(id).map(|pool| &pool.cards)
        && let Some((size, count)) = cards.whole().map(<[_]>::len).zip(offered)
        && count > size as i64
    {
        let message = format!(
            "{count} cards are offered, but {} has {}",
            quoted(id),
            counted(size, "card", "cards")
        );
        report.add(Code::OfferLargerThanPool, span, message).also(cards.span, "the pool");
    }
}

/// Nothing follows a win, and nothing can be done to a hazard that has destroyed itself.
fn check_order(steps: &[Spanned<Effect>], site: Site, report: &mut Report) {
    let from = |is_it: fn(&Effect) -> bool| {
        let index = steps.iter().position(|step| step.get().is_some_and(is_it))?;
        steps[index..].split_first()
    };
    if let Some((win, [next, ..])) = from(|step| matches!(step, Effect::SurviveWorld)) {
        report
            .add(Code::IdleEffect, next.span, "this step never resolves")
            .also(win.span, "the run ends here")
            .help("make `SurviveWorld` the last step");
    } else if let Some((gone, later)) = from(|step| matches!(step, Effect::DestroySelf))
        && site.holds_its_hazard()
    {
        for step in later {
            step.walk(&mut |effect, span| {
                if let (Place::HeldHazard, cause) = place_of(effect) {
                    report
                        .add(
                            Code::IdleEffect,
                            cause.unwrap_or(span),
                            "the hazard is no longer in hand at this step",
                        )
                        .also(gone.span, "it leaves here")
                        .help("make `DestroySelf` the last step that concerns it");
                }
            });
        }
    }
}
