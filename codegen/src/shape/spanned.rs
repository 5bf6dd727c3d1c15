//! Values with their places.

use std::any::Any;

use super::Shape;
use crate::source::Span;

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

pub type Held<T> = Spanned<T>;

impl<T> Spanned<T> {
    pub fn new(value: Option<T>, span: Span) -> Self {
        Self { value, span, extent: span }
    }

    /// Leaves a hole in its place.
    pub fn take(&mut self) -> Self {
        Self { value: self.value.take(), span: self.span, extent: self.extent }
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

/// A [`Spanned`] value of any shape.
pub trait Written: Any {
    fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written));
}

impl<T: Shape> Written for Spanned<T> {
    fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
        self.value.iter().for_each(|value| value.each_part(visit));
    }
}

impl<T: Shape> Spanned<T> {
    /// The values of a shape inside this one, less those that lie inside each other.
    pub fn nearest<U: Shape>(&self) -> Vec<&Spanned<U>> {
        fn search<'a, U: Shape>(outer: &'a dyn Written, found: &mut Vec<&'a Spanned<U>>) {
            outer.each_part(&mut |part| match (part as &dyn Any).downcast_ref() {
                Some(wanted) => found.push(wanted),
                None => search(part, found),
            });
        }
        let mut found = Vec::new();
        search(self, &mut found);
        found
    }
}
