//! Set-up, the steps of a turn, Fracture levels and blessings (S5, T1 to T8, N1 to N5, M3, M6).

use doorwalker_engine::rules::{Session, Setup};

use crate::table::{Table, cases, check, setup};

cases! {
    with r#"{
        "cards": {
            "Ledger": { "cost": 4, "onDraw": { "kind": "ApplyKeyword", "keyword": "Spore", "value": 2, "target": "self" } },
            "Dredge": { "effect": { "kind": "Draw", "world": 9 } } },
        "boonPools": { "pool-four": ["Tap", "Salve", "Wall", "Lamp"] },
        "decks": { "walls": [{ "templateId": "Wall", "count": 7 }, { "templateId": "Tap", "count": 2 }] },
        "blessings": {
            "key": { "destinyWeight": 0, "effect": { "type": "worldUnlock", "worldId": "orchard" } },
            "luck": { "effect": { "type": "rarityBonus", "amount": 20 } },
            "vigour": { "effect": { "type": "startingStat", "stat": "hp", "amount": 3 } },
            "candle": { "effect": { "type": "startingStat", "stat": "light", "amount": 3 } },
            "reach": { "effect": { "type": "handSizeBonus", "amount": 1 } },
            "spark": { "effect": { "type": "minResourcePerTurn", "resource": "energy", "floor": 2 } },
            "edge": { "effect": { "type": "keywordDamageBonus", "amount": 1 } },
            "tithe": { "effect": { "type": "actReward", "setId": "pool-four", "offeredCount": 3 } },
            "mason": { "effect": { "type": "starterDeckOverride", "deckId": "walls" } } } }"#;

    test played_cards_are_discarded_first_and_the_first_in_hand_ends_on_top() {
        "hand: Sprint, Salve, Wall, Quiet; draw: 6*Tap" => "play Salve; end; discards: Sprint, Wall, Salve",
    }

    test a_turn_dims_the_light_wipes_progress_and_keeps_energy() {
        "hand: Quiet, Tap; light: 2" => "play Tap; hand: Quiet[progress:1]; end; light: 1; hand: Quiet, Tap; energy: 2",
    }

    test a_frozen_card_keeps_its_place_until_it_thaws() {
        "hand: Salve[frozen:2], Quiet; draw: 12*Tap" =>
            "end; hand: Salve[frozen:1], Quiet, 4*Tap; try play Salve: Frozen { turns: 1 };
             end; hand: Salve, Quiet, 4*Tap; try play Salve: legal",
    }

    test brace_cancels_snatches_and_the_rest_take_only_what_can_be_destroyed() {
        "hand: Quiet, Summon Door, Tap; brace: 2; snatches: 5" => "end; hand: Quiet, Summon Door; brace: 0; snatches: 0",
    }

    test drawing_no_player_card_loses_for_lack_of_room_or_of_cards() {
        "hand: 5*Quiet; world: Quiet; draw: Tap" => "end; outcome: NoPlayerCards",
        "hand: Quiet" => "end; outcome: NoPlayerCards",
    }

    test the_threat_comes_when_no_hazard_is_left_anywhere() {
        "hand: Tap" => "end; hand: Doom, Tap",
    }

    test fracture_levels_add_costs_keywords_and_passives(r#"{ "levels": [
        { "modifier": { "type": "hazardCost", "amount": 2, "withKeyword": "Obstructed" } },
        { "modifier": { "type": "hazardKeyword", "keyword": "Lockdown:3", "templates": ["Quiet"] } },
        { "modifier": { "type": "passive", "effect": { "kind": "Damage", "amount": 1 } } }] }"#) {
        "hand: Tap, Quiet, Door, The Walker; fracture: 3" => "costs: 6, 6, 10; end; costs: 6, 6, 10; hp: 9",
        "hand: Tap, Quiet, Door, The Walker; fracture: 1" => "costs: 3, 6, 10; end; hp: 10",
    }

    test a_blessing_adds_to_a_keyword_bonus_or_offers_cards_as_an_act_begins() {
        "hand: Door, Explore; blessings: edge" => "play Explore; hand: Door[progress:3]",
        "hand: Quiet, Explore; blessings: edge" => "play Explore; hand: Quiet[progress:1]",
        "hand: Lure; act: 1; blessings: tithe" => "play Lure; act: 2; answers: 0, 1, 2",
    }
}

fn begun(setup: Setup) -> Table {
    Table::of(Session::new(setup))
}

#[test]
fn a_run_opens_with_two_hazards_four_player_cards_and_one_energy() {
    let mut table = begun(setup(*CONTENT));
    let hazards: Vec<_> = table.view().hand().map(|card| card.is_hazard()).collect();
    assert_eq!(hazards, [true, true, false, false, false, false]);
    table.run("turn: 1; act: 1; hp: 10; energy: 1; light: 0; heat: 0; brace: 0; snatches: 0");
}

#[test]
fn on_draw_fires_on_the_first_turn() {
    let hand = Vec::from_iter(CONTENT.find_template("Ledger"));
    let hand = begun(Setup { hand, ..setup(*CONTENT) }).read("hand");
    assert!(hand.ends_with("Ledger[Spore:2]"), "{hand}");
}

#[test]
fn the_walker_is_last_in_act_three_until_the_pile_is_shuffled() {
    for seed in 0..20 {
        check(*CONTENT, &format!("hand: Lure, Dredge; act: 2; seed: {seed}"), "play Lure")
            .run("worldBottom: The Walker; play Dredge; hand: 5*Quiet, The Walker");
    }
    let hand = Vec::from_iter(CONTENT.find_template("Summon Door"));
    begun(Setup { act: 3, hand, ..setup(*CONTENT) })
        .run("worldBottom: The Walker; play Summon Door; worldBottom: ");
}

#[test]
fn blessings_change_how_a_run_begins() {
    let unchanged = format!("hand: {}", begun(setup(*CONTENT)).read("hand"));
    let cases = [
        ("key", 1, &*unchanged),
        ("luck", 1, &unchanged),
        ("vigour", 1, "hp: 13"),
        // The first turn has already dimmed the light.
        ("candle", 1, "light: 2"),
        ("reach", 1, "held: 6"),
        ("reach", 3, "held: 8"),
        ("spark", 1, "energy: 2"),
    ];
    let blessed = |id, act| {
        begun(Setup { blessings: vec![CONTENT.find(id).unwrap()], act, ..setup(*CONTENT) })
    };
    for (id, act, expected) in cases {
        blessed(id, act).run(expected);
    }
    let table = blessed("mason", 1);
    let deck = table.read("hand") + &table.read("draw");
    assert_eq!(["Wall", "Tap", "Explore"].map(|card| deck.matches(card).count()), [7, 2, 0]);
}
