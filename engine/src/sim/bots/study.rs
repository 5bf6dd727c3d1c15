//! Measures what cards, keywords and counters are worth, by trying each in many situations.

use super::prices::*;
use super::situations::situation;
use super::trial::{Control, bounded};
use super::worths::Worths;
use crate::content::{HazardRef, KeywordRef, PlayerCardRef, Tables, Template};
use crate::rules::{Opening, Run, Setup, Supposition};

/// A counter's value is worth this share of what comes of it, and this share of what the values beside it are worth:
/// it may well move, so the edge of a cliff is no place to stand.
const STEADY: Value = 0.55;
const DRIFT: Value = 0.3;
/// A hazard that stays is judged by its own worth. This share of that is left out, or each error would feed on itself.
const ECHO: Value = 0.28;

/// Above 1, later situations count for more.
const RECENCY: Value = 1.5;
/// A trial counts as no further than this from what was known, so that one odd turn does not sway a worth.
const SURPRISE: Value = 180.0;
/// How many times wider that bound is at first.
const OPEN_MIND: Value = 30.0;

#[derive(Clone, Copy)]
enum Subject {
    Player(PlayerCardRef),
    Hazard(HazardRef),
    Keyword(KeywordRef),
    /// By its place in [`Worths::counters`].
    Counter(usize),
}

/// Worths depend on each other, so each situation is played by what the earlier ones taught, and counts for more.
pub struct Study {
    tables: &'static Tables,
    opening: Opening,
    seed: u64,
    subjects: Vec<Subject>,
    /// The latest situation, and the subjects that are yet to be tried in it.
    control: Option<Control>,
    untried: Vec<Subject>,
    situations: u32,
    pub worths: Worths,
}

impl Study {
    pub fn new(setup: &Setup) -> Self {
        let (tables, reach) = (setup.tables, setup.reach());
        let worths = Worths::blank(Run::new(setup, &mut ()).view());
        let cards = tables.templates().filter_map(|card| {
            let (is_met, subject) = match card {
                Template::Player(card) => (reach.has(card), Subject::Player(card)),
                Template::Hazard(card) => (reach.has(card), Subject::Hazard(card)),
            };
            (is_met || setup.hand.contains(&card)).then_some(subject)
        });
        let keywords = tables.all().filter(|&keyword| reach.has(keyword)).map(Subject::Keyword);
        let counters = (0..worths.counters.len()).map(Subject::Counter);
        Self {
            tables,
            // An author's extra cards are tried, but would make every first turn unlike the rest.
            opening: Opening::new(&Setup { hand: Vec::new(), ..setup.clone() }),
            seed: setup.seed,
            subjects: cards.chain(keywords).chain(counters).collect(),
            control: None,
            untried: Vec::new(),
            situations: 0,
            worths,
        }
    }

    /// Takes one small step towards having tried everything in so many situations, unless it has.
    pub fn advance(&mut self, situations: u32) -> bool {
        if let Some(subject) = self.untried.pop() {
            self.measure(subject);
            return true;
        }
        self.worths.sum_up();
        if self.situations >= situations {
            return false;
        }
        let run = situation(&self.opening, self.situations, self.seed);
        self.control = Some(Control::new(run, self.worths.clone()));
        self.untried.extend(&self.subjects);
        self.situations += 1;
        true
    }

    fn measure(&mut self, subject: Subject) {
        let (tables, Some(control)) = (self.tables, &self.control) else { return };
        let (trial, situations) = (control.trial(), self.situations as Value);
        let rate = RECENCY / (situations + RECENCY - 1.0);
        let widest = SURPRISE * (1.0 + OPEN_MIND / (situations * situations));
        let learn = |worth: &mut Value, found: Option<Value>| {
            *worth += found.map_or(0.0, |found| rate * (found - *worth).clamp(-widest, widest));
        };
        match subject {
            Subject::Player(player_card) => {
                let card = Template::from(player_card);
                let worth = self.worths.card_mut(card);
                let (found, before) = (trial.player_card(card, worth), worth.held);
                let trust = situations / (situations + UNTRIED.1);
                learn(&mut worth.held, found.map(|found| before + trust * (found - before)));
                learn(&mut worth.power, trial.power(card));
                let acts = !(card.triggers(tables).is_empty() && card.modifiers(tables).is_empty());
                if acts || tables[player_card].stays {
                    learn(&mut worth.kept, trial.kept(card));
                }
            }
            Subject::Hazard(hazard) => {
                let worth = self.worths.card_mut(hazard.into());
                let held = trial.turn_with(Supposition::Held(hazard.into()));
                let echo = ECHO * worth.held.min(0.0);
                learn(&mut worth.held, held.map(|found| bounded(found - echo)));
                learn(&mut worth.drawn, trial.drawn(hazard));
                learn(&mut worth.cleared, trial.cleared(hazard));
                learn(&mut worth.endured, trial.endured(hazard));
                if let Some(found) = trial.discarded(hazard) {
                    learn(worth.discarded.get_or_insert(found), Some(found));
                }
            }
            Subject::Keyword(keyword) => {
                let worths = &mut self.worths.keywords[keyword.index()];
                for (worth, to_hazards) in worths.iter_mut().zip([false, true]) {
                    learn(worth, trial.keyword(keyword, to_hazards));
                }
            }
            Subject::Counter(index) => {
                let (curve, known) =
                    (&mut self.worths.counters[index], &control.known.counters[index]);
                let at = |value| trial.turn_with(Supposition::Counter(known.counter, value));
                let Some(start) = at(tables[known.counter].start) else { return };
                for (value, worth) in &mut curve.points {
                    let nearby = (known.at(*value - 1) + known.at(*value + 1)) / 2.0;
                    let found = at(*value).map(|found| bounded(found - start));
                    learn(worth, found.map(|found| STEADY * found + DRIFT * nearby));
                }
            }
        }
    }
}
