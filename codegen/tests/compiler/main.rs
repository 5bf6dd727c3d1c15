//! The compiler, from files to diagnostics and Rust.

mod cases;
mod cookbook;
mod editor;
mod fuzz;
mod fuzz_expressions;
mod manual;
mod new_world;
mod output;
#[path = "../support/mod.rs"]
mod support;
mod unsaved;

use doorwalker_codegen::{Compilation, Format, compile};
use support::Project;

/// Every JSON file of the fixture.
const FILES: [&str; 15] = [
    "content/keywords.json",
    "content/shared/cards.json",
    "content/decks/starter.json",
    "content/unlocks.json",
    "content/feats.json",
    "content/fractures.json",
    "content/worlds/harbour/cards.json",
    "content/worlds/harbour/meta.json",
    "content/worlds/harbour/theme.json",
    "content/worlds/orchard/cards.json",
    "content/worlds/orchard/meta.json",
    "content/worlds/orchard/theme.json",
    "assets/themes/shared/manifest.json",
    "assets/themes/harbour/manifest.json",
    "assets/themes/orchard/manifest.json",
];

impl Project {
    fn compile(&self) -> Compilation {
        compile(&self.root, Some(&self.root.with_extension("pictures.json")))
    }

    fn diagnostics(&self) -> String {
        self.compile().report.render(Format::Human { colour: false })
    }
}
