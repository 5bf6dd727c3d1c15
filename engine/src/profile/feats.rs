//! Which feats a run earns, and how near the others are (M1, M2).

use super::{Progress, Summary, WorldRecord};
use crate::content::Tables;
use crate::content::{CardStat, Comparison, Condition, FeatRef, ProfileStat, RunOutcome, RunStat};
use crate::rules::Setup;

/// How near a feat is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Standing {
    /// With the fragments that it paid.
    Earned(u16),
    /// A count over all runs.
    Counted {
        have: u32,
        need: u32,
    },
    /// The nearest that one run has come, of those that met the feat's other conditions.
    Closest {
        stat: RunStat,
        op: Comparison,
        have: u32,
        need: u32,
    },
    Untried,
}

impl Standing {
    /// A numerator and a denominator.
    pub fn share(self) -> (u32, u32) {
        match self {
            Self::Earned(_) => (1, 1),
            Self::Untried => (0, 1),
            Self::Closest { op: Comparison::Lte, have, need, .. } => (need.min(have), have.max(1)),
            Self::Counted { have, need } | Self::Closest { have, need, .. } => {
                (have.min(need), need.max(1))
            }
        }
    }
}

fn run_stat(stat: RunStat, setup: &Setup, run: &Summary) -> u32 {
    match stat {
        RunStat::Turns => run.turns,
        RunStat::CardsPlayed => run.cards_played,
        RunStat::DamageTaken => run.damage_taken,
        RunStat::HazardsCleared => run.hazards_cleared,
        RunStat::HazardsDiscarded => run.hazards_discarded,
        RunStat::FinalHp => run.hp.into(),
        RunStat::Act => run.act.into(),
        RunStat::FractureLevel => setup.fracture.into(),
        RunStat::Stage => run.walk.map_or(0, |walk| walk.stage.into()),
        RunStat::WalkersCleared => run.walk.map_or(0, |walk| walk.walkers_cleared.into()),
        RunStat::Keepsakes => run.walk.map_or(0, |walk| walk.keepsakes.into()),
        RunStat::Score => run.walk.map_or(0, |walk| walk.score),
    }
}

/// The condition that a feat's progress is shown by: its last that compares a number.
fn measure(tables: &Tables, feat: FeatRef) -> Option<&'static Condition> {
    tables[feat].conditions.iter().rfind(|condition| {
        !matches!(
            condition,
            Condition::Outcome { .. } | Condition::World { .. } | Condition::Traveller { .. }
        )
    })
}

impl Progress {
    pub fn standing(&self, tables: &Tables, feat: FeatRef) -> Standing {
        if let Some(&paid) = self.feats.get(tables.id(feat)) {
            return Standing::Earned(paid);
        }
        let standing = measure(tables, feat).and_then(|condition| match *condition {
            Condition::Run { stat, op, value } => Some(Standing::Closest {
                stat,
                op,
                have: *self.closest.get(tables.id(feat))?,
                need: value,
            }),
            _ => match self.lifetime(tables, condition)? {
                (have, Comparison::Gte, need) => {
                    Some(Standing::Counted { have: have.min(need), need })
                }
                _ => None,
            },
        });
        standing.unwrap_or(Standing::Untried)
    }

    /// For a condition on all runs: its statistic, its test and the value to test against.
    fn lifetime(&self, tables: &Tables, condition: &Condition) -> Option<(u32, Comparison, u32)> {
        match *condition {
            Condition::Profile { stat, world, op, value } => {
                let part = |record: &WorldRecord| match stat {
                    ProfileStat::Runs => record.runs,
                    ProfileStat::Wins => record.wins,
                    ProfileStat::WorldsWon => record.wins.min(1),
                };
                let of = |world| part(&self.world(tables, world));
                // The Walk has a record, but is no world.
                let finale = tables.walk().filter(|_| stat == ProfileStat::WorldsWon);
                let all = || self.total(part) - finale.map_or(0, |(finale, _)| of(finale));
                Some((world.map_or_else(all, of), op, value))
            }
            Condition::Card { stat, template, op, value } => {
                let card = self.card(tables, template.into());
                let have = match stat {
                    CardStat::Met => card.met,
                    CardStat::Cleared => card.cleared,
                    CardStat::DiedTo => card.died_to,
                };
                Some((have, op, value))
            }
            _ => None,
        }
    }

    fn holds(&self, condition: &Condition, setup: &Setup, run: &Summary) -> bool {
        match *condition {
            Condition::Outcome { value } => (value == RunOutcome::Won) == run.is_won(),
            Condition::World { world } => world == setup.world,
            Condition::Traveller { traveller } => {
                setup.walk.as_ref().is_some_and(|journey| journey.traveller == traveller)
            }
            Condition::Run { stat, op, value } => op.holds(run_stat(stat, setup, run), value),
            Condition::Profile { .. } | Condition::Card { .. } => self
                .lifetime(setup.tables, condition)
                .is_some_and(|(have, op, value)| op.holds(have, value)),
        }
    }

    /// Keeps the nearer of this and what an unearned feat had.
    pub(super) fn come_close(&mut self, tables: &Tables, feat: &str, have: u32) {
        if self.feats.contains_key(feat) {
            return;
        }
        let closest = self.closest.entry(feat.to_owned()).or_insert(have);
        if let Some(&Condition::Run { op, .. }) =
            tables.find::<FeatRef>(feat).and_then(|feat| measure(tables, feat))
            && op.holds(have, *closest)
        {
            *closest = have;
        }
    }

    /// Pays and returns the feats that a run earns, once it is in the records.
    pub(super) fn award(&mut self, setup: &Setup, run: &Summary) -> Vec<FeatRef> {
        let mut earned = Vec::new();
        for feat in setup.tables.all::<FeatRef>() {
            if run.is_conceded() || self.feats.contains_key(setup.tables.id(feat)) {
                continue;
            }
            let unmet: Vec<_> = setup.tables[feat]
                .conditions
                .iter()
                .filter(|one| !self.holds(one, setup, run))
                .collect();
            match unmet[..] {
                [] => {
                    self.feats
                        .insert(setup.tables.id(feat).to_owned(), setup.tables[feat].fragments);
                    self.closest.remove(setup.tables.id(feat));
                    earned.push(feat);
                }
                [only @ &Condition::Run { stat, .. }]
                    if Some(only) == measure(setup.tables, feat) =>
                {
                    self.come_close(
                        setup.tables,
                        setup.tables.id(feat),
                        run_stat(stat, setup, run),
                    );
                }
                _ => {}
            }
        }
        earned
    }
}
