//! The content compiler of Doorwalker: `content/` and `assets/` in, typed enums and static tables out.
//!
//! The stages are `read`, `resolve`, `check` and `emit`. All work on the shapes in `model`, and each goes on after an
//! error, so that one run reports every mistake once.

mod build_script;
mod check;
mod diagnostic;
mod emit;
mod fonts;
pub mod manual;
mod media;
mod model;
mod parallel;
mod read;
mod resolve;
pub mod scaffold;
mod shape;
mod source;

use std::io;
use std::path::Path;

pub use build_script::build_script;
pub use diagnostic::{Code, Diagnostic, Format, Report, Severity};
pub use media::{Picture, survey};
pub use read::{Listing, manifest};

/// What one run over a project found.
pub struct Compilation {
    pub report: Report,
    content: Option<resolve::Content>,
}

/// Checks `root/content` and `root/assets`. `cache` is a file in which to keep the measurements of pictures.
pub fn compile(root: &Path, cache: Option<&Path>) -> Compilation {
    let listing = Listing::of(root);
    let mut reader = read::Reader::default();
    let files = read::read_project(root, &listing, &mut reader);
    let read::Reader { mut report, notes } = reader;
    let content = files.map(|files| {
        let mut content = resolve::resolve(files, notes, &mut report);
        let pictures = media::inspect(&mut content.assets, root, &listing, cache, &mut report);
        check::check(&content, &pictures, &listing, &mut report);
        if !report.diagnostics.is_empty() {
            report.finish(content.extents());
        }
        content
    });
    Compilation { report, content }
}

impl Compilation {
    /// Writes `content.rs` and the files that it includes. With errors, it holds a `compile_error!` that shows them.
    pub fn write_rust(&self, out_dir: &Path) -> io::Result<()> {
        std::fs::create_dir_all(out_dir)?;
        match &self.content {
            Some(content) if !self.report.has_errors() => emit::write_content(content, out_dir),
            _ => emit::write_errors(&self.report, out_dir),
        }
    }
}
