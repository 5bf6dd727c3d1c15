//! Works out all that must change for an id to change, and compiles the result. It writes nothing.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Analysis, Definition, Edit, IdKind, edited, escaped, formerly};
use crate::diagnostic::{Code, listed, quoted, suggest};
use crate::expression::built_in_names;
use crate::names::{is_file_id, variant_name};
use crate::project::{Listing, moved, theme_folder};
use crate::resolve::built_in_ids;
use crate::{Compilation, Goal, Severity, compile_listed, compile_with};

#[derive(Serialize, Deserialize)]
pub struct Renaming {
    pub kind: IdKind,
    /// By its path before any move: the text of each file that changes, and its edits in order.
    pub edits: BTreeMap<String, (String, Vec<Edit>)>,
    /// Files and folders, from where to where.
    pub moves: Vec<(String, String)>,
}

impl Renaming {
    /// Where a file lies afterwards.
    pub fn destination(&self, path: &str) -> String {
        moved(path, self.moves.iter().map(|(from, to)| (from, to)))
    }
}

/// The arguments are those of [`compile_with`], and the ids. `kind` is needed only if several things have the id `old`.
/// The error is a sentence for the author.
pub fn rename(
    root: &Path,
    cache: Option<&Path>,
    texts: &BTreeMap<String, String>,
    kind: Option<IdKind>,
    (old, new): (&str, &str),
) -> Result<Renaming, String> {
    let (old, new): (String, String) = (old.nfc().collect(), new.nfc().collect());
    let compilation = compile_with(root, cache, texts);
    if let Some(error) = first_error(&compilation) {
        return Err(format!(
            "a mistake could hide a use of the id, so mend the content first: {error}"
        ));
    }
    let before = compilation.analyse();
    let definition = before.renamable(kind, &old)?;
    let renaming = before.plan(definition, &new, root)?;

    let mut results: BTreeMap<_, _> =
        texts.iter().map(|(path, text)| (renaming.destination(path), text.clone())).collect();
    let changed = renaming.edits.iter();
    results.extend(
        changed.map(|(path, (text, edits))| (renaming.destination(path), edited(text, edits))),
    );
    let listing = Listing::of(root).after(&renaming.moves).with(&results);
    let compilation = compile_listed(root, cache, &listing, &results, Goal::Report);
    if let Some(error) = first_error(&compilation) {
        return Err(format!("{} cannot be the id: {error}", quoted(&new)));
    }
    // A closure's parameter hides a counter of the same name, and an effect kind hides a keyword.
    let after = compilation.analyse();
    let kept = after.find(definition.kind, &new).map(|renamed| after.uses_of(renamed).count());
    if kept != Some(before.uses_of(definition).count()) {
        return Err(format!(
            "{} already means something else where {} is used",
            quoted(&new),
            quoted(&old)
        ));
    }
    Ok(renaming)
}

/// A fault of an id comes first, since its uses then fail too.
fn first_error(compilation: &Compilation) -> Option<String> {
    const OF_AN_ID: [Code; 3] = [Code::BadId, Code::RustNameClash, Code::FormerIdTaken];
    let report = &compilation.report;
    let errors = report.diagnostics.iter().filter(|one| one.code.severity() == Severity::Error);
    let error = errors.min_by_key(|error| !OF_AN_ID.contains(&error.code))?;
    let (file, line, _) = report.place(error);
    Some(format!("{} ({file}:{line})", error.message))
}

impl Definition {
    /// Why its id must stay, if it must.
    pub fn why_fixed(&self) -> Option<String> {
        let (kind, id) = (self.kind, quoted(&self.id));
        if let Some(original) = &self.form_of {
            return Some(format!("{id} takes its id from {}: rename that", quoted(original)));
        }
        built_in_ids()
            .chain([(doorwalker_engine::content::Kind::World, crate::source::WALK)])
            .any(|(table, needed)| IdKind::of_table(table) == kind && needed == self.id)
            .then(|| format!("the engine needs the {kind} {id} by that id"))
    }
}

