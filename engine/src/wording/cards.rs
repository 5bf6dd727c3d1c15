//! A whole card in words: its rules, keywords and cost, and what else it names.

use strum::VariantArray;

use super::text::plural;
use super::{Detail, Term, Text, Voice, effect, hook_term};
use crate::content::{Hook, KeywordRef, Tables, Template, WorldRef, find_all};
use crate::rules::{CardId, Cost, HandKeyword};

/// One paragraph of a card's rules.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct RuleLine {
    /// Head the line with this hook's [`hook_term`].
    pub hook: Option<Hook>,
    pub text: Text,
}

impl RuleLine {
    /// The line with its hook spelt out.
    pub fn headed(&self) -> Text {
        text![self.hook.map(|hook| text![hook_term(hook), ": "].capitalised()), self.text.clone()]
    }
}

/// The rules of a card as it plays in `world`. Keywords and cost are not among them.
pub fn card_rules(
    tables: &'static Tables,
    template: Template,
    world: Option<WorldRef>,
    detail: Detail,
) -> Vec<RuleLine> {
    let voice = Voice {
        tables,
        detail,
        world: world.or(template.world(tables)),
        forced: template.is_hazard(),
    };
    let line = |hook, text| RuleLine { hook, text };
    let note = |applies: bool, text: Text| line(None, applies.then_some(text).into());
    let full = detail == Detail::Full;
    let mut lines = Vec::new();
    match template {
        Template::Player(card) => {
            let card = &tables[card];
            lines.push(line(None, effect(&card.effect, voice)));
            lines.push(note(
                card.exhaust,
                text![Term::EXHAUST, full.then_some(": once played, it leaves the run")].sentence(),
            ));
            lines.push(note(
                !card.can_destroy && full,
                text!["It cannot be destroyed or snatched."],
            ));
        }
        Template::Hazard(card) => {
            let card = &tables[card];
            lines.extend(
                Hook::VARIANTS.iter().map(|&hook| line(Some(hook), effect(card.hook(hook), voice))),
            );
            lines.push(note(
                !card.discardable,
                text![if full { "It cannot be discarded." } else { "No discarding." }],
            ));
            lines.push(note(!card.can_exile && full, text!["It cannot be exiled."]));
        }
    }
    lines.retain(|line| !line.text.is_empty());
    lines
}

/// The first of each.
fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut list = Vec::new();
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
    list
}

/// The other cards that a card names or can offer in `world`, in the order of its rules.
pub fn named_cards(tables: &Tables, template: Template, world: WorldRef) -> Vec<Template> {
    distinct(
        tables
            .cards_named_by(template.def(tables), Some(world))
            .into_iter()
            .filter(|&card| card != template),
    )
}

/// The keywords that a card carries or its rules name.
pub fn named_keywords(tables: &Tables, template: Template) -> Vec<KeywordRef> {
    let carried = template.keywords(tables).iter().map(|value| value.keyword);
    distinct(carried.chain(find_all(template.def(tables)).into_iter().copied()))
}

/// "Slow", "Bargaining 2".
pub fn keyword_label(tables: &Tables, keyword: KeywordRef, value: u8) -> Text {
    text![Text::keyword(tables, keyword), tables[keyword].takes_value.then(|| text![" ", value])]
}

/// "Bargaining 2 (2 turns left)".
pub fn keyword_status(
    tables: &Tables,
    HandKeyword { keyword, authored, applied }: HandKeyword,
) -> Text {
    let fades = applied > 0 && !tables[keyword].persistent;
    let lifetime = match authored {
        _ if !fades => None,
        0 => Some(format!(" ({} left)", plural(applied, "turn"))),
        _ => Some(format!(" (back to {authored} in {})", plural(applied, "turn"))),
    };
    text![keyword_label(tables, keyword, authored + applied), lifetime]
}

/// "4 + 2 from Bargaining on The Ledger Never Closes", or nothing if `card` costs what is printed on it.
pub fn cost_reasons(tables: &Tables, card: CardId, cost: &Cost) -> Option<Text> {
    let fracture = (cost.fracture > 0).then(|| text!["+ ", cost.fracture, " from Fractures"]);
    let taxes = cost.taxes.iter().map(|tax| {
        let amount =
            format!("{} {} from ", if tax.amount < 0 { '−' } else { '+' }, tax.amount.abs());
        if tax.carrier.id == card {
            text![amount, "its own ", Text::keyword(tables, tax.keyword)]
        } else if tax.carrier.concealed {
            text![amount, "a concealed hazard"]
        } else {
            text![
                amount,
                Text::keyword(tables, tax.keyword),
                " on ",
                tax.carrier.template.map(|card| Text::card(tables, card))
            ]
        }
    });
    let reasons = Text::join(fracture.into_iter().chain(taxes), " ");
    let sum = i32::from(cost.printed)
        + i32::from(cost.fracture)
        + cost.taxes.iter().map(|tax| tax.amount).sum::<i32>();
    (!reasons.is_empty())
        .then(|| text![cost.printed, " ", reasons, (sum < 1).then_some(", but at least 1")])
}
