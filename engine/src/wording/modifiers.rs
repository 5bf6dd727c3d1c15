//! The standing rules of a run: a world's passive effect and its Fracture levels.

use super::{Detail, Text, Voice, effect, keyword_label, meter_term};
use crate::content::{Effect, FractureModifier, HazardRef, KeywordRef, Tables, WorldRef};

fn passive(tables: &'static Tables, passive: &Effect, world: WorldRef) -> Text {
    text![
        "At the end of each turn: ",
        effect(passive, Voice { tables, detail: Detail::Full, world: Some(world), forced: true })
    ]
}

pub fn world_passive(tables: &'static Tables, world: WorldRef) -> Option<Text> {
    let effect = &tables[world].on_end_of_turn_passive;
    (!effect.is_none()).then(|| passive(tables, effect, world))
}

/// The rule that a Fracture level adds to `world`.
pub fn fracture_rule(
    tables: &'static Tables,
    modifier: &FractureModifier,
    world: WorldRef,
) -> Text {
    let copies =
        |count: u8| text![count, if count == 1 { " extra copy of " } else { " extra copies of " }];
    match *modifier {
        FractureModifier::StartingStat { stat, amount } => {
            text![
                "start with ",
                amount.unsigned_abs(),
                if amount < 0 { " less " } else { " more " },
                meter_term(stat.into())
            ]
        }
        FractureModifier::HazardKeyword { keyword, with_keyword, templates } => {
            text![
                selection(tables, with_keyword, templates),
                " has ",
                keyword_label(tables, keyword.keyword, keyword.value)
            ]
        }
        FractureModifier::HazardCost { amount, with_keyword, templates } => {
            text![selection(tables, with_keyword, templates), " costs ", amount, " more to clear"]
        }
        FractureModifier::ExtraActCards { act, template, count } => {
            text![
                "act ",
                act,
                " holds ",
                copies(count),
                Text::card(tables, template.unwrap_or(tables[world].threat))
            ]
        }
        FractureModifier::ExtraDeckCards { template, count } => {
            text!["your deck starts with ", copies(count), Text::card(tables, template)]
        }
        FractureModifier::Passive { ref effect } => return passive(tables, effect, world),
    }
    .sentence()
}

fn selection(
    tables: &'static Tables,
    with_keyword: Option<KeywordRef>,
    templates: &[HazardRef],
) -> Text {
    let named =
        Text::join(templates.iter().map(|&hazard| Text::card(tables, hazard)), " and every ");
    let hazards = if templates.is_empty() { text!["hazard"] } else { named };
    text![
        "every ",
        hazards,
        with_keyword.map(|keyword| text![" with ", Text::keyword(tables, keyword)])
    ]
}
