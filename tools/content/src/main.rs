//! `cargo content`. It does not depend on the game, so it works while the content is broken.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Args, Parser, ValueEnum};
use doorwalker_codegen::{Code, Compilation, Format, Listing, Severity, compile, manual, scaffold};

/// The content compiler of Doorwalker
#[derive(Parser)]
#[command(bin_name = "cargo content", version)]
enum Command {
    /// Check content/ and assets/; exits with 1 on errors
    Check {
        #[command(flatten)]
        project: Project,
        #[arg(long, value_enum, default_value_t)]
        format: Style,
        /// Exit with 1 on warnings too
        #[arg(long)]
        deny_warnings: bool,
    },
    /// Check again whenever a file is saved
    Watch {
        #[command(flatten)]
        project: Project,
        #[arg(long, value_enum, default_value_t)]
        format: Style,
    },
    /// Write a small world that builds and plays
    NewWorld {
        /// Lower-case letters, digits and hyphens, such as salt-flats
        id: String,
        #[command(flatten)]
        project: Project,
    },
    /// Explain a diagnostic, or list them all
    Explain {
        /// Such as E301 or unknown-card
        code: Option<String>,
    },
    /// Write the schemas, docs/reference.md and the table of worlds in docs/authoring.md
    Docs {
        #[command(flatten)]
        project: Project,
    },
}

#[derive(Args)]
struct Project {
    /// The folder that holds content/ and assets/ [default: this one, or the nearest above it]
    root: Option<PathBuf>,
}

impl Project {
    fn root(self) -> Result<PathBuf> {
        if let Some(root) = self.root {
            return Ok(root);
        }
        let here = std::env::current_dir().context("cannot tell the current folder")?;
        Ok(here
            .ancestors()
            .find(|folder| folder.join("content/worlds").is_dir())
            .unwrap_or(&here)
            .to_owned())
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Style {
    /// Like rustc
    #[default]
    Human,
    /// One object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            if error
                .downcast_ref::<io::Error>()
                .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
            {
                eprintln!("error: {error:#}");
            }
            ExitCode::FAILURE
        }
    }
}

/// Returns whether the content passed.
fn run(command: Command) -> Result<bool> {
    match command {
        Command::Check { project, format, deny_warnings } => {
            let report = check(&project.root()?, format)?.report;
            return Ok(
                !report.has_errors() && (!deny_warnings || report.count(Severity::Warning) == 0)
            );
        }
        Command::Watch { project, format } => watch(&project.root()?, format)?,
        Command::NewWorld { id, project } => {
            let root = project.root()?;
            let [world, theme] = scaffold::new_world(&root, &id, cache().as_deref())?;
            writeln!(
                io::stdout(),
                "Wrote {world} and {theme}\nPlay it: cargo run -- --world {id}"
            )?;
            check(&root, Style::Human)?;
        }
        Command::Explain { code } => explain(code.as_deref())?,
        Command::Docs { project } => write_docs(&project.root()?)?,
    }
    Ok(true)
}

/// Beside this program, in Cargo's target folder, so that a check writes nothing into the project.
fn cache() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.with_extension("pictures.json"))
}

fn check(root: &Path, style: Style) -> Result<Compilation> {
    let compilation = compile(root, cache().as_deref());
    let format = match style {
        Style::Human => Format::Human {
            colour: io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none(),
        },
        Style::Json => Format::Json,
        Style::Github => Format::Github,
    };
    io::stdout().write_all(compilation.report.render(format).as_bytes())?;
    if style == Style::Human {
        writeln!(io::stdout(), "The content has {}.", compilation.report.summary())?;
    }
    Ok(compilation)
}

/// Polls the listing, which behaves alike on every system and with every editor's way of saving.
fn watch(root: &Path, style: Style) -> Result<()> {
    const INTERVAL: Duration = Duration::from_millis(100);
    let (mut checked, mut previous) = (None, Listing::of(root));
    loop {
        std::thread::sleep(INTERVAL);
        let current = Listing::of(root);
        // Waits until the files have stopped changing, so that half a save is not reported.
        if current == previous && checked.as_ref() != Some(&current) {
            if style == Style::Human && io::stdout().is_terminal() {
                write!(io::stdout(), "\x1b[2J\x1b[H")?;
            }
            check(root, style)?;
            eprintln!("Watching content/ and assets/. Ctrl-C stops.");
            checked = Some(previous);
        }
        previous = current;
    }
}

fn explain(code: Option<&str>) -> Result<()> {
    let text = match code {
        None => Code::ALL.iter().map(|code| format!("{}  {}\n", code.id(), code.name())).collect(),
        Some(code) => manual::explain(Code::find(code).with_context(|| {
            format!("there is no diagnostic `{code}`; `cargo content explain` lists them")
        })?),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn write_docs(root: &Path) -> Result<()> {
    const GUIDE: &str = "docs/authoring.md";
    const MARK: &str = "<!-- worlds -->\n";
    let compilation = check(root, Style::Human)?;
    if compilation.report.has_errors() {
        bail!("the docs describe the content, so its errors come first");
    }
    let guide = std::fs::read_to_string(root.join(GUIDE))
        .with_context(|| format!("cannot read {GUIDE}"))?;
    let [before, _, after] = guide.split(MARK).collect::<Vec<_>>()[..] else {
        bail!("{GUIDE} should have the line {} twice, around the table of worlds", MARK.trim());
    };
    let guide =
        (GUIDE.to_owned(), format!("{before}{MARK}\n{}\n{MARK}{after}", compilation.world_table()));
    for (name, text) in compilation.manual().into_iter().chain([guide]) {
        let path = root.join(&name);
        if std::fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            let written = path
                .parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| std::fs::write(&path, text));
            written.with_context(|| format!("cannot write {name}"))?;
            writeln!(io::stdout(), "Wrote {name}")?;
        }
    }
    Ok(())
}
