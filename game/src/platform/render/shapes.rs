//! Paints the interface's marks of brush and pen from distance functions and noise, at the display's own scale.

use std::f32::consts::TAU;

use image::RgbaImage;

use crate::ui::draw::{Point, Rect, Shape, lerp};

/// The repeating middle of a shape that fits any rectangle, in layout units.
const TILE: f32 = 112.0;

fn is_tiled(shape: Shape) -> bool {
    matches!(shape, Shape::Plate | Shape::Outline | Shape::Border | Shape::Halo)
}

/// The margin and the middle of a tiled shape, in pixels.
fn tiling(scale: f32) -> (f32, f32) {
    ((Shape::MARGIN * scale).ceil(), (TILE * scale).ceil())
}

/// The side, in pixels, of the sprite that draws a shape in `rect`.
pub fn side(shape: Shape, rect: Rect, scale: f32) -> u32 {
    let (margin, tile) = tiling(scale);
    match shape {
        _ if is_tiled(shape) => (2.0 * margin + tile) as u32,
        Shape::Solid => 2,
        Shape::Glow => 64,
        Shape::Fog => 96,
        Shape::Frost | Shape::Stroke => 256,
        _ => match rect.w.max(rect.h) as u32 {
            small @ ..=64 => small,
            large => large.next_multiple_of(32).min(320),
        },
    }
}

/// Visits the quads that make up a shape, each with the fractions of the sprite that it shows.
pub fn each_tile(shape: Shape, rect: Rect, scale: f32, mut visit: impl FnMut(Rect, Rect)) {
    if !is_tiled(shape) {
        return visit(rect, Rect::UNIT);
    }
    let (margin, tile) = tiling(scale);
    let side = 2.0 * margin + tile;
    // A sprite is symmetrical, so a short length is its two ends joined, and nothing is ever stretched.
    let strips = |length: f32| {
        let first = margin.min((length / 2.0).ceil());
        let last = margin.min(length - first);
        let (tiles, rest) =
            ((length - first - last).div_euclid(tile), (length - first - last).rem_euclid(tile));
        let (head, tail) = ((rest / 2.0).ceil(), (rest / 2.0).floor());
        let whole = std::iter::repeat_n((margin, tile), tiles as usize);
        let middle = whole
            .chain([(margin, head), (margin + tile - tail, tail)])
            .map(|(from, length)| (from, length, true));
        let all =
            [(0.0, first, false)].into_iter().chain(middle).chain([(side - last, last, false)]);
        all.filter(|&(_, length, _)| length > 0.0).scan(0.0, |end, (from, length, inner)| {
            *end += length;
            Some((*end - length, from, length, inner))
        })
    };
    for (y, v, h, inner_row) in strips(rect.h) {
        for (x, u, w, inner_column) in strips(rect.w) {
            if shape == Shape::Plate || !(inner_row && inner_column) {
                visit(
                    Rect::new(rect.x + x, rect.y + y, w, h),
                    Rect::new(u / side, v / side, w / side, h / side),
                );
            }
        }
    }
}

pub fn paint(shape: Shape, side: u32, scale: f32) -> RgbaImage {
    let half = side as f32 / 2.0;
    RgbaImage::from_fn(side, side, |x, y| {
        let pixel = Point::new(x as f32 + 0.5 - half, y as f32 + 0.5 - half);
        let (value, alpha) = if is_tiled(shape) {
            sheet(shape, pixel * scale.recip(), half / scale, scale)
        } else {
            mark(shape, pixel * half.recip(), half)
        };
        let (value, alpha) = (value.clamp(0.0, 1.0), alpha.clamp(0.0, 1.0));
        [value * alpha, value * alpha, value * alpha, alpha]
            .map(|channel| (channel * 255.0 + 0.5) as u8)
            .into()
    })
}

/// Brightness and alpha of a tiled shape, at a point in layout units from its centre.
fn sheet(shape: Shape, at: Point, half: f32, scale: f32) -> (f32, f32) {
    let (x, y) = (at.x.abs(), at.y.abs());
    let depth = |radius: f32| {
        let corner = Point::new(x - half + radius, y - half + radius);
        radius
            - Point::new(corner.x.max(0.0), corner.y.max(0.0)).length()
            - corner.x.max(corner.y).min(0.0)
    };
    let past = |distance: f32| (distance * scale + 0.5).clamp(0.0, 1.0);
    // Opposite edges differ, while each one stays symmetrical along its length.
    let edge = if x > y { 10.0 + at.x.signum() } else { 20.0 + at.y.signum() };
    let along = |wavelength: f32| noise(x.min(y) / wavelength, edge * 3.0);
    match shape {
        Shape::Plate => {
            let depth = depth(5.0) - 0.9 * along(9.0) - 0.6 * along(2.3);
            let pooled = 0.1 * (1.0 - smooth(0.0, 7.0, depth));
            (
                1.0 - pooled - 0.05 * noise(x / 1.1, y / 1.1) - 0.025 * noise(x / 6.0, y / 3.0),
                past(depth),
            )
        }
        Shape::Outline => {
            let from_line = (depth(4.0) - 0.9 - 0.8 * along(17.0)).abs();
            (1.0, past(0.4 + 0.35 * along(7.0) - from_line) * (0.65 + 0.5 * along(3.1)))
        }
        Shape::Border => (1.0, past(1.5 - (depth(11.0) - 1.5).abs())),
        _ => (1.0, smooth(0.0, Shape::MARGIN - 1.0, depth(Shape::MARGIN)).powf(1.6)),
    }
}

