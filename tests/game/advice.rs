//! The hint that a player is given.

use doorwalker::content::*;
use doorwalker_engine::rules::{Session, Setup};
use doorwalker_engine::sim::{Advice, Appraisal};
use doorwalker_engine::wording;

/// Does as the hint says, and returns its words.
fn follow(session: &mut Session, appraisal: &Appraisal) -> String {
    let view = session.view();
    let mut advice = Advice::new(view);
    while advice.think(appraisal) {}
    let actions = advice.best();
    let words = wording::advice(view, &actions).to_string();
    session.apply(actions[0]).unwrap();
    words
}

#[test]
fn a_free_clear_is_not_passed_up() {
    let mut session =
        Session::new(Setup::new(&TABLES, WorldId::TransitAuthority.into(), 94_644_320));
    let appraisal = Appraisal::of(&TABLES, WorldId::TransitAuthority.into());
    assert_eq!(follow(&mut session, &appraisal), "Play Explore. It can clear Service Change.");
    assert_eq!(
        follow(&mut session, &appraisal),
        "Target Service Change. It clears Service Change."
    );
}

#[test]
fn every_hint_is_a_legal_move_and_a_reason() {
    for world in TABLES.single_worlds() {
        let (mut session, appraisal) =
            (Session::new(Setup::new(&TABLES, world, 3)), Appraisal::of(&TABLES, world));
        for _ in 0..4 {
            let words = follow(&mut session, &appraisal);
            assert!(
                words.contains(". ") && words.ends_with('.') && !words.contains(".."),
                "{words}"
            );
        }
    }
}
