//! Nothing that a player or a bot is shown depends on what is hidden (A5, D4, D5).

use std::collections::BTreeSet;

use doorwalker_engine::rules::{Event, Rng};
use doorwalker_engine::sim::{Appraisal, Policy};
use serde_json::json;
use strum::VariantArray;

use crate::table::{Table, cases, check, setup};
use crate::twins::{all_in_sight, check_bots, check_twins};

cases! {
    with r#"{
        "cards": { "Banish": { "effect": { "kind": "ExileTopWorldCards", "amount": 1 } } },
        "world": { "deckComposition": { "acts": [
            { "cards": [{ "templateId": "Quiet", "count": 3 }, { "templateId": "Crate", "count": 3 }, { "templateId": "Doom", "count": 1 }] },
            { "cards": [{ "templateId": "Quiet", "count": 3 }, { "templateId": "Crate", "count": 3 }] },
            { "cards": [{ "templateId": "The Walker", "count": 1 }] }] } } }"#;

    test reading_a_concealed_hazard_is_a_reveal_whatever_it_finds(r#"{ "cards": {
        "Gate": { "effect": { "kind": "KeywordGate", "keyword": "Obstructed", "min": 1, "zone": "hand", "then": { "kind": "Brace", "amount": 1 } } },
        "Count": { "effect": { "kind": "DamageScaled", "base": 0, "amount": 1, "per": { "kind": "KeywordInHand", "keyword": "Obstructed" } } },
        "Sweep": { "effect": { "kind": "DealProgressAll", "base": 0, "bonus": { "tag": "Obstructed", "amount": 1 } } } } }"#) {
        "hand: Quiet[Concealed:2], Gate, Count, Sweep, Wall; world: Doom" =>
            "play Gate; undo: false; play Count; undo: false; play Sweep; undo: false; play Wall; undo: true",
        "hand: Quiet[Concealed:2], Gate, Count, Sweep; world: Doom; light: 2" =>
            "play Gate; undo: true; play Count; undo: true; play Sweep; undo: true",
    }

    test the_last_hazard_of_the_pile_is_unknown_while_another_is_concealed() {
        "hand: Quiet[Concealed:2], Lure; world: Doom" => "play Lure; undo: false",
        "hand: Quiet[Concealed:2], Lure; world: Doom; light: 2" => "play Lure; undo: true",
    }
}

#[test]
fn a_concealed_hazard_shows_only_its_value_and_cannot_be_targeted() {
    let given = "hand: Crate[Concealed:2], Door, Explore, Lamp; world: Quiet";
    let mut table = check(*CONTENT, given, "play Explore; hand: ?, Door[progress:2], Lamp");
    let card = table.view().card(0).unwrap();
    assert_eq!(
        (card.template(), card.cost(), card.concealed(), card.keywords().count()),
        (None, None, Some(2), 0)
    );
    let revealed = table.run("play Lamp").latest().last().unwrap().event;
    assert!(matches!(revealed, Event::Revealed { card } if table.id(card.template) == "Crate"));
}

#[test]
fn the_log_does_not_name_a_concealed_hazard_that_acts() {
    let table = check(*CONTENT, "hand: Doom[Concealed:5], Tap; world: Door", "end; hp: 8");
    let id = table.view().card(0).unwrap().id();
    let cards = table.latest().iter().flat_map(|entry| [entry.cause.card(), entry.event.card()]);
    let names: BTreeSet<_> =
        cards.flatten().filter(|card| card.id == id).map(|card| card.template).collect();
    assert_eq!(names, [None].into());
}

#[test]
fn runs_that_differ_only_in_secrets_look_the_same_and_are_played_the_same() {
    let [one, other] = [("Doom", "Quiet", 1), ("Quiet", "Doom", 2)].map(|(held, piled, seed)| {
        let given = format!(
            "hand: {held}[Concealed:2], Door, Explore, Sprint, Shoo; world: {piled}; draw: Salve, Wall, Tap; seed: {seed}"
        );
        Table::given(*CONTENT, &given)
    });
    assert_eq!(one.view().world_pile(), other.view().world_pile());
    for action in one.view().actions().iter() {
        let [one, other] = [&one, &other].map(|table| table.view().forecast(&[action]).unwrap());
        assert_eq!(
            (one.events, one.hp, one.may_lose),
            (other.events, other.hp, other.may_lose),
            "{action:?}"
        );
    }
    let appraisal = Appraisal::of(*CONTENT, one.view().world());
    for policy in Policy::VARIANTS {
        let [one, other] =
            [&one, &other].map(|table| policy.choose(table.view(), &appraisal, &mut Rng::new(9)));
        assert_eq!(one, other, "{policy:?}");
    }
}

#[test]
fn digging_in_a_shuffled_pile_is_a_reveal_whatever_its_order() {
    for seed in 0..16 {
        let given = format!("hand: Banish; world: Door, Quiet; seed: {seed}");
        check(*CONTENT, &given, "play Banish; undo: false");
    }
}

#[test]
fn a_concealed_hazard_has_the_same_id_whatever_it_is() {
    let drawn = (0..16).map(|seed| {
        let given =
            format!("hand: Lure; world: Doom, Quiet; nextHazard: [Concealed:2]; seed: {seed}");
        let table = check(*CONTENT, &given, "play Lure; hand: ?");
        let held = json!(table.session.snapshot())["hand"][0]["id"].to_string();
        (held, (table.latest().to_vec(), all_in_sight(table.view())))
    });
    let (templates, shown): (BTreeSet<_>, Vec<_>) = drawn.unzip();
    assert_eq!(templates.len(), 2);
    assert!(shown.iter().all(|other| *other == shown[0]));
}

#[test]
fn a_concealed_hazard_that_is_returned_stays_unknown() {
    let [one, other] = [["Doom", "Quiet"], ["Quiet", "Doom"]].map(|[held, piled]| {
        let given = format!("hand: {held}[Concealed:2], Shoo; world: {piled}");
        check(*CONTENT, &given, "play Shoo").view().possibilities().sample(&mut Rng::new(1))
    });
    assert!(one == other);
}

#[test]
fn twins_look_the_same_to_players_and_bots_throughout_a_run() {
    let world = setup(*CONTENT).world;
    check_bots(*CONTENT, world);
    let recast: usize = (0..6).map(|seed| check_twins(*CONTENT, world, seed)).sum();
    assert!(recast > 10, "only {recast} twins held another hazard");
}
