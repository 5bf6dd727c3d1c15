//! The standing rules of a run: a world's passive effect and its Fracture levels.

use super::{Detail, Text, Voice, effect, keyword_label, meter_term, passives};
use crate::content::{
    Effect, FractureLevel, FractureModifier, HazardRef, KeywordRef, Tables, World, WorldRef,
};

fn voice(tables: &'static Tables, world: WorldRef) -> Voice<'static> {
    Voice::new(tables, Some(world), Detail::Full).forced(true)
}

fn passive(tables: &'static Tables, passive: &Effect, world: WorldRef) -> Text {
    text!["At the end of each turn: ", effect(passive, voice(tables, world))]
}

/// What a world does by itself.
pub fn world_passive(tables: &'static Tables, world: WorldRef) -> Option<Text> {
    let World { on_end_of_turn_passive: effect, triggers, modifiers, .. } = &tables[world];
    let each_turn = (!effect.is_none()).then(|| passive(tables, effect, world));
    let rules = each_turn.into_iter().chain(passives(triggers, modifiers, voice(tables, world)));
    Some(Text::join(rules, " ")).filter(|rules| !rules.is_empty())
}

/// The rules that a Fracture level adds to `world`.
pub fn fracture_rule(tables: &'static Tables, level: &FractureLevel, world: WorldRef) -> Text {
    if let Some(words) = level.description {
        return text![words];
    }
    let more = passives(level.triggers, level.modifiers, voice(tables, world));
    Text::join([fracture_modifier(tables, &level.modifier, world)].into_iter().chain(more), " ")
}

fn fracture_modifier(
    tables: &'static Tables,
    modifier: &FractureModifier,
    world: WorldRef,
) -> Text {
    let copies =
        |count: u8| text![count, if count == 1 { " extra copy of " } else { " extra copies of " }];
    match *modifier {
        FractureModifier::None => Text::default(),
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
