//! From text to a syntax tree, with the likely cause where there is none.

use std::ops::Range;
use std::rc::Rc;

use proc_macro2::{Punct, Spacing, TokenStream, TokenTree};

use super::{Checker, LONGEST_EXPRESSION};
use crate::diagnostic::{Code, character_name, quoted};

/// `syn` recurses at each bracket, prefix operator and Rust keyword, with large frames.
const DEEPEST: usize = 24;

/// What people write who know another language, and what to write here.
const FOREIGN: [(&str, &str); 10] = [
    ("and", "write `&&`"),
    ("or", "write `||`"),
    ("not", "write `!`"),
    ("AND", "write `&&`"),
    ("OR", "write `||`"),
    ("then", "write `if test { a } else { b }`"),
    ("?", "write `if test { a } else { b }`"),
    ("===", "write `==`"),
    ("=>", "write `>=` to compare, or `|c| …` for a closure"),
    ("=<", "write `<=`"),
];

/// It keeps its last tree, for a text that comes again. Only that tree's spans are good.
#[derive(Default)]
pub(super) struct Parser {
    last: Option<(String, Rc<syn::Expr>)>,
}

impl Parser {
    fn tree(&mut self, text: &str) -> Result<Rc<syn::Expr>, Fault> {
        let (text, tree) = match self.last.take().filter(|(last, _)| last == text) {
            Some(last) => last,
            None => {
                // Each parse leaves its text in a table of the thread's, which nothing else empties.
                proc_macro2::extra::invalidate_current_thread_spans();
                (text.to_owned(), Rc::new(parse(text)?))
            }
        };
        self.last = Some((text, Rc::clone(&tree)));
        Ok(tree)
    }
}

impl Checker<'_> {
    pub(super) fn parse(&mut self, text: &str) -> Option<Rc<syn::Expr>> {
        let (code, range, message, help) = match self.parser.tree(text) {
            Ok(tree) => return Some(tree),
            Err(fault) => fault,
        };
        self.error(code, self.span_at(range), message).help(help);
        None
    }
}

type Fault = (Code, Range<usize>, String, String);

fn syntax(range: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Fault {
    (Code::ExpressionSyntax, range, message.into(), help.into())
}

fn parse(text: &str) -> Result<syn::Expr, Fault> {
    let length = text.chars().count();
    if length > LONGEST_EXPRESSION {
        let message = format!(
            "the expression has {length} characters, but takes at most {LONGEST_EXPRESSION}"
        );
        let help = "split it between several effects, such as an `If` inside an `If`";
        return Err((Code::PastLimit, 0..text.len(), message, help.to_owned()));
    }
    if text.trim().is_empty() {
        return Err(syntax(
            0..text.len(),
            "the expression is empty",
            "write one, such as `energy + 1`",
        ));
    }
    check_characters(text)?;
    if let Some(at) = ["//", "/*"].iter().filter_map(|opener| text.find(opener)).min() {
        let help = "to divide, write `/`; a comment goes outside the string";
        return Err(syntax(at..at + 2, "an expression cannot hold a comment", help));
    }
    check_brackets(text)?;
    let tokens: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
        let at = error.span().byte_range().start;
        syntax(at..text.len(), "this is not a word or a number", Code::ExpressionSyntax.fix())
    })?;
    if most_tokens(text) > DEEPEST && depth(&tokens) > DEEPEST {
        let message = format!("the expression is nested more than {DEEPEST} deep");
        return Err((Code::PastLimit, 0..text.len(), message, "simplify it".to_owned()));
    }
    syn::parse2(tokens).map_err(|error| explain(text, &error))
}

fn check_characters(text: &str) -> Result<(), Fault> {
    let is_stray = |&(_, character): &(usize, char)| {
        !(character.is_ascii_graphic() || character.is_ascii_whitespace())
            || "\"'`#".contains(character)
    };
    let Some((at, character)) = text.char_indices().find(is_stray) else { return Ok(()) };
    let help = match character {
        '"' | '\'' | '`' | '“' | '‘' => {
            "write a card or a keyword by its Rust name, with no quotes or spaces: `WarmEgg`"
        }
        '#' => "to count cards, write `.count()`",
        '−' | '–' | '—' => "write `-`",
        '×' => "write `*`",
        '÷' => "write `/`",
        '≥' => "write `>=`",
        '≤' => "write `<=`",
        '≠' => "write `!=`",
        _ if character.is_whitespace() => "write a plain space",
        _ if !character.is_alphabetic() => "remove it",
        _ => "a Rust name has no accents: `Café` is `Cafe`",
    };
    let message = format!("an expression cannot hold {}", character_name(character));
    Err(syntax(at..at + character.len_utf8(), message, help))
}

