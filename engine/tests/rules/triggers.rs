//! When triggers fire, in what order, and what stops them (G1 to G3).

use doorwalker_engine::rules::{MOVE_LIMIT, Session, Setup};

use crate::table::{Table, cases, check, setup};

cases! {
    with r#"{ "cards": {
        "Smash": { "effect": { "kind": "DealProgress", "base": 5 } },
        "Yo-yo": { "effect": { "kind": "If", "test": "brace > 0", "then": { "kind": "Move", "on": "self", "to": "hand" } } },
        "Burn": { "effect": { "kind": "DestroyCardInHand", "min": 1, "max": 3 } } } }"#;

    test turn_start_follows_on_draw_and_turn_end_follows_the_hooks_with_the_hand_still_held(r#"{
        "blessings": { "clock": { "triggers": [
            { "when": "turnStart", "do": { "kind": "Change", "counter": "score", "by": "hand.count() * 10 + heat" } },
            { "when": "turnEnd", "do": { "kind": "Brace", "amount": "hand.count() * 10 + hp" } }] } },
        "cards": { "Ember": { "cost": 3, "onDraw": { "kind": "GainHeat", "amount": 2 } } } }"#) {
        "hand: Tap, Tap, Fuse; world: Ember; blessings: clock" => "end; brace: 39; score: 42",
    }

    test an_act_and_a_shuffle_fire_once_the_draw_is_done(r#"{
        "cards": { "Fuse": { "cost": 3, "onEndOfTurn": { "kind": "Damage", "amount": 1 } } },
        "blessings": { "herald": { "triggers": [
            { "when": "actBegan", "do": { "kind": "Change", "counter": "score", "by": "act * 10 + hand.hazards().count()" } },
            { "when": "shuffled", "do": { "kind": "Brace", "amount": "hand.count()" } }] } } }"#) {
        "hand: Lure; act: 1; blessings: herald" => "play Lure; score: 21",
        "hand: Sprint; draw: Tap; discards: 2*Wall; blessings: herald" => "play Sprint; brace: 3",
        "hand: Sprint; draw: 3*Tap; discards: Wall; blessings: herald" => "play Sprint; fired: ",
    }

    test card_played_follows_the_effect_and_its_questions(r#"{ "cards": {
        "Ledger": { "cost": 9, "triggers": [{ "when": "cardPlayed", "do":
            { "kind": "Change", "counter": "score", "by": "amount * 10 + brace + self.progress + it.value(Spore)" } }] },
        "Rehearse": { "effect": { "kind": "Replay", "on": "hand" } } } }"#) {
        "hand: Ledger, Wall[Spore:4]" => "play Wall; score: 15",
        "hand: Ledger, Quiet, Tap" => "play Tap; fired: ; choose Ledger; score: 1",
        "hand: Ledger, Wall, Rehearse" => "play Rehearse; fired: Ledger",
    }

    test an_own_trigger_hears_only_of_its_card_wherever_that_has_gone(r#"{
        "keywords": { "Bounty": { "explanation": "It pays.", "takesValue": true, "triggers": [
            { "when": "hazardCleared", "own": true, "do": { "kind": "Brace", "amount": "self.value(Bounty)" } }] } },
        "cards": {
            "Ash": { "exhaust": true, "effect": { "kind": "Brace", "amount": 1 }, "triggers": [
                { "when": "cardGone", "own": true, "do": { "kind": "Change", "counter": "score", "by": 5 } }] } } }"#) {
        "hand: Ash, Ash" => "play Ash; score: 5",
        "hand: Burn, Ash" => "play Burn; score: 5",
        "hand: Burn, Ash, Wall" => "play Burn; choose Wall; done; score: 0",
        "hand: Smash, Quiet[Bounty:3], Fuse[Bounty:4]" => "play Smash; choose Quiet; brace: 3",
    }

    test a_dying_trigger_may_save_the_run_and_an_effect_may_end_the_turn(r#"{ "cards": {
        "Bleed": { "effect": { "kind": "Sequence", "steps": [{ "kind": "Damage", "amount": 99 }, { "kind": "Brace", "amount": "hp" }] } },
        "Tail": { "triggers": [{ "when": "dying", "limit": 1, "do": { "kind": "Heal", "amount": 4 } }] },
        "Nap": { "effect": { "kind": "EndTurn" } } } }"#) {
        "hand: Bleed, Tail" => "play Bleed; hp: 4; brace: 4",
        "hand: 2*Bleed, Tail" => "play Bleed; play Bleed; hp: 0; brace: 4",
        "hand: Bleed" => "play Bleed; hp: 0; brace: 0",
        "hand: Nap, Wall; draw: 6*Wall" => "play Nap; try play Wall: TurnOver; end; play Wall; brace: 1",
    }

    test modifiers_change_gains_and_how_often_hooks_fire(r#"{ "cards": {
        "Deft": { "modifiers": [{ "changes": "gain", "counter": "brace", "by": 2 }] },
        "Warm": { "effect": { "kind": "GainHeat", "amount": 1 } },
        "Echo": { "modifiers": [{ "changes": "hooks", "by": 1 }] },
        "Hush": { "modifiers": [{ "changes": "hooks", "by": -1 }] },
        "Sting": { "cost": 9, "onDiscarded": { "kind": "Damage", "amount": 2 } } } }"#) {
        "hand: Deft, Wall, Warm" => "play Wall; play Warm; brace: 3; heat: 1",
        "hand: Echo, Sting" => "discard Sting; hp: 6",
        "hand: Hush, Sting" => "discard Sting; hp: 10",
    }

    test modifiers_forbid_and_retain_cards_and_the_most_hp_can_change(r#"{ "cards": {
        "Taunt": { "cost": 9, "modifiers": [{ "changes": "usable", "of": "hand.hazards().others()", "by": -1 }] },
        "Choker": { "modifiers": [{ "changes": "usable", "of": "hand.players()", "by": -1, "if": "turn_played >= 1" }] },
        "Plans": { "cost": 9, "modifiers": [{ "changes": "retain", "of": "hand.named(Wall)", "by": 1 }] },
        "Feed": { "effect": { "kind": "Sequence", "steps": [{ "kind": "ChangeMaxHp", "by": 3 }, { "kind": "Heal", "amount": 9 }] } },
        "Wither": { "effect": { "kind": "ChangeMaxHp", "by": -99 } } } }"#) {
        "hand: Quiet, Taunt, Smash" => "play Smash; hand: Quiet, Taunt[progress:5]",
        "hand: Choker, Wall, Wall" => "play Wall; try play Wall: Needs(Usable)",
        "hand: Plans, Wall, Tap; draw: 9*Tap" => "end; play Wall; brace: 1",
        "hand: Feed, Wither" => "play Feed; hp: 13; play Wither; hp: 1",
    }

    test card_drawn_follows_on_draw_for_cards_of_both_kinds(r#"{ "cards": {
        "Eye": { "triggers": [{ "when": "cardDrawn", "do": { "kind": "ChangeKeyword", "keyword": "Spore", "by": "heat + 1" } }] },
        "Fetch": { "effect": { "kind": "Move", "on": "draw", "to": "hand" } } } }"#) {
        "hand: Eye, Sprint; draw: Tap; world: Ember" => "play Sprint; hand: Eye, Tap[Spore:1], Ember[Spore:3]",
        "hand: Eye, Lure; world: Quiet" => "play Lure; hand: Eye, Quiet[Spore:1]",
        "hand: Eye, Fetch; draw: Tap" => "play Fetch; hand: Eye, Tap",
        // It hears its own draw and those after it.
        "hand: Sprint; drawTop: Tap, Eye, Wall" => "play Sprint; hand: Tap, Eye[Spore:1], Wall[Spore:1]",
    }

    test a_hit_is_heard_after_its_hook_and_before_the_clear(r#"{ "cards": {
        "Scorer": { "triggers": [
            { "when": "hazardCleared", "do": { "kind": "Change", "counter": "score", "by": "score * 10 + amount" } },
            { "when": "hazardHit", "do": { "kind": "Change", "counter": "score", "by": "amount + heat" } },
            { "when": "hazardDiscarded", "do": { "kind": "Brace", "amount": "it.cost + heat" } }] },
        "Kiln": { "cost": 3, "onPartialClear": { "kind": "GainHeat", "amount": 1 }, "onCleared": { "kind": "GainHeat", "amount": 2 },
            "onDiscarded": { "kind": "GainHeat", "amount": 4 } } } }"#) {
        "hand: Scorer, Kiln, Tap" => "play Tap; score: 2",
        "hand: Scorer, Kiln, Smash" => "play Smash; score: 79",
        "hand: Scorer, Kiln" => "discard Kiln; brace: 7; score: 0",
        // A hazard that its falling cost clears is not hit.
        "hand: Scorer, Quiet[Lockdown:2 progress:4], Loosen" => "play Loosen; fired: Scorer; score: 1",
    }

    test card_discarded_is_for_effects_alone(r#"{ "cards": {
        "Loosen": { "effect": { "kind": "RemoveKeyword", "keyword": "Lockdown", "target": "hand", "amount": 1 } },
        "Magpie": { "cost": 9, "triggers": [{ "when": "cardDiscarded", "do": { "kind": "ChangeKeyword", "keyword": "Spore", "by": 1 } }] },
        "Swap": { "effect": { "kind": "DiscardThenDraw", "player": 1 } },
        "Drop": { "effect": [{ "kind": "Move", "on": "hand", "to": "discards" }, { "kind": "Move", "on": "draw", "to": "discards" }] } } }"#) {
        "hand: Magpie, Tap, Swap; draw: Wall" => "play Swap; discards: Tap[Spore:1]; hand: Magpie, Wall",
        "hand: Magpie, Tap, Drop; draw: Wall" => "play Drop; discards: Wall, Tap[Spore:1]",
        "hand: Magpie, Tap; draw: 6*Wall" => "end; discards: Tap",
    }

    test card_gone_is_for_each_way_that_a_player_card_leaves(r#"{ "cards": {
        "Urn": { "cost": 9, "triggers": [
            { "when": "cardGone", "do": { "kind": "Change", "counter": "score", "by": "score * 9 + it.value(Spore)" } },
            { "when": "cardPlayed", "if": "it.has(Spore)", "do": { "kind": "Change", "counter": "score", "by": 1 } }] },
        "Spark": { "extends": "Blank", "exhaust": true },
        "Purge": { "effect": [{ "kind": "Move", "on": "draw", "to": "gone" }, { "kind": "Move", "on": "world", "to": "gone" }] } } }"#) {
        "hand: Urn, Spark[Spore:2]" => "play Spark; score: 12",
        "hand: Urn, Purge; draw: Tap[Spore:3]; world: Quiet[Spore:1]" => "play Purge; score: 3",
        "hand: Urn, Tap[Spore:3]; snatches: 1" => "end; score: 3",
        // They fire in the order of their events, once the picking is over.
        "hand: Urn, Tap[Spore:1], Wall[Spore:2], Lamp, Burn" => "play Burn; choose Tap; choose Wall; score: 0; done; score: 12",
    }

    test changed_tells_the_true_change_whatever_made_it(r#"{ "blessings": { "meter": { "triggers": [
        { "when": "changed", "counter": "energy", "do": { "kind": "Change", "counter": "score", "by": "amount" } },
        { "when": "changed", "counter": "hp", "do": { "kind": "Change", "counter": "score", "by": "amount * 10" } }] } } }"#) {
        "hand: Wall; blessings: meter" => "play Wall; score: -1",
        "hand: 2*Salve; hp: 9; blessings: meter" => "play Salve; score: 10; play Salve; fired: ",
        "hand: Fuse, Tap; blessings: meter" => "end; score: -9",
        "hand: Fuse, Tap; hp: 1; blessings: meter" => "end; outcome: Hp by Fuse; fired: ",
    }

    test a_trigger_comes_between_the_steps_of_a_sequence_and_may_ask(r#"{
        "blessings": { "riposte": { "triggers": [{ "when": "changed", "counter": "brace", "do":
            { "kind": "Choose", "from": "hand.hazards()", "do": { "kind": "Hit", "amount": "heat + 1" } } }] } },
        "cards": { "Drill": { "effect": [{ "kind": "Brace", "amount": 1 }, { "kind": "GainHeat", "amount": 1 }, { "kind": "Brace", "amount": 1 }] } } }"#) {
        "hand: Quiet, Crate, Drill; blessings: riposte" =>
            "play Drill; heat: 0; choose Quiet; brace: 2; choose Crate; hand: Quiet[progress:1], Crate[progress:2]",
    }

    test the_order_is_world_levels_blessings_counters_kept_cards_and_hand(r#"{
        "effects": { "ring": { "kind": "Change", "counter": "bell", "by": 1 } },
        "world": { "triggers": [{ "when": "cardPlayed", "if": "it.is(Gong)", "do": { "kind": "GainHeat", "amount": 1 } }] },
        "levels": [{ "triggers": [{ "when": "cardPlayed", "do": { "kind": "Use", "effect": "ring" } }] }],
        "blessings": { "chime": { "triggers": [{ "when": "cardPlayed", "do": { "kind": "Use", "effect": "ring" } }] } },
        "counters": { "bell": { "triggers": [{ "when": "cardPlayed", "do": { "kind": "GainHeat", "amount": 1 } }] } },
        "keywords": { "Tuned": { "takesValue": true, "triggers": [{ "when": "cardPlayed", "do": { "kind": "Brace", "amount": "self.value(Tuned)" } }] } },
        "cards": {
            "Gong": { "extends": "Blank" },
            "Drum": { "stays": true, "triggers": [{ "when": "cardPlayed", "do": { "kind": "GainHeat", "amount": 1 } }] },
            "Fife": { "triggers": [{ "when": "cardPlayed", "do": { "kind": "GainHeat", "amount": 1 } }] } } }"#) {
        "hand: Quiet[Tuned:1], Fife, Gong; kept: Drum[Tuned:2]; blessings: chime; fracture: 1" =>
            "play Gong; fired: world, level, chime, bell, Drum, Tuned, Tuned, Fife; brace: 3; bell: 2",
        // A card acts in the hand or, if it stays, once it is kept; a keyword does in both.
        "hand: Drum, Salve; kept: Fife; discards: Fife[Tuned:1]" => "play Salve; fired: ; play Drum; fired: ",
        "hand: 2*Drum, Salve" => "play Drum; play Drum; fired: Drum; play Salve; fired: 2*Drum",
    }

    test only_what_was_active_at_the_event_and_still_is_fires(r#"{ "cards": {
        "Bully": { "cost": 9, "triggers": [{ "when": "cardPlayed", "do": { "kind": "Move", "on": "hand.named(Fife)", "to": "discards" } }] },
        "Witch": { "cost": 9, "triggers": [{ "when": "cardPlayed", "do": { "kind": "Transform", "on": "hand.players()", "into": "Bully" } }] } } }"#) {
        "hand: Sprint; draw: Fife" => "play Sprint; hand: Fife; fired: ",
        "hand: Fife, Bully, Fife, Salve" => "play Salve; fired: Fife, Bully",
        "hand: Witch, Fife, Salve" => "play Salve; fired: Witch",
    }

    test a_limit_is_for_each_copy_and_turn_and_counts_only_firings(r#"{ "cards": { "Twice": { "retain": true, "triggers": [
        { "when": "cardPlayed", "if": "amount == 0", "limit": 2, "do": { "kind": "Change", "counter": "score", "by": 1 } }] } } }"#) {
        "hand: 2*Twice, Wall, 3*Salve" =>
            "play Wall; score: 0; play Salve; play Salve; score: 4; play Salve; score: 4; end; play Salve; score: 6",
    }

    test a_trigger_does_not_fire_while_it_is_resolving(r#"{ "cards": { "Spill": { "stays": true, "triggers": [
        { "when": "hazardCleared", "do": { "kind": "Hit", "on": "hand.hazards().first(1)", "amount": 3 } }] } } }"#) {
        "hand: 5*Quiet, Smash; kept: Spill" => "play Smash; choose 0; hand: 3*Quiet",
        // Each copy makes a hop from the other's.
        "hand: 7*Quiet, Smash; kept: 2*Spill" => "play Smash; choose 0; hand: 2*Quiet",
    }

    test the_turn_goes_on_when_triggers_reach_the_limit_of_an_action(r#"{ "cards": { "Feedback": { "stays": true, "triggers": [
        { "when": "changed", "counter": "light", "do": [{ "kind": "GainLight", "amount": 1 }, { "kind": "Change", "counter": "light", "by": -1 }] }] } } }"#) {
        "hand: Quiet, Salve; kept: 12*Feedback; light: 5" => "end; stopped: true; turn: 2; play Salve; stopped: false",
    }
}

#[test]
fn the_first_act_and_the_first_turn_are_heard() {
    let blessings = ["herald", "clock"].map(|id| CONTENT.find(id).unwrap()).to_vec();
    let session = Session::new(Setup { blessings, ..setup(*CONTENT) });
    Table::of(session).run("fired: herald, clock; score: 72");
}

#[test]
fn a_turn_holds_only_so_many_plays_and_discards() {
    let mut table = check(*CONTENT, "hand: Yo-yo, 2*Quiet; brace: 1", "discard Quiet");
    for _ in 1..MOVE_LIMIT {
        table.session.apply(table.action("play Yo-yo")).unwrap();
    }
    table.run("try play Yo-yo: TurnTooLong; try discard Quiet: TurnTooLong; end; play Yo-yo");
}
