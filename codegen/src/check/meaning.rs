//! Runs the checks of the lowered content, each definition against the horizon of the world that it belongs to.

use doorwalker_engine::content::{PlayerCardRef, Tables, Template, WorldRef};
use rustc_hash::FxHashSet;

use super::horizon::Horizon;
use super::idle::{Judge, Verdicts};
use super::program::{Actor, Program};
use super::{abroad, economy, loops, openings, playable, reach, wording};
use crate::diagnostic::Report;
use crate::parallel::{self, Forking};
use crate::resolve::Content;
use crate::shape::Ids;

pub fn check(content: &Content, ids: &Ids, tables: &'static Tables, report: &mut Report) {
    let lost_level = |world| openings::first_lost_level(tables, world);
    let (looping, lost_levels) = parallel::beside(
        || reason(content, ids, tables, report),
        || tables.single_worlds().map(lost_level).collect::<Vec<_>>(),
    );
    for ((world, level), (_, written)) in tables.all().zip(lost_levels).zip(content.worlds.iter()) {
        // A loop is cause enough for a lost opening.
        if let Some(level) = level.filter(|_| !looping.contains(&world)) {
            openings::report_lost(level, written, report);
        }
    }
}

/// The checks that play nothing. Returns the worlds in which they found a loop.
fn reason(
    content: &Content,
    ids: &Ids,
    tables: &'static Tables,
    report: &mut Report,
) -> Vec<WorldRef> {
    let program = Program::of(content, ids, tables).expect("content with no errors has no holes");
    let worth_carrying = |report: &mut Report| abroad::check(content, ids, &program, report);
    report.side_by_side(|report| judge_all(content, ids, &program, report), worth_carrying).0
}

fn judge_all(
    content: &Content,
    ids: &Ids,
    program: &Program,
    report: &mut Report,
) -> Vec<WorldRef> {
    let tables = program.tables;
    let (open, everywhere) = (Horizon::open(program), Horizon::of(program, None));
    let mere_parents = reach::check(content, ids, &everywhere, report);
    economy::check(content, &everywhere, report);

    let (mut verdicts, mut loops, mut wordy) =
        (Verdicts::default(), FxHashSet::default(), FxHashSet::default());
    let finale = tables.walk().map(|(finale, _)| finale);
    // What a Walk carries may meet anything of any world.
    let carried: FxHashSet<_> = tables
        .all()
        .filter_map(|card: PlayerCardRef| {
            tables[card].abroad.or(tables[card].keepsake.then_some(card))
        })
        .map(Template::Player)
        .flat_map(|card| [card].into_iter().chain(card.upgraded(tables)))
        .collect();
    let home = |actor: &Actor| match actor {
        Actor::Card(card) if carried.contains(card) => None,
        _ => actor.home(tables).filter(|&home| Some(home) != finale),
    };
    let mut judge = |horizon: &Horizon, report: &mut Report| {
        let is_own = |actor: &Actor| {
            home(actor) == horizon.world
                && !matches!(actor, Actor::Card(card) if mere_parents.contains(card))
        };
        let own = || horizon.actors.iter().copied().filter(is_own);
        let mut judge = Judge::new(horizon, &open, &mut verdicts, report);
        own().for_each(|actor| judge.actor(actor));
        for actor in own() {
            if let Actor::Card(card) = actor
                && let Some(entry) = content.cards.find(card.id(tables))
                && let Some(written) = entry.def.get()
            {
                playable::check(horizon, card, written, &mut verdicts);
                wording::check(program, card, entry, &mut wordy, report);
            }
        }
    };
    judge(&everywhere, report);
    let mut looping = Vec::new();
    for world in tables.all() {
        let horizon = Horizon::of(program, Some(world));
        judge(&horizon, report);
        let told = report.diagnostics.len();
        loops::check(&horizon, world, &mut loops, report);
        looping.extend((report.diagnostics.len() > told).then_some(world));
    }
    verdicts.report(report);
    looping
}
