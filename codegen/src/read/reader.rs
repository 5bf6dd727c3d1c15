//! Reads JSON values as shapes, reporting each mistake and going on.

use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use unicode_normalization::UnicodeNormalization;

use super::json::{self, DEEPEST_NESTING};
use super::{Extension, Read};
use crate::diagnostic::{Code, Report, listed, quoted, suggest};
use crate::parallel::Forking;
use crate::shape::{Expression, NewId, Spanned, Target, Variant};
use crate::source::Span;
use std::sync::{Arc, OnceLock};

use doorwalker_fonts::Face;

/// A JSON value, with what a message needs to say about it.
#[derive(Clone, Copy)]
pub struct Node<'n> {
    pub(super) value: &'n Value<'n>,
    pub span: Span,
    pub(super) extent: Span,
    /// The key that holds it, or the list that it is in.
    pub(super) name: &'n str,
    pub(super) is_item: bool,
    /// The documentation of its field.
    pub(super) doc: &'static str,
    pub(super) depth: usize,
    /// A default has no place of its own, so it takes that of the object that leaves it out.
    pub(super) is_default: bool,
    /// Where in the file the parsed text begins.
    pub(super) base: usize,
}

impl<'n> Node<'n> {
    /// An object that has been parsed again from the text at `extent`.
    pub(super) fn deferred(value: &'n Value<'n>, extent: Span) -> Self {
        let (span, base) = (Span { end: extent.start + 1, ..extent }, extent.start as usize);
        Self {
            value,
            span,
            extent,
            name: "",
            is_item: false,
            doc: "",
            depth: 2,
            is_default: false,
            base,
        }
    }

    pub fn is_null(self) -> bool {
        matches!(self.value, Value::NullKeyword(_))
    }

    pub fn subject(self) -> String {
        match self.name {
            _ if self.depth == 0 => "the file".to_owned(),
            name if self.is_item => format!("an entry of {}", quoted(name)),
            name => quoted(name),
        }
    }

    pub(super) fn place_of(self, part: &impl Ranged) -> Span {
        if self.is_default {
            self.span
        } else {
            self.span.at(self.base + part.start()..self.base + part.end())
        }
    }

    fn child(self, value: &'n Value<'n>, key: Option<Span>) -> Self {
        let extent = self.place_of(value);
        let opening = key.unwrap_or(Span { end: extent.start + 1, ..extent });
        let span = match value {
            Value::Object(object) => {
                let tag = object
                    .properties
                    .iter()
                    .find(|property| matches!(property.name.as_str(), "kind" | "type"));
                tag.map_or(opening, |tag| self.place_of(&tag.value))
            }
            Value::Array(_) => opening,
            _ => extent,
        };
        Self { value, span, extent, is_item: key.is_none(), depth: self.depth + 1, ..self }
    }

    pub(super) fn property(self, property: &'n ObjectProp<'n>, doc: &'static str) -> Self {
        Self {
            name: property.name.as_str(),
            doc,
            ..self.child(&property.value, Some(self.place_of(&property.name)))
        }
    }
}

/// A place where an id is used.
pub struct Use {
    pub target: Target,
    pub id: String,
    pub span: Span,
}

/// What the reader gathers for later stages, so that they need not know every field that can hold it.
#[derive(Default)]
pub struct Notes {
    pub uses: Vec<Use>,
    /// Found later, as the expressions are checked.
    pub uses_in_expressions: OnceLock<Vec<Use>>,
    pub expressions: Vec<Arc<Expression>>,
    pub extensions: Vec<Extension>,
    /// Texts with characters that a font may lack.
    pub unusual_texts: Vec<(Span, String, Face)>,
}

#[derive(Default)]
pub struct Reader {
    pub report: Report,
    pub notes: Notes,
}

impl Forking for Reader {
    fn fork(&self) -> Self {
        Self { report: self.report.fork(), notes: Notes::default() }
    }

    fn join(&mut self, fork: Self) {
        let Notes { uses, uses_in_expressions: _, expressions, extensions, unusual_texts } =
            fork.notes;
        self.report.join(fork.report);
        self.notes.uses.extend(uses);
        self.notes.expressions.extend(expressions);
        self.notes.extensions.extend(extensions);
        self.notes.unusual_texts.extend(unusual_texts);
    }
}

impl Reader {
    pub fn read_text<T: Read>(&mut self, text: &str, file: Span) -> Spanned<T> {
        let Some(value) = json::parse(text, file, &mut self.report) else {
            return Spanned::new(None, file);
        };
        let (span, extent) = (file.at(value.start()..value.start() + 1), file.at(0..text.len()));
        self.read(Node {
            value: &value,
            span,
            extent,
            name: "",
            is_item: false,
            doc: "",
            depth: 0,
            is_default: false,
            base: 0,
        })
    }

    pub fn read<T: Read>(&mut self, node: Node) -> Spanned<T> {
        Spanned { value: T::read(node, self), span: node.span, extent: node.extent }
    }

    pub fn note_use(&mut self, target: Target, id: &str, span: Span) {
        self.notes.uses.push(Use { target, id: id.to_owned(), span });
    }

