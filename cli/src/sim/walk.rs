//! The flags of `sim --walk`.

use anyhow::Result;
use doorwalker_engine::content::{Tables, WorldRef};
use doorwalker_engine::rules::Setup;
use doorwalker_engine::sim::report::Options;
use doorwalker_engine::sim::{Draft, Manner};

use crate::ids;
use crate::loadout::WalkArgs;

#[derive(clap::Args)]
#[group(skip)]
#[command(
    mut_arg("traveller", |arg| arg.help("Who makes the Walks [default: each in turn, by the seed]")),
    mut_arg("walk", |arg| arg.help("Play Walks: three worlds and the finale with one deck. --world then limits the open worlds")),
)]
pub struct Flags {
    #[command(flatten)]
    pub walk: WalkArgs,
    /// Who makes the deck choices of a Walk [default: bot]
    #[arg(long, requires = "walk", value_parser = ids::variant::<Draft>())]
    draft: Option<Draft>,
}

impl Flags {
    /// None without `--walk`. An earlier report's choice stands for each flag that was not given.
    pub fn setup(
        &self,
        tables: &'static Tables,
        worlds: &[String],
        earlier: Option<&Options>,
    ) -> Result<Option<(Setup, Manner)>> {
        let (mut args, mut worlds, mut draft) = (self.walk.clone(), worlds, self.draft);
        if let Some((options, walk)) = earlier.and_then(|one| Some((one, one.walk.as_ref()?))) {
            args.traveller = args.traveller.or(walk.traveller.clone());
            args.level = args.level.or(Some(options.fracture));
            draft = draft.or(Some(walk.draft));
            worlds = if worlds.is_empty() { &walk.worlds } else { worlds };
        }
        let Some(mut setup) = args.setup(tables, 0)? else { return Ok(None) };
        let open: Vec<_> = worlds.iter().map(|id| walkable(tables, id)).collect::<Result<_>>()?;
        for journey in setup.walk.iter_mut() {
            journey.worlds.retain(|world| open.is_empty() || open.contains(world));
        }
        let every_traveller = args.traveller.is_none();
        Ok(Some((setup, Manner { draft: draft.unwrap_or_default(), every_traveller })))
    }
}

fn walkable(tables: &Tables, id: &str) -> Result<WorldRef> {
    let world: WorldRef = ids::find(tables, "--world <ID>", id)?;
    if tables[world].route.is_some() {
        return Ok(world);
    }
    let others: Vec<_> = tables.walkable_worlds().map(|world| tables.id(world)).collect();
    Err(ids::misuse(format!("no Door of a Walk leads to {id}; there are {}", others.join(", "))))
}
