//! The standing rules of a run: a world's passive effect and its Fracture levels.

use super::{Detail, Text, Voice, effect, keyword_label, meter_term};
use crate::content::{Effect, FractureModifier, HazardId, KeywordId, WorldId};

fn passive(passive: &Effect, world: WorldId) -> Text {
    text![
        "At the end of each turn: ",
        effect(passive, Voice { detail: Detail::Full, world: Some(world), forced: true })
    ]
}

pub fn world_passive(world: WorldId) -> Option<Text> {
    let effect = &world.def().on_end_of_turn_passive;
    (!effect.is_none()).then(|| passive(effect, world))
}

/// The rule that a Fracture level adds to `world`.
pub fn fracture_rule(modifier: &FractureModifier, world: WorldId) -> Text {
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
                selection(with_keyword, templates),
                " has ",
                keyword_label(keyword.keyword, keyword.value)
            ]
        }
        FractureModifier::HazardCost { amount, with_keyword, templates } => {
            text![selection(with_keyword, templates), " costs ", amount, " more to clear"]
        }
        FractureModifier::ExtraActCards { act, template, count } => {
            text!["act ", act, " holds ", copies(count), template.unwrap_or(world.def().threat)]
        }
        FractureModifier::ExtraDeckCards { template, count } => {
            text!["your deck starts with ", copies(count), template]
        }
        FractureModifier::Passive { ref effect } => return passive(effect, world),
    }
    .sentence()
}

fn selection(with_keyword: Option<KeywordId>, templates: &[HazardId]) -> Text {
    let named = Text::join(templates.iter().map(|&hazard| hazard.into()), " and every ");
    let hazards = if templates.is_empty() { text!["hazard"] } else { named };
    text!["every ", hazards, with_keyword.map(|keyword| text![" with ", keyword])]
}
