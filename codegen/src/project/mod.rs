//! Stage 1: which files a project has, and what each is read as.

mod listing;
pub mod manifest;
mod watch;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read as _};
use std::path::Path;

pub use listing::{Listing, Stamp, moved};
pub use watch::Watcher;

use crate::diagnostic::{Code, Report, quoted, suggest};
use crate::model::*;
use crate::parallel::Forking;
use crate::read::{LARGEST_FILE, Read, Reader, decode};
use crate::shape::Spanned;
use crate::source::{Home, WALK, folder_of_world};

/// A project as it was written. A file that is missing or broken is a hole.
pub struct Files {
    pub keywords: Spanned<KeywordsFile>,
    pub shared: Spanned<CardsFile>,
    /// The files of content/shared/cards/.
    pub more_shared: Vec<Spanned<CardsFile>>,
    pub shared_manifest: Spanned<Manifest>,
    pub decks: Vec<(String, Spanned<Deck>)>,
    pub unlocks: Spanned<UnlocksFile>,
    pub feats: Spanned<FeatsFile>,
    pub fractures: Spanned<FracturesFile>,
    pub worlds: Vec<WorldFiles>,
    pub walk: Option<WalkFiles>,
}

/// content/walk, which a project need not have.
pub struct WalkFiles {
    pub finale: WorldFiles,
    pub rules: Spanned<Walk>,
    pub travellers: Spanned<TravellersFile>,
    pub encounters: Spanned<EncountersFile>,
}

pub struct WorldFiles {
    pub id: String,
    pub cards: Spanned<World>,
    /// The files of its cards/.
    pub more_cards: Vec<Spanned<CardsFile>>,
    pub meta: Spanned<Meta>,
    pub theme: Spanned<Theme>,
    pub scenarios: Option<ScenariosFile>,
    /// Its walk.json.
    pub route: Option<Spanned<Route>>,
    pub manifest: Spanned<Manifest>,
}

const SHARED: &str = "shared";

/// The folder of a manifest and its files, ending in a slash.
pub fn theme_folder(home: Option<&str>) -> String {
    format!("assets/themes/{}/", home.unwrap_or(SHARED))
}

/// Nothing if `root` holds no content at all.
pub fn read_project(
    root: &Path,
    listing: &Listing,
    texts: &BTreeMap<String, String>,
    reader: &mut Reader,
) -> Option<Files> {
    if listing.under("content/").next().is_none() {
        let message = format!("there is no content in {}", quoted(&root.display().to_string()));
        reader
            .report
            .add_for_file(Code::MissingFile, "content", message)
            .help("give the folder that holds content/ and assets/");
        return None;
    }
    let world_of = |path| {
        str::strip_prefix(path, "content/worlds/")?
            .split_once('/')
            .filter(|(_, file)| is_json(file) && !file.contains('/'))
    };
    let world_ids: BTreeSet<&str> =
        listing.under("content/worlds/").filter_map(world_of).map(|(id, _)| id).collect();
    let deck_of = |path| {
        str::strip_prefix(path, "content/decks/")?
            .strip_suffix(".json")
            .filter(|id| !id.contains('/'))
    };
    let other_decks = listing
        .under("content/decks/")
        .filter_map(deck_of)
        .filter(|id| *id != BUILT_IN.starter_deck);

    let mut project = Project::new(root, listing, texts, std::mem::take(reader));
    let mut files = Files {
        keywords: project.file("content/keywords.json", &None),
        shared: project.file("content/shared/cards.json", &None),
        more_shared: project.more_cards("content/shared/cards/", &None),
        shared_manifest: project.manifest(&None),
        decks: [BUILT_IN.starter_deck]
            .into_iter()
            .chain(other_decks)
            .map(|id| project.deck(id))
            .collect(),
        unlocks: project.file("content/unlocks.json", &None),
        feats: project.file("content/feats.json", &None),
        fractures: project.file("content/fractures.json", &None),
        worlds: Vec::new(),
        walk: None,
    };
    let world_ids = Vec::from_iter(world_ids);
    // The Walk is as large as a few worlds.
    let (early, late) = world_ids.split_at(world_ids.len() * 3 / 5);
    let (early, (late, walk)) = project.side_by_side(
        |project| project.worlds(early),
        |project| (project.worlds(late), project.walk()),
    );
    (files.worlds, files.walk) = (early.into_iter().chain(late).collect(), walk);
    project.report_missing_and_stray();
    *reader = project.reader;
    Some(files)
}

