//! The thread that compiles the project after each save.

use std::io::{self, Write};
use std::path::PathBuf;

use doorwalker_codegen::{Format, Watcher, compile, share_equal_parts};

use crate::edits::Edits;
use crate::news::{News, Outbox, Problem};
use crate::painting::{Painter, is_painters_own};

pub fn spawn(root: PathBuf, cache: Option<PathBuf>, outbox: Outbox) {
    std::thread::spawn(move || {
        share_equal_parts();
        let (mut watcher, mut edits) = (Watcher::new(&root), Edits::default());
        let painter = Painter::spawn(root.clone(), outbox.clone());
        let mut is_due = true;
        while outbox.is_open() {
            if is_due {
                let compilation = compile(&root, cache.as_deref());
                // The errors of half a save would only flash by.
                if compilation.tables.is_some() || watcher.is_current() {
                    let edit = compilation.tables.map(|tables| edits.leading_to(tables));
                    outbox.post(News::Compiled(Problem::all(&compilation.report), edit));
                    let report = compilation.report.render(Format::Human { colour: false });
                    _ = io::stderr().write_all(report.as_bytes());
                    is_due = false;
                }
            }
            let saved = watcher.poll();
            painter.follow(&saved);
            is_due |= !saved.iter().all(|path| is_painters_own(path));
            edits.note(saved);
        }
    });
}
