//! Nothing that a player or a bot is shown depends on what is hidden (D4).

use Action::{Choose, Discard, EndTurn, Play};

use super::*;
use crate::sim::{Appraisal, Policy};

/// A hazard in the dark, a Door in sight, and the other of the two hidden hazards in the pile.
fn in_the_dark(concealed: Template, piled: Template, seed: u64) -> Run {
    let run =
        holding_in(&Setup::new(WorldId::Answers, seed), &[concealed, DOOR, EXPLORE, SPRINT, PANIC]);
    run.with_piled(&[piled, MED_KIT, BARRICADE, EXPLORE]).with_applied(0, KeywordId::Concealed, 2)
}

#[test]
fn a_concealed_hazard_shows_only_its_value_and_cannot_be_targeted() {
    let mut run = in_the_dark(DESTINY, QUIET, 1);
    let card = run.view().card(0).unwrap();
    assert_eq!(
        (card.template(), card.cost(), card.concealed(), card.keywords().count()),
        (None, None, Some(2), 0)
    );
    run.act(&[Play(2)]);
    assert_eq!((run.held(0).progress, run.held(1).progress), (0, 2));
    let log = run.cast(Effect::GainLight { amount: 2 });
    assert!(matches!(log[1].event, Event::Revealed { card } if card.template == Some(DESTINY)));
}

#[test]
fn the_log_does_not_name_a_concealed_hazard_that_acts() {
    let mut run = in_the_dark(DESTINY, DOOR, 1).with_applied(0, KeywordId::Concealed, 5);
    let mut log = run.act(&[EndTurn]);
    assert_eq!(run.meters[Meter::Hp], 8);
    let id = run.hand.card(0);
    assert!(
        log.iter_mut()
            .flat_map(Entry::cards_mut)
            .filter(|card| card.id == id)
            .all(|card| card.template.is_none())
    );
}

#[test]
fn runs_that_differ_only_in_secrets_look_the_same_and_are_played_the_same() {
    let [one, other] = [in_the_dark(DESTINY, QUIET, 1), in_the_dark(QUIET, DESTINY, 2)];
    assert_eq!(one.view().world_pile(), other.view().world_pile());
    for action in one.offered() {
        let [one, other] = [&one, &other].map(|run| run.view().forecast(&[action]).unwrap());
        assert_eq!(
            (one.events, one.hp, one.may_lose),
            (other.events, other.hp, other.may_lose),
            "{action:?}"
        );
    }
    let appraisal = Appraisal::of(WorldId::Answers);
    for policy in Policy::ALL {
        let [one, other] =
            [&one, &other].map(|run| policy.choose(run.view(), &appraisal, &mut Rng::new(9)));
        assert_eq!(one, other, "{policy:?}");
    }
}

#[test]
fn no_bot_chooses_differently_when_the_secrets_of_a_real_run_are_dealt_again() {
    for &world in WorldId::all() {
        let appraisal = Appraisal::of(world);
        let (mut run, mut rng) = (Run::new(&Setup::new(world, 4), &mut ()), Rng::new(4));
        for step in 0..60 {
            let redealt = run.view().possibilities().sample(&mut rng);
            // Search is slow, so it is asked less often.
            for policy in
                Policy::ALL.into_iter().filter(|&policy| policy != Policy::Search || step == 20)
            {
                let [real, imagined] = [&run, &redealt]
                    .map(|run| policy.choose(run.view(), &appraisal, &mut Rng::new(step)));
                assert_eq!(real, imagined, "{world:?}, {policy:?}, step {step}");
            }
            let Some(action) = Policy::Greedy.choose(run.view(), &appraisal, &mut rng) else {
                break;
            };
            run.act(&[action]);
        }
    }
}

#[test]
fn a_forecast_names_a_pinned_card_but_not_a_shuffled_one() {
    let mut run = holding(&[SPRINT]).with_piled(&[MED_KIT, BARRICADE, EXPLORE]);
    run.cast(Effect::AddPlayerCardToTop { template: PlayerCardId::Panic });
    let forecast = run.view().forecast(&[Play(0)]).unwrap();
    let drawn = forecast.events.iter().filter_map(|entry| match entry.event {
        Event::Moved { card, how: Move::Drawn } => Some(card.template),
        _ => None,
    });
    assert_eq!(drawn.collect::<Vec<_>>(), [Some(PANIC), None, None]);
    assert!(forecast.after().is_none());
}

#[test]
fn a_forecast_tells_a_certain_loss_from_a_possible_one() {
    let certain =
        holding(&[DESTINY, EXPLORE]).with_meter(Meter::Hp, 2).view().forecast(&[EndTurn]).unwrap();
    assert_eq!((certain.outcome.is_some(), certain.may_lose, certain.hp), (true, true, 0..=0));
    let possible = in_the_dark(QUIET, DESTINY, 1)
        .with_meter(Meter::Hp, 2)
        .view()
        .forecast(&[EndTurn])
        .unwrap();
    assert_eq!(
        (possible.outcome, possible.may_lose, possible.uncertain, possible.hp),
        (None, true, true, 0..=2)
    );
}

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
