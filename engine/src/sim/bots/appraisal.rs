//! Measures what cards, keywords and counters are worth, by playing imagined turns with and without each.

use std::sync::{Mutex, OnceLock};

use super::judge::{Judge, room};
use super::plan::{ANSWERS, Effort, Line, answer, attempt, best_line};
use super::prices::*;
use super::worths::{Worth, Worths};
use crate::content::{HazardRef, KeywordRef, Tables, Template, WorldRef};
use crate::rules::{Action, Imagined, Rng, Run, Setup, Supposition};

/// Turns in which everything is tried.
const SITUATIONS: u32 = 48;
/// Turns played between one of them and the next.
const STRIDE: usize = 2;
/// An imagined run that goes on longer is begun again.
const LONGEST_RUN: u32 = 24;
/// More than this is wasted on most hazards.
const MOST_POWER: Value = 8.0;
/// A counter's value is worth this share of what comes of it, and this share of what the values beside it are worth:
/// it may well move, so the edge of a cliff is no place to stand.
const STEADY: Value = 0.55;
const DRIFT: Value = 0.3;
/// The points of a keyword that are tried at once.
const POINTS: u8 = 2;

/// What the bots know of a set-up's cards. It is measured when first needed, and is the same every time.
pub struct Appraisal {
    setup: Setup,
    study: Mutex<Option<Study>>,
    worths: OnceLock<Worths>,
}

impl Appraisal {
    /// For a world with the starter deck.
    pub fn of(tables: &'static Tables, world: WorldRef) -> Self {
        Self::for_setup(&Setup::new(tables, world, 0))
    }

    pub fn for_setup(setup: &Setup) -> Self {
        // Leaving a card out must not take a new sample of all the others, or its worth would drown in their noise.
        let setup = Setup { seed: 0, act: 1, without: Vec::new(), ..setup.clone() };
        Self { setup, study: Mutex::default(), worths: OnceLock::new() }
    }

    pub(in crate::sim) fn worths(&self) -> &Worths {
        loop {
            if let Some(worths) = self.advance() {
                return worths;
            }
        }
    }

    /// Measures for under a millisecond, unless all is measured.
    pub(in crate::sim) fn advance(&self) -> Option<&Worths> {
        if self.worths.get().is_none() {
            let mut study = self.study.lock().expect("no study panics");
            let study = study.get_or_insert_with(|| Study::new(&self.setup));
            if study.situations < SITUATIONS {
                study.try_everything();
            } else {
                self.worths.get_or_init(|| study.worths.clone());
            }
        }
        self.worths.get()
    }
}

/// Worths depend on each other, so each situation is played by what the earlier ones taught, and counts for more.
struct Study {
    opening: Run,
    cards: Vec<Template>,
    keywords: Vec<KeywordRef>,
    rng: Rng,
    run: Imagined,
    situations: u32,
    worths: Worths,
}

impl Study {
    fn new(setup: &Setup) -> Self {
        let (tables, reach, mut rng) = (setup.tables, setup.reach(), Rng::new(0));
        // An author's extra cards are tried, but would make every first turn unlike the rest.
        let opening = Run::new(&Setup { hand: Vec::new(), ..setup.clone() }, &mut ());
        let is_met = |card: &Template| match *card {
            Template::Player(card) => reach.has(card),
            Template::Hazard(card) => reach.has(card),
        };
        Self {
            cards: tables
                .templates()
                .filter(|card| is_met(card) || setup.hand.contains(card))
                .collect(),
            keywords: tables.all().filter(|&keyword| reach.has(keyword)).collect(),
            run: opening.view().possibilities().imagine(&mut rng),
            rng,
            situations: 0,
            worths: Worths::blank(Run::new(setup, &mut ()).view()),
            opening,
        }
    }

    fn play_a_turn(&mut self) {
        let judge = Judge::at(self.run.view(), &self.worths);
        let (_, line) = best_line(&self.run, &judge, Effort::GLANCE);
        line.iter().for_each(|&action| _ = self.run.apply(action));
        if self.run.view().outcome().is_some() || self.run.view().turn() > LONGEST_RUN {
            self.run = self.opening.view().possibilities().imagine(&mut self.rng);
        }
    }

