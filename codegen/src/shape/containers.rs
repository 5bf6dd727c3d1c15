//! Shapes that hold other shapes.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Digest, NewId, Shape, Spanned, Type};
use crate::diagnostic::{Code, counted};
use crate::read::{Node, Reader};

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

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        let items = reader.items(node)?;
        check_count(node, items.len(), MIN, MAX, reader);
        Some(Self(items.into_iter().map(|item| reader.read(item)).collect()))
    }

    fn emit(&self) -> TokenStream {
        let items = self.0.iter().map(Spanned::emit);
        quote!(&[#(#items),*])
    }

    fn digest(&self, digest: &mut Digest) {
        digest.number(self.0.len() as i64);
        if !(MIN..=MAX).contains(&self.0.len()) {
            digest.hole();
        }
        self.0.iter().for_each(|item| item.digest(digest));
    }
}

fn check_count(node: Node, count: usize, min: usize, max: usize, reader: &mut Reader) {
    let wanted = match count {
        _ if (min..=max).contains(&count) => return,
        _ if min == max => format!("needs exactly {min}"),
        _ if count < min => format!("needs at least {min}"),
        _ => format!("takes at most {max}"),
    };
    let message =
        format!("{} has {}, but {wanted}", node.subject(), counted(count, "entry", "entries"));
    reader.reject(Code::WrongCount, node, message);
}

/// Definitions by id, in the order written. Resolving moves them into tables, so a map is neither emitted nor digested.
#[derive(Clone)]
pub struct Map<T>(pub Vec<(Spanned<NewId>, Spanned<T>)>);

impl<T: Shape> Shape for Map<T> {
    fn describe() -> Type {
        Type::Map(Box::new(T::describe()))
    }

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        let entries = reader.entries(node)?.into_iter();
        Some(Self(entries.map(|(id, value)| (id, reader.read(value))).collect()))
    }

    fn emit(&self) -> TokenStream {
        unreachable!("a map is a JSON-only field")
    }

    fn digest(&self, _: &mut Digest) {}
}

impl<T: Shape> Shape for Option<T> {
    fn describe() -> Type {
        Type::Optional(Box::new(T::describe()))
    }

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        if node.is_null() { Some(None) } else { T::read(node, reader).map(Some) }
    }

    fn emit(&self) -> TokenStream {
        self.as_ref().map(T::emit).map_or_else(|| quote!(None), |value| quote!(Some(#value)))
    }

    /// Giving a card its picture must not change the digest, so presence leaves no mark of its own.
    fn digest(&self, digest: &mut Digest) {
        self.iter().for_each(|value| value.digest(digest));
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

/// The box holds its own place, so that a nested effect is handled like one in a list.
impl<T: Shape> Shape for Box<Spanned<T>> {
    fn describe() -> Type {
        Type::Boxed(Box::new(T::describe()))
    }

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        Some(Box::new(reader.read(node)))
    }

    fn emit(&self) -> TokenStream {
        let value = Spanned::emit(self);
        quote!(&#value)
    }

    fn digest(&self, digest: &mut Digest) {
        Spanned::digest(self, digest);
    }
}
