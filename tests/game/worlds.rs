//! What holds across the worlds.

use std::collections::BTreeMap;

use doorwalker::content::{Effect, HazardId, PlayerCardId, Template, WorldId};

#[test]
fn every_id_finds_its_own_card() {
    assert!(Template::all().all(|card| Template::from_id(card.id()) == Some(card)));
}

#[test]
fn every_world_has_three_acts_closed_by_one_walker() {
    for &world in WorldId::all() {
        let cards = || world.def().acts.iter().flat_map(|act| act.cards);
        let walkers =
            cards().filter(|entry| entry.template == HazardId::TheWalker).map(|entry| entry.count);
        assert_eq!((world.def().acts.len(), walkers.sum::<u8>()), (3, 1), "{world:?}");
        assert_eq!(cards().last().unwrap().template, HazardId::TheWalker);
    }
}

/// Worked out from the built tables, apart from the compiler's own check.
fn identity(card: PlayerCardId) -> String {
    let mut parts = vec![format!("{} {}", card.def().energy_cost, card.def().exhaust)];
    card.def().effect.walk(&mut |effect| {
        parts.push(match *effect {
            Effect::Sequence { steps } => format!("Sequence {}", steps.len()),
            Effect::Modal { branches } => format!("Modal {}", branches.len()),
            Effect::GainCard { .. }
            | Effect::AddPlayerCardToTop { .. }
            | Effect::AddWorldCardToDeck { .. } => {
                format!("{:?}", std::mem::discriminant(effect))
            }
            _ => format!("{effect:?}"),
        });
    });
    parts.join(", ")
}

#[test]
fn no_two_worlds_share_a_reward() {
    let mut owners = BTreeMap::new();
    for &card in PlayerCardId::all() {
        let Some(world) = card.def().world else { continue };
        assert_eq!(*owners.entry(identity(card)).or_insert(world), world, "{card:?}");
    }
}
