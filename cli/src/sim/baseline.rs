//! An earlier report, whose runs are to be played again.

use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use doorwalker_engine::content::{Named, Renames, Tables};
use doorwalker_engine::sim::Policy;
use doorwalker_engine::sim::report::{Options, Report, Setting};

const LIMIT: u64 = 64 << 20;

/// Empty when none was given.
#[derive(Default)]
pub struct Baseline(Vec<Report>);

impl Baseline {
    pub fn read(path: &Path, tables: &Tables) -> Result<Self> {
        let mut bytes = Vec::new();
        let read =
            fs::File::open(path).and_then(|file| file.take(LIMIT + 1).read_to_end(&mut bytes));
        let size = read.with_context(|| format!("cannot read the baseline {}", path.display()))?;
        ensure!(
            size as u64 <= LIMIT,
            "the baseline {} is larger than {} MB",
            path.display(),
            LIMIT >> 20
        );
        let not_a_report = || {
            format!("the baseline {} is not a report from `doorwalker sim --json`", path.display())
        };
        let mut reports: Vec<Report> = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
            .with_context(not_a_report)?;
        ensure!(
            !reports.is_empty() && reports.iter().all(|report| report.games > 0),
            "{}: it holds no runs",
            not_a_report()
        );
        let renames = Renames::of(tables);
        for Report { world, options, .. } in &mut reports {
            ensure!(
                options.fracture <= 5 || options.walk.is_some(),
                "{}: there is no such Fracture level",
                not_a_report()
            );
            renames.ids(Named::World, [world]);
            renames.ids(Named::Deck, [&mut options.deck]);
            renames.ids(Named::Blessing, &mut options.blessings);
            renames.ids(Named::Card, &mut options.without);
            if let Some(walk) = &mut options.walk {
                renames.ids(Named::World, &mut walk.worlds);
                renames.ids(Named::Traveller, &mut walk.traveller);
            }
        }
        Ok(Self(reports))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_world(&self, world: &str) -> bool {
        self.0.iter().any(|report| report.world == world)
    }

    pub fn has_walks(&self) -> bool {
        self.0.iter().any(|report| report.walks.is_some())
    }

    /// The report of this world and bot: the one with these numbers set, if there are several.
    pub fn report(&self, world: &str, policy: Policy, set: &[Setting]) -> Option<&Report> {
        let reports =
            self.0.iter().filter(|report| report.world == world && report.policy == policy);
        reports.min_by_key(|report| report.set != set)
    }

    /// The set-up of this world and bot, or of what is nearest to them.
    pub fn options(&self, world: &str, policy: Policy) -> Option<&Options> {
        let nearest =
            self.0.iter().min_by_key(|report| (report.world != world, report.policy != policy));
        nearest.map(|report| &report.options)
    }
}
