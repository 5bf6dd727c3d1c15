//! docs/cookbook.md is the source of its own content. `BLESS=1` rewrites the rules that it quotes.
//!
//! A recipe is a `###` section: a block of JSON for cards.json, a quotation, and a block for each scenario.

use std::fs;

use doorwalker_codegen::{Format, scaffold};
use doorwalker_engine::content::{
    CounterRef, Destination, KeywordRef, Modified, Reading, Tables, Template, When, WorldRef, Zone,
};
use doorwalker_engine::wording::{self, Detail, Text, Voice};
use serde_json::{Value, json};
use strum::VariantArray;

use crate::support::{Project, tests_folder};

const WORLD: &str = "kitchen";
const PAGE: &str = "../../docs/cookbook.md";
const RECIPE: &str = "\n### ";

fn page() -> String {
    fs::read_to_string(tests_folder().join(PAGE)).unwrap()
}

fn blocks(section: &str) -> Vec<Value> {
    let blocks = section.split("```json").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.map(|block| serde_json::from_str(block).expect(block)).collect()
}

/// A project with a world as `new-world` writes it, less its part in the Walk, whose cards the recipes replace.
fn kitchen(name: &str) -> Project {
    let project = Project::new(name);
    scaffold::new_world(&project.root, WORLD, None).unwrap();
    fs::remove_file(project.root.join(format!("content/worlds/{WORLD}/walk.json"))).unwrap();
    let manifest = project.root.join(format!("assets/themes/{WORLD}/manifest.json"));
    let mut listed: Value = serde_json::from_slice(&fs::read(&manifest).unwrap()).unwrap();
    for name in ["boss", "keepsake"] {
        listed["assets"].as_object_mut().unwrap().remove(&format!("{WORLD}-inset-{name}"));
        fs::remove_file(manifest.with_file_name(format!("insets/{name}.webp"))).unwrap();
    }
    fs::write(manifest, listed.to_string()).unwrap();
    project
}

/// Makes the world of these parts, doing for each card what the page tells an author to.
fn furnish(project: &Project, parts: &[&Value], scenarios: &[Value]) {
    let pantry = json!({ "kind": "GainRandomCard", "setId": "pantry", "setName": "the Pantry" });
    let mut world = json!({
        "worldId": WORLD,
        "threat": "Crate",
        "cardTemplates": { "Pantry": { "extends": "Crate", "name": "Pantry", "onCleared": pantry } },
    });
    for (field, value) in parts.iter().flat_map(|part| part.as_object().unwrap()) {
        match (&mut world[field], value) {
            (Value::Object(all), Value::Object(more)) => more.iter().for_each(|(id, def)| {
                assert!(all.insert(id.clone(), def.clone()).is_none(), "{id} is defined twice");
            }),
            (slot, _) => *slot = value.clone(),
        }
    }
    let (mut hazards, mut rewards) = (Vec::new(), Vec::new());
    let cards = world["cardTemplates"].clone();
    let mut insets = ["rubble", "locker", "pursuer", "crowbar", "bandage"].iter().cycle();
    for (id, card) in world["cardTemplates"].as_object_mut().unwrap() {
        if card["allow"]["W102"].is_null() {
            card["insetKey"] = format!("{WORLD}-inset-{}", insets.next().unwrap()).into();
        }
        let mut ancestors =
            std::iter::successors(Some(&cards[id]), |card| Some(&cards[card["extends"].as_str()?]));
        if ancestors.any(|card| card["kind"] == "player") {
            rewards.push(id.clone());
        } else {
            hazards.push(json!({ "templateId": id, "count": 2 }));
        }
    }
    let crates = json!({ "templateId": "Crate", "count": 9 });
    let walker = json!({ "templateId": "The Walker", "count": 1 });
    world["boonPools"] = json!({ "pantry": rewards });
    world["deckComposition"] = json!({ "acts": [{ "cards": hazards }, { "cards": [crates] }, { "cards": [crates, walker] }] });
    for (file, value) in [("cards", world), ("scenarios", json!({ "scenarios": scenarios }))] {
        let path = project.root.join(format!("content/worlds/{WORLD}/{file}.json"));
        fs::write(path, format!("{value:#}")).unwrap();
    }
}

