//! Undo goes back as far as the last reveal (D5).

use doorwalker_engine::rules::{Action, RunStats, Session};

use crate::hidden::CONTENT;
use crate::table::Table;

#[test]
fn undo_takes_back_a_card_with_its_answers_but_not_past_a_draw() {
    let given = "hand: Quiet, Door, Explore, Sprint; draw: Salve, Wall, Tap, Tap";
    let mut table = Table::given(*CONTENT, given);
    let start = table.session.snapshot();
    let session = &mut table.run("play Explore; choose Door; discard Quiet").session;
    assert_eq!([session.undo(), session.undo(), session.undo()], [true, true, false]);
    assert_eq!(
        (session.snapshot(), session.stats(), session.log().len()),
        (start, &RunStats::default(), 0)
    );
    table.run("discard Quiet; undo: true; play Sprint; undo: false");
}

#[test]
fn a_long_stretch_with_nothing_revealed_is_undone_step_by_step() {
    let mut session = Table::given(*CONTENT, "hand: Quiet, Explore").session;
    let state = |session: &Session| {
        (session.snapshot(), session.stats().clone(), session.log().len(), session.actions().len())
    };
    let mut before = Vec::new();
    for _ in 0..520 {
        before.push(state(&session));
        session.apply(Action::EndTurn).unwrap();
    }
    while let Some(expected) = before.pop() {
        assert!(session.undo());
        assert_eq!(state(&session), expected);
    }
    assert!(!session.can_undo());
}
