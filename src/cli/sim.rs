//! `doorwalker sim`.

use std::fs;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::ids;
use crate::content::{BlessingId, DeckId, Template, WorldId};
use crate::profile::{self, Recording};
use crate::rules::{Session, Setup};
use crate::sim::report::{self, Report};
use crate::sim::{Batch, Policy, Table, Variant};

/// Enough for an interval of ±2 points at any win rate.
const GAMES: u64 = 2500;
const SEARCH_GAMES: u64 = 100;
const BASELINE_LIMIT: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The world to play (repeatable) [default: all]
    #[arg(long, value_name = "ID", value_parser = ids::world())]
    world: Vec<WorldId>,
    /// The bot (repeatable) [default: random, discard and greedy]
    #[arg(long)]
    policy: Vec<Policy>,
    /// Runs for each world and bot [default: 2500, or 100 for search]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    games: Option<u64>,
    /// The first run's seed; each run takes the next [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Results do not depend on this [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write the report as JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Also write the report as a page with charts and pictures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also save the run of --seed, by one --policy in one --world, for `doorwalker replay`; --games then defaults to 1
    #[arg(long, value_name = "FILE", requires_all = ["world", "policy"])]
    record: Option<PathBuf>,
    /// Compare with an earlier --json report, whose worlds, bots, seeds and games become the defaults
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Measure each of the world's cards, by playing the same seeds without it
    #[arg(long)]
    card_effects: bool,
    /// Measure the world's rewards as a whole in the same way
    #[arg(long)]
    reward_effect: bool,
    /// The starter deck
    #[arg(long, value_name = "ID", value_parser = ids::deck(), default_value = DeckId::Starter.id())]
    deck: DeckId,
    /// An active blessing (repeatable)
    #[arg(long, value_name = "ID", value_parser = ids::blessing(), hide_possible_values = true)]
    blessing: Vec<BlessingId>,
    /// The Fracture level
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=5), default_value_t = 0)]
    fracture: u8,
    /// Never deal, make or offer this card (repeatable)
    #[arg(long, value_name = "CARD", value_parser = ids::card)]
    without: Vec<Template>,
}

pub fn run(args: &Args) -> Result<()> {
    args.check_files_differ()?;
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?.unwrap_or_default();
    let batches = args.batches(&baseline);
    ensure!(!batches.is_empty(), "the baseline holds none of this build's worlds");
    if let Some(path) = &args.record {
        let [batch] = &batches[..] else {
            bail!("--record saves one run, so give one --world and one --policy")
        };
        fs::write(path, profile::encode(&record(batch))).with_context(|| cannot_write(path))?;
    }
    if let Some(path) = &args.html {
        // Better to learn of a bad path before the runs than after them.
        fs::OpenOptions::new()
            .create(true)
            .append(true)
            .open(path)
            .with_context(|| cannot_write(path))?;
    }

    let threads = args.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
    let threads = threads.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let bar = ProgressBar::new(batches.iter().map(|batch| batch.games).sum());
    bar.set_style(ProgressStyle::with_template(
        "{msg:32} {wide_bar} {human_pos}/{human_len} runs, {eta} left",
    )?);
    let mut reports = Vec::new();
    for world in batches.chunk_by(|a, b| a.setup.world == b.setup.world) {
        let first = reports.len();
        for batch in world {
            bar.set_message(format!("{}, {}", batch.setup.world.id(), batch.policy.id()));
            let mut report = batch.run(threads, |runs| bar.inc(runs));
            report.compare_with(&baseline);
            reports.push(report);
        }
        report::add_findings(&mut reports[first..], &world[0].setup);
    }
    bar.finish_and_clear();

    if let Some(path) = &args.html {
        fs::write(path, report::html(&reports)).with_context(|| cannot_write(path))?;
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&reports)?)?;
    } else {
        report::write_table(&reports, &mut out)?;
    }
    Ok(out.flush()?)
}

