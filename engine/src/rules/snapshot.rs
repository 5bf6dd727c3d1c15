//! A run between actions, in authored ids, so that it outlives changes to the content.
//!
//! Whatever is added here must default when absent and be left out when empty, so that earlier saves still match.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use strum::VariantArray;

use super::owners::Owner;
use super::resolve::{Resolver, TriggerCopy};
use super::state::{Count, Pile, Stack};
use super::walk::SavedJourney;
use super::{ACTS, CARD_LIMIT, COUNTER_LIMIT, CardId, KEPT_LIMIT, Meter, Rng, Run, Setup};
use crate::content::{Counter, KeywordRef, KeywordValue, Named, Renames, Tables, Template};

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    generator: [u32; 2],
    turn: u32,
    act: u8,
    max_hp: u8,
    /// By id. One that is absent has the value that a run starts with.
    #[serde(alias = "meters", deserialize_with = "read_counters")]
    counters: BTreeMap<String, i16>,
    hand: Vec<SavedCard>,
    draw_pile: SavedPile,
    world_pile: SavedPile,
    discards: Vec<SavedCard>,
    played: Vec<SavedCard>,
    #[serde(default, skip_serializing_if = "is_default")]
    next_hazard: SavedKeywords,
    #[serde(default, skip_serializing_if = "is_default")]
    kept: Vec<SavedCard>,
    /// What has been counted since the turn began, where anything in the run reads it.
    #[serde(default, skip_serializing_if = "is_default")]
    this_turn: BTreeMap<String, u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    turn_is_over: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    marked_unseen: bool,
    /// Each firing, this turn, of a trigger with a `limit` that is no card's.
    #[serde(default, skip_serializing_if = "is_default")]
    fired: Vec<SavedFiring>,
    #[serde(default, skip_serializing_if = "is_default")]
    walk: Option<Box<SavedJourney>>,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
struct SavedFiring {
    of: SavedOwner,
    /// Its place among its owner's triggers.
    trigger: u8,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum SavedOwner {
    World,
    Fracture(u8),
    Blessing(String),
    Counter(String),
    /// The card that lists the firing.
    Card,
    /// A keyword on that card.
    Keyword(String),
}

impl SavedFiring {
    fn rename(&mut self, renames: &Renames) {
        match &mut self.of {
            SavedOwner::Blessing(id) => renames.ids(Named::Blessing, [id]),
            SavedOwner::Counter(id) => renames.ids(Named::Counter, [id]),
            SavedOwner::Keyword(id) => renames.ids(Named::Keyword, [id]),
            SavedOwner::World | SavedOwner::Fracture(_) | SavedOwner::Card => {}
        }
    }
}

fn read_counters<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, i16>, D::Error> {
    const FORMAT_1: [&str; 6] = ["hp", "energy", "light", "heat", "brace", "snatches"];
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "counters by id")]
    enum Counters {
        ById(BTreeMap<String, i16>),
        Format1([i16; 6]),
    }
    Ok(match Counters::deserialize(from)? {
        Counters::ById(counters) => counters,
        Counters::Format1(values) => FORMAT_1.map(str::to_owned).into_iter().zip(values).collect(),
    })
}

impl Snapshot {
    /// Grows with each turn, and as a Walk enters or leaves a world.
    pub fn moment(&self) -> (usize, u32) {
        (self.walk.as_ref().map_or(0, |walk| walk.passages()), self.turn)
    }

    /// Whether it is the run that was `saved`. Earlier saves lack `marked_unseen`, which alters no play.
    pub fn matches(self, saved: &Self) -> bool {
        Self { marked_unseen: saved.marked_unseen, ..self } == *saved
    }

    pub fn rename(&mut self, renames: &Renames) {
        // No `..`, so that a new field must be thought of here.
        let Self {
            generator: _,
            turn: _,
            act: _,
            max_hp: _,
            counters,
            hand,
            draw_pile,
            world_pile,
            discards,
            played,
            next_hazard,
            kept,
            this_turn: _,
            turn_is_over: _,
            marked_unseen: _,
            fired,
            walk,
        } = self;
        walk.iter_mut().for_each(|walk| walk.rename(renames));
        let piles = [draw_pile, world_pile]
            .map(|SavedPile { sunk, loose, fixed, pinned }| [sunk, loose, fixed, pinned]);
        for card in piles.into_iter().flatten().chain([hand, discards, played, kept]).flatten() {
            renames.ids(Named::Card, [&mut card.id]);
            renames.keys(Named::Keyword, &mut card.applied, u8::max);
            card.fired.iter_mut().for_each(|firing| firing.rename(renames));
        }
        renames.keys(Named::Counter, counters, i16::max);
        fired.iter_mut().for_each(|firing| firing.rename(renames));
        renames.keys(Named::Keyword, next_hazard, u8::max);
    }
}

