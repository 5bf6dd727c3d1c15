//! A card as its template makes it.

use std::sync::LazyLock;

use super::needs::mark_needs;
use super::state::{Instance, Mark, Marks};
use crate::content::Template;

#[inline(always)]
pub(super) fn printed(template: Template) -> Instance {
    // It follows from the content alone, and is worked out once.
    static CARDS: LazyLock<Vec<Instance>> =
        LazyLock::new(|| Template::all().map(work_out).collect());
    CARDS[template.index()]
}

fn work_out(template: Template) -> Instance {
    let marks = Marks::default();
    let (cost, marks) = match template {
        Template::Player(card) => {
            let card = card.def();
            let marks = marks
                .with(Mark::Player, true)
                .with(Mark::Destroyable, card.can_destroy)
                .with(Mark::CostsEnergy, card.energy_cost > 0)
                .with(Mark::NeedsCloserLook, card.energy_cost > 1);
            (card.energy_cost, mark_needs(&card.effect, marks))
        }
        Template::Hazard(card) => {
            let card = card.def();
            let marks = marks
                .with(Mark::Hazard, true)
                .with(Mark::Discardable, card.discardable)
                .with(Mark::ActsOnDraw, !card.on_draw.is_none())
                .with(Mark::ActsAtEndOfTurn, !card.on_end_of_turn.is_none());
            (card.cost, marks)
        }
    };
    let mut instance = Instance::new(template, cost, 0, marks);
    for value in template.keywords().iter() {
        instance.carry(value.keyword, true);
    }
    instance
}
