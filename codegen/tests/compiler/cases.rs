//! Runs every file of `cases/`. `BLESS=1` rewrites their expected diagnostics.

use std::fs;

use doorwalker_codegen::{Code, Compilation, Format};

use crate::support::{Project, tests_folder};

/// The name and the text of each case.
pub fn cases() -> Vec<(String, String)> {
    let paths =
        fs::read_dir(tests_folder().join("cases")).unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(|path| {
            (
                path.file_stem().unwrap().to_str().unwrap().to_owned(),
                fs::read_to_string(&path).unwrap(),
            )
        })
        .collect()
}

#[test]
fn the_fixture_raises_nothing() {
    assert_eq!(Project::new("untouched").diagnostics(), "");
}

#[test]
fn each_mistake_gives_its_one_diagnostic() {
    let mut failures = Vec::new();
    for (name, text) in cases() {
        let project = Project::new("case");
        project.make_mistake(&name);
        let Compilation { mut report, scenarios, .. } = project.compile();
        report.diagnostics.extend(scenarios.iter().filter_map(|one| Some(*one.run().err()?)));
        let actual = report.render(Format::Human { colour: false });
        let (edits, expected) = text.split_once("---\n").unwrap();
        let count = match name.split('_').next() {
            Some("valid") => 0..=0,
            Some("several") => 2..=usize::MAX,
            _ => 1..=1,
        };
        if !count.contains(&report.diagnostics.len()) {
            failures.push(format!("{name} gives {}:\n{actual}", report.summary()));
        } else if std::env::var_os("BLESS").is_some() {
            fs::write(
                tests_folder().join(format!("cases/{name}.txt")),
                format!("{edits}---\n{}\n", actual.trim_end()),
            )
            .unwrap();
        } else if actual.trim_end() != expected.trim_end() {
            failures.push(format!("{name} should give:\n{expected}\nbut gives:\n{actual}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_code_has_a_case() {
    let cases = cases();
    let is_shown = |code: &&Code| {
        cases
            .iter()
            .any(|(_, text)| text.contains(&format!("{}[{}]", code.severity().name(), code.id())))
    };
    assert_eq!(Code::ALL.iter().find(|code| !is_shown(code)), None);
}

#[test]
fn nesting_far_past_the_limit_is_refused() {
    let project = Project::new("deep");
    project.edit(&format!("write content/feats.json {}", "[".repeat(1_000_000)));
    let codes: Vec<_> =
        project.compile().report.diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
    assert_eq!(codes, [Code::PastLimit]);
}

#[test]
fn a_column_far_along_a_minified_line_is_exact() {
    let project = Project::new("minified");
    project.edit(&format!("write content/feats.json {{{}\"feets\": []}}", " ".repeat(5000)));
    assert!(
        project.diagnostics().contains("content/feats.json:1:5002"),
        "{}",
        project.diagnostics()
    );
}
