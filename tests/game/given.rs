//! Cards and numbers given to a run that is under way.

use doorwalker::content::*;
use doorwalker_engine::rules::{Action, HAND_LIMIT, Run, Setup};

const fn card(card: PlayerCardId) -> GivenCard {
    GivenCard { card: Template::Player(card.to_ref()), progress: 0, keywords: &[], frozen: 0 }
}

const GIVEN: Given = Given {
    hand: &[card(PlayerCardId::MedKit); HAND_LIMIT],
    draw: &[card(PlayerCardId::Panic), card(PlayerCardId::Sprint)],
    discards: &[],
    world: &[card(PlayerCardId::Sprint)],
    kept: &[],
    counters: &[GivenCounter { counter: Gauge::Meter(Meter::Energy), value: 500 }],
    act: Some(3),
    stage: None,
    twist: None,
    level: 0,
    seed: 0,
};

#[test]
fn a_run_takes_what_fits_and_plays_on() {
    let mut run = Run::new(&Setup::new(&TABLES, WorldId::Answers.into(), 1), &mut ());
    let hazards = run.view().size(Zone::WorldPile);
    assert!(run.give(&GIVEN));
    let view = run.view();
    let top: Vec<_> = view.draw_pile().top.iter().filter_map(|card| card.template).collect();
    assert_eq!(top, [GIVEN.draw[0].card, GIVEN.draw[1].card]);
    assert_eq!((view.size(Zone::Hand), view.size(Zone::WorldPile)), (HAND_LIMIT, hazards));
    assert_eq!((view.act(), view.coming().count(), view.meter(Meter::Energy)), (3, 0, 99));
    assert_eq!(run.apply(Action::Play(HAND_LIMIT as u8 - 1), &mut ()), Ok(()));
}

#[test]
fn a_run_that_is_over_takes_nothing() {
    let mut run = Run::new(&Setup::new(&TABLES, WorldId::Answers.into(), 1), &mut ());
    run.concede(&mut ());
    let before = run.clone();
    assert!(!run.give(&GIVEN) && run == before);
}