    pub fn note_text(&mut self, span: Span, text: &str, face: Face) {
        if !text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            self.notes.unusual_texts.push((span, text.to_owned(), face));
        }
    }

    /// Reports a value, with the documentation of its field as the help.
    pub fn reject(&mut self, code: Code, node: Node, message: String) {
        let diagnostic = self.report.add(code, node.span, message);
        if !node.doc.is_empty() {
            diagnostic.help(format!("{}: {}", quoted(node.name), node.doc));
        }
    }

    pub(super) fn mismatch<T>(
        &mut self,
        node: Node,
        wanted: &str,
        fix: Option<String>,
    ) -> Option<T> {
        let found = match node.value {
            Value::StringLit(_) => "a string",
            Value::NumberLit(number) if number.value.contains('.') => "a fraction",
            Value::NumberLit(_) => "a number",
            Value::BooleanLit(_) => "a boolean",
            Value::Object(_) => "an object",
            Value::Array(_) => "a list",
            Value::NullKeyword(_) => "null",
        };
        let message = format!("{} should be {wanted}, but is {found}", node.subject());
        match fix {
            Some(fix) => _ = self.report.add(Code::WrongType, node.span, message).help(fix),
            None => self.reject(Code::WrongType, node, message),
        }
        None
    }

    pub fn string<'n>(&mut self, node: Node<'n>) -> Option<&'n str> {
        match node.value {
            Value::StringLit(string) => Some(&string.value),
            _ => self.mismatch(node, "a string", None),
        }
    }

    /// A string in which an accented letter is one character, whichever way the author's system saved it.
    pub fn composed(&mut self, node: Node) -> Option<String> {
        self.string(node).map(compose)
    }

    pub fn flag(&mut self, node: Node) -> Option<bool> {
        match node.value {
            Value::BooleanLit(flag) => Some(flag.value),
            _ => self.mismatch(node, "`true` or `false`", unquote::<bool>(node)),
        }
    }

    pub fn integer(&mut self, node: Node, min: i64, max: i64) -> Option<i64> {
        let written = node
            .value
            .as_number_lit()
            .and_then(|number| Some((number.value, number.value.parse::<f64>().ok()?)));
        let Some((text, number)) = written.filter(|(_, number)| number.trunc() == *number) else {
            return self.mismatch(node, "a whole number", unquote::<i64>(node));
        };
        if (min as f64..=max as f64).contains(&number) {
            return Some(number as i64);
        }
        self.reject(
            Code::OutOfRange,
            node,
            format!("{} is {}, but must be from {min} to {max}", node.subject(), quoted(text)),
        );
        None
    }

    /// The index of the variant that the word names.
    pub fn choice(&mut self, node: Node, variants: &[Variant]) -> Option<usize> {
        let word = self.string(node)?;
        let index = variants.iter().position(|variant| variant.json == word);
        if index.is_none() {
            let words = || variants.iter().map(|variant| variant.json);
            self.report
                .add(
                    Code::UnknownChoice,
                    node.span,
                    format!("{} cannot be {}", node.subject(), quoted(word)),
                )
                .help(format!("write {}", listed(words(), "or")))
                .suggest(suggest::closest(word, words()));
        }
        index
    }

    pub fn items<'n>(&mut self, node: Node<'n>) -> Option<Vec<Node<'n>>> {
        match node.value {
            Value::Array(list) => self
                .may_enter(node)
                .then(|| list.elements.iter().map(|item| node.child(item, None)).collect()),
            Value::Object(_) | Value::StringLit(_) => {
                self.mismatch(node, "a list", Some("a list is written in `[` and `]`".to_owned()))
            }
            _ => self.mismatch(node, "a list", None),
        }
    }

    /// The keys and values of an object whose keys are ids.
    pub fn entries<'n>(&mut self, node: Node<'n>) -> Option<Vec<(Spanned<NewId>, Node<'n>)>> {
        let entry = |property: &'n ObjectProp<'n>| {
            let key = node.place_of(&property.name);
            let value = node.property(property, "");
            let id = Spanned::new(Some(NewId(compose(value.name))), key);
            (id, Node { span: key, extent: Span { start: key.start, ..value.extent }, ..value })
        };
        Some(self.properties(node)?.iter().map(entry).collect())
    }

    pub(super) fn properties<'n>(&mut self, node: Node<'n>) -> Option<&'n [ObjectProp<'n>]> {
        match node.value {
            Value::Object(object) => self.may_enter(node).then_some(&object.properties),
            _ => self.mismatch(node, "an object", None),
        }
    }

    fn may_enter(&mut self, node: Node) -> bool {
        if node.depth >= DEEPEST_NESTING {
            json::report_nesting(node.span, &mut self.report);
        }
        node.depth < DEEPEST_NESTING
    }
}

fn compose(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// The fix for a `T` that was written as a string.
fn unquote<T: std::str::FromStr>(node: Node) -> Option<String> {
    node.value.as_string_lit()?.value.parse::<T>().ok().map(|_| "remove the quotes".to_owned())
}
