//! `doorwalker sim`, by its own reports.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{compiler, median, release_binary, row, time, timed_row, workspace};

/// The worlds for which other engines have been measured.
const WORLDS: [&str; 2] = ["transit-authority", "answers"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    games: f64,
    win_rate: f64,
    stalled: f64,
    mean_turns: f64,
    turns_per_second: f64,
}

/// `root` holds the content, for a program that has none of its own.
fn report(binary: &Path, root: &Path, arguments: &str) -> Result<Report> {
    let output = Command::new(binary)
        .current_dir(root)
        .args(["sim", "--json"])
        .args(arguments.split(' '))
        .output()?;
    let [report] = serde_json::from_slice(&output.stdout)
        .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    Ok(report)
}

/// Turns a second in random play.
fn pace(binary: &Path, world: &str, threads: u8) -> Result<f64> {
    let arguments = format!("--world {world} --policy random --games 200000 --threads {threads}");
    let billion_turns = median(5, |_| {
        Ok(Duration::from_secs_f64(1e9 / report(binary, workspace(), &arguments)?.turns_per_second))
    })?;
    Ok(1e9 / billion_turns.as_secs_f64())
}

pub fn simulator() -> Result<()> {
    let binary = release_binary()?;
    for world in WORLDS {
        let (one, two) = (pace(&binary, world, 1)?, pace(&binary, world, 2)?);
        row(
            &format!("Random play in `{world}`, one thread"),
            &format!("{:.2} million turns/s", one / 1e6),
            "3.5 million",
            one >= 3.5e6,
        );
        row(
            "The same, two threads",
            &format!("{:.2} times one", two / one),
            "1.9",
            two / one >= 1.9,
        );
    }
    lively()?;
    let search = report(
        &binary,
        workspace(),
        &format!("--world {} --policy search --games 200 --threads 1", WORLDS[0]),
    )?;
    let (stalled, seconds) =
        (search.stalled / search.games, search.mean_turns / search.turns_per_second);
    row(
        &format!("`search` in `{}`", WORLDS[0]),
        &format!(
            "{:.1}% won, {:.1}% stalled, {seconds:.2} s a run",
            100.0 * search.win_rate,
            100.0 * stalled
        ),
        "95%, under 1%, 0.2 s",
        search.win_rate >= 0.95 && stalled < 0.01 && seconds <= 0.2,
    );
    let everything = median(3, |_| time(Command::new(&binary).arg("sim")))?;
    timed_row("`sim` with no flags", everything, Duration::from_secs(10));
    Ok(())
}

/// Random play of a world with ten triggers and modifiers added, beside the same world without.
fn lively() -> Result<()> {
    let (tool, root) = (compiler::content_tool()?, workspace().join("target/bench/lively"));
    compiler::prepare(&root, 0, 0)?;
    let file = root.join(format!("content/worlds/{}/cards.json", WORLDS[0]));
    let rules = format!("{{\n{}", include_str!("lively.json.in"));
    fs::write(&file, fs::read_to_string(&file)?.replacen("{\n", &rules, 1))?;
    // In turn, since the machine's speed drifts.
    let arguments = format!("--world {} --policy random --games 40000 --threads 1", WORLDS[0]);
    let share = median(15, |_| {
        let [plain, lively] = [workspace(), &root].map(|root| report(&tool, root, &arguments));
        Ok(Duration::from_secs_f64(lively?.turns_per_second / plain?.turns_per_second))
    })?
    .as_secs_f64();
    row(
        "Random play with ten triggers and modifiers",
        &format!("{share:.2} of the speed"),
        "0.5",
        share >= 0.5,
    );
    Ok(())
}
