//! Keywords, and the costs that they change (K1 to K5, P3).

crate::table::cases! {
    with r#"{ "keywords": {
        "Denial": { "takesValue": true, "modifier": "ClearCostPerSelfKeyword" },
        "Anger": { "takesValue": true, "modifier": "ClearCostPerKeywordCount" },
        "Bargaining": { "takesValue": true, "modifier": "ClearCostPerOtherKeyword" },
        "Acceptance": { "takesValue": true, "persistent": true, "stacks": true, "modifier": "ClearCostPerSelfKeyword", "costPer": -1 } } }"#;

    test each_modifier_taxes_the_cards_that_the_rulebook_says() {
        "hand: Quiet[Denial:2], Quiet, Quiet" => "costs: 5, 3, 3",
        "hand: Quiet[Anger:4], Quiet[Anger:1], Quiet" => "costs: 5, 5, 5",
        "hand: Quiet[Bargaining:2], Quiet[Bargaining:1], Quiet" => "costs: 4, 5, 6",
        "hand: Quiet[Acceptance:1], Quiet[Acceptance:9], Quiet" => "costs: 2, 1, 3",
    }

    test applying_again_keeps_the_larger_value_unless_it_stacks(r#"{ "cards": {
        "Warden": { "cost": 15, "onPartialClear": [
            { "kind": "ApplyKeyword", "keyword": "Lockdown", "value": 3, "target": "firstWorldCardInHand" },
            { "kind": "ApplyKeyword", "keyword": "Acceptance", "value": 3, "target": "self" },
            { "kind": "ApplyKeyword", "keyword": "Lockdown", "value": 2, "target": "firstWorldCardInHand" },
            { "kind": "ApplyKeyword", "keyword": "Acceptance", "value": 2, "target": "self" }] } } }"#) {
        "hand: Doom, Warden, Tap" => "play Tap; choose Warden; costs: 18, 10",
    }

    test only_keywords_that_are_not_persistent_decay() {
        "hand: Quiet[Denial:2], Quiet[Lockdown:2]; discards: Tap" => "end; costs: 4, 5; end; costs: 3, 5; end; costs: 3, 5",
    }

    test an_applied_keyword_stays_with_its_card_between_zones() {
        "hand: Quiet[Lockdown:2], Shoo, Lure" => "play Shoo; costs: ; play Lure; costs: 5",
    }

    test a_keyword_for_the_next_hazard_waits_for_it_alone(r#"{ "cards": { "Omen": { "effect": [
        { "kind": "ApplyKeyword", "keyword": "Lockdown", "value": 2, "target": "nextWorldCard" }, { "kind": "Draw", "world": 2 }] } } }"#) {
        "hand: Omen; world: 2*Quiet" => "play Omen; costs: 5, 3",
    }

    test removal_counts_cards_and_spares_what_is_authored(r#"{ "cards": {
        "Stone": { "cost": 5, "keywords": ["Denial:2"] },
        "Gloom": { "effect": { "kind": "ApplyKeyword", "keyword": "Denial", "value": 4, "target": "hand" } },
        "Cheer": { "effect": { "kind": "RemoveKeyword", "keyword": "Denial", "target": "hand", "amount": 2 } } } }"#) {
        "hand: Stone, Quiet, Quiet, Gloom, Cheer" => "play Gloom; costs: 11, 7, 7; play Cheer; costs: 7, 3, 7",
    }

    test a_keyword_gate_sums_values(r#"{ "cards": { "Gates": { "cost": 3, "onPartialClear": [
        { "kind": "KeywordGate", "keyword": "Denial", "zone": "hand", "min": 3, "then": { "kind": "Brace", "amount": 1 } },
        { "kind": "KeywordGate", "keyword": "Denial", "zone": "hand", "min": 4, "then": { "kind": "Brace", "amount": 2 } },
        { "kind": "KeywordGate", "keyword": "Denial", "zone": "self", "min": 2, "then": { "kind": "Brace", "amount": 4 } },
        { "kind": "KeywordGate", "keyword": "Denial", "zone": "self", "min": 3, "then": { "kind": "Brace", "amount": 8 } }] } } }"#) {
        "hand: Gates[Denial:2], Salve[Denial:1], Tap" => "play Tap; brace: 5",
    }

    test hazards_whose_cost_falls_to_their_progress_clear_one_after_another(r#"{ "cards": {
        "Sweep": { "effect": { "kind": "DealProgressAll", "base": 3 } } } }"#) {
        "hand: Quiet, 2*Quiet[Bargaining:1], Sweep" => "play Sweep; costs: 5, 4, 4; discard 2; hand: ",
    }

    test a_hazard_with_no_progress_is_never_cleared_by_its_cost(r#"{ "cards": {
        "Peace": { "effect": { "kind": "ApplyKeyword", "keyword": "Acceptance", "value": 9, "target": "hand" } } } }"#) {
        "hand: Quiet, Peace" => "play Peace; costs: 1",
    }
}