/// The first run of a batch.
fn record(batch: &Batch) -> Recording {
    let mut session = Session::new(batch.setup.clone());
    Table::new(batch.setup.clone(), batch.policy).play(batch.setup.seed, &mut (), |action| {
        session.apply(action).expect("the same seed gives the same run");
    });
    Recording::of(&session)
}

/// By any name, and whether or not it is there yet.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    same_file::is_same_file(one, other)
        .unwrap_or_else(|_| place(one).is_some() && place(one) == place(other))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn read_baseline(path: &Path) -> Result<Vec<Report>> {
    let mut bytes = Vec::new();
    let read =
        fs::File::open(path).and_then(|file| file.take(BASELINE_LIMIT + 1).read_to_end(&mut bytes));
    let size = read.with_context(|| format!("cannot read the baseline {}", path.display()))?;
    ensure!(
        size as u64 <= BASELINE_LIMIT,
        "the baseline {} is larger than {} MB",
        path.display(),
        BASELINE_LIMIT >> 20
    );
    let not_a_report =
        || format!("the baseline {} is not a report from `doorwalker sim --json`", path.display());
    let reports: Vec<Report> =
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).with_context(not_a_report)?;
    ensure!(
        !reports.is_empty() && reports.iter().all(|report| report.games > 0),
        "{}: it holds no runs",
        not_a_report()
    );
    Ok(reports)
}

impl Args {
    fn check_files_differ(&self) -> Result<()> {
        let flags =
            [("--baseline", &self.baseline), ("--record", &self.record), ("--html", &self.html)];
        let files: Vec<_> =
            flags.iter().filter_map(|(flag, path)| Some((flag, path.as_ref()?))).collect();
        for (index, (flag, path)) in files.iter().enumerate() {
            if let Some((earlier, _)) =
                files[..index].iter().find(|(_, other)| is_same_file(path, other))
            {
                bail!(
                    "{flag} would write over {}, the file of {earlier}; give it another",
                    path.display()
                );
            }
        }
        Ok(())
    }

    fn batches(&self, baseline: &[Report]) -> Vec<Batch> {
        let mut batches = Vec::new();
        for &world in WorldId::all() {
            let earlier = |policy| {
                baseline.iter().find(|report| report.world == world.id() && report.policy == policy)
            };
            let in_baseline = Policy::ALL.into_iter().any(|policy| earlier(policy).is_some());
            let wanted = if self.world.is_empty() {
                baseline.is_empty() || in_baseline
            } else {
                self.world.contains(&world)
            };
            let plays = |policy: &Policy| match (self.policy.is_empty(), in_baseline) {
                (false, _) => self.policy.contains(policy),
                (true, true) => earlier(*policy).is_some(),
                (true, false) => *policy != Policy::Search,
            };
            for policy in Policy::ALL.into_iter().filter(|policy| wanted && plays(policy)) {
                let usual = if policy == Policy::Search { SEARCH_GAMES } else { GAMES };
                let (seed, games) =
                    earlier(policy).map_or((1, usual), |report| (report.seed, report.games));
                let setup = self.setup(world, self.seed.unwrap_or(seed));
                batches.push(Batch {
                    setup,
                    policy,
                    games: self.games.or(self.record.as_ref().map(|_| 1)).unwrap_or(games),
                    variants: self.variants(world),
                });
            }
        }
        batches
    }

    fn setup(&self, world: WorldId, seed: u64) -> Setup {
        let blessings = BlessingId::all()
            .iter()
            .copied()
            .filter(|blessing| self.blessing.contains(blessing))
            .collect();
        Setup {
            deck: self.deck,
            blessings,
            fracture: self.fracture,
            without: self.without.clone(),
            ..Setup::new(world, seed)
        }
    }

    fn variants(&self, world: WorldId) -> Vec<Variant> {
        let each = world
            .templates()
            .filter(|_| self.card_effects)
            .map(|card| Variant { name: card.id().to_owned(), without: vec![card] });
        let rewards = world.templates().filter(|card| !card.is_hazard()).collect();
        each.chain(
            (self.card_effects || self.reward_effect)
                .then(|| Variant { name: "(all rewards)".to_owned(), without: rewards }),
        )
        .collect()
    }
}
