//! What holds for the whole of a run: its world, blessings and Fracture levels, and each card as they make it (M3, M6).

use std::fmt;

use super::needs::{Need, needs_of};
use super::state::{Instance, Mark, Marks};
use super::{HAND_SIZE, Run, Setup, Strike};
use crate::content::{
    BlessingEffect, BlessingRef, FractureLevel, FractureModifier, HazardRef, KeywordRef,
    KeywordValue, Tables, Template, WorldRef,
};

/// Worked out once, and shared by every copy of the run.
pub(super) struct Standing {
    pub tables: &'static Tables,
    pub world: WorldRef,
    pub fractures: &'static [FractureLevel],
    pub blessings: Vec<BlessingRef>,
    pub without: Vec<Template>,
    /// By [`Template::index`].
    cards: Vec<Printed>,
}

/// A card before anything has happened to it.
pub(super) struct Printed {
    pub instance: Instance,
    /// The values that never decay, by keyword: the template's, or a Fracture level's if that is larger.
    pub keywords: Vec<KeywordValue>,
    /// What playing it takes (A2).
    pub needs: Vec<Need>,
}

impl Standing {
    pub fn of(setup: &Setup) -> Self {
        let Setup { tables, world, .. } = *setup;
        let levels = tables[world].meta.fractures;
        let fractures = &levels[..levels.len().min(setup.fracture.into())];
        let (blessings, without) = (setup.blessings.clone(), setup.without.clone());
        let mut standing = Self { tables, world, fractures, blessings, without, cards: Vec::new() };
        standing.cards = tables.templates().map(|template| standing.print(template)).collect();
        standing
    }

    #[inline(always)]
    pub fn printed(&self, template: Template) -> &Printed {
        &self.cards[template.index(self.tables)]
    }

    #[inline]
    pub fn authored(&self, template: Template, keyword: KeywordRef) -> u8 {
        let mut keywords = self.printed(template).keywords.iter();
        keywords.find(|value| value.keyword == keyword).map_or(0, |value| value.value)
    }

    #[inline]
    pub fn fractures(&self) -> impl Iterator<Item = &'static FractureModifier> + use<> {
        self.fractures.iter().map(|level| &level.modifier)
    }

    #[inline]
    pub fn blessings(&self) -> impl Iterator<Item = &'static BlessingEffect> {
        self.blessings.iter().map(|&blessing| &self.tables.def(blessing).effect)
    }

    /// Adds up the amounts that `amount` finds in the active blessings.
    #[inline]
    pub fn blessed(&self, amount: impl Fn(&BlessingEffect) -> u8) -> u8 {
        self.blessings().map(amount).fold(0, u8::saturating_add)
    }

    /// The marks that follow from carrying these keywords, and from nothing else.
    pub fn mark_keywords(&self, card: &mut Instance, keywords: impl Iterator<Item = KeywordRef>) {
        let (mut taxing, mut concealable) = (false, false);
        for keyword in keywords {
            taxing |= self.tables[keyword].modifier.is_some();
            concealable |= keyword == self.tables.built_in.concealed && card.template.is_hazard();
        }
        card.marks = card.marks.with(Mark::Taxing, taxing).with(Mark::Concealable, concealable);
        if concealable {
            // It waits its turn to act even with no hook, lest the queue tell what it is.
            card.marks = card.marks.with(Mark::ActsOnDraw, true).with(Mark::ActsAtEndOfTurn, true);
        }
    }

    fn print(&self, template: Template) -> Printed {
        let (marks, mut keywords) = (Marks::default(), template.keywords(self.tables).to_vec());
        let (mut cost, marks, needs) = match template {
            Template::Player(card) => {
                let card = &self.tables[card];
                let needs = needs_of(card);
                let marks =
                    marks.with(Mark::Player, true).with(Mark::Destroyable, card.can_destroy);
                (
                    card.energy_cost,
                    needs.iter().fold(marks, |marks, need| marks.with(need.mark(), true)),
                    needs,
                )
            }
            Template::Hazard(card) => {
                let card = &self.tables[card];
                let marks = marks
                    .with(Mark::Hazard, true)
                    .with(Mark::Discardable, card.discardable)
                    .with(Mark::ActsOnDraw, !card.on_draw.is_none())
                    .with(Mark::ActsAtEndOfTurn, !card.on_end_of_turn.is_none());
                (card.cost, marks, Vec::new())
            }
        };
        for modifier in self.fractures() {
            match *modifier {
                FractureModifier::HazardKeyword { keyword, with_keyword, templates }
                    if self.selects(template, with_keyword, templates) =>
                {
                    keywords.push(keyword)
                }
                FractureModifier::HazardCost { amount, with_keyword, templates }
                    if self.selects(template, with_keyword, templates) =>
                {
                    cost = cost.saturating_add(amount)
                }
                _ => {}
            }
        }
        keywords.sort_by_key(|value| (value.keyword, std::cmp::Reverse(value.value)));
        keywords.dedup_by_key(|value| value.keyword);
        let mut instance = Instance::new(template, cost, marks);
        self.mark_keywords(&mut instance, keywords.iter().map(|value| value.keyword));
        Printed { instance, keywords, needs }
    }

    fn selects(
        &self,
        template: Template,
        with_keyword: Option<KeywordRef>,
        templates: &[HazardRef],
    ) -> bool {
        let Template::Hazard(hazard) = template else { return false };
        let carries =
            |keyword| self.tables[hazard].keywords.iter().any(|value| value.keyword == keyword);
        (templates.is_empty() || templates.contains(&hazard)) && with_keyword.is_none_or(carries)
    }

    /// What the rest follows from.
    fn terms(&self) -> impl PartialEq + fmt::Debug {
        (self.tables, self.world, self.fractures.len(), &self.blessings, &self.without)
    }
}

impl PartialEq for Standing {
    fn eq(&self, other: &Self) -> bool {
        self.terms() == other.terms()
    }
}

impl fmt::Debug for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.terms().fmt(formatter)
    }
}

impl Run {
    /// The H of T5.
    #[inline]
    pub(super) fn hand_size(&self) -> u8 {
        let per_act = self.standing.blessed(|blessing| match *blessing {
            BlessingEffect::HandSizeBonus { amount } => amount,
            _ => 0,
        });
        HAND_SIZE.saturating_add(per_act.saturating_mul(self.act - 1))
    }

    /// The progress that a strike deals to the hazard at a place.
    #[inline]
    pub(super) fn strike_amount(&self, strike: Strike, place: u8) -> u8 {
        let Some(bonus) = strike.bonus else { return strike.base };
        let blessed = self.standing.blessed(|blessing| match *blessing {
            BlessingEffect::KeywordDamageBonus { amount } => amount,
            _ => 0,
        });
        let applies = u8::from(self.carries(self.hand.card(place), bonus.tag));
        strike.base.saturating_add(applies * bonus.amount.saturating_add(blessed))
    }
}
