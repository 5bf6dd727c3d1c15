//! Each run of a report as a word, so that a later report can be compared with it seed by seed.
//!
//! A word is a letter for the ending, and the turns: `w13 h20 c5 s80`.

use std::fmt::Write;

use super::Report;
use crate::rules::{Loss, Outcome};
use crate::sim::tally::Tally;

pub const WON: char = 'w';
pub const STALLED: char = 's';

pub fn lost(loss: Loss) -> char {
    match loss {
        Loss::Hp => 'h',
        Loss::NoPlayerCards => 'c',
        Loss::Conceded => 'x',
    }
}

#[derive(Clone, Copy)]
pub struct Run {
    pub ending: char,
    pub turns: u32,
}

pub fn write(first_seed: u64, tally: &Tally) -> String {
    let mut runs = tally.listed.clone();
    runs.sort_unstable_by_key(|(seed, ..)| seed.wrapping_sub(first_seed));
    let mut words = String::new();
    for (_, outcome, turns) in runs {
        let letter = match outcome {
            Some(Outcome::Won { .. }) => WON,
            Some(Outcome::Lost { loss, .. }) => lost(loss),
            None => STALLED,
        };
        _ = write!(words, "{letter}{turns} ");
    }
    words.pop();
    words
}

/// Nothing unless the report lists every one of its runs.
pub fn read(report: &Report) -> Option<Vec<Run>> {
    let run = |word: &str| {
        let mut letters = word.chars();
        Some(Run { ending: letters.next()?, turns: letters.as_str().parse().ok()? })
    };
    let runs: Vec<_> = report.runs.split(' ').map(run).collect::<Option<_>>()?;
    (runs.len() as u64 == report.games).then_some(runs)
}
