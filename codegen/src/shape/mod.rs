//! The means to define a content shape once. From a definition in [`crate::model`] follow its reader, its JSON Schema,
//! its part of the reference, its Rust type and its Rust values.

mod containers;
mod description;
mod digest;
mod ids;
mod leaves;
pub(crate) mod macros;

pub use containers::{List, Map};
pub use description::{Body, Definition, Field, Place, Side, Type, Variant, definitions};
pub use digest::Digest;
pub use ids::*;
pub use leaves::{Colour, Int, KeywordValue, Plain, Prose, Title};
use proc_macro2::TokenStream;

use crate::read::{Node, Reader};
use crate::source::Span;

pub trait Shape: Sized {
    fn describe() -> Type;

    /// Returns nothing only after it has reported why.
    fn read(node: Node, reader: &mut Reader) -> Option<Self>;

    /// The value as a Rust expression. Only content with no errors is emitted.
    fn emit(&self) -> TokenStream;

    /// Adds what bears on the rules.
    fn digest(&self, digest: &mut Digest);

    /// The value of a field that is left out and has no default, if it may be left out.
    fn absent() -> Option<Self> {
        None
    }
}

/// A value and where it was written. A value that could not be read is a hole: its error is already reported, and later
/// stages pass over it, so that one mistake gives one error.
#[derive(Clone)]
pub struct Spanned<T> {
    pub value: Option<T>,
    /// What a diagnostic marks: a scalar, or the tag or key of something larger.
    pub span: Span,
    /// All of the value.
    pub extent: Span,
}

impl<T> Spanned<T> {
    pub fn new(value: Option<T>, span: Span) -> Self {
        Self { value, span, extent: span }
    }

    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }
}

impl<T> Spanned<Option<T>> {
    /// The value of an optional field that is present and readable.
    pub fn given(&self) -> Option<&T> {
        self.get()?.as_ref()
    }
}

impl<T: Shape> Spanned<T> {
    pub fn emit(&self) -> TokenStream {
        self.get().expect("content with no errors has no holes").emit()
    }

    pub fn digest(&self, digest: &mut Digest) {
        match self.get() {
            Some(value) => value.digest(digest),
            None => digest.hole(),
        }
    }
}
