//! `cargo xtask paint`: SVG sources to the WebP files that the game ships. See docs/art.md.

mod brush;
mod colour;
mod encode;
mod finish;
mod noise;
mod point;
mod review;
mod role;
mod source;
mod style;
mod theme;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use role::{Role, byte_budget};
use source::Drawing;
use std::fs;
use std::path::Path;
use theme::{Picture, Theme};

/// For a folder with up to so many insets. Each further one brings its own share.
const THEME_BUDGET: (u64, usize) = (2_000_000, 22);

/// Paint the SVG sources that have changed to WebP
#[derive(Parser)]
#[command(bin_name = "cargo xtask paint")]
pub struct Args {
    /// A folder under assets/themes [default: all of them]
    world: Option<String>,
    /// Paint only the pictures whose file name contains this
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// Paint nothing, and fail if a picture is stale or missing
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let here = std::env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join("assets/themes").is_dir());
    let root = root.context("no assets/themes here or above: run this inside the project")?;
    let mut problems = 0;
    for id in theme_ids(root, args.world.as_deref())? {
        for problem in paint_theme(root, &id, args).unwrap_or_else(|error| vec![error]) {
            eprintln!("error: {problem:#}");
            problems += 1;
        }
    }
    ensure!(problems == 0, "{problems} problem(s) with the pictures");
    Ok(())
}

/// Paints what is stale in one folder of `assets/themes`, with no previews, and returns what was wrong.
pub fn refresh(root: &Path, id: &str) -> Vec<anyhow::Error> {
    let mut theme = match Theme::open(root, id) {
        Ok(theme) => theme,
        Err(problem) => return vec![problem],
    };
    let count = theme.pictures.len();
    let refresh = |index: usize| {
        let name = theme.name_of(&theme.pictures[index].file);
        let drawing = to_paint(&theme, &theme.pictures[index], false)?;
        drawing.map_or(Ok(0), |drawing| ship(&mut theme, index, &drawing).context(name))
    };
    (0..count).map(refresh).filter_map(Result::err).collect()
}

/// The folders of `assets/themes`, or just the one that is wanted.
pub fn theme_ids(root: &Path, wanted: Option<&str>) -> Result<Vec<String>> {
    let folders =
        fs::read_dir(root.join("assets/themes"))?.flatten().filter(|entry| entry.path().is_dir());
    let mut ids: Vec<_> =
        folders.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    ids.sort();
    match wanted {
        None => Ok(ids),
        Some(id) if ids.iter().any(|known| known == id) => Ok(vec![id.to_owned()]),
        Some(id) => bail!("there is no world `{id}`; there are: {}", ids.join(", ")),
    }
}

/// Goes on past a bad picture, and returns what was wrong.
fn paint_theme(root: &Path, id: &str, args: &Args) -> Result<Vec<anyhow::Error>> {
    let mut theme = Theme::open(root, id)?;
    let (mut stale, mut problems) = (Vec::new(), Vec::new());
    let is_wanted =
        |picture: &Picture| args.only.as_ref().is_none_or(|name| picture.file.contains(name));
    ensure!(
        args.only.is_none() || theme.pictures.iter().any(is_wanted),
        "no picture of `{id}` matches --only"
    );
    for (index, picture) in
        theme.pictures.iter().enumerate().filter(|(_, picture)| is_wanted(picture))
    {
        match to_paint(&theme, picture, args.check) {
            Ok(drawing) => stale.extend(drawing.map(|drawing| (index, drawing))),
            Err(problem) => problems.push(problem),
        }
    }
    let (folder, total) = (root.join("target/paint").join(id), stale.len());
    if !args.check {
        fs::create_dir_all(&folder)?;
        for (number, (index, drawing)) in (1..).zip(stale) {
            let name = theme.name_of(&theme.pictures[index].file);
            match paint_picture(&mut theme, index, &drawing, &folder) {
                Ok(figures) => println!("[{number}/{total}] {name}: {figures}"),
                Err(problem) => problems.push(problem.context(name)),
            }
        }
        problems.extend(review::contact_sheets(&theme, &folder).err());
        println!(
            "{id}: {total} painted, {} KB in all; previews and contact-sheet.png are in target/paint/{id}",
            theme.bytes() / 1000
        );
    }
    let insets = theme.pictures.iter().filter(|picture| picture.role == Role::Inset).count();
    let budget =
        THEME_BUDGET.0 + (insets.saturating_sub(THEME_BUDGET.1) * byte_budget(Role::Inset)) as u64;
    if theme.bytes() > budget {
        problems.push(anyhow::anyhow!(
            "the pictures of `{id}` take {} bytes, over the limit of {budget}",
            theme.bytes()
        ));
    }
    Ok(problems)
}

/// The picture's drawing, if it has one that has changed since it was painted.
fn to_paint(theme: &Theme, picture: &Picture, must_be_fresh: bool) -> Result<Option<Drawing>> {
    let name = theme.name_of(&picture.file);
    let Some(drawing) = theme.drawing(picture)? else {
        ensure!(
            !must_be_fresh || theme.path_of(&picture.file).exists(),
            "{name} is missing, and has no SVG beside it"
        );
        return Ok(None);
    };
    let is_fresh = theme.is_fresh(picture, &drawing);
    ensure!(is_fresh || !must_be_fresh, "{name} is stale: run `cargo xtask paint {}`", theme.id);
    Ok((!is_fresh).then_some(drawing))
}

/// Returns the picture's size and measures, in words.
fn paint_picture(
    theme: &mut Theme,
    index: usize,
    drawing: &Drawing,
    previews: &Path,
) -> Result<String> {
    let bytes = ship(theme, index, drawing)?;
    let picture = &theme.pictures[index];
    let shipped = review::load(theme, picture)?;
    review::preview(theme, picture, &shipped, previews)?;
    Ok(format!("{} KB{}", bytes.div_ceil(1000), review::measure(picture.role, &shipped)))
}

/// Paints a picture to its file, and returns the size of that.
fn ship(theme: &mut Theme, index: usize, drawing: &Drawing) -> Result<usize> {
    let picture = &theme.pictures[index];
    let role = picture.role;
    let painted = brush::paint(drawing, picture.size, role == role::Role::Icon)?;
    let bytes =
        encode::webp(&finish::finish(painted, role, noise::digest(picture.file.bytes())), role)?;
    fs::write(theme.path_of(&picture.file), &bytes)?;
    theme.record(picture.file.clone(), theme::stamp(picture, drawing, &bytes))?;
    Ok(bytes.len())
}
