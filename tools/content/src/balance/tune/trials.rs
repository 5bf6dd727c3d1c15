//! Compiles and plays a world with its numbers changed, and remembers what came of it.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::ops::Add;
use std::sync::{Arc, Mutex};
use std::thread;

use doorwalker_cli::sim;
use doorwalker_codegen::{Compilation, Severity};
use doorwalker_engine::content::{Tables, WorldRef};
use doorwalker_engine::rules::Setup;
use doorwalker_engine::sim::report::Report;
use doorwalker_engine::sim::{Batch, Policy, Table};
use indicatif::ProgressBar;

use super::knobs::Knob;
use crate::balance::numbers::{Draft, Number};

/// The values that differ from those written, by knob.
pub type Point = BTreeMap<usize, i32>;

/// What is compiled stays in memory until the program ends.
const MOST_COMPILED: usize = 500;
/// Far from the seeds that choose the changes, and from those that `sim` plays.
const FRESH_SEEDS: u64 = 1_000_000_000;

/// How closely a point is looked at. Each plays the seeds of the one before, and more.
#[derive(Clone, Copy)]
pub enum Care {
    Glance,
    Look,
    Study,
}

const GAMES: [u64; 3] = [100, 300, 1500];

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub games: u64,
    pub wins: u64,
    /// The sum over the runs.
    slack: f64,
}

impl Score {
    fn of(report: &Report) -> Self {
        let acts = report.acts_reached.iter().sum::<f64>() / report.acts_reached.len() as f64;
        let hp = report.hp.mean_lowest / f64::from(report.hp.max.max(1));
        Self {
            games: report.games,
            wins: report.wins,
            slack: (acts + hp) / 2.0 * report.games as f64,
        }
    }

    pub fn win_rate(self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// From 0 to 1: how far runs get, and with how much HP to spare. It still moves where all are won, or none.
    pub fn slack(self) -> f64 {
        self.slack / self.games as f64
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self {
            games: self.games + more.games,
            wins: self.wins + more.wins,
            slack: self.slack + more.slack,
        }
    }
}

/// A bot at some version of the world.
#[derive(Clone)]
struct Seat {
    setup: Setup,
    policy: Policy,
    table: Arc<Table>,
}

impl Seat {
    fn new(setup: Setup, policy: Policy) -> Self {
        Self { table: Table::new(setup.clone(), policy).into(), setup, policy }
    }
}

#[derive(Clone)]
enum Trial {
    /// With a score for each [`Care`] so far.
    Played(Seat, Vec<Score>),
    /// The compiler has an error or a new warning for it.
    Refused,
    BreaksAScenario,
}

pub struct Trials<'a> {
    pub knobs: &'a [Knob],
    /// Whose win rate is wanted.
    pub judge: Policy,
    /// Who tries the changes: `search` is too slow for that.
    pub scout: Policy,
    draft: &'a Draft<'a>,
    /// The scout, at the world as written.
    written: Seat,
    warnings: usize,
    failing: BTreeSet<String>,
    known: BTreeMap<Point, Trial>,
    next_fresh_seed: u64,
    spinner: ProgressBar,
}

impl<'a> Trials<'a> {
    pub fn new(
        draft: &'a Draft,
        knobs: &'a [Knob],
        written: &Compilation,
        tables: &'static Tables,
        world: WorldRef,
        judge: Policy,
    ) -> Self {
        let scout = if judge == Policy::Search { Policy::Greedy } else { judge };
        let seat = Seat::new(Setup::new(tables, world, 0), scout);
        Self {
            knobs,
            judge,
            scout,
            draft,
            written: seat.clone(),
            warnings: written.report.count(Severity::Warning),
            failing: failing(written, tables.id(world)),
            known: [(Point::new(), Trial::Played(seat, Vec::new()))].into(),
            next_fresh_seed: FRESH_SEEDS,
            spinner: ProgressBar::new_spinner(),
        }
    }

    pub fn changes(&self, point: &Point) -> Vec<(&'a Number, i32)> {
        point.iter().map(|(&knob, &value)| (&self.knobs[knob].number, value)).collect()
    }

    pub fn breaking_scenarios(&self) -> usize {
        self.known.values().filter(|trial| matches!(trial, Trial::BreaksAScenario)).count()
    }

    pub fn finish(&self) {
        self.spinner.finish_and_clear();
    }

    /// The knobs of the cards that come up, the commonest first, after the world's own.
    pub fn knobs_in_play(&self) -> Vec<usize> {
        let report = self.play(&self.written, 1, GAMES[0], sim::cores());
        let met: BTreeMap<_, _> = report.cards.iter().map(|card| (&*card.card, card.met)).collect();
        let met =
            |knob: &usize| met.get(self.knobs[*knob].number.owner()).copied().unwrap_or(u64::MAX);
        let mut knobs: Vec<_> = (0..self.knobs.len()).filter(|knob| met(knob) > 0).collect();
        knobs.sort_by_key(|knob| std::cmp::Reverse(met(knob)));
        knobs
    }

