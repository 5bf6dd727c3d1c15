//! `doorwalker cards`.

use std::io::{self, Write};

use anyhow::Result;

use super::ids;
use crate::content::{Template, WorldId};
use crate::wording::{self, Detail};

#[derive(clap::Args)]
pub struct Args {
    /// Only this world's cards and the shared ones
    #[arg(long, value_name = "ID", value_parser = ids::world())]
    world: Option<WorldId>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let worlds =
        WorldId::all().iter().copied().filter(|&world| args.world.is_none_or(|only| only == world));
    for owner in worlds.map(Some).chain([None]) {
        writeln!(out, "== {} ==\n", owner.map_or("Shared cards", |world| world.def().meta.name))?;
        for template in Template::all().filter(|template| template.world() == owner) {
            describe(&mut out, template, args.world)?;
        }
    }
    Ok(out.flush()?)
}

fn describe(out: &mut impl Write, template: Template, world: Option<WorldId>) -> io::Result<()> {
    let id = if template.id() == template.name() {
        String::new()
    } else {
        format!(" (id: {})", template.id())
    };
    let mut traits = vec![
        match template {
            Template::Player(card) => format!("player card, {} energy", card.def().energy_cost),
            Template::Hazard(card) => format!("hazard, cost {}", card.def().cost),
        },
        wording::rarity(template.rarity()).to_lowercase(),
    ];
    traits.extend(
        template
            .keywords()
            .iter()
            .map(|value| wording::keyword_label(value.keyword, value.value).to_string()),
    );
    writeln!(out, "{}{id}  [{}]", template.name(), traits.join(", "))?;
    for line in wording::card_rules(template, world, Detail::Full) {
        writeln!(out, "    {}", line.headed())?;
    }
    writeln!(out)
}
