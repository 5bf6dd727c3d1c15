//! Draws the same batches as the window does, with no display.

use std::collections::HashMap;

use image::RgbaImage;

use super::loader::Decoder;
use super::render::{Batcher, Quad, Sheet, Textures};
use crate::ui::draw::{DrawList, Point, Rgba, lerp};

#[derive(Default)]
pub struct Camera {
    batcher: Batcher,
    decoder: Decoder,
    sheets: Sheets,
}

#[derive(Default)]
struct Sheets(HashMap<Sheet, RgbaImage>);

impl Textures for Sheets {
    fn create(&mut self, sheet: Sheet, width: u32, height: u32) {
        self.0.insert(sheet, RgbaImage::new(width, height));
    }

    fn write(&mut self, sheet: Sheet, x: u32, y: u32, pixels: &RgbaImage) {
        let Some(target) = self.0.get_mut(&sheet) else { return };
        let rows = target.width() as usize * 4;
        for (to, from) in
            target.chunks_mut(rows).skip(y as usize).zip(pixels.chunks(pixels.width() as usize * 4))
        {
            to[x as usize * 4..][..from.len()].copy_from_slice(from);
        }
    }

    fn delete(&mut self, sheet: Sheet) {
        self.0.remove(&sheet);
    }
}

impl Camera {
    /// Batches a list with every picture in place, and returns the draw calls that it takes.
    pub fn prepare(&mut self, list: &DrawList) -> usize {
        loop {
            self.batcher.batch(list, f32::INFINITY, &mut self.sheets);
            if !self.batcher.is_loading() {
                return self.batcher.batches.len();
            }
            for picture in self.batcher.take_wanted() {
                self.batcher.deliver(picture, self.decoder.load(picture), &mut self.sheets);
            }
        }
    }

    /// The list drawn over `ground`.
    pub fn shoot(&mut self, list: &DrawList, ground: Rgba) -> RgbaImage {
        self.prepare(list);
        let [r, g, b, a] = ground.0.map(f32::from);
        let mut canvas = vec![
            [r * a / 255.0, g * a / 255.0, b * a / 255.0, a];
            (list.width * list.height) as usize
        ];
        for (sheet, quads) in &self.batcher.batches {
            for quad in &self.batcher.quads[quads.clone()] {
                fill(&mut canvas, list.width as usize, quad, &self.sheets.0[sheet]);
            }
        }
        let straight = |[r, g, b, a]: [f32; 4]| {
            [r / a * 255.0, g / a * 255.0, b / a * 255.0, a].map(|channel| (channel + 0.5) as u8)
        };
        RgbaImage::from_raw(
            list.width,
            list.height,
            canvas.into_iter().flat_map(straight).collect(),
        )
        .expect("it has four bytes a pixel")
    }
}

/// Blends a quad, which is always a parallelogram, over the pixels whose centres it covers.
fn fill(canvas: &mut [[f32; 4]], width: usize, quad: &Quad, sheet: &RgbaImage) {
    let [origin, right, _, below] = quad.map(|vertex| Point::new(vertex.at[0], vertex.at[1]));
    let (across, down) = (right - origin, below - origin);
    let area = across.x * down.y - across.y * down.x;
    let span = |axis: usize, limit: usize| {
        let (low, high) = quad.iter().fold((f32::MAX, f32::MIN), |(low, high), vertex| {
            (low.min(vertex.at[axis]), high.max(vertex.at[axis]))
        });
        low as usize..(high.ceil() as usize).min(limit)
    };
    let [first, _, last, _] = quad;
    for y in span(1, canvas.len() / width) {
        for x in span(0, width) {
            let (dx, dy) = (x as f32 + 0.5 - origin.x, y as f32 + 0.5 - origin.y);
            let (s, t) =
                ((dx * down.y - dy * down.x) / area, (across.x * dy - across.y * dx) / area);
            if !((0.0..1.0).contains(&s) && (0.0..1.0).contains(&t)) {
                continue;
            }
            let mut colour =
                sample(sheet, lerp(first.uv[0], last.uv[0], s), lerp(first.uv[1], last.uv[1], t));
            for (channel, value) in colour.iter_mut().enumerate() {
                *value *=
                    lerp(first.colour[channel].into(), last.colour[channel].into(), t) / 255.0;
            }
            for (under, over) in canvas[y * width + x].iter_mut().zip(colour) {
                *under = over + *under * (1.0 - colour[3] / 255.0);
            }
        }
    }
}

/// Bilinear, clamped at the edges.
fn sample(sheet: &RgbaImage, u: f32, v: f32) -> [f32; 4] {
    let (width, height) = (sheet.width() as usize, sheet.height() as usize);
    let (x, y) = ((u * width as f32 - 0.5).max(0.0), (v * height as f32 - 0.5).max(0.0));
    let (left, top) = ((x as usize).min(width - 1), (y as usize).min(height - 1));
    let (right, bottom) = ((left + 1).min(width - 1), (top + 1).min(height - 1));
    let bytes = sheet.as_raw();
    std::array::from_fn(|channel| {
        let row = |y: usize| {
            lerp(
                bytes[(y * width + left) * 4 + channel].into(),
                bytes[(y * width + right) * 4 + channel].into(),
                x - left as f32,
            )
        };
        lerp(row(top), row(bottom), y - top as f32)
    })
}
