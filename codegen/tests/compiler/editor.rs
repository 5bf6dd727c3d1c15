//! What an editor asks: completion, explanations and quick fixes. `‸` is the cursor.

use std::collections::BTreeMap;
use std::fs;

use doorwalker_codegen::compile_with;
use doorwalker_codegen::editor::{Analysis, Edit, edited};

use crate::Project;
use crate::cases::cases;

const CARDS: &str = "content/worlds/harbour/cards.json";
const MORE: &str = "content/worlds/harbour/cards/more.json";
const SCENARIOS: &str = "content/worlds/harbour/scenarios.json";

impl Project {
    fn analyse(&self, file: &str, text: &str) -> Analysis {
        let texts = BTreeMap::from([(file.to_owned(), text.to_owned())]);
        compile_with(&self.root, Some(&self.root.with_extension("pictures.json")), &texts).analyse()
    }
}

/// The text with each candidate taken, by its label.
fn completed(analysis: &Analysis, file: &str, typed: &str) -> BTreeMap<String, String> {
    let text = typed.replace('‸', "");
    let completions = analysis.complete(file, &text, typed.find('‸').unwrap());
    let taken = |new| edited(&text, &[Edit { range: completions.range.clone(), text: new }]);
    completions.candidates.into_iter().map(|one| (one.label, taken(one.text))).collect()
}

