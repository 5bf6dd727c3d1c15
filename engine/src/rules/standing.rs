//! What holds for the whole of a run: its world, blessings and Fracture levels, and each card as they make it (M3, M6).

use std::fmt;
use std::sync::OnceLock;

use strum::VariantArray;

use super::keywords::tax;
use super::needs::{Need, needs_of};
use super::owners::{Concerns, Lasting, Rules};
use super::state::{Count, Instance, Mark, Marks};
use super::{ACTS, HAND_SIZE, Run, Setup, seldom};
use crate::content::{
    BlessingEffect, BlessingRef, CounterRef, FractureLevel, FractureModifier, HazardRef,
    KeywordRef, KeywordValue, PlayerCardRef, PoolRef, Quality, Rarity, Tables, Template, WorldRef,
};

/// Worked out once, and shared by every copy of the run.
pub(super) struct Standing {
    pub tables: &'static Tables,
    pub world: WorldRef,
    /// With no seed.
    pub setup: Setup,
    pub fractures: Vec<&'static FractureLevel>,
    /// The hazards of each, with their copies.
    acts: Vec<Vec<(HazardRef, u8)>>,
    pub stage: u8,
    /// These two are empty outside a Walk.
    pub boss: &'static [HazardRef],
    pub rewards: Vec<PlayerCardRef>,
    pub blessings: Vec<BlessingRef>,
    pub without: Vec<Template>,
    pub lasting: Lasting,
    /// See [`Sink::HAS_RULES`](super::Sink::HAS_RULES).
    pub has_rules: bool,
    /// The declared counters that the run has: its world's, and any other that something in it names.
    pub counters: Vec<CounterRef>,
    /// The counts of a turn that something in the run reads.
    pub counts: Vec<Count>,
    /// Player cards and hazards, each in the order of its table.
    cards: [Vec<Printed>; 2],
    /// Their `keywords` again, as a row for each card, so that finding one takes no search.
    authored: Vec<u8>,
    /// By keyword: what carrying it gives a player card, and a hazard.
    carrying: Vec<[(Marks, Concerns); 2]>,
    /// What each pool holds in this run, less the cards that are left out.
    pools: Vec<ByRarity>,
}

type ByRarity = [Vec<PlayerCardRef>; Rarity::VARIANTS.len()];

/// A card before anything has happened to it.
pub(super) struct Printed {
    pub instance: Instance,
    /// The values that never decay, by keyword: the template's, or a Fracture level's if that is larger.
    pub keywords: Vec<KeywordValue>,
    /// What they add to the cost of another card, and to its own.
    pub taxes: [i32; 2],
    /// What playing it takes, besides energy (A2).
    pub needs: Vec<Need>,
    pub rules: Rules,
    /// Those of its own triggers and modifiers.
    pub concerns: Concerns,
    /// Those of its `keywords`.
    pub keyword_concerns: Concerns,
    pub stays: bool,
    pub retained: bool,
    /// It takes a search of the card's effect, and is seldom asked.
    deals_progress: OnceLock<bool>,
    /// See [`Run::steady_change`].
    pub steady_change: OnceLock<i32>,
}

fn hazards_of(setup: &Setup, fractures: &[&FractureLevel], act: u8) -> Vec<(HazardRef, u8)> {
    let world = &setup.tables[setup.world];
    let authored = setup.acts().get(usize::from(act - 1)).into_iter().flat_map(|act| act.cards);
    let extra = fractures.iter().filter_map(|level| match level.modifier {
        FractureModifier::ExtraActCards { act: of, template, count } if of == act => {
            Some((template.unwrap_or(world.threat), count))
        }
        _ => None,
    });
    let act_of_boss = if world.walk.is_some() { 1 } else { ACTS };
    let boss = setup.boss().first().filter(|_| act == act_of_boss);
    let authored = authored.map(|entry| (entry.template, entry.count));
    authored.chain(extra).chain(boss.map(|&boss| (boss, 1))).collect()
}

fn carrying(tables: &Tables, keyword: KeywordRef, is_hazard: bool) -> (Marks, Concerns) {
    let definition = &tables[keyword];
    let concerns = Concerns::of_card((definition.triggers, definition.modifiers), is_hazard);
    let conceals = keyword == tables.built_in.concealed && is_hazard;
    let marks = Marks::default()
        .with(Mark::Taxing, definition.modifier.is_some())
        .with(Mark::Concealable, conceals)
        // It waits its turn to act even with no hook, lest the queue tell what it is.
        .with(Mark::ActsOnDraw, conceals)
        .with(Mark::ActsAtEndOfTurn, conceals)
        .with(Mark::Lively, !concerns.is_empty());
    (marks, concerns)
}

