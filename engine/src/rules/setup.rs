//! How a run begins (S5), and how each act is dealt (D2).

use std::collections::BTreeSet;
use std::sync::Arc;

use arrayvec::ArrayVec;
use smallvec::SmallVec;
use strum::EnumCount;

use super::owners::Concerns;
use super::resolve::Resolver;
use super::standing::Standing;
use super::state::{Applied, Cards, Count, Hand, Marks, Meters, Pile, Stack};
use super::{
    ACTS, Actions, CARD_LIMIT, COUNTER_LIMIT, CardId, Health, Journey, KEPT_LIMIT, Meter, Rng, Run,
    STARTING_HP, Sink,
};
use crate::content::{
    Act, BlessingEffect, BlessingRef, CounterRef, DeckRef, Destination, Effect, FractureLevel,
    FractureModifier, HazardRef, Part, Reach, Stat, Tables, Template, WorldRef,
};

/// All that decides a run, besides the player's actions.
#[derive(Clone, PartialEq, Debug)]
pub struct Setup {
    pub tables: &'static Tables,
    pub world: WorldRef,
    pub seed: u64,
    /// The starter deck, unless a blessing overrides it.
    pub deck: DeckRef,
    pub blessings: Vec<BlessingRef>,
    /// 0 is the world as authored. In a Walk, its level.
    pub fracture: u8,
    /// The act to begin with, from 1.
    pub act: u8,
    /// Extra cards for the first hand, with the energy for them all, so that an author can try them at once.
    pub hand: Vec<Template>,
    /// Cards that are never dealt, made or offered, to measure what they are worth.
    pub without: Vec<Template>,
    /// With no world entered yet, a whole Walk, whose `world` is the finale. Otherwise the last world of it alone.
    pub walk: Option<Journey>,
}

impl Setup {
    pub fn new(tables: &'static Tables, world: WorldRef, seed: u64) -> Self {
        let (blessings, hand, without) = Default::default();
        let deck = tables.built_in.starter_deck;
        Self {
            tables,
            world,
            seed,
            deck,
            blessings,
            fracture: 0,
            act: 1,
            hand,
            without,
            walk: None,
        }
    }

    /// The deck that the run starts with.
    pub fn starter_deck(&self) -> DeckRef {
        let blessed =
            self.blessings.iter().find_map(|&blessing| match self.tables[blessing].effect {
                BlessingEffect::StarterDeckOverride { deck } => Some(deck),
                _ => None,
            });
        blessed.unwrap_or(self.deck)
    }

    /// The levels in force. In a Walk, its rules and those of the world follow.
    pub(super) fn rules(&self) -> Vec<&'static FractureLevel> {
        let (tables, level) = (self.tables, self.fracture.into());
        let Some((journey, (finale, walk))) = self.walk.as_ref().zip(tables.walk()) else {
            return tables.def(self.world).meta.fractures.iter().take(level).collect();
        };
        let levels = tables.def(finale).meta.fractures.iter().take(level);
        levels.chain(walk.rules).chain(journey.local_rules(tables)).collect()
    }

    pub(super) fn acts(&self) -> &'static [Act] {
        let stage = self.walk.as_ref().and_then(|journey| journey.acts(self.tables));
        stage.map_or(self.tables[self.world].acts, |stage| stage.acts)
    }

    pub(super) fn boss(&self) -> &'static [HazardRef] {
        let leg = self.walk.as_ref().and_then(|journey| journey.legs.last());
        leg.map(|leg| leg.boss(self.tables)).unwrap_or_default()
    }

    /// All that such a run can lead to. Of a Walk, all that one world of it can.
    pub fn reach(&self) -> Reach {
        let tables = self.tables;
        let world = tables.def(self.world);
        let mut roots: Vec<&'static dyn Part> =
            vec![&world.threat, &world.on_end_of_turn_passive, &world.triggers, &world.modifiers];
        roots.extend(self.acts().iter().map(|act| act as &dyn Part));
        roots.extend(self.rules().into_iter().map(|level| level as &dyn Part));
        roots.extend(self.blessings.iter().map(|&blessing| tables.def(blessing) as &dyn Part));
        let always = tables.all().filter(|&counter| self.always_has(counter));
        roots.extend(always.map(|counter| tables.def(counter) as &dyn Part));
        let mut cards = self.hand.clone();
        match self.walk.as_ref().zip(tables.walk()) {
            None => roots.push(tables.def(self.starter_deck())),
            Some((journey, (_, walk))) => {
                let own =
                    [&journey.deck, &journey.keepsakes, &journey.rewards(tables)].map(Vec::clone);
                cards.extend(own.into_iter().flatten().map(Template::Player));
                cards.extend(
                    self.boss().iter().chain([&walk.walker]).copied().map(Template::Hazard),
                );
            }
        }
        tables.reach(roots, &cards)
    }

    pub(super) fn always_has(&self, counter: CounterRef) -> bool {
        self.tables[counter].always && self.tables.home(counter) == Some(self.world)
    }

    /// The meters that anything in the run could move or read, so that none appears by surprise.
    pub fn meters_in_use(&self) -> BTreeSet<Meter> {
        let reach = self.reach();
        let thaws = reach.find_all().any(|effect| matches!(effect, Effect::ThawCards { .. }));
        let implied = [
            (Meter::Hp, true),
            (Meter::Energy, true),
            (Meter::Light, reach.has(self.tables.built_in.concealed)),
            (Meter::Heat, thaws),
        ];
        reach
            .find_all()
            .copied()
            .chain(implied.into_iter().filter_map(|(meter, is_used)| is_used.then_some(meter)))
            .collect()
    }
}