/// What the game says of all that a recipe defines, as a quotation.
fn rules(tables: &'static Tables, recipe: &Value, section: &str) -> String {
    let world: WorldRef = tables.find(WORLD).unwrap();
    let voice = Voice::new(tables, Some(world), Detail::Full);
    let ids = |field: &str| {
        let mut ids: Vec<_> =
            recipe[field].as_object().into_iter().flat_map(|map| map.keys()).collect();
        ids.sort_by_key(|id| section.find(&format!("\"{id}\": {{")));
        ids.into_iter()
    };
    let mut entries = Vec::new();
    for id in ids("keywords") {
        let keyword = &tables[tables.find::<KeywordRef>(id).unwrap()];
        let rules = wording::passives(keyword.triggers, keyword.modifiers, voice);
        entries.extend((!rules.is_empty()).then(|| (id.clone(), "Keyword".to_owned(), rules)));
    }
    for id in ids("counters") {
        let counter = &tables[tables.find::<CounterRef>(id).unwrap()];
        let rules = wording::passives(counter.triggers, counter.modifiers, voice);
        entries.push((counter.name.to_owned(), "Counter".to_owned(), rules));
    }
    let cards = ids("cardTemplates").map(|id| tables.find_template(id).unwrap());
    for card in cards.flat_map(|card: Template| [Some(card), card.upgraded(tables)]).flatten() {
        let lines = wording::card_rules(tables, card, Some(world), Detail::Full);
        let summary = wording::card_summary(tables, card).to_string();
        entries.push((
            card.name(tables).to_owned(),
            summary,
            lines.iter().map(|line| line.headed()).collect(),
        ));
    }
    let mut lines: Vec<_> = entries
        .into_iter()
        .map(|(name, kind, rules)| {
            format!("> **{name}** *{kind}.* {}", Text::join(rules, " ")).trim_end().to_owned()
        })
        .collect();
    lines.extend(wording::world_passive(tables, world).map(|rules| format!("> {rules}")));
    lines.join("\n>\n")
}

#[test]
fn each_recipe_compiles_passes_its_scenario_and_reads_as_quoted() {
    let (page, project) = (page(), kitchen("cookbook"));
    let sections: Vec<_> = page.split(RECIPE).collect();
    let (plain, format) = (&blocks(sections[0])[0], Format::Human { colour: false });
    let (mut fresh, mut failures) = (vec![sections[0].to_owned()], String::new());
    for section in &sections[1..] {
        let (title, blocks) = (section.lines().next().unwrap(), blocks(section));
        let [recipe, _, ..] = &blocks[..] else { panic!("{title} has no scenario") };
        furnish(&project, &[plain, recipe], &blocks[1..]);
        let mut compiled = project.compile();
        let failed = compiled.scenarios.iter().filter_map(|scenario| Some(*scenario.run().err()?));
        compiled.report.diagnostics.extend(failed);
        if !compiled.report.diagnostics.is_empty() {
            failures += &format!("{title}:\n{}", compiled.report.render(format));
        }
        let quoted =
            section.split("\n\n").find(|paragraph| paragraph.starts_with('>')).expect(title);
        let rules =
            compiled.tables.map_or(quoted.to_owned(), |tables| rules(tables, recipe, section));
        if std::env::var_os("BLESS").is_none() && rules != quoted {
            failures +=
                &format!("{title} now reads as follows; BLESS=1 rewrites the page.\n{rules}\n\n");
        }
        fresh.push(section.replacen(&format!("\n\n{quoted}\n"), &format!("\n\n{rules}\n"), 1));
    }
    if std::env::var_os("BLESS").is_some() {
        fs::write(tests_folder().join(PAGE), fresh.join(RECIPE)).unwrap();
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn all_the_recipes_fit_in_one_world() {
    let project = kitchen("cookbook-whole");
    let parts: Vec<_> = page().split(RECIPE).map(|section| blocks(section).remove(0)).collect();
    furnish(&project, &parts.iter().collect::<Vec<_>>(), &[]);
    assert_eq!(project.diagnostics(), "");
}

#[test]
fn the_manual_has_every_event_place_and_name_and_the_recipes_use_them() {
    let words = (When::VARIANTS.iter().map(|when| when.word()))
        .chain(Modified::VARIANTS.iter().map(|number| number.word()))
        .chain(Destination::VARIANTS.iter().map(|place| place.word()))
        .chain(Zone::VARIANTS.iter().map(|zone| zone.word()))
        .chain(Reading::VARIANTS.iter().map(<&str>::from));
    let manual = fs::read_to_string(tests_folder().join("../../docs/language.md")).unwrap();
    let recipes = Value::from(blocks(&page())).to_string();
    let used: Vec<_> =
        recipes.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    for word in words {
        assert!(manual.contains(&format!("`{word}`")), "docs/language.md lacks `{word}`");
        assert!(used.contains(&word), "no recipe uses `{word}`");
    }
}