type SavedKeywords = BTreeMap<String, u8>;

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
struct SavedCard {
    id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    applied: SavedKeywords,
    #[serde(default, skip_serializing_if = "is_default")]
    progress: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    frozen: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    fired: Vec<SavedFiring>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Each part is bottom first.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
struct SavedPile {
    sunk: Vec<SavedCard>,
    loose: Vec<SavedCard>,
    /// In a settled order that the player does not know.
    fixed: Vec<SavedCard>,
    pinned: Vec<SavedCard>,
}

fn save_keywords(tables: &Tables, applied: impl Iterator<Item = KeywordValue>) -> SavedKeywords {
    applied.map(|held| (tables.id(held.keyword).to_owned(), held.value)).collect()
}

fn known_keywords(
    tables: &Tables,
    saved: &SavedKeywords,
) -> impl Iterator<Item = (KeywordRef, u8)> {
    saved.iter().filter_map(|(id, &value)| Some((tables.find(id)?, value.min(COUNTER_LIMIT))))
}

impl Run {
    /// None while an effect is half resolved, or once the run is over.
    pub fn snapshot(&self) -> Option<Snapshot> {
        self.view().is_at_rest().then(|| Snapshot {
            generator: self.rng.halves(),
            turn: self.turn,
            act: self.act,
            max_hp: self.max_hp,
            counters: Meter::VARIANTS
                .iter()
                .map(|&meter| (meter.word().to_owned(), self.meters[meter].into()))
                .chain(
                    self.counters
                        .iter()
                        .map(|&(counter, value)| (self.tables.id(counter).to_owned(), value)),
                )
                .collect(),
            hand: self.save_cards(&self.hand.cards().collect::<Vec<_>>()),
            draw_pile: self.save_pile(&self.draw_pile),
            world_pile: self.save_pile(&self.world_pile),
            discards: self.save_cards(self.discards.cards()),
            played: self.save_cards(self.played.cards()),
            next_hazard: save_keywords(self.tables, self.next_hazard.on(())),
            kept: self.save_cards(&self.kept),
            this_turn: self
                .standing
                .counts
                .iter()
                .map(|&count| (<&str>::from(count).to_owned(), self.this_turn[count as usize]))
                .collect(),
            turn_is_over: self.turn_is_over,
            marked_unseen: self.marked_unseen,
            fired: self.save_firings(None),
            walk: SavedJourney::of(self).map(Box::new),
        })
    }

    fn save_cards(&self, cards: &[CardId]) -> Vec<SavedCard> {
        let save = |&card: &CardId| SavedCard {
            id: self.cards[card].template.id(self.tables).to_owned(),
            applied: save_keywords(self.tables, self.cards.applied.on(card)),
            progress: self.cards[card].progress,
            frozen: self.cards[card].frozen,
            fired: self.save_firings(Some(card)),
        };
        cards.iter().map(save).collect()
    }

    /// Those of a card and its keywords, or else of all other owners.
    fn save_firings(&self, card: Option<CardId>) -> Vec<SavedFiring> {
        let tables = self.tables;
        let save = |&TriggerCopy { owner, index }: &TriggerCopy| {
            let of = match owner {
                Owner::World => SavedOwner::World,
                Owner::Fracture(level) => SavedOwner::Fracture(level),
                Owner::Blessing(blessing) => SavedOwner::Blessing(tables.id(blessing).to_owned()),
                Owner::Counter(counter) => SavedOwner::Counter(tables.id(counter).to_owned()),
                Owner::Card(_) => SavedOwner::Card,
                Owner::Keyword(_, keyword) => SavedOwner::Keyword(tables.id(keyword).to_owned()),
            };
            SavedFiring { of, trigger: index }
        };
        self.fired.iter().filter(|copy| copy.owner.card() == card).map(save).collect()
    }

    fn restore_firings(&mut self, saved: &[SavedFiring], card: Option<CardId>) {
        let tables = self.tables;
        let restore = |SavedFiring { of, trigger }: &SavedFiring| {
            let owner = match of {
                SavedOwner::World => Owner::World,
                SavedOwner::Fracture(level) => Owner::Fracture(*level),
                SavedOwner::Blessing(id) => Owner::Blessing(tables.find(id)?),
                SavedOwner::Counter(id) => Owner::Counter(tables.find(id)?),
                SavedOwner::Card => Owner::Card(card?),
                SavedOwner::Keyword(id) => Owner::Keyword(card?, tables.find(id)?),
            };
            Some(TriggerCopy { owner, index: *trigger })
        };
        self.fired.extend(saved.iter().filter_map(restore));
    }

    fn save_pile(&self, pile: &Pile) -> SavedPile {
        let [_, fixed, known] = pile.order();
        let [sunk, unknown, pinned] = pile.as_known();
        let (loose, fixed) = unknown.split_at(unknown.len() - usize::from(fixed - known));
        let [sunk, loose, fixed, pinned] =
            [sunk, loose, fixed, pinned].map(|cards| self.save_cards(cards));
        SavedPile { sunk, loose, fixed, pinned }
    }

