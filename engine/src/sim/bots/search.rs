//! The strongest bot. It finds the few good ways to go on with the turn, and races them over the next turns of many
//! imagined runs. A way that falls behind drops out, so an obvious move takes little time and a hard one more.
//! Where there is little danger, there is no race.

use std::sync::Arc;

use super::appraisal::{Appraisal, cards_at_issue, walker_in_hand};
use super::judge::Judge;
use super::plan::{Effort, Line, best_lines, play_until};
use super::prices::*;
use super::worths::Worths;
use crate::content::{PlayerCardRef, Template};
use crate::rules::{Action, Imagined, Possibilities, Rng, View};

/// Imagined runs on which ways to go on are looked for, if luck has a say in the turn.
const DRAFTS: usize = 2;
/// The most ways that each of them adds.
const WAYS: usize = 4;
/// A way that looks this much worse than the best is not raced.
const HOPELESS: Value = 200.0;
/// Turns that a race plays after this one.
const TURNS_AHEAD: u32 = 2;
/// The same, when the Walker is to be cleared or let pass, which is raced to the Door.
const TURNS_TO_THE_DOOR: u32 = 6;
/// What a win and a loss count for in a race, from where it starts.
const WON: Value = 1200.0;
const LOST: Value = 2000.0;
const FEWEST_LAPS: usize = 3;
const MOST_LAPS: usize = 16;
/// The same, in a Walk, which has four times the turns, and longer ones.
const MOST_LAPS_OF_A_WALK: usize = 6;
/// A turn of a Walk in which this many cards have been played is going well enough without a race for each card that it draws.
const LONG_TURN: u32 = 5;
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
    /// The Walker, if it means to clear him.
    quarry: Option<Template>,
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

/// An imagined run on which the ways are being tried, one after another.
struct Lap {
    run: Imagined,
    luck: u64,
    ways_tried: usize,
}

/// One decision being thought about. It can be advanced a little at a time, so that a hint never stalls a frame.
pub struct Search {
    possibilities: Possibilities,
    rng: Rng,
    /// A run that looks like the player's.
    likeness: Imagined,
    cards: Vec<PlayerCardRef>,
    worths: Option<Arc<Worths>>,
    walker: Option<Template>,
    drafts_left: usize,
    /// The leader first.
    ways: Vec<Way>,
    lap: Option<Lap>,
}

impl Search {
    pub fn new(view: View, seed: u64) -> Self {
        let (possibilities, mut rng) = (view.possibilities(), Rng::new(seed));
        let likeness = possibilities.imagine(&mut rng);
        Self {
            cards: cards_at_issue(&likeness),
            possibilities,
            rng,
            likeness,
            worths: None,
            walker: walker_in_hand(view),
            drafts_left: DRAFTS,
            ways: Vec::new(),
            lap: None,
        }
    }

    /// Begins the race again, with a move that stands unless another does clearly better.
    pub fn favour(&mut self, actions: &[Action]) {
        let (actions, quarry) =
            (actions.iter().copied().collect(), self.ways.first().and_then(|way| way.quarry));
        self.ways.iter_mut().for_each(|way| way.laps.clear());
        self.ways.insert(0, Way { actions, quarry, looked: 0.0, bonus: LEANING, laps: Vec::new() });
    }

    fn is_done(&self) -> bool {
        let laps =
            if self.likeness.view().journey().is_some() { MOST_LAPS_OF_A_WALK } else { MOST_LAPS };
        self.drafts_left == 0
            && self.lap.is_none()
            && (self.ways.len() <= 1 || self.ways[0].laps.len() >= laps)
    }

    /// The best actions so far. Empty at first, and once the run is over.
    pub fn best(&self) -> &[Action] {
        self.ways.first().map_or(&[], |way| &way.actions)
    }

