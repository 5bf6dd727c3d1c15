//! `cargo content sim --set` and `cargo content tune`.

mod tool;

use std::fs;

use serde_json::{Value, json};
use tool::{Project, run};

const CARDS: &str = "content/worlds/harbour/cards.json";

fn sim(project: &Project, games: &str, more: &[&str]) -> Vec<Value> {
    let usual = ["sim", "--world", "harbour", "--policy", "random", "--json", "--games", games];
    let (_, text) = run(project, &[&usual, more].concat());
    let reports = serde_json::Deserializer::from_str(&text).into_iter().next();
    reports.and_then(Result::ok).unwrap_or_else(|| panic!("{text}"))
}

/// The fixture, with runs in its harbour that are short and may go either way.
fn playable(name: &str, damage: u8) -> Project {
    let project = Project::new(name);
    project.edit(&format!(
        r#"in content/shared/cards.json
- "onDiscarded": {{ "kind": "None" }}
+ "onDiscarded": {{ "kind": "SurviveWorld" }}
in {CARDS}
- "cardTemplates"
+ "startLight": 3, "cardTemplates"
- "onDiscarded": {{ "kind": "None" }}
+ "onDiscarded": {{ "kind": "Damage", "amount": {damage} }}"#
    ));
    project
}

/// With a hazard that extends another and has a dot in its id, and a card with an upgrade.
fn with_heirs(name: &str) -> Project {
    let project = playable(name, 3);
    project.edit(&format!(
        r#"in {CARDS}
- "Lantern": {{
+ "St. Elmo": {{ "extends": "Rising Tide", "name": "St. Elmo", "onDraw": {{ "kind": "Damage", "amount": 1 }} }}, "Lantern": {{
- "effect": {{ "kind": "GainLight", "amount": 2 }}
+ "effect": {{ "kind": "GainLight", "amount": 2 }}, "upgrade": {{ "effect": {{ "kind": "GainLight", "amount": 4 }} }}
- {{ "templateId": "Fog Bank", "count": 3 }}
+ {{ "templateId": "Fog Bank", "count": 3 }}, {{ "templateId": "St. Elmo", "count": 1 }}"#
    ));
    project
}

#[test]
fn a_number_that_is_set_plays_as_the_same_edit_would() {
    let project = with_heirs("set");
    let (path, played) = (project.root.join(CARDS), |more: &[&str]| {
        let report = sim(&project, "60", more).remove(0);
        [report["runs"].clone(), report["cards"].clone(), report["damage"].clone()]
    });
    let (written, as_written) = (fs::read_to_string(&path).unwrap(), played(&[]));
    for (set, old, new) in [
        (&["Rising Tide.onEndOfTurn.amount=1"][..], r#""amount": 2"#, r#""amount": 1"#),
        (
            &["Fog Bank.keywords.Concealed=1", "Fog Bank.cost=1"],
            r#"2, "keywords": ["Concealed:2"#,
            r#"1, "keywords": ["Concealed:1"#,
        ),
        (&["St. Elmo.cost=1"], r#""name": "St. Elmo""#, r#""name": "St. Elmo", "cost": 1"#),
        (&["Rope.energyCost=9"], r#""name": "Rope""#, r#""name": "Rope", "energyCost": 9"#),
        (&["harbour.acts.0.cards.0.count=4"], r#""count": 3"#, r#""count": 4"#),
    ] {
        let flags: Vec<_> = set.iter().flat_map(|&number| ["--set", number]).collect();
        let with_set = played(&flags);
        assert_eq!(fs::read_to_string(&path).unwrap(), written);
        fs::write(&path, written.replacen(old, new, 1)).unwrap();
        assert!(with_set == played(&[]) && with_set != as_written, "{set:?}");
        fs::write(&path, &written).unwrap();
    }
}

#[test]
fn ranges_give_every_combination_against_the_content_as_written() {
    let project = with_heirs("ranges");
    let reports = sim(
        &project,
        "60",
        &["--set", "Rising Tide.cost=2..3", "--set", "Lantern.upgrade.amount=4..=5"],
    );
    let values = |report: &Value| json!([report["set"][0]["value"], report["set"][1]["value"]]);
    assert_eq!(
        Value::from_iter(reports.iter().map(values)),
        json!([[2, 4], [2, 5], [3, 4], [3, 5]])
    );
    assert_eq!(reports[0]["set"][1]["number"], "Lantern+.effect.amount");
    let turns = &reports[2]["asWritten"]["changes"][1];
    assert!(reports[2]["asWritten"]["paired"] == true && turns["before"] == turns["after"]);
}

#[test]
fn a_number_that_cannot_be_set_is_refused_with_the_reason() {
    let project = with_heirs("unset");
    for (set, code, reason) in [
        (
            "St. Elmo.amount=3",
            2,
            "any of 3 numbers. Its numbers are:\n  St. Elmo.onDraw.amount=1\n  St. Elmo.cost=3",
        ),
        ("Lantern.cost=3", 2, "Lantern.energyCost=0"),
        ("St. Elmi.cost=3", 2, "did you mean 'St. Elmo'?"),
        ("Fog Bank.cost=6..4", 2, "from low to high"),
        ("Fog Bank.cost=1..2000000000", 2, "more than 64"),
        ("Fog Bank.cost=0..2", 1, "with Fog Bank.cost=0, the content has 1 error"),
    ] {
        let (exit, text) = run(&project, &["sim", "--set", set]);
        assert!(exit == code && text.contains(reason), "{set}: {text}");
    }
}

#[test]
fn tuning_reaches_its_target_and_changes_nothing_but_digits() {
    let project = playable("tuned", 3);
    let path = project.root.join(CARDS);
    let text = fs::read_to_string(&path).unwrap().replace('\n', " // é\r\n");
    let saved: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(&path, &saved).unwrap();
    let win_rate = || sim(&project, "3000", &[])[0]["winRate"].as_f64().unwrap();
    let target = (100.0 * win_rate()).round() + 12.0;
    let tune =
        ["tune", "harbour", "--policy", "random", "--target", &target.to_string(), "--write"];
    let (code, text) = run(&project, &tune);
    assert!(code == 0 && text.contains(&format!("Wrote {CARDS}")), "{text}");
    // Its tolerance, and the noise of this check.
    assert!((100.0 * win_rate() - target).abs() < 5.0, "{text}");
    let written = fs::read(&path).unwrap();
    let but_digits = |bytes: &[u8]| {
        bytes.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect::<Vec<_>>()
    };
    assert!(written != saved && but_digits(&written) == but_digits(&saved));
    assert_eq!(run(&project, &["check", "--deny-warnings"]).0, 0);
    assert!(run(&project, &tune).1.contains("nothing to change"));
}

#[test]
fn tuning_crosses_ground_where_no_small_change_shows() {
    // Any discard is fatal until it costs less than the 10 HP that a run has.
    let project = playable("flat", 11);
    project.edit(&format!("in {CARDS}\n- \"amount\": 2\n+ \"amount\": 11"));
    let (code, text) = run(&project, &["tune", "harbour", "--policy", "random", "--target", "50"]);
    assert!(code == 0 && text.contains("onDiscarded.amount: 11 -> "), "{text}");
    assert!(!text.contains("startLight: 3 -> 2"), "less light is no help: {text}");
}

#[test]
fn a_target_out_of_reach_is_said_to_be_and_writes_nothing() {
    let project = playable("untunable", 40);
    let before = fs::read(project.root.join(CARDS)).unwrap();
    let (code, text) =
        run(&project, &["tune", "harbour", "--policy", "random", "--target", "99", "--write"]);
    assert!(code == 1 && text.contains("cannot be reached"), "{text}");
    assert_eq!(fs::read(project.root.join(CARDS)).unwrap(), before);
    assert_eq!(run(&project, &["tune", "harbour", "--target", "0.75"]).0, 2);
}

/// Its lines end as they do on Windows.
fn with_an_expression(name: &str) -> Project {
    let project = playable(name, 3);
    project.edit(&format!("in {CARDS}\n- \"amount\": 3\n+ \"amount\": \"12 / 2 - 3\""));
    let path = project.root.join(CARDS);
    fs::write(&path, fs::read_to_string(&path).unwrap().replace('\n', "\r\n")).unwrap();
    project
}

#[test]
fn a_number_in_an_expression_is_set_by_its_place() {
    let project = with_an_expression("set-in-expression");
    let runs = |more: &[&str]| sim(&project, "60", more)[0]["runs"].clone();
    let (as_written, with_set) = (runs(&[]), runs(&["--set", "Rising Tide.onDiscarded.2=5"]));
    let plain = sim(&project, "1", &["--set", "Rising Tide.amount=1"]);
    assert_eq!(plain[0]["set"][0]["number"], "Rising Tide.onEndOfTurn.steps.0.amount");
    let (_, text) = run(&project, &["sim", "--set", "Rising Tide.onDiscarded=1"]);
    assert!(text.contains(r#"Rising Tide.onDiscarded.amount.1=2 (in "12 / 2 - 3")"#), "{text}");
    project.edit(&format!("in {CARDS}\n- 2 - 3\n+ 2 - 5"));
    assert!(with_set == runs(&[]) && with_set != as_written);
}

#[test]
fn tuning_changes_numbers_in_expressions_and_none_that_never_come_up() {
    let project = playable("tuned-expression", 3);
    // Nothing but the expression can make a discard less than fatal.
    project.edit(&format!(
        r#"in {CARDS}
- "amount": 3
+ "amount": "30 - 20 * 1"
- "amount": 2
+ "amount": "10 + 0"
- "Lantern": {{
+ "Wreck": {{ "extends": "Fog Bank", "name": "Wreck", "cost": 5 }}, "Lantern": {{
- "boonPools"
+ "effects": {{ "bail": {{ "kind": "Heal", "amount": 5 }} }}, "boonPools""#
    ));
    let (code, text) =
        run(&project, &["tune", "harbour", "--policy", "random", "--target", "50", "--write"]);
    assert!(code == 0 && text.contains(r#"(in "30 - 20 * 1")"#), "{text}");
    let written = fs::read_to_string(project.root.join(CARDS)).unwrap();
    assert!(!written.contains("30 - 20 * 1"), "{written}");
    assert!(written.contains(r#""cost": 5"#) && written.contains(r#""amount": 5"#), "{written}");
}

#[test]
fn tuning_goes_on_past_a_miss_to_every_target_that_can_be_reached() {
    let project = playable("tuned-often", 3);
    for target in ["15", "30", "45", "60", "75"] {
        let (code, text) =
            run(&project, &["tune", "harbour", "--policy", "random", "--target", target]);
        assert_eq!(code, 0, "{text}");
    }
}

#[test]
fn a_number_in_an_expression_that_shows_no_slope_is_tried_both_ways() {
    let project = playable("flat-expression", 3);
    project.edit(&format!(
        "in {CARDS}\n- \"amount\": 3\n+ \"amount\": \"11 + 0\"\n- \"amount\": 2\n+ \"amount\": 40"
    ));
    let (code, text) = run(&project, &["tune", "harbour", "--policy", "random", "--target", "50"]);
    assert!(code == 0 && text.contains(r#"(in "11 + 0"): 11 -> "#), "{text}");
}
