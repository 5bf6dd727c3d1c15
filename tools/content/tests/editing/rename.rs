use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{MORE, MORE_TEXT, Project, SCENARIOS};

impl Project {
    /// What it printed if it succeeds, or else the last line of that.
    fn run(&self, arguments: &[&str]) -> Result<String, String> {
        match crate::tool::run(self, arguments) {
            (0, text) => Ok(text),
            (_, text) => Err(text.lines().last().unwrap_or_default().to_owned()),
        }
    }

    fn rename(&self, old: &str, new: &str) -> String {
        self.run(&["rename", old, new]).unwrap()
    }
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inside = |path: PathBuf| {
        if path.is_dir() { files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() }
    };
    paths.flat_map(inside).collect()
}

fn with_card_renamed() -> String {
    MORE_TEXT
        .replace(r#"["Old Net", "Old Net+"]"#, r#"["7 \"Étés\"", "7 \"Étés\"+"]"#)
        .replace(r#""Old Net": {"#, r#""7 \"Étés\"": {"#)
        .replace("sees it\n", "sees it\n      \"formerly\": [\"Old Net\"],\n")
        .replace("OldNet", "_7Etes")
        .replace(r"Old\u0020Net", r#"7 \"Étés\""#)
}

#[test]
fn a_card_changes_in_fields_expressions_and_upgrades_and_nowhere_else() {
    let project = Project::with_every_id("rename-card");
    let told = project.rename("Old Net", "7 \"E\u{301}te\u{301}s\"");
    assert!(told.ends_with(&format!("    edited {MORE}\n    edited {SCENARIOS}\n")), "{told}");
    assert_eq!(project.read(MORE), with_card_renamed());
}

#[test]
fn line_ends_and_encodings_are_kept() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        |text| text.replacen('\n', "\r\n", 3).into_bytes(),
        |text| {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let project = Project::with_every_id("rename-encoded");
        project.write(MORE, encode(MORE_TEXT));
        project.rename("Old Net", "7 \"Étés\"");
        assert_eq!(fs::read(project.root.join(MORE)).unwrap(), encode(&with_card_renamed()));
    }
}

#[test]
fn every_kind_of_id_changes_and_those_in_saves_are_remembered() {
    let project = Project::with_every_id("rename-all");
    let renamings = [
        ("Fog Bank", "Haar", true),
        ("Wreck", "Hulk", true),
        ("Rust", "Salt Crust", true),
        ("tide", "swell", true),
        ("lean", "thin", true),
        ("first-win", "maiden", true),
        ("spark", "glint", true),
        ("pool-stores", "hold", false),
        ("bail", "pump", false),
        ("harbour-inset", "quay", false),
        ("orchard", "grove", true),
    ];
    for (old, new, is_saved) in renamings {
        project.rename(old, new);
        let all =
            files(&project.root).into_values().filter_map(|bytes| String::from_utf8(bytes).ok());
        let all: String = all.collect();
        assert_eq!(all.contains(&format!("\"formerly\": [\"{old}\"]")), is_saved, "{old}");
    }
    assert!(project.run(&["test"]).unwrap().contains("1 passed"));
    let more = project.read(MORE);
    assert!(
        ["\"Salt Crust:2\"", ".with(SaltCrust)", "{swell}"].iter().all(|part| more.contains(part))
    );
    for (gone, there) in [
        ("content/worlds/orchard", "content/worlds/grove/meta.json"),
        ("assets/themes/orchard", "assets/themes/grove/insets/plain.png"),
        ("content/decks/lean.json", "content/decks/thin.json"),
    ] {
        assert!(!project.root.join(gone).exists() && project.root.join(there).exists(), "{gone}");
    }
}

#[test]
fn former_ids_add_up_and_one_can_be_taken_back() {
    let project = Project::with_every_id("rename-back");
    for (old, new) in [("Wreck", "Hulk"), ("Hulk", "Ribs"), ("Ribs", "Wreck")] {
        project.rename(old, new);
    }
    let remembered = r#""Fog Bank", "formerly": ["Ribs", "Hulk"],"#;
    assert_eq!(project.read(MORE), MORE_TEXT.replace(r#""Fog Bank","#, remembered));
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let project = Project::with_every_id("rename-refused");
    project.rename("spare", "bail");
    project.rename("Lantern", "Lamp");
    let before = files(&project.root);
    for (old, new, cause) in [
        ("Old Nett", "A", "nothing has the id `Old Nett`; did you mean `Old Net`?"),
        ("bail", "a", "add `--kind pool` or `--kind effect`"),
        ("Old Net+", "A", "takes its id from `Old Net`"),
        ("Door", "Gate", "the engine needs the card `Door`"),
        ("starter", "first", "the engine needs the deck `starter`"),
        ("hp", "life", "a word of the language"),
        ("Rope", "Rope", "already"),
        ("Rope", "Café", "taken by the card in content/worlds/orchard/cards.json"),
        ("Rope", "old net", "would both be `OldNet`"),
        ("Rope", "Lantern", "the former id `Lantern` is still in use"),
        ("Rope", "", "is empty"),
        ("Rope", &"x".repeat(81), "longer than 80"),
        ("Rust", "A:1", "cannot hold `:`"),
        ("tide", "High Tide", "snake case"),
        ("tide", "hp", "already means something"),
        ("tide", "c", "`c` "),
        ("orchard", "../up", "only lower-case letters"),
        ("orchard", "shared", "assets/themes/shared exists"),
    ] {
        let error = project.run(&["rename", old, new]).unwrap_err();
        assert!(error.contains(cause), "{old} to {new}: {error}");
    }
    assert_eq!(files(&project.root), before);
    project.run(&["rename", "bail", "pump", ".", "--kind", "effect"]).unwrap();
    assert!(project.read(MORE).contains(r#""boonPools": { "bail""#));
}

#[test]
fn a_mistake_or_a_read_only_file_stops_every_write() {
    let project = Project::with_every_id("rename-stopped");
    let path = project.root.join(SCENARIOS);
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    let before = files(&project.root);
    let error = project.run(&["rename", "tide", "swell"]).unwrap_err();
    fs::set_permissions(&path, writable).unwrap();
    assert!(error.contains("nothing was written: it is read-only"), "{error}");
    assert_eq!(files(&project.root), before);

    project.make_mistake("missing_brace");
    assert!(
        project.run(&["rename", "tide", "swell"]).unwrap_err().contains("mend the content first")
    );
    assert_eq!(project.read(MORE), MORE_TEXT);
}

#[test]
fn show_lists_uses_in_expressions() {
    let shown = Project::with_every_id("shown-in-expressions").run(&["show", "Old Net"]).unwrap();
    assert!(shown.contains(&format!("    {MORE}:10:28, in card `Old Net`\n")), "{shown}");
}
