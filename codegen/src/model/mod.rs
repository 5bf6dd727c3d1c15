//! Content as authors wrote it, with places and holes. The shapes are defined in the engine's `content/shapes`, and
//! expanded here with the macros of this module.

#[macro_use]
mod macros;

mod card;
mod files;
mod scenario;
mod short_forms;

pub use card::{Card, Pool, Upgrade};
pub use doorwalker_engine::content::Hook;
pub use files::*;
pub use scenario::{Expectation, GivenCounters, OrId};

use crate::read::{Fields, Node, Read, Reader};
use crate::shape::*;

const RETIRED_EFFECTS: &[(&str, &str)] =
    &[("AddWorldCardToTop", "it was replaced: write `AddWorldCardToDeck` with \"bTop\": true")];

doorwalker_engine::number_shapes!();
doorwalker_engine::asset_shapes!();
doorwalker_engine::card_shapes!();
doorwalker_engine::hazard_shapes!();
doorwalker_engine::effect_shapes!();
doorwalker_engine::rule_shapes!();
doorwalker_engine::progression_shapes!();
doorwalker_engine::world_shapes!();
doorwalker_engine::walk_shapes!();
doorwalker_engine::palette_shapes!();
doorwalker_engine::scenario_shapes!();

macro_rules! built_in_ids {
    ($($field:ident: $type:ident = $id:literal $(as $role:ident)?,)+) => {
        #[allow(dead_code, reason = "the checks name only some")]
        pub struct BuiltInIds { $(pub $field: &'static str,)+ }

        /// The id of what fills each field of the engine's `BuiltIns`.
        pub const BUILT_IN: BuiltInIds = BuiltInIds { $($field: $id,)+ };
    };
}

doorwalker_engine::each_built_in!(built_in_ids);

impl Spanned<Effect> {
    /// The effects directly inside this one.
    pub fn children(&self) -> Vec<&Self> {
        self.nearest()
    }

    /// Visits this effect and all inside it that could be read, parents first.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Effect, crate::source::Span)) {
        if let Some(effect) = self.get() {
            visit(effect, self.span);
        }
        self.children().into_iter().for_each(|child| child.walk(visit));
    }
}
