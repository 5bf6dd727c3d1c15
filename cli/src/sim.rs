//! `doorwalker sim`.

mod baseline;
mod walk;

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::value_parser;
use image::codecs::jpeg::JpegEncoder;
use indicatif::{ProgressBar, ProgressStyle};
use strum::VariantArray;

use super::loadout::Loadout;
use super::{Content, ids};
use baseline::Baseline;
use doorwalker_engine::content::{AssetRef, Tables, Template, WorldRef};
use doorwalker_engine::profile::{self, Recording};
use doorwalker_engine::rules::{Session, Setup};
use doorwalker_engine::sim::report::{self, Comparison, Options, Report, Role, Setting};
use doorwalker_engine::sim::{Batch, Manner, Policy, Table, Variant};

/// Enough for an interval of ±5 points at any win rate.
const GAMES: u64 = 400;
const SEARCH_GAMES: u64 = 100;
/// For each reward, when nobody asked for it to be measured.
const REWARD_GAMES: u64 = 1000;
/// Twice the size shown, for dense screens.
const THUMBNAIL: u32 = 128;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("place").args(["world", "walk"]).multiple(true)))]
pub struct Args {
    /// The world to play (repeatable) [default: all]
    #[arg(long, value_name = "ID")]
    world: Vec<String>,
    /// The bot (repeatable) [default: random, discard and greedy]
    #[arg(long, value_parser = ids::policy())]
    policy: Vec<Policy>,
    /// Runs for each world and bot [default: 400, or 100 for search]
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
    /// Also save the run of --seed, by one --policy in one --world or --walk, for `doorwalker replay`; --games then defaults to 1
    #[arg(long, value_name = "FILE", requires_all = ["place", "policy"])]
    record: Option<PathBuf>,
    /// Compare with an earlier --json report, whose worlds, bots, seeds, games and set-up become the defaults
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Measure each of the world's cards, by playing the same seeds without it
    #[arg(long, conflicts_with = "walk")]
    card_effects: bool,
    /// Measure the world's rewards as a whole in the same way
    #[arg(long, conflicts_with = "walk")]
    reward_effect: bool,
    #[command(flatten)]
    loadout: Loadout,
    #[command(flatten)]
    walks: walk::Flags,
    /// Never deal, make or offer this card (repeatable)
    #[arg(long, value_name = "CARD")]
    without: Vec<String>,
}

/// The content with some numbers changed.
pub struct Version {
    pub tables: &'static Tables,
    pub set: Vec<Setting>,
}

pub fn run(args: &Args, content: Content) -> Result<()> {
    compare(args, content, &[])
}

