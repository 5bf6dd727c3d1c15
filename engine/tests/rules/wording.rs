//! Rules as words. Each case of `wording.txt` is a card, its rules in full, and its rules on a face.

use std::collections::BTreeMap;

use doorwalker_engine::content::Template;
use doorwalker_engine::wording::{Detail, Text, Voice, card_rules_in};
use serde_json::{Map, Value, json};

use crate::content::{Content, world};
use crate::table::Table;

fn cases() -> impl Iterator<Item = Vec<&'static str>> {
    let lines = include_str!("wording.txt").lines();
    let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    Vec::from_iter(lines.chunks(3).map(<[_]>::to_vec)).into_iter()
}

/// Each way for an effect to hold another, in each place that it can.
fn holders(inner: &Value, depth: u8) -> [Value; 12] {
    let [other, test] = [json!({ "kind": "Heal", "amount": 2 + depth }), json!("heat > 2")];
    [
        json!({ "kind": "Sequence", "steps": [inner, other] }),
        json!({ "kind": "Sequence", "steps": [other, inner] }),
        json!({ "kind": "Modal", "branches": [inner, other] }),
        json!({ "kind": "Modal", "branches": [other, inner] }),
        json!({ "kind": "If", "test": test, "then": inner }),
        json!({ "kind": "If", "test": test, "then": inner, "else": other }),
        json!({ "kind": "If", "test": test, "then": other, "else": inner }),
        json!({ "kind": "Chance", "percent": 50, "then": inner }),
        json!({ "kind": "Repeat", "times": 2, "do": inner }),
        json!({ "kind": "Each", "of": "kept", "do": inner }),
        json!({ "kind": "Choose", "from": "kept", "do": inner, "then": other }),
        json!({ "kind": "Choose", "from": "kept", "do": other, "then": inner }),
    ]
}

/// Every holder in every holder, with its healing told apart by the order in which it is read.
fn nestings() -> impl Iterator<Item = Value> {
    let inner = holders(&json!({ "kind": "Heal", "amount": 1 }), 0);
    inner.into_iter().flat_map(|inner| holders(&inner, 1))
}

static CONTENT: Content = Content::new(|| {
    let numbered = |name: &str, (index, card)| (format!("{name} {index}"), card);
    let written = cases().map(|case| serde_json::from_str(case[0]).expect(case[0]));
    let mut cards = Map::from_iter(written.enumerate().map(|card| numbered("Case", card)));
    let nested = nestings().map(|effect| json!({ "effect": effect }));
    cards.extend(nested.enumerate().map(|card| numbered("Nesting", card)));
    let gate = |then, value| json!({ "kind": "ResourceGate", "resource": "Heat", "op": "gte", "value": value, "then": then });
    let gates = (1..=12).rev().fold(json!({ "kind": "Heal", "amount": 1 }), gate);
    cards.insert("Gates".into(), json!({ "effect": gates }));
    let rest = r#"{
        "counters": { "noise": { "name": "Noise" } },
        "boonPools": { "pool-chest": ["Tap", "Wall"] },
        "cards": {
            "Barge": { "effect": { "kind": "DealProgress", "base": "brace * 2" } },
            "Crowd": { "energyCost": 1, "effect": { "kind": "Brace", "amount": "hand.count() * 10 + energy" } },
            "Ode": { "effect": { "kind": "Brace", "amount": "heat + 1" }, "text": "Dig in for {heat + 1}." },
            "Peek": { "effect": { "kind": "Brace", "amount": "draw.first(1).sum(|c| c.cost)" } },
            "Halve": { "effect": { "kind": "DealProgress", "base": "it.cost / 2" } },
            "Banner": { "energyCost": 1, "triggers": [{ "when": "turnEnd", "do": { "kind": "Brace", "amount": "energy" } }],
                "modifiers": [{ "changes": "handSize", "by": "hand.count()" }] },
            "Toll": { "energyCost": "hand.count() - 1", "effect": { "kind": "Brace", "amount": 1 }, "text": "Costs {hand.count() - 1}." } } }"#;
    world(module_path!(), &[rest, &json!({ "cards": cards }).to_string()])
});

