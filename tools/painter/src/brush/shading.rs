//! Turns a flat patch of colour into a wash, a cloud or a lit and hatched solid.

use super::field::Field;
use super::layer::Layer;
use crate::colour::{INK, Rgb};
use crate::noise::{CLOUDS, SMOOTH};
use crate::point::{Point, point, ramp};
use crate::style::{Form, Style, Surface};

/// Each shape reads its own part of the noise.
fn noise_origin(layer: &Layer) -> Point {
    layer.origin() * 7.3
}

/// Uneven pigment: blooms, and the tracks of the brush.
fn pigment(at: Point, grain: Point) -> f32 {
    let bloom = CLOUDS.blots(at, 26.0);
    0.16 * bloom + 0.1 * ramp(0.1, 0.16, bloom) - 0.04 + 0.13 * CLOUDS.streaks(at, grain, 24.0, 3.2)
}

/// The height of a surface's bumps, and how much pigment it holds there.
fn texture(surface: Surface, at: Point, grain: Point) -> (f32, f32) {
    let sway = || at + grain.across() * (SMOOTH.blots(at, 46.0) * 9.0);
    match surface {
        Surface::Smooth => (0.0, 0.0),
        Surface::Cloth => (SMOOTH.streaks(sway(), grain, 75.0, 13.0).abs() * 2.3, 0.0),
        Surface::Stone => {
            let rock = CLOUDS.blots(at, 15.0);
            let crack = ramp(0.022, 0.004, (SMOOTH.blots(at, 130.0) + rock * 0.13).abs())
                * ramp(0.0, 0.3, SMOOTH.blots(at, 60.0));
            (rock * 2.0 + ramp(0.0, 0.1, rock) * 0.5, crack * 0.9)
        }
        Surface::Wood => {
            let fibre = CLOUDS.streaks(at.towards(sway(), 0.35), grain, 50.0, 2.2);
            (fibre * 0.35, fibre * 0.3 + ramp(0.3, 0.5, fibre) * 0.4)
        }
        Surface::Metal => (
            SMOOTH.streaks(at, grain, 120.0, 11.0) * 0.7,
            ramp(0.3, 0.42, CLOUDS.blots(at, 9.0)) * 0.3,
        ),
        Surface::Fur => (SMOOTH.streaks(sway(), grain, 17.0, 2.6) * 0.9, 0.0),
        Surface::Water => {
            let ripple = SMOOTH.streaks(at.towards(sway(), 0.4), grain, 42.0, 5.0);
            (ripple * 0.9, ramp(0.4, 0.55, ripple) * -0.55)
        }
    }
}

/// How much ink a set of broken parallel lines leaves at `at`. `bulge` bends them round a form.
pub fn hatching(at: Point, direction: Point, bulge: f32, darkness: f32) -> f32 {
    if darkness <= 0.0 {
        return 0.0;
    }
    let across = (at.dot(direction.across()) + bulge + SMOOTH.blots(at, 31.0) * 2.2) / 4.6 + 8192.0;
    let line = across as i32;
    let pressure = SMOOTH.at(at.dot(direction) / 21.0, (line % 512) as f32 * 1.37);
    let half_width = (darkness * 0.75 + pressure * 0.5 - 0.1).min(0.9);
    (half_width + 0.45 - (across - line as f32 - 0.5).abs() * 4.6).clamp(0.0, 1.0)
        * ramp(0.0, 0.25, half_width)
}

pub fn wash(layer: &mut Layer, style: &Style) {
    let inside = layer.channel(3).blurred(2.0);
    let (seed, grain) = (noise_origin(layer), Point::at_angle(style.grain));
    layer.repaint(|x, y, colour, alpha| {
        let at = seed + point(x as f32, y as f32);
        let edge = (1.0 - inside.at(x, y) / alpha).max(0.0);
        let (bump, stain) = texture(style.surface, at, grain);
        let colour = colour.pooled(pigment(at, grain) + edge * 0.6 + stain + bump * 0.1);
        let lines = hatching(at, Point::at_angle(-52.0), 0.0, style.shade * 2.0 * style.hatch);
        (colour.mix(INK, lines * 0.6), alpha)
    });
}

/// Soft, torn at the edges, and lit from one side: smoke, mist, flame.
pub fn cloud(layer: &mut Layer, style: &Style, size: f32) {
    let softness = cloud_softness(size);
    *layer = layer.clone().blurred(softness);
    let body = layer.channel(3);
    let fullest = body.values.iter().copied().fold(0.01, f32::max);
    let (origin, seed) = (layer.origin(), noise_origin(layer));
    layer.repaint(|x, y, colour, alpha| {
        let here = point(x as f32, y as f32);
        let billow = |here: Point| {
            body.between(here.x, here.y) / fullest
                + CLOUDS.blots(seed + here, 5.0 + softness * 0.7) * 0.42
        };
        let density = billow(here);
        let lit =
            (density - billow(here + style.way_to_light(origin + here) * 6.0)) * 1.5 * style.rim;
        let colour = colour
            .pooled(-lit.clamp(-0.5, 0.5))
            .screened(style.light_colour * (lit * 0.2).clamp(0.0, 0.3));
        (colour, fullest * ramp(0.25, 0.95, density) * ramp(0.0, 0.2, alpha / fullest))
    });
}

