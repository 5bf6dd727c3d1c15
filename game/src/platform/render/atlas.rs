//! The texture that holds glyphs, shapes and small pictures, packed on shelves as they are first drawn.
//! A frame that needs more than it holds spills onto further pages.

use std::collections::HashMap;

use image::RgbaImage;

use super::{Scaled, Sheet, Textures};
use crate::ui::draw::{Glyph, Image, Point, Rect, Shape};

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
    pub sheet: Sheet,
    pub uv: Rect,
    /// In pixels, from the sprite's own origin.
    pub bounds: Rect,
}

struct Shelf {
    page: usize,
    y: u32,
    height: u32,
    filled: u32,
}

#[derive(Default)]
pub struct Atlas {
    side: u32,
    shelves: Vec<Shelf>,
    slots: HashMap<Sprite, Slot>,
    pages: usize,
}

impl Atlas {
    pub fn clear(&mut self, scale: f32, textures: &mut impl Textures) {
        let side = ((1500.0 * scale) as u32).next_multiple_of(512).clamp(2048, 4096);
        if side != self.side {
            textures.create(Sheet::Atlas(0), side, side);
        }
        (1..self.pages).for_each(|page| textures.delete(Sheet::Atlas(page)));
        *self = Self { side, pages: 1, ..Self::default() };
    }

    /// Their room is not used again until the atlas is cleared.
    pub fn forget(&mut self, is_stale: &dyn Fn(Image) -> bool) {
        self.slots
            .retain(|sprite, _| !matches!(sprite, Sprite::Picture(old) if is_stale(old.asset)));
    }

    pub fn pages(&self) -> usize {
        self.pages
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
        let (page, x, y) = self.allocate(width + 2, height + 2)?;
        let sheet = Sheet::Atlas(page);
        if page == self.pages {
            textures.create(sheet, self.side, self.side);
            self.pages += 1;
        }
        textures.write(sheet, x, y, &with_edges_repeated(&pixels));
        let bounds = Rect::new(corner.x, corner.y, width as f32, height as f32);
        let whole = Rect::new(0.0, 0.0, self.side as f32, self.side as f32);
        let slot = Slot {
            sheet,
            uv: whole.fractions(Rect { x: x as f32 + 1.0, y: y as f32 + 1.0, ..bounds }),
            bounds,
        };
        self.slots.insert(sprite, slot);
        Some(slot)
    }

    /// A page and a corner, for anything no larger than a page.
    fn allocate(&mut self, width: u32, height: u32) -> Option<(usize, u32, u32)> {
        let side = self.side;
        let suits = |shelf: &Shelf| {
            (height..=height * 4 / 3 + 8).contains(&shelf.height) && shelf.filled + width <= side
        };
        let index = self.shelves.iter().position(suits).or_else(|| {
            let height = height.next_multiple_of(8);
            let (page, y) = match self.shelves.last() {
                Some(last) if last.y + last.height + height > side => (last.page + 1, 0),
                Some(last) => (last.page, last.y + last.height),
                None => (0, 0),
            };
            (height <= side && width <= side).then(|| {
                self.shelves.push(Shelf { page, y, height, filled: 0 });
                self.shelves.len() - 1
            })
        })?;
        let shelf = &mut self.shelves[index];
        shelf.filled += width;
        Some((shelf.page, shelf.filled - width, shelf.y))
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
