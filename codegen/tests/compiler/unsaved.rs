//! Texts that are read in place of files.

use std::collections::BTreeMap;

use doorwalker_codegen::{Format, compile_with};

use crate::Project;

#[test]
fn a_text_replaces_its_file_or_adds_one() {
    let project = Project::new("unsaved");
    for path in ["content/decks/starter.json", "content/decks/other.json"] {
        let deck = r#"{ "name": "A", "description": "B.", "cards": [{ "templateId": "Strik", "count": 8 }] }"#;
        let texts = BTreeMap::from([(path.to_owned(), format!("\u{feff}\r\n{deck}"))]);
        let report = compile_with(&project.root, None, &texts).report;
        let shown = report.render(Format::Human { colour: false });
        assert!(shown.contains(&format!("{path}:2:63")) && shown.contains("Strik"), "{shown}");
    }
    assert_eq!(project.diagnostics(), "");
}
