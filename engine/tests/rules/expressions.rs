//! What each form of expression comes to (X1 to X4).

use serde_json::{Map, json};

use crate::content::{Content, world};
use crate::table::check;

/// Each case is worked out by a card that is played for 2 energy from the place of `Probe`.
const TABLE: &str = "
    hand: Quiet[progress:1], Tap[frozen:1], Crate[Lockdown:2], Probe[Spore:4], Knife+, Doom[Concealed:9], Wall[Spore:2];
    drawTop: Salve, Sprint; draw: Lamp; discards: Wall, Tap, Knife; played: Lure; kept: Blank; worldTop: Door; world: Quiet;
    hp: 7; energy: 5; light: 1; heat: 2; brace: 6; snatches: 4; noise: -3; turn: 8; act: 2; fracture: 1";

const NUMBERS: &[(&str, i32)] = &[
    ("hp", 7),
    ("max_hp", 10),
    ("energy", 3),
    ("light", 1),
    ("heat", 2),
    ("brace", 6),
    ("snatches", 4),
    ("noise", -3),
    ("turn", 8),
    ("act", 2),
    ("stage", 1),
    ("level", 1),
    ("spent", 2),
    ("turn_played", 1),
    ("hp + brace * heat - light", 18),
    ("(hp + brace) * heat", 26),
    ("-hp", -7),
    ("hp / heat", 3),
    ("-hp / heat", -3),
    ("hp % heat", 1),
    ("-hp % heat", -1),
    ("hp / (light - 1)", 0),
    ("hp % (light - 1)", 0),
    ("min(hp, brace) * 10 + max(noise, heat)", 62),
    ("if hp < 7 { 1 } else if hp == 7 { 2 } else { 3 }", 2),
    // Arithmetic saturates, and `by` is clamped.
    ("hp * 999 * 999 * 999 * 999", 99),
    ("noise * 999 * 999 * 999 * 999", -99),
    ("hp * 999 * 999 * 999 * 999 % 100", i32::MAX % 100),
    ("noise * 999 * 999 * 999 * 999 / -light", 99),
    ("hand.count()", 6),
    ("draw.count() * 10 + world.count()", 32),
    ("discards.count() * 10 + kept.count()", 31),
    ("played.count()", 2),
    ("played.others().count()", 1),
    ("self.count()", 1),
    ("hand.hazards().count() * 10 + hand.players().with(Spore).count()", 31),
    ("hand.without(Spore).count()", 5),
    ("hand.filter(|c| c.cost >= 5).count()", 2),
    ("hand.first(99).count() * 10 + hand.last(noise).count()", 60),
    ("hand.random(2).count() * 10 + hand.random(9).count()", 26),
    ("hand.first(3).sum(|c| c.cost)", 8),
    ("hand.last(heat).sum(|c| c.cost)", 16),
    ("hand.sum(|c| c.progress)", 1),
    ("hand.sum(|c| c.value(Spore) + c.value(Obstructed))", 3),
    ("self.value(Spore) * 10 + self.cost", 42),
    ("hand.sum(|a| discards.filter(|b| b.is(a)).count())", 3),
    ("hand.filter(|a| hand.filter(|b| hand.filter(|c| c == a && c == b).any()).any()).count()", 6),
];

const TRUTHS: &[(&str, bool)] = &[
    ("hp < 7 || hp > 7 || hp != 7", false),
    ("hp <= 7 && hp >= 7 && hp == 7", true),
    ("!(hp == 7 && false) && (true || hp == 0)", true),
    ("self.has(Spore) && !self.has(Slow) && !self.is_hazard", true),
    ("hand.named(Salve).any()", false),
    // A pile's first card is its top, and the card being played is last among the played.
    ("draw.first(1).named(Salve).any() && draw.last(1).named(Lamp).any()", true),
    ("discards.first(1).named(Wall).any() && world.first(1).named(Door).any()", true),
    ("played.last(1).filter(|c| c == self).any()", true),
    ("hand.filter(|c| c.frozen).named(Tap).any() && hand.filter(|c| c.frozen).count() == 1", true),
    ("hand.filter(|c| c.concealed).named(Doom).any()", true),
    // A name covers the card's better form, but not the other way round.
    ("hand.named(Knife).any() && hand.named(KnifePlus).any()", true),
    ("discards.named(KnifePlus).any()", false),
    // Two copies are alike, and are not the same card.
    ("hand.filter(|a| discards.filter(|b| a == b).any()).any()", false),
    ("self.neighbours().named(Tap).any() && self.neighbours().named(Knife).any()", true),
    ("hand.named(Crate).sum(|c| c.neighbours().sum(|n| n.cost)) == 18", true),
    ("hand.first(1).sum(|c| c.neighbours().count()) == 1", true),
];

