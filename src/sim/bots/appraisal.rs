//! What each card is worth in a world, estimated from its effects alone.

use super::judge::Judge;
use super::prices::Value;
use crate::content::{Effect, Template, WorldId};

/// Cards name each other, so the estimates are refined a few times over.
const ROUNDS: usize = 4;

#[derive(Clone)]
pub struct Appraisal {
    pub(super) world: WorldId,
    /// By [`Template::index`].
    cards: Vec<Worth>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    /// Of one more copy: in the deck, or to be faced.
    pub copy: Value,
    /// A player card that can deal progress.
    pub strikes: bool,
    /// A hazard that removes itself at the end of the turn.
    pub leaves: bool,
}

impl Appraisal {
    pub fn of(world: WorldId) -> Self {
        let mut appraisal = Self { world, cards: Template::all().map(traits).collect() };
        for _ in 0..ROUNDS {
            let judge = Judge::in_general(&appraisal);
            let copies: Vec<_> = Template::all().map(|template| judge.copy_of(template)).collect();
            appraisal.cards.iter_mut().zip(copies).for_each(|(worth, copy)| worth.copy = copy);
        }
        appraisal
    }

    #[inline]
    pub(super) fn card(&self, template: impl Into<Template>) -> Worth {
        self.cards[template.into().index()]
    }
}

fn traits(template: Template) -> Worth {
    let mut worth = Worth::default();
    match template {
        Template::Player(card) => card.def().effect.walk(&mut |effect| {
            worth.strikes |= matches!(
                effect,
                Effect::DealProgress { .. }
                    | Effect::DealProgressScaled { .. }
                    | Effect::DealProgressAll { .. }
            );
        }),
        Template::Hazard(card) => card
            .def()
            .on_end_of_turn
            .walk(&mut |effect| worth.leaves |= *effect == Effect::DestroySelf),
    }
    worth
}
