//! From bytes to a JSON tree with spans.

use jsonc_parser::ast::Value;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast};

use crate::diagnostic::{Code, Report};
use crate::source::Span;

/// In bytes, for content and assets alike.
pub const LARGEST_FILE: u64 = 32 << 20;
/// Objects and lists inside each other.
pub const DEEPEST_NESTING: usize = 64;

/// The text with plain line ends, or the text up to the first bytes that are not text.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n");
    let fault =
        if malformed { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { text.find('\0') };
    match fault {
        Some(at) => Err(text[..at].to_owned()),
        None => Ok(text),
    }
}

fn parse_with(text: &str, allow_missing_commas: bool) -> Result<Option<Value<'_>>, ParseError> {
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: true,
        allow_missing_commas,
        allow_loose_object_property_names: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    parse_to_ast(text, &CollectOptions::default(), &options).map(|parsed| parsed.value)
}

pub fn parse_default(text: &'static str) -> Value<'static> {
    parse_with(text, false).ok().flatten().expect("the defaults in the model are JSON")
}

/// A file whose only faults are missing commas is still read, so that its other mistakes show in the same run.
pub fn parse<'t>(text: &'t str, file: Span, report: &mut Report) -> Option<Value<'t>> {
    let error = match parse_with(text, false) {
        Ok(Some(value)) => return Some(value),
        Ok(None) => {
            report
                .add(Code::Syntax, file, "the file is empty")
                .help("it should hold one JSON object");
            return None;
        }
        Err(error) => error,
    };
    if let Ok(value) = parse_with(text, true) {
        let gaps = missing_commas(text);
        for gap in &gaps {
            report
                .add(Code::Syntax, file.at(*gap..*gap), "a comma is missing")
                .help("add `,` here");
        }
        if !gaps.is_empty() {
            return value;
        }
    }
    report_syntax(&error, text, file, report);
    None
}

fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, std::ops::Range<usize>)> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    std::iter::from_fn(move || {
        Some((scanner.scan().ok()??, scanner.token_start()..scanner.token_end()))
    })
    .filter(|(token, _)| !matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)))
}

/// The ends of the values that another value follows directly.
fn missing_commas(text: &str) -> Vec<usize> {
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

fn report_syntax(error: &ParseError, text: &str, file: Span, report: &mut Report) {
    let range = error.range();
    let span = file.at(range.start..range.end);
    if *error.kind() == ParseErrorKind::NestingDepthExceeded {
        return report_nesting(span, report);
    }
    // The parser lets a string run over lines, so it notices a lost quote only later.
    let mut before = tokens(text).take_while(|(_, token)| token.start <= range.start);
    if let Some((_, string)) = before.find(|(_, token)| text[token.clone()].contains('\n')) {
        report
            .add(Code::Syntax, file.at(string), "this string does not end on its line")
            .help("a `\"` is missing on this line");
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

pub fn report_nesting(span: Span, report: &mut Report) {
    let message = format!("objects and lists are nested more than {DEEPEST_NESTING} deep");
    report.add(Code::PastLimit, span, message).help("flatten it: one `Sequence` holds many steps");
}
