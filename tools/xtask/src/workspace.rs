//! The workspace, and what Cargo knows of it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, MetadataCommand, Package};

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
    build_program(build.args(["--bin", GAME]))
}

/// The same, for a command that builds any one program.
pub fn build_program(build: &mut Command) -> Result<PathBuf> {
    build.args(["--locked", "--message-format=json-render-diagnostics"]);
    let messages = output_of(build)?;
    let program = Message::parse_stream(messages.as_bytes()).find_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
        _ => None,
    });
    Ok(program.context("Cargo built no program")?.into())
}

/// Builds the game as players get it, and returns where it is.
pub fn release_binary() -> Result<PathBuf> {
    build_game(cargo(workspace()).args(["build", "--release"]))
}

/// The folder that holds a package's files.
pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().expect("a manifest is in a folder").as_std_path()
}

/// The packages of a build for one target.
pub struct Metadata {
    packages: Vec<Package>,
    pub target_directory: PathBuf,
    target: String,
}

impl Metadata {
    pub fn for_target(target: &str) -> Result<Self> {
        // What the build script uses is built for this machine.
        let options = ["--locked", "--filter-platform", target, "--filter-platform", &host()?];
        let cargo_metadata::Metadata { packages, target_directory, .. } = MetadataCommand::new()
            .current_dir(workspace())
            .other_options(options.map(String::from))
            .verbose(true)
            .exec()?;
        Ok(Self { packages, target_directory: target_directory.into(), target: target.to_owned() })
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