fn is_json(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    [".json", ".jsonc", ".json5", ".json.txt"].iter().any(|ending| path.ends_with(ending))
}

/// A file's text, or else nothing and the reason in the report.
fn text_of(
    source: io::Result<impl io::Read>,
    likely_size: u64,
    path: &str,
    report: &mut Report,
) -> Option<String> {
    let mut bytes = Vec::with_capacity(likely_size.min(LARGEST_FILE) as usize + 1);
    let read = source.and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if let Err(error) = read {
        report
            .add_for_file(Code::MissingFile, path, format!("cannot read the file: {error}"))
            .help("check that it is there, and its permissions");
        return None;
    }
    if bytes.len() as u64 > LARGEST_FILE {
        let message = format!("the file is larger than {} MiB", LARGEST_FILE >> 20);
        report
            .add_for_file(Code::PastLimit, path, message)
            .help("split its cards among several worlds");
        return None;
    }
    let mark_fault = |readable: String| {
        let end = readable.len();
        let span = report.sources.add(path, None, readable).at(end..end);
        report.add(Code::NotText, span, "the file has bytes that are not UTF-8 text");
    };
    decode(&bytes).map_err(mark_fault).ok()
}

/// A file with no text is a hole.
fn read_file<T: Read>(
    text: Option<String>,
    path: &str,
    home: &Home,
    reader: &mut Reader,
) -> Spanned<T> {
    let file = reader.report.sources.add(path, home.clone(), text.clone().unwrap_or_default());
    text.map_or(Spanned::new(None, file), |text| reader.read_text(&text, file))
}

struct Project<'a> {
    root: &'a Path,
    listing: &'a Listing,
    /// Read in place of what is on disk.
    texts: &'a BTreeMap<String, String>,
    reader: Reader,
    wanted: BTreeSet<String>,
    missing: Vec<String>,
}

impl Forking for Project<'_> {
    fn fork(&self) -> Self {
        Self::new(self.root, self.listing, self.texts, self.reader.fork())
    }

    fn join(&mut self, fork: Self) {
        self.reader.join(fork.reader);
        self.wanted.extend(fork.wanted);
        self.missing.extend(fork.missing);
    }
}

impl<'a> Project<'a> {
    fn new(
        root: &'a Path,
        listing: &'a Listing,
        texts: &'a BTreeMap<String, String>,
        reader: Reader,
    ) -> Self {
        Self { root, listing, texts, reader, wanted: BTreeSet::new(), missing: Vec::new() }
    }

    fn deck(&mut self, id: &str) -> (String, Spanned<Deck>) {
        (id.to_owned(), self.file(&format!("content/decks/{id}.json"), &None))
    }

    fn more_cards(&mut self, folder: &str, home: &Home) -> Vec<Spanned<CardsFile>> {
        let paths = self
            .listing
            .under(folder)
            .filter(|path| path.ends_with(".json") && !path[folder.len()..].contains('/'));
        paths.map(|path| self.file(path, home)).collect()
    }

    fn manifest(&mut self, home: &Home) -> Spanned<Manifest> {
        self.file(&(theme_folder(home.as_deref()) + "manifest.json"), home)
    }

    fn worlds(&mut self, ids: &[&str]) -> Vec<WorldFiles> {
        ids.iter().filter_map(|id| self.world(id)).collect()
    }

    /// A folder with none of a world's files holds strays, and is no world.
    fn world(&mut self, id: &str) -> Option<WorldFiles> {
        let folder = format!("content/worlds/{id}/");
        let is_there = |name| self.listing.stamp(&format!("{folder}{name}.json")).is_some();
        if id == SHARED || !["cards", "meta", "theme"].into_iter().any(is_there) {
            return None;
        }
        let mut world = self.world_in(&folder, id);
        world.route = self.optional_file(&format!("{folder}walk.json"), &Some(id.into()));
        Some(world)
    }

