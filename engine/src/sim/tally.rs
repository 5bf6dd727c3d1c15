//! What many runs add up to. Tallies merge to the same result in any order, and stop growing with the runs.

use std::collections::BTreeMap;

use super::walk_tally::WalkTally;
use crate::content::{Tables, Template};
use crate::rules::{ACTS, Cause, Event, Loss, Meter, Move, Outcome, Sink, View};

/// So many runs are remembered one by one, to be compared seed by seed.
pub const LISTED_RUNS: u64 = 100_000;

/// Something that can happen to a card.
#[derive(Clone, Copy, strum::EnumCount)]
pub enum Use {
    Met,
    Cleared,
    Discarded,
    Offered,
    Taken,
    Played,
    /// It took 1 HP.
    Hurt,
}

/// What takes HP, other than a card.
#[derive(Clone, Copy, strum::EnumCount, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Source {
    World,
    Fracture,
    Blessing,
    Counter,
    Rules,
}

pub type Uses = [u64; <Use as strum::EnumCount>::COUNT];

#[derive(Clone, Copy)]
pub struct Runs {
    pub count: u64,
    /// The lowest seed among them.
    pub example: u64,
}

/// A variant's runs, beside those of the same seeds as set up.
#[derive(Clone, Copy, Default)]
pub struct Paired {
    /// The seeds won only as set up, and those won only in the variant.
    pub upsets: [u64; 2],
    /// The sum over the variant's runs.
    pub final_hp: u64,
}

/// How many runs had each HP.
type HpCounts = [u64; 1 << u8::BITS];

#[derive(Clone)]
pub struct Tally {
    pub(super) tables: &'static Tables,
    pub games: u64,
    pub actions: u64,
    /// How many runs lasted each number of turns.
    pub lengths: Vec<u64>,
    /// How many runs ended in each act.
    pub last_acts: [u64; ACTS as usize],
    /// By outcome, which a stalled run lacks, and for a win by its act too.
    pub endings: BTreeMap<(Option<Outcome>, Option<u8>), Runs>,
    /// By [`Template::index`].
    pub cards: Vec<Uses>,
    /// HP taken, by [`Source`].
    pub other_damage: [u64; <Source as strum::EnumCount>::COUNT],
    /// The highest that a run ended with.
    pub max_hp: u8,
    /// The sums over all runs.
    pub lowest_hp: u64,
    pub final_hp: u64,
    pub lowest_hp_of_wins: Box<HpCounts>,
    pub final_hp_of_wins: u64,
    /// The seed, outcome and turns of each run, in no order, in a batch of up to [`LISTED_RUNS`].
    pub listed: Vec<(u64, Option<Outcome>, u32)>,
    pub variants: Vec<Paired>,
    pub walks: Option<WalkTally>,
    /// In the run under way.
    lowest_hp_yet: u8,
    /// The card that last cost the player a card, in the run under way.
    thief: Option<Template>,
}

impl Tally {
    pub fn new(tables: &'static Tables, variants: usize) -> Self {
        Self {
            tables,
            games: 0,
            actions: 0,
            lengths: Vec::new(),
            last_acts: Default::default(),
            endings: BTreeMap::new(),
            cards: vec![Uses::default(); tables.templates().count()],
            other_damage: Default::default(),
            max_hp: 0,
            lowest_hp: 0,
            final_hp: 0,
            lowest_hp_of_wins: Box::new([0; _]),
            final_hp_of_wins: 0,
            listed: Vec::new(),
            variants: vec![Paired::default(); variants],
            walks: None,
            lowest_hp_yet: u8::MAX,
            thief: None,
        }
    }

    pub fn turns(&self) -> u64 {
        self.lengths.iter().zip(0..).map(|(runs, turns)| runs * turns).sum()
    }

    pub fn runs(&self, counts: impl Fn(Option<Outcome>) -> bool) -> u64 {
        self.endings.iter().filter(|(ending, _)| counts(ending.0)).map(|(_, runs)| runs.count).sum()
    }

