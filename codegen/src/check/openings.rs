//! Worlds that are lost before they are played. The engine itself deals the openings.

use doorwalker_engine::content::{Tables, WorldRef};
use doorwalker_engine::rules::{Opening, Setup};

use crate::diagnostic::{Code, Report};
use crate::model::World;

/// A sound world stops at the first.
const DEALS: u64 = 200;

/// The lowest Fracture level at which every run of a world is lost before its first action, if there is one.
pub fn first_lost_level(tables: &'static Tables, world: WorldRef) -> Option<u8> {
    let is_lost = |fracture| {
        let opening = Opening::new(&Setup { fracture, ..Setup::new(tables, world, 0) });
        let outcome = |seed| opening.start(seed, &mut ()).view().outcome();
        (0..DEALS).all(|seed| outcome(seed).is_some_and(|outcome| !outcome.is_win()))
    };
    // Levels only add to each other, so the highest speaks for all.
    let highest = tables[world].meta.fractures.len() as u8;
    is_lost(highest).then(|| (0..highest).find(|&level| is_lost(level)).unwrap_or(highest))
}

pub fn report_lost(level: u8, written: &World, report: &mut Report) {
    let from = if level > 0 { format!("from Fracture level {level}, ") } else { String::new() };
    let message =
        format!("{from}all of {DEALS} runs of this world are lost before the first action");
    report.add(Code::LostFromTheStart, written.id.span, message);
}
