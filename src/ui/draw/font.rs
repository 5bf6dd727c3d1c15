//! The typefaces and their metrics, in ems.

use std::sync::{LazyLock, OnceLock};

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag};

use crate::content::{BODY_FONT, TITLE_FONT};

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
    ascii: Vec<(u16, f32)>,
    /// For each pair of ASCII characters, once it has been looked up.
    kerning: Vec<OnceLock<f32>>,
}

static TITLE: LazyLock<Metrics> = LazyLock::new(|| Metrics::new(TITLE_FONT));
static BODY: LazyLock<Metrics> = LazyLock::new(|| Metrics::new(BODY_FONT));

impl Metrics {
    fn new(bytes: &'static [u8]) -> Self {
        let face = Face::parse(bytes, 0).expect("the bundled fonts are valid");
        let mut metrics =
            Self { face, ascii: Vec::new(), kerning: vec![OnceLock::new(); 128 * 128] };
        metrics.ascii = ('\0'..='\x7f').map(|character| metrics.look_up(character)).collect();
        metrics
    }

    fn look_up(&self, character: char) -> (u16, f32) {
        let id = self.face.glyph_index(character).unwrap_or_default();
        (
            id.0,
            f32::from(self.face.glyph_hor_advance(id).unwrap_or(0))
                / f32::from(self.face.units_per_em()),
        )
    }

    /// Both fonts keep their kerning in the GPOS table, which ab_glyph does not read. Its lookups add up.
    fn kern(&self, first: GlyphId, second: GlyphId) -> Option<f32> {
        let table = self.face.tables().gpos?;
        let feature =
            table.features.into_iter().find(|feature| feature.tag == Tag::from_bytes(b"kern"))?;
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
        let units: f32 = feature
            .lookup_indices
            .into_iter()
            .filter_map(|index| {
                table.lookups.get(index)?.subtables.into_iter().find_map(adjustment)
            })
            .sum();
        Some(units / f32::from(self.face.units_per_em()))
    }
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
        let metrics = self.metrics();
        let (id, advance) = metrics
            .ascii
            .get(character as usize)
            .copied()
            .unwrap_or_else(|| metrics.look_up(character));
        if id == 0 && self == Self::Title {
            return Self::Strong.letter(character);
        }
        Letter { font: self, id, advance: advance + self.thickening() * 0.6 }
    }

    pub fn kerning(self, first: char, second: char) -> f32 {
        if !first.is_ascii() || !second.is_ascii() {
            return 0.0;
        }
        let metrics = self.metrics();
        let id = |character: char| GlyphId(metrics.ascii[character as usize].0);
        *metrics.kerning[first as usize * 128 + second as usize]
            .get_or_init(|| metrics.kern(id(first), id(second)).unwrap_or(0.0))
    }
}