/// Reports on each version, against the content as written; with none, on that content itself.
pub fn compare(args: &Args, content: Content, versions: &[Version]) -> Result<()> {
    let tables = content.tables;
    args.check_files_differ()?;
    let baseline = args.baseline.as_deref().map(|path| Baseline::read(path, tables));
    let baseline = baseline.transpose()?.unwrap_or_default();
    let (batches, manner) = args.batches(tables, &baseline)?;
    let seat = |batch: &Batch| Table::in_manner(batch.setup.clone(), batch.policy, manner);
    ensure!(!batches.is_empty(), "the baseline holds none of this build's worlds");
    if let Some(path) = &args.record {
        let [batch] = &batches[..] else {
            bail!("--record saves one run, so give one --world and one --policy")
        };
        fs::write(path, profile::encode(&record(&batch.setup, &seat(batch))))
            .with_context(|| cannot_write(path))?;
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
    let threads = threads.unwrap_or_else(cores);
    let games = batches.iter().fold(0, |sum: u64, batch| sum.saturating_add(batch.games));
    let bar = ProgressBar::new(games.saturating_mul(1 + versions.len() as u64));
    bar.set_style(ProgressStyle::with_template(
        "{msg:32} {wide_bar} {human_pos}/{human_len} runs, {eta} left",
    )?);
    let worlds = || batches.chunk_by(|a, b| a.setup.world == b.setup.world);
    let play_world = |batches: &[Batch], set: &[Setting]| {
        let play_bot = |batch: &Batch| {
            bar.set_message(format!("{}, {}", tables.id(batch.setup.world), batch.policy.id()));
            let mut report = play(batch, &seat(batch), threads, &|runs| bar.inc(runs));
            report.set = set.to_vec();
            let earlier = baseline.report(&report.world, report.policy, set);
            report.baseline = earlier.map(|earlier| Comparison::between(earlier, &report));
            report
        };
        let mut reports: Vec<_> = batches.iter().map(play_bot).collect();
        report::add_findings(&mut reports, &batches[0].setup);
        reports
    };
    let shows_cards = args.html.is_some() || (!args.json && worlds().count() == 1);
    let mut reports = Vec::new();
    for world in worlds() {
        let mut as_written = play_world(world, &[]);
        for Version { tables, set } in versions {
            // Other numbers leave every id where it was.
            let changed = world.iter().map(|batch| Batch {
                setup: Setup { tables, ..batch.setup.clone() },
                variants: batch.variants.clone(),
                ..*batch
            });
            let changed = play_world(&changed.collect::<Vec<_>>(), set);
            reports.extend(changed.into_iter().zip(&as_written).map(|(report, written)| Report {
                as_written: Some(Comparison::between(written, &report)),
                ..report
            }));
        }
        if versions.is_empty() {
            if shows_cards && !args.card_effects && !args.walks.walk.walk {
                measure_rewards(world, &mut as_written, threads);
            }
            reports.extend(as_written);
        }
    }
    bar.finish_and_clear();

    // The page shows the rules of cards, which are those played only if there is one version.
    let tables = if let [version] = versions { version.tables } else { tables };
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

pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Measures each reward that came up in one world, by the best of its quick bots.
fn measure_rewards(batches: &[Batch], reports: &mut [Report], threads: NonZeroUsize) {
    let quick = batches.iter().zip(reports).rfind(|(batch, _)| batch.policy != Policy::Search);
    let Some((batch, report)) = quick else { return };
    let tables = batch.setup.tables;
    let rewards =
        report.cards.iter().filter(|card| card.role == Role::Reward && card.met + card.offered > 0);
    let cards = rewards.filter_map(|card| tables.find_template(&card.card));
    let batch = Batch {
        setup: batch.setup.clone(),
        policy: batch.policy,
        games: batch.games.min(REWARD_GAMES),
        variants: cards.map(|card| without(tables, card)).collect(),
    };
    report.card_effects.extend(play(&batch, &batch.table(), threads, &|_| ()).card_effects);
}

fn without(tables: &Tables, card: Template) -> Variant {
    Variant { name: card.id(tables).to_owned(), without: vec![card] }
}

/// Plays a batch on some threads, telling `progress` how many more runs are done from time to time.
pub fn play(
    batch: &Batch,
    table: &Table,
    threads: NonZeroUsize,
    progress: &(dyn Fn(u64) + Sync),
) -> Report {
    let (started, next) = (Instant::now(), AtomicU64::new(0));
    let work = || batch.work_at(table, &next, progress);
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
    let picture = doorwalker_pixels::upright(&content.bytes(inset)?)
        .ok()?
        .thumbnail(THUMBNAIL, THUMBNAIL)
        .into_rgb8();
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, 80).encode_image(&picture).ok()?;
    Some(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)))
}