    fn try_everything(&mut self) {
        self.situations += 1;
        (0..STRIDE).for_each(|_| self.play_a_turn());
        // Hurt, so that healing shows, but not so badly that every harm is death.
        let hp = (TRIAL_HP * Value::from(self.run.view().max_hp())).round() as u8;
        let Some(run) = self.run.supposing(Supposition::Hp(hp)) else { return };
        self.run = run;
        let known = self.worths.clone();
        let trial = Trial::new(&self.run, &known);
        let rate = 1.5 / (self.situations as Value + 0.5);
        let learn = |worth: &mut Value, found: Option<Value>| {
            *worth += found.map_or(0.0, |found| rate * (found - *worth));
        };
        let tables = self.run.view().tables();
        for &card in &self.cards {
            let worth = self.worths.card_mut(card);
            match card {
                Template::Player(player_card) => {
                    let found = trial.player_card(card, worth);
                    let trust = self.situations as Value / (self.situations as Value + UNTRIED.1);
                    let before = worth.held;
                    learn(&mut worth.held, found.map(|found| before + trust * (found - before)));
                    learn(&mut worth.power, trial.power(card));
                    let acts =
                        !(card.triggers(tables).is_empty() && card.modifiers(tables).is_empty());
                    if acts || tables[player_card].stays {
                        learn(&mut worth.kept, trial.kept(card));
                    }
                }
                Template::Hazard(hazard) => {
                    learn(&mut worth.held, trial.turn_with(Supposition::Held(card)).map(bounded));
                    learn(&mut worth.drawn, trial.drawn(hazard));
                    learn(&mut worth.cleared, trial.cleared(hazard));
                    learn(&mut worth.endured, trial.endured(hazard));
                    if let Some(found) = trial.discarded(hazard) {
                        learn(worth.discarded.get_or_insert(found), Some(found));
                    }
                }
            }
        }
        for &keyword in &self.keywords {
            for to_hazards in [false, true] {
                let worth = &mut self.worths.keywords[keyword.index()][usize::from(to_hazards)];
                learn(worth, trial.keyword(keyword, to_hazards));
            }
        }
        for (curve, known) in self.worths.counters.iter_mut().zip(&known.counters) {
            let at = |value| trial.turn_with(Supposition::Counter(curve.counter, value));
            let Some(start) = at(tables[curve.counter].start) else { continue };
            for (value, worth) in &mut curve.points {
                let nearby = (known.at(*value - 1) + known.at(*value + 1)) / 2.0;
                learn(
                    worth,
                    at(*value).map(|found| STEADY * bounded(found - start) + DRIFT * nearby),
                );
            }
        }
        self.worths.sum_up();
    }
}

fn bounded(difference: Value) -> Value {
    difference.clamp(-WORST_TRIAL, BEST_TRIAL)
}

/// One situation. Each method gives the difference that something makes to it, unless that cannot be tried here.
struct Trial<'a> {
    run: &'a Imagined,
    judge: Judge<'a>,
    /// The value of the turn as it is, well played, and ended at once.
    played: Value,
    ended: Value,
}

impl<'a> Trial<'a> {
    fn new(run: &'a Imagined, worths: &'a Worths) -> Self {
        let judge = Judge::at(run.view(), worths);
        let played = best_line(run, &judge, Effort::GLANCE).0;
        let mut trial = Self { run, judge, played, ended: 0.0 };
        trial.ended = trial.end(run);
        trial
    }

    fn turn_with(&self, supposition: Supposition) -> Option<Value> {
        self.turn_of(&self.run.supposing(supposition)?)
    }

    /// A turn that ends the run as it is shows nothing.
    fn turn_of(&self, run: &Imagined) -> Option<Value> {
        (self.played.abs() < WIN)
            .then(|| best_line(run, &self.judge, Effort::GLANCE).0 - self.played)
    }

