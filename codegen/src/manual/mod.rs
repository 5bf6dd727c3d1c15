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
    patterns: &'static [&'static str],
    describe: fn() -> Type,
}

const FILE_KINDS: [FileKind; 16] = [
    FileKind {
        name: "cards",
        patterns: &["content/worlds/*/cards.json", "content/walk/cards.json"],
        describe: World::describe,
    },
    FileKind {
        name: "meta",
        patterns: &["content/worlds/*/meta.json", "content/walk/meta.json"],
        describe: Meta::describe,
    },
    FileKind {
        name: "theme",
        patterns: &["content/worlds/*/theme.json", "content/walk/theme.json"],
        describe: Theme::describe,
    },
    FileKind {
        name: "scenarios",
        patterns: &["content/worlds/*/scenarios.json", "content/walk/scenarios.json"],
        describe: ScenariosFile::describe,
    },
    FileKind {
        name: "route",
        patterns: &["content/worlds/*/walk.json"],
        describe: Route::describe,
    },
    FileKind { name: "walk", patterns: &["content/walk/walk.json"], describe: Walk::describe },
    FileKind {
        name: "travellers",
        patterns: &["content/walk/travellers.json"],
        describe: TravellersFile::describe,
    },
    FileKind {
        name: "encounters",
        patterns: &["content/walk/encounters.json"],
        describe: EncountersFile::describe,
    },
    FileKind {
        name: "manifest",
        patterns: &["assets/themes/*/manifest.json"],
        describe: Manifest::describe,
    },
    FileKind {
        name: "shared",
        patterns: &["content/shared/cards.json"],
        describe: CardsFile::describe,
    },
    FileKind {
        name: "more",
        patterns: &["content/**/cards/*.json"],
        describe: CardsFile::describe,
    },
    FileKind {
        name: "keywords",
        patterns: &["content/keywords.json"],
        describe: KeywordsFile::describe,
    },
    FileKind { name: "deck", patterns: &["content/decks/*.json"], describe: Deck::describe },
    FileKind {
        name: "unlocks",
        patterns: &["content/unlocks.json"],
        describe: UnlocksFile::describe,
    },
    FileKind { name: "feats", patterns: &["content/feats.json"], describe: FeatsFile::describe },
    FileKind {
        name: "fractures",
        patterns: &["content/fractures.json"],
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
    let kind = FILE_KINDS
        .iter()
        .find(|kind| kind.patterns.iter().any(|pattern| fits(&parts(pattern), &parts(path))))?;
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
