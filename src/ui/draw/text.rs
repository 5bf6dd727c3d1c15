//! Sets words and icons in lines. It works in layout units, so lines break alike at every display scale.

use super::{Align, Font, Point, Rgba, Style};
use crate::content::AssetId;
use crate::ui::kit::look;
use crate::wording::{Span, Text};

/// The side of an icon in a line, and the space between it and a neighbouring word, in ems.
const ICON: f32 = 1.15;
const ICON_GAP: f32 = 0.2;
const DIGITS: &str = "0123456789";

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Piece {
    /// It stands on the baseline.
    Letter {
        font: Font,
        id: u16,
    },
    /// It stands at its centre.
    Icon {
        icon: AssetId,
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
    advance: f32,
}

/// Text set to a width.
#[derive(Clone, Debug)]
pub struct Block {
    pub pieces: Vec<Placed>,
    pub size: f32,
    /// Of the longest line.
    pub width: f32,
    pub height: f32,
    pub lines: usize,
    /// A word was too long for a line, and had to be split.
    pub split_word: bool,
}

impl Block {
    pub fn new(text: &Text, style: Style, width: f32) -> Self {
        let mut block = Self {
            pieces: shape(text, style),
            size: style.size,
            width: 0.0,
            height: 0.0,
            lines: 0,
            split_word: false,
        };
        let mut start = 0;
        while start < block.pieces.len() {
            let rest = &mut block.pieces[start..];
            let (count, split_word) = line_length(rest, width);
            let line_width = place(&mut rest[..count], style, width, block.height);
            block.width = block.width.max(line_width);
            block.height += style.size * style.leading;
            block.lines += 1;
            block.split_word |= split_word;
            start += count;
        }
        block
    }

    /// The size of a text on one line.
    pub fn natural_width(text: &Text, style: Style) -> f32 {
        shape(text, style).iter().map(|piece| piece.advance).sum()
    }

    /// Centred, with its lines as even as they can be.
    pub fn balanced(text: &Text, style: Style, width: f32) -> Self {
        let mut best = Self::new(text, style.centred(), width);
        let mut measure = width;
        while best.lines > 1 {
            let narrower = best.width - 1.0;
            let next = Self::new(text, style.centred(), narrower);
            if next.lines > best.lines || next.split_word {
                break;
            }
            (best, measure) = (next, narrower);
        }
        best.pieces.iter_mut().for_each(|piece| piece.at.x += (width - measure) / 2.0);
        best
    }

    pub fn fits(&self, height: f32) -> bool {
        !self.split_word && (self.lines <= 1 || self.height <= height + 0.5)
    }
}

/// Turns spans into pieces with their advances, all on one line.
fn shape(text: &Text, style: Style) -> Vec<Placed> {
    let mut pieces: Vec<Placed> = Vec::with_capacity(48);
    let accent = |colour| if style.accents { colour } else { style.colour };
    let strong = if style.font == Font::Body && style.accents { Font::Strong } else { style.font };
    // The word after an emblem is that emblem's term.
    let mut term_colour = None;
    let mut previous = ' ';
    for span in &text.0 {
        let (words, font, colour) = match *span {
            Span::Words(ref words) => match term_colour.take() {
                Some(colour) => (&**words, strong, colour),
                None => (&**words, style.font, style.colour),
            },
            Span::Card(card) => (card.name(), style.font, accent(look::name_colour(card))),
            Span::Keyword(keyword) => (keyword.id(), strong, accent(look::KEYWORD)),
            Span::Icon { icon, word } => {
                let colour = accent(look::icon_colour(icon));
                term_colour = word.is_empty().then_some(colour);
                push_icon(&mut pieces, icon, colour, style.size, previous);
                previous = '\u{fffc}';
                continue;
            }
        };
        for character in words.chars() {
            let letter = if character.is_ascii_digit() { strong } else { font }.letter(character);
            if let Some(last) = pieces.last_mut() {
                let after_icon = previous == '\u{fffc}' && character.is_alphanumeric();
                last.advance += style.size
                    * if after_icon { ICON_GAP } else { font.kerning(previous, character) };
            }
            let piece = match character {
                ' ' => Piece::Space,
                '\n' => Piece::Break,
                _ => Piece::Letter { font: letter.font, id: letter.id },
            };
            pieces.push(Placed {
                piece,
                at: Point::default(),
                colour,
                advance: letter.advance * style.size,
            });
            previous = character;
        }
    }
    keep_closing_numbers(&mut pieces);
    pieces
}

fn is_among(placed: &Placed, characters: &str) -> bool {
    matches!(placed.piece, Piece::Letter { font, id } if characters.chars().any(|character| font.letter(character).id == id))
}

/// Joins a space to the piece before it, so that no line breaks there.
fn glue(pieces: &mut Vec<Placed>, space: usize) {
    pieces[space - 1].advance += pieces.remove(space).advance;
}

/// The "1." of "Snatch 1." never stands on a line of its own.
fn keep_closing_numbers(pieces: &mut Vec<Placed>) {
    for space in (1..pieces.len().saturating_sub(2)).rev() {
        if pieces[space].piece == Piece::Space
            && is_among(&pieces[space + 2], ".")
            && is_among(&pieces[space + 1], DIGITS)
        {
            glue(pieces, space);
        }
    }
}

fn push_icon(pieces: &mut Vec<Placed>, icon: AssetId, colour: Rgba, size: f32, previous: char) {
    // A number stays on one line with the icon that it counts.
    if matches!(&pieces[..], [.., number, Placed { piece: Piece::Space, .. }] if is_among(number, DIGITS))
    {
        glue(pieces, pieces.len() - 1);
    } else if let Some(last) = pieces.last_mut().filter(|_| previous != ' ') {
        last.advance += size * ICON_GAP / 2.0;
    }
    let side = size * ICON;
    pieces.push(Placed {
        piece: Piece::Icon { icon, side },
        at: Point::default(),
        colour,
        advance: side,
    });
}

/// How many pieces go on the next line, and whether that splits a word.
fn line_length(pieces: &[Placed], width: f32) -> (usize, bool) {
    let (mut x, mut after_space) = (0.0, None);
    for (index, piece) in pieces.iter().enumerate() {
        x += piece.advance;
        match piece.piece {
            Piece::Break => return (index + 1, false),
            Piece::Space => after_space = Some(index + 1),
            _ if x > width + 0.01 => {
                return after_space.map_or((index.max(1), true), |count| (count, false));
            }
            _ => {}
        }
    }
    (pieces.len(), false)
}

/// Positions one line, and returns its width.
fn place(line: &mut [Placed], style: Style, width: f32, top: f32) -> f32 {
    let inked = line
        .iter()
        .rposition(|piece| !matches!(piece.piece, Piece::Space | Piece::Break))
        .map_or(0, |last| last + 1);
    let line_width: f32 = line[..inked].iter().map(|piece| piece.advance).sum();
    let mut x = match style.align {
        Align::Left => 0.0,
        Align::Centre => (width - line_width) / 2.0,
        Align::Right => width - line_width,
    };
    let middle = top + style.size * style.leading / 2.0;
    for placed in line {
        placed.at = match placed.piece {
            Piece::Icon { side, .. } => Point::new(x + side / 2.0, middle),
            _ => Point::new(x, middle + style.size * style.font.cap_height() / 2.0),
        };
        x += placed.advance;
    }
    line_width
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wording::Term;

    #[test]
    fn lines_break_at_spaces_and_stay_within_the_width() {
        let block = Block::new(&"one two three four five six".into(), Style::body(16.0), 80.0);
        assert!(block.width <= 80.0 && !block.split_word);
        assert_eq!(block.lines, 3);
    }

    #[test]
    fn a_word_wider_than_the_line_is_split_and_reported() {
        let block = Block::new(&"Incomprehensibilities".into(), Style::body(16.0), 60.0);
        assert!(block.width <= 60.0 && block.split_word);
    }

    #[test]
    fn a_number_stays_with_its_icon() {
        let text = Text::from("Deal 12 ").then(Term::PROGRESS.symbol());
        let block = Block::new(
            &text,
            Style::body(16.0),
            Block::natural_width(&text, Style::body(16.0)) - 2.0,
        );
        let on_second_line =
            block.pieces.iter().filter(|piece| piece.at.y > block.height / 2.0).count();
        assert_eq!(on_second_line, 3);
    }

    #[test]
    fn both_faces_are_kerned() {
        assert!(Font::Title.kerning('W', 'a') < 0.0 && Font::Body.kerning('T', 'o') < 0.0);
    }
}
