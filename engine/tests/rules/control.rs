//! The effects that hold other effects: `If`, `Chance`, `Repeat`, `Each`, `Choose` and `Use` (E32 to E37).

use doorwalker_engine::rules::{Action, Rng, Run, Setup};
use doorwalker_engine::wording::{self, Detail, Voice};

use crate::table::{Table, cases};

cases! {
    with r#"{ "cards": { "Coin": { "effect": { "kind": "Repeat", "times": 99, "do":
        { "kind": "Chance", "percent": 25, "then": { "kind": "Change", "counter": "score", "by": 1 } } } } } }"#;

    test if_takes_one_branch_and_needs_nothing(r#"{ "cards": { "Fork": { "effect":
        { "kind": "If", "test": "hp > 5", "then": { "kind": "DealProgress", "base": 1 }, "else": { "kind": "Heal", "amount": 1 } } } } }"#) {
        "hand: Quiet, Fork; hp: 6" => "play Fork; hand: Quiet[progress:1]; hp: 6",
        "hand: Quiet, Fork; hp: 5" => "play Fork; hand: Quiet; hp: 6",
        "hand: Fork; hp: 6" => "play Fork; hp: 6",
    }

    test a_chance_of_none_or_all_rolls_nothing(r#"{ "cards": { "Bet": { "effect":
        { "kind": "Chance", "percent": "brace * 50", "then": { "kind": "GainHeat", "amount": 1 }, "else": { "kind": "Damage", "amount": 1 } } } } }"#) {
        "hand: Bet" => "play Bet; heat: 0; hp: 9; undo: true",
        "hand: Bet; brace: 3" => "play Bet; heat: 1; hp: 10; undo: true",
        "hand: Bet; brace: 1" => "play Bet; undo: false",
    }

    test repeat_counts_once_and_asks_each_time(r#"{ "cards": { "Flurry": { "effect":
        { "kind": "Repeat", "times": "brace", "do": [{ "kind": "DealProgress", "base": 1 }, { "kind": "Brace", "amount": 1 }] } } } }"#) {
        "hand: Quiet, Doom, Flurry; brace: 3" =>
            "play Flurry; choose Quiet; brace: 4; choose Doom; choose Quiet; answers: ; hand: Quiet[progress:2], Doom[progress:1]; brace: 6",
    }

    test the_deck_is_every_player_card_but_the_kept_by_name(r#"{ "cards": {
        "Thin": { "retain": true, "effect": { "kind": "Move", "on": "deck.random(2)", "to": "gone" } },
        "Cull": { "effect": { "kind": "Choose", "from": "deck", "do": { "kind": "Move", "to": "gone" } } } } }"#) {
        "hand: Quiet, Wall, Cull; draw: Tap, Lamp; discards: Salve; kept: Tap" =>
            "play Cull; options: Cull, Lamp, Salve, Tap, Wall; choose Wall; hand: Quiet; undo: true",
    }

    test a_cycle_resolves_the_move_of_the_turn(r#"{ "cards": { "Owl": { "cost": 9, "text": "Hoots.", "onEndOfTurn": { "kind": "Cycle", "moves": [
        { "name": "Swoop", "do": { "kind": "Damage", "amount": 2 } }, { "name": "Preen", "do": { "kind": "GainHeat", "amount": 1 } }] } } } }"#) {
        "hand: Owl; draw: 9*Tap; world: 9*Quiet" => "end; hp: 8; heat: 0; end; hp: 8; heat: 1; end; hp: 6",
    }

    test let_keeps_a_number_as_it_was(r#"{ "cards": {
        "Swap": { "effect": { "kind": "Let", "amount": "brace - heat", "do": [
            { "kind": "Change", "counter": "brace", "by": "-amount" }, { "kind": "Change", "counter": "heat", "by": "amount" }] } },
        "Die": { "effect": { "kind": "Brace", "amount": "roll(2, heat)" } } } }"#) {
        "hand: Swap; brace: 1; heat: 4" => "play Swap; brace: 4; heat: 1; undo: true",
        "hand: Die" => "play Die; brace: 2; undo: true",
        "hand: Die; heat: 3" => "play Die; undo: false",
    }

    test play_is_a_play_and_passes_over_what_cannot_be_played(r#"{ "cards": {
        "Havoc": { "effect": [{ "kind": "Play", "on": "discards.and(hand)" }, { "kind": "GainHeat", "amount": "turn_played" }] },
        "Fort": { "energyCost": 3, "stays": true, "effect": { "kind": "Brace", "amount": "spent + 1" } },
        "Hex": { "needs": "false" },
        "Yo-yo": { "effect": [{ "kind": "Move", "on": "self", "to": "hand" }, { "kind": "Play", "on": "self" }, { "kind": "GainHeat", "amount": 1 }] } } }"#) {
        "hand: Havoc; discards: Fort, Hex" => "play Havoc; kept: Fort; discards: Hex; brace: 1; heat: 2; undo: true",
        "hand: Fort[frozen:1], Havoc" => "play Havoc; brace: 0; heat: 1",
        "hand: Yo-yo" => "play Yo-yo; hand: Yo-yo; heat: 2",
    }

    test the_world_pile_is_shown_sorted(r#"{ "cards": {
        "Scout": { "effect": { "kind": "Choose", "from": "world", "do": { "kind": "Move", "to": "worldBottom" } } } } }"#) {
        "hand: Scout; world: Quiet, Doom" => "play Scout; options: Doom, Quiet",
    }

    test each_visits_in_order_the_cards_that_were_there_at_first(r#"{ "cards": {
        "Stack": { "effect": { "kind": "Each", "of": "hand.players()", "do": { "kind": "Copy", "to": "hand" } } },
        "Sort": { "effect": { "kind": "Each", "of": "hand", "do": { "kind": "Modal", "branches": [
            { "kind": "Move", "to": "drawTop" }, { "kind": "Move", "to": "discards" }] } } } } }"#) {
        "hand: Tap, Quiet, Wall, Stack" => "play Stack; hand: Tap, Quiet, Wall, Tap, Wall",
        "hand: Tap, Wall, Lamp, Sort" => "play Sort; choose 0; choose 1; choose 0; drawTop: Lamp, Tap; discards: Wall",
    }

    test it_is_the_innermost_card_at_issue(r#"{ "cards": { "Nest": { "effect": { "kind": "Each", "of": "hand.hazards()", "do": [
        { "kind": "Each", "of": "hand.players()", "do": { "kind": "ChangeKeyword", "keyword": "Spore", "by": 1 } },
        { "kind": "Hit", "amount": 1 }] } } } }"#) {
        "hand: 2*Quiet, Tap, Nest" => "play Nest; hand: 2*Quiet[progress:1], Tap[Spore:2]",
    }

    test choose_picks_all_its_cards_and_then_acts_on_each_in_the_order_picked(r#"{ "cards": { "Sift": { "effect": [
        { "kind": "Choose", "from": "hand.players()", "min": 1, "max": 3, "do": { "kind": "Move", "to": "discards" },
          "then": { "kind": "Brace", "amount": "chosen" } },
        { "kind": "GainHeat", "amount": "brace" }] } } }"#) {
        "hand: Quiet, Tap, Wall, Lamp, Salve, Sift" =>
            "play Sift; answers: 1, 2, 3, 4; choose Lamp; answers: 1, 2, 4, done; discards: ; choose Tap; done;
             discards: Tap, Lamp; brace: 2; heat: 2",
        "hand: Tap, Wall, Lamp, Salve, Sift" => "play Sift; choose Tap; choose Wall; choose Lamp; hand: Salve; heat: 3",
        "hand: Tap, Sift" => "play Sift; answers: ; discards: Tap; heat: 1",
    }

    test choose_needs_its_minimum_among_other_cards_in_sight(r#"{ "cards": {
        "Pair": { "effect": { "kind": "Choose", "from": "hand", "min": 2, "max": 2, "do": { "kind": "ChangeKeyword", "keyword": "Spore", "by": 1 } } } } }"#) {
        "hand: Tap, Pair" => "moves: end",
        "hand: Tap, Quiet[Concealed:1], Pair" => "moves: discard 1, end",
        "hand: Tap, Quiet[Concealed:1], Crate, Pair" => "play Pair; answers: 0, 2; choose Tap; hand: Tap[Spore:1], ?, Crate[Spore:1]",
    }

    test choose_with_no_candidate_skips_then_unless_it_could_take_none(r#"{ "cards": {
        "Demand": { "cost": 1, "onDiscarded": { "kind": "Choose", "from": "hand.players()", "min": 2, "max": 2,
            "do": { "kind": "Move", "to": "gone" }, "then": { "kind": "Brace", "amount": "chosen + 1" } } },
        "Request": { "effect": { "kind": "Choose", "from": "hand.players()", "min": 0,
            "do": { "kind": "Move", "to": "gone" }, "then": { "kind": "Brace", "amount": "chosen + 1" } } } } }"#) {
        "hand: Demand" => "discard Demand; brace: 0",
        "hand: Demand, Tap" => "discard Demand; hand: ; brace: 2",
        "hand: Request" => "play Request; brace: 1",
        "hand: Request, Tap" => "play Request; answers: 0, done; done; hand: Tap; brace: 1",
    }

    test a_whole_pile_is_shown_sorted_and_a_face_up_one_from_the_top(r#"{ "cards": {
        "Seek": { "effect": { "kind": "Choose", "from": "draw", "do": { "kind": "Move", "to": "hand" } } },
        "Rummage": { "effect": { "kind": "Choose", "from": "discards", "do": { "kind": "Move", "to": "hand" } } } } }"#) {
        "hand: Seek; draw: Wall, Lamp, Tap" => "play Seek; options: Lamp, Tap, Wall; choose Tap; hand: Tap; undo: true",
        "hand: Seek; draw: 20*Tap, Wall" => "play Seek; choose 20; hand: Wall",
        "hand: Rummage; discards: Wall, Lamp" => "play Rummage; options: Wall, Lamp; choose Lamp; hand: Lamp",
    }

    test a_named_effect_resolves_as_if_written_where_it_is_used(r#"{
        "effects": { "mark": { "kind": "ChangeKeyword", "keyword": "Spore", "by": "self.cost" }, "poke": { "kind": "DealProgress", "base": 2 } },
        "cards": {
            "Brand": { "energyCost": 2, "effect": { "kind": "Each", "of": "hand", "do": { "kind": "Use", "effect": "mark" } } },
            "Poke": { "effect": { "kind": "Use", "effect": "poke" } } } }"#) {
        "hand: Quiet, Brand; energy: 2" => "play Brand; hand: Quiet[Spore:2]",
        "hand: Quiet, Poke" => "play Poke; hand: Quiet[progress:2]",
        "hand: Poke" => "try play Poke: Needs(Target(None))",
    }
}