fn words(voice: Voice, card: Template) -> String {
    Text::join(card_rules_in(voice, card).iter().map(|line| line.headed()), " | ").to_string()
}

fn printed(id: &str, detail: Detail) -> String {
    words(Voice::new(*CONTENT, None, detail), CONTENT.find_template(id).unwrap())
}

#[test]
fn each_case_has_its_exact_words() {
    let mut wrong = String::new();
    for (index, case) in cases().enumerate() {
        let said =
            [Detail::Full, Detail::Short].map(|detail| printed(&format!("Case {index}"), detail));
        if said != case[1..] {
            wrong += &format!("\n{}\n{}\n{}\n", case[0], said[0], said[1]);
        }
    }
    assert!(wrong.is_empty(), "these now read otherwise:\n{wrong}");
}

#[test]
fn effects_that_nest_differently_read_differently() {
    for detail in [Detail::Full, Detail::Short] {
        let mut seen = BTreeMap::new();
        for (index, effect) in nestings().enumerate() {
            // The amounts would give the nesting away.
            let words = printed(&format!("Nesting {index}"), detail).replace(['1', '2', '3'], "N");
            let shape = effect.to_string().replace(['1', '2', '3'], "N");
            let is_flat = shape.matches("Sequence").count() == 2;
            let first = seen.entry(words.clone()).or_insert(shape.clone());
            assert!(is_flat || *first == shape, "{words}\n{first}\n{shape}");
        }
    }
}

#[test]
fn twelve_nested_gates_are_each_said_once() {
    let gates: String = (1..=12).map(|heat| format!("if your heat is {heat} or more, ")).collect();
    assert_eq!(printed("Gates", Detail::Full).to_lowercase(), gates + "heal 1 hp.");
    for detail in [Detail::Short, Detail::Terse] {
        assert_eq!(printed("Gates", detail).matches("heat").count(), 12);
    }
}

#[test]
fn a_number_is_live_unless_it_rests_on_what_is_hidden_or_yet_to_be_chosen() {
    let cases = [
        (
            "Barge",
            "Deal X progress to a hazard (X is 2 × your brace, now 6).",
            "Deal 6 progress (2 × brace).",
        ),
        // As it will be once the card has left the hand and been paid for.
        (
            "Crowd",
            "Gain X brace, and 10 more for each card in your hand (X is your energy, now 4; now 14 in all).",
            "Gain 4 brace, +10 per card in hand (energy; 14 in all).",
        ),
        // These act while it is still held.
        (
            "Banner",
            "While it is in your hand: Your hand size is 1 larger for each card in your hand (now 2 in all). | While it is in your hand: At the end of each turn, gain X brace (X is your energy, now 5).",
            "In hand: Your hand size is 1 larger per card in hand (2 in all). | In hand: At turn end, gain 5 brace (energy).",
        ),
        (
            "Toll",
            "Costs 1. | Exactly: | Costs energy equal to the number of cards in your hand − 1. | Gain 1 brace.",
            "Costs 1.",
        ),
        (
            "Ode",
            "Dig in for 5. | Exactly: | Gain X brace (X is 1 + your heat, now 5).",
            "Dig in for 5.",
        ),
        (
            "Peek",
            "Gain X brace (X is the total cost of the top card in your draw pile).",
            "Gain X brace (X = total cost of the top card in your draw pile).",
        ),
        (
            "Halve",
            "Deal X progress to a hazard (X is half of its cost, rounded down).",
            "Deal X progress (X = half of its cost).",
        ),
    ];
    for (id, full, short) in cases {
        let given = format!("hand: {id}, Quiet; draw: Tap, Wall; brace: 3; heat: 4; energy: 5");
        let table = Table::given(*CONTENT, &given);
        let card = table.view().card(0).unwrap();
        let live = |detail| {
            words(Voice::live(table.view(), Some(card.id()), detail), card.template().unwrap())
        };
        assert_eq!([live(Detail::Full), live(Detail::Short)], [full, short]);
    }
}
