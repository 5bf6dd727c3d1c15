//! `doorwalker cards`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::ids;
use crate::content::{Template, WorldId};
use crate::platform::Camera;
use crate::ui::cards::portrait;
use crate::ui::draw::Rgba;
use crate::wording::{self, Detail};

#[derive(clap::Args)]
pub struct Args {
    /// Only this world's cards and the shared ones
    #[arg(long, value_name = "ID", value_parser = ids::world())]
    world: Option<WorldId>,
    /// Draw each face to DIR/WORLD/CARD.png, with no display
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let worlds =
        WorldId::all().iter().copied().filter(|&world| args.world.is_none_or(|only| only == world));
    let mut camera = Camera::default();
    for owner in worlds.map(Some).chain([None]) {
        if let Some(root) = &args.png {
            let folder = root.join(owner.map_or("shared", WorldId::id));
            let count = draw_faces(&mut camera, owner, args.world, &folder)?;
            writeln!(out, "Drew {count} cards in {}", folder.display())?;
            continue;
        }
        writeln!(out, "== {} ==\n", owner.map_or("Shared cards", |world| world.def().meta.name))?;
        for template in Template::all().filter(|template| template.world() == owner) {
            describe(&mut out, template, args.world)?;
        }
    }
    Ok(out.flush()?)
}

/// Draws the cards that `owner` defines as they look in `world`, and returns how many.
fn draw_faces(
    camera: &mut Camera,
    owner: Option<WorldId>,
    world: Option<WorldId>,
    folder: &Path,
) -> Result<usize> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let mut names = Vec::new();
    for template in Template::all().filter(|template| template.world() == owner) {
        let id = template.id().to_lowercase().replace(['\'', '’'], "");
        let words: Vec<_> = id
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let mut name = words.join("-");
        // Ids that differ only in case or punctuation must not share a file.
        while names.contains(&name) {
            name.push('_');
        }
        let path = folder.join(format!("{name}.png"));
        let face = camera.shoot(&portrait(template, owner.or(world)), Rgba([0; 4]));
        face.save(&path).with_context(|| format!("cannot write {}", path.display()))?;
        names.push(name);
    }
    Ok(names.len())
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
