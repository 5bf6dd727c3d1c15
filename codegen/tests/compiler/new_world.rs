//! `new-world` gives content with no diagnostic, however often it is run.

use doorwalker_codegen::scaffold::{Refusal, new_world};

use crate::Project;

#[test]
fn each_of_many_new_worlds_raises_nothing() {
    let project = Project::new("new-worlds");
    for id in ["salt-flats", "saltflats", "7", "a-name-of-exactly-forty-characters-in-it"] {
        new_world(&project.root, id, Some(&project.root.with_extension("pictures.json"))).unwrap();
        assert_eq!(project.diagnostics(), "", "after {id}");
    }
}

#[test]
fn a_bad_or_taken_id_writes_nothing() {
    let project = Project::new("refused-worlds");
    project.edit("in content/worlds/harbour/cards.json\n- \"Lantern\": {\n+ \"Quay Rubble\": {");
    let before = doorwalker_codegen::Listing::of(&project.root);
    for id in ["", "Salt Flats", "../up", "a--b", "é"] {
        assert!(matches!(new_world(&project.root, id, None), Err(Refusal::BadId)), "{id}");
    }
    for id in ["harbour", "shared", "quay"] {
        assert!(matches!(new_world(&project.root, id, None), Err(Refusal::Taken(_))), "{id}");
    }
    assert!(before == doorwalker_codegen::Listing::of(&project.root));
}

#[test]
fn the_card_in_the_guide_checks_as_the_guide_says() {
    let guide =
        std::fs::read_to_string(crate::support::tests_folder().join("../../docs/authoring.md"))
            .unwrap();
    let card = guide
        .split("```json")
        .nth(1)
        .and_then(|rest| rest.split("```").next())
        .unwrap()
        .replace('\n', "");
    let project = Project::new("guide");
    new_world(&project.root, "salt-flats", None).unwrap();
    project.edit("in content/keywords.json\n- Spore\n+ Creature");
    let cards = "in content/worlds/salt-flats/cards.json";
    project.edit(&format!("{cards}\n- \"cardTemplates\": {{\n+ \"cardTemplates\": {{ {card}"));
    let mut names: Vec<_> = project
        .compile()
        .report
        .diagnostics
        .iter()
        .map(|diagnostic| diagnostic.code.name())
        .collect();
    names.sort();
    assert_eq!(names, ["no-inset", "unreachable-card"]);
    project.edit(&format!(
        "{cards}\n- [\"Salt Flats Crowbar\"\n+ [\"Salt Lick\", \"Salt Flats Crowbar\""
    ));
    project.edit(&format!(
        "{cards}\n- \"energyCost\"\n+ \"insetKey\": \"salt-flats-inset-bandage\", \"energyCost\""
    ));
    assert_eq!(project.diagnostics(), "");
}
