//! Saves the table as a scenario, at the end of its world's scenarios.json.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, anyhow, ensure};
use doorwalker_codegen::folder_of_world;
use doorwalker_engine::rules::{Meter, Run, Session, Snapshot};
use jsonc_parser::ast::Array;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast};
use serde::Deserialize;
use serde_json::Value;

use crate::seat::{NOTHING, at_rest};

const NEW_FILE: &str = r#"{
  "$schema": "../../../schemas/scenarios.schema.json",
  "scenarios": [
  ]
}
"#;
/// The most cards that `given` takes for a pile.
const LONGEST_PILE: usize = 64;

/// A snapshot as saves hold it, which is the one reading of a run that hides nothing. Piles are bottom first.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Table {
    counters: BTreeMap<String, i16>,
    hand: Vec<Card>,
    draw_pile: Pile,
    world_pile: Pile,
    discards: Vec<Card>,
    played: Vec<Card>,
    #[serde(default)]
    kept: Vec<Card>,
}

#[derive(Deserialize)]
struct Pile {
    sunk: Vec<Card>,
    loose: Vec<Card>,
    fixed: Vec<Card>,
    pinned: Vec<Card>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Card {
    id: String,
    applied: BTreeMap<String, u8>,
    progress: u8,
    frozen: u8,
}

impl Table {
    fn of(snapshot: &Snapshot) -> Result<Self> {
        Ok(serde_json::from_value(serde_json::to_value(snapshot)?)?)
    }
}

impl Pile {
    fn parts(self) -> Vec<Vec<Card>> {
        vec![self.sunk, self.loose, self.fixed, self.pinned]
    }
}

impl Card {
    fn written(&self) -> String {
        let keywords = self.applied.iter().map(|(id, value)| quoted(&format!("{id}:{value}")));
        let keywords: Vec<_> = keywords.collect();
        let fields = [
            (self.progress > 0).then(|| format!(r#", "progress": {}"#, self.progress)),
            (!keywords.is_empty()).then(|| format!(r#", "keywords": [{}]"#, keywords.join(", "))),
            (self.frozen > 0).then(|| format!(r#", "frozen": {}"#, self.frozen)),
        ];
        match fields.into_iter().flatten().collect::<String>() {
            none if none.is_empty() => quoted(&self.id),
            fields => format!(r#"{{ "card": {}{fields} }}"#, quoted(&self.id)),
        }
    }
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// Returns the file, from the root.
pub fn save(root: &Path, session: &Session, name: &str) -> Result<String> {
    ensure!(!name.is_empty(), "Give it a name.");
    let entry = written(session, name)?;
    let file = folder_of_world(session.tables().id(session.view().world())) + "scenarios.json";
    let path = root.join(&file);
    let text = match fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => NEW_FILE.to_owned(),
        read => read.context("Cannot read scenarios.json")?,
    };
    replace(&path, &appended(&text, name, &entry)?).context("Cannot write scenarios.json")?;
    Ok(file)
}

/// In one step, so that a full disk loses no scenario. A link is followed.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_extension("json.tmp");
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    fs::write(&draft, text)?;
    permissions.map_or(Ok(()), |old| fs::set_permissions(&draft, old))?;
    fs::rename(draft, path)
}

/// The scenario as an entry of the list. It expects only the HP that it was given, until its author adds steps.
fn written(session: &Session, name: &str) -> Result<String> {
    let (view, table) =
        (session.view(), Table::of(&at_rest(session).map_err(|why| anyhow!(why))?)?);
    let from_top = |parts: Vec<Vec<Card>>| parts.into_iter().flatten().rev().collect::<Vec<_>>();
    let places = [
        ("hand", table.hand),
        ("kept", table.kept),
        ("draw", from_top(table.draw_pile.parts())),
        // A scenario begins before any card has been played.
        ("discards", from_top(vec![table.discards, table.played])),
        ("world", from_top(table.world_pile.parts())),
    ];
    let mut given = Vec::new();
    for (place, cards) in places.iter().filter(|(_, cards)| !cards.is_empty()) {
        ensure!(
            cards.len() <= LONGEST_PILE,
            "A scenario's `{place}` holds {LONGEST_PILE} cards at most."
        );
        let cards: Vec<_> = cards.iter().map(Card::written).collect();
        given.push(format!(r#""{place}": [{}]"#, cards.join(", ")));
    }
    let usual = Run::given(view.setup(), &NOTHING).snapshot().context("a bare table is at rest")?;
    let usual = Table::of(&usual)?.counters;
    let counters = table.counters.iter().filter(|&(id, value)| usual.get(id) != Some(value));
    let counters: Vec<_> = counters.map(|(id, value)| format!("{}: {value}", quoted(id))).collect();
    given.extend(
        (!counters.is_empty()).then(|| format!(r#""counters": {{ {} }}"#, counters.join(", "))),
    );
    given.extend((view.act() > 1).then(|| format!(r#""act": {}"#, view.act())));
    let leg = view.journey().and_then(|journey| journey.legs.last());
    if let Some((leg, route)) = leg.and_then(|leg| Some((leg, leg.route(view.tables())?))) {
        given.push(format!(r#""stage": {}"#, view.stage()));
        let twist = route.twists.iter().position(|twist| Some(twist) == leg.twist);
        given.extend(twist.map(|index| format!(r#""twist": {}"#, index + 1)));
    }
    Ok(format!(
        r#"    {{
      "name": {},
      "given": {{
        {}
      }},
      "steps": [{{ "expect": "hp == {}" }}]
    }}"#,
        quoted(name),
        given.join(",\n        "),
        view.meter(Meter::Hp),
    ))
}

/// Adds an entry to a file's list, and keeps every byte that is there.
fn appended(text: &str, name: &str, entry: &str) -> Result<String> {
    const BROKEN: &str = "Mend scenarios.json first: its list of scenarios cannot be read.";
    let (mark, json) = text.split_at(text.len() - text.trim_start_matches('\u{feff}').len());
    let parsed = parse_to_ast(json, &CollectOptions::default(), &ParseOptions::default());
    let file = parsed.ok().and_then(|parsed| parsed.value).context(BROKEN)?;
    let list = file.as_object().and_then(|file| file.get_array("scenarios")).context(BROKEN)?;
    let mut names = list.elements.iter().filter_map(|one| one.as_object()?.get_string("name"));
    ensure!(names.all(|taken| taken.value != name), "Another scenario has that name.");

    let close = list.end() - 1;
    let end = json[..close].trim_end().len();
    let comma = comma_needed_at(list, json);
    let before = match comma {
        Some(at) => format!("{},{}", &json[..at], &json[at..end]),
        None => json[..end].to_owned(),
    };
    let added = format!("\n{entry}{}", if json[end..close].contains('\n') { "" } else { "\n  " });
    let added = if json.contains("\r\n") { added.replace('\n', "\r\n") } else { added };
    Ok([mark, &before, &added, &json[end..]].concat())
}

/// The end of the last entry, unless a comma follows it.
fn comma_needed_at(list: &Array, json: &str) -> Option<usize> {
    let last = list.elements.last()?.end();
    let mut scanner = Scanner::new(&json[last..list.end()], &ScannerOptions::default());
    let mut tokens = std::iter::from_fn(|| scanner.scan().ok()?);
    tokens.all(|token| token != Token::Comma).then_some(last)
}

#[cfg(test)]
mod tests {
    use super::appended;

    #[test]
    fn an_entry_is_added_and_all_else_is_kept() {
        for (before, after) in [
            ("{\"scenarios\": []}", "{\"scenarios\": [\nNEW\n  ]}"),
            ("{\"scenarios\": [{} // a, b\n ]}", "{\"scenarios\": [{}, // a, b\nNEW\n ]}"),
            ("{\"scenarios\": [{} /* é */,\n]} // z", "{\"scenarios\": [{} /* é */,\nNEW\n]} // z"),
            ("\u{feff}{\"scenarios\": [{}\r\n]}", "\u{feff}{\"scenarios\": [{},\r\nNEW\r\n]}"),
        ] {
            assert_eq!(appended(before, "new", "NEW").unwrap(), after);
        }
    }

    #[test]
    fn a_broken_file_and_a_taken_name_are_refused() {
        for text in ["", "[]", "{\"scenarios\": [", "{\"scenarios\": [{\"name\": \"new\"}]}"] {
            assert!(appended(text, "new", "NEW").is_err(), "{text}");
        }
    }
}
