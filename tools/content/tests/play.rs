//! The content language in text mode and in its JSON.

mod tool;

use std::fs;

use serde_json::{Value, json};
use tool::{Project, command};

/// Plays with these cards in the first hand, taking the actions that have these labels.
fn play(name: &str, hand: &[&str], labels: &[&str]) -> (String, Value) {
    let project = Project::new(name);
    let cards = include_str!("../../../tests/screens/worlds/harbour.json");
    fs::write(project.root.join("content/worlds/harbour/cards.json"), cards).unwrap();
    project.edit("in content/worlds/harbour/meta.json\n- \"GainLight\", \"Concealed\"\n+");
    let run = |flags: &[&str], input: &str| {
        let file = project.root.join("input");
        fs::write(&file, input).unwrap();
        let output = command(&project, &["play", ".", "--world", "harbour", "--seed", "1"])
            .args(hand.iter().flat_map(|card| ["--hand", card]))
            .args(flags)
            .env("DOORWALKER_DATA_DIR", project.root.join("data"))
            .stdin(fs::File::open(file).unwrap())
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let state = |input: &str| -> Value {
        serde_json::from_str(run(&["--json"], input).lines().last().unwrap()).unwrap()
    };
    let mut input = String::new();
    for label in labels {
        let index = state(&input)["actions"]
            .as_array()
            .unwrap()
            .iter()
            .position(|action| action["label"] == *label);
        input += &format!("{}\n", index.expect(label));
    }
    (run(&[], &format!("{input}?\n")), state(&input))
}

#[test]
fn counters_kept_cards_live_numbers_and_picks_are_told() {
    let hand = ["Metronome", "Shout", "Ballad", "Spyglass"];
    let (text, state) = play(
        "play-language",
        &hand,
        &["Play Metronome", "Play Shout", "Play Spyglass", "Choose Strike"],
    );
    let table = text.rsplit("== Turn").next().unwrap();
    for words in [
        "| Noise 2 / 5 | Height of the Tide −2 ==",
        "Kept (1 of 12):\n  Metronome  [Wound 1]",
        "Sing back 2 HP.",
        "Picked so far: Strike.",
        "The harbour listens. Exactly:",
        "Wound. Turns of the key.",
    ] {
        assert!(table.contains(words), "{words:?} is not in {table}");
    }
    assert_eq!(
        state["counters"][1],
        json!({ "id": "tide", "name": "Height of the Tide", "value": -2, "min": -4, "max": 4 })
    );
    assert_eq!(
        state["kept"][0]["keywords"],
        json!([{ "name": "Wound", "value": 1, "applied": 1 }])
    );
    assert_eq!(
        (&state["question"]["picked"], &state["question"]["options"]),
        (&json!(["Strike"]), &json!(["Strike", "Strike", "Strike"]))
    );
    let ballad = state["hand"].as_array().unwrap().iter().find(|card| card["template"] == "Ballad");
    assert_eq!(ballad.unwrap()["rules"][0], "Sing back 2 HP.");
}