/// A run set up as far as it can be without its seed, from which many can be started quickly.
#[derive(Clone)]
pub struct Opening {
    run: Run,
    extra_cards: Vec<Template>,
}

impl Opening {
    pub fn new(setup: &Setup) -> Self {
        Self { run: Run::laid_out(setup), extra_cards: setup.hand.clone() }
    }

    /// Starts the first turn.
    pub fn start(&self, seed: u64, sink: &mut impl Sink) -> Run {
        let mut run = self.unbegun();
        self.start_over(&mut run, seed, sink);
        run
    }

    /// Whether its runs need what [`Sink::HAS_RULES`] stands for.
    pub(crate) fn has_rules(&self) -> bool {
        self.run.standing.has_rules
    }

    /// Something for [`Self::start_over`] to write over.
    pub(crate) fn unbegun(&self) -> Run {
        self.run.clone()
    }

    /// As [`Self::start`], in the place of another run, which is quicker.
    pub(crate) fn start_over(&self, run: &mut Run, seed: u64, sink: &mut impl Sink) {
        run.copy_from(&self.run);
        (run.rng, run.lots) = (Rng::new(seed), Rng(seed));
        Resolver::new(run, sink).begin(&self.extra_cards);
    }
}

impl Run {
    /// Sets up a run and starts its first turn.
    pub fn new(setup: &Setup, sink: &mut impl Sink) -> Self {
        Opening::new(setup).start(setup.seed, sink)
    }

    /// A run that has its cards and its meters, and has not begun.
    pub(super) fn laid_out(setup: &Setup) -> Self {
        let mut run = Self::bare(setup, setup.act.clamp(1, ACTS) - 1);
        if run.is_between_worlds() {
            run.act = 1;
            run.lay_out_between_worlds();
            return run;
        }
        run.set_starting_meters();
        run.deal_belongings(Destination::DrawShuffled);
        for modifier in run.standing.clone().fractures() {
            if let FractureModifier::ExtraDeckCards { template, count } = *modifier {
                run.deal(template.into(), count, |run, card| run.draw_pile.shuffle_in(card));
            }
        }
        run.deal_next_act();
        run
    }

    /// Puts on a bare table all that a Walk carries, and nothing that acts (W7).
    pub(super) fn lay_out_between_worlds(&mut self) {
        self.clear_for_a_crossing();
        self.set_starting_meters();
        let hp = std::mem::take(&mut self.meters)[Meter::Hp];
        self.meters[Meter::Hp] = hp;
        self.deal_belongings(Destination::Discards);
    }

    pub(super) fn clear_for_a_crossing(&mut self) {
        (self.counters, self.concerns, self.counter_concerns, self.unbegun) = Default::default();
    }

    /// A run with no cards and empty meters, in which `act` was the latest to begin.
    pub(super) fn bare(setup: &Setup, act: u8) -> Self {
        Self { rng: Rng::new(setup.seed), ..Self::empty(Arc::new(Standing::of(setup)), act) }
    }

    pub(super) fn empty(standing: Arc<Standing>, act: u8) -> Self {
        let journey = standing.setup.walk.clone().map(Arc::new);
        let mut run = Self {
            tables: standing.tables,
            standing,
            rng: Rng(0),
            lots: Rng(0),
            ends_at_the_door: journey.as_ref().is_some_and(|journey| !journey.is_between),
            journey,
            turn: 0,
            act,
            meters: Meters::default(),
            counters: SmallVec::new(),
            max_hp: STARTING_HP,
            this_turn: [0; Count::COUNT],
            turn_is_over: false,
            outcome: None,
            cards: Cards::default(),
            hand: Hand::default(),
            hand_at_rest: Default::default(),
            draw_pile: Pile::default(),
            world_pile: Pile::default(),
            discards: Stack::default(),
            played: Stack::default(),
            choosing: Stack::default(),
            kept: ArrayVec::new(),
            unbegun: 0,
            next_hazard: Applied::default(),
            marked_unseen: false,
            act_rewards_due: 0,
            unsettled: false,
            stirred: Marks::default(),
            concerns: Concerns::default(),
            counter_concerns: Concerns::default(),
            held_concerns: Concerns::default(),
            kept_concerns: Concerns::default(),
            hazard_concerns: Concerns::default(),
            keyword_concerns: Concerns::default(),
            fired: SmallVec::new(),
            busy: SmallVec::new(),
            question: None,
            tasks: SmallVec::new(),
            steps: 0,
            legal: Actions::default(),
        };
        run.concerns = run.standing.lasting.concerns;
        for counter in run.standing.counters.clone() {
            run.set_counter(counter, run.tables[counter].start);
        }
        run.count_unbegun();
        run
    }

