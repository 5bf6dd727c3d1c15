//! The rules keep their promises: cards are conserved, actions are as offered, and turns end.

use std::collections::BTreeSet;

use doorwalker::content::*;
use doorwalker_engine::rules::{
    Action, CARD_LIMIT, Event, HAND_LIMIT, KEPT_LIMIT, MOVE_LIMIT, Rng, Run, Setup, View,
};
use strum::VariantArray;

use crate::{Step, for_each_step};

const ZONES: &[Zone] = Zone::VARIANTS;

fn sizes(view: View) -> Vec<usize> {
    ZONES.iter().map(|&zone| view.size(zone)).collect()
}

fn all_cards(view: View) -> usize {
    sizes(view).into_iter().sum::<usize>()
        + view.coming().map(|(.., copies)| usize::from(copies)).sum::<usize>()
}

#[test]
fn no_card_is_lost_or_doubled() {
    for_each_step(|Step { at, before, after, log, .. }| {
        let (before, after) = (before.view(), after.view());
        // A Walk lays each table afresh.
        if log.iter().any(|one| matches!(one.event, Event::WorldLeft | Event::WorldEntered { .. }))
        {
            return;
        }
        let (mut sizes, expected) = (sizes(before), sizes(after));
        let index = |zone| ZONES.iter().position(|&other| other == zone).unwrap();
        for entry in log {
            match entry.event {
                Event::Moved { card, how } => {
                    let (from, to) = how.route(card.hazard);
                    from.into_iter().for_each(|zone| sizes[index(zone)] -= 1);
                    to.into_iter().for_each(|zone| sizes[index(zone)] += 1);
                }
                Event::Reshuffled => {
                    sizes[index(Zone::DrawPile)] +=
                        std::mem::take(&mut sizes[index(Zone::DiscardPile)])
                }
                Event::ActBegan { act } => {
                    let cards = before.coming().filter(|&(of, ..)| of == act);
                    sizes[index(Zone::WorldPile)] +=
                        cards.map(|(.., copies)| usize::from(copies)).sum::<usize>();
                }
                _ => {}
            }
        }
        assert_eq!(expected, sizes, "{at}");
        let piles = [after.draw_pile(), after.world_pile()]
            .into_iter()
            .flat_map(|pile| [pile.top, pile.bottom].concat());
        let ids: Vec<_> = after
            .hand()
            .map(|card| card.seen())
            .chain(after.discards())
            .chain(after.played())
            .chain(after.kept())
            .chain(piles)
            .map(|card| card.id)
            .collect();
        assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len(), "{at}");
        assert!(
            all_cards(after) <= CARD_LIMIT.into()
                && after.size(Zone::Hand) <= HAND_LIMIT
                && after.size(Zone::Kept) <= KEPT_LIMIT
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
    for_each_step(|Step { at, after: run, .. }| {
        let offered: Vec<_> = run.view().actions().iter().collect();
        let mut refusing = run.clone();
        for &action in every.iter().chain(&offered) {
            assert_eq!(
                run.view().check(action).is_ok(),
                offered.contains(&action),
                "{action:?} in {at}"
            );
            let result = if offered.contains(&action) {
                run.clone().apply(action, &mut ())
            } else {
                refusing.apply(action, &mut ())
            };
            assert_eq!(result, run.view().check(action));
        }
        assert!(refusing == *run, "{at}");
    });
}

#[test]
fn there_is_a_legal_action_exactly_until_the_run_ends() {
    for_each_step(|Step { at, after: run, .. }| {
        let view = run.view();
        assert_eq!(view.actions().is_empty(), view.outcome().is_some(), "{at}");
        let may_wait =
            view.question().is_none() || view.crossing().is_some() || view.is_between_worlds();
        assert!(may_wait || view.actions().len() > 1, "{at}");
    });
}

#[test]
fn every_turn_ends_even_for_a_player_who_never_ends_it() {
    for_each_step(|Step { setup, at, before, after, .. }| {
        if before.view().turn() == after.view().turn() || after.view().is_between_worlds() {
            return;
        }
        let (mut run, mut rng) = (after.clone(), Rng::new(setup.seed));
        let exhausted = (0..usize::from(MOVE_LIMIT) * 100).any(|_| {
            let others: Vec<_> =
                run.view().actions().iter().filter(|&action| action != Action::EndTurn).collect();
            others
                .get(rng.below(others.len()))
                .is_none_or(|&action| run.apply(action, &mut ()).is_err())
        });
        assert!(exhausted, "{at}");
    });
}

#[test]
fn the_same_seed_gives_the_same_run_whoever_listens() {
    let mut logs = [Vec::new(), Vec::new()];
    for all in &mut logs {
        for_each_step(|step| all.extend_from_slice(step.log));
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
