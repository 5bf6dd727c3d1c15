//! `cargo xtask paint`: starts the painter, which is a crate of its own so that no other task compiles it.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};

use crate::workspace::{cargo, workspace};

#[derive(clap::Args)]
pub struct Args {
    /// For the painter: `cargo xtask paint --help` lists them
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<()> {
    // The painter looks for the project from the current folder.
    let mut painter = cargo(Path::new("."));
    painter.args(["run", "--quiet", "--package", "doorwalker-painter", "--manifest-path"]);
    painter.arg(workspace().join("Cargo.toml")).arg("--").args(&args.arguments);
    let status = painter.status().with_context(|| format!("cannot run {painter:?}"))?;
    std::process::exit(status.code().with_context(|| format!("the painter stopped: {status}"))?)
}
