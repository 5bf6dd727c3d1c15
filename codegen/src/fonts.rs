//! The two faces that the game sets text in.

use std::collections::BTreeMap;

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
}

/// Measures text in one face. Looking a character up in a font is slow, so each is looked up once.
pub struct Ruler {
    font: FontRef<'static>,
    /// In ems, and whether the font has the character. One that it lacks is as wide as the box shown in its place.
    known: BTreeMap<char, (f32, bool)>,
}

impl Ruler {
    pub fn new(face: Face) -> Self {
        Self {
            font: FontRef::try_from_slice(face.bytes()).expect("the bundled fonts parse"),
            known: BTreeMap::new(),
        }
    }

    fn look_up(&mut self, character: char) -> (f32, bool) {
        *self.known.entry(character).or_insert_with(|| {
            let (glyph, em) = (
                self.font.glyph_id(character),
                self.font.units_per_em().expect("the bundled fonts have an em size"),
            );
            (self.font.h_advance_unscaled(glyph) / em, glyph.0 != 0)
        })
    }

    pub fn width_in_ems(&mut self, text: &str) -> f32 {
        text.chars().map(|character| self.look_up(character).0).sum()
    }

    pub fn has(&mut self, character: char) -> bool {
        self.look_up(character).1
    }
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
