//! `cargo xtask bench`: each group measures some work and prints it beside its target.

mod compiler;
mod profile;
mod simulator;
mod synthetic;
mod ui;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::workspace::{cargo, release_binary, workspace};

type Group = (&'static str, fn() -> Result<()>);

const GROUPS: &[Group] = &[
    ("check", compiler::check),
    ("build", compiler::build),
    ("sim", simulator::simulator),
    ("window", ui::window),
    ("profile", profile::saves),
];

#[derive(clap::Args)]
pub struct Args {
    /// Run only this group
    #[arg(value_parser = GROUPS.iter().map(|(name, _)| *name).collect::<Vec<_>>())]
    group: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    println!("| Work | Measured | Target |\n|---|---|---|");
    let mut chosen =
        GROUPS.iter().filter(|(name, _)| args.group.as_ref().is_none_or(|group| group == name));
    chosen.try_for_each(|(name, run)| run().with_context(|| format!("in the group `{name}`")))
}

/// Prints one line of the table.
fn row(work: &str, measured: &str, target: &str, is_met: bool) {
    println!("| {work} | {measured} | {target}{} |", if is_met { "" } else { " (missed)" });
}

fn timed_row(work: &str, measured: Duration, target: Duration) {
    row(work, &format!("{measured:.1?}"), &format!("{target:?}"), measured <= target);
}

/// The median of `runs` results.
fn median(runs: usize, measure: impl FnMut(usize) -> Result<Duration>) -> Result<Duration> {
    let mut times = (0..runs).map(measure).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(times[runs / 2])
}

/// Runs a command that must succeed, and returns how long it took.
fn time(command: &mut Command) -> Result<Duration> {
    let start = Instant::now();
    let output = command
        .stdout(Stdio::null())
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(start.elapsed())
}
