//! `cargo content`. It compiles the content as it lies, and holds none, so no edit rebuilds it.

mod scenarios;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Args, Parser, ValueEnum};
use doorwalker_cli::{Content, Files, cards, play, sim};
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
    /// Run the scenarios; exits with 1 if one fails, or on errors
    Test {
        #[command(flatten)]
        project: Project,
        /// Only those of this world
        #[arg(long, value_name = "ID")]
        world: Option<String>,
    },
    /// Play a practice run as text, or as JSON for a program
    Play {
        #[command(flatten)]
        project: Project,
        #[command(flatten)]
        args: play::Args,
    },
    /// Let bots play many runs, and report on balance
    Sim {
        #[command(flatten)]
        project: Project,
        #[command(flatten)]
        args: sim::Args,
    },
    /// Print a card's rules, where it is defined and what uses it
    Show {
        /// Its id
        card: String,
        #[command(flatten)]
        project: Project,
        /// Also draw its face
        #[arg(long, value_name = "FILE")]
        png: Option<PathBuf>,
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
        Err(error) => doorwalker_cli::fail(error),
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
        Command::Test { project, world } => {
            let (compilation, content) = load(project)?;
            return scenarios::run(&compilation, content.tables, world.as_deref());
        }
        Command::Play { project, args } => play::run(&args, load(project)?.1.tables)?,
        Command::Sim { project, args } => sim::run(&args, load(project)?.1)?,
        Command::Show { card, project, png } => show(&card, project, png.as_deref())?,
        Command::NewWorld { id, project } => {
            let root = project.root()?;
            let [world, theme] = scaffold::new_world(&root, &id, cache().as_deref())?;
            writeln!(
                io::stdout(),
                "Wrote {world} and {theme}\nPlay it: cargo run -- --world {id}\nTest it: cargo content test --world {id}"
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
fn load(project: Project) -> Result<(Compilation, Content)> {
    let root = project.root()?;
    let compilation = compile(&root, cache().as_deref());
    io::stderr().write_all(compilation.report.render(for_people(&io::stderr())).as_bytes())?;
    let tables = compilation
        .tables
        .with_context(|| format!("the content has {}", compilation.report.summary()))?;
    let files = Files::Folder(Box::leak(root.join("assets").into_boxed_path()));
    Ok((compilation, Content { tables, files }))
}

fn for_people(stream: &impl IsTerminal) -> Format {
    Format::Human { colour: stream.is_terminal() && std::env::var_os("NO_COLOR").is_none() }
}

fn show(card: &str, project: Project, png: Option<&Path>) -> Result<()> {
    let (compilation, content) = load(project)?;
    let out = &mut io::stdout().lock();
    cards::show(content, card, png, out)?;
    let (definition, uses) = compilation.whereabouts(card).context("the card has no definition")?;
    writeln!(out, "Defined at {definition}")?;
    writeln!(out, "{}", if uses.is_empty() { "Nothing names it." } else { "Used at" })?;
    Ok(uses.iter().try_for_each(|mention| writeln!(out, "    {mention}"))?)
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
