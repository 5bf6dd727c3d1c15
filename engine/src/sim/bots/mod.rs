//! The bots. Each is given only a [`View`], and none names a card or a world.

mod appraisal;
pub(super) mod greedy;
mod judge;
mod prices;
mod search;

use serde::{Deserialize, Serialize};

pub use appraisal::Appraisal;
pub use search::Search;

use crate::rules::{Action, Rng, View};

/// From the weakest to the strongest.
#[derive(
    Clone,
    Copy,
    PartialEq,
    Eq,
    Debug,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Policy {
    /// Any legal action, each as likely as another
    Random,
    /// Throws away every hazard that it may, and spends its cards on the rest
    Discard,
    /// A fast, sensible player
    Greedy,
    /// Tree search over reshuffled hidden cards
    Search,
}

impl Policy {
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// None once the run is over.
    #[inline(always)]
    pub fn choose(self, view: View, appraisal: &Appraisal, rng: &mut Rng) -> Option<Action> {
        match self {
            Self::Random => view.actions().get(rng.below(view.actions().len())),
            Self::Discard => first_discard(view).or_else(|| greedy::choose(view, appraisal)),
            Self::Greedy => greedy::choose(view, appraisal),
            Self::Search => Search::decide(view, appraisal, rng.next_u64()),
        }
    }
}

fn first_discard(view: View) -> Option<Action> {
    view.actions().iter().find(|action| matches!(action, Action::Discard(_)))
}
