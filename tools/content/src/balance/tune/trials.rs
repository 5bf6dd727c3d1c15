//! Compiles and plays a world with its numbers changed, and remembers what came of it.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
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
use super::score::Score;
use crate::balance::numbers::{Draft, Number};

/// The values that differ from those written, by knob.
pub type Point = BTreeMap<usize, i32>;

/// What is compiled stays in memory until the program ends.
const MOST_COMPILED: usize = 800;
/// Far from the seeds that choose the changes, and from those that `sim` plays.
const FRESH_SEEDS: u64 = 1_000_000_000;

/// Work is counted in runs of a quick bot and not by the clock, so that the same content gives the same answer.
const WORK_OF_A_SEARCH_RUN: u64 = 64;
const WORK_OF_COMPILING: u64 = 10;
const WORK_OF_APPRAISING: u64 = 50;

/// How closely a point is looked at. Each after the first plays the seeds of the one before, and more.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    /// By a scout whose opinion of the cards is that of the world as written, so that only the change shows.
    Sketch,
    Glance,
    Look,
    Study,
}

impl Care {
    pub const RISING: [Self; 3] = [Self::Glance, Self::Look, Self::Study];

    fn games(self) -> u64 {
        [40, 100, 300, 1000][self as usize]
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

    /// With the same opinion of every card.
    fn moved_to(&self, setup: Setup) -> Self {
        Self { table: self.table.moved_to(&setup).into(), setup, policy: self.policy }
    }
}

#[derive(Clone)]
enum Trial {
    /// With its score for each [`Care`] that it has had.
    Played(Box<Seat>, [Option<Score>; 4]),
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
    work: AtomicU64,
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
            known: [(Point::new(), Trial::Played(seat.into(), [None; 4]))].into(),
            next_fresh_seed: FRESH_SEEDS,
            work: AtomicU64::new(0),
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

    pub fn tried(&self) -> usize {
        self.known.len() - 1
    }

    /// The share of the budget that has gone.
    pub fn spent(&self) -> f64 {
        let budget = if self.judge == Policy::Search { 200_000.0 } else { 40_000.0 };
        let work = self.work.load(Ordering::Relaxed) as f64;
        (work / budget).max(self.known.len() as f64 / MOST_COMPILED as f64)
    }

    /// The knobs of the cards that come up, the commonest first, after the world's own.
    pub fn knobs_in_play(&self) -> Vec<usize> {
        let report = self.play(&self.written, 1, Care::Glance.games(), sim::cores());
        let met: BTreeMap<_, _> = report.cards.iter().map(|card| (&*card.card, card.met)).collect();
        let met = |knob: &usize| match &self.knobs[*knob].cards[..] {
            [] => u64::MAX,
            cards => cards.iter().filter_map(|card| met.get(&**card)).sum(),
        };
        let mut knobs: Vec<_> = (0..self.knobs.len()).filter(|knob| met(knob) > 0).collect();
        knobs.sort_by_key(|knob| std::cmp::Reverse(met(knob)));
        knobs
    }

    /// The scout's score at each point; none where the point is not allowed.
    pub fn scores(&mut self, points: &[Point], care: Care) -> Vec<Option<Score>> {
        let threads = NonZeroUsize::new(sim::cores().get() / points.len().max(1));
        let threads = threads.unwrap_or(NonZeroUsize::MIN);
        let (queue, done) = (Mutex::new(points.iter()), Mutex::new(Vec::new()));
        let next = || queue.lock().expect("no trial panics").next();
        let work = || {
            while let Some(point) = next() {
                let trial = self.try_out(point, care, threads);
                done.lock().expect("no trial panics").push((point.clone(), trial));
            }
        };
        thread::scope(|scope| {
            for _ in 1..sim::cores().get().min(points.len()) {
                // If the system has no more threads to give, the rest of them do the work.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        self.known.extend(done.into_inner().expect("no trial panics"));
        self.spinner.set_message(format!("Changes tried: {}", self.tried()));
        let score = |point| match self.known.get(point)? {
            Trial::Played(_, scores) => scores[care as usize],
            Trial::Refused | Trial::BreaksAScenario => None,
        };
        points.iter().map(score).collect()
    }

    /// For a point that is known to be allowed.
    pub fn score(&mut self, point: &Point, care: Care) -> Score {
        self.scores(std::slice::from_ref(point), care)[0].expect("the point has been played")
    }

    /// The judge's scores at a point that has been played, added up batch by batch, on seeds that nothing has played.
    pub fn afresh(
        &mut self,
        point: &Point,
        batch: u64,
        is_enough: impl Fn(Score) -> bool,
    ) -> Score {
        let Trial::Played(seat, _) = &self.known[point] else { unreachable!("it was played") };
        let is_scout = self.judge == self.scout;
        let seat =
            if is_scout { Seat::clone(seat) } else { Seat::new(seat.setup.clone(), self.judge) };
        self.spinner.set_message(format!("Confirming with {}", self.judge.id()));
        let mut score = Score::default();
        loop {
            score = score + Score::of(&self.play(&seat, self.next_fresh_seed, batch, sim::cores()));
            self.next_fresh_seed += batch;
            if is_enough(score) {
                return score;
            }
        }
    }

    fn try_out(&self, point: &Point, care: Care, threads: NonZeroUsize) -> Trial {
        let mut trial = self.known.get(point).cloned().unwrap_or_else(|| self.compile(point));
        let Trial::Played(seat, scores) = &mut trial else { return trial };
        let sketcher = (care == Care::Sketch).then(|| self.written.moved_to(seat.setup.clone()));
        let steps = if sketcher.is_some() { &[care] } else { &Care::RISING[..care as usize] };
        let mut so_far = Score::default();
        for &step in steps {
            so_far = *scores[step as usize].get_or_insert_with(|| {
                if step == Care::Glance && self.judge == self.scout {
                    self.work.fetch_add(WORK_OF_APPRAISING, Ordering::Relaxed);
                }
                let (seat, more) = (sketcher.as_ref().unwrap_or(seat), step.games() - so_far.games);
                so_far + Score::of(&self.play(seat, 1 + so_far.games, more, threads))
            });
        }
        trial
    }

    fn compile(&self, point: &Point) -> Trial {
        self.work.fetch_add(WORK_OF_COMPILING, Ordering::Relaxed);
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
            self.written.moved_to(setup)
        };
        Trial::Played(seat.into(), [None; 4])
    }

    fn play(&self, seat: &Seat, seed: u64, games: u64, threads: NonZeroUsize) -> Report {
        let each = if seat.policy == Policy::Search { WORK_OF_A_SEARCH_RUN } else { 1 };
        self.work.fetch_add(games * each, Ordering::Relaxed);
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
