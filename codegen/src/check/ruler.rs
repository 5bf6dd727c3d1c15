//! The width of text in the game's fonts.

use std::collections::BTreeMap;

use ab_glyph::{Font, FontRef};
use doorwalker_fonts::Face;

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
