//! The cards that play can lead to.

use std::collections::BTreeSet;

use super::{Part, Tables, Template, WorldRef};

impl Tables {
    /// The cards that some parts name, and all that those name in turn, in a run of `world`.
    pub fn reach(&self, roots: &[&dyn Part], world: WorldRef) -> BTreeSet<Template> {
        let mut pending: Vec<_> =
            roots.iter().flat_map(|&root| self.cards_named_by(root, Some(world))).collect();
        let mut reached = BTreeSet::new();
        while let Some(card) = pending.pop() {
            if reached.insert(card) {
                pending.extend(self.cards_named_by(card.def(self), Some(world)));
            }
        }
        reached
    }
}