    /// Closes the run whose events it has just heard.
    pub fn close(&mut self, seed: u64, view: View) {
        self.games += 1;
        let turns = view.turns_in_all() as usize;
        self.lengths.resize(self.lengths.len().max(turns + 1), 0);
        self.lengths[turns] += 1;
        self.last_acts[usize::from(view.act() - 1)] += 1;
        let thief = self.thief.take();
        let mut outcome = view.outcome();
        if let Some(Outcome::Lost { loss: Loss::NoPlayerCards, by }) = &mut outcome {
            // No card ends such a run, but one is most to blame.
            *by = if view.has_cards_to_draw() { commonest_hazard(view) } else { thief };
        }
        let act = outcome.is_some_and(Outcome::is_win).then(|| view.act());
        self.add_runs((outcome, act), Runs { count: 1, example: seed });
        let hp = view.meter(Meter::Hp);
        let lowest = std::mem::replace(&mut self.lowest_hp_yet, u8::MAX).min(hp);
        self.max_hp = self.max_hp.max(view.max_hp());
        self.lowest_hp += u64::from(lowest);
        self.final_hp += u64::from(hp);
        if outcome.is_some_and(Outcome::is_win) {
            self.lowest_hp_of_wins[usize::from(lowest)] += 1;
            self.final_hp_of_wins += u64::from(hp);
        }
    }

    #[inline(always)]
    fn note_hp(&mut self, cause: Cause, from: u8, to: u8) {
        self.lowest_hp_yet = self.lowest_hp_yet.min(from).min(to);
        let source = match cause {
            Cause::Card(card) | Cause::Hook(card, _) | Cause::Passive(card, _) => {
                card.template.ok_or(Source::Rules)
            }
            Cause::World => Err(Source::World),
            Cause::Fracture(_) => Err(Source::Fracture),
            Cause::Blessing(_) => Err(Source::Blessing),
            Cause::Counter(_) => Err(Source::Counter),
            Cause::Rules | Cause::Player => Err(Source::Rules),
        };
        let sum = match source {
            Ok(card) => &mut self.cards[card.index(self.tables)][Use::Hurt as usize],
            Err(source) => &mut self.other_damage[source as usize],
        };
        *sum += u64::from(from.saturating_sub(to));
    }

    fn add_runs(&mut self, ending: (Option<Outcome>, Option<u8>), more: Runs) {
        let runs = self.endings.entry(ending).or_insert(Runs { count: 0, ..more });
        *runs = Runs { count: runs.count + more.count, example: runs.example.min(more.example) };
    }

    pub fn merge(mut self, other: Self) -> Self {
        fn add(sums: &mut [u64], more: &[u64]) {
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        }
        self.games += other.games;
        self.actions += other.actions;
        self.lengths.resize(self.lengths.len().max(other.lengths.len()), 0);
        add(&mut self.lengths, &other.lengths);
        add(&mut self.last_acts, &other.last_acts);
        add(self.cards.as_flattened_mut(), other.cards.as_flattened());
        add(&mut self.other_damage, &other.other_damage);
        self.max_hp = self.max_hp.max(other.max_hp);
        self.lowest_hp += other.lowest_hp;
        self.final_hp += other.final_hp;
        add(&mut *self.lowest_hp_of_wins, &*other.lowest_hp_of_wins);
        self.final_hp_of_wins += other.final_hp_of_wins;
        self.listed.extend(other.listed);
        for (sums, more) in self.variants.iter_mut().zip(other.variants) {
            add(&mut sums.upsets, &more.upsets);
            sums.final_hp += more.final_hp;
        }
        if let Some((walks, more)) = self.walks.as_mut().zip(other.walks) {
            walks.merge(more);
        }
        other.endings.into_iter().for_each(|(ending, runs)| self.add_runs(ending, runs));
        self
    }
}

fn commonest_hazard(view: View) -> Option<Template> {
    let hazards = || view.hazards().filter_map(|card| card.template());
    hazards().max_by_key(|&hazard| hazards().filter(|&other| other == hazard).count())
}

impl Sink for Tally {
    /// Inlined, so that each place in the engine keeps only the arm for its own event.
    #[inline(always)]
    fn hear(&mut self, cause: Cause, event: Event) {
        let (template, used) = match event {
            Event::Moved { card, how: Move::Drawn | Move::Received } => (card.template, Use::Met),
            Event::Moved { card, how: Move::Cleared } => (card.template, Use::Cleared),
            Event::Moved { card, how: Move::Discarded } => (card.template, Use::Discarded),
            Event::Moved { card, how: Move::Played } => (card.template, Use::Played),
            Event::Offered { template } => (Some(template.into()), Use::Offered),
            Event::Taken { template } => (Some(template.into()), Use::Taken),
            Event::MeterChanged { meter: Meter::Hp, from, to } => {
                return self.note_hp(cause, from, to);
            }
            Event::Moved { how: Move::Destroyed, .. }
            | Event::MeterChanged { meter: Meter::Snatches, to: 1.., .. } => {
                self.thief = cause.card().and_then(|card| card.template);
                return;
            }
            _ => return,
        };
        if let Some(template) = template {
            self.cards[template.index(self.tables)][used as usize] += 1;
        }
    }
}
