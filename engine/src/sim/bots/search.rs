//! The strongest bot. It finds the few good ways to go on with the turn, and races them over the next turns of many
//! imagined runs. A way that falls behind drops out, so an obvious move takes little time and a hard one more.
//! Where there is little danger, there is no race.

use super::judge::Judge;
use super::plan::{Effort, Line, best_line, best_lines};
use super::prices::*;
use super::worths::Worths;
use crate::rules::{Action, Imagined, Possibilities, Rng, View};

/// Imagined runs on which ways to go on are looked for, if luck has a say in the turn.
const DRAFTS: usize = 2;
/// The most ways that each of them adds.
const WAYS: usize = 4;
/// A way that looks this much worse than the best is not raced.
const HOPELESS: Value = 200.0;
/// Turns that a race plays after this one.
const TURNS_AHEAD: u32 = 2;
/// What a win and a loss count for in a race, from where it starts.
const WON: Value = 1200.0;
const LOST: Value = 2000.0;
const FEWEST_LAPS: usize = 3;
const MOST_LAPS: usize = 16;
/// A way drops out when this many standard errors would not put it `TRIFLE` ahead of the leader.
const DOUBT: Value = 1.0;
const TRIFLE: Value = 25.0;
/// With less danger than this, the way that looks best is good enough.
const SAFE: Value = 0.8;
/// Laps that the first look at a way counts for.
const FIRST_LOOK: Value = 4.0;
/// What another way must gain to beat a favourite.
const LEANING: Value = 60.0;

/// Some actions that can be settled on now, since nothing hidden has a say before the last.
struct Way {
    actions: Line,
    /// How far behind the best it looked.
    looked: Value,
    bonus: Value,
    laps: Vec<Value>,
}

impl Way {
    fn score(&self) -> Value {
        let total = self.laps.iter().sum::<Value>() + FIRST_LOOK * self.looked;
        total / (self.laps.len() as Value + FIRST_LOOK) + self.bonus
    }

    fn may_beat(&self, leader: &Self) -> bool {
        let laps = self.laps.len() as Value;
        let gaps = || self.laps.iter().zip(&leader.laps).map(|(own, other)| own - other);
        let mean = gaps().sum::<Value>() / laps;
        let variance = gaps().map(|gap| (gap - mean) * (gap - mean)).sum::<Value>() / (laps - 1.0);
        self.score() + DOUBT * (variance / laps).sqrt() > leader.score() + TRIFLE
    }
}

/// One decision being thought about. It can be advanced a little at a time, so that a hint never stalls a frame.
pub struct Search {
    possibilities: Possibilities,
    rng: Rng,
    drafts_left: usize,
    /// The leader first.
    ways: Vec<Way>,
}

impl Search {
    pub fn new(view: View, seed: u64) -> Self {
        let possibilities = view.possibilities();
        Self { possibilities, rng: Rng::new(seed), drafts_left: DRAFTS, ways: Vec::new() }
    }

    /// Begins the race again, with a move that stands unless another does clearly better.
    pub fn favour(&mut self, actions: &[Action]) {
        let actions = actions.iter().copied().collect();
        self.ways.iter_mut().for_each(|way| way.laps.clear());
        self.ways.insert(0, Way { actions, looked: 0.0, bonus: LEANING, laps: Vec::new() });
    }

    pub fn is_done(&self) -> bool {
        self.drafts_left == 0 && (self.ways.len() <= 1 || self.ways[0].laps.len() >= MOST_LAPS)
    }

    /// The best actions so far. Empty before the first step, and once the run is over.
    pub fn best(&self) -> &[Action] {
        self.ways.first().map_or(&[], |way| &way.actions)
    }

    /// Thinks about one more imagined run.
    pub fn step(&mut self, worths: &Worths) {
        let run = self.possibilities.imagine(&mut self.rng);
        let judge = Judge::at(run.view(), worths);
        if self.drafts_left > 0 { self.draft(&run, &judge) } else { self.race(run, &judge) }
    }

    fn draft(&mut self, run: &Imagined, judge: &Judge) {
        self.drafts_left -= 1;
        let is_safe = judge.danger(run) < SAFE;
        let lines = best_lines(run, judge, Effort::THOROUGH, if is_safe { 1 } else { WAYS }).lines;
        let best = lines.first().map_or(0.0, |&(value, _)| value);
        let mut is_sure = true;
        for (value, mut actions) in lines.into_iter().filter(|(value, _)| *value > best - HOPELESS)
        {
            let foreseeable = run.clone().foreseeable(&actions);
            is_sure &= foreseeable == actions.len();
            actions.truncate(foreseeable);
            if self.ways.iter().all(|way| way.actions != actions) {
                self.ways.push(Way { actions, looked: value - best, bonus: 0.0, laps: Vec::new() });
            }
        }
        if is_sure || is_safe {
            self.drafts_left = 0;
        }
    }

    /// All ways share the run, so that they differ by the choice alone.
    fn race(&mut self, mut run: Imagined, judge: &Judge) {
        let (start, luck) = (judge.within_turn(&run).stopping, self.rng.next_u64());
        run.stack(luck);
        for way in &mut self.ways {
            let value = play_ahead(&run, &way.actions, luck, judge);
            way.laps.push((value - start).clamp(-LOST, WON));
        }
        self.ways.sort_by(|one, other| other.score().total_cmp(&one.score()));
        if self.ways[0].laps.len() >= FEWEST_LAPS {
            let leader = self.ways.remove(0);
            self.ways.retain(|way| way.may_beat(&leader));
            self.ways.insert(0, leader);
        }
    }
}

/// The value of the run some turns after these actions.
fn play_ahead(run: &Imagined, actions: &[Action], luck: u64, judge: &Judge) -> Value {
    let (mut run, last_turn) = (run.clone(), run.view().turn() + TURNS_AHEAD);
    let mut line: Line = actions.iter().copied().collect();
    // A line may stop short of the end of its turn, but not for ever.
    for _ in 0..TURNS_AHEAD + 2 {
        _ = line.iter().all(|&action| run.apply(action));
        run.stack(luck);
        let value;
        (value, line) = best_line(&run, judge, Effort::GLANCE);
        if run.view().turn() >= last_turn || value.abs() >= WIN {
            return value;
        }
    }
    best_line(&run, judge, Effort::GLANCE).0
}