/// The run of a set-up's seed.
fn record(setup: &Setup, table: &Table) -> Recording {
    let mut session = Session::new(table.walk_of(setup.seed).unwrap_or_else(|| setup.clone()));
    table.play(setup.seed, &mut (), |action| {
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

impl Args {
    /// Plays only these worlds, unless a flag says which.
    pub fn default_to(&mut self, worlds: Vec<String>) {
        if self.world.is_empty() && self.baseline.is_none() && !self.walks.walk.walk {
            self.world = worlds;
        }
    }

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

    /// The flags' set-up, with the baseline's wherever they are silent.
    fn setup(
        &self,
        tables: &'static Tables,
        world: WorldRef,
        seed: u64,
        earlier: Option<&Options>,
    ) -> Result<Setup> {
        let build = |loadout: &Loadout, without: &[String]| -> Result<Setup> {
            let without = ids::cards(tables, "--without <CARD>", without)?;
            Ok(Setup { without, ..loadout.setup(tables, world, seed)? })
        };
        let own = build(&self.loadout, &self.without)?;
        let Some(earlier) = earlier else { return Ok(own) };
        let without = if self.without.is_empty() { &earlier.without } else { &self.without };
        build(&self.loadout.or(earlier), without).map_err(|error| {
            let cause = error.to_string();
            anyhow!(
                "cannot repeat the baseline's set-up: {}",
                cause.trim_start_matches("error: ").trim()
            )
        })
    }

    fn batches(
        &self,
        tables: &'static Tables,
        baseline: &Baseline,
    ) -> Result<(Vec<Batch>, Manner)> {
        let is_walk = self.walks.walk.walk;
        ensure!(is_walk || !baseline.has_walks(), "the baseline is a report on Walks; give --walk");
        ensure!(
            !is_walk || baseline.is_empty() || baseline.has_walks(),
            "the baseline is not a report on Walks"
        );
        let finale = tables.walk().map_or("", |(finale, _)| tables.id(finale));
        let earlier = baseline.options(finale, Policy::Search);
        if let Some((setup, manner)) = self.walks.setup(tables, &self.world, earlier)? {
            let without = earlier
                .filter(|_| self.without.is_empty())
                .map_or(&self.without, |one| &one.without);
            let without = ids::cards(tables, "--without <CARD>", without)?;
            let of = |_, seed| Ok(Setup { seed, without: without.clone(), ..setup.clone() });
            return Ok((self.batches_of(tables, setup.world, baseline, of)?, manner));
        }
        let worlds: Vec<WorldRef> =
            self.world.iter().map(|id| ids::world(tables, id)).collect::<Result<_>>()?;
        let mut batches = Vec::new();
        for world in tables.single_worlds() {
            let id = tables.id(world);
            let wanted = if self.world.is_empty() {
                baseline.is_empty() || baseline.has_world(id)
            } else {
                worlds.contains(&world)
            };
            if wanted {
                let of =
                    |policy, seed| self.setup(tables, world, seed, baseline.options(id, policy));
                batches.extend(self.batches_of(tables, world, baseline, of)?);
            }
        }
        Ok((batches, Manner::default()))
    }

    /// One for each bot. `setup` gives that of a bot and a first seed.
    fn batches_of(
        &self,
        tables: &Tables,
        world: WorldRef,
        baseline: &Baseline,
        setup: impl Fn(Policy, u64) -> Result<Setup>,
    ) -> Result<Vec<Batch>> {
        let earlier = |policy| baseline.report(tables.id(world), policy, &[]);
        let plays = |policy: &Policy| match (
            self.policy.is_empty(),
            baseline.has_world(tables.id(world)),
        ) {
            (false, _) => self.policy.contains(policy),
            (true, true) => earlier(*policy).is_some(),
            (true, false) => *policy != Policy::Search,
        };
        let batch = |policy| {
            let usual = if policy == Policy::Search { SEARCH_GAMES } else { GAMES };
            let (seed, games) =
                earlier(policy).map_or((1, usual), |report| (report.seed, report.games));
            Ok(Batch {
                setup: setup(policy, self.seed.unwrap_or(seed))?,
                policy,
                games: self.games.or(self.record.as_ref().map(|_| 1)).unwrap_or(games),
                variants: self.variants(tables, world),
            })
        };
        Policy::VARIANTS.iter().copied().filter(plays).map(batch).collect()
    }

    fn variants(&self, tables: &Tables, world: WorldRef) -> Vec<Variant> {
        let each = tables
            .templates_of(Some(world))
            .filter(|_| self.card_effects)
            .map(|card| without(tables, card));
        let rewards = tables.templates_of(Some(world)).filter(|card| !card.is_hazard()).collect();
        each.chain(
            (self.card_effects || self.reward_effect)
                .then(|| Variant { name: "(all rewards)".to_owned(), without: rewards }),
        )
        .collect()
    }
}