#[test]
fn a_chance_comes_up_as_often_as_it_says() {
    let score = |seed| {
        let mut table = Table::given(*CONTENT, &format!("hand: Coin; seed: {seed}"));
        table.session.apply(Action::Play(0)).unwrap();
        table.read("score").parse::<u32>().unwrap()
    };
    let wins: u32 = (0..100).map(score).sum();
    assert!((2350..=2600).contains(&wins), "{wins} of 9,900");
}

#[test]
fn a_hazard_in_sight_tells_its_next_two_moves() {
    let moves = |given| {
        let table = Table::given(*CONTENT, given);
        let view = table.session.view();
        let voice = Voice::live(view, None, Detail::Full);
        Some(view.card(0)?.moves()?.map(|one| wording::hazard_move(one, voice).to_string()))
    };
    assert_eq!(moves("hand: Owl").unwrap(), ["Swoop: lose 2 HP.", "Preen: gain 1 heat."]);
    assert_eq!(moves("hand: Owl[Concealed:1]"), None);
}

#[test]
fn the_hazards_that_a_choice_shows_are_never_dealt_again() {
    let table = Table::given(*CONTENT, "hand: Scout, Crate[Concealed:1]; world: Quiet, Doom");
    let mut run = table.session.view().possibilities().sample(&mut Rng::new(0));
    run.apply(Action::Play(0), &mut ()).unwrap();
    for seed in 0..20 {
        let twin = run.view().possibilities().sample(&mut Rng::new(seed));
        assert_eq!(twin.view().options().unwrap(), run.view().options().unwrap());
    }
}

#[test]
fn a_save_does_not_change_which_copy_a_search_finds() {
    let thin = CONTENT.find_template("Thin").unwrap();
    for seed in 0..20 {
        let world = CONTENT.all().next().unwrap();
        let setup = Setup { hand: vec![thin], ..Setup::new(*CONTENT, world, seed) };
        let mut run = Run::new(&setup, &mut ());
        run.apply(Action::EndTurn, &mut ()).unwrap();
        let restored = Run::restore(&setup, &run.snapshot().unwrap());
        let place = run.view().hand().position(|card| card.template() == Some(thin)).unwrap();
        let [one, other] = [run, restored].map(|mut run| {
            run.apply(Action::Play(place as u8), &mut ()).unwrap();
            run.snapshot()
        });
        assert_eq!(one, other, "seed {seed}");
    }
}