    /// The run that a snapshot holds, less any card or keyword that this build lacks, and with its numbers in range.
    pub fn restore(setup: &Setup, saved: &Snapshot) -> Self {
        let Some((start, walk)) = setup.walk.as_ref().zip(saved.walk.as_deref()) else {
            return Self::restore_table(setup, saved);
        };
        let journey = walk.known(start, setup.tables);
        let world = journey.legs.last().map_or(setup.world, |leg| leg.world);
        let setup = &Setup { world, walk: Some(journey), ..setup.clone() };
        let mut run = if walk.has_lost_its_world(setup.tables) {
            Self::laid_out(setup)
        } else {
            Self::restore_table(setup, saved)
        };
        (run.lots, run.ends_at_the_door) = (walk.lots(), false);
        let asks = walk.asks(setup.tables);
        if asks.is_some() || run.is_between_worlds() {
            Resolver::new(&mut run, &mut ()).ask_again(asks);
        }
        run
    }

    fn restore_table(setup: &Setup, saved: &Snapshot) -> Self {
        let mut run = Self::bare(setup, saved.act.clamp(1, ACTS));
        if run.is_between_worlds() {
            run.clear_for_a_crossing();
        }
        run.rng = Rng::from_halves(saved.generator);
        run.turn = saved.turn.min(u32::MAX / 2);
        run.max_hp = saved.max_hp.clamp(1, COUNTER_LIMIT);
        for &meter in Meter::VARIANTS {
            let value =
                saved.counters.get(meter.word()).copied().unwrap_or(run.meters[meter].into());
            run.meters[meter] =
                value.clamp((meter == Meter::Hp).into(), run.limit(meter).into()) as u8;
        }
        for (counter, value) in &mut run.counters {
            let Counter { min, max, .. } = setup.tables[*counter];
            *value = saved
                .counters
                .get(setup.tables.id(*counter))
                .map_or(*value, |&saved| saved.clamp(min, max));
        }
        for &count in Count::VARIANTS {
            run.this_turn[count as usize] =
                saved.this_turn.get(<&str>::from(count)).copied().unwrap_or(0);
        }
        (run.turn_is_over, run.marked_unseen) = (saved.turn_is_over, saved.marked_unseen);
        run.restore_firings(&saved.fired, None);
        for saved in saved.kept.iter().take(KEPT_LIMIT) {
            let card = run.restore_card(saved, Some(false));
            run.kept.extend(card);
        }
        for saved in &saved.hand {
            if run.hand.room() > 0
                && let Some(card) = run.restore_card(saved, None)
            {
                run.hold(card);
                let instance = &mut run.cards[card];
                match instance.template {
                    Template::Hazard(_) => instance.progress = saved.progress,
                    Template::Player(_) => instance.frozen = saved.frozen,
                }
                run.remark(run.hand.len() - 1);
            }
        }
        run.draw_pile = run.restore_pile(&saved.draw_pile, false);
        run.world_pile = run.restore_pile(&saved.world_pile, true);
        run.discards = run.restore_stack(&saved.discards);
        run.played = run.restore_stack(&saved.played);
        known_keywords(setup.tables, &saved.next_hazard)
            .for_each(|(keyword, value)| _ = run.next_hazard.set((), keyword, value));
        // Only changed content can have left a hazard to clear (P3).
        run.unsettled = run.first_overtaken().is_some();
        run.come_to_rest::<()>();
        run
    }

    /// `hazard` is the kind of card that its zone holds, if it holds only one.
    fn restore_card(&mut self, saved: &SavedCard, hazard: Option<bool>) -> Option<CardId> {
        let template = self
            .tables
            .find_template(&saved.id)
            .filter(|template| hazard.is_none_or(|kind| kind == template.is_hazard()))?;
        let card = (self.cards.count() < CARD_LIMIT).then(|| self.add_card(template))?;
        known_keywords(self.tables, &saved.applied)
            .for_each(|(keyword, value)| _ = self.set_applied(card, keyword, value));
        self.restore_firings(&saved.fired, Some(card));
        Some(card)
    }

    /// Returns how many it added.
    fn restore_onto(&mut self, stack: &mut Stack, saved: &[SavedCard], hazards: bool) -> u8 {
        let before = stack.len();
        saved
            .iter()
            .filter_map(|card| self.restore_card(card, Some(hazards)))
            .for_each(|card| stack.push(card));
        stack.len() - before
    }

    fn restore_stack(&mut self, saved: &[SavedCard]) -> Stack {
        let mut stack = Stack::default();
        self.restore_onto(&mut stack, saved, false);
        stack
    }

    fn restore_pile(&mut self, saved: &SavedPile, hazards: bool) -> Pile {
        let mut stack = Stack::default();
        let parts = [&saved.sunk, &saved.loose, &saved.fixed, &saved.pinned];
        let [sunk, _, fixed, pinned] =
            parts.map(|part| self.restore_onto(&mut stack, part, hazards));
        Pile::arranged(stack, [sunk, fixed + pinned, pinned])
    }
}
