//! The content compiler of Doorwalker: `content/` and `assets/` in, typed enums and static tables out.
//!
//! The stages are `project`, `resolve`, `check`, `lower` and `emit`. The first three work on the shapes in `model`, and
//! go on after an error, so that one run reports every mistake once.

mod build_script;
mod check;
mod diagnostic;
mod digest;
pub mod editor;
mod emit;
mod expression;
mod lower;
pub mod manual;
mod media;
mod model;
mod names;
mod parallel;
mod project;
mod read;
mod resolve;
pub mod scaffold;
mod scenario;
mod shape;
mod source;
mod whereabouts;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use doorwalker_engine::content::Tables;

pub use build_script::build_script;
pub use diagnostic::{Code, Diagnostic, Format, Report, Severity};
pub use media::{Picture, survey};
pub use project::{Listing, Watcher, manifest};
pub use resolve::written_in;
pub use scenario::Scenario;
pub use shape::share_equal_parts;
pub use source::{folder_of_world, world_of_path};
pub use whereabouts::Mention;

/// What one run over a project found.
pub struct Compilation {
    pub report: Report,
    /// Ready for the engine; none if the report has errors.
    pub tables: Option<&'static Tables>,
    /// World by world; none if the report has errors.
    pub scenarios: Vec<Scenario>,
    content: Option<resolve::Content>,
}

/// Checks `root/content` and `root/assets`. `cache` is a file in which to keep the measurements of pictures.
pub fn compile(root: &Path, cache: Option<&Path>) -> Compilation {
    compile_with(root, cache, &BTreeMap::new())
}

/// As [`compile`], but a file whose path (from `root`, with `/`) is in `texts` is read from there. It need not be on disk.
pub fn compile_with(
    root: &Path,
    cache: Option<&Path>,
    texts: &BTreeMap<String, String>,
) -> Compilation {
    compile_listed(root, cache, &Listing::of(root).with(texts), texts, Goal::Play)
}

/// As [`compile`], for the report alone: it has no tables and no scenarios.
pub fn check(root: &Path, cache: Option<&Path>) -> Compilation {
    compile_listed(root, cache, &Listing::of(root), &BTreeMap::new(), Goal::Report)
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Report,
    Play,
}

fn compile_listed(
    root: &Path,
    cache: Option<&Path>,
    listing: &Listing,
    texts: &BTreeMap<String, String>,
    goal: Goal,
) -> Compilation {
    let mut reader = read::Reader::default();
    let files = project::read_project(root, listing, texts, &mut reader);
    let (mut tables, mut scenarios) = (None, Vec::new());
    let content = files.map(|files| {
        let mut content = resolve::resolve(files, &mut reader);
        let report = &mut reader.report;
        let pictures = media::inspect(&mut content.assets, root, listing, cache, report);
        let ids = lower::ids(&content, report);
        check::check(&content, &ids, &pictures, report);
        scenario::check(&content, report);
        if !report.has_errors() {
            let lowered =
                lower::tables(&content, &ids).expect("content with no errors has no holes");
            let progress = scenario::given_progress(&content, &ids);
            let fingerprint = || (goal == Goal::Play).then(|| digest::fingerprint(lowered));
            let ((), (of_scenarios, fingerprint)) = parallel::beside(
                || check::check_whole(&content, &ids, lowered, listing, report),
                || (scenario::check_progress(&progress, lowered), fingerprint()),
            );
            report.diagnostics.extend(of_scenarios);
            let finished = |fingerprint| &*Box::leak(Box::new(Tables { fingerprint, ..*lowered }));
            tables = fingerprint.filter(|_| !report.has_errors()).map(finished);
            scenarios.extend(
                tables.into_iter().flat_map(|tables| scenario::lower(&content, &ids, tables)),
            );
        }
        if !report.diagnostics.is_empty() {
            report.finish(&content.extents());
        }
        content
    });
    Compilation { report: reader.report, tables, scenarios, content }
}

impl Compilation {
    /// Writes `content.rs` and the files that it includes. With errors, it holds a `compile_error!` that shows them.
    /// `scenarios.rs`, which only tests include, has a `#[test]` for each scenario.
    pub fn write_rust(&self, out_dir: &Path) -> io::Result<()> {
        std::fs::create_dir_all(out_dir)?;
        emit::write_tests(&self.scenarios, out_dir)?;
        match self.tables {
            Some(tables) => emit::write_content(tables, out_dir),
            None => emit::write_errors(&self.report, out_dir),
        }
    }
}
