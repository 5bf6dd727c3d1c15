//! `cargo content add-picture`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use doorwalker_codegen::editor::IdKind;
use doorwalker_codegen::manifest::{INSET_SIZE, ListedAsset, read_manifest};
use doorwalker_codegen::{Compilation, Severity, compile, scaffold, world_of_path, written_in};
use doorwalker_pixels::Fault;
use image::imageops::FilterType;
use jsonc_parser::cst::{CstInputValue, CstObject, CstObjectProp, CstRootNode};
use jsonc_parser::{ParseOptions, json};

use crate::checking::cache;
use crate::{Project, saving};

/// In pixels: more than any phone's camera gives.
const LONGEST_SIDE: u32 = 16_384;
const QUALITY: f32 = 80.0;
/// Where the pictures go that no card shows any more. Nothing reads it.
const REPLACED: &str = "assets/replaced";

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
    let compilation = compile(&root, cache().as_deref());
    let found = compilation.whereabouts(&card);
    let cards_file = found.with_context(|| format!("no card has the id `{card}`"))?.0.file;
    let theme = world_of_path(&cards_file).unwrap_or("shared");
    let (folder, listed) = (format!("assets/themes/{theme}/"), read_manifest(&root, theme)?);
    let webp = inset_of(&file).with_context(|| format!("cannot use {}", file.display()))?;

    let old = only_shown_by(&card, &cards_file, &compilation);
    let old = listed.iter().find(|asset| Some(&asset.key) == old.as_ref());
    let moves = old.map_or(Ok(Vec::new()), |old| set_aside(&root, theme, old, &listed))?;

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
            let assets = top.object_value_or_set("assets");
            assets.append(&key, json!({ "file": (name.as_str()), "role": "inset" }));
            old.and_then(|old| assets.get(&old.key)).into_iter().for_each(CstObjectProp::remove);
        } else {
            set_inset(
                &definition(&top, &card).with_context(|| format!("it does not define `{card}`"))?,
                &key,
            );
        }
        Ok(json.to_string())
    };
    saving::all_or_none(&root, [&manifest, &cards_file], rewrite, &moves)
        .inspect_err(|_| _ = fs::remove_file(&path))?;
    let out = &mut io::stdout().lock();
    writeln!(out, "Wrote {folder}{name}, and gave it to `{card}` as `{key}`.")?;
    if let Some(old) = old {
        writeln!(out, "Nothing else used `{}`, so it is no longer listed.", old.key)?;
    }
    Ok(moves.iter().try_for_each(|(from, to)| writeln!(out, "    moved {from} to {to}"))?)
}

/// The key of the picture that a card names, if it is certain that nothing else does.
fn only_shown_by(card: &str, file: &str, compilation: &Compilation) -> Option<String> {
    let text = compilation.analyse().texts.remove(file)?;
    let json = CstRootNode::parse(&text, &ParseOptions::default()).ok()?;
    let written = definition(&json.object_value()?, card)?.get("insetKey")?.value()?;
    let key = written.as_string_lit()?.decoded_value().ok()?;
    let picture = compilation.look_up(Some(IdKind::Asset), &key).ok()?;
    // A mistake anywhere but in the picture itself could hide a use.
    let own = picture.diagnostics.iter().filter(|one| one.code.severity() == Severity::Error);
    let is_certain = own.count() == compilation.report.count(Severity::Error);
    (is_certain && picture.uses.len() == 1).then_some(key)
}

/// The moves that take a picture, and the SVG that it is painted from, out of its theme. It makes their folders.
fn set_aside(
    root: &Path,
    theme: &str,
    old: &ListedAsset,
    listed: &[ListedAsset],
) -> Result<Vec<(String, String)>> {
    let source = |asset: &ListedAsset| Path::new(&asset.file).with_extension("svg");
    if listed.iter().any(|other| other.key != old.key && source(other) == source(old)) {
        return Ok(Vec::new());
    }
    let mut moves = Vec::new();
    for file in [PathBuf::from(&old.file), source(old)] {
        let from = format!("assets/themes/{theme}/{}", file.display());
        let Some(name) = file.file_name().filter(|_| root.join(&from).exists()) else { continue };
        let folder = format!("{REPLACED}/{theme}");
        fs::create_dir_all(root.join(&folder)).with_context(|| format!("cannot make {folder}"))?;
        let prefixes = (1..).map(|n| if n == 1 { String::new() } else { format!("{n}-") });
        let mut places = prefixes.map(|prefix| format!("{folder}/{prefix}{}", name.display()));
        let to = places.find(|to| !root.join(to).exists()).expect("there is no end of names");
        moves.push((from, to));
    }
    Ok(moves)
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

/// The fields of a card, or of one of its other forms.
fn definition(file: &CstObject, card: &str) -> Option<CstObject> {
    file.object_value("cardTemplates")?.object_value(card).or_else(|| {
        let (base, field) = written_in(card)?;
        definition(file, base)?.object_value(field)
    })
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
