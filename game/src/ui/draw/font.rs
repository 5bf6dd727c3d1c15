//! The typefaces and their metrics, in ems.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::opentype_layout::Lookup;
use ttf_parser::{Face, GlyphId, Tag};

use super::memo::Memo;
use doorwalker_fonts::Face as Typeface;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Font {
    Title,
    Body,
    /// The body face, thickened by [`Font::thickening`].
    Strong,
}

/// A character as a font sets it.
#[derive(Clone, Copy)]
pub struct Letter {
    pub font: Font,
    /// 0 if no font has it.
    pub id: u16,
    pub advance: f32,
}

struct Metrics {
    face: Face<'static>,
    /// Both fonts keep their kerning in the GPOS table, which ab_glyph does not read.
    kerning_lookups: Vec<Lookup<'static>>,
    glyphs: Memo,
    pairs: Memo,
}

static TITLE: LazyLock<Metrics> = LazyLock::new(|| Metrics::new(Typeface::Title.bytes()));
static BODY: LazyLock<Metrics> = LazyLock::new(|| Metrics::new(Typeface::Body.bytes()));

impl Metrics {
    fn new(bytes: &'static [u8]) -> Self {
        let face = Face::parse(bytes, 0).expect("the bundled fonts are valid");
        let table = face.tables().gpos.expect("the bundled fonts are kerned");
        // Each script has a feature of its own, and they share some lookups.
        let features =
            table.features.into_iter().filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
        let indices: BTreeSet<u16> = features.flat_map(|feature| feature.lookup_indices).collect();
        let kerning_lookups =
            indices.into_iter().filter_map(|index| table.lookups.get(index)).collect();
        Self { face, kerning_lookups, glyphs: Memo::new(), pairs: Memo::new() }
    }

    fn in_ems(&self, units: f32) -> f32 {
        units / f32::from(self.face.units_per_em())
    }

    /// Its id and its advance.
    fn glyph(&self, character: char) -> (u16, f32) {
        let both = self.glyphs.get(character.into(), || {
            let id = self.face.glyph_index(character).unwrap_or_default();
            join(id.0, self.face.glyph_hor_advance(id).unwrap_or(0))
        });
        ((both >> 16) as u16, self.in_ems(f32::from(both as u16)))
    }

    fn kerning(&self, first: GlyphId, second: GlyphId) -> f32 {
        let adjustment = |subtable| {
            let PositioningSubtable::Pair(pairs) = subtable else { return None };
            let covered = pairs.coverage().get(first)?;
            let (record, _) = match pairs {
                PairAdjustment::Format1 { sets, .. } => sets.get(covered)?.get(second),
                PairAdjustment::Format2 { classes, matrix, .. } => {
                    matrix.get((classes.0.get(first), classes.1.get(second)))
                }
            }?;
            Some(f32::from(record.x_advance))
        };
        f32::from_bits(self.pairs.get(join(first.0, second.0), || {
            let lookups = self.kerning_lookups.iter();
            let found =
                lookups.filter_map(|lookup| lookup.subtables.into_iter().find_map(adjustment));
            self.in_ems(found.sum()).to_bits()
        }))
    }
}

fn join(high: u16, low: u16) -> u32 {
    u32::from(high) << 16 | u32::from(low)
}

impl Font {
    fn metrics(self) -> &'static Metrics {
        if self == Self::Title { &TITLE } else { &BODY }
    }

    /// How much wider than drawn its stems are made.
    pub fn thickening(self) -> f32 {
        if self == Self::Strong { 0.04 } else { 0.0 }
    }

    /// The height of its capitals, by which a line is centred.
    pub fn cap_height(self) -> f32 {
        if self == Self::Title { 0.645 } else { 0.714 }
    }

    pub fn letter(self, character: char) -> Letter {
        let (id, advance) = self.metrics().glyph(character);
        if id == 0 && self == Self::Title {
            return Self::Strong.letter(character);
        }
        // An accent that stands over the letter before it takes no room, however thick.
        let widening = if advance > 0.0 { self.thickening() * 0.6 } else { 0.0 };
        Letter { font: self, id, advance: advance + widening }
    }
}

impl Letter {
    /// What to add to its advance when `next` follows. Letters of different faces are not kerned.
    pub fn kerning(self, next: Self) -> f32 {
        if (self.font == Font::Title) != (next.font == Font::Title) {
            return 0.0;
        }
        self.font.metrics().kerning(GlyphId(self.id), GlyphId(next.id))
    }
}
