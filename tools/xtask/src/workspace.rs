//! The workspace, and what Cargo knows of it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub const GAME: &str = "doorwalker";

pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is tools/xtask")
}

pub fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(folder);
    command
}

/// Runs a command that must succeed, and returns what it printed. Its errors go to the terminal.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds the game with a `cargo build` command, and returns the path of the program.
pub fn build_game(build: &mut Command) -> Result<PathBuf> {
    #[derive(Deserialize)]
    struct Artifact {
        executable: PathBuf,
    }
    build.args(["--locked", "--bin", GAME, "--message-format=json-render-diagnostics"]);
    let messages = output_of(build)?;
    let program = messages.lines().find_map(|line| serde_json::from_str::<Artifact>(line).ok());
    Ok(program.context("Cargo built no program")?.executable)
}

/// Builds the game as players get it, and returns where it is.
pub fn release_binary() -> Result<PathBuf> {
    build_game(cargo(workspace()).args(["build", "--release"]))
}

#[derive(Deserialize)]
pub struct Metadata {
    packages: Vec<Package>,
    pub target_directory: PathBuf,
    #[serde(skip)]
    target: String,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub repository: Option<String>,
    pub authors: Vec<String>,
    manifest_path: PathBuf,
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest is in a folder")
    }
}

impl Metadata {
    pub fn for_target(target: &str) -> Result<Self> {
        let mut command = cargo(workspace());
        command.args(["metadata", "--locked", "--format-version=1"]);
        // What the build script uses is built for this machine.
        command.args(["--filter-platform", target, "--filter-platform", &host()?]);
        Ok(Self { target: target.to_owned(), ..serde_json::from_str(&output_of(&mut command)?)? })
    }

    pub fn package(&self, name: &str) -> Result<&Package> {
        let found = self.packages.iter().find(|package| package.name == name);
        found.with_context(|| format!("{name} is not a dependency"))
    }

    /// The crates that are linked into the game. Only `cargo tree` tells them from those that the tools' features add.
    pub fn linked(&self) -> Result<Vec<&Package>> {
        let mut command = cargo(workspace());
        command.args(["tree", "--locked", "--package", GAME, "--target", &self.target]);
        let tree = output_of(command.args(["--edges=normal,no-proc-macro", "--prefix=none"]))?;
        let names = tree.lines().skip(1).map(|line| line.split(" (").next().unwrap_or(line));
        let label = |package: &Package| format!("{} v{}", package.name, package.version);
        let known: HashMap<_, _> =
            self.packages.iter().map(|package| (label(package), package)).collect();
        let find = |name| known.get(name).copied().with_context(|| format!("{name} is unknown"));
        names.collect::<BTreeSet<_>>().into_iter().map(find).collect()
    }
}

/// The target triple of this machine.
pub fn host() -> Result<String> {
    let about = output_of(cargo(workspace()).arg("-vV"))?;
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("Cargo does not name its host")?.to_owned())
}
