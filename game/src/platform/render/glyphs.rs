//! Rasterises glyphs at the very size and position at which they are shown.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, GlyphId, point};
use image::RgbaImage;

use crate::ui::draw::{Font, Glyph, Point};
use doorwalker_fonts::Face as Typeface;

/// Positions across a pixel. Rounding to whole pixels would space small text unevenly.
const PHASES: f32 = 3.0;

static FACES: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [Typeface::Body.bytes(), Typeface::Title.bytes()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the bundled fonts are valid"))
});

/// A pen position as a whole pixel and a phase.
#[inline]
pub fn split_position(x: f32) -> (f32, u8) {
    let steps = (x * PHASES + 0.5) as i32;
    (steps.div_euclid(PHASES as i32) as f32, steps.rem_euclid(PHASES as i32) as u8)
}

pub fn paint(glyph: Glyph, phase: u8) -> (RgbaImage, Point) {
    let face = &FACES[usize::from(glyph.font == Font::Title)];
    let em = f32::from(glyph.quarters) / 4.0;
    // ab_glyph scales by the height of a line, not by the em.
    let scale = em * face.height_unscaled() / face.units_per_em().unwrap_or(1000.0);
    let placed =
        GlyphId(glyph.id).with_scale_and_position(scale, point(f32::from(phase) / PHASES, 0.0));
    let Some(outline) = face.outline_glyph(placed) else {
        return (RgbaImage::new(1, 1), Point::default());
    };

    let (bounds, thickening) = (outline.px_bounds(), glyph.font.thickening() * em);
    let (width, height) =
        (bounds.width() as u32 + 2 + thickening.ceil() as u32, bounds.height() as u32 + 2);
    let mut coverage = vec![0.0; (width * height) as usize];
    outline.draw(|x, y, covered| {
        // Smearing to the right thickens the stems.
        for smear in 0..=thickening.ceil() as u32 {
            let weight = (thickening + 1.0 - smear as f32).min(1.0);
            coverage[((y + 1) * width + x + 1 + smear) as usize] += covered * weight;
        }
    });
    // Blending in sRGB thins light text on a dark ground; this gives the weight back.
    let alpha = |x: u32, y: u32| {
        (f32::min(coverage[(y * width + x) as usize], 1.0).powf(0.8) * 255.0).round() as u8
    };
    let pixels = RgbaImage::from_fn(width, height, |x, y| [alpha(x, y); 4].into());
    (pixels, Point::new(bounds.min.x - 1.0, bounds.min.y - 1.0))
}
