//! `play`, `cards` and the arguments, through the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Output {
    pub code: Option<i32>,
    pub out: String,
    pub errors: String,
}

fn command(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_doorwalker"));
    command.args(arguments).current_dir(folder).env("DOORWALKER_DATA_DIR", folder.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn doorwalker(folder: &TempDir, arguments: &[&str], input: &[u8]) -> Output {
    let mut child = command(folder, arguments).spawn().unwrap();
    // It may rightly stop reading early.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Output { code: output.status.code(), out, errors }
}

fn play(more: &[&str], input: &[u8]) -> Output {
    doorwalker(
        &TempDir::new().unwrap(),
        &[&["play", "--world", "transit-authority", "--seed", "1"], more].concat(),
        input,
    )
}

fn states(output: &Output) -> Vec<Value> {
    output.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_program_can_play_a_whole_run_a_line_at_a_time() {
    let folder = TempDir::new().unwrap();
    let mut child =
        command(&folder, &["play", "--world", "answers", "--seed", "3", "--json"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut last = Value::Null;
    for (step, line) in BufReader::new(child.stdout.take().unwrap()).lines().enumerate() {
        last = serde_json::from_str(&line.unwrap()).unwrap();
        assert!(
            ["turn", "act", "hp", "energy"].iter().all(|field| last[field].is_u64())
                && last["events"].is_array()
        );
        for card in last["hand"].as_array().unwrap() {
            assert!(
                card["template"].is_string() && card["cost"].is_u64() == (card["kind"] == "world")
            );
        }
        if last["status"] == "playing" {
            writeln!(input, "{}", step % last["actions"].as_array().unwrap().len()).unwrap();
        }
    }
    assert!(child.wait().unwrap().success());
    assert!(
        last["status"] != "playing" && last["actions"] == json!([]) && last["question"].is_null()
    );
}

#[test]
fn a_bad_line_is_answered_and_changes_nothing() {
    let states = states(&play(&["--json"], b"99\n-1\nplay\n\xff\n0\n"));
    for refused in &states[1..5] {
        assert!(refused["error"].as_str().unwrap().contains("give a number from 0 to"));
        assert_eq!((&refused["hand"], &refused["events"]), (&states[0]["hand"], &json!([])));
    }
    assert!(states[5]["error"].is_null() && states[5]["hand"] != states[0]["hand"]);
}

#[test]
fn input_as_windows_writes_it_plays_the_same() {
    assert_eq!(
        play(&["--json"], b"\xef\xbb\xbf0\r\n\r\n 1 \r\n0").out,
        play(&["--json"], b"0\n1\n0\n").out
    );
}

#[test]
fn an_endless_line_is_refused() {
    let output = play(&[], &[b'1'; 5000]);
    assert!(output.code == Some(1) && output.errors.contains("longer than 4096 bytes"));
}

#[test]
fn an_author_can_start_in_any_act_with_any_card_and_the_energy_for_it() {
    let state = &states(&play(
        &["--json", "--act", "3", "--hand", "Summon Door", "--hand", "Destiny"],
        b"",
    ))[0];
    assert_eq!((&state["act"], &state["energy"]), (&json!(3), &json!(6)));
    assert_eq!(
        (&state["hand"][6]["template"], &state["hand"][7]["cost"]),
        (&json!("Summon Door"), &json!(15))
    );
}

#[test]
fn a_misspelt_id_gets_the_right_one() {
    let card = play(&["--hand", "the destiny"], b"");
    assert!(
        card.code == Some(2) && card.errors.contains("did you mean 'Destiny'?"),
        "{}",
        card.errors
    );
    let world = doorwalker(&TempDir::new().unwrap(), &["sim", "--world", "transit-autority"], b"");
    assert!(
        world.code == Some(2)
            && world.errors.contains("a similar value exists: 'transit-authority'")
    );
}

#[test]
fn text_mode_shows_consequences_and_can_undo() {
    let output = play(&["--hand", "Entity Detected"], b"?\np\nu\n0\nu\nq\n");
    for shown in [
        "Lose 2 HP (Entity Detected, end of turn)",
        "Reach the Door",
        "World pile, in some order",
        "Nothing can be undone",
    ] {
        assert!(output.out.contains(shown), "{shown} is not in {}", output.out);
    }
    let tables: Vec<_> = output
        .out
        .split("== Turn")
        .skip(1)
        .map(|table| table.split("\n> ").next().unwrap())
        .collect();
    assert!(tables.len() == 3 && tables[0] == tables[2] && tables[0] != tables[1]);
}

#[test]
fn cards_lists_a_world_with_the_shared_cards() {
    let listed = doorwalker(&TempDir::new().unwrap(), &["cards", "--world", "answers"], b"").out;
    assert!(
        listed.contains("It Calcified  [hazard, cost 5, rare, Depression 2]")
            && listed.contains("The Destiny (id: Destiny)")
    );
    assert!(!listed.contains("Service Change"));
}
