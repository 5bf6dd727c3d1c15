//! Compiling the content as it lies, and telling of its mistakes.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use doorwalker_cli::{Content, Files};
use doorwalker_codegen::{Compilation, Format, Watcher, compile, share_equal_parts};
use doorwalker_engine::content::Tables;

use crate::Project;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Style {
    /// Like rustc
    #[default]
    Human,
    /// One object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

/// Beside this program, in Cargo's target folder, so that a check writes nothing into the project.
pub fn cache() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.with_extension("pictures.json"))
}

pub fn check(root: &Path, style: Style) -> Result<Compilation> {
    let compilation = doorwalker_codegen::check(root, cache().as_deref());
    let format = match style {
        Style::Human => for_people(&io::stdout()),
        Style::Json => Format::Json,
        Style::Github => Format::Github,
    };
    io::stdout().write_all(compilation.report.render(format).as_bytes())?;
    if style == Style::Human {
        writeln!(io::stdout(), "The content has {}.", compilation.report.summary())?;
    }
    Ok(compilation)
}

/// Content that can be played. Its diagnostics go to standard error, out of the way of what is asked for.
pub fn load(project: Project) -> Result<(Compilation, Content)> {
    let root = project.root()?;
    let compilation = compile(&root, cache().as_deref());
    let tables = playable(&compilation)?;
    Ok((compilation, content(&root, tables)))
}

/// Writes every diagnostic to standard error, and fails if one is an error.
pub fn playable(compilation: &Compilation) -> Result<&'static Tables> {
    io::stderr().write_all(compilation.report.render(for_people(&io::stderr())).as_bytes())?;
    compilation.tables.with_context(|| format!("the content has {}", compilation.report.summary()))
}

pub fn content(root: &Path, tables: &'static Tables) -> Content {
    Content { tables, files: Files::Folder(Box::leak(root.join("assets").into_boxed_path())) }
}

pub fn for_people(stream: &impl IsTerminal) -> Format {
    Format::Human { colour: stream.is_terminal() && std::env::var_os("NO_COLOR").is_none() }
}

pub fn watch(root: &Path, style: Style) -> Result<()> {
    share_equal_parts();
    let mut watcher = Watcher::new(root);
    loop {
        if style == Style::Human && io::stdout().is_terminal() {
            write!(io::stdout(), "\x1b[2J\x1b[H")?;
        }
        check(root, style)?;
        eprintln!("Watching content/ and assets/. Ctrl-C stops.");
        while watcher.poll().is_empty() {}
    }
}
