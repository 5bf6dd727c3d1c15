//! What holds for every run of every world, checked on seeded random play.

use std::collections::BTreeSet;
use std::mem::discriminant;

use doorwalker::content::*;
use doorwalker_engine::rules::{
    Action, CARD_LIMIT, Entry, Event, HAND_LIMIT, Meter, Outcome, Rng, Run, Setup, View, Zone,
};
use doorwalker_engine::sim::{ACTION_LIMIT, Appraisal, Policy};

const SEEDS: u64 = 12;

/// Calls `check` with each run before and after each action, and with what it told.
/// Sensible moves are mixed in, since random play alone seldom earns a reward.
fn for_each_step(mut check: impl FnMut(&Setup, &Run, &Run, &[Entry])) {
    for world in TABLES.all::<WorldRef>() {
        let appraisal = Appraisal::of(&TABLES, world);
        for seed in 0..SEEDS {
            let blessings = TABLES
                .all::<BlessingRef>()
                .filter(|blessing| blessing.index() as u64 % SEEDS == seed)
                .collect();
            let setup =
                Setup { fracture: (seed % 6) as u8, blessings, ..Setup::new(&TABLES, world, seed) };
            let (mut run, mut rng) = (Run::new(&setup, &mut ()), Rng::new(seed));
            for _ in 0..ACTION_LIMIT / 4 {
                let policy =
                    if rng.below(4) <= seed as usize % 4 { Policy::Random } else { Policy::Greedy };
                let Some(action) = policy.choose(run.view(), &appraisal, &mut rng) else { break };
                let (before, mut log) = (run.clone(), Vec::new());
                run.apply(action, &mut log).unwrap();
                check(&setup, &before, &run, &log);
            }
        }
    }
}

const ZONES: [Zone; 5] =
    [Zone::Hand, Zone::DrawPile, Zone::DiscardPile, Zone::WorldPile, Zone::Played];

fn all_cards(view: View) -> usize {
    ZONES.iter().map(|&zone| view.size(zone)).sum::<usize>()
        + view.coming().map(|(.., copies)| usize::from(copies)).sum::<usize>()
}

#[test]
fn no_card_is_lost_or_doubled() {
    for_each_step(|setup, before, after, log| {
        let (before, after) = (before.view(), after.view());
        let mut sizes = ZONES.map(|zone| before.size(zone));
        let index = |zone| ZONES.iter().position(|&other| other == zone).unwrap();
        for entry in log {
            match entry.event {
                Event::Moved { card, how } => {
                    let (from, to) = how.route(card.hazard);
                    from.into_iter().for_each(|zone| sizes[index(zone)] -= 1);
                    to.into_iter().for_each(|zone| sizes[index(zone)] += 1);
                }
                Event::Reshuffled => sizes.swap(index(Zone::DrawPile), index(Zone::DiscardPile)),
                Event::ActBegan { act } => {
                    let cards = before.coming().filter(|&(of, ..)| of == act);
                    sizes[index(Zone::WorldPile)] +=
                        cards.map(|(.., copies)| usize::from(copies)).sum::<usize>();
                }
                _ => {}
            }
        }
        assert_eq!(ZONES.map(|zone| after.size(zone)), sizes, "{setup:?}");
        let piles = [after.draw_pile(), after.world_pile()]
            .into_iter()
            .flat_map(|pile| [pile.top, pile.bottom].concat());
        let ids: Vec<_> = after
            .hand()
            .map(|card| card.seen())
            .chain(after.discards())
            .chain(after.played())
            .chain(piles)
            .map(|card| card.id)
            .collect();
        assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len(), "{setup:?}");
        assert!(
            all_cards(after) <= CARD_LIMIT.into()
                && after.size(Zone::Hand) <= HAND_LIMIT
                && after.meter(Meter::Hp) <= after.max_hp()
        );
    });
}

#[test]
fn offered_actions_are_accepted_and_any_other_is_refused_and_changes_nothing() {
    let places = || (0..=8).chain([15, 16, 255]);
    let every: Vec<_> = places()
        .flat_map(|n| [Action::Play(n), Action::Discard(n), Action::Choose(n)])
        .chain([Action::EndTurn, Action::Done])
        .collect();
    for_each_step(|setup, _, run, _| {
        let offered: Vec<_> = run.view().actions().iter().collect();
        let mut refusing = run.clone();
        for &action in every.iter().chain(&offered) {
            assert_eq!(
                run.view().check(action).is_ok(),
                offered.contains(&action),
                "{action:?} in {setup:?}"
            );
            let result = if offered.contains(&action) {
                run.clone().apply(action, &mut ())
            } else {
                refusing.apply(action, &mut ())
            };
            assert_eq!(result, run.view().check(action));
        }
        assert!(refusing == *run, "{setup:?}");
    });
}

