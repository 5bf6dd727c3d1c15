//! `cargo content tune`: the fewest small changes to a world's numbers that give a win rate.

mod descent;
mod judging;
mod knobs;
mod score;
mod trials;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use doorwalker_cli::ids;
use doorwalker_engine::content::WorldRef;
use doorwalker_engine::sim::Policy;
use doorwalker_engine::sim::report::{percent, wilson};

use super::numbers::{Draft, Number};
use crate::Project;
use crate::checking::{cache, load};
use judging::{Outcome, TOLERANCE};
use score::Score;
use trials::Trials;

#[derive(clap::Args)]
pub struct Args {
    /// Its id
    world: String,
    #[command(flatten)]
    project: Project,
    /// The win rate to reach, in percent
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    target: f64,
    /// The bot whose win rate it is
    #[arg(long, value_parser = ids::policy(), default_value = "greedy")]
    policy: Policy,
    /// Make the changes in the world's files, if they reach the target
    #[arg(long)]
    write: bool,
}

fn share(text: &str) -> Result<f64, &'static str> {
    match text.strip_suffix('%').unwrap_or(text).parse::<f64>() {
        Ok(percent) if percent == 0.0 || (1.0..=100.0).contains(&percent) => Ok(percent / 100.0),
        _ => Err("give a percentage from 0 to 100, such as 75"),
    }
}

/// Returns whether the target is reached.
pub fn run(Args { world, project, target, policy, write }: Args) -> Result<bool> {
    let root = project.root()?;
    let (compilation, content) = load(Project { root: Some(root.clone()) })?;
    let (id, world) = (&world, ids::find::<WorldRef>(content.tables, "<WORLD>", &world)?);
    let mut draft = Draft::new(&root, &compilation);
    let knobs = knobs::of(&mut draft, &compilation, content.tables, world)?;
    let mut trials = Trials::new(&draft, &knobs, &compilation, content.tables, world, policy);
    let Outcome { before, point, after, at_the_limit } = judging::tune(&mut trials, target);

    let out = &mut io::stdout().lock();
    let (bot, goal) = (policy.id(), percent(target));
    let reached = (after.win_rate() - target).abs() <= TOLERANCE;
    let changes = if at_the_limit.is_some() { Vec::new() } else { trials.changes(&point) };
    writeln!(out, "As written, {bot} wins {} in {id}.", told(before))?;
    if reached && changes.is_empty() {
        writeln!(out, "That is within 3 points of {goal}, so there is nothing to change.")?;
        return Ok(true);
    }
    if let Some(score) = at_the_limit {
        writeln!(out, "The target of {goal} cannot be reached by small changes.")?;
        writeln!(out, "With every number moved as far as it may go, {bot} wins {}.", told(score))?;
    } else if !reached {
        let tried = trials.tried();
        writeln!(
            out,
            "None of the {tried} sets of changes that were tried gives {goal}. Others may."
        )?;
    }
    if !changes.is_empty() {
        writeln!(
            out,
            "\n{}",
            if reached { format!("To reach {goal}:") } else { "The nearest:".to_owned() }
        )?;
        for (number, value) in &changes {
            writeln!(out, "  {}{}: {} -> {value}", number.name(), number.gloss(), number.value)?;
        }
        writeln!(out, "\nThen {bot} wins {}, on fresh seeds.", told(after))?;
    }
    if let count @ 1.. = trials.breaking_scenarios() {
        writeln!(out, "Changes left out because a scenario would fail: {count}.")?;
    }
    if !reached {
        writeln!(
            out,
            "Nothing was written. To see what decides the runs: cargo content sim --world {id} --card-effects"
        )?;
    } else if write {
        for file in save(&draft, &changes)? {
            writeln!(out, "Wrote {file}")?;
        }
        writeln!(out, "Check any help or story that quotes these numbers.")?;
    } else {
        writeln!(out, "Nothing was written. Add --write to make these changes.")?;
    }
    Ok(reached)
}

fn told(score: Score) -> String {
    let [low, high] = wilson(score.wins, score.games);
    format!(
        "{} of {} runs ({:.1}-{})",
        percent(score.win_rate()),
        score.games,
        100.0 * low,
        percent(high)
    )
}

fn save(draft: &Draft, changes: &[(&Number, i32)]) -> Result<Vec<String>> {
    // Tuning takes a while, in which any file may have been edited.
    let texts = draft.with(changes);
    let report = doorwalker_codegen::compile_with(draft.root, cache().as_deref(), &texts).report;
    ensure!(
        !report.has_errors(),
        "the content would have {}, so nothing was written",
        report.summary()
    );
    let rewrite = |file: &str, saved: &str| {
        anyhow::ensure!(saved == draft.texts[file], super::numbers::changed(file));
        Ok(texts[file].clone())
    };
    crate::saving::all_or_none(draft.root, texts.keys(), rewrite, &[])?;
    Ok(texts.into_keys().collect())
}
