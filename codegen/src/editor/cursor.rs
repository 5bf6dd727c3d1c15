//! Where a cursor is in JSON that may be half typed. The parser gives up on such text, so this only follows its brackets.

use std::ops::Range;

/// An object or a list.
#[derive(Default)]
pub(super) struct Container<'t> {
    pub is_list: bool,
    /// An object's keys, as written, each with its value if that is a string or a word.
    pub entries: Vec<(&'t str, Option<&'t str>)>,
    /// The key whose value holds the cursor.
    pub key: Option<&'t str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quotes {
    None,
    Open,
    Closed,
}

pub(super) struct Cursor<'t> {
    /// Those around it, outermost first. If the last is an object with no `key`, the cursor is at a key.
    pub path: Vec<Container<'t>>,
    /// The string or word that it is in, without the quotes. Elsewhere, the empty range at it.
    pub range: Range<usize>,
    pub quotes: Quotes,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Sign(u8),
    Text(Quotes),
    Comment,
}

impl<'t> Cursor<'t> {
    /// Nothing in a comment.
    pub fn find(text: &'t str, offset: usize) -> Option<Self> {
        let mut tokens = tokens(text, offset);
        let is_in = |(token, range): &(Token, Range<usize>)| match token {
            Token::Sign(_) => false,
            Token::Text(_) | Token::Comment => (range.start..=range.end).contains(&offset),
        };
        if tokens.iter().any(|token| token.0 == Token::Comment && is_in(token)) {
            return None;
        }
        tokens.retain(|(token, _)| *token != Token::Comment);
        let here = tokens.iter().position(is_in).unwrap_or_else(|| {
            let at = tokens.partition_point(|(_, range)| range.start < offset);
            tokens.insert(at, (Token::Text(Quotes::None), offset..offset));
            at
        });
        let (Token::Text(quotes), range) = tokens[here].clone() else { return None };
        Some(Self { path: path(text, &tokens, here), range, quotes })
    }
}

/// The containers around the token `here`, with all their entries but a key that is that token.
fn path<'t>(text: &'t str, tokens: &[(Token, Range<usize>)], here: usize) -> Vec<Container<'t>> {
    let mut open: Vec<Container> = Vec::new();
    // The keys that lead to the cursor, and those of its containers that have closed, innermost first.
    let (mut keys, mut closed) = (Vec::new(), Vec::new());
    for (index, (token, range)) in tokens.iter().enumerate() {
        let is_colon =
            |index: usize| tokens.get(index).is_some_and(|next| next.0 == Token::Sign(b':'));
        match (*token, open.last_mut()) {
            (Token::Sign(sign @ (b'{' | b'[')), _) => {
                open.push(Container { is_list: sign == b'[', ..Container::default() })
            }
            (Token::Sign(b'}' | b']'), Some(_)) => {
                let is_around_cursor = open.len() + closed.len() == keys.len();
                closed.extend(open.pop().filter(|_| is_around_cursor));
            }
            (Token::Text(_), Some(object)) if !object.is_list => {
                let written = &text[range.clone()];
                if is_colon(index - 1) && !is_colon(index + 1) {
                    object.entries.last_mut().into_iter().for_each(|entry| entry.1 = Some(written));
                } else {
                    object.key = (index != here).then_some(written);
                    object.entries.extend(object.key.map(|key| (key, None)));
                }
            }
            _ => {}
        }
        if index == here {
            keys = open.iter().map(|container| container.key).collect();
        }
    }
    open.truncate(keys.len() - closed.len());
    open.extend(closed.into_iter().rev());
    open.into_iter().zip(keys).map(|(container, key)| Container { key, ..container }).collect()
}

/// A string's range leaves out its quotes, and a comment's those ends at which a cursor is outside it.
fn tokens(text: &str, cursor: usize) -> Vec<(Token, Range<usize>)> {
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |length| at + length);
    let line = text[..cursor].rfind('\n').map_or(0, |end| end + 1)..line_end(cursor);
    let lacks_a_quote = quotes(&text[line]).count() % 2 == 1;
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let (rest, start) = (&text[at..], at);
        at += first.len_utf8();
        match first {
            '{' | '}' | '[' | ']' | ':' | ',' => tokens.push((Token::Sign(first as u8), start..at)),
            '/' if rest.starts_with("//") => {
                at = line_end(at);
                tokens.push((Token::Comment, start + 1..at));
            }
            '/' if rest.starts_with("/*") => {
                let end = rest[2..].find("*/").map(|length| start + length + 4);
                at = end.unwrap_or(text.len());
                tokens.push((Token::Comment, start + 1..end.map_or(at, |end| end - 1)));
            }
            '"' => {
                let end = quotes(&text[at..]).next().map(|length| at + length);
                let (form, end) = match (end, end.unwrap_or_else(|| line_end(at))) {
                    // The string being typed would else run on into whatever follows it.
                    (_, end) if lacks_a_quote && (at..=end).contains(&cursor) => {
                        (Quotes::Open, cursor)
                    }
                    (Some(end), _) => (Quotes::Closed, end),
                    (None, end) => (Quotes::Open, end),
                };
                tokens.push((Token::Text(form), at..end));
                at = end + usize::from(form == Quotes::Closed);
            }
            _ if first.is_alphanumeric() => {
                at = start + rest.find(|next: char| !next.is_alphanumeric()).unwrap_or(rest.len());
                tokens.push((Token::Text(Quotes::None), start..at));
            }
            _ => {}
        }
    }
    tokens
}

/// Where the first line has a quote that is not escaped.
fn quotes(text: &str) -> impl Iterator<Item = usize> {
    let mut is_escaped = false;
    text.bytes().take_while(|&byte| byte != b'\n').enumerate().filter_map(move |(at, byte)| {
        let is_quote = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_quote.then_some(at)
    })
}
