//! The Walk's questions, Doors and options, in words.

use super::text::plural;
use super::{Detail, Text, Voice, effect, fracture_rule};
use crate::content::{EncounterOption, Tables};
use crate::rules::walk::LARGEST_DECK;
use crate::rules::{Crossing, Leg, View};

pub(super) fn prompt(view: View, crossing: &Crossing) -> Text {
    let tables = view.tables();
    match *crossing {
        Crossing::Through => text!["The Door is open."],
        Crossing::Keepsake { is_bonus: false } => text!["Choose a keepsake to carry through."],
        Crossing::Keepsake { is_bonus: true } => {
            text!["You cleared the Walker. Choose a second keepsake."]
        }
        Crossing::Pack { left } => text!["Pack up to ", plural(left, "card"), " that you found."],
        Crossing::MakeRoom { found, .. } => text![
            format!("Your deck holds {LARGEST_DECK} cards. Leave one behind to pack "),
            Text::card(tables, found),
            "."
        ],
        Crossing::Encounter(encounter) => {
            text![tables[encounter].name, ". ", tables[encounter].text]
        }
        Crossing::Doors(ref doors) if doors.len() == 1 => text!["One Door is left."],
        Crossing::Doors(_) => text!["Choose a Door."],
    }
}

/// `answer` is none for Done.
pub(super) fn label(view: View, crossing: &Crossing, answer: Option<usize>) -> Text {
    let tables = view.tables();
    let card = || view.crossing_cards().get(answer?).map(|&card| Text::card(tables, card));
    match (crossing, answer) {
        (Crossing::Through, _) => text!["Step through"],
        (Crossing::MakeRoom { .. }, None) => text!["Back"],
        (_, None) => text!["Done"],
        (Crossing::Keepsake { .. }, _) => text!["Carry ", card()],
        (Crossing::Pack { .. }, _) => text!["Pack ", card()],
        (Crossing::MakeRoom { .. }, _) => text!["Leave ", card(), " behind"],
        (&Crossing::Encounter(encounter), Some(index)) => {
            text![tables[encounter].options.get(index).map(|option| option.label)]
        }
        (Crossing::Doors(doors), Some(index)) => {
            text!["Enter ", doors.get(index).map(|door| tables[door.world].meta.name)]
        }
    }
}

/// What an option costs and gives.
pub fn option_rules(tables: &'static Tables, option: &EncounterOption) -> Text {
    let voice = Voice::new(tables, None, Detail::Full).forced(true);
    option.detail.map_or_else(|| effect(&option.effect, voice), |detail| text![detail])
}

/// One thing that a Door shows.
pub struct DoorSign {
    /// "Twist", "Boss", "Prize" or "He carries".
    pub heading: &'static str,
    pub name: &'static str,
    pub detail: Text,
}

/// A Door's twist, boss and prize. The last Door shows the rules that the Walker has collected.
pub fn door_signs(view: View, door: &Leg) -> Vec<DoorSign> {
    let tables = view.tables();
    let rule = |heading, rule: &'static _, world| DoorSign {
        heading,
        name: (rule as &crate::content::FractureLevel).name,
        detail: fracture_rule(tables, rule, world),
    };
    let mut signs = Vec::from_iter(door.twist.map(|twist| rule("Twist", twist, door.world)));
    signs.extend(door.boss(tables).first().map(|&boss| DoorSign {
        heading: "Boss",
        name: tables[boss].name,
        detail: text![tables[boss].flavour],
    }));
    signs.extend(door.prize.map(|prize| DoorSign {
        heading: "Prize",
        name: tables[prize].name,
        detail: option_rules(tables, &tables[prize].options[0]),
    }));
    let burdens = view.journey().into_iter().flat_map(|journey| journey.burdens(tables));
    let burdens = burdens.filter(|_| door.route(tables).is_none());
    signs.extend(burdens.map(|(_, burden)| rule("He carries", burden, door.world)));
    signs
}