fn check_brackets(text: &str) -> Result<(), Fault> {
    let closer = |opener| {
        ["()", "[]", "{}"].into_iter().find(|pair| pair.starts_with(opener)).map(|pair| &pair[1..])
    };
    let mut open = Vec::new();
    for (at, character) in text.char_indices() {
        if let Some(closer) = closer(character) {
            open.push((at, closer));
        } else if ")]}".contains(character)
            && open.pop_if(|(_, closer)| closer.starts_with(character)).is_none()
        {
            if open.iter().any(|(_, closer)| closer.starts_with(character)) {
                break;
            }
            return Err(syntax(
                at..at + 1,
                format!("this `{character}` closes nothing"),
                "remove it",
            ));
        }
    }
    open.pop().map_or(Ok(()), |(at, closer)| {
        let message = format!("this `{}` is never closed", &text[at..=at]);
        Err(syntax(at..at + 1, message, format!("add `{closer}`")))
    })
}

/// Each level takes a token, and these are far quicker to count.
fn most_tokens(text: &str) -> usize {
    let is_one_word = |one: &u8, next: &u8| one.is_ascii_alphabetic() && next.is_ascii_alphabetic();
    text.as_bytes().chunk_by(is_one_word).filter(|run| *run != b" ").count()
}

/// An upper bound on how deep the parser goes.
fn depth(tokens: &TokenStream) -> usize {
    let (mut open, mut deepest, mut after_operand, mut joined) = (0, 0, false, false);
    let mut in_parameters = false;
    let is_joint = |mark: &Punct| mark.spacing() == Spacing::Joint;
    for token in tokens.clone() {
        let (opens, is_operand) = match &token {
            TokenTree::Group(group) => {
                deepest = deepest.max(open + 1 + depth(&group.stream()));
                (false, true)
            }
            TokenTree::Ident(word) => {
                let opens = word != "self"
                    && word != "else"
                    && super::names::is_rust_keyword(&word.to_string());
                (opens, !opens)
            }
            // It ends a closure's parameters, so it is not the first half of `||`.
            TokenTree::Punct(mark) if in_parameters && mark.as_char() == '|' => {
                (in_parameters, after_operand) = (false, false);
                (false, false)
            }
            TokenTree::Punct(mark) => {
                let is_prefix = !after_operand && "-!*|<&.".contains(mark.as_char());
                in_parameters |= is_prefix && !joined && mark.as_char() == '|';
                let assigns = mark.as_char() == '=' && !is_joint(mark);
                // The second mark of `&&`, `||` or `<=` is neither.
                ((is_prefix || assigns) && !joined, false)
            }
            TokenTree::Literal(_) => (false, true),
        };
        joined = after_operand && matches!(&token, TokenTree::Punct(mark) if is_joint(mark));
        (open, after_operand) = (open + usize::from(opens), is_operand);
    }
    deepest.max(open)
}

fn explain(text: &str, error: &syn::Error) -> Fault {
    let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    for (foreign, help) in FOREIGN {
        let stands_alone = |&(at, _): &(usize, &str)| {
            !foreign.starts_with(is_word)
                || !text[..at].ends_with(is_word)
                    && !text[at + foreign.len()..].starts_with(is_word)
        };
        if let Some((at, _)) = text.match_indices(foreign).find(stands_alone) {
            return syntax(
                at..at + foreign.len(),
                format!("an expression has no {}", quoted(foreign)),
                help,
            );
        }
    }
    let (range, cause) = (error.span().byte_range(), error.to_string());
    if cause.contains("curly braces") {
        let end = text.trim_end().len();
        let at = if range.is_empty() { end - 1..end } else { range };
        return syntax(
            at,
            "each branch of an `if` goes in braces",
            "write `if test { a } else { b }`",
        );
    }
    if cause.contains("end of input") {
        // At the end of the whole text, the error has no place.
        let before = if range.is_empty() { text } else { &text[..range.start] }.trim_end();
        let is_mark = |character: char| "+-*/%<>=!&|".contains(character);
        let start = [before.trim_end_matches(is_word), before.trim_end_matches(is_mark)]
            .map(str::len)
            .into_iter()
            .fold(before.len().saturating_sub(1), usize::min);
        let last = &before[start..];
        let (wanted, help) = match last {
            "." => ("a field or a method", "write one, such as `.count()`, or remove the dot"),
            _ => ("a value", "finish the expression"),
        };
        return syntax(
            start..before.len(),
            format!("expected {wanted} after {}", quoted(last)),
            help,
        );
    }
    if cause.contains("chained") {
        return syntax(range, "comparisons cannot be chained", "write `a < b && b < c`");
    }
    let joins_words = text[..range.start].trim_end().ends_with(is_word)
        && text[range.start..].starts_with(is_word);
    let help = if joins_words {
        "put an operator before it; a Rust name has no spaces, so `Warm Egg` is `WarmEgg`"
    } else {
        Code::ExpressionSyntax.fix()
    };
    syntax(range.clone(), format!("{} is not expected here", quoted(&text[range])), help)
}
