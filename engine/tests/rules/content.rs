//! One small world: `content.json`, and what a file of tests adds to it.
//!
//! It is the JSON that authors write, less what no rule reads: names and explanations are filled in, a card with a
//! `cost` is a hazard with no hook but those given, and a list in place of an effect is a `Sequence`.

use std::fs;
use std::sync::LazyLock;

use doorwalker_codegen::{Format, compile};
use doorwalker_engine::content::{Hook, Tables};
use serde_json::{Map, Value, json};
use strum::VariantArray;

use crate::support::Project;

pub type Content = LazyLock<&'static Tables>;

/// Compiles the world with some additions, in a scratch folder of this name.
pub fn world(name: &str, additions: &[&str]) -> &'static Tables {
    let mut all = parse(include_str!("content.json"));
    for (part, added) in additions.iter().flat_map(|text| parse(text)) {
        match (&mut all[&part], added) {
            (Value::Object(entries), Value::Object(added)) => entries.extend(added),
            (whole, added) => *whole = added,
        }
    }
    let mut all = Value::Object(all);
    spell_out_sequences(&mut all);
    fill_in(&mut all);

    let project = Project::new(&name.replace("::", "-"));
    if all["files"].get("walk/walk.json").is_some() {
        project.edit("add fixture-walk");
    }
    let write = |file: &str, value: Value| {
        fs::write(project.root.join("content").join(file), format!("{value:#}")).unwrap()
    };
    // The fixture's other world stays, for a blessing to unlock.
    project.edit("in content/worlds/orchard/meta.json\n- Strike\n+ Tap");
    let shared = json!({
        "cardTemplates": all["cards"], "counters": all["counters"], "effects": all["effects"],
        "boonPools": all["boonPools"],
    });
    write("shared/cards.json", shared);
    write("keywords.json", json!({ "keywords": all["keywords"] }));
    write("worlds/harbour/cards.json", all["world"].take());
    write("fractures.json", json!({ "levels": all["levels"] }));
    let blessings: Vec<_> = entries(&mut all["blessings"]).map(|(_, one)| one.take()).collect();
    write("unlocks.json", json!({ "blessings": blessings }));
    for (id, cards) in entries(&mut all["decks"]) {
        write(
            &format!("decks/{id}.json"),
            json!({ "name": id, "description": id, "cards": cards }),
        );
    }
    for (file, value) in entries(&mut all["files"]) {
        write(file, value.take());
    }
    let compilation = compile(&project.root, None);
    compilation
        .tables
        .unwrap_or_else(|| panic!("{}", compilation.report.render(Format::Human { colour: false })))
}

fn parse(text: &str) -> Map<String, Value> {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error} in {text}"))
}

fn entries(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().unwrap().iter_mut()
}

fn spell_out_sequences(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(spell_out_sequences),
        Value::Object(fields) => {
            for (name, field) in fields {
                spell_out_sequences(field);
                let is_effect =
                    name.starts_with("on") || ["effect", "do", "then", "else"].contains(&&**name);
                if is_effect && field.is_array() {
                    *field = json!({ "kind": "Sequence", "steps": field });
                }
            }
        }
        _ => {}
    }
}

fn fill_in(all: &mut Value) {
    let default = |entry: &mut Value, defaults: Value| {
        for (field, value) in defaults.as_object().unwrap() {
            entry.as_object_mut().unwrap().entry(field).or_insert_with(|| value.clone());
        }
    };
    let nothing = json!({ "kind": "None" });
    for (id, card) in entries(&mut all["cards"]) {
        default(card, json!({ "name": id }));
        if card.get("extends").is_some() {
            continue;
        }
        default(card, json!({ "insetKey": "shared-inset" }));
        if card.get("cost").is_some() {
            default(card, json!({ "kind": "world", "keywords": [], "discardable": true }));
            Hook::VARIANTS.iter().for_each(|hook| default(card, json!({ hook.word(): nothing })));
        } else {
            default(card, json!({ "kind": "player", "effect": nothing }));
        }
    }
    for (id, keyword) in entries(&mut all["keywords"]) {
        default(keyword, json!({ "explanation": id }));
    }
    for (id, counter) in entries(&mut all["counters"]) {
        default(counter, json!({ "name": id, "explanation": id }));
    }
    for (id, blessing) in entries(&mut all["blessings"]) {
        let rest =
            json!({ "id": id, "name": id, "description": id, "cost": 0, "destinyWeight": 1 });
        default(blessing, rest);
    }
    let levels = all["levels"].as_array_mut().unwrap();
    levels.resize(5, json!({ "modifier": { "type": "startingStat", "stat": "hp", "amount": -1 } }));
    levels.iter_mut().for_each(|level| default(level, json!({ "name": "Harder" })));
}
