//! Pictures to look at while drawing: previews and contact sheets, made from the shipped files.

use crate::role::Role;
use crate::theme::{Picture, Theme};
use anyhow::{Context, Result};
use doorwalker_codegen::survey;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgba, RgbaImage, imageops};
use std::path::Path;

const GROUND: Rgba<u8> = Rgba([58, 56, 60, 255]);
const GAP: u32 = 6;

pub fn load(theme: &Theme, picture: &Picture) -> Result<RgbaImage> {
    let decoded = image::open(theme.path_of(&picture.file));
    Ok(decoded
        .with_context(|| format!("cannot read {}", theme.name_of(&picture.file)))?
        .into_rgba8())
}

fn save(image: RgbaImage, path: &Path) -> Result<()> {
    let encoder = PngEncoder::new_with_quality(
        std::fs::File::create(path)?,
        CompressionType::Uncompressed,
        FilterType::NoFilter,
    );
    image.write_with_encoder(encoder).with_context(|| format!("cannot write {}", path.display()))
}

/// The picture at full size. An overlay is shown over its backdrop.
pub fn preview(theme: &Theme, picture: &Picture, image: &RgbaImage, folder: &Path) -> Result<()> {
    let backdrop = theme
        .pictures
        .iter()
        .find(|other| picture.role == Role::Overlay && other.role == Role::Backdrop);
    let backdrop = backdrop.and_then(|backdrop| load(theme, backdrop).ok());
    let mut ground =
        backdrop.unwrap_or_else(|| RgbaImage::from_pixel(image.width(), image.height(), GROUND));
    imageops::overlay(&mut ground, image, 0, 0);
    save(ground, &folder.join(format!("{}.png", picture.name())))
}

/// The insets at 100×100, and at 300×300 for a closer look.
pub fn contact_sheets(theme: &Theme, folder: &Path) -> Result<()> {
    let is_shown =
        |picture: &&Picture| picture.role == Role::Inset && theme.path_of(&picture.file).exists();
    let insets = theme.pictures.iter().filter(is_shown).map(|picture| load(theme, picture));
    let insets: Vec<_> = insets.collect::<Result<_>>()?;
    for (name, side, columns) in
        [("contact-sheet.png", 100, 7), ("contact-sheet-large.png", 300, 5)]
    {
        let (cell, rows) = (side + GAP, (insets.len() as u32).div_ceil(columns));
        let mut sheet = RgbaImage::from_pixel(columns * cell + GAP, rows * cell + GAP, GROUND);
        for (index, inset) in (0..).zip(&insets) {
            let [x, y] =
                [index % columns, index / columns].map(|place| i64::from(place * cell + GAP));
            imageops::overlay(&mut sheet, &imageops::thumbnail(inset, side, side), x, y);
        }
        save(sheet, &folder.join(name))?;
    }
    Ok(())
}

/// The figure that a role's contract limits, in words.
pub fn measure(role: Role, image: &RgbaImage) -> String {
    match role {
        Role::Overlay => format!(", {}% fully transparent", survey(image).transparent),
        Role::Cardfront => format!(", {}% near-black", survey(image).near_black),
        _ => String::new(),
    }
}
