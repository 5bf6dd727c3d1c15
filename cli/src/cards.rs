//! `doorwalker cards`.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Content, ids};
use doorwalker_engine::content::{Tables, Template, WorldRef};
use doorwalker_engine::wording::{self, Detail};
use doorwalker_game::platform::Camera;
use doorwalker_game::ui::cards::portrait;
use doorwalker_game::ui::draw::Rgba;

/// In characters, each of up to 4 bytes.
const LONGEST_NAME: usize = 56;

#[derive(clap::Args)]
pub struct Args {
    /// Only this world's cards and the shared ones
    #[arg(long, value_name = "ID")]
    world: Option<String>,
    /// Draw each face to DIR/WORLD/CARD.png, with no display
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
}

pub fn run(args: &Args, content: Content) -> Result<()> {
    let (tables, mut out) = (content.tables, io::BufWriter::new(io::stdout().lock()));
    let only: Option<WorldRef> =
        args.world.as_ref().map(|id| ids::find(tables, "--world <ID>", id)).transpose()?;
    let worlds = tables.all().filter(|&world| only.is_none_or(|only| only == world));
    let mut camera = Camera::new(content);
    for owner in worlds.map(Some).chain([None]) {
        if let Some(root) = &args.png {
            let folder = root.join(owner.map_or("shared", |world| tables.id(world)));
            let count = draw_faces(tables, &mut camera, owner, only, &folder)?;
            writeln!(out, "Drew {count} cards in {}", folder.display())?;
            continue;
        }
        writeln!(out, "== {} ==\n", owner.map_or("Shared cards", |world| tables[world].meta.name))?;
        tables
            .templates_of(owner)
            .try_for_each(|template| describe(tables, &mut out, template, only))?;
    }
    Ok(out.flush()?)
}

/// Describes the card with this id and, given a path, draws its face there.
pub fn show(content: Content, id: &str, png: Option<&Path>, out: &mut impl Write) -> Result<()> {
    let tables = content.tables;
    let card = ids::card(tables, "<CARD>", id)?;
    describe(tables, out, card, None)?;
    png.map_or(Ok(()), |path| {
        draw_face(tables, &mut Camera::new(content), card, card.world(tables), path)
    })
}

fn draw_face(
    tables: &'static Tables,
    camera: &mut Camera,
    card: Template,
    world: Option<WorldRef>,
    path: &Path,
) -> Result<()> {
    let face = camera.shoot(&portrait(tables, card, world), Rgba([0; 4]));
    face.save_with_format(path, image::ImageFormat::Png)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Draws the cards that `owner` defines as they look in `world`, and returns how many.
fn draw_faces(
    tables: &'static Tables,
    camera: &mut Camera,
    owner: Option<WorldRef>,
    world: Option<WorldRef>,
    folder: &Path,
) -> Result<usize> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let mut names = HashMap::new();
    for template in tables.templates_of(owner) {
        let id = template.id(tables).to_lowercase().replace(['\'', '’'], "");
        let words: Vec<_> = id
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        // A file name has at most 255 bytes, and an id need have no letter.
        let mut name: String = words.join("-").chars().take(LONGEST_NAME).collect();
        if name.is_empty() {
            name = "card".to_owned();
        }
        // Ids that differ only in case or punctuation must not share a file.
        let earlier = names.entry(name.clone()).or_insert(0);
        name += &match *earlier {
            0..4 => "_".repeat(*earlier),
            _ => format!("_{earlier}"),
        };
        *earlier += 1;
        draw_face(tables, camera, template, owner.or(world), &folder.join(format!("{name}.png")))?;
    }
    Ok(names.values().sum())
}

fn describe(
    tables: &'static Tables,
    out: &mut impl Write,
    template: Template,
    world: Option<WorldRef>,
) -> io::Result<()> {
    let id = if template.id(tables) == template.name(tables) {
        String::new()
    } else {
        format!(" (id: {})", template.id(tables))
    };
    let mut traits = vec![
        match template {
            Template::Player(card) => {
                format!("player card, {} energy", wording::printed_energy(&tables[card]))
            }
            Template::Hazard(card) => format!("hazard, cost {}", tables[card].cost),
        },
        wording::rarity(template.rarity(tables)).to_lowercase(),
    ];
    traits.extend(
        template
            .keywords(tables)
            .iter()
            .map(|value| wording::keyword_label(tables, value.keyword, value.value).to_string()),
    );
    writeln!(out, "{}{id}  [{}]", template.name(tables), traits.join(", "))?;
    for line in wording::card_rules(tables, template, world, Detail::Full) {
        writeln!(out, "    {}", line.headed())?;
    }
    if let Some(better) = template.upgraded(tables) {
        writeln!(out, "    Upgrades to {}.", better.name(tables))?;
    }
    if let Some(flavour) = template.flavour(tables) {
        writeln!(out, "    \"{flavour}\"")?;
    }
    writeln!(out)
}
