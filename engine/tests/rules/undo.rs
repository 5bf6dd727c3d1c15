//! Undo goes back as far as the last reveal (D5).

use Action::{Choose, Discard, EndTurn, Play};

use super::*;

#[test]
fn undo_takes_back_a_card_with_its_answers_but_not_past_a_draw() {
    let start = holding(&[QUIET, DOOR, EXPLORE, SPRINT])
        .with_piled(&[MED_KIT, BARRICADE, PANIC, PANIC])
        .snapshot()
        .unwrap();
    let mut session =
        Session::restored(Setup::new(WorldId::Answers, 1), &start, RunStats::default());
    for action in [Play(2), Choose(1), Discard(0)] {
        session.apply(action).unwrap();
    }
    assert_eq!([session.undo(), session.undo(), session.undo()], [true, true, false]);
    assert_eq!(
        (session.snapshot(), session.stats(), session.log().len()),
        (Some(start), &RunStats::default(), 0)
    );
    session.apply(Discard(0)).unwrap();
    session.apply(Play(2)).unwrap();
    assert!(!session.can_undo());
}

#[test]
fn a_long_stretch_with_nothing_revealed_is_undone_step_by_step() {
    let start = holding(&[QUIET, EXPLORE]).snapshot().unwrap();
    let mut session =
        Session::restored(Setup::new(WorldId::Answers, 1), &start, RunStats::default());
    let state = |session: &Session| {
        (session.snapshot(), session.stats().clone(), session.log().len(), session.actions().len())
    };
    let mut before = Vec::new();
    for _ in 0..520 {
        before.push(state(&session));
        session.apply(EndTurn).unwrap();
    }
    while let Some(expected) = before.pop() {
        assert!(session.undo());
        assert_eq!(state(&session), expected);
    }
    assert!(!session.can_undo());
}