    /// The scout's score at each point; none where the point is not allowed.
    pub fn scores(&mut self, points: &[Point], care: Care) -> Vec<Option<Score>> {
        let mut room = MOST_COMPILED.saturating_sub(self.known.len());
        let wanted = points.iter().filter(|point| {
            self.known.contains_key(*point) || room.checked_sub(1).map(|left| room = left).is_some()
        });
        let wanted: Vec<_> = wanted.collect();
        let threads = NonZeroUsize::new(sim::cores().get() / wanted.len().max(1));
        let threads = threads.unwrap_or(NonZeroUsize::MIN);
        let (queue, done) = (Mutex::new(wanted.iter()), Mutex::new(Vec::new()));
        let next = || queue.lock().expect("no trial panics").next();
        let work = || {
            while let Some(&point) = next() {
                let trial = self.try_out(point, care, threads);
                done.lock().expect("no trial panics").push((point.clone(), trial));
            }
        };
        thread::scope(|scope| {
            for _ in 1..sim::cores().get().min(wanted.len()) {
                // If the system has no more threads to give, the rest of them do the work.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        self.known.extend(done.into_inner().expect("no trial panics"));
        self.spinner.set_message(format!("Changes tried: {}", self.known.len() - 1));
        let score = |point| match self.known.get(point)? {
            Trial::Played(_, scores) => Some(scores[care as usize]),
            Trial::Refused | Trial::BreaksAScenario => None,
        };
        points.iter().map(score).collect()
    }

    /// For a point that is known to be allowed.
    pub fn score(&mut self, point: &Point, care: Care) -> Score {
        self.scores(std::slice::from_ref(point), care)[0].expect("the point has been played")
    }

    /// The judge's score at a point that has been studied, on seeds that nothing has played.
    pub fn afresh(&mut self, point: &Point, games: u64) -> Score {
        let Trial::Played(seat, _) = &self.known[point] else { unreachable!("it was studied") };
        let seat = Seat::new(seat.setup.clone(), self.judge);
        self.spinner.set_message(format!("Confirming with {}", self.judge.id()));
        let report = self.play(&seat, self.next_fresh_seed, games, sim::cores());
        self.next_fresh_seed += games;
        let score = Score::of(&report);
        if let Some(Trial::Played(_, scores)) = self.known.get_mut(point)
            && let Some(studied) = scores.get_mut(Care::Study as usize)
            && self.judge == self.scout
        {
            // So that a point which was chosen by luck is not chosen again.
            *studied = *studied + score;
        }
        score
    }

    fn try_out(&self, point: &Point, care: Care, threads: NonZeroUsize) -> Trial {
        let mut trial = self.known.get(point).cloned().unwrap_or_else(|| self.compile(point));
        if let Trial::Played(seat, scores) = &mut trial {
            for games in GAMES.into_iter().take(care as usize + 1).skip(scores.len()) {
                let so_far = scores.last().copied().unwrap_or_default();
                let more = self.play(seat, 1 + so_far.games, games - so_far.games, threads);
                scores.push(so_far + Score::of(&more));
            }
        }
        trial
    }

    fn compile(&self, point: &Point) -> Trial {
        let compilation = self.draft.compile(&self.changes(point));
        let warns = compilation.report.count(Severity::Warning) > self.warnings;
        let Some(tables) = compilation.tables.filter(|_| !warns) else { return Trial::Refused };
        let setup = Setup { tables, ..self.written.setup.clone() };
        if !failing(&compilation, tables.id(setup.world)).is_subset(&self.failing) {
            return Trial::BreaksAScenario;
        }
        let seat = if self.judge == self.scout {
            Seat::new(setup, self.scout)
        } else {
            // A new opinion of the cards would sway the scout far more than it sways the judge.
            Seat { table: self.written.table.moved_to(&setup).into(), setup, policy: self.scout }
        };
        Trial::Played(seat, Vec::new())
    }

    fn play(&self, seat: &Seat, seed: u64, games: u64, threads: NonZeroUsize) -> Report {
        let setup = Setup { seed, ..seat.setup.clone() };
        let batch = Batch { setup, policy: seat.policy, games, variants: Vec::new() };
        sim::play(&batch, &seat.table, threads, &|_| self.spinner.tick())
    }
}

/// The names of a world's scenarios that fail.
fn failing(compilation: &Compilation, world: &str) -> BTreeSet<String> {
    let own = compilation.scenarios.iter().filter(|scenario| scenario.world() == world);
    own.filter(|scenario| scenario.run().is_err()).map(|scenario| scenario.name().into()).collect()
}
