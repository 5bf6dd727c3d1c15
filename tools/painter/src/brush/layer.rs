//! A rectangle of pixels at its place in the picture.

use super::field::Field;
use super::trace::{Line, to_path};
use crate::colour::Rgb;
use crate::point::{Point, point};
use resvg::tiny_skia::{
    BlendMode, Color, FillRule, IntRect, Paint, Pixmap, PixmapPaint, Shader, Transform,
};

#[derive(Clone)]
pub struct Layer {
    pub pixmap: Pixmap,
    pub area: IntRect,
}

pub fn solid(Rgb(channels): Rgb, opacity: f32) -> Shader<'static> {
    let [red, green, blue] = channels.map(|value| value.clamp(0.0, 1.0));
    Shader::SolidColor(Color::from_rgba(red, green, blue, opacity).unwrap_or(Color::TRANSPARENT))
}

impl Layer {
    pub fn new(area: IntRect) -> Self {
        Self {
            pixmap: Pixmap::new(area.width(), area.height()).expect("an area is never empty"),
            area,
        }
    }

    pub fn origin(&self) -> Point {
        point(self.area.x() as f32, self.area.y() as f32)
    }

    pub fn fill(&mut self, lines: &[Line], shader: &Shader, rule: FillRule) {
        let Some(path) = to_path(lines) else { return };
        let paint = Paint { shader: shader.clone(), ..Paint::default() };
        let shift = Transform::from_translate(-self.origin().x, -self.origin().y);
        self.pixmap.fill_path(&path, &paint, rule, shift, None);
    }

    /// One of the premultiplied channels; 3 is alpha.
    pub fn channel(&self, index: usize) -> Field {
        let values = self
            .pixmap
            .data()
            .chunks_exact(4)
            .map(|pixel| f32::from(pixel[index]) / 255.0)
            .collect();
        Field { width: self.area.width() as usize, height: self.area.height() as usize, values }
    }

    /// Replaces the colour and alpha of each pixel that is not clear, given its column and row.
    pub fn repaint(&mut self, mut change: impl FnMut(i32, i32, Rgb, f32) -> (Rgb, f32)) {
        let stride = self.area.width() as usize * 4;
        for (y, row) in self.pixmap.data_mut().chunks_exact_mut(stride).enumerate() {
            for (x, pixel) in row.chunks_exact_mut(4).enumerate().filter(|(_, pixel)| pixel[3] > 0)
            {
                let alpha = f32::from(pixel[3]) / 255.0;
                let colour = Rgb::from_bytes(pixel[0], pixel[1], pixel[2]) * (1.0 / alpha);
                let (Rgb([red, green, blue]), alpha) = change(x as i32, y as i32, colour, alpha);
                let byte = |value: f32| {
                    (value.clamp(0.0, 1.0) * alpha.clamp(0.0, 1.0) * 255.0 + 0.5) as u8
                };
                pixel.copy_from_slice(&[byte(red), byte(green), byte(blue), byte(1.0)]);
            }
        }
    }

    pub fn blurred(mut self, radius: f32) -> Self {
        for index in [3, 0, 1, 2] {
            let soft = self.channel(index).blurred(radius);
            for (pixel, value) in self.pixmap.data_mut().chunks_exact_mut(4).zip(soft.values) {
                pixel[index] =
                    ((value * 255.0 + 0.5) as u8).min(if index == 3 { 255 } else { pixel[3] });
            }
        }
        self
    }

    /// Calls `combine(own, other)` on each pair of pixels that lie on one another.
    fn overlap(&mut self, other: &Self, combine: impl Fn(&mut [u8], &[u8])) {
        let Some(shared) = self.area.intersect(&other.area) else { return };
        let length = shared.width() as usize * 4;
        let start = |area: IntRect, y: i32| {
            ((y - area.y()) * area.width() as i32 + shared.x() - area.x()) as usize * 4
        };
        for y in shared.top()..shared.bottom() {
            let own = &mut self.pixmap.data_mut()[start(self.area, y)..][..length];
            let theirs = &other.pixmap.data()[start(other.area, y)..][..length];
            own.chunks_exact_mut(4)
                .zip(theirs.chunks_exact(4))
                .for_each(|(own, theirs)| combine(own, theirs));
        }
    }

    pub fn lay(&mut self, top: &Self, opacity: f32, blend_mode: BlendMode) {
        if blend_mode != BlendMode::SourceOver {
            let paint = PixmapPaint { opacity, blend_mode, ..PixmapPaint::default() };
            let (x, y) = (top.area.x() - self.area.x(), top.area.y() - self.area.y());
            return self.pixmap.draw_pixmap(
                x,
                y,
                top.pixmap.as_ref(),
                &paint,
                Transform::identity(),
                None,
            );
        }
        let weight = (opacity * 255.0) as u32;
        self.overlap(top, |under, over| {
            if over[3] > 0 {
                let through = 255 - (u32::from(over[3]) * weight + 127) / 255;
                for (under, &over) in under.iter_mut().zip(over) {
                    *under = ((u32::from(over) * weight + u32::from(*under) * through + 127) / 255)
                        .min(255) as u8;
                }
            }
        });
    }

    /// Darkens what is already here by a mask whose corner is at `corner`.
    pub fn darken(&mut self, mask: &Field, corner: Point, strength: f32) {
        let (left, top) = (corner.x as i32 - self.area.x(), corner.y as i32 - self.area.y());
        let (width, height) = (self.area.width() as i32, self.area.height() as i32);
        let data = self.pixmap.data_mut();
        for y in top.max(0)..(top + mask.height as i32).min(height) {
            for x in left.max(0)..(left + mask.width as i32).min(width) {
                let kept = 1.0 - (mask.at(x - left, y - top) * strength).clamp(0.0, 1.0);
                let pixel = &mut data[(y * width + x) as usize * 4..][..3];
                pixel.iter_mut().for_each(|value| *value = (f32::from(*value) * kept + 0.5) as u8);
            }
        }
    }

    /// Keeps only what lies inside `lines`.
    pub fn clip(&mut self, outlines: &[Vec<Line>], rule: FillRule) {
        let mut mask = Self::new(self.area);
        outlines.iter().for_each(|lines| mask.fill(lines, &Shader::SolidColor(Color::BLACK), rule));
        self.overlap(&mask, |own, mask| {
            own.iter_mut()
                .for_each(|value| *value = (u32::from(*value) * u32::from(mask[3]) / 255) as u8);
        });
    }
}