impl Standing {
    pub fn of(setup: &Setup) -> Self {
        let Setup { tables, world, .. } = *setup;
        let (fractures, journey) = (setup.rules(), setup.walk.as_ref());
        let (blessings, without) = (setup.blessings.clone(), setup.without.clone());
        let reach = setup.reach();
        let is_present = |&counter: &CounterRef| reach.has(counter) || setup.always_has(counter);
        let counters = tables.all().filter(is_present).collect();
        let has_rules = journey.is_some() || reach.has_rules();
        let counts =
            Count::VARIANTS.iter().copied().filter(|count| reach.reads(count.reading())).collect();
        let acts = (1..=ACTS).map(|act| hazards_of(setup, &fractures, act)).collect();
        let mut standing = Self {
            tables,
            world,
            setup: Setup { seed: 0, ..setup.clone() },
            fractures,
            acts,
            stage: journey.map_or(1, |journey| journey.stage(tables)),
            boss: setup.boss(),
            rewards: journey.map(|journey| journey.rewards(tables)).unwrap_or_default(),
            blessings,
            without,
            counters,
            counts,
            has_rules,
            lasting: Lasting::default(),
            cards: Default::default(),
            authored: Vec::new(),
            pools: Vec::new(),
            carrying: tables
                .all()
                .map(|keyword| [false, true].map(|hazard| carrying(tables, keyword, hazard)))
                .collect(),
        };
        standing.cards = [false, true].map(|hazards| {
            let templates = tables.templates().filter(|template| template.is_hazard() == hazards);
            templates.map(|template| standing.print(template)).collect()
        });
        let mut authored = vec![0; tables.templates().count() * tables.keywords.entries.len()];
        for Printed { instance, keywords, .. } in standing.cards.iter().flatten() {
            for &KeywordValue { keyword, value } in keywords {
                authored[standing.cell(instance.template, keyword)] = value;
            }
        }
        standing.authored = authored;
        standing.pools = tables.all().map(|pool| standing.sort_by_rarity(pool)).collect();
        standing.lasting = Lasting::of(&standing);
        standing
    }

    /// From 1.
    #[inline]
    pub fn act_cards(&self, act: u8) -> &[(HazardRef, u8)] {
        &self.acts[usize::from(act - 1)]
    }

    #[inline(always)]
    pub fn printed(&self, template: Template) -> &Printed {
        &self.cards[usize::from(template.is_hazard())][template.index_in_kind()]
    }

    #[inline(always)]
    pub fn authored(&self, template: Template, keyword: KeywordRef) -> u8 {
        self.authored[self.cell(template, keyword)]
    }

    #[inline]
    fn cell(&self, template: Template, keyword: KeywordRef) -> usize {
        let row =
            template.index_in_kind() + usize::from(template.is_hazard()) * self.cards[0].len();
        row * self.carrying.len() + keyword.index()
    }

    pub fn has_quality(&self, template: Template, quality: Quality) -> bool {
        let has = || template.has_quality(quality, self.tables);
        if quality == Quality::DealsProgress {
            *self.printed(template).deals_progress.get_or_init(has)
        } else {
            has()
        }
    }

