//! Questions, needs, and the effects that take no cards as an expression (A1 to A4, E1 to E31).

use crate::table::{cases, check};

cases! {
    with r#"{
        "cards": {
            "Gift": { "effect": { "kind": "OfferBoon", "setId": "pool-four", "setName": "Four", "offeredCount": 3, "chooseCount": 2 } },
            "Lucky Dip": { "effect": { "kind": "Repeat", "times": 2, "do": { "kind": "Repeat", "times": 99, "do":
                { "kind": "GainRandomCard", "setId": "pool-four", "setName": "Four" } } } } },
        "boonPools": { "pool-four": ["Tap", "Salve", "Wall", "Lamp"] } }"#;

    test a_question_pauses_a_sequence_and_its_answer_resumes_it(r#"{ "cards": {
        "Lunge": { "effect": [{ "kind": "DealProgress", "base": 1 }, { "kind": "Damage", "amount": 3 }] } } }"#) {
        "hand: Quiet, Doom, Lunge" =>
            "play Lunge; answers: 0, 1; hp: 10; try end: QuestionOpen; choose Doom; hand: Quiet, Doom[progress:1]; hp: 7",
    }

    test a_hook_and_its_questions_resolve_before_the_rest_of_the_card(r#"{ "cards": {
        "Smash": { "effect": [{ "kind": "DealProgress", "base": 3 }, { "kind": "Brace", "amount": 1 }] },
        "Toll": { "cost": 3, "onCleared": { "kind": "Modal", "branches": [
            { "kind": "DestroyCardInHand", "min": 1, "max": 1 }, { "kind": "Damage", "amount": 2 }] } } } }"#) {
        "hand: Toll, Quiet, Explore, Salve, Smash" =>
            "play Smash; choose Toll; choose 0; answers: 1, 2; brace: 0; choose Salve; hand: Quiet, Explore; brace: 1",
    }

    test done_is_an_answer_once_the_minimum_is_met_and_picking_ends_at_the_maximum(r#"{ "cards": {
        "Herd": { "effect": { "kind": "ReturnWorldCards", "min": 1, "max": 2 } } } }"#) {
        "hand: 4*Quiet, Herd" =>
            "play Herd; answers: 0, 1, 2, 3; choose 3; answers: 0, 1, 2, done; choose 0; answers: ; world: 2*Quiet",
    }

    test a_card_cannot_meet_its_own_needs(r#"{ "cards": {
        "Swap": { "effect": { "kind": "DiscardThenDraw", "player": 2 } } } }"#) {
        "hand: Swap" => "try play Swap: Needs(OtherPlayerCard)",
        "hand: Swap, Salve" => "try play Swap: legal",
        "hand: Explore" => "try play Explore: Needs(Target(None))",
        "hand: Summon Door" => "try play Summon Door: Energy { cost: 6, have: 1 }",
        "hand: Door" => "try discard Door: NotDiscardable",
    }

    test a_played_card_cannot_be_drawn_again_that_turn_and_an_exhausted_one_leaves_the_run() {
        "hand: Sprint, Summon Door; energy: 7" => "play Summon Door; play Sprint; hand: Door; played: Sprint; cards: 2",
    }

    test progress_to_all_hits_each_hazard_with_its_own_bonus(r#"{ "cards": {
        "Sweep": { "effect": { "kind": "DealProgressAll", "base": 1, "bonus": { "tag": "Obstructed", "amount": 2 } } } } }"#) {
        "hand: Doom, Quiet, Crate, The Walker, Sweep" =>
            "play Sweep; hand: Doom[progress:1], Quiet[progress:1], The Walker[progress:1]",
    }

    test scaled_effects_count_cards_not_values(r#"{ "cards": {
        "Bloom": { "effect": { "kind": "DealProgressScaled", "base": 1, "amount": 3, "per": { "kind": "KeywordInHand", "keyword": "Spore" } } },
        "Rot": { "cost": 1, "onDiscarded":
            { "kind": "DamageScaled", "base": 1, "amount": 2, "per": { "kind": "KeywordInHand", "keyword": "Spore" } } } } }"#) {
        "hand: Doom, Tap[Spore:5], Salve[Spore:1], Bloom, Rot" =>
            "discard Rot; hp: 5; play Bloom; hand: Doom[progress:7], Tap[Spore:5], Salve[Spore:1]",
    }

    test counters_stop_at_their_limits_and_brace_does_not_stop_damage(r#"{ "cards": {
        "Glut": { "effect": [{ "kind": "Brace", "amount": 5 }, { "kind": "Heal", "amount": 5 }, { "kind": "Damage", "amount": 1 }] } } }"#) {
        "hand: Glut; brace: 98; hp: 9" => "play Glut; brace: 99; hp: 9",
    }

    test nothing_resolves_after_the_run_ends(r#"{ "cards": {
        "Leap": { "effect": [{ "kind": "Damage", "amount": 10 }, { "kind": "SurviveWorld" }] } } }"#) {
        "hand: Leap" => "play Leap; outcome: Hp by Leap; try end: RunOver",
    }

    test a_forced_transfer_asks_nothing_and_draws_even_with_nothing_to_discard(r#"{ "cards": {
        "Jostle": { "cost": 1, "onDiscarded": { "kind": "DiscardThenDraw", "player": 1 } } } }"#) {
        "hand: Jostle, 2*Tap; draw: Salve" => "discard Jostle; answers: ; discards: Tap; hand: Tap, Salve",
        "hand: Jostle; draw: Salve" => "discard Jostle; hand: Salve",
    }

    test exile_passes_over_what_it_cannot_take_and_leaves_it_on_top(r#"{ "cards": {
        "Banish": { "effect": { "kind": "ExileTopWorldCards", "amount": 2 } } } }"#) {
        "hand: 2*Banish; worldTop: Door; world: 3*Quiet" =>
            "play Banish; world: Door, Quiet; worldTop: Door; play Banish; world: Door",
    }

    test minting_stops_at_the_card_limit_but_for_the_way_out(r#"{ "cards": {
        "Flood": { "effect": { "kind": "Repeat", "times": 3, "do": { "kind": "Repeat", "times": 99, "do": { "kind": "GainCard", "template": "Tap" } } } },
        "Way Out": { "effect": [{ "kind": "AddPlayerCardToTop", "template": "Summon Door" },
            { "kind": "AddWorldCardToDeck", "template": "Door" }, { "kind": "AddWorldCardToDeck", "template": "Door" }] } } }"#) {
        "hand: Flood, Way Out" => "play Flood; cards: 248; play Way Out; cards: 250; drawTop: Summon Door; world: Door",
    }

    test draws_stop_at_sixteen(r#"{ "cards": {
        "Haul": { "effect": { "kind": "Draw", "player": 2, "world": 1 } } } }"#) {
        "hand: 15*Tap, Haul; draw: 2*Salve; world: Quiet" => "play Haul; held: 16; draw: Salve; world: Quiet",
    }

    test thawing_costs_heat_for_each_card_and_stops_when_it_runs_out(r#"{ "cards": {
        "Frost": { "cost": 1, "onDiscarded": [{ "kind": "FreezeCards", "amount": 9, "duration": 2 }, { "kind": "Draw", "player": 1 }] },
        "Stove": { "effect": { "kind": "ThawCards", "amount": 3, "heatCost": 2 } } } }"#) {
        "hand: Tap, Wall, Salve, Quiet, Frost; draw: Stove; heat: 5" =>
            "discard Frost; try play Salve: Frozen { turns: 2 }; play Stove; choose Tap; choose Salve;
             hand: Tap, Wall[frozen:2], Salve, Quiet; heat: 1; answers: ",
    }

    test discards_return_to_the_top_by_choice_or_by_policy(r#"{ "cards": {
        "Recall": { "effect": { "kind": "ReturnPlayerDiscardToTop", "min": 0, "max": 2 } },
        "Latest": { "cost": 1, "onDiscarded": { "kind": "RecallPlayerDiscard", "count": 2 } },
        "Lowest": { "cost": 1, "onDiscarded": { "kind": "RecallPlayerDiscard", "count": 2, "policy": "lowestCost" } },
        "Highest": { "cost": 1, "onDiscarded": { "kind": "RecallPlayerDiscard", "count": 2, "policy": "highestCost" } } } }"#) {
        "hand: Recall; discards: Salve, Wall, Tap, Explore, Sprint" => "play Recall; choose 1; done; drawTop: Explore",
        "hand: Latest; discards: Salve, Wall, Tap, Explore, Sprint" => "discard Latest; drawTop: Wall, Salve",
        "hand: Lowest; discards: Salve, Wall, Tap, Explore, Sprint" => "discard Lowest; drawTop: Tap, Salve",
        "hand: Highest; discards: Salve, Wall, Tap, Explore, Sprint" => "discard Highest; drawTop: Sprint, Wall",
    }

    test a_resource_gate_includes_its_bound(r#"{ "cards": { "Gates": { "effect": [
        { "kind": "ResourceGate", "resource": "Light", "op": "lte", "value": 3, "then": { "kind": "Brace", "amount": 1 } },
        { "kind": "ResourceGate", "resource": "Light", "op": "gte", "value": 3, "then": { "kind": "Brace", "amount": 2 } },
        { "kind": "ResourceGate", "resource": "Light", "op": "lte", "value": 2, "then": { "kind": "Brace", "amount": 4 } },
        { "kind": "ResourceGate", "resource": "Light", "op": "gte", "value": 4, "then": { "kind": "Brace", "amount": 8 } }] } } }"#) {
        "hand: Gates; light: 3" => "play Gates; brace: 3",
    }

    test a_hazard_that_has_left_and_come_back_is_not_its_old_self(r#"{ "cards": {
        "Boomerang": { "cost": 3, "onPartialClear": [
            { "kind": "Move", "on": "self", "to": "worldShuffled" }, { "kind": "Draw", "world": 1 }, { "kind": "DestroySelf" }] },
        "Bubble": { "cost": 3, "onPartialClear": { "kind": "DestroySelf" } } } }"#) {
        "hand: Boomerang, Tap" => "play Tap; hand: Boomerang",
        "hand: Bubble, Tap" => "play Tap; hand: ; cards: 1",
    }

    test an_action_stops_resolving_after_a_thousand_effects(r#"{ "cards": { "Marathon": { "effect": [
        { "kind": "Repeat", "times": 10, "do": { "kind": "Repeat", "times": 98, "do": { "kind": "Brace", "amount": 1 } } },
        { "kind": "Repeat", "times": 6, "do": { "kind": "Brace", "amount": 1 } },
        { "kind": "Damage", "amount": 1 }, { "kind": "Damage", "amount": 1 }] } } }"#) {
        "hand: Marathon, Salve" => "play Marathon; hp: 9; stopped: true; play Salve; hp: 10; stopped: false",
    }
}

#[test]
fn the_boons_taken_differ_and_go_to_the_discard_pile_once_the_hand_is_full() {
    let table = check(*CONTENT, "hand: 15*Blank, Gift", "play Gift; choose 0; choose 0; held: 16");
    let discarded: Vec<_> = table.view().discards().map(|card| card.template).collect();
    assert_eq!(discarded.len(), 1);
    assert_ne!(discarded[0], table.view().card(15).unwrap().template());
}

#[test]
fn a_random_card_is_any_of_its_pool() {
    let gained = check(*CONTENT, "hand: Lucky Dip", "play Lucky Dip").read("discards");
    for card in ["Tap", "Salve", "Wall", "Lamp"] {
        let copies = gained.matches(card).count();
        assert!((30..=70).contains(&copies), "{copies} of {card}");
    }
}
