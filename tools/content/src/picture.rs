//! `cargo content add-picture`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use doorwalker_codegen::manifest::{INSET_SIZE, read_manifest};
use doorwalker_codegen::{compile, scaffold};
use doorwalker_pixels::Fault;
use image::imageops::FilterType;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use jsonc_parser::{ParseOptions, json};

use crate::checking::cache;
use crate::{Project, saving};

/// In pixels: more than any phone's camera gives.
const LONGEST_SIDE: u32 = 16_384;
const QUALITY: f32 = 80.0;

#[derive(clap::Args)]
pub struct Args {
    /// A PNG, JPEG or WebP of any size. Its middle square is used
    file: PathBuf,
    #[command(flatten)]
    project: Project,
    /// The id of the card that is to show it
    #[arg(long)]
    card: String,
}

pub fn run(Args { file, project, card }: Args) -> Result<()> {
    let root = project.root()?;
    let found = compile(&root, cache().as_deref()).whereabouts(&card);
    let cards_file = found.with_context(|| format!("no card has the id `{card}`"))?.0.file;
    let world = cards_file.strip_prefix("content/worlds/").and_then(|rest| rest.split_once('/'));
    let theme = world.map_or("shared", |(world, _)| world);
    let (folder, listed) = (format!("assets/themes/{theme}/"), read_manifest(&root, theme)?);
    let webp = inset_of(&file).with_context(|| format!("cannot use {}", file.display()))?;

    // No picture is ever written over.
    let stem = scaffold::file_stem(&card);
    let stems = (1..).map(|n| if n == 1 { stem.clone() } else { format!("{stem}-{n}") });
    let mut names =
        stems.map(|stem| (format!("{theme}-inset-{stem}"), format!("insets/{stem}.webp")));
    let is_free = |(key, name): &(String, String)| {
        listed.iter().all(|asset| asset.key != *key && asset.file != *name)
            && !root.join(&folder).join(name).exists()
    };
    let (key, name) = names.find(is_free).expect("there is no end of names");

    let (path, manifest) = (root.join(&folder).join(&name), format!("{folder}manifest.json"));
    let written =
        fs::create_dir_all(root.join(&folder).join("insets")).and_then(|()| fs::write(&path, webp));
    written.with_context(|| format!("cannot write {folder}{name}"))?;
    let rewrite = |file: &str, text: &str| {
        let json = CstRootNode::parse(text, &ParseOptions::default())?;
        let top = json.object_value().context("it is not an object")?;
        if file == manifest {
            top.object_value_or_set("assets")
                .append(&key, json!({ "file": (name.as_str()), "role": "inset" }));
        } else {
            set_inset(
                &definition(&top, &card).with_context(|| format!("it does not define `{card}`"))?,
                &key,
            );
        }
        Ok(json.to_string())
    };
    saving::all_or_none(&root, [&manifest, &cards_file], rewrite, &[])
        .inspect_err(|_| _ = fs::remove_file(&path))?;
    Ok(writeln!(io::stdout(), "Wrote {folder}{name}, and gave it to `{card}` as `{key}`.")?)
}

fn inset_of(file: &Path) -> Result<Vec<u8>> {
    let picture = doorwalker_pixels::decode_whole(&fs::read(file)?, LONGEST_SIDE).map_err(
        |fault| match fault {
            Fault::TooLarge(fault) => anyhow!("it {fault}"),
            Fault::Unreadable(fault) | Fault::Damaged(fault) => anyhow!(fault),
        },
    )?;
    let ((width, height), side) = (INSET_SIZE, picture.width().min(picture.height()));
    let square =
        picture.crop_imm((picture.width() - side) / 2, (picture.height() - side) / 2, side, side);
    let fitted = square.resize_exact(width, height, FilterType::CatmullRom).into_rgba8();
    Ok(webp::Encoder::from_rgba(&fitted, width, height).encode(QUALITY).to_vec())
}

/// The fields of a card, or of an upgrade.
fn definition(file: &CstObject, card: &str) -> Option<CstObject> {
    let cards = file.object_value("cardTemplates")?;
    cards
        .object_value(card)
        .or_else(|| cards.object_value(card.strip_suffix('+')?)?.object_value("upgrade"))
}

fn set_inset(card: &CstObject, key: &str) {
    let value = CstInputValue::from(key);
    match card.get("insetKey") {
        Some(field) => field.set_value(value),
        None => {
            _ = card.insert(
                card.get("name").map_or(0, |name| name.property_index() + 1),
                "insetKey",
                value,
            )
        }
    }
}