fn cases() -> impl Iterator<Item = (String, i32)> {
    let truths = TRUTHS
        .iter()
        .map(|&(test, holds)| (format!("if {test} {{ 1 }} else {{ 0 }}"), holds.into()));
    NUMBERS.iter().map(|&(number, value)| (number.to_owned(), value)).chain(truths)
}

static CONTENT: Content = Content::new(|| {
    let probe = |(index, (number, _))| {
        let effect = json!({ "kind": "Change", "counter": "score", "by": number });
        (format!("Probe {index}"), json!({ "energyCost": 2, "effect": effect, "text": "Counts." }))
    };
    let probes = json!({ "cards": Map::from_iter(cases().enumerate().map(probe)) });
    let rest = r#"{
        "counters": { "noise": { "min": -9 } },
        "cards": {
            "Knife": { "extends": "Tap", "upgrade": { "effect": { "kind": "DealProgress", "base": 2 } } },
            "Tally": { "effect": [
                { "kind": "Change", "counter": "score", "by": "turn_played * 10 + turn_progress" },
                { "kind": "Change", "counter": "brace", "by": "turn_cleared * 10 + turn_discarded" },
                { "kind": "Change", "counter": "heat", "by": "turn_damage" }] },
            "Smash": { "effect": [{ "kind": "DealProgress", "base": 5 }, { "kind": "Damage", "amount": 3 }] },
            "Overdraw": { "effect": [
                { "kind": "Damage", "amount": "brace - 1" }, { "kind": "Draw", "player": "brace * 50 - 1" },
                { "kind": "Repeat", "times": "brace - 1", "do": { "kind": "GainHeat", "amount": "hp * 50" } }] },
            "Echo": { "effect": [{ "kind": "Brace", "amount": "brace + 1" }, { "kind": "Brace", "amount": "brace + 1" }] },
            "Halve": { "effect": { "kind": "DealProgressAll", "base": "it.cost / 2" } },
            "Barge": { "effect": { "kind": "DealProgress", "base": "brace + if it.has(Obstructed) { 1 } else { 0 }" } } } }"#;
    world(module_path!(), &[rest, &probes.to_string()])
});

#[test]
fn each_form_has_its_value() {
    for (index, (number, value)) in cases().enumerate() {
        let given = TABLE.replace("Probe", &format!("Probe {index}"));
        let score = check(*CONTENT, &given, "play 3").read("score");
        assert_eq!(score, value.to_string(), "{number}");
    }
}

#[test]
fn the_counts_of_a_turn_take_in_excess_and_start_again_with_the_next() {
    let given = "hand: 3*Quiet, Smash, Salve, Tally; draw: 6*Tally";
    check(*CONTENT, given, "discard 0; discard 0; play Smash; play Salve; play Tally")
        .run("score: 35; brace: 12; heat: 3; end; play Tally; score: 45; brace: 12; heat: 3");
}

#[test]
fn an_amount_of_nothing_does_nothing_and_one_past_its_range_is_clamped() {
    check(
        *CONTENT,
        "hand: Overdraw; draw: 20*Tap; hp: 5",
        "play Overdraw; hp: 5; held: 0; heat: 0",
    );
    check(
        *CONTENT,
        "hand: Overdraw; draw: 20*Tap; brace: 2",
        "play Overdraw; hp: 9; held: 16; heat: 99",
    );
}

#[test]
fn a_number_is_worked_out_as_its_effect_resolves_and_for_each_target() {
    check(*CONTENT, "hand: Echo", "play Echo; brace: 3");
    check(
        *CONTENT,
        "hand: Quiet, Doom, Halve",
        "play Halve; hand: Quiet[progress:1], Doom[progress:7]",
    );
    check(*CONTENT, "hand: Quiet, Crate, 2*Barge; brace: 1", "play Barge; choose Quiet")
        .run("play Barge; choose Crate; hand: Quiet[progress:1], Crate[progress:2]");
}
