//! No shipped world gives away what is hidden.

#[path = "../../engine/tests/rules/twins.rs"]
mod twins;

use doorwalker::content::TABLES;

#[test]
fn no_bot_chooses_differently_when_the_secrets_of_a_run_are_dealt_again() {
    TABLES.all().for_each(|world| twins::check_bots(&TABLES, world));
}

#[test]
fn a_run_and_its_twin_with_other_secrets_give_the_same_view_refusals_forecasts_and_undo() {
    let runs = TABLES.all().flat_map(|world| [(world, 1), (world, 5)]);
    let recast: usize = runs.map(|(world, seed)| twins::check_twins(&TABLES, world, seed)).sum();
    assert!(recast > 50, "only {recast} twins held another hazard");
}
