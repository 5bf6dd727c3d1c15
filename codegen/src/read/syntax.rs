//! Finds the cause of a syntax error, which often lies well before the place where the parser gives up.

use std::ops::Range;

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::json::report_nesting;
use crate::diagnostic::{Code, Report};
use crate::source::Span;

fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    std::iter::from_fn(move || {
        Some((scanner.scan().ok()??, scanner.token_start()..scanner.token_end()))
    })
    .filter(|(token, _)| !matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)))
}

/// The ends of the values that another value follows directly.
pub fn missing_commas(text: &str) -> Vec<usize> {
    let mut value_end = None;
    let mut gaps = Vec::new();
    for (token, range) in tokens(text) {
        if !matches!(token, Token::CloseBrace | Token::CloseBracket | Token::Comma | Token::Colon) {
            gaps.extend(value_end);
        }
        let ends_value =
            !matches!(token, Token::OpenBrace | Token::OpenBracket | Token::Comma | Token::Colon);
        value_end = ends_value.then_some(range.end);
    }
    gaps
}

pub fn report_syntax(error: &ParseError, text: &str, file: Span, report: &mut Report) {
    let range = error.range();
    let span = file.at(range.start..range.end);
    if *error.kind() == ParseErrorKind::NestingDepthExceeded {
        return report_nesting(span, report);
    }
    if let Some(line) = line_with_lone_quote(text, range.start) {
        report
            .add(Code::Syntax, file.at(line), "a `\"` is missing on this line")
            .help("close the string, or write a quote inside it as \\\"");
        return;
    }
    if let Some((at, message, help)) = unbalanced_bracket(text) {
        report.add(Code::Syntax, file.at(at..at + 1), message).help(help);
        return;
    }
    let rest = text.get(range.start..).unwrap_or_default();
    let help = match error.kind() {
        _ if rest.starts_with(['“', '”', '‘', '’', '\'']) => {
            "JSON takes only straight double quotes: \""
        }
        _ if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| rest.starts_with(marker)) => {
            "finish the merge, and remove its markers"
        }
        _ if ["True", "False", "TRUE", "FALSE"].iter().any(|word| rest.starts_with(word)) => {
            "write `true` or `false` in lower case"
        }
        ParseErrorKind::ExpectedStringObjectProperty | ParseErrorKind::UnexpectedWord => {
            "put names and text in double quotes"
        }
        ParseErrorKind::UnterminatedObject => {
            "a `}` is missing, here or in something that this object holds"
        }
        ParseErrorKind::UnterminatedArray => {
            "a `]` is missing, here or in something that this list holds"
        }
        ParseErrorKind::MultipleRootJsonValues => {
            "the file's object has already ended: look for a `}` too many above"
        }
        ParseErrorKind::String(_) => {
            "inside a string, write a backslash as \\\\ and a quote as \\\""
        }
        _ => Code::Syntax.fix(),
    };
    let mut message = error.kind().to_string();
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    report.add(Code::Syntax, span, format!("not valid JSON: {message}")).help(help);
}

/// The first line with an odd number of quotes, from the last token that is surely sound up to the error.
fn line_with_lone_quote(text: &str, error: usize) -> Option<Range<usize>> {
    let runs_over = tokens(text)
        .map(|(_, token)| token)
        .take_while(|token| token.start <= error)
        .find(|token| text[token.clone()].contains('\n'));
    let at = text.floor_char_boundary(runs_over.map_or(error, |token| token.start));
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next()?;
    let quotes = line.replace("\\\\", "").replace("\\\"", "").matches('"').count();
    (quotes % 2 == 1).then(|| start + line.len() - line.trim_start().len()..start + line.len())
}

/// In a file whose brackets do not pair up, the first that disagrees with the indentation, with a message and a help.
fn unbalanced_bracket(text: &str) -> Option<(usize, String, String)> {
    let depth = |token: &Token| match token {
        Token::OpenBrace | Token::OpenBracket => 1,
        Token::CloseBrace | Token::CloseBracket => -1,
        _ => 0,
    };
    let (surplus, scanned) =
        tokens(text).fold((0, 0), |(sum, _), (token, range)| (sum + depth(&token), range.end));
    if surplus == 0
        || !text[..scanned].ends_with(['}', ']'])
        || text[scanned..].contains(['}', ']'])
    {
        return None;
    }
    let closer_of = |at: usize| if text.as_bytes()[at] == b'{' { "}" } else { "]" };
    let unclosed = |at: usize| {
        let message = format!("this `{}` is never closed", &text[at..=at]);
        Some((at, message, format!("add `{}` where it should end", closer_of(at))))
    };
    let extra = |at: usize| {
        Some((
            at,
            format!("this `{}` is one too many", &text[at..=at]),
            "remove it, or add the bracket that it should close".to_owned(),
        ))
    };
    // Each open bracket, with the indentation of its line.
    let mut open: Vec<(usize, usize)> = Vec::new();
    // The last bracket that closed one of an earlier line from the middle of its own, and that earlier line's indentation.
    let mut suspect: Option<(usize, usize)> = None;
    let (mut previous_end, mut line_start, mut indent) = (0, 0, 0);
    for (token, range) in tokens(text) {
        let line_break = text[previous_end..range.start].rfind('\n');
        if let Some(offset) = line_break {
            line_start = previous_end + offset + 1;
            indent = range.start - line_start;
            if let Some((at, _)) = suspect.take().filter(|(_, outer)| {
                surplus < 0 && indent + usize::from(depth(&token) < 0) > *outer
            }) {
                return extra(at);
            }
            if let Some(&(at, _)) = open.last().filter(|(_, outer)| {
                surplus > 0 && indent + usize::from(depth(&token) < 0) <= *outer
            }) {
                return unclosed(at);
            }
        }
        previous_end = range.end;
        if depth(&token) > 0 {
            open.push((range.start, indent));
        } else if depth(&token) < 0 {
            match open.pop() {
                Some((at, _)) if closer_of(at) != token.as_str() && surplus > 0 => {
                    return unclosed(at);
                }
                Some((at, outer))
                    if closer_of(at) == token.as_str()
                        && (surplus > 0 || line_break.is_none() || indent <= outer) =>
                {
                    suspect = suspect
                        .or((at < line_start && line_break.is_none())
                            .then_some((range.start, outer)));
                }
                _ => return extra(range.start),
            }
        }
    }
    unclosed(open.last()?.0)
}
