//! How a run begins (S5), and how each act is dealt (D2).

use std::collections::BTreeSet;
use std::sync::Arc;

use arrayvec::ArrayVec;
use smallvec::SmallVec;
use strum::EnumCount;

use super::owners::Concerns;
use super::resolve::Resolver;
use super::standing::Standing;
use super::state::{Applied, Cards, Count, Hand, Meters, Pile, Stack};
use super::{ACTS, Actions, CARD_LIMIT, COUNTER_LIMIT, CardId, Meter, Rng, Run, STARTING_HP, Sink};
use crate::content::{
    BlessingEffect, BlessingRef, CounterRef, DeckRef, Effect, FractureModifier, HazardRef, Part,
    Reach, Tables, Template, WorldRef,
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
    /// 0 is the world as authored.
    pub fracture: u8,
    /// The act to begin with, from 1.
    pub act: u8,
    /// Extra cards for the first hand, with the energy for them all, so that an author can try them at once.
    pub hand: Vec<Template>,
    /// Cards that are never dealt, made or offered, to measure what they are worth.
    pub without: Vec<Template>,
}

impl Setup {
    pub fn new(tables: &'static Tables, world: WorldRef, seed: u64) -> Self {
        let (blessings, hand, without) = Default::default();
        let deck = tables.built_in.starter_deck;
        Self { tables, world, seed, deck, blessings, fracture: 0, act: 1, hand, without }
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

    /// All that such a run can lead to.
    pub fn reach(&self) -> Reach {
        let tables = self.tables;
        let world = tables.def(self.world);
        let mut roots: Vec<&'static dyn Part> = vec![
            &world.threat,
            &world.acts,
            &world.on_end_of_turn_passive,
            &world.triggers,
            &world.modifiers,
            tables.def(self.starter_deck()),
        ];
        roots.extend(
            world.meta.fractures.iter().take(self.fracture.into()).map(|level| level as &dyn Part),
        );
        roots.extend(self.blessings.iter().map(|&blessing| tables.def(blessing) as &dyn Part));
        roots.extend(self.hand.iter().map(|card| card.def(tables)));
        roots.extend(self.own_counters().map(|counter| tables.def(counter) as &dyn Part));
        tables.reach(roots)
    }

    fn own_counters(&self) -> impl Iterator<Item = CounterRef> {
        self.tables.all().filter(|&counter| self.tables.home(counter) == Some(self.world))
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
        let mut run = Run::bare(setup, setup.act.clamp(1, ACTS) - 1);
        run.set_starting_meters();
        run.deal_starter_deck(setup.starter_deck());
        run.deal_next_act();
        Self { run, extra_cards: setup.hand.clone() }
    }

    /// Starts the first turn.
    #[inline(always)]
    pub fn start(&self, seed: u64, sink: &mut impl Sink) -> Run {
        let mut run = self.run.clone();
        run.rng = Rng::new(seed);
        Resolver::new(&mut run, sink).begin(&self.extra_cards);
        run
    }
}

impl Run {
    /// Sets up a run and starts its first turn.
    pub fn new(setup: &Setup, sink: &mut impl Sink) -> Self {
        Opening::new(setup).start(setup.seed, sink)
    }

    /// A run with no cards and empty meters, in which `act` was the latest to begin.
    pub(super) fn bare(setup: &Setup, act: u8) -> Self {
        let mut run = Self {
            tables: setup.tables,
            standing: Arc::new(Standing::of(setup)),
            rng: Rng::new(setup.seed),
            turn: 0,
            act,
            meters: Meters::default(),
            counters: Vec::new(),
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
            kept: ArrayVec::new(),
            unbegun: 0,
            next_hazard: Applied::default(),
            marked_unseen: false,
            act_rewards_due: 0,
            unsettled: false,
            concerns: Concerns::default(),
            hazard_concerns: Concerns::default(),
            keyword_concerns: Concerns::default(),
            fired: Vec::new(),
            busy: Vec::new(),
            question: None,
            tasks: SmallVec::new(),
            steps: 0,
            legal: Actions::default(),
        };
        run.standing.owners.iter().for_each(|&(_, concerns)| run.concerns |= concerns);
        for counter in run.standing.counters.clone() {
            run.set_counter(counter, setup.tables[counter].start);
        }
        run.count_unbegun();
        run
    }

    /// The hazards of an act, from 1, with their copies.
    pub(super) fn act_cards(&self, act: u8) -> impl Iterator<Item = (HazardRef, u8)> + use<> {
        let world = self.world();
        let authored = world.acts[usize::from(act - 1)]
            .cards
            .iter()
            .map(|entry| (entry.template, entry.count));
        authored.chain(self.standing.fractures().filter_map(move |modifier| match *modifier {
            FractureModifier::ExtraActCards { act: of, template, count } if of == act => {
                Some((template.unwrap_or(world.threat), count))
            }
            _ => None,
        }))
    }

    /// Shuffles the next act into the empty world pile, with the Walker at the bottom (D2).
    pub(super) fn deal_next_act(&mut self) {
        self.act += 1;
        self.count_unbegun();
        let (walker, mut walkers) = (self.tables.built_in.walker, 0);
        for (hazard, count) in self.act_cards(self.act) {
            if hazard == walker {
                walkers += count;
            } else {
                self.deal(hazard.into(), count, |run, card| run.world_pile.shuffle_in(card));
            }
        }
        self.deal(walker.into(), walkers, |run, card| run.world_pile.sink(card));
    }

    pub(super) fn count_unbegun(&mut self) {
        let cards = (self.act + 1..=ACTS).flat_map(|act| self.act_cards(act));
        self.unbegun = cards.map(|(_, count)| count).fold(0, u8::saturating_add);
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
    }

    fn deal_starter_deck(&mut self, deck: DeckRef) {
        let cards = self.tables[deck].cards.iter().map(|entry| (entry.template, entry.count));
        let extra = self.standing.fractures().filter_map(|modifier| match *modifier {
            FractureModifier::ExtraDeckCards { template, count } => Some((template, count)),
            _ => None,
        });
        for (template, count) in cards.chain(extra) {
            self.deal(template.into(), count, |run, card| run.draw_pile.shuffle_in(card));
        }
    }
}
