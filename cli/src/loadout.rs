//! The flags that say what a run sets out with, for a person or a bot.

use anyhow::{Context, Result};
use doorwalker_engine::content::{BlessingEffect, BlessingRef, Tables, WorldRef};
use doorwalker_engine::rules::Setup;
use doorwalker_engine::sim::report::Options;

use crate::ids;

#[derive(clap::Args, PartialEq, Default, Clone)]
pub struct Loadout {
    /// The starter deck [default: starter]
    #[arg(long, value_name = "ID")]
    deck: Option<String>,
    /// An active blessing (repeatable)
    #[arg(long, value_name = "ID")]
    blessing: Vec<String>,
    /// The Fracture level [default: 0]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=5))]
    fracture: Option<u8>,
}

impl Loadout {
    /// With an earlier report's choice for each flag that was not given.
    pub fn or(&self, earlier: &Options) -> Self {
        let blessings = if self.blessing.is_empty() { &earlier.blessings } else { &self.blessing };
        Self {
            deck: self.deck.clone().or(Some(earlier.deck.clone())),
            blessing: blessings.clone(),
            fracture: self.fracture.or(Some(earlier.fracture)),
        }
    }

    pub fn setup(&self, tables: &'static Tables, world: WorldRef, seed: u64) -> Result<Setup> {
        let blessings = self.blessing.iter().map(|id| ids::find(tables, "--blessing <ID>", id));
        let mut blessings: Vec<BlessingRef> = blessings.collect::<Result<_>>()?;
        // In the order in which the game switches them on.
        blessings.sort_unstable();
        blessings.dedup();
        let is_deck = |&&blessing: &&BlessingRef| {
            matches!(tables[blessing].effect, BlessingEffect::StarterDeckOverride { .. })
        };
        let decks = blessings
            .iter()
            .filter(is_deck)
            .map(|&blessing| format!("--blessing {}", tables.id(blessing)));
        let deck = self.deck.as_ref().map(|id| ids::find(tables, "--deck <ID>", id)).transpose()?;
        let own_deck = self.deck.iter().filter(|_| deck != Some(tables.built_in.starter_deck));
        if let [one, other, ..] =
            &own_deck.map(|id| format!("--deck {id}")).chain(decks).collect::<Vec<_>>()[..]
        {
            return Err(ids::misuse(format!(
                "{one} and {other} each give a starter deck; keep one of them"
            )));
        }
        let setup = Setup::new(tables, world, seed);
        Ok(Setup {
            deck: deck.unwrap_or(setup.deck),
            blessings,
            fracture: self.fracture.unwrap_or(0),
            ..setup
        })
    }
}

#[derive(clap::Args, Clone)]
pub struct WalkArgs {
    /// A Walk: three worlds and the finale with one deck, with every world open
    #[arg(long, conflicts_with_all = ["deck", "blessing", "fracture"])]
    pub walk: bool,
    /// Who makes the Walk, locked or not
    #[arg(long, value_name = "ID", requires = "walk")]
    pub traveller: Option<String>,
    /// The level of the Walk [default: 0]
    #[arg(long, value_name = "N", requires = "walk", value_parser = clap::value_parser!(u8).range(0..=10))]
    pub level: Option<u8>,
}

impl WalkArgs {
    /// None without `--walk`. With no `--traveller`, the first makes it.
    pub fn setup(&self, tables: &'static Tables, seed: u64) -> Result<Option<Setup>> {
        if !self.walk {
            return Ok(None);
        }
        let named = self.traveller.as_ref().map(|id| ids::find(tables, "--traveller <ID>", id));
        let traveller = named.transpose()?.or(tables.all().next());
        let setup = traveller.and_then(|traveller| Setup::walk(tables, traveller, seed));
        let setup = setup.context("this content has no Walk, which would be in content/walk")?;
        let (level, levels) = (self.level.unwrap_or(0), tables[setup.world].meta.fractures.len());
        if usize::from(level) > levels {
            return Err(ids::misuse(format!("--level is {level}, and the Walk has {levels}")));
        }
        Ok(Some(Setup { fracture: level, ..setup }))
    }
}
