//! What each card is worth in a world, estimated from its effects alone.

use super::judge::Judge;
use super::prices::Value;
use crate::content::{Effect, Tables, Template, WorldRef, find_all};

/// Cards name each other, so the estimates are refined a few times over.
const ROUNDS: usize = 4;

#[derive(Clone)]
pub struct Appraisal {
    pub(super) tables: &'static Tables,
    pub(super) world: WorldRef,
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
    pub fn of(tables: &'static Tables, world: WorldRef) -> Self {
        let mut appraisal = Self {
            tables,
            world,
            cards: tables.templates().map(|card| traits(tables, card)).collect(),
        };
        for _ in 0..ROUNDS {
            let judge = Judge::in_general(&appraisal);
            let copies: Vec<_> =
                tables.templates().map(|template| judge.copy_of(template)).collect();
            appraisal.cards.iter_mut().zip(copies).for_each(|(worth, copy)| worth.copy = copy);
        }
        appraisal
    }

    #[inline]
    pub(super) fn card(&self, template: impl Into<Template>) -> Worth {
        self.cards[template.into().index(self.tables)]
    }
}

fn traits(tables: &Tables, template: Template) -> Worth {
    let deals = |effect: &Effect| {
        matches!(effect, Effect::DealProgress { .. } | Effect::DealProgressAll { .. })
    };
    match template {
        Template::Player(card) => Worth {
            strikes: find_all(&tables[card].effect).into_iter().any(deals),
            ..Worth::default()
        },
        Template::Hazard(card) => Worth {
            leaves: find_all(&tables[card].on_end_of_turn).contains(&&Effect::DestroySelf),
            ..Worth::default()
        },
    }
}
