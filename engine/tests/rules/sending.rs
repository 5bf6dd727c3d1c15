//! The effects that act on cards wherever they lie (E38 to E46), and how `self` and `it` follow a card (X4).

crate::table::cases! {
    with r#"{ "cards": {
        "Knife": { "extends": "Tap", "upgrade": { "effect": { "kind": "DealProgress", "base": 2 } } },
        "Alarm": { "cost": 3, "onDraw": { "kind": "Damage", "amount": 1 }, "onDiscarded": { "kind": "Damage", "amount": 2 } },
        "Fetch": { "effect": { "kind": "Move", "on": "world", "to": "hand" } } } }"#;

    test hit_deals_one_amount_to_each_hazard_and_fires_its_hooks(r#"{ "cards": {
        "Quake": { "effect": { "kind": "Hit", "on": "hand", "amount": "hand.hazards().count()" } },
        "Thorn": { "cost": 9, "onPartialClear": { "kind": "Damage", "amount": 1 } },
        "Keg": { "cost": 1, "onCleared": { "kind": "Hit", "on": "self.neighbours()", "amount": 2 } } } }"#) {
        "hand: Quiet, Tap, Thorn, Quiet[Concealed:1], Quake" => "play Quake; hand: Tap, Thorn[progress:3]; hp: 9",
        "hand: Quake" => "play Quake; played: Quake",
        "hand: Doom, Quiet, Keg, Tap, Crate, Doom" => "play Tap; choose Keg; hand: Doom, Quiet[progress:2], Crate[progress:2], Doom",
    }

    test move_takes_cards_in_order_to_each_place_and_fires_no_hook(r#"{ "cards": {
        "Stow": { "effect": { "kind": "Move", "on": "hand", "to": "drawTop" } },
        "Mix": { "effect": { "kind": "Move", "on": "hand", "to": "drawShuffled" } },
        "Drop": { "effect": { "kind": "Move", "on": "hand", "to": "discards" } },
        "Delay": { "effect": { "kind": "Move", "on": "hand", "to": "worldTop" } },
        "Scatter": { "effect": { "kind": "Move", "on": "hand", "to": "worldShuffled" } },
        "Shelve": { "effect": { "kind": "Move", "on": "hand", "to": "kept" } },
        "Burn": { "effect": { "kind": "Move", "on": "hand", "to": "gone" } } } }"#) {
        "hand: Tap, Alarm, Wall, Stow; drawTop: Lamp" => "play Stow; hand: Alarm; drawTop: Wall, Tap, Lamp",
        "hand: Tap, Alarm, Mix; drawTop: Lamp" => "play Mix; hand: Alarm; drawTop: ; draw: Lamp, Tap",
        "hand: Tap[frozen:2 Spore:1], Alarm, Wall, Drop" => "play Drop; hand: Alarm; discards: Wall, Tap[Spore:1]",
        "hand: Tap, Alarm[progress:1], Crate, Delay, Fetch" => "play Delay; worldTop: Crate, Alarm; play Fetch; hand: Tap, Crate, Alarm; hp: 10",
        "hand: Tap, Alarm, Scatter; worldTop: Crate" => "play Scatter; hand: Tap; worldTop: ; world: Alarm, Crate",
        "hand: Tap, Alarm, Wall, Shelve" => "play Shelve; hand: Alarm; kept: Tap, Wall",
        "hand: Tap, Alarm, Door, Summon Door, Burn" => "play Burn; hand: Door, Summon Door; cards: 3; hp: 10",
        // With no room, a card stays where it is.
        "hand: Tap, Wall, Shelve; kept: 11*Blank" => "play Shelve; hand: Wall; kept: 11*Blank, Tap",
        "hand: 15*Tap, Fetch; worldTop: Crate, Quiet" => "play Fetch; hand: 15*Tap, Crate; worldTop: Quiet",
    }

    test a_card_that_moves_itself_is_neither_exhausted_nor_put_away(r#"{ "cards": {
        "Homing": { "exhaust": true, "effect": { "kind": "If", "test": "brace > 0", "then": { "kind": "Move", "on": "self", "to": "drawTop" } } } } }"#) {
        "hand: Homing; brace: 1" => "play Homing; played: ; drawTop: Homing",
        "hand: Homing" => "play Homing; cards: 0",
    }

    test create_and_copy_make_cards_and_fire_no_hook(r#"{ "cards": {
        "Spawn": { "effect": [{ "kind": "Create", "template": "Alarm", "to": "hand", "count": "brace" }, { "kind": "Create", "template": "Tap", "to": "kept" }] },
        "Mirror": { "effect": { "kind": "Copy", "on": "hand", "to": "hand" } } } }"#) {
        "hand: Spawn; brace: 2" => "play Spawn; hand: 2*Alarm; kept: Tap; hp: 10",
        "hand: Spawn; brace: 20; kept: 12*Blank" => "play Spawn; hand: 16*Alarm; kept: 12*Blank",
        "hand: Alarm[Spore:2 progress:1], Knife+[frozen:1], Mirror" =>
            "play Mirror; hand: Alarm[Spore:2 progress:1], Knife+[frozen:1], Alarm[Spore:2], Knife+; hp: 10",
    }

    test transform_keeps_the_place_and_applied_keywords_and_loses_progress(r#"{ "cards": {
        "Hex": { "effect": { "kind": "Transform", "on": "hand", "into": "Alarm" } },
        "Tame": { "effect": { "kind": "Transform", "on": "hand.hazards()", "into": "Salve" } },
        "Egg": { "cost": 3, "canExile": false, "onEndOfTurn": { "kind": "Transform", "on": "self", "into": "Doom" } } } }"#) {
        "hand: Crate[Lockdown:1 progress:2], Door, Tap[frozen:1], Hex" => "play Hex; hand: Alarm[Lockdown:1], Door, Alarm; costs: 4, 4, 3; hp: 10",
        "hand: Quiet, Egg, Tame; hp: 5" => "play Tame; hand: Salve, Egg; play Salve; hp: 7",
        "hand: Egg, Tap" => "end; hand: Doom, Tap; hp: 10",
    }

    test upgrade_works_in_any_zone_and_passes_over_a_card_with_none(r#"{ "cards": { "Hone": { "effect": [
        { "kind": "Upgrade", "on": "hand" }, { "kind": "Upgrade", "on": "draw" }, { "kind": "Upgrade", "on": "discards" }] } } }"#) {
        "hand: Knife[Spore:1], Tap, Knife+, Quiet, Hone; draw: Knife, Tap; discards: Knife" =>
            "play Hone; hand: Knife+[Spore:1], Tap, Knife+, Quiet; draw: Knife+, Tap; discards: Knife+; play 0; hand: Tap, Knife+, Quiet[progress:2]",
    }

    test replay_is_free_moves_nothing_and_is_no_play(r#"{ "cards": {
        "Again": { "effect": { "kind": "Replay", "on": "played.others()" } },
        "Rehearse": { "effect": { "kind": "Replay", "on": "hand" } },
        "Grow": { "energyCost": 1, "exhaust": true, "effect": [
            { "kind": "ChangeKeyword", "on": "self", "keyword": "Spore", "by": 1 }, { "kind": "Brace", "amount": "spent * 10 + turn_played" }] } } }"#) {
        "hand: Grow, Quiet, Rehearse" => "play Rehearse; hand: Grow[Spore:1], Quiet; brace: 1; energy: 1; play Grow; brace: 13",
        "hand: Quiet, Crate, Again; played: Tap, Wall" => "play Again; brace: 0; choose Crate; hand: Quiet, Crate[progress:1]; brace: 1",
        // Each of the two is replayed once, and no further.
        "hand: Again; played: Wall, Again" => "play Again; brace: 3; stopped: false",
    }

    test change_keyword_adds_up_within_bounds_and_spares_what_is_authored(r#"{ "cards": {
        "Mould": { "cost": 3, "keywords": ["Lockdown:2"] },
        "Shift": { "effect": { "kind": "ChangeKeyword", "on": "hand", "keyword": "Lockdown", "by": "score + hand.with(Lockdown).count()" } } } }"#) {
        "hand: Quiet[Lockdown:1], Quiet, Shift; score: 1" => "play Shift; hand: Quiet[Lockdown:3], Quiet[Lockdown:2]",
        "hand: Quiet[Lockdown:98], Shift; score: 5" => "play Shift; hand: Quiet[Lockdown:99]",
        "hand: Mould[Lockdown:1], Shift; score: -9" => "play Shift; hand: Mould; costs: 5",
        "hand: Quiet[Lockdown:2 progress:3], Shift; score: -3" => "play Shift; hand: ",
    }

    test change_keeps_a_counter_in_its_bounds_and_lowering_hp_is_damage(r#"{
        "counters": { "mood": { "start": 2, "min": -3, "max": 5 } },
        "cards": { "Swing": { "effect": [
            { "kind": "Change", "counter": "mood", "by": "score" }, { "kind": "Change", "counter": "energy", "by": "score" },
            { "kind": "Change", "counter": "hp", "by": "score" }, { "kind": "Brace", "amount": "turn_damage" }] } } }"#) {
        "hand: Swing; score: 9; hp: 5" => "mood: 2; play Swing; mood: 5; energy: 10; hp: 10; brace: 0",
        "hand: Swing; score: -9" => "play Swing; mood: -3; energy: 0; hp: 1; brace: 9",
        "hand: Swing; score: -10" => "play Swing; outcome: Hp by Swing",
    }

    test it_follows_its_card_through_moves_and_transforms(r#"{ "cards": {
        "Shade": { "cost": 5, "keywords": ["Concealed:1"] },
        "Reforge": { "effect": { "kind": "Each", "of": "discards", "do": [
            { "kind": "Move", "to": "hand" }, { "kind": "Transform", "into": "Wall" }, { "kind": "Brace", "amount": "it.cost" }, { "kind": "Move", "to": "drawTop" }] } },
        "Ambush": { "effect": { "kind": "Each", "of": "world", "do": [{ "kind": "Move", "to": "hand" }, { "kind": "Hit", "amount": 2 }] } },
        "Bait": { "effect": { "kind": "Each", "of": "world", "do": [{ "kind": "Draw", "world": 2 }, { "kind": "Hit", "amount": 2 }] } },
        "Fade": { "cost": 5, "keywords": ["Concealed:1"], "onPartialClear": [
            { "kind": "Move", "on": "self", "to": "worldTop" }, { "kind": "Draw", "world": 1 },
            { "kind": "ChangeKeyword", "on": "self", "keyword": "Spore", "by": 1 }] } } }"#) {
        "hand: Reforge; discards: Tap" => "play Reforge; brace: 1; drawTop: Wall",
        "hand: Ambush; worldTop: Quiet, Shade; light: 1" => "play Ambush; hand: Quiet[progress:2], Shade[progress:2]",
        "hand: Bait; worldTop: Quiet, Shade; light: 1" => "play Bait; hand: Quiet[progress:2], Shade[progress:2]",
        "hand: Fade, Tap; light: 1" => "play Tap; hand: Fade[Spore:1]",
    }

    test a_card_that_has_gone_is_read_as_it_was_and_can_only_be_copied(r#"{ "cards": {
        "Pyre": { "effect": { "kind": "Each", "of": "hand", "do": [
            { "kind": "Move", "to": "gone" }, { "kind": "Brace", "amount": "it.cost + it.value(Spore)" },
            { "kind": "Move", "to": "hand" }, { "kind": "Upgrade" }, { "kind": "Replay" }, { "kind": "Hit", "amount": 1 },
            { "kind": "ChangeKeyword", "keyword": "Spore", "by": 1 }, { "kind": "Copy", "to": "hand" }] } } } }"#) {
        "hand: Knife[Spore:2], Quiet[Lockdown:1], Salve, Pyre; hp: 5" =>
            "play Pyre; brace: 6; hp: 5; hand: Knife[Spore:2], Quiet[Lockdown:1], Salve; cards: 4",
    }

    test a_card_has_the_neighbours_of_its_last_place_only_in_the_action_that_took_it_away(r#"{ "cards": {
        "Recollect": { "effect": { "kind": "Brace", "amount": "played.others().sum(|c| c.neighbours().count()) * 10 + self.neighbours().count()" } } } }"#) {
        "hand: Tap, Salve, Recollect, Tap" => "play Salve; play Recollect; brace: 2",
    }
}
