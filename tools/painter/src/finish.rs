//! The finishing pass that every picture shares: washes, scratches, paper, vignette and border.

use crate::brush::field::Field;
use crate::brush::layer::Layer;
use crate::brush::shading::hatching;
use crate::colour::{INK, PAPER, Rgb};
use crate::noise::{CLOUDS, Dice, SMOOTH};
use crate::point::{Point, point, ramp};
use crate::role::Role;
use resvg::tiny_skia::{BlendMode, Color};

const CARD_CORNER: f32 = 26.0;

/// `seed` moves the paper under the picture, so that no two share their stains.
pub fn finish(mut picture: Layer, role: Role, seed: u64) -> Layer {
    if role == Role::Icon {
        picture.repaint(|_, _, _, alpha| (Rgb([1.0; 3]), alpha));
        return picture;
    }
    if !matches!(role, Role::Overlay | Role::Layer | Role::WindowIcon) {
        let mut ground = Layer::new(picture.area);
        ground.pixmap.fill(Color::from_rgba8(16, 13, 14, 255));
        ground.lay(&picture, 1.0, BlendMode::SourceOver);
        picture = ground;
    }
    let mut dice = Dice(seed);
    let shift = point(dice.roll(), dice.roll()) * 3000.0;
    let half = point(picture.area.width() as f32, picture.area.height() as f32) * 0.5;
    let wear = if matches!(role, Role::Cardfront | Role::WindowIcon) { 0.4 } else { 1.0 };
    let halo = [0, 1, 2].map(|index| highlights(&picture, index));
    picture.repaint(|x, y, colour, alpha| {
        let here = point(x as f32, y as f32);
        let halo =
            Rgb([0, 1, 2].map(|index| halo[index].between(here.x / 4.0 - 0.4, here.y / 4.0 - 0.4)));
        let colour = colour.mix(weathered(colour, here + shift), wear).screened(halo * 0.3);
        framed(colour, alpha, role, here - half + point(0.5, 0.5), half, shift)
    });
    picture
}

/// The light that bright parts spill on their surroundings, at quarter size.
fn highlights(picture: &Layer, index: usize) -> Field {
    let channel = picture.channel(index);
    let bright = |x, y| ramp(0.62, 1.0, channel.at(4 * x + 2, 4 * y + 2));
    Field::from_fn(channel.width / 4, channel.height / 4, bright).blurred(4.0)
}

fn weathered(colour: Rgb, at: Point) -> Rgb {
    // Smooth gradients break into layered washes with ragged edges.
    let (brightness, stain) = (colour.brightness(), CLOUDS.blots(at, 19.0));
    let level = brightness.sqrt() * 9.0
        + stain * 0.55
        + CLOUDS.streaks(at, point(0.8, -0.6), 16.0, 3.0) * 0.3
        + 2.0;
    let within = level.fract();
    let mut colour = colour.pooled((within - ramp(0.42, 0.58, within)) * -0.2 + stain * 0.06);

    let patch = CLOUDS.blots(at + point(700.0, 0.0), 30.0);
    let lines = hatching(
        at,
        point(0.57, -0.82),
        0.0,
        (ramp(0.36, 0.1, brightness) * 0.9 - 0.3 + patch * 1.1).min(0.7),
    );
    colour = colour.mix(INK, lines * 0.34);

    let tooth = SMOOTH.blots(at, 1.7);
    let dry = ramp(
        0.62,
        0.95,
        CLOUDS.streaks(at, point(0.42, -0.91), 20.0, 1.6) + tooth * 0.3 - patch * 0.3,
    );
    colour = colour.pooled(tooth * 0.11).mix(PAPER, dry * (0.05 + brightness * 0.3));
    let spatter = ramp(
        1.34,
        1.42,
        SMOOTH.blots(at, 4.3) + SMOOTH.blots(at + point(40.0, 900.0), 5.9) * 0.55 + patch * 0.3,
    );
    colour
        .mix(INK, spatter * 0.6)
        .tinted(Rgb([1.0, 0.98, 0.94]))
        .screened(Rgb([0.022, 0.017, 0.014]))
}

/// `at` is measured from the middle of a picture whose corner is at `half`.
fn framed(colour: Rgb, alpha: f32, role: Role, at: Point, half: Point, shift: Point) -> (Rgb, f32) {
    let inset = point(half.x - at.x.abs(), half.y - at.y.abs());
    let vignette = |strength: f32| {
        colour.pooled(ramp(0.6, 1.5, point(at.x / half.x, at.y / half.y).length()) * strength)
    };
    let border = |colour: Rgb, depth: f32| {
        if depth > 30.0 {
            return colour;
        }
        let ragged =
            depth + CLOUDS.blots(at + shift, 9.0) * 5.0 + SMOOTH.blots(at + shift, 2.5) * 1.2;
        colour.mix(INK, ramp(9.0, 7.5, ragged).max(ramp(22.0, 6.0, ragged) * 0.3))
    };
    match role {
        Role::Inset => (border(vignette(0.55), inset.x.min(inset.y)), alpha),
        Role::Backdrop | Role::Title => (vignette(0.5), alpha),
        Role::Cardfront | Role::Cardback => {
            let corner = point((CARD_CORNER - inset.x).max(0.0), (CARD_CORNER - inset.y).max(0.0));
            let depth = if corner.x * corner.y > 0.0 {
                CARD_CORNER - corner.length()
            } else {
                inset.x.min(inset.y)
            };
            (border(colour, depth + 2.0), depth + 0.5)
        }
        // A trace of alpha is invisible, and would only count against the clear share.
        _ => (colour, if alpha < 0.02 { 0.0 } else { alpha }),
    }
}
