//! How text is to be set.

use super::{Font, Rgba, look};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Style {
    pub font: Font,
    /// The em.
    pub size: f32,
    pub colour: Rgba,
    pub align: Align,
    /// From one baseline to the next, in ems.
    pub leading: f32,
    /// Picks out numbers, terms, keywords and card names, and gives icons their colours.
    pub accents: bool,
}

impl Style {
    pub const fn body(size: f32) -> Self {
        Self {
            font: Font::Body,
            size,
            colour: look::PAPER,
            align: Align::Left,
            leading: 1.32,
            accents: true,
        }
    }

    pub const fn strong(size: f32) -> Self {
        Self { font: Font::Strong, ..Self::body(size) }
    }

    pub const fn title(size: f32) -> Self {
        Self { font: Font::Title, leading: 1.05, ..Self::body(size) }
    }

    /// All in one colour.
    pub const fn coloured(self, colour: Rgba) -> Self {
        Self { colour, accents: false, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub const fn led(self, leading: f32) -> Self {
        Self { leading, ..self }
    }
}
