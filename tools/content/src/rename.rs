//! `cargo content rename`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Error, Result, ensure};
use doorwalker_codegen::editor::{self, Edit};

use crate::checking::cache;
use crate::{Project, Sort, saving};

#[derive(clap::Args)]
pub struct Args {
    /// The id as it is now
    old: String,
    /// The id to give it
    new: String,
    #[command(flatten)]
    project: Project,
    #[command(flatten)]
    sort: Sort,
}

pub fn run(Args { old, new, project, sort: Sort { kind } }: Args) -> Result<()> {
    let root = project.root()?;
    let renaming = editor::rename(&root, cache().as_deref(), &BTreeMap::new(), kind, (&old, &new))
        .map_err(Error::msg)?;
    let rewrite = |file: &str, saved: &str| {
        let (compiled, edits) = &renaming.edits[file];
        ensure!(saved.replace("\r\n", "\n") == *compiled, "it has just been edited");
        Ok(editor::edited(saved, &with_line_ends_of(saved, edits)))
    };
    saving::all_or_none(&root, renaming.edits.keys(), rewrite, &renaming.moves)?;
    let out = &mut io::stdout().lock();
    writeln!(out, "Renamed the {} `{old}` to `{new}`.", renaming.kind)?;
    for (from, to) in &renaming.moves {
        writeln!(out, "    moved {from} to {to}")?;
    }
    for file in renaming.edits.keys() {
        writeln!(out, "    edited {}", renaming.destination(file))?;
    }
    Ok(())
}

/// Edits of a text with plain line ends, as edits of the text that was saved.
fn with_line_ends_of(saved: &str, edits: &[Edit]) -> Vec<Edit> {
    let returns = saved.match_indices("\r\n").enumerate();
    let plain_offsets: Vec<_> = returns.map(|(earlier, (at, _))| at - earlier).collect();
    let place = |offset| offset + plain_offsets.partition_point(|&at| at < offset);
    let adapt = |edit: &Edit| {
        let range = place(edit.range.start)..place(edit.range.end);
        let line_end = if saved[range.end..].starts_with("\r\n") { "\r\n" } else { "\n" };
        Edit { range, text: edit.text.replace('\n', line_end) }
    };
    edits.iter().map(adapt).collect()
}
