//! The draw list: all that `ui` hands to `platform`, in window pixels and back to front.

mod colour;
mod font;
mod geometry;
pub mod look;
mod memo;
mod shaping;
mod style;
mod text;

pub use colour::Rgba;
pub use font::Font;
pub use geometry::{Point, Rect, Transform, lerp};
pub use shaping::Piece;
pub use style::{Align, Style};
pub use text::Block;

use doorwalker_engine::content::{Asset, AssetRef, Tables};

#[derive(Clone, Default, Debug)]
pub struct DrawList {
    pub width: u32,
    pub height: u32,
    /// Window pixels to a layout unit.
    pub scale: f32,
    pub items: Vec<Item>,
    /// Pictures that are about to be shown, each with the width in pixels that it will have.
    pub upcoming: Vec<(Image, f32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub mark: Mark,
    /// Before `transform`. A glyph's has no size, and stands at its pen position.
    pub rect: Rect,
    /// Multiplies the mark at its top edge and at its bottom edge.
    pub colours: [Rgba; 2],
    /// Before `transform`, like `rect`.
    pub clip: Rect,
    pub transform: Transform,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Mark {
    Glyph(Glyph),
    Shape(Shape),
    /// `part` is the part to show, as fractions of the picture.
    Picture {
        asset: Image,
        part: Rect,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Glyph {
    pub font: Font,
    pub id: u16,
    /// The em, in quarters of a pixel.
    pub quarters: u16,
}

/// The marks of brush and pen that the interface is made of. Each is white, to be tinted.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Shape {
    Solid,
    /// A washed sheet with torn edges.
    Plate,
    /// A scratchy pen line just inside its rectangle.
    Outline,
    /// A heavy, rounded line just inside its rectangle.
    Border,
    /// Fades out over the outer [`Shape::MARGIN`] of its rectangle, and is hollow within that.
    Halo,
    /// One sweep of a dry brush, from side to side.
    Stroke,
    /// A blot of wax with a raised rim.
    Seal,
    /// A circle drawn with a brush.
    Ring,
    Dot,
    /// Brightest in the middle, fading to nothing.
    Glow,
    Diamond,
    /// A triangle that points right.
    Arrow,
    Frost,
    Fog,
}

impl Shape {
    /// The width, in layout units, of the corners and edges of the shapes that fit any rectangle.
    pub const MARGIN: f32 = 16.0;
}

/// A picture with its size and role, so that the renderer needs no tables.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub asset: AssetRef,
    pub def: &'static Asset,
}

impl Image {
    pub fn of(tables: &Tables, asset: AssetRef) -> Self {
        Self { asset, def: tables.def(asset) }
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.asset == other.asset
    }
}

impl Eq for Image {}

impl std::hash::Hash for Image {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.asset.hash(state);
    }
}