pub fn cloud_softness(size: f32) -> f32 {
    (size * 0.13).clamp(2.0, 40.0)
}

/// Gives the slope, and the height, of a solid at each pixel.
enum Relief {
    Flat,
    Bevel(Field, f32),
    Round(Field),
}

impl Relief {
    fn at(&self, x: i32, y: i32) -> (Point, f32) {
        let downhill = |field: &Field| {
            point(field.at(x - 1, y) - field.at(x + 1, y), field.at(x, y - 1) - field.at(x, y + 1))
                * 0.5
        };
        match self {
            Self::Flat => (Point::default(), 0.0),
            Self::Bevel(soft, radius) => (downhill(soft) * (radius * 2.6), 0.0),
            Self::Round(squares) => {
                let (slope, height) = (downhill(squares) * 0.5, squares.at(x, y).max(0.01).sqrt());
                (slope * (1.0 / (slope.dot(slope) + height * height * 0.7).sqrt()), height)
            }
        }
    }
}

/// `size` is the solid's lesser extent in pixels.
pub fn solid(layer: &mut Layer, mask: &Field, style: &Style, size: f32) {
    let bevel = (size * 0.05).clamp(1.0, 6.0).round();
    let relief = match style.form {
        Form::Round => Relief::Round(mask.inflated().blurred(1.0)),
        Form::Bevel => Relief::Bevel(mask.clone().blurred(bevel), bevel),
        _ => Relief::Flat,
    };
    let (origin, seed, grain) = (layer.origin(), noise_origin(layer), Point::at_angle(style.grain));
    let middle = point(mask.width as f32, mask.height as f32) * 0.5;
    let sweep = style.way_to_light(origin + middle) * (0.2 / middle.length());
    let (first_hatch, second_hatch) =
        (Point::at_angle(style.grain + 52.0), Point::at_angle(style.grain - 58.0));
    let hatch = style.hatch * ramp(5.0, 30.0, size);
    let rim_width = (size * 0.045).clamp(0.9, 3.6) * style.rim.sqrt();
    let gloss = if style.surface == Surface::Metal { 0.75 } else { 0.12 };

    layer.repaint(|x, y, colour, alpha| {
        let here = point(x as f32, y as f32);
        let (at, light) = (seed + here, style.way_to_light(origin + here));
        let (slope, height) = relief.at(x, y);
        let (bump, stain) = texture(style.surface, at, grain);
        let bump_light = (bump - texture(style.surface, at + light * 1.5, grain).0) * 0.62;
        let unevenness = pigment(at, grain);
        let tone = 0.54 + 0.54 * slope.dot(light) - 0.1 * slope.dot(slope)
            + (here - middle).dot(sweep)
            + bump_light
            - unevenness * 0.42
            - style.shade;

        // Shadow is laid as two washes, a hard-edged one and a soft core; so is light.
        let shadow = 0.45 * ramp(0.46, 0.41, tone) + 0.55 * ramp(0.55, -0.05, tone);
        let lit = 0.35 * ramp(0.69, 0.74, tone) + 0.65 * ramp(0.55, 1.05, tone);
        let base = colour.mix(Rgb([colour.brightness(); 3]), 0.1).pooled(unevenness * 1.35 + stain);
        let mut colour = base.mix(
            base * 0.27 + style.shadow_colour * (0.2 + base.brightness() * 0.7),
            shadow * 0.92,
        );
        colour = colour.screened(style.light_colour.tinted(base * 0.6 + Rgb([0.09; 3])) * lit);
        colour = colour
            .screened(style.light_colour * (gloss * ramp(0.84, 0.92, tone) * style.rim.min(1.0)));

        let lines = hatching(at, first_hatch, height * 0.8, (0.6 - tone) * 2.6 * hatch);
        let crossing = hatching(at, second_hatch, height * -0.5, (0.33 - tone) * 2.8 * hatch);
        colour = colour.mix(INK, (lines.max(crossing) * 0.7).max(ramp(0.06, -0.04, tone) * 0.6));

        let reach = rim_width * (1.0 + 0.7 * SMOOTH.blots(at, 13.0));
        let exposed = |way: Point| {
            (alpha - mask.between(here.x + way.x * reach, here.y + way.y * reach)).max(0.0)
        };
        colour = colour.mix(
            base.screened(style.light_colour * 0.85),
            exposed(light) * ((0.7 + unevenness * 1.6) * style.rim).min(1.0),
        );
        if let Some(back) = style.back_colour {
            let bounce = exposed(light * -0.8) * (0.5 - unevenness * 1.6).clamp(0.0, 0.8)
                + ramp(0.55, 1.0, -slope.dot(light)) * 0.2;
            colour = colour.mix(back, bounce * style.rim.min(1.0));
        }
        (colour, alpha)
    });
}
