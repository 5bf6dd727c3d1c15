//! `doorwalker sim`.

use std::fs;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::value_parser;
use image::codecs::jpeg::JpegEncoder;
use indicatif::{ProgressBar, ProgressStyle};
use strum::VariantArray;

use super::loadout::Loadout;
use super::{Content, ids};
use doorwalker_engine::content::{AssetRef, Tables, WorldRef};
use doorwalker_engine::profile::{self, Recording};
use doorwalker_engine::rules::{Session, Setup};
use doorwalker_engine::sim::report::{self, Report};
use doorwalker_engine::sim::{Batch, Policy, Table, Variant};

/// Enough for an interval of ±2 points at any win rate.
const GAMES: u64 = 2500;
const SEARCH_GAMES: u64 = 100;
/// Twice the size shown, for dense screens.
const THUMBNAIL: u32 = 128;
const BASELINE_LIMIT: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The world to play (repeatable) [default: all]
    #[arg(long, value_name = "ID")]
    world: Vec<String>,
    /// The bot (repeatable) [default: random, discard and greedy]
    #[arg(long, value_parser = ids::policy())]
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
    #[command(flatten)]
    loadout: Loadout,
    /// Never deal, make or offer this card (repeatable)
    #[arg(long, value_name = "CARD")]
    without: Vec<String>,
}

pub fn run(args: &Args, content: Content) -> Result<()> {
    let tables = content.tables;
    args.check_files_differ()?;
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?.unwrap_or_default();
    let batches = args.batches(tables, &baseline)?;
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
            bar.set_message(format!("{}, {}", tables.id(batch.setup.world), batch.policy.id()));
            let mut report = play(batch, threads, &|runs| bar.inc(runs));
            report.compare_with(&baseline);
            reports.push(report);
        }
        report::add_findings(&mut reports[first..], &world[0].setup);
    }
    bar.finish_and_clear();

    if let Some(path) = &args.html {
        fs::write(path, report::html(tables, &reports, &|inset| thumbnail(content, inset)))
            .with_context(|| cannot_write(path))?;
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&reports)?)?;
    } else {
        report::write_table(tables, &reports, &mut out)?;
    }
    Ok(out.flush()?)
}

/// Plays a batch on some threads, telling `progress` how many more runs are done from time to time.
fn play(batch: &Batch, threads: NonZeroUsize, progress: &(dyn Fn(u64) + Sync)) -> Report {
    let (started, next) = (Instant::now(), AtomicU64::new(0));
    let work = || batch.work(&next, progress);
    let tally = thread::scope(|scope| {
        // If the system has no more threads to give, the rest of them do the work.
        let helpers: Vec<_> = (1..threads.get())
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        helpers.into_iter().fold(work(), |all, helper| {
            all.merge(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    });
    Report::of(batch, &tally, started.elapsed())
}

/// A card's picture as a `data:` URL.
fn thumbnail(content: Content, inset: AssetRef) -> Option<String> {
    let picture = image::load_from_memory(&content.bytes(inset)?)
        .ok()?
        .thumbnail(THUMBNAIL, THUMBNAIL)
        .into_rgb8();
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, 80).encode_image(&picture).ok()?;
    Some(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)))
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

    fn batches(&self, tables: &'static Tables, baseline: &[Report]) -> Result<Vec<Batch>> {
        let worlds: Vec<WorldRef> = self
            .world
            .iter()
            .map(|id| ids::find(tables, "--world <ID>", id))
            .collect::<Result<_>>()?;
        let without = ids::cards(tables, "--without <CARD>", &self.without)?;
        let mut batches = Vec::new();
        for world in tables.all::<WorldRef>() {
            let earlier = |policy| {
                baseline
                    .iter()
                    .find(|report| report.world == tables.id(world) && report.policy == policy)
            };
            let in_baseline =
                Policy::VARIANTS.iter().copied().any(|policy| earlier(policy).is_some());
            let wanted = if self.world.is_empty() {
                baseline.is_empty() || in_baseline
            } else {
                worlds.contains(&world)
            };
            let plays = |policy: &Policy| match (self.policy.is_empty(), in_baseline) {
                (false, _) => self.policy.contains(policy),
                (true, true) => earlier(*policy).is_some(),
                (true, false) => *policy != Policy::Search,
            };
            for policy in Policy::VARIANTS.iter().copied().filter(|policy| wanted && plays(policy))
            {
                let usual = if policy == Policy::Search { SEARCH_GAMES } else { GAMES };
                let (seed, games) =
                    earlier(policy).map_or((1, usual), |report| (report.seed, report.games));
                let setup = self.loadout.setup(tables, world, self.seed.unwrap_or(seed))?;
                batches.push(Batch {
                    setup: Setup { without: without.clone(), ..setup },
                    policy,
                    games: self.games.or(self.record.as_ref().map(|_| 1)).unwrap_or(games),
                    variants: self.variants(tables, world),
                });
            }
        }
        Ok(batches)
    }

    fn variants(&self, tables: &Tables, world: WorldRef) -> Vec<Variant> {
        let each = tables
            .templates_of(Some(world))
            .filter(|_| self.card_effects)
            .map(|card| Variant { name: card.id(tables).to_owned(), without: vec![card] });
        let rewards = tables.templates_of(Some(world)).filter(|card| !card.is_hazard()).collect();
        each.chain(
            (self.card_effects || self.reward_effect)
                .then(|| Variant { name: "(all rewards)".to_owned(), without: rewards }),
        )
        .collect()
    }
}