    /// Thinks a little, and tells whether there was any need to.
    pub fn step(&mut self, appraisal: &Appraisal) -> bool {
        if self.is_done() {
            return false;
        }
        match self.worths.clone() {
            None => self.worths = appraisal.advance(self.likeness.view(), &self.cards),
            Some(worths) if self.drafts_left > 0 => self.draft(&worths),
            Some(worths) => self.race(&worths),
        }
        true
    }

    /// With the Walker in hand, the last draft is for clearing him.
    fn draft(&mut self, worths: &Worths) {
        self.drafts_left -= 1;
        let run = self.possibilities.imagine(&mut self.rng);
        let quarry = self.walker.filter(|_| self.drafts_left == 0);
        let judge = Judge::at(run.view(), worths).hunting(quarry);
        let is_long = u32::from(run.cards_played()) >= LONG_TURN && run.view().journey().is_some();
        let is_easy = is_long || judge.danger(&run) < SAFE;
        let effort = if is_long { Effort::BRISK } else { Effort::THOROUGH };
        let count = if is_easy {
            1
        } else if self.walker.is_some() {
            WAYS / 2
        } else {
            WAYS
        };
        let lines = best_lines(&run, &judge, effort, count).lines;
        let best = lines.first().map_or(0.0, |&(value, _)| value);
        let mut is_sure = true;
        for (value, mut actions) in lines.into_iter().filter(|(value, _)| *value > best - HOPELESS)
        {
            let foreseeable = run.clone().foreseeable(&actions);
            is_sure &= foreseeable == actions.len();
            actions.truncate(foreseeable.min(self.until_the_walker(&run, &actions)));
            if self.ways.iter().all(|way| (&way.actions, way.quarry) != (&actions, quarry)) {
                let looked = value - best;
                self.ways.push(Way { actions, quarry, looked, bonus: 0.0, laps: Vec::new() });
            }
        }
        if (is_sure || is_easy) && self.walker.is_none() {
            self.drafts_left = 0;
        }
    }

    /// How many of some actions are done when the Walker comes, who is a matter for fresh thought.
    fn until_the_walker(&self, run: &Imagined, actions: &[Action]) -> usize {
        if self.walker.is_some() || run.view().boss().is_none() {
            return actions.len();
        }
        let mut run = run.clone();
        let brings_him =
            |&action: &Action| run.apply(action) && walker_in_hand(run.view()).is_some();
        actions.iter().position(brings_him).map_or(actions.len(), |last| last + 1)
    }

    /// Tries one way. All share the run of a lap, so that they differ by the choice alone.
    fn race(&mut self, worths: &Worths) {
        let lap = self.lap.get_or_insert_with(|| {
            let (mut run, luck) = (self.possibilities.imagine(&mut self.rng), self.rng.next_u64());
            run.stack(luck);
            Lap { run, luck, ways_tried: 0 }
        });
        let way = &mut self.ways[lap.ways_tried];
        let judge = Judge::at(lap.run.view(), worths).hunting(way.quarry);
        let turns = if self.walker.is_some() { TURNS_TO_THE_DOOR } else { TURNS_AHEAD };
        let mut run = lap.run.clone();
        run.follow(&way.actions);
        let value = play_until(run, lap.run.view().turn() + turns, lap.luck, &judge);
        way.laps.push(if value >= WIN {
            WON + (value - WIN) - judge.spoils(&lap.run)
        } else {
            let most = if self.walker.is_some() { 0.0 } else { WON };
            (value - judge.within_turn(&lap.run).stopping).clamp(-LOST, most)
        });
        lap.ways_tried += 1;
        if lap.ways_tried < self.ways.len() {
            return;
        }
        self.lap = None;
        self.ways.sort_by(|one, other| other.score().total_cmp(&one.score()));
        if self.ways[0].laps.len() >= FEWEST_LAPS {
            let leader = self.ways.remove(0);
            self.ways.retain(|way| way.may_beat(&leader) && way.actions != leader.actions);
            self.ways.insert(0, leader);
        }
    }
}
