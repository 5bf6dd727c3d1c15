//! The two faces that the game sets text in.

use ab_glyph::{Font, FontRef};

/// The width of each of the two lines that a card has for its name.
pub const NAME_LINE_EMS: f32 = 8.2;

#[derive(Clone, Copy)]
pub enum Face {
    Title,
    Body,
}

impl Face {
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Title => {
                typst_assets::fonts().nth(1).expect("Libertinus Serif Bold is the second font")
            }
            Self::Body => oxifont_bundled::NOTO_SANS_REGULAR,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "Libertinus Serif Bold",
            Self::Body => "Noto Sans",
        }
    }

    pub fn load(self) -> FontRef<'static> {
        FontRef::try_from_slice(self.bytes()).expect("the bundled fonts parse")
    }
}

pub fn width_in_ems(font: &FontRef, text: &str) -> f32 {
    let units: f32 =
        text.chars().map(|character| font.h_advance_unscaled(font.glyph_id(character))).sum();
    units / font.units_per_em().expect("the bundled fonts have an em size")
}

#[test]
fn the_title_face_is_the_bold_libertinus() {
    let name = b"LibertinusSerif-Bold";
    let mut names =
        Face::Title.bytes().windows(name.len() + 1).filter(|window| window.starts_with(name));
    assert!(
        names.next().is_some_and(|window| !window.ends_with(b"I")),
        "neither another weight nor BoldItalic"
    );
}