/// Brightness and alpha of any other shape, at a point between -1 and 1, with `half` pixels to 1.
fn mark(shape: Shape, at: Point, half: f32) -> (f32, f32) {
    let past = |distance: f32| (distance * half).clamp(0.0, 1.0);
    let radius = at.length();
    let around = |waves: f32| {
        noise(at.x / radius.max(0.01) * waves + 9.0, at.y / radius.max(0.01) * waves + 9.0)
    };
    let cloud = |waves: f32| {
        (0..4)
            .map(|octave| f32::from(1u8 << octave))
            .map(|times| noise((at.x + 2.0) * waves * times, (at.y + 2.0) * waves * times) / times)
            .sum::<f32>()
            / 1.9
    };
    match shape {
        Shape::Dot => (1.0, past(1.0 - radius)),
        Shape::Diamond => (1.0, past((1.0 - at.x.abs() - at.y.abs()) * 0.71)),
        Shape::Arrow => (1.0, past(((1.0 - at.x) / 2.0 - at.y.abs()) * 0.89) * past(at.x + 0.8)),
        Shape::Glow => (1.0, (1.0 - smooth(0.0, 1.0, radius)).powf(1.5)),
        Shape::Seal => {
            let edge = 1.0 - 0.07 * around(2.0) - 0.025 * around(7.0);
            let light = -(at.x * 0.5 + at.y * 0.85);
            let slope = smooth(0.84, 0.96, radius / edge)
                - (1.0 - smooth(0.0, 0.07, (radius - 0.76).abs()));
            (
                0.7 + 0.08 * light
                    + 0.3 * slope * light
                    + 0.08 * smooth(0.74, 0.82, radius)
                    + 0.16 * (cloud(4.0) - 0.5),
                past(edge - radius),
            )
        }
        Shape::Ring => {
            let pressure = (at.angle() / TAU + 1.2).fract();
            let thickness = lerp(0.05, 0.018, pressure) + 0.012 * around(4.0);
            (1.0, past(thickness + 0.5 / half - (radius - 0.9 - 0.03 * around(1.5)).abs()))
        }
        Shape::Stroke => {
            let bristle = 0.6 * noise(3.0, (at.y + 1.0) * 15.0)
                + 0.4 * noise(at.x.signum() + 5.0, (at.y + 1.0) * 37.0);
            let reach = 1.0 - 0.17 * bristle - 0.08 * at.y * at.y;
            let belly = 0.98
                - 0.1 * noise((at.x + 1.0) * 5.0, at.y.signum() + 3.0)
                - 0.05 * noise((at.x + 1.0) * 31.0, at.y.signum() + 7.0);
            (
                1.0 - 0.1 * bristle,
                smooth(0.0, 0.06, reach - at.x.abs()) * smooth(0.0, 0.05, belly - at.y.abs()),
            )
        }
        Shape::Frost => {
            let rim = (at.x.powi(6) + at.y.powi(6)).powf(1.0 / 6.0);
            let needles = [0.3, 1.35, 2.4].map(Point::towards).map(|way| {
                noise(
                    (at.x * way.x + at.y * way.y + 3.0) * 7.0,
                    (at.x * way.y - at.y * way.x + 3.0) * 70.0,
                )
            });
            let crystal = smooth(0.6, 0.95, needles.into_iter().fold(0.0, f32::max));
            let reach = smooth(0.68, 1.05, rim + 0.4 * (cloud(3.0) - 0.5));
            let corner =
                Point::new((at.x.abs() - 0.9).max(0.0), (at.y.abs() - 0.92).max(0.0) * 1.25);
            (0.85 + 0.15 * crystal, reach * (0.45 + 0.55 * crystal) * past(0.1 - corner.length()))
        }
        Shape::Fog => {
            (0.8 + 0.2 * cloud(3.0), smooth(0.0, 0.9, 1.0 - radius) * smooth(0.15, 0.8, cloud(2.0)))
        }
        _ => (1.0, 1.0),
    }
}

fn smooth(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Value noise from 0 to 1, for coordinates that are not negative.
fn noise(x: f32, y: f32) -> f32 {
    let lattice = |right: u32, down: u32| {
        let mixed = (x as u32 + right).wrapping_mul(0x9e37_79b1)
            ^ (y as u32 + down).wrapping_mul(0x85eb_ca6b);
        ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as f32 / 65535.0
    };
    let (across, down) =
        (smooth(0.0, 1.0, x - (x as u32) as f32), smooth(0.0, 1.0, y - (y as u32) as f32));
    lerp(
        lerp(lattice(0, 0), lattice(1, 0), across),
        lerp(lattice(0, 1), lattice(1, 1), across),
        down,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_cover_any_rectangle_exactly_and_unstretched() {
        for (width, height, scale) in
            [(1, 1, 1.0), (17, 33, 1.0), (144, 145, 1.0), (901, 377, 0.83), (2000, 70, 3.0)]
        {
            let rect = Rect::new(5.0, 7.0, width as f32, height as f32);
            let side = side(Shape::Plate, rect, scale) as f32;
            let mut area = 0.0;
            each_tile(Shape::Plate, rect, scale, |tile, part| {
                assert!(
                    rect.encloses(tile)
                        && (part.w * side - tile.w).abs() < 0.01
                        && (part.h * side - tile.h).abs() < 0.01
                );
                area += tile.w * tile.h;
            });
            assert_eq!(area, rect.w * rect.h);
        }
    }
}
