//! A profile of 10,000 runs, as timed by `benches/profile.rs`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{cargo, timed_row, workspace};

/// Each figure's name in the output, its words, and its target in milliseconds.
const FIGURES: [(&str, &str, u64); 6] = [
    ("open", "Open a profile of 10,000 runs", 50),
    ("resume", "Resume a long run in it", 50),
    ("chronicle", "Read a screenful of its chronicle", 1),
    ("action-fresh", "Saving's share of an action, new profile, median", 1),
    ("action", "Saving's share of an action, 10,000 runs, median", 1),
    ("action-p99", "Saving's share of an action, 10,000 runs, 99th percentile", 2),
];

pub fn saves() -> Result<()> {
    let output = cargo(workspace())
        .args(["bench", "--package", "doorwalker", "--bench", "profile"])
        .output()?;
    ensure!(
        output.status.success(),
        "the benchmark failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let text = String::from_utf8(output.stdout)?;
    for (name, work, target) in FIGURES {
        let seconds = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        let seconds =
            seconds.with_context(|| format!("the benchmark did not report `{name}`"))?.parse()?;
        timed_row(work, Duration::from_secs_f64(seconds), Duration::from_millis(target));
    }
    Ok(())
}
