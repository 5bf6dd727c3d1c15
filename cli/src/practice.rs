//! The flags that start a practice run, in the window or as text.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, ensure};

use super::ids;
use super::loadout::{Loadout, WalkArgs};
use doorwalker_engine::content::Tables;
use doorwalker_engine::rules::{ACTS, HAND_LIMIT, HAND_SIZE, Setup};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("place").arg("walk")))]
pub struct PracticeArgs {
    /// Go straight to a practice run of this world, locked or not
    #[arg(long, value_name = "ID", group = "place")]
    world: Option<String>,
    #[command(flatten)]
    walk: WalkArgs,
    /// The same seed and the same choices give the same run [default: random]
    #[arg(long, value_name = "N", requires = "place")]
    seed: Option<u64>,
    /// Begin with this act
    #[arg(long, value_name = "N", requires = "world", value_parser = clap::value_parser!(u8).range(1..=ACTS.into()))]
    act: Option<u8>,
    /// Add this card to the first hand, with the energy to play it (repeatable)
    #[arg(long, value_name = "CARD", requires = "place")]
    hand: Vec<String>,
    #[command(flatten)]
    loadout: Loadout,
}

impl PracticeArgs {
    /// None without `--world` or `--walk`.
    pub fn setup(&self, tables: &'static Tables) -> Result<Option<Setup>> {
        let room = HAND_LIMIT - usize::from(HAND_SIZE);
        ensure!(
            self.hand.len() <= room,
            "--hand was given {} times, and the first hand has room for {room} more cards",
            self.hand.len()
        );
        // Nine digits are short enough to read out.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let hand = ids::cards(tables, "--hand <CARD>", &self.hand)?;
        if let Some(setup) = self.walk.setup(tables, seed)? {
            return Ok(Some(Setup { hand, ..setup }));
        }
        let Some(world) = &self.world else {
            let misuse = || {
                ids::misuse(
                    "--deck, --blessing and --fracture are for a practice run, so give --world"
                        .to_owned(),
                )
            };
            return if self.loadout == Loadout::default() { Ok(None) } else { Err(misuse()) };
        };
        let setup = self.loadout.setup(tables, ids::world(tables, world)?, seed)?;
        Ok(Some(Setup { act: self.act.unwrap_or(1), hand, ..setup }))
    }
}
