//! What holds across the worlds.

use std::collections::BTreeMap;

use doorwalker::content::*;
use doorwalker_engine::rules::Setup;

#[test]
fn every_id_finds_its_own_card() {
    assert!(TABLES.templates().all(|card| TABLES.find_template(card.id(&TABLES)) == Some(card)));
}

#[test]
fn every_world_has_three_acts_closed_by_one_walker() {
    for world in TABLES.single_worlds() {
        let cards = || TABLES[world].acts.iter().flat_map(|act| act.cards);
        let walkers = cards()
            .filter(|entry| entry.template == HazardId::TheWalker.into())
            .map(|entry| entry.count);
        assert_eq!((TABLES[world].acts.len(), walkers.sum::<u8>()), (3, 1), "{world:?}");
        assert_eq!(cards().last().unwrap().template, HazardId::TheWalker.into());
    }
}

/// Worked out from the built tables, apart from the compiler's own check.
fn identity(card: PlayerCardRef) -> String {
    let PlayerCard { energy_cost, exhaust, triggers, modifiers, .. } = TABLES[card];
    let mut parts = vec![format!("{energy_cost:?} {exhaust} {triggers:?} {modifiers:?}")];
    for effect in find_all::<Effect>(&TABLES[card].effect) {
        parts.push(match *effect {
            Effect::Sequence { steps } => format!("Sequence {}", steps.len()),
            Effect::Modal { branches } => format!("Modal {}", branches.len()),
            Effect::Create { to, .. } => format!("Create {to:?}"),
            _ => format!("{effect:?}"),
        });
    }
    parts.join(", ")
}

#[test]
fn no_two_worlds_share_a_reward() {
    let mut owners = BTreeMap::new();
    for world in TABLES.single_worlds() {
        let reach = Setup::new(&TABLES, world, 0).reach();
        for card in TABLES.all().filter(|&card| reach.has(card) && TABLES.home(card).is_some()) {
            assert_eq!(*owners.entry(identity(card)).or_insert(world), world, "{card:?}");
        }
    }
}
