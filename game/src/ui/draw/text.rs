//! Sets words and icons in lines. It works in layout units, so lines break alike at every display scale.

use super::shaping::{LineEnd, Piece, Placed, mark_line_ends, shape};
use super::{Align, Point, Style};
use doorwalker_engine::wording::Text;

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
        // Most texts are short labels, which need no search for breaks.
        let has_break = block.pieces.iter().any(|placed| placed.piece == Piece::Break);
        if has_break || total_advance(&block.pieces) > width {
            mark_line_ends(&mut block.pieces);
        }
        let mut start = 0;
        while start < block.pieces.len() {
            let rest = &mut block.pieces[start..];
            let (count, split_word) = line_length(rest, style.size, width);
            if count < rest.len() {
                rest[count - 1] = rest[count - 1].ending_line(style.size);
            }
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
        total_advance(&shape(text, style))
    }

    /// Centred, with its lines as even as they can be.
    pub fn balanced(text: &Text, style: Style, width: f32) -> Self {
        let mut best = Self::new(text, style.centred(), width);
        let mut measure = width;
        while best.lines > 1 {
            let narrower = best.width - 1.0;
            let next = Self::new(text, style.centred(), narrower);
            if next.lines > best.lines || next.split_word || next.width >= best.width {
                break;
            }
            (best, measure) = (next, narrower);
        }
        best.pieces.iter_mut().for_each(|piece| piece.at.x += (width - measure) / 2.0);
        best
    }

    /// Keeps no more than this many lines of a block set to `width`, and ends with an ellipsis if it had more.
    pub fn cut(self, lines: usize, width: f32) -> Self {
        if self.lines <= lines.max(1) { self } else { self.trailing_off(lines, width) }
    }

    /// The same, with an ellipsis even if no line is lost.
    pub fn trailing_off(mut self, lines: usize, width: f32) -> Self {
        let lines = lines.min(self.lines).max(1);
        let leading = self.height / self.lines as f32;
        (self.height, self.lines, self.split_word) = (leading * lines as f32, lines, false);
        self.pieces.retain(|placed| placed.at.y < self.height);
        let baseline = self.pieces.iter().map(|placed| placed.at.y).fold(0.0, f32::max);
        let mut ellipsis = shape(&Text::from("…"), Style::body(self.size))[0];
        let end = |placed: &Placed| {
            placed.at.x
                + if matches!(placed.piece, Piece::Icon { .. }) {
                    placed.advance / 2.0
                } else {
                    placed.advance
                }
        };
        while self
            .pieces
            .pop_if(|last| !is_inked(last) || end(last) + ellipsis.advance > width)
            .is_some()
        {}
        if let Some(&last) = self.pieces.last() {
            (ellipsis.at, ellipsis.colour) = (Point::new(end(&last), baseline), last.colour);
            self.width = self.width.max(ellipsis.at.x + ellipsis.advance).min(width);
            self.pieces.push(ellipsis);
        }
        self
    }

    /// How many of its lines fit a height.
    pub fn lines_within(&self, height: f32) -> usize {
        (height * self.lines as f32 / self.height) as usize
    }

    pub fn fits(&self, height: f32) -> bool {
        !self.split_word && (self.lines <= 1 || self.height <= height + 0.5)
    }
}

/// How many pieces go on the next line, and whether that splits a word.
fn line_length(pieces: &[Placed], size: f32, width: f32) -> (usize, bool) {
    let (mut x, mut longest) = (0.0, None);
    let fits = |x: f32| x <= width + 0.01;
    for (index, placed) in pieces.iter().enumerate() {
        if is_inked(placed) && !fits(x + placed.advance) {
            return longest.map_or((index.max(1), true), |count| (count, false));
        }
        match placed.line_end {
            LineEnd::Forced => return (index + 1, false),
            LineEnd::Hyphenated(_) if !fits(x + placed.ending_line(size).advance) => {}
            LineEnd::Allowed | LineEnd::Hyphenated(_) => longest = Some(index + 1),
            LineEnd::Never => {}
        }
        x += placed.advance;
    }
    (pieces.len(), false)
}

fn total_advance(pieces: &[Placed]) -> f32 {
    pieces.iter().map(|placed| placed.advance).sum()
}

