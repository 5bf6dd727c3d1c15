//! Expressions: strings in a small, typed subset of Rust. `parse` gives a syntax tree, and `typing` the engine's tree.

mod members;
mod names;
mod parse;
mod prose;
mod typing;

use std::ops::Range;
use std::sync::atomic::Ordering;

use doorwalker_engine::content::{CounterRef, KeywordRef, Template};
pub use members::{Signature, members};
pub use names::{built_in as built_in_names, is_reserved};

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::shape::{Checked, Expression, Meaning, Trait, ValueType};
use crate::source::Span;

/// In characters.
pub const LONGEST_EXPRESSION: usize = 240;

/// What the names in an expression mean where it is written.
pub trait Names {
    fn report(&mut self) -> &mut Report;
    /// Reports a name that is no keyword here.
    fn keyword(&mut self, name: &str, span: Span) -> Option<KeywordRef>;
    /// Reports a name that is no card here.
    fn card(&mut self, name: &str, span: Span) -> Option<Template>;
    /// Reports a name that is no counter here, suggesting one or one of `others`.
    fn counter(&mut self, name: &str, span: Span, others: &[&str]) -> Option<CounterRef>;
    /// Whether a counter of this id can be named there.
    fn has_counter(&self, name: &str, span: Span) -> bool;
    /// What has this Rust name: a keyword, a card, both or neither.
    fn nouns_of(&self, name: &str) -> Vec<&'static str>;
}

/// Checks the expressions, and leaves its meaning in each. A run of equal texts is parsed once.
pub fn check<'e>(expressions: impl Iterator<Item = &'e Expression>, names: &mut dyn Names) {
    let parser = &mut parse::Parser::default();
    for expression in expressions {
        let mut checker = Checker {
            expression,
            names,
            parser,
            offset: 0,
            bound: Vec::new(),
            traits: Vec::new(),
            parts: Vec::new(),
        };
        let meaning = match expression.wanted {
            Some(wanted) => checker.source(0..expression.text.len(), wanted),
            None => checker.prose().map(Meaning::Prose),
        };
        if let Some(meaning) = meaning {
            expression.settle(Checked { meaning, traits: checker.traits, parts: checker.parts });
        }
    }
}

struct Checker<'a> {
    expression: &'a Expression,
    names: &'a mut dyn Names,
    parser: &'a mut parse::Parser,
    /// Where the source that is being checked begins in the string.
    offset: usize,
    /// The parameters of the closures around, outermost first. One that no author can name is empty.
    bound: Vec<String>,
    traits: Vec<(Trait, Span)>,
    parts: Vec<(String, Meaning)>,
}

impl Checker<'_> {
    /// Checks a part of the string as one expression.
    fn source(&mut self, range: Range<usize>, wanted: ValueType) -> Option<Meaning> {
        self.offset = range.start;
        let tree = self.parse(&self.expression.text[range])?;
        self.expect(&tree, wanted)
    }

    fn span_at(&self, range: Range<usize>) -> Span {
        self.expression.span_of(self.offset + range.start..self.offset + range.end)
    }

    fn span(&self, node: &impl syn::spanned::Spanned) -> Span {
        self.span_at(node.span().byte_range())
    }

    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.names.report().add(code, span, message)
    }

    /// Reports Rust that is not in the language.
    fn refuse<T>(
        &mut self,
        node: &impl syn::spanned::Spanned,
        message: impl Into<String>,
        help: &str,
    ) -> Option<T> {
        self.error(Code::ExpressionSyntax, self.span(node), message).help(help);
        None
    }

    fn note_part(&mut self, tree: &syn::Expr, meaning: Meaning) {
        use syn::Expr::{Field, MethodCall, Path};
        if self.expression.wants_parts.load(Ordering::Relaxed)
            && self.bound.is_empty()
            && matches!(tree, Path(_) | Field(_) | MethodCall(_))
            && let Some(text) = self.expression.text[self.offset..]
                .get(syn::spanned::Spanned::span(tree).byte_range())
        {
            self.parts.push((text.to_owned(), meaning));
        }
    }

    fn note(&mut self, found: Trait, node: &impl syn::spanned::Spanned) {
        self.traits.push((found, self.span(node)));
    }
}
