//! The files that tell authors and their editors about the shapes, generated from the same definitions as the reader.

mod reference;
mod schema;

use crate::Compilation;
use crate::diagnostic::Code;
use crate::model::*;
use crate::shape::{Shape, Type};

/// A kind of file that authors write.
struct FileKind {
    /// The name of its schema.
    name: &'static str,
    /// From the root; `*` stands for an id.
    pattern: &'static str,
    describe: fn() -> Type,
}

const FILE_KINDS: [FileKind; 12] = [
    FileKind { name: "cards", pattern: "content/worlds/*/cards.json", describe: World::describe },
    FileKind { name: "meta", pattern: "content/worlds/*/meta.json", describe: Meta::describe },
    FileKind { name: "theme", pattern: "content/worlds/*/theme.json", describe: Theme::describe },
    FileKind {
        name: "scenarios",
        pattern: "content/worlds/*/scenarios.json",
        describe: ScenariosFile::describe,
    },
    FileKind {
        name: "manifest",
        pattern: "assets/themes/*/manifest.json",
        describe: Manifest::describe,
    },
    FileKind {
        name: "shared",
        pattern: "content/shared/cards.json",
        describe: CardsFile::describe,
    },
    FileKind { name: "more", pattern: "content/**/cards/*.json", describe: CardsFile::describe },
    FileKind {
        name: "keywords",
        pattern: "content/keywords.json",
        describe: KeywordsFile::describe,
    },
    FileKind { name: "deck", pattern: "content/decks/*.json", describe: Deck::describe },
    FileKind { name: "unlocks", pattern: "content/unlocks.json", describe: UnlocksFile::describe },
    FileKind { name: "feats", pattern: "content/feats.json", describe: FeatsFile::describe },
    FileKind {
        name: "fractures",
        pattern: "content/fractures.json",
        describe: FracturesFile::describe,
    },
];

/// What the file at this path from the root is read as.
pub(crate) fn shape_of_file(path: &str) -> Option<Type> {
    fn fits(pattern: &[&str], path: &[&str]) -> bool {
        match (pattern, path) {
            (["**", rest @ ..], _) => (0..path.len()).any(|skipped| fits(rest, &path[skipped..])),
            ([wanted, rest @ ..], [name, below @ ..]) => {
                wanted.strip_prefix('*').map_or(name == wanted, |ending| name.ends_with(ending))
                    && fits(rest, below)
            }
            _ => pattern.is_empty() && path.is_empty(),
        }
    }
    let parts = |path| str::split(path, '/').collect::<Vec<_>>();
    let kind = FILE_KINDS.iter().find(|kind| fits(&parts(kind.pattern), &parts(path)))?;
    Some((kind.describe)())
}

impl Compilation {
    /// The schemas, their editor settings and the reference, by path from the root. No world has a part in them.
    pub fn manual(&self) -> Vec<(String, String)> {
        let mut files: Vec<_> =
            FILE_KINDS.iter().map(|kind| (schema::path(kind), schema::of(kind))).collect();
        files.push((".vscode/settings.json".to_owned(), schema::editor_settings()));
        files.push(("docs/reference.md".to_owned(), reference::page(self.content.as_ref())));
        files
    }

    /// A Markdown table of the worlds, with their verbs and exclusive mechanics.
    pub fn world_table(&self) -> String {
        reference::world_table(self.content.as_ref())
    }
}

/// What `cargo content explain` prints.
pub fn explain(code: Code) -> String {
    format!(
        "{}[{}]: {}\n\n{}\n\nhelp: {}\n",
        code.severity().name(),
        code.id(),
        code.name(),
        code.explanation(),
        code.fix()
    )
}
