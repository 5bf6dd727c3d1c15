//! `cargo content` as authors and CI run it.

mod tool;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use tool::{Project, command, run};

#[test]
fn an_error_is_one_line_of_json_or_one_annotation() {
    let project = Project::new("formats");
    assert_eq!(
        run(&project, &["check", "--format", "json", "--deny-warnings"]),
        (0, String::new())
    );
    project.make_mistake("unknown_keyword");
    let (code, line) = run(&project, &["check", ".", "--format", "json"]);
    let expected = serde_json::json!({
        "severity": "error", "code": "E302", "file": "content/worlds/harbour/cards.json", "line": 7, "column": 31,
        "message": "unknown keyword `Slwo`", "help": "did you mean `Slow`?", "within": "card `Rising Tide`", "related": [],
    });
    assert_eq!((code, serde_json::from_str(&line).ok()), (1, Some(expected)));
    let annotation = "::error file=content/worlds/harbour/cards.json,line=7,col=31,title=E302::\
        unknown keyword `Slwo` (in card `Rising Tide`)%0Ahelp: did you mean `Slow`?\n";
    assert_eq!(run(&project, &["check", "--format", "github"]), (1, annotation.to_owned()));
}

#[test]
fn warnings_fail_only_when_denied() {
    let project = Project::new("denied");
    project.make_mistake("unreachable_card");
    assert_eq!(
        (run(&project, &["check"]).0, run(&project, &["check", "--deny-warnings"]).0),
        (0, 1)
    );
}

#[test]
fn a_folder_with_no_content_fails() {
    let (code, text) = run(&Project::new("elsewhere"), &["check", "nowhere"]);
    assert!(code == 1 && text.contains("there is no content in `nowhere`"), "{text}");
}

#[test]
fn explain_takes_a_code_or_its_name() {
    let project = Project::new("explained");
    let by_code = run(&project, &["explain", "e301"]);
    assert!(by_code.1.starts_with("error[E301]: unknown-card\n\nNo card has this id."));
    assert_eq!(run(&project, &["explain", "unknown-card"]), by_code);
    assert_eq!(run(&project, &["explain", "E999"]).0, 1);
}

#[test]
fn docs_lists_a_new_world_in_the_guide() {
    let project = Project::new("documented");
    let guide = project.root.join("docs/authoring.md");
    std::fs::create_dir(project.root.join("docs")).unwrap();
    std::fs::write(&guide, "Before\n<!-- worlds -->\nstale\n<!-- worlds -->\nAfter\n").unwrap();
    assert_eq!((run(&project, &["new-world", "quarry"]).0, run(&project, &["docs"]).0), (0, 0));
    let text = std::fs::read_to_string(guide).unwrap();
    assert!(
        text.contains("| `harbour` | wait | GainLight, Concealed |")
            && text.contains("| `quarry` | survive |"),
        "{text}"
    );
    assert!(text.starts_with("Before\n") && text.ends_with("After\n") && !text.contains("stale"));
}

#[test]
fn watch_checks_again_after_a_save() {
    let project = Project::new("watched");
    let mut watcher =
        command(&project, &["watch"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut summaries = lines.filter(|line| line.starts_with("The content has"));
    let first = summaries.next();
    project.make_mistake("unknown_card");
    let second = summaries.next();
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!(first.unwrap(), "The content has 0 errors and 0 warnings.");
    assert_eq!(second.unwrap(), "The content has 1 error and 0 warnings.");
}

#[test]
fn test_fails_on_a_failure_or_an_error_and_can_keep_to_one_world() {
    let project = Project::new("tested");
    let (code, text) = run(&project, &["test"]);
    assert!(code == 0 && text.starts_with("There are no scenarios."), "{text}");
    project.make_mistake("scenario_expecting_what_is_not_so");
    assert_eq!(run(&project, &["new-world", "quarry"]).0, 0);
    let (code, text) = run(&project, &["test"]);
    assert!(code == 1 && text.ends_with("Scenarios: 1 passed, 1 failed.\n"), "{text}");
    assert!(text.contains("harbour: a test ... FAILED") && text.contains("error[E802]"), "{text}");
    assert_eq!(run(&project, &["test", ".", "--world", "quarry"]).0, 0);
    assert_eq!(run(&project, &["test", "--world", "quary"]).0, 2);
    project.make_mistake("scenario_with_unknown_card");
    assert_eq!(run(&project, &["test", "--world", "quarry"]).0, 1);
}

#[test]
fn show_takes_any_id_and_tells_only_of_its_own_warnings() {
    let project = Project::new("shown");
    project.edit(
        r#"in content/worlds/harbour/cards.json
- "Lantern": {
+ "Oar": { "extends": "Rope", "name": "Paddle" }, "Lantern": {
- "boonPools": {
+ "counters": { "tide": { "name": "Tide", "explanation": "It rises." } }, "boonPools": { "Rope": ["Rope"],"#,
    );
    for (id, told, warning) in [
        (&["Oar"][..], "Paddle (id: Oar)  [player card", Some("no play can reach `Oar`")),
        (&["Rope"], "Rope  [player card", None),
        (
            &["Rope", "--kind", "pool"],
            "Rope  [pool of harbour]\n    Rope\n",
            Some("the pool `Rope`"),
        ),
        (&["tide"], "[counter of harbour]\n    Tide\n    It rises.\n", Some("the counter `tide`")),
        (&["Rust"], "in card `Fog Bank`", None),
    ] {
        let (code, text) = run(&project, &[&["show"], id].concat());
        assert!(code == 0 && text.contains(told), "{text}");
        assert_eq!(text.matches("warning[").count(), warning.iter().len(), "{text}");
        assert!(warning.is_none_or(|words| text.contains(words)), "{text}");
    }
    for (arguments, reason) in [
        (&["show", "Rsut"][..], "did you mean `Rust`?"),
        (&["show", "paddle"], "did you mean 'Oar'?"),
        (&["show", "Rust", "--png", "rust.png"], "--png draws a card"),
    ] {
        let (code, text) = run(&project, arguments);
        assert!(code == 2 && text.contains(reason), "{text}");
    }
}