impl Analysis {
    fn renamable(&self, kind: Option<IdKind>, id: &str) -> Result<&Definition, String> {
        let definition = self.named(kind, id)?;
        definition.why_fixed().map_or(Ok(definition), Err)
    }

    pub(super) fn named(&self, kind: Option<IdKind>, id: &str) -> Result<&Definition, String> {
        let candidates =
            || self.definitions.iter().filter(|one| kind.is_none_or(|kind| kind == one.kind));
        match candidates().filter(|one| one.id == id).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] if built_in_names().any(|(name, ..)| name == id) => {
                Err(format!("{} is a word of the language itself", quoted(id)))
            }
            [] => {
                let noun = kind.map_or("nothing".to_owned(), |kind| format!("no {kind}"));
                let meant = suggest::closest(id, candidates().map(|one| &*one.id));
                let help = meant.map(|meant| format!("; did you mean {}?", quoted(meant)));
                Err(format!("{noun} has the id {}{}", quoted(id), help.unwrap_or_default()))
            }
            ref several => {
                let flags: Vec<_> =
                    several.iter().map(|one| format!("--kind {}", one.kind)).collect();
                let flags = listed(flags.iter().map(String::as_str), "or");
                Err(format!("several things have the id {}: add {flags}", quoted(id)))
            }
        }
    }

    fn plan(&self, definition: &Definition, new: &str, root: &Path) -> Result<Renaming, String> {
        let (kind, old, file) = (definition.kind, &*definition.id, &definition.place.file);
        if new == old {
            return Err(format!("its id is {} already", quoted(new)));
        }
        if let Some(other) = self.find(kind, new) {
            return Err(format!("{} is taken by the {kind} in {}", quoted(new), other.place.file));
        }
        if kind == IdKind::Keyword && new.contains(':') {
            return Err("a keyword's id cannot hold `:`, which comes before its value".to_owned());
        }
        let moves: Vec<_> = paths(kind, old).into_iter().zip(paths(kind, new)).collect();
        if !moves.is_empty() && !is_file_id(new) {
            return Err(format!(
                "{} cannot be the id: a {kind}'s may have only lower-case letters, digits and hyphens",
                quoted(new)
            ));
        }
        if let Some((_, to)) = moves.iter().find(|(_, to)| root.join(to).symlink_metadata().is_ok())
        {
            return Err(format!("{} is taken: {to} exists", quoted(new)));
        }

        let mut edits = BTreeMap::<String, (String, Vec<Edit>)>::new();
        let mut add = |file: &String, edit| {
            let unedited = || (self.texts[file].clone(), Vec::new());
            edits.entry(file.clone()).or_insert_with(unedited).1.push(edit);
        };
        if !definition.place.range.is_empty() {
            add(file, Edit { range: definition.place.range.clone(), text: escaped(new) });
        }
        if kind.is_saved() {
            let edit = formerly::remember(definition, new, &self.texts[file]);
            add(file, edit.ok_or_else(|| format!("there is no place for `formerly` in {file}"))?);
        }
        for used in self.uses_of(definition) {
            // What follows is the `+` of an upgrade.
            let id = format!("{new}{}", &used.id[old.len()..]);
            let text = if used.is_rust_name { variant_name(&id) } else { escaped(&id) };
            add(&used.place.file, Edit { range: used.place.range.clone(), text });
        }
        edits.values_mut().for_each(|(_, edits)| edits.sort_by_key(|edit| edit.range.start));
        Ok(Renaming { kind, edits, moves })
    }
}

/// The files and folders that are named for an id.
fn paths(kind: IdKind, id: &str) -> Vec<String> {
    match kind {
        IdKind::Deck => vec![format!("content/decks/{id}.json")],
        IdKind::World => {
            let theme = theme_folder(Some(id)).trim_end_matches('/').to_owned();
            vec![format!("content/worlds/{id}"), theme]
        }
        _ => Vec::new(),
    }
}
