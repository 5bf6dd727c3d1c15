//! The content compiler, on copies of the project under target/bench.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::{cargo, median, row, synthetic, time, timed_row, workspace};
use crate::workspace::build_program;

const CONTENT: [&str; 2] = ["content", "assets"];
const CODE: [&str; 10] = [
    "Cargo.toml",
    "Cargo.lock",
    "build.rs",
    "benches",
    "cli",
    "codegen",
    "engine",
    "game",
    "src",
    "tools",
];

/// What `cargo content` runs, so that Cargo's own start-up is left out.
pub fn content_tool() -> Result<PathBuf> {
    build_program(cargo(workspace()).args([
        "build",
        "--release",
        "--package",
        "doorwalker-content",
    ]))
}

pub fn check() -> Result<()> {
    let program = content_tool()?;
    let root = workspace().join("target/bench/check");
    let mut check = Command::new(program);
    check.arg("check").arg(&root);
    for (cards, set, target) in
        [(0, "shipped", 40), (1000, "1,000 cards", 600), (10_000, "10,000 cards", 600)]
    {
        prepare(&root, cards, 0)?;
        time(&mut check)?;
        let measured = median(9, |run| edit_a_card(&root, run).and_then(|()| time(&mut check)))?;
        timed_row(
            &format!("Check after editing one card, {set}"),
            measured,
            Duration::from_millis(target),
        );
    }
    check.stdout(Stdio::piped());
    for (cards, misspelt, work) in [
        (10_000, 1000, "1,000 misspelt references among 10,000 cards"),
        (10_000, 10_000, "10,000 misspelt references among 10,000 cards"),
        (20_000, 20_000, "20,000 misspelt references among 20,000 cards"),
    ] {
        prepare(&root, cards, misspelt)?;
        let measured = median(3, |_| {
            let start = Instant::now();
            let output = String::from_utf8(check.output()?.stdout)?;
            let found = ["error[E301]", "did you mean"].map(|words| output.matches(words).count());
            ensure!(found == [misspelt, 1000], "got {found:?} errors and suggestions");
            Ok(start.elapsed())
        })?;
        timed_row(&format!("Check with {work}"), measured, Duration::from_secs(2));
    }
    Ok(())
}

pub fn build() -> Result<()> {
    let root = workspace().join("target/bench/build");
    copy_from_workspace(&CODE, &root)?;
    prepare(&root, 0, 0)?;
    let in_copy = |arguments: &[&str]| {
        let mut command = cargo(&root);
        command.args(arguments).env("CARGO_TARGET_DIR", root.join("target"));
        command
    };
    for (build, target) in [(&["build", "--release"][..], 3), (&["build"], 1)] {
        time(&mut in_copy(build))?;
        let after_edit =
            median(5, |run| edit_a_card(&root, run).and_then(|()| time(&mut in_copy(build))))?;
        timed_row(
            &format!("`cargo {}` after editing one card", build.join(" ")),
            after_edit,
            Duration::from_secs(target),
        );
    }
    let is_idle =
        !String::from_utf8(in_copy(&["build", "--verbose"]).output()?.stderr)?.contains("Running");
    row(
        "`cargo build` with nothing changed",
        if is_idle { "runs nothing" } else { "runs again" },
        "runs no build script",
        is_idle,
    );

    let game_crate = |cards| {
        prepare(&root, cards, 0)?;
        time(&mut in_copy(&["clean", "--package", "doorwalker"]))?;
        time_and_memory(&mut in_copy(&["build", "--quiet"]))
    };
    let (shipped_time, shipped_memory) = game_crate(0)?;
    for (cards, set) in [(1000, "1,000"), (10_000, "10,000")] {
        let (time, memory) = game_crate(cards)?;
        let work = format!("`cargo build` of the game crate at {set} cards");
        timed_row(
            &format!("{work}, beyond the shipped {shipped_time:.1?}"),
            time.saturating_sub(shipped_time),
            Duration::from_secs(20),
        );
        if let Some((shipped, memory)) = shipped_memory.zip(memory) {
            let more = memory - shipped;
            row(
                &format!("{work}, beyond the shipped {shipped:.2} GB"),
                &format!("{more:.2} GB"),
                "1.5 GB",
                more <= 1.5,
            );
        }
    }
    Ok(())
}

/// The shipped content, and `cards` more.
pub fn prepare(root: &Path, cards: usize, misspelt: usize) -> Result<()> {
    copy_from_workspace(&CONTENT, root)?;
    if cards == 0 { Ok(()) } else { synthetic::add_cards(root, cards, misspelt) }
}

/// Gives a shared hazard another cost for each `run`.
fn edit_a_card(root: &Path, run: usize) -> Result<()> {
    const FILE: &str = "content/shared/cards.json";
    let text = fs::read_to_string(workspace().join(FILE))?;
    let (before, after) = text.split_once("\"cost\": ").context("the shared hazards have costs")?;
    let after = after.trim_start_matches(|digit: char| digit.is_ascii_digit());
    Ok(fs::write(root.join(FILE), format!("{before}\"cost\": {}{after}", 50 + run))?)
}

fn copy_from_workspace(names: &[&str], root: &Path) -> Result<()> {
    for name in names.iter().filter(|name| root.join(name).is_dir()) {
        fs::remove_dir_all(root.join(name))?;
    }
    fs::create_dir_all(root)?;
    let mut pending: Vec<PathBuf> = names.iter().map(PathBuf::from).collect();
    while let Some(path) = pending.pop() {
        let (from, to) = (workspace().join(&path), root.join(&path));
        if from.is_dir() {
            fs::create_dir(to)?;
            for entry in fs::read_dir(from)? {
                pending.push(path.join(entry?.file_name()));
            }
        } else {
            fs::copy(&from, to).with_context(|| format!("cannot copy {}", from.display()))?;
        }
    }
    Ok(())
}

/// The memory is the peak of the largest process, in GB, where GNU time is there to measure it.
fn time_and_memory(command: &mut Command) -> Result<(Duration, Option<f64>)> {
    let log = tempfile::NamedTempFile::new()?;
    let wrapper = || {
        let mut wrapper = Command::new("time");
        wrapper.args(["--format", "%M", "--output"]).arg(log.path());
        wrapper
    };
    if time(wrapper().arg("true")).is_err() {
        return Ok((time(command)?, None));
    }
    let mut wrapped = wrapper();
    wrapped
        .arg(command.get_program())
        .args(command.get_args())
        .current_dir(command.get_current_dir().unwrap_or(workspace()));
    wrapped.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let elapsed = time(&mut wrapped)?;
    let kibibytes: f64 = fs::read_to_string(log.path())?.trim().parse()?;
    Ok((elapsed, Some(kibibytes * 1024.0 / 1e9)))
}