#[test]
fn half_typed_text_is_completed() {
    let counter = r#"{ "counters": { "tide": { "name": "Tide", "explanation": "It rises." } } }"#;
    let analysis = Project::new("completed").analyse(MORE, counter);
    // The fields of a card as typed, a label, the result of taking it, and a label that must not be offered.
    #[rustfmt::skip]
    let table = [
        (r#""kind": "player", ‸"#, "effect", r#""kind": "player", "effect": "#, "onDraw"),
        (r#""na‸ "kind": "world""#, "name", r#""name":  "kind": "world""#, "effect"),
        (r#""kind": "world", "cost": 1, "c‸": true"#, "canExile", r#""kind": "world", "cost": 1, "canExile": true"#, "cost"),
        ("ki‸", "kind", r#""kind": "#, "name"),
        (r#""extends": "Rope", "‸""#, "name", r#""extends": "Rope", "name""#, "extends"),
        (r#""kind": "pl‸"#, "player", r#""kind": "player""#, "Damage"),
        (r#""rarity": "‸x""#, "rare", r#""rarity": "rare""#, "player"),
        (r#""discardable": t‸"#, "true", r#""discardable": true"#, "hp"),
        (r#""effect": ‸"#, "Heal", r#""effect": { "kind": "Heal" }"#, "player"),
        (r#""effect": { "template": "‸", "kind": "GainCard" }"#, "Rope", r#""effect": { "template": "Rope", "kind": "GainCard" }"#, "Fog Bank"),
        (r#""effect": { "kind": "GainCard", "template": ‸ }"#, "Strike", r#""effect": { "kind": "GainCard", "template": "Strike" }"#, "Café"),
        (r#""upgrade": { "insetKey": "‸" }"#, "harbour-inset", r#""upgrade": { "insetKey": "harbour-inset" }"#, "shared-title"),
        (r#""keywords": ["Slow", /* é */ "R‸:2"]"#, "Rust", r#""keywords": ["Slow", /* é */ "Rust:2"]"#, "Rope"),
        (r#""needs": "ti‸ > 1""#, "tide", r#""needs": "tide > 1""#, "won"),
        (r#""needs": "hand.‸""#, "any", r#""needs": "hand.any()""#, "cost"),
        (r#""needs": "hand.others().fi‸lt(|c| true)""#, "filter", r#""needs": "hand.others().filter(|c| true)""#, "has"),
        (r#""energyCost": "hand.sum(|c| c.‸"#, "cost", r#""energyCost": "hand.sum(|c| c.cost"#, "count"),
        (r#""energyCost": "hand.sum(|card| c‸)""#, "card", r#""energyCost": "hand.sum(|card| card)""#, "Rope"),
        (r#""needs": "self.has(‸)""#, "Slow", r#""needs": "self.has(Slow)""#, "Rope"),
        (r#""needs": "hand.named(F‸""#, "FogBank", r#""needs": "hand.named(FogBank""#, "Slow"),
        (r#""text": "Café {en‸}""#, "energy", r#""text": "Café {energy}""#, "Rope"),
    ];
    for (typed, label, result, absent) in table {
        for ending in ["", " }, \"Other\": { \"name\": \"B\" } } }\n"] {
            let file = |card| format!("{{ // \"a\n \"cardTemplates\": {{ \"A\": {{ {card}{ending}");
            let offered = completed(&analysis, MORE, &file(typed));
            assert_eq!(offered.get(label), Some(&file(result)), "{typed}: {:?}", offered.keys());
            assert!(!offered.contains_key(absent), "{typed} offers {absent}");
        }
    }
    let step = r#"{ "scenarios": [{ "steps": [{ "refused": { "expect": "‸"#;
    assert!(completed(&analysis, SCENARIOS, step).contains_key("won"));
    for nothing in
        ["{ // ‸", "{ /* ‸ */ }", "‸", "{} ‸", r#"{ "cardTemplates": { "A": { "text": "a ‸"#]
    {
        assert!(completed(&analysis, MORE, nothing).is_empty(), "{nothing}");
    }
}

#[test]
fn a_cursor_anywhere_in_damaged_text_gets_a_range_around_it() {
    let project = Project::new("damaged");
    let whole = fs::read_to_string(project.root.join("content/worlds/orchard/cards.json")).unwrap();
    let (analysis, mut dice) = (project.compile().analyse(), fastrand::Rng::with_seed(1));
    for _ in 0..3000 {
        let mut text = whole.clone();
        let at = text.floor_char_boundary(dice.usize(..=text.len()));
        let end = text.floor_char_boundary(at + dice.usize(..20).pow(dice.u32(..4)));
        let typed = dice.choice(["", "\"", "\\", "/*", "//", "}}}", "]", "{", ":", "é", "\n"]);
        text.replace_range(at..end, typed.unwrap());
        let cursor = text.floor_char_boundary(at + dice.usize(..4));
        let found = analysis.complete(CARDS, &text, cursor);
        let is_around = found.range.start <= cursor && cursor <= found.range.end;
        assert!(
            found.candidates.is_empty() || is_around && text.get(found.range).is_some(),
            "{text}"
        );
    }
}

#[test]
fn the_ids_of_a_file_are_remembered_while_it_is_broken() {
    let project = Project::new("remembered");
    let mut analysis = project.compile().analyse();
    for typed in [r#"{ "threat": "‸"#, r#"{ "threat": "F‸"#] {
        let earlier =
            std::mem::replace(&mut analysis, project.analyse(CARDS, &typed.replace('‸', "")));
        analysis.inherit(earlier);
        assert!(completed(&analysis, CARDS, typed).contains_key("Fog Bank"));
    }
}

#[test]
fn fields_choices_and_ids_are_explained() {
    let analysis = Project::new("explanations").compile().analyse();
    let explain = |word| {
        analysis.explain(CARDS, analysis.texts[CARDS].find(word).unwrap() + 1).map(|(_, text)| text)
    };
    assert!(explain("discardable").unwrap().starts_with("`discardable`: required\n\n"));
    assert!(explain("DestroySelf").unwrap().contains("while the hazard is in hand"));
    assert_eq!(
        explain("Concealed:2").unwrap(),
        "`Concealed`: keyword\n\n```text\nIt is hidden.\n```"
    );
    assert_eq!(explain("The Tide"), None);
}

#[test]
fn each_did_you_mean_has_a_fix_that_removes_its_mistake() {
    let mut fixed = 0;
    for (name, _) in cases().iter().filter(|(_, case)| case.contains("help: did you mean")) {
        let project = Project::new("fixed");
        project.make_mistake(name);
        let analysis = project.compile().analyse();
        for problem in analysis.problems.iter().filter(|one| one.help.starts_with("did you mean")) {
            let file = &problem.place.file;
            assert!(!problem.fixes.is_empty(), "{name} has no fix: use `Diagnostic::suggest`");
            let text = edited(&analysis.texts[file], &[problem.fixes[0].1.clone()]);
            let left = project.analyse(file, &text).problems;
            let is_no_better = |one: &&doorwalker_codegen::editor::Problem| {
                one.message == problem.message || one.message.starts_with("not valid JSON")
            };
            assert_eq!(left.iter().find(is_no_better).map(|one| &one.message), None, "{name}");
            fixed += 1;
        }
    }
    assert!(fixed >= 20, "only {fixed} cases suggest anything");
}

#[test]
fn a_fix_keeps_a_keywords_value() {
    let project = Project::new("valued");
    let sound = fs::read_to_string(project.root.join(CARDS)).unwrap();
    let misspelt = sound.replace("Concealed:2", "Conceald:2");
    let fix = project.analyse(CARDS, &misspelt).problems[0].fixes[0].1.clone();
    assert_eq!(edited(&misspelt, &[fix]), sound);
}
