//! The prompts of a first run.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Term, Text};
use crate::content::{BuiltIns, Hook, Tables, Template};
use crate::rules::{Action, View};

/// The most pressing first.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "camelCase")]
pub enum Lesson {
    Walker,
    Play,
    Discard,
    EndTurn,
    Goal,
    Park,
    Pinned,
}

impl Lesson {
    /// Whether this is a moment at which it makes sense.
    pub fn applies(self, view: View) -> bool {
        let BuiltIns { walker, door, .. } = view.tables().built_in;
        let can = |wanted: fn(Action) -> bool| view.actions().iter().any(wanted);
        match self {
            Self::Play => {
                view.hazards().count() > 0 && can(|action| matches!(action, Action::Play(_)))
            }
            Self::Discard => view.turn() <= 3 && can(|action| matches!(action, Action::Discard(_))),
            Self::EndTurn => true,
            Self::Goal => view.turn() == 2,
            Self::Park => view.hazards().any(|card| match card.template() {
                Some(Template::Hazard(hazard)) if hazard == walker || hazard == door => false,
                Some(Template::Hazard(hazard)) => {
                    view.tables()[hazard].hook(Hook::EndOfTurn).is_none()
                }
                _ => false,
            }),
            Self::Pinned => !view.world_pile().top.is_empty() || !view.draw_pile().top.is_empty(),
            Self::Walker => view.hazards().any(|card| card.template() == Some(walker.into())),
        }
    }

    pub fn text(self, tables: &Tables) -> Text {
        match self {
            Self::Play => text![
                "The cards above are hazards. Click one of yours, then a hazard, to deal ",
                Term::PROGRESS,
                ". Reach its cost within one turn to clear it."
            ],
            Self::Discard => text![
                "A hazard that you cannot clear can be discarded, for no energy. Point at its Discard button first, to see what that sets off."
            ],
            Self::EndTurn => text![
                "When you are done, end the turn. Your cards are replaced and your ",
                Term::ENERGY,
                " is kept. Hazards stay and act: the note on the right says how."
            ],
            Self::Goal => text![
                "Each hazard that you keep is a card that you do not draw. Work through three acts of the world pile to reach the Walker and his Door."
            ],
            Self::Park => text![
                "A hazard that does nothing at the end of a turn can be parked in your hand. While you hold any, you draw one new hazard a turn, not two."
            ],
            Self::Pinned => text![
                "A card that lies face up on a pile at the left is pinned there: you will draw it next."
            ],
            Self::Walker => text![
                "Discard ",
                Text::card(tables, tables.built_in.walker),
                " and the ",
                Text::card(tables, tables.built_in.door),
                " is shuffled into the world pile. Clear the Door to ",
                Term::WIN,
                "."
            ],
        }
    }
}