#[test]
fn there_is_a_legal_action_exactly_until_the_run_ends() {
    for_each_step(|setup, _, run, _| {
        let view = run.view();
        assert_eq!(view.actions().is_empty(), view.outcome().is_some(), "{setup:?}");
        assert!(view.question().is_none() || view.actions().len() > 1, "{setup:?}");
    });
}

#[test]
fn every_turn_ends_even_for_a_player_who_never_ends_it() {
    for_each_step(|setup, before, after, _| {
        if before.view().turn() == after.view().turn() {
            return;
        }
        let (mut run, mut rng) = (after.clone(), Rng::new(setup.seed));
        let exhausted = (0..ACTION_LIMIT).any(|_| {
            let others: Vec<_> =
                run.view().actions().iter().filter(|&action| action != Action::EndTurn).collect();
            others
                .get(rng.below(others.len()))
                .is_none_or(|&action| run.apply(action, &mut ()).is_err())
        });
        assert!(exhausted, "{setup:?}");
    });
}

#[test]
fn the_same_seed_gives_the_same_run_whoever_listens() {
    let mut logs = [Vec::new(), Vec::new()];
    for all in &mut logs {
        for_each_step(|_, _, _, log| all.extend_from_slice(log));
    }
    assert!(logs[0] == logs[1]);
    let hands = (0..20).map(|seed| {
        Run::new(&Setup::new(&TABLES, WorldId::Answers.into(), seed), &mut ())
            .view()
            .hand()
            .map(|card| card.template())
            .collect()
    });
    assert!(hands.collect::<BTreeSet<Vec<Option<Template>>>>().len() > 15);
}

#[test]
fn a_restored_snapshot_goes_on_as_the_run_would() {
    for_each_step(|setup, _, run, _| {
        let Some(snapshot) = run.snapshot() else { return };
        let [mut run, mut restored] = [run.clone(), Run::restore(setup, &snapshot)];
        assert_eq!(run.view().actions(), restored.view().actions());
        // One is heard and the other is not, which must make no difference.
        run.apply(Action::EndTurn, &mut Vec::new()).unwrap();
        restored.apply(Action::EndTurn, &mut ()).unwrap();
        assert_eq!(
            (run.snapshot(), run.view().outcome()),
            (restored.snapshot(), restored.view().outcome()),
            "{setup:?}"
        );
    });
}

/// Whether an event is one that a forecast told of, in which a card may have gone unnamed.
fn was_foretold(foretold: &Entry, real: &Entry) -> bool {
    match (foretold.event.card(), foretold.event, real.event) {
        (Some(card), Event::Moved { how, .. }, Event::Moved { how: really, card: real })
            if card.by_chance =>
        {
            (how, card.hazard) == (really, real.hazard)
        }
        (Some(card), foretold, real) if card.template.is_none() => {
            discriminant(&foretold) == discriminant(&real)
        }
        (_, foretold, real) => foretold == real,
    }
}

#[test]
fn every_forecast_holds_however_the_dice_fall() {
    let (mut alarms, mut losses, mut rng) = (0, 0, Rng::new(0));
    for_each_step(|setup, run, _, _| {
        let view = run.view();
        if setup.seed % 4 != 1 && view.meter(Meter::Hp) > 2 {
            return;
        }
        let action = view.actions().get(rng.below(view.actions().len())).unwrap();
        let forecast = view.forecast(&[action]).unwrap();
        let possibilities = view.possibilities();
        let mut lost = false;
        for mut run in (0..8).map(|_| possibilities.sample(&mut rng)).chain([run.clone()]) {
            let mut log = Vec::new();
            run.apply(action, &mut log).unwrap();
            let (after, at) = (run.view(), format!("{action:?}, turn {}, {setup:?}", view.turn()));
            let won = after.outcome().map(Outcome::is_win);
            lost |= won == Some(false);
            assert!(forecast.hp.contains(&after.meter(Meter::Hp)), "{at}");
            assert!(forecast.may_lose || !lost, "{at}");
            assert!(forecast.outcome.is_none_or(|outcome| won == Some(outcome.is_win())), "{at}");
            assert!(forecast.asks || after.question().is_none(), "{at}");
            for foretold in &forecast.events {
                assert!(log.iter().any(|real| was_foretold(foretold, real)), "{foretold:?}: {at}");
            }
        }
        alarms += usize::from(forecast.may_lose);
        losses += usize::from(lost);
    });
    assert!(losses > 20 && alarms < losses * 3 / 2, "{alarms} alarms for {losses} losses");
}
