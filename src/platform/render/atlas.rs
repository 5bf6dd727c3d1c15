//! One texture that holds glyphs, shapes and small pictures, packed on shelves as they are first drawn.

use std::collections::HashMap;

use image::RgbaImage;

use super::{Scaled, Sheet, Textures};
use crate::ui::draw::{Glyph, Point, Rect, Shape};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sprite {
    /// At one of its positions within a pixel.
    Glyph(Glyph, u8),
    /// At a size in pixels.
    Shape(Shape, u32),
    Picture(Scaled),
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub uv: Rect,
    /// In pixels, from the sprite's own origin.
    pub bounds: Rect,
}

struct Shelf {
    y: u32,
    height: u32,
    filled: u32,
}

#[derive(Default)]
pub struct Atlas {
    side: u32,
    shelves: Vec<Shelf>,
    slots: HashMap<Sprite, Slot>,
    overflowed: bool,
}

impl Atlas {
    pub fn clear(&mut self, scale: f32, textures: &mut impl Textures) {
        let side = ((1500.0 * scale) as u32).next_multiple_of(512).clamp(2048, 4096);
        if side != self.side {
            textures.create(Sheet::Atlas, side, side);
        }
        *self = Self { side, ..Self::default() };
    }

    /// Whether a sprite has been left out for lack of room.
    pub fn overflowed(&self) -> bool {
        self.overflowed
    }

    /// `paint` gives a new sprite's pixels, and where their corner lies from its origin.
    #[inline]
    pub fn find(
        &mut self,
        sprite: Sprite,
        textures: &mut impl Textures,
        paint: impl FnOnce() -> (RgbaImage, Point),
    ) -> Option<Slot> {
        if let Some(&slot) = self.slots.get(&sprite) {
            return Some(slot);
        }
        let (pixels, corner) = paint();
        let (width, height) = pixels.dimensions();
        let room = self.allocate(width + 2, height + 2);
        self.overflowed |= room.is_none();
        let (x, y) = room?;
        textures.write(Sheet::Atlas, x, y, &with_edges_repeated(&pixels));
        let bounds = Rect::new(corner.x, corner.y, width as f32, height as f32);
        let whole = Rect::new(0.0, 0.0, self.side as f32, self.side as f32);
        let slot = Slot {
            uv: whole.fractions(Rect { x: x as f32 + 1.0, y: y as f32 + 1.0, ..bounds }),
            bounds,
        };
        self.slots.insert(sprite, slot);
        Some(slot)
    }

    fn allocate(&mut self, width: u32, height: u32) -> Option<(u32, u32)> {
        let side = self.side;
        let suits = |shelf: &Shelf| {
            (height..=height * 4 / 3 + 8).contains(&shelf.height) && shelf.filled + width <= side
        };
        let index = self.shelves.iter().position(suits).or_else(|| {
            let (y, height) = (
                self.shelves.last().map_or(0, |shelf| shelf.y + shelf.height),
                height.next_multiple_of(8),
            );
            (y + height <= side && width <= side).then(|| {
                self.shelves.push(Shelf { y, height, filled: 0 });
                self.shelves.len() - 1
            })
        })?;
        let shelf = &mut self.shelves[index];
        shelf.filled += width;
        Some((shelf.filled - width, shelf.y))
    }
}

/// Adds a one-pixel frame, so that filtering at a sprite's edge never reads its neighbour.
fn with_edges_repeated(pixels: &RgbaImage) -> RgbaImage {
    let (width, height) = pixels.dimensions();
    let rows: Vec<_> = pixels.as_raw().chunks(width as usize * 4).collect();
    let mut framed = Vec::with_capacity((width as usize + 2) * (height as usize + 2) * 4);
    for row in rows.first().into_iter().chain(&rows).chain(rows.last()) {
        [&row[..4], row, &row[row.len() - 4..]]
            .iter()
            .for_each(|part| framed.extend_from_slice(part));
    }
    RgbaImage::from_raw(width + 2, height + 2, framed).expect("every row gained two pixels")
}