fn is_inked(placed: &Placed) -> bool {
    !matches!(placed.piece, Piece::Space | Piece::Break)
}

/// Positions one line, and returns its width.
fn place(line: &mut [Placed], style: Style, width: f32, top: f32) -> f32 {
    let inked = line.iter().rposition(is_inked).map_or(0, |last| last + 1);
    let line_width = total_advance(&line[..inked]);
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
    use doorwalker_engine::wording::Term;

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
        let second_line = block.pieces.iter().filter(|piece| piece.at.y > block.height / 2.0);
        assert_eq!(second_line.filter(|piece| is_inked(piece)).count(), 3);
    }

    fn width_of(words: &str, style: Style) -> f32 {
        Block::natural_width(&words.to_owned().into(), style)
    }

    /// The lines of `words` in a column a little wider than `column`.
    fn lines(words: &str, column: &str) -> Vec<String> {
        let style = Style::body(16.0);
        let block = Block::new(&words.to_owned().into(), style, width_of(column, style) + 1.0);
        assert!(!block.split_word && block.width <= width_of(column, style) + 1.0, "{words}");
        let mut lines = vec![String::new(); block.lines];
        for (character, placed) in words.chars().zip(&block.pieces) {
            let shown = match character {
                '\u{ad}' if is_inked(placed) => Some('-'),
                _ if is_inked(placed) => Some(character),
                _ => character.is_whitespace().then_some(' '),
            };
            lines[(placed.at.y / (style.size * style.leading)) as usize].extend(shown);
        }
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }

    #[test]
    fn lines_break_where_unicode_allows() {
        for (words, column, expected) in [
            ("slow—quick", "slow—qu", ["slow—", "quick"]),
            ("north–south", "north–so", ["north–", "south"]),
            ("déjà-vécu", "déjà-vé", ["déjà-", "vécu"]),
            ("to St\u{a0}Ives", "to St Iv", ["to", "St Ives"]),
            ("va «\u{a0}là\u{202f}» !", "va « là »", ["va", "« là » !"]),
            ("lose -12 now", "lose -12 n", ["lose -12", "now"]),
            ("lose -12", "lose -1", ["lose", "-12"]),
            ("thin\u{2009}space", "thin spa", ["thin", "space"]),
            ("door\u{200b}way", "doorwa", ["door", "way"]),
            ("a well-\u{2060}kept", "a well-kep", ["a", "well-kept"]),
            ("one\r\ntwo", "one two three", ["one", "two"]),
            ("one\u{2028}two", "one two three", ["one", "two"]),
            ("Then Snatch 1.", "Then Snatch 1", ["Then", "Snatch 1."]),
        ] {
            assert_eq!(lines(words, column), expected);
        }
    }

    #[test]
    fn a_soft_hyphen_shows_only_where_it_ends_a_line_and_fits() {
        let word = "Räu\u{ad}ber\u{ad}in";
        assert_eq!(lines(word, "Räuberin"), ["Räuberin"]);
        assert_eq!(lines(word, "Räuber-"), ["Räuber-", "in"]);
        assert_eq!(lines(word, "Räuber"), ["Räu-", "berin"]);
    }

    #[test]
    fn pairs_are_kerned_in_every_alphabet() {
        for style in [Style::title(100.0), Style::body(100.0)] {
            for pair in ["To", "Tø", "ÁV", "Ťo", "“A", "ΑΤ", "Го"] {
                let apart = pair.chars().map(|letter| width_of(&letter.to_string(), style));
                assert!(width_of(pair, style) < apart.sum::<f32>() - 1.0, "{pair} {style:?}");
            }
            assert_eq!(width_of("ÁV", style), width_of("AV", style));
        }
    }

    #[test]
    fn any_characters_can_be_set_in_any_width() {
        let odd = ["", "\n", " ", "\u{ad}", "\u{301}", "\u{200d}", "語", "1.", "—"];
        for words in
            odd.iter().flat_map(|first| odd.map(|second| format!("{first}{second}{first}")))
        {
            for width in [0.0, 12.0, f32::MAX] {
                let block = Block::balanced(&words.clone().into(), Style::title(16.0), width);
                assert_eq!(block.pieces.len(), words.chars().count());
                assert!(block.lines <= block.pieces.len());
            }
        }
    }
}