    /// Leaves out what the card adds to the deck, which follows from this.
    fn player_card(&self, card: Template, worth: &Worth) -> Option<Value> {
        let with = self.run.supposing(Supposition::Held(card))?;
        let in_deck =
            if worth.is_one_use { 0.0 } else { self.judge.deck(&with) - self.judge.deck(self.run) };
        let found = self.turn_of(&with)? - in_deck;
        // What stays is worth many turns.
        Some(if worth.kept > 0.0 {
            found.clamp(-WORST_TRIAL, 8.0 * BEST_TRIAL)
        } else {
            bounded(found)
        })
    }

    /// The progress that it deals at best, and what it takes off the costs of the hazards that stay.
    fn power(&self, card: Template) -> Option<Value> {
        let with = self.run.supposing(Supposition::Held(card))?;
        let play = Action::Play(self.run.view().hand().len() as u8);
        let mut best = 0;
        if with.view().actions().contains(play) {
            attempt(&mut with.clone(), play, &mut Line::new(), ANSWERS, &mut |run, _| {
                let eased = run.view().hazards().filter_map(|now| {
                    let before = with.view().hazards().find(|before| before.id() == now.id())?;
                    before.cost()?.checked_sub(now.cost()?).map(u16::from)
                });
                best = best.max(run.progress_dealt() + eased.sum::<u16>());
            });
        }
        Some(Value::from(best).min(MOST_POWER))
    }

    fn kept(&self, card: Template) -> Option<Value> {
        let with = self.run.supposing(Supposition::Kept(card))?;
        Some(bounded(self.turn_of(&with)? - self.judge.kept(&with) + self.judge.kept(self.run)))
    }

    /// For each point.
    fn keyword(&self, keyword: KeywordRef, to_hazards: bool) -> Option<Value> {
        let definition = &self.run.view().tables()[keyword];
        let acts = !(definition.triggers.is_empty() && definition.modifiers.is_empty());
        let may_matter = acts || definition.takes_value && (to_hazards || definition.persistent);
        let cards = self.run.view().hand().filter(|card| card.is_hazard() == to_hazards).count();
        if !may_matter || cards == 0 {
            return None;
        }
        let found = self.turn_with(Supposition::Applied { keyword, value: POINTS, to_hazards })?;
        Some(HOPE * bounded(found) / (cards as Value * Value::from(POINTS)))
    }

    fn drawn(&self, hazard: HazardRef) -> Option<Value> {
        let held = self.run.supposing(Supposition::Held(hazard.into()))?;
        let drawn = self.run.supposing(Supposition::Drawn(hazard))?;
        Some(bounded(self.answered(&drawn) - self.answered(&held)))
    }

    fn cleared(&self, hazard: HazardRef) -> Option<Value> {
        let cleared = self.run.supposing(Supposition::Cleared(hazard))?;
        // A win is worth going far for.
        Some(
            (self.answered(&cleared) - self.answered(self.run))
                .clamp(-WORST_TRIAL, 4.0 * BEST_TRIAL),
        )
    }

    fn discarded(&self, hazard: HazardRef) -> Option<Value> {
        let mut run = self.run.supposing(Supposition::Held(hazard.into()))?;
        let discard = Action::Discard(self.run.view().hand().len() as u8);
        run.apply(discard).then(|| bounded(self.answered(&run) - self.answered(self.run)))
    }

    fn endured(&self, hazard: HazardRef) -> Option<Value> {
        let held = self.run.supposing(Supposition::Held(hazard.into()))?;
        (self.ended > -WIN / 2.0)
            .then(|| bounded(self.end(&held) - self.ended + self.judge.delay()))
    }

    /// The value once any questions have their best answers.
    fn answered(&self, run: &Imagined) -> Value {
        let mut best = -WIN;
        answer(&mut run.clone(), &mut Line::new(), 1, &mut |run, _| {
            let is_over = run.view().outcome().is_some();
            best = best.max(if is_over {
                self.judge.between_turns(run)
            } else {
                self.judge.lasting(run, 0.0)
            });
        });
        best
    }

    /// The value of ending the turn, but for the crowding of the hand.
    fn end(&self, run: &Imagined) -> Value {
        let mut best = -WIN;
        attempt(&mut run.clone(), Action::EndTurn, &mut Line::new(), 1, &mut |run, _| {
            best = best.max(self.judge.between_turns(run) - room(run, run.hazards().count() as u8));
        });
        best
    }
}
