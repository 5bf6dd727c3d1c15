//! The blessings and Fracture levels that bend a run (M3, M6).

use smallvec::SmallVec;

use super::printed::printed;
use super::state::Instance;
use super::{HAND_SIZE, Run, Strike};
use crate::content::{
    BlessingEffect, BlessingId, FractureLevel, FractureModifier, HazardId, KeywordId, KeywordValue,
    Template,
};

/// The parts of a set-up that last for the whole run.
#[derive(Clone, PartialEq, Debug)]
pub(super) struct Modifiers {
    pub fractures: &'static [FractureLevel],
    pub blessings: SmallVec<[BlessingId; 8]>,
    pub without: SmallVec<[Template; 8]>,
}

fn selects(template: Template, with_keyword: Option<KeywordId>, templates: &[HazardId]) -> bool {
    let Template::Hazard(hazard) = template else { return false };
    (templates.is_empty() || templates.contains(&hazard))
        && with_keyword
            .is_none_or(|keyword| template.keywords().iter().any(|value| value.keyword == keyword))
}

impl Modifiers {
    #[inline]
    pub fn fractures(&self) -> impl Iterator<Item = &'static FractureModifier> + use<> {
        self.fractures.iter().map(|level| &level.modifier)
    }

    #[inline]
    pub fn blessings(&self) -> impl Iterator<Item = &'static BlessingEffect> {
        self.blessings.iter().map(|blessing| &blessing.def().effect)
    }

    /// Adds up the amounts that `amount` finds in the active blessings.
    #[inline]
    pub fn blessed(&self, amount: impl Fn(&BlessingEffect) -> u8) -> u8 {
        self.blessings().map(amount).fold(0, u8::saturating_add)
    }

    #[inline]
    pub fn added_keywords(&self, template: Template) -> impl Iterator<Item = KeywordValue> + use<> {
        self.fractures().filter_map(move |modifier| match *modifier {
            FractureModifier::HazardKeyword { keyword, with_keyword, templates } => {
                selects(template, with_keyword, templates).then_some(keyword)
            }
            _ => None,
        })
    }

    /// The value that never decays: the template's, or a Fracture level's if that is larger.
    #[inline]
    pub fn authored(&self, template: Template, keyword: KeywordId) -> u8 {
        let printed = template.keywords().iter().copied();
        let values =
            printed.chain(self.added_keywords(template)).filter(|value| value.keyword == keyword);
        values.map(|value| value.value).max().unwrap_or(0)
    }

    #[inline]
    fn added_cost(&self, template: Template) -> u8 {
        self.fractures().fold(0, |sum, modifier| match *modifier {
            FractureModifier::HazardCost { amount, with_keyword, templates }
                if selects(template, with_keyword, templates) =>
            {
                sum.saturating_add(amount)
            }
            _ => sum,
        })
    }

    /// A new card of a template, as this run's Fracture levels make it.
    #[inline(always)]
    pub fn instance(&self, template: Template) -> Instance {
        let printed = printed(template);
        if self.fractures.is_empty() { printed } else { self.fractured(printed) }
    }

    #[inline(never)]
    fn fractured(&self, mut card: Instance) -> Instance {
        card.cost = card.cost.saturating_add(self.added_cost(card.template));
        self.added_keywords(card.template).for_each(|value| card.carry(value.keyword, true));
        card
    }
}

impl Run {
    /// The H of T5.
    #[inline]
    pub(super) fn hand_size(&self) -> u8 {
        let per_act = self.modifiers.blessed(|blessing| match *blessing {
            BlessingEffect::HandSizeBonus { amount } => amount,
            _ => 0,
        });
        HAND_SIZE.saturating_add(per_act.saturating_mul(self.act - 1))
    }

    /// The progress that a strike deals to the hazard at a place.
    #[inline]
    pub(super) fn strike_amount(&self, strike: Strike, place: u8) -> u8 {
        let Some(bonus) = strike.bonus else { return strike.base };
        let blessed = self.modifiers.blessed(|blessing| match *blessing {
            BlessingEffect::KeywordDamageBonus { amount } => amount,
            _ => 0,
        });
        let applies = u8::from(self.held(place).carries(bonus.tag));
        strike.base.saturating_add(applies * bonus.amount.saturating_add(blessed))
    }
}
