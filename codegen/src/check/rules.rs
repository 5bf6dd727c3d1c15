//! Triggers, modifiers and counters: fields that go together.

use crate::diagnostic::{Code, Report, quoted};
use crate::expression::is_reserved;
use crate::model::{Card, Counter, Modified, Modifier, Trigger, When};
use crate::resolve::{Content, Entry};
use crate::shape::Spanned;

pub fn check(content: &Content, report: &mut Report) {
    for owner in super::owners(content) {
        for trigger in owner.triggers.values() {
            check_watched_counter(trigger, report);
            check_own(trigger, owner.who.has_self(), report);
        }
        owner.modifiers.entries().iter().for_each(|modifier| _ = check_modifier(modifier, report));
    }
    content.counters.iter().for_each(|(entry, counter)| _ = check_counter(entry, counter, report));
    for card in content.cards.iter().filter_map(|(_, card)| Card::as_player(card)) {
        if card.stays.get() == Some(&true) && card.exhaust.get() == Some(&true) {
            report
                .add(Code::FieldsDisagree, card.stays.span, "a card cannot both stay and exhaust")
                .also(card.exhaust.span, "it leaves the run")
                .help("keep one of the two");
        }
    }
}

fn check_watched_counter(
    Trigger { when, counter, .. }: &Trigger,
    report: &mut Report,
) -> Option<()> {
    match (*when.get()? == When::Changed, counter.get()?.is_some()) {
        (true, false) => report
            .add(Code::MissingField, when.span, "this `changed` trigger has no `counter`")
            .help("add one, such as \"counter\": \"hp\""),
        (false, true) => report
            .add(Code::FieldsDisagree, counter.span, "only a `changed` trigger has a `counter`")
            .help("remove it, or test the counter in `if`"),
        _ => return None,
    };
    None
}

fn check_own(trigger: &Trigger, has_self: bool, report: &mut Report) -> Option<()> {
    let (when, span) = (trigger.when.get()?, trigger.own.span);
    let fault = match (*trigger.own.get()?, has_self, when.binds().0) {
        (true, false, _) => "only a card, or a keyword on one, has events of its `own`".to_owned(),
        (true, _, false) => format!("`{}` is no card's `own` event", when.word()),
        _ => return None,
    };
    report.add(Code::FieldsDisagree, span, fault).help("remove `own`");
    None
}

fn check_modifier(written: &Spanned<Modifier>, report: &mut Report) -> Option<()> {
    let Modifier { changes, counter, of, by, .. } = written.get()?;
    let has_counter = counter.get()?.is_some();
    match (*changes.get()?, of.get()?.is_some()) {
        (Modified::Gain, _) if !has_counter => report
            .add(Code::MissingField, changes.span, "this `gain` modifier has no `counter`")
            .help("add one, such as \"counter\": \"brace\""),
        (number, _) if has_counter && number != Modified::Gain => report
            .add(Code::FieldsDisagree, counter.span, "only a `gain` modifier has a `counter`")
            .help("remove it, or test the counter in `if`"),
        (number @ (Modified::Usable | Modified::Retain), true)
            if by.get().is_some() && by.number().is_none() =>
        {
            report
                .add(
                    Code::FieldsDisagree,
                    by.span,
                    format!("`{}` is yes or no, so its `by` cannot be computed", number.word()),
                )
                .help("write 1 or -1, and put the test in `if`")
        }
        (number @ (Modified::Cost | Modified::Usable | Modified::Retain), false) => report
            .add(
                Code::MissingField,
                changes.span,
                format!("this `{}` modifier has no `of`", number.word()),
            )
            .help("say which cards, such as \"of\": \"hand.players()\" or \"self\""),
        (number, true) if !number.is_of_a_card() => report
            .add(
                Code::FieldsDisagree,
                of.span,
                format!("`{}` is not a number of any card, so it takes no `of`", number.word()),
            )
            .help("remove it, or test the cards in `if`"),
        _ if by.number() == Some(0) => report
            .add(Code::IdleEffect, by.span, "a `by` of 0 changes nothing")
            .help("write the change, such as -1"),
        _ => return None,
    };
    None
}

fn check_counter(entry: &Entry<Counter>, counter: &Counter, report: &mut Report) -> Option<()> {
    let id = &entry.id;
    let is_snake_case = id.starts_with(|first: char| first.is_ascii_lowercase())
        && id
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_');
    if !is_snake_case {
        let plain = crate::scaffold::file_stem(id).replace('-', "_");
        report
            .add(
                Code::BadId,
                entry.span,
                format!("a counter's id is in snake case, which {} is not", quoted(id)),
            )
            .help(format!("write `{plain}`; its `name` is what the player sees"));
    } else if is_reserved(id) {
        report
            .add(
                Code::BadId,
                entry.span,
                format!("{} already means something in an expression", quoted(id)),
            )
            .help("choose another id; its `name` may stay the same");
    }
    let (start, min, max) = (counter.start.number()?, counter.min.number()?, counter.max.number()?);
    if min >= max {
        report.add(
            Code::MinAboveMax,
            counter.min.span,
            format!("`min` is {min} and `max` is {max}, so it can never move"),
        );
    } else if !(min..=max).contains(&start) {
        report
            .add(
                Code::MinAboveMax,
                counter.start.span,
                format!("`start` is {start}, but the counter runs from {min} to {max}"),
            )
            .help("give it a `start` in that range");
    }
    None
}
