//! The choice that the engine makes unasked, since only one branch is open (A4).

use super::View;
use crate::content::Effect;
use crate::rules::Need;

impl View<'_> {
    /// If the card at a place opens with a choice that has one answer: each branch, and the need that locks it.
    pub fn sole_branch(self, place: u8) -> Option<Vec<(&'static Effect, Option<Need>)>> {
        let mut effect = &self.tables().def(self.card(place)?.player_card()?).effect;
        while let Effect::Sequence { steps } = effect {
            effect = steps.first()?;
        }
        let Effect::Modal { branches } = effect else { return None };
        let context = self.run.context_of(place);
        let branches: Vec<_> =
            branches.iter().map(|branch| (branch, self.run.unmet_need(branch, context))).collect();
        (branches.iter().filter(|(_, need)| need.is_none()).count() == 1).then_some(branches)
    }
}
