//! Names the characters that an author cannot see, or cannot tell from another.

use super::{Code, Diagnostic, quoted};

/// What to call a character that shows as a blank or as nothing.
fn unseen(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{a0}' | '\u{202f}' => "a no-break space",
        '\u{ad}' => "a soft hyphen",
        '\u{200b}' | '\u{2060}' | '\u{feff}' => "a zero-width space",
        '\u{200c}' | '\u{200d}' => "a zero-width joiner",
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            "a direction mark"
        }
        '\u{fe00}'..='\u{fe0f}' => "a variation selector",
        _ if unicode_normalization::char::is_combining_mark(character) => "a combining mark",
        _ if character.is_whitespace() && !character.is_ascii() => "a special space",
        _ => return None,
    })
}

/// "`≥` (U+2265)", "a no-break space (U+00A0)".
pub(crate) fn character_name(character: char) -> String {
    let name = unseen(character).map_or_else(|| quoted(&character.to_string()), str::to_owned);
    format!("{name} (U+{:04X})", u32::from(character))
}

/// The characters beyond ASCII in the names that a sentence quotes.
fn unusual(sentence: &str) -> std::vec::IntoIter<char> {
    let names = sentence.split('`').skip(1).step_by(2);
    Vec::from_iter(
        names.flat_map(str::chars).filter(|&character| !character.is_ascii() && character != '…'),
    )
    .into_iter()
}

impl Diagnostic {
    /// Adds to the help what the eye would miss. `marked` is the text from the start of its span.
    pub(super) fn name_unseen(&mut self, marked: &str) {
        if self.message.contains("(U+") {
            return;
        }
        let (written, meant) = (unusual(&self.message), unusual(&self.help));
        let compares = self.help.starts_with("did you mean") || self.code == Code::StrayFile;
        let only = |character: &char, other: &str| {
            !other.contains(*character) && (compares || unseen(*character).is_some())
        };
        let stray = marked
            .chars()
            .next()
            .filter(|&first| self.code == Code::Syntax && unseen(first).is_some());
        let note = match written.chain(stray).find(|character| only(character, &self.help)) {
            Some(character) => format!("what is written has {}", character_name(character)),
            None => {
                match meant.filter(|_| compares).find(|character| only(character, &self.message)) {
                    Some(character) => format!("that has {}", character_name(character)),
                    None => return,
                }
            }
        };
        self.help += if self.help.ends_with('?') { " " } else { "; " };
        self.help += &note;
    }
}
