//! Turns text into letters and icons, each with its advance and with whether a line may end after it.

use unicode_linebreak::{BreakClass, BreakOpportunity, break_property, linebreaks};

use super::font::Letter;
use super::{Font, Point, Rgba, Style, look};
use doorwalker_engine::content::Emblem;
use doorwalker_engine::wording::{Span, Text};

/// The side of an icon in a line, and the space between it and a neighbouring word, in ems.
const ICON: f32 = 1.15;
const ICON_GAP: f32 = 0.2;
/// Stands for an icon among the characters. Lines break around this symbol as they do around a letter.
const ICON_CHARACTER: char = '■';
const SOFT_HYPHEN: char = '\u{ad}';

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Piece {
    /// It stands on the baseline.
    Letter {
        font: Font,
        id: u16,
    },
    /// It stands at its centre.
    Icon {
        icon: Emblem,
        side: f32,
    },
    Space,
    Break,
}

#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub piece: Piece,
    pub at: Point,
    pub colour: Rgba,
    pub(super) advance: f32,
    pub(super) line_end: LineEnd,
    character: char,
}

/// Whether a line may end after a piece.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum LineEnd {
    Never,
    Allowed,
    /// Allowed, if the piece is then shown as a hyphen of this font.
    Hyphenated(Font),
    Forced,
}

impl Placed {
    fn new(piece: Piece, character: char, colour: Rgba, advance: f32) -> Self {
        Self { piece, at: Point::default(), colour, advance, line_end: LineEnd::Never, character }
    }

    fn is_icon(&self) -> bool {
        matches!(self.piece, Piece::Icon { .. })
    }

    /// This piece as the last of its line, in text of this size.
    pub(super) fn ending_line(self, size: f32) -> Self {
        let LineEnd::Hyphenated(font) = self.line_end else { return self };
        let Letter { font, id, advance } = font.letter('-');
        Self { piece: Piece::Letter { font, id }, advance: advance * size, ..self }
    }
}

/// One piece for each character and icon, all on one line.
pub fn shape(text: &Text, style: Style) -> Vec<Placed> {
    let mut row = Row { pieces: Vec::with_capacity(48), size: style.size, last_letter: None };
    let accent = |colour| if style.accents { colour } else { style.colour };
    let strong = if style.font == Font::Body && style.accents { Font::Strong } else { style.font };
    // The word after an emblem is that emblem's term.
    let mut term_colour = None;
    for span in &text.0 {
        let digits;
        let term = term_colour.take();
        let (words, font, colour) = match *span {
            Span::Live(_) => {
                digits = Text::from(span.clone()).to_string();
                (&*digits, strong, accent(look::LIVE))
            }
            Span::Words(ref words) => match term {
                Some(colour) => (&**words, strong, colour),
                None => (&**words, style.font, style.colour),
            },
            Span::Card { name, is_hazard } => {
                (name, style.font, accent(look::name_colour(is_hazard)))
            }
            Span::Keyword(keyword) => (keyword, strong, accent(look::KEYWORD)),
            Span::Icon { icon, word } => {
                let colour = accent(look::icon_colour(icon));
                term_colour = word.is_empty().then_some(colour);
                row.push_icon(icon, colour);
                continue;
            }
        };
        for character in words.chars() {
            row.push(character, if character.is_ascii_digit() { strong } else { font }, colour);
        }
    }
    row.pieces
}

struct Row {
    pieces: Vec<Placed>,
    size: f32,
    /// What the next letter is kerned against.
    last_letter: Option<Letter>,
}

impl Row {
    fn push(&mut self, character: char, font: Font, colour: Rgba) {
        if let Some(piece) = unseen(character) {
            let line_end =
                if character == SOFT_HYPHEN { LineEnd::Hyphenated(font) } else { LineEnd::Never };
            self.pieces.push(Placed { line_end, ..Placed::new(piece, character, colour, 0.0) });
            return;
        }
        let letter = font.letter(character);
        if let Some(last) = self.pieces.last_mut() {
            last.advance += self.size
                * match self.last_letter {
                    Some(before) => before.kerning(letter),
                    None if last.is_icon() && character.is_alphanumeric() => ICON_GAP,
                    None => 0.0,
                };
        }
        let Letter { font, id, advance } = letter;
        let piece =
            if character.is_whitespace() { Piece::Space } else { Piece::Letter { font, id } };
        self.pieces.push(Placed::new(piece, character, colour, advance * self.size));
        self.last_letter = Some(letter);
    }

    fn push_icon(&mut self, icon: Emblem, colour: Rgba) {
        if let Some(last) = self.pieces.last_mut().filter(|last| last.piece != Piece::Space) {
            last.advance += self.size * ICON_GAP / 2.0;
        }
        let side = self.size * ICON;
        self.pieces.push(Placed::new(Piece::Icon { icon, side }, ICON_CHARACTER, colour, side));
        self.last_letter = None;
    }
}

/// The piece for a character that only steers line breaking, and so takes no room.
fn unseen(character: char) -> Option<Piece> {
    use BreakClass::*;
    match break_property(character.into()) {
        Mandatory | CarriageReturn | LineFeed | NextLine => Some(Piece::Break),
        ZeroWidthSpace | ZeroWidthJoiner | WordJoiner => Some(Piece::Space),
        _ => (character == SOFT_HYPHEN).then_some(Piece::Space),
    }
}

/// Marks where lines may end: where Unicode allows it, unless that strands a number.
pub fn mark_line_ends(pieces: &mut [Placed]) {
    let mut characters = String::with_capacity(pieces.len() + 16);
    characters.extend(pieces.iter().map(|placed| placed.character));
    let mut opportunities = linebreaks(&characters).peekable();
    let mut end = 0;
    for index in 0..pieces.len() {
        end += pieces[index].character.len_utf8();
        pieces[index].line_end = match opportunities.next_if(|(at, _)| *at == end) {
            None => LineEnd::Never,
            Some((_, BreakOpportunity::Mandatory)) => LineEnd::Forced,
            Some(_) if pieces[index].character == SOFT_HYPHEN => pieces[index].line_end,
            Some(_) if strands_a_number(pieces.split_at(index + 1)) => LineEnd::Never,
            Some(_) => LineEnd::Allowed,
        };
    }
}

/// A number stays with the icon that it counts, and the "1." of "Snatch 1." never starts a line.
fn strands_a_number(lines: (&[Placed], &[Placed])) -> bool {
    let is_digit = |placed: &Placed| placed.character.is_ascii_digit();
    matches!(lines, ([.., number, _], [icon, ..]) if is_digit(number) && icon.is_icon())
        || matches!(lines.1, [number, stop, ..] if is_digit(number) && stop.character == '.')
}
