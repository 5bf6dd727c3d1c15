//! Real runs of `cargo build`, on a small package that has the game's build script and the compiler's fixture.

#[path = "properties/invented/mod.rs"]
mod invented;
#[path = "../codegen/tests/support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use support::Project;

const CARDS: &str = "in content/worlds/harbour/cards.json";
const MANIFEST: &str = "in assets/themes/harbour/manifest.json";
const PROGRAM: &str = r#"
#![deny(warnings)]
include!(concat!(env!("OUT_DIR"), "/content.rs"));

fn ids<R: Ref>() -> Vec<&'static str> {
    TABLES.all::<R>().map(|named| TABLES.id(named)).collect()
}

fn main() {
    println!("tide costs {}", HazardId::RisingTide.def().cost);
    println!("{:?} {:?} {}", HazardId::_7thRow, PlayerCardId::Cafe, PlayerCardId::Self_.def().name);
    assert!(TABLES.all::<AssetRef>().all(|asset| TABLES.find(TABLES.id(asset)) == Some(asset)));
    println!("{:?} {:?}", ids::<DeckRef>(), ids::<BlessingRef>());
    for asset in TABLES.all::<AssetRef>() {
        println!("{} has {} bytes", TABLES[asset].path, embedded(asset).len());
    }
}
"#;

fn package() -> Project {
    let (project, workspace) = (Project::new("cargo-build"), Path::new(env!("CARGO_MANIFEST_DIR")));
    let [codegen, engine] = ["codegen", "engine"].map(|name| workspace.join(name));
    let manifest = format!(
        "[package]\nname = \"fixture\"\nedition = \"2024\"\n[lib]\npath = \"lib.rs\"\n[[bin]]\nname = \"fixture\"\npath = \"main.rs\"\n\
         [workspace]\n[dependencies]\ndoorwalker-engine.path = {engine:?}\n[build-dependencies]\ndoorwalker-codegen.path = {codegen:?}\n"
    );
    fs::write(project.root.join("Cargo.toml"), manifest).unwrap();
    fs::write(project.root.join("lib.rs"), PROGRAM.replace("fn main", "pub fn main")).unwrap();
    fs::write(project.root.join("main.rs"), "fn main() { fixture::main() }").unwrap();
    for name in ["build.rs", "Cargo.lock"] {
        fs::copy(workspace.join(name), project.root.join(name)).unwrap();
    }
    project
}

/// Whether Cargo succeeded, and all that it printed. The shared target folder keeps dependencies from one run to the next.
fn cargo(project: &Project, arguments: &[&str]) -> (bool, String) {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut command = Command::new(env!("CARGO"));
    command
        .args(arguments)
        .args(["--offline", "--color=never"])
        .current_dir(&project.root)
        .env("CARGO_TARGET_DIR", target);
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn after(project: &Project, edits: &str, succeeds: bool, shown: &str) -> String {
    project.edit(edits);
    let (success, text) = cargo(project, &["run"]);
    assert!(success == succeeds && text.contains(shown), "expected {shown:?} in:\n{text}");
    text
}

/// One test, since its steps share a package.
#[test]
fn every_change_takes_effect_in_the_next_build() {
    let project = package();
    let text =
        after(&project, "", true, r##"HazardId("7th Row") PlayerCardId("Café") "#; */ {} \"##);
    assert!(!text.contains("warning"), "{text}");
    let (_, text) = cargo(&project, &["build", "--verbose"]);
    assert!(text.contains("Fresh fixture") && !text.contains("Running"), "{text}");

    content_files(&project);
    asset_files(&project);
    what_an_author_sees(&project);
    whatever_passes_check_compiles();
}

fn whatever_passes_check_compiles() {
    let project = package();
    let program = format!("{}pub fn main() {{}}", PROGRAM.split("\nfn ").next().unwrap());
    fs::write(project.root.join("lib.rs"), program).unwrap();
    for seed in 0..4 {
        invented::write_world(&project.root, seed);
        let (success, text) = cargo(&project, &["build"]);
        assert!(success, "invented world {seed}:\n{text}");
    }
}

fn content_files(project: &Project) {
    after(project, &format!("{CARDS}\n- \"cost\": 3\n+ \"cost\": 7"), true, "tide costs 7");
    let deck =
        r#"{ "name": "A", "description": "B", "cards": [{ "templateId": "Strike", "count": 1 }] }"#;
    after(project, &format!("write content/decks/added.json {deck}"), true, r#""added""#);
    after(
        project,
        "rename content/decks/added.json content/decks/renamed.json",
        true,
        r#""renamed""#,
    );
    after(project, "delete content/decks/renamed.json", true, r#"["starter"]"#);
    after(project, "write content/unlocks.json { \"blessings\": [] }", true, r#"["starter"] []"#);
}

fn asset_files(project: &Project) {
    let path = "assets/themes/harbour/backdrop.png";
    project.edit(&format!("picture {path} 30 20 255"));
    let bytes = fs::metadata(project.root.join(path)).unwrap().len();
    after(project, "", true, &format!("themes/harbour/backdrop.png has {bytes} bytes"));
    after(
        project,
        "picture assets/themes/harbour/added.png 30 20 255",
        true,
        "no manifest names `assets/themes/harbour/added.png`",
    );
    after(
        project,
        "rename assets/themes/harbour/added.png assets/themes/harbour/day.png",
        true,
        "no manifest names `assets/themes/harbour/day.png`",
    );
    after(
        project,
        &format!("delete {path}"),
        false,
        "there is no file `assets/themes/harbour/backdrop.png`",
    );
    after(
        project,
        &format!("{MANIFEST}\n- backdrop.png\n+ day.png"),
        true,
        "themes/harbour/day.png has",
    );
}

fn what_an_author_sees(project: &Project) {
    project.make_mistake("unreachable_card");
    after(project, "", true, "warning[W101]: no play can reach `Let It Go`");
    project.make_mistake("unknown_keyword");
    project.make_mistake("misspelt_hook");
    let (success, text) = cargo(project, &["build"]);
    let expected = "\
  error[E302]: unknown keyword `Slwo`
   --> content/worlds/harbour/cards.json:7:31
    |
  7 |       \"cost\": 7, \"keywords\": [\"Slwo\"], \"discardable\": true,
    |                               ^^^^^^ in card `Rising Tide`
    |
    = help: did you mean `Slow`?
";
    assert!(
        !success && text.contains(expected) && text.contains("did you mean `onCleared`?"),
        "{text}"
    );
    assert!(
        text.contains("--- stderr\n  error[E302]") && !text.contains("--- stdout"),
        "nothing else comes first:\n{text}"
    );
}