    fn world_in(&mut self, folder: &str, id: &str) -> WorldFiles {
        let (home, path) = (&Some(id.into()), |name| format!("{folder}{name}.json"));
        WorldFiles {
            id: id.to_owned(),
            cards: self.file(&path("cards"), home),
            meta: self.file(&path("meta"), home),
            theme: self.file(&path("theme"), home),
            more_cards: self.more_cards(&format!("{folder}cards/"), home),
            scenarios: self.optional_file(&path("scenarios"), home).and_then(|file| file.value),
            route: None,
            manifest: self.manifest(home),
        }
    }

    fn walk(&mut self) -> Option<WalkFiles> {
        let folder = folder_of_world(WALK);
        self.listing.under(&folder).find(|path| is_json(path))?;
        let (home, path) = (&Some(WALK.into()), |name| format!("{folder}{name}.json"));
        Some(WalkFiles {
            finale: self.world_in(&folder, WALK),
            rules: self.file(&path("walk"), home),
            travellers: self.file(&path("travellers"), home),
            encounters: self.file(&path("encounters"), home),
        })
    }

    fn optional_file<T: Read>(&mut self, path: &str, home: &Home) -> Option<Spanned<T>> {
        self.listing.stamp(path).map(|_| self.file(path, home))
    }

    fn file<T: Read>(&mut self, path: &str, home: &Home) -> Spanned<T> {
        self.wanted.insert(path.to_owned());
        let stamp = self.listing.stamp(path);
        self.missing.extend(stamp.is_none().then(|| path.to_owned()));
        let report = &mut self.reader.report;
        let open = || File::open(self.root.join(self.listing.on_disk(path)));
        let text = stamp.and_then(|stamp| match self.texts.get(path) {
            Some(text) => text_of(Ok(text.as_bytes()), stamp.bytes, path, report),
            None => text_of(open(), stamp.bytes, path, report),
        });
        read_file(text, path, home, &mut self.reader)
    }

    /// A misnamed file is one mistake, though it leaves one file missing and another unread.
    fn report_missing_and_stray(&mut self) {
        let Self { listing, reader: Reader { report, .. }, wanted, missing, .. } = self;
        let manifests = listing
            .under("assets/themes/")
            .filter(|path| is_json(path) && path.to_lowercase().contains("/manifest"));
        for stray in listing
            .under("content/")
            .filter(|path| is_json(path))
            .chain(manifests)
            .filter(|path| !wanted.contains(*path))
        {
            let parts = |path| str::rsplit_once(path, '/').unwrap_or_default();
            let (folder, name) = parts(stray);
            let beside = missing
                .iter()
                .filter(|path| path.rsplit_once('/').is_some_and(|(other, _)| other == folder));
            let meant = suggest::closest(stray, beside.clone().map(String::as_str))
                .or_else(|| beside.clone().next().map(String::as_str))
                .or_else(|| {
                    missing
                        .iter()
                        .map(String::as_str)
                        .find(|path| path.ends_with(&format!("/{name}")))
                })
                .map(str::to_owned);
            let diagnostic = report.add_for_file(
                Code::StrayFile,
                stray,
                format!("nothing reads {}", quoted(stray)),
            );
            if let Some(meant) = meant {
                diagnostic.help(format!("{} is missing: is this that file?", quoted(&meant)));
                missing.retain(|path| *path != meant);
            } else if stray.starts_with("assets/") {
                diagnostic.help("a manifest is read if it is named manifest.json and its folder is named for a world");
            } else if stray.starts_with("content/worlds/") {
                diagnostic.help("a world is a folder of content/worlds with cards.json, meta.json and theme.json, and may have scenarios.json, walk.json and cards/*.json");
            }
        }
        for path in missing {
            report.add_for_file(Code::MissingFile, path, format!("{} is missing", quoted(path)));
        }
    }
}
