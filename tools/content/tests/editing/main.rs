//! `rename` and the language server, as authors and their editors run them.

mod lsp;
mod rename;
#[path = "../tool/mod.rs"]
mod tool;

use std::fs;

use tool::Project;

const MORE: &str = "content/worlds/harbour/cards/more.json";
/// With the fixture, it has every kind of id, and every way of writing one.
const MORE_TEXT: &str = r#"{
  "counters": { "tide": { "name": "Tide", "explanation": "It rises." } },
  "effects": { "bail": { "kind": "Change", "counter": "tide", "by": "1 - hand.sum(|c| tide)" } },
  "boonPools": { "spare": ["Old Net", "Old Net+"] },
  "cardTemplates": {
    // Old Net is mended often.
    "Old Net": {
      "kind": "player",
      "name": "Old Net", // as the player sees it
      "needs": "hand.named(OldNet).with(Rust).any() || !self.is(OldNetPlus)",
      "text": "Café: {tide} for Old Net.",
      "effect": { "kind": "Use", "effect": "bail" },
      "upgrade": { "effect": { "kind": "Create", "template": "Old\u0020Net", "to": "hand" } }
    },
    "Wreck": { /* 😀é */ "extends": "Fog Bank", "keywords": ["Rust:2"] }
  }
}
"#;
const SCENARIOS: &str = "content/worlds/harbour/scenarios.json";
const SCENARIOS_TEXT: &str = r#"{ "scenarios": [{
  "name": "nets",
  "given": { "hand": ["Old Net+", { "card": "Wreck", "keywords": ["Rust:3"] }], "counters": { "tide": 2 } },
  "steps": [{ "expect": "tide == 2 && hand.named(Wreck).any()" }]
}] }
"#;

impl Project {
    fn with_every_id(name: &str) -> Self {
        let project = Self::new(name);
        fs::create_dir(project.root.join(MORE).parent().unwrap()).unwrap();
        project.write(MORE, MORE_TEXT);
        project.write(SCENARIOS, SCENARIOS_TEXT);
        project.write("content/decks/lean.json", project.read("content/decks/starter.json"));
        project.edit(
            r#"in content/unlocks.json
- { "type": "minResourcePerTurn", "resource": "energy", "floor": 2 }
+ { "type": "starterDeckOverride", "deckId": "lean" }"#,
        );
        project
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.root.join(file), bytes).unwrap();
    }
}
