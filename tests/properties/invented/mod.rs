//! Worlds written at random in the whole language, with extreme numbers and nesting, and rewritten until they pass `check`.

mod effects;
mod expressions;

use std::fs;
use std::path::Path;

use doorwalker_codegen::{Compilation, Format, Severity};
use doorwalker_engine::content::Hook;
use doorwalker_engine::rules::Rng;
use expressions::Scope;
use serde_json::{Value, json};
use strum::VariantArray;

const HAZARDS: [&str; 6] = ["Gale", "Reef", "Squall", "Wreck", "Fog", "Tide"];
pub const PLAYER_CARDS: [&str; 8] =
    ["Oar", "Sail", "Net", "Lamp", "Chart", "Flare", "Knot", "Bell"];
const KEYWORDS: [&str; 6] = ["Concealed", "Concealed", "Rust", "Slow", "Salt", "Damp"];
const COUNTERS: [&str; 8] = ["hp", "energy", "light", "heat", "brace", "snatches", "swell", "luck"];

pub struct Author(Rng);

/// A line of the file. One that has an error is written again.
type Line = Box<dyn Fn(&mut Author) -> String>;

/// Replaces the world `harbour` of the compiler's fixture, which lies at `root`.
pub fn write_world(root: &Path, seed: u64) -> Compilation {
    let (mut author, plan) = (Author(Rng::new(seed)), plan());
    let mut lines: Vec<_> = plan.iter().map(|line| line(&mut author)).collect();
    loop {
        fs::write(root.join("content/worlds/harbour/cards.json"), lines.join("\n")).unwrap();
        let compiled =
            doorwalker_codegen::compile(root, Some(&root.with_extension("pictures.json")));
        if compiled.report.count(Severity::Error) == 0 {
            return compiled;
        }
        let before = lines.clone();
        for diagnostic in compiled.report.render(Format::Json).lines() {
            let diagnostic: Value = serde_json::from_str(diagnostic).unwrap();
            if diagnostic["severity"] == "error"
                && diagnostic["file"] == "content/worlds/harbour/cards.json"
            {
                let line = diagnostic["line"].as_u64().unwrap() as usize - 1;
                lines[line] = plan[line](&mut author);
            }
        }
        assert!(lines != before, "{}", compiled.report.render(Format::Human { colour: false }));
    }
}

fn plan() -> Vec<Line> {
    let fixed = |text: String| -> Line { Box::new(move |_| text.clone()) };
    let field = |name: &'static str, value: Box<dyn Fn(&mut Author) -> Value>| -> Line {
        Box::new(move |author| format!("{name:?}: {},", value(author)))
    };
    let copies = |hazards: &[&str]| {
        hazards.iter().map(|id| json!({ "templateId": id, "count": 3 })).collect::<Vec<_>>()
    };
    let last =
        [copies(&HAZARDS[3..]), vec![json!({ "templateId": "The Walker", "count": 1 })]].concat();
    let acts = json!({ "acts": [{ "cards": copies(&HAZARDS) }, { "cards": copies(&HAZARDS[..3]) }, { "cards": last }] });
    let mut lines = vec![
        fixed(format!(
            r#"{{ "threat": "Tide", "boonPools": {{ "pool-stores": {PLAYER_CARDS:?} }}, "deckComposition": {acts}, "worldId": "harbour","#
        )),
        field("triggers", Box::new(|author| json!(author.triggers(false)))),
        field("modifiers", Box::new(|author| json!(author.modifiers(false)))),
        field(
            "effects",
            Box::new(|author| json!({ "Refrain": author.effect(Scope::default(), 1) })),
        ),
        field(
            "keywords",
            Box::new(|author| json!({ "Salt": author.keyword(), "Damp": author.keyword() })),
        ),
        field(
            "counters",
            Box::new(
                |author| json!({ "swell": author.counter("Swell"), "luck": author.counter("Luck \"*/") }),
            ),
        ),
        fixed(r#""cardTemplates": {"#.to_owned()),
    ];
    for id in HAZARDS {
        lines.push(fixed(format!(
            r#"{id:?}: {{ "kind": "world", "name": {id:?}, "insetKey": "harbour-inset","#
        )));
        lines.push(Box::new(|author| fields(author.hazard())));
        lines.extend(Hook::VARIANTS.iter().map(|hook| field(hook.word(), Box::new(Author::hook))));
        lines.push(fixed("},".to_owned()));
    }
    for id in PLAYER_CARDS {
        lines.push(fixed(format!(
            r#"{id:?}: {{ "kind": "player", "allow": {{ "E403": "Chance." }}, "name": {id:?}, "insetKey": "harbour-inset","#
        )));
        lines.push(Box::new(|author| fields(author.player_card())));
        lines.push(field("effect", Box::new(Author::played)));
        lines.push(fixed("},".to_owned()));
    }
    lines.push(fixed("} }".to_owned()));
    lines
}

/// An object without its braces.
fn fields(object: Value) -> String {
    let text = object.to_string();
    format!("{},", &text[1..text.len() - 1])
}

const OWN: Scope = Scope {
    own: true,
    it: false,
    source: false,
    amount: false,
    chosen: false,
    spent: false,
    rolls: false,
    peeks: false,
    closures: 0,
};

impl Author {
    fn below(&mut self, sides: usize) -> usize {
        self.0.below(sides)
    }

    fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn keyword(&mut self) -> Value {
        json!({
            "explanation": "Invented.", "takesValue": true, "persistent": self.chance(50), "stacks": self.chance(50),
            "triggers": self.triggers(true), "modifiers": self.modifiers(true),
        })
    }

    fn counter(&mut self, name: &str) -> Value {
        json!({
            "name": name, "explanation": "Invented.", "min": self.pick(&[0, -3, -999]),
            "max": self.pick(&[1, 9, 999]), "triggers": self.triggers(false), "modifiers": self.modifiers(false),
        })
    }

    fn hazard(&mut self) -> Value {
        let keywords = self.pick(&[
            &[][..],
            &[],
            &["Concealed:1"],
            &["Concealed:1"],
            &["Slow", "Salt:2"],
            &["Concealed:2", "Damp:99"],
        ]);
        json!({
            "cost": self.pick(&[1, 1, 2, 3, 99]), "keywords": keywords, "discardable": self.chance(85), "canExile": self.chance(80),
            "keepsProgress": self.chance(30), "triggers": self.triggers(true), "modifiers": self.modifiers(true),
        })
    }

    fn hook(&mut self) -> Value {
        if self.chance(40) { self.effect(OWN, 1) } else { json!({ "kind": "None" }) }
    }

    fn played(&mut self) -> Value {
        let depth = self.pick(&[0, 1, 2, 2, 5]);
        self.effect(Scope { spent: true, ..OWN }, depth)
    }

    fn player_card(&mut self) -> Value {
        let end = self.pick(&["stays", "stays", "exhaust", "retain", "canDestroy", "canDestroy"]);
        let cost =
            if self.chance(20) { json!(self.number(OWN, 1)) } else { json!(self.pick(&[0, 0, 1])) };
        let mut card = json!({
            "energyCost": cost, end: true, "keywords": self.pick(&[&[][..], &[], &["Salt:1"]]),
            "triggers": self.triggers(true), "modifiers": self.modifiers(true),
        });
        if self.chance(15) {
            card["needs"] = json!(self.truth(OWN, 1));
        }
        if self.chance(15) {
            card["text"] = json!(format!("It comes to {{{}}}. \"#; */", self.number(OWN, 1)));
        }
        if self.chance(30) {
            card["upgrade"] = json!({ "effect": self.played() });
        }
        card
    }
}
