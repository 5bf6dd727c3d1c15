//! What fields hold, under the names that the engine's `shapes/values.rs` gives them.

use std::marker::PhantomData;

pub use doorwalker_engine::content::Colour;

use super::{Body, Definition, KeywordRef, Shape, Spanned, Type, Written};

impl Shape for bool {
    fn describe() -> Type {
        Type::Flag
    }
}

/// The tables hold it as a `T`.
#[derive(Clone, Copy)]
pub struct Int<const MIN: i64, const MAX: i64, T = u8>(pub i64, PhantomData<T>);

impl<const MIN: i64, const MAX: i64, T> Int<MIN, MAX, T> {
    pub fn new(number: i64) -> Self {
        const { assert!(MAX - MIN < 1 << (8 * size_of::<T>()), "the type is too small for the range") };
        Self(number, PhantomData)
    }
}

impl<const MIN: i64, const MAX: i64, T> Spanned<Int<MIN, MAX, T>> {
    pub fn number(&self) -> Option<i64> {
        self.get().map(|int| int.0)
    }
}

impl<const MIN: i64, const MAX: i64, T: 'static> Shape for Int<MIN, MAX, T> {
    fn describe() -> Type {
        Type::Int { min: MIN, max: MAX }
    }
}

macro_rules! texts {
    ($($(#[doc = $doc:literal])+ $name:ident;)+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone)]
        pub struct $name<const MAX: usize>(pub String);

        impl<const MAX: usize> Shape for $name<MAX> {
            fn describe() -> Type {
                Type::Text { max: MAX }
            }
        }
    )+};
}

texts! {
    /// A name or a heading of at most `MAX` characters.
    Title;
    /// Running text.
    Prose;
    /// Text that no player sees.
    Plain;
}

/// The id that a definition gives itself.
#[derive(Clone)]
pub struct NewId(pub String);

impl NewId {
    pub const LONGEST: usize = 80;
}

impl Shape for NewId {
    fn describe() -> Type {
        Type::Text { max: Self::LONGEST }
    }
}

impl Shape for Colour {
    fn describe() -> Type {
        Type::Named(&Definition {
            name: "Colour",
            doc: "Red, green and blue, written `\"#rrggbb\"`.",
            body: Body::Syntax { pattern: "^#[0-9a-fA-F]{6}$" },
        })
    }
}

#[derive(Clone)]
pub struct KeywordValue {
    pub keyword: KeywordRef,
    /// None for a bare keyword.
    pub written: Option<u8>,
}

impl KeywordValue {
    pub fn value(&self) -> u8 {
        self.written.unwrap_or(1)
    }
}

impl Shape for KeywordValue {
    fn describe() -> Type {
        Type::Named(&Definition {
            name: "KeywordValue",
            doc: "A keyword on a card, written `\"Name\"` or `\"Name:N\"`. A bare keyword has the value 1.",
            body: Body::Syntax { pattern: "^[^:]+(:[1-9][0-9]?)?$" },
        })
    }
}

#[derive(Clone)]
pub struct List<T, const MIN: usize = 0, const MAX: usize = { usize::MAX }>(pub Vec<Spanned<T>>);

impl<T, const MIN: usize, const MAX: usize> Spanned<List<T, MIN, MAX>> {
    /// The entries, holes included. A list that is itself a hole has none.
    pub fn entries(&self) -> &[Spanned<T>] {
        self.get().map_or(&[], |list| &list.0)
    }

    /// The entries that could be read.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries().iter().filter_map(Spanned::get)
    }

    /// The entries, if their number is right.
    pub fn whole(&self) -> Option<&[Spanned<T>]> {
        self.get().map(|list| &*list.0).filter(|entries| (MIN..=MAX).contains(&entries.len()))
    }
}

impl<T: Shape, const MIN: usize, const MAX: usize> Shape for List<T, MIN, MAX> {
    fn describe() -> Type {
        Type::List { item: Box::new(T::describe()), min: MIN, max: MAX }
    }

    fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
        self.0.iter().for_each(|item| visit(item));
    }
}

/// Definitions by id, in the order written. Resolving moves them into tables, so a map is never lowered.
#[derive(Clone)]
pub struct Map<T>(pub Vec<(Spanned<NewId>, Spanned<T>)>);

impl<T: Shape> Shape for Map<T> {
    fn describe() -> Type {
        Type::Map(Box::new(T::describe()))
    }

    fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
        self.0.iter().for_each(|(_, value)| visit(value));
    }
}

impl<T: Shape> Shape for Option<T> {
    fn describe() -> Type {
        Type::Optional(Box::new(T::describe()))
    }

    fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
        self.iter().for_each(|value| value.each_part(visit));
    }
}

/// The box holds its own place, so that a nested effect is handled like one in a list.
pub type Nested<T> = Box<Spanned<T>>;

impl<T: Shape> Shape for Nested<T> {
    fn describe() -> Type {
        T::describe()
    }

    fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
        visit(&**self);
    }
}