    /// Shuffles the next act into the empty world pile, with the Walker at the bottom (D2) or a boss on top (W4).
    pub(super) fn deal_next_act(&mut self) {
        self.act += 1;
        self.count_unbegun();
        let (walker, mut walkers) = (self.tables.built_in.walker, 0);
        for index in 0..self.standing.act_cards(self.act).len() {
            let (hazard, count) = self.standing.act_cards(self.act)[index];
            if hazard == walker {
                walkers += count;
            } else if self.standing.is_boss(hazard.into()) {
                self.deal(hazard.into(), count, |run, card| run.world_pile.pin(card));
            } else {
                self.deal(hazard.into(), count, |run, card| run.world_pile.shuffle_in(card));
            }
        }
        self.deal(walker.into(), walkers, |run, card| run.world_pile.sink(card));
    }

    pub(super) fn count_unbegun(&mut self) {
        let cards = (self.act + 1..=ACTS).flat_map(|act| self.standing.act_cards(act));
        self.unbegun = cards.map(|&(_, count)| count).fold(0, u8::saturating_add);
    }

    /// Makes the cards of a deck or an act, as far as the card limit goes, and hands each to `place`.
    pub(super) fn deal(
        &mut self,
        template: Template,
        count: u8,
        place: impl Fn(&mut Self, CardId),
    ) {
        if self.standing.without.contains(&template) {
            return;
        }
        for _ in 0..count.min(CARD_LIMIT - self.cards.count()) {
            let card = self.add_card(template);
            place(self, card);
        }
    }

    pub(super) fn set_starting_meters(&mut self) {
        let world = self.world();
        let mut values = [0; Meter::COUNT];
        for (meter, value) in [
            (Meter::Hp, STARTING_HP),
            (Meter::Light, world.start_light),
            (Meter::Heat, world.start_heat),
        ] {
            values[meter as usize] = i32::from(value);
        }
        for blessing in self.standing.blessings() {
            if let BlessingEffect::StartingStat { stat, amount } = *blessing {
                values[Meter::from(stat) as usize] += i32::from(amount);
            }
        }
        for fracture in self.standing.fractures() {
            if let FractureModifier::StartingStat { stat, amount } = *fracture {
                values[Meter::from(stat) as usize] += i32::from(amount);
            }
        }
        self.meters = Meters(values.map(|value| value.clamp(0, COUNTER_LIMIT.into()) as u8));
        self.max_hp = self.meters[Meter::Hp].max(1);
        self.meters[Meter::Hp] = self.max_hp;
        if let Some(journey) = &self.journey
            && let Some(Health { hp, max }) = journey.health
        {
            // Only the world's own rules bear on HP again, and not on its maximum.
            let rules =
                if journey.is_between { Vec::new() } else { journey.local_rules(self.tables) };
            let change = |rule: &FractureLevel| match rule.modifier {
                FractureModifier::StartingStat { stat: Stat::Hp, amount } => amount,
                _ => 0,
            };
            self.max_hp = max.clamp(1, COUNTER_LIMIT);
            let hp = rules.into_iter().map(change).fold(hp, u8::saturating_add_signed);
            self.meters[Meter::Hp] = hp.clamp(1, self.max_hp);
        }
    }

    /// Deals the starter deck, or a Walk's deck and keepsakes.
    fn deal_belongings(&mut self, to: Destination) {
        let Some(journey) = self.journey.clone() else {
            for entry in self.tables[self.standing.setup.starter_deck()].cards {
                self.deal(entry.template.into(), entry.count, |run, card| run.put(card, to));
            }
            return;
        };
        for &card in journey.keepsakes.iter().take(KEPT_LIMIT) {
            self.deal(card.into(), 1, |run, card| run.put(card, Destination::Kept));
        }
        journey
            .deck
            .iter()
            .for_each(|&card| self.deal(card.into(), 1, |run, card| run.put(card, to)));
    }
}
