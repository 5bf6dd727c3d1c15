//! What a forecast tells, and that it misses no loss (D6).

use Action::{EndTurn, Play};

use super::hidden::in_the_dark;
use super::*;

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
fn one_deadly_hazard_among_two_hundred_is_found_and_a_harmless_one_raises_no_alarm() {
    for (hp, may_lose) in [(2, true), (3, false)] {
        let run =
            in_the_dark(QUIET, DESTINY, 1).with_piled(&[QUIET; 200]).with_meter(Meter::Hp, hp);
        let forecast = run.view().forecast(&[EndTurn]).unwrap();
        assert_eq!((forecast.may_lose, forecast.hp), (may_lose, hp - 2..=hp));
    }
}

#[test]
fn a_large_and_varied_deck_raises_no_alarm() {
    let deck: Vec<_> = Template::all().filter(|card| !card.is_hazard()).take(100).collect();
    let run = holding(&[QUIET]).with_piled(&deck).with_meter(Meter::Hp, 1);
    let forecast = run.with_meter(Meter::Snatches, 2).view().forecast(&[EndTurn]).unwrap();
    assert_eq!((forecast.may_lose, forecast.hp), (false, 1..=1));
}

#[test]
fn a_question_is_a_danger_only_with_no_way_back_and_no_safe_answer() {
    const DEATH: Effect = Effect::Damage { amount: 99 };
    let cases = [(1, DEATH, true), (1, Effect::None, false), (0, DEATH, false)];
    for (player, other, may_lose) in cases {
        let question = Effect::Modal { branches: vec![DEATH, other].leak() };
        let trap = sequence(&[Effect::Draw { player, world: 0 }, question]);
        let mut run = holding(&[]).with_piled(&[EXPLORE, SPRINT]);
        run.cast(Effect::Modal { branches: vec![trap, DEATH].leak() });
        let forecast = run.view().forecast(&[Action::Choose(0)]).unwrap();
        assert_eq!((forecast.asks, forecast.may_lose), (true, may_lose));
    }
}

#[test]
fn with_too_many_cases_to_try_nothing_is_ruled_out() {
    let hazards: Vec<_> = Template::all().filter(|card| card.is_hazard()).take(200).collect();
    let mut run = holding(&[EXPLORE]).with_piled(&hazards).with_meter(Meter::Hp, 99);
    run.max_hp = 99;
    run.cast(Effect::Modal { branches: &[Effect::Draw { player: 0, world: 6 }, Effect::None] });
    let forecast = run.view().forecast(&[Action::Choose(0)]).unwrap();
    assert_eq!((forecast.may_lose, forecast.outcome, forecast.hp), (true, None, 0..=99));
}