    #[inline]
    pub fn fractures(&self) -> impl Iterator<Item = &'static FractureModifier> {
        self.fractures.iter().map(|&level| &level.modifier)
    }

    pub fn is_boss(&self, card: Template) -> bool {
        matches!(card, Template::Hazard(hazard) if self.boss.contains(&hazard))
    }

    /// What a pool holds in this run (W3).
    pub fn pool(&self, pool: PoolRef) -> &[PlayerCardRef] {
        let stands_in = || {
            let own = self.tables[self.world].route.iter().flat_map(|route| route.offers);
            own.chain(self.tables.walk().into_iter().flat_map(|(_, walk)| walk.offers))
                .any(|&one| one == pool)
        };
        if !self.rewards.is_empty() && stands_in() {
            &self.rewards
        } else {
            self.tables[pool].cards
        }
    }

    #[inline]
    pub fn pool_by_rarity(&self, pool: PoolRef) -> &ByRarity {
        &self.pools[pool.index()]
    }

    fn sort_by_rarity(&self, pool: PoolRef) -> ByRarity {
        let mut cards = ByRarity::default();
        for &card in self.pool(pool).iter().filter(|&&card| !self.without.contains(&card.into())) {
            cards[self.tables[card].rarity as usize].push(card);
        }
        cards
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

    /// Gives a card that has its template's marks and concerns those that follow from carrying a keyword.
    #[inline]
    pub fn mark_keyword(&self, card: &mut Instance, KeywordValue { keyword, value }: KeywordValue) {
        let (marks, concerns) = self.carrying(card.template, keyword);
        card.dark += if marks.has(Mark::Concealable) { value } else { 0 };
        card.marks |= marks;
        card.concerns |= concerns;
    }

    #[inline]
    pub fn carrying(&self, card: Template, keyword: KeywordRef) -> (Marks, Concerns) {
        self.carrying[keyword.index()][usize::from(card.is_hazard())]
    }

    fn print(&self, template: Template) -> Printed {
        let (marks, mut keywords) = (Marks::default(), template.keywords(self.tables).to_vec());
        let rules = (template.triggers(self.tables), template.modifiers(self.tables));
        let concerns = Concerns::of_card(rules, template.is_hazard());
        let (mut stays, mut retained) = (false, false);
        let (mut cost, marks, needs) = match template {
            Template::Player(card) => {
                let card = self.tables.def(card);
                let needs = needs_of(card);
                let marks = marks.with(Mark::Player, true).with(Mark::Disposable, card.can_destroy);
                (stays, retained) = (card.stays, card.retain);
                let cost = card.energy_cost.fixed().map(|cost| cost as u8);
                let energy = (cost != Some(0))
                    .then(|| cost.map_or(Mark::NeedsCloserLook, |cost| Need::Energy(cost).mark()));
                let marks = needs
                    .iter()
                    .map(|need| need.mark())
                    .chain(energy)
                    .fold(marks, |marks, mark| marks.with(mark, true));
                (cost.unwrap_or(0), marks, needs)
            }
            Template::Hazard(card) => {
                let card = &self.tables[card];
                let marks = marks
                    .with(Mark::Hazard, true)
                    .with(Mark::Disposable, card.discardable)
                    .with(Mark::ActsOnDraw, !card.on_draw.is_none())
                    .with(Mark::ActsAtEndOfTurn, !card.on_end_of_turn.is_none());
                (card.cost, marks, Vec::new())
            }
        };
        if self.is_boss(template) {
            let stage = self.setup.walk.as_ref().and_then(|journey| journey.acts(self.tables));
            cost += stage.map_or(0, |stage| stage.boss_cost);
        }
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
        let mut instance = Instance::new(
            template,
            cost,
            marks.with(Mark::Lively, retained || !concerns.is_empty()),
            concerns,
        );
        keywords.iter().for_each(|&value| self.mark_keyword(&mut instance, value));
        let mut keyword_concerns = Concerns::default();
        for value in &keywords {
            keyword_concerns |= self.carrying(template, value.keyword).1;
        }
        let taxes = [false, true].map(|is_own| {
            keywords
                .iter()
                .filter_map(|held| tax(&self.tables[held.keyword], held.value, is_own))
                .sum()
        });
        Printed {
            instance,
            keywords,
            taxes,
            needs,
            rules,
            concerns,
            keyword_concerns,
            stays,
            retained,
            deals_progress: OnceLock::new(),
            steady_change: OnceLock::new(),
        }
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
}

// The rest follows from the set-up.
impl PartialEq for Standing {
    fn eq(&self, other: &Self) -> bool {
        // The cards lent for the first hand are the run's by now, and may be hidden.
        let terms = |standing: &Self| Setup { hand: Vec::new(), ..standing.setup.clone() };
        std::ptr::eq(self, other) || terms(self) == terms(other)
    }
}

impl fmt::Debug for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.setup.fmt(formatter)
    }
}

impl Run {
    /// The H of T5, before modifiers.
    #[inline]
    pub(super) fn hand_size(&self) -> u8 {
        if !seldom(!self.standing.blessings.is_empty()) {
            return HAND_SIZE;
        }
        let per_act = self.standing.blessed(|blessing| match *blessing {
            BlessingEffect::HandSizeBonus { amount } => amount,
            _ => 0,
        });
        HAND_SIZE.saturating_add(per_act.saturating_mul(self.act - 1))
    }

    /// What a bonus of `amount` comes to.
    #[inline]
    pub(super) fn blessed_bonus(&self, amount: u8) -> u8 {
        amount.saturating_add(self.standing.blessed(|blessing| match *blessing {
            BlessingEffect::KeywordDamageBonus { amount } => amount,
            _ => 0,
        }))
    }
}
