//! Any value of the tables as a tree. Each walk over content goes through here, so none can miss a new field.

use std::any::Any;

use super::Kind;

/// A value of the tables, or a piece of one.
pub trait Part: Any {
    fn form(&self) -> Form<'_>;

    /// Visits the parts of its form. The common types do so with no list, which makes a walk several times faster.
    fn each_inner<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Part)) {
        self.form().parts().into_iter().for_each(visit);
    }

    /// What it names, if its form is a [`Form::Ref`].
    fn reference(&self) -> Option<(Kind, usize)> {
        None
    }
}

/// One level of a [`Part`].
pub enum Form<'a> {
    Flag(bool),
    Number(i64),
    Text(&'static str),
    /// Names the definition at this index of a table.
    Ref(Kind, usize),
    Optional(Option<&'a dyn Part>),
    Borrowed(&'a dyn Part),
    List(Vec<&'a dyn Part>),
    /// A struct or a variant, by its Rust path, with its fields.
    Named(&'static str, Vec<(&'static str, &'a dyn Part)>),
    /// The same, where the fields have no names.
    Tuple(&'static str, Vec<&'a dyn Part>),
}

impl<'a> Form<'a> {
    pub fn parts(self) -> Vec<&'a dyn Part> {
        match self {
            Self::Flag(_) | Self::Number(_) | Self::Text(_) | Self::Ref(..) => Vec::new(),
            Self::Optional(part) => Vec::from_iter(part),
            Self::Borrowed(part) => vec![part],
            Self::List(parts) | Self::Tuple(_, parts) => parts,
            Self::Named(_, fields) => fields.into_iter().map(|(_, part)| part).collect(),
        }
    }
}

impl dyn Part {
    pub fn as_a<T: Part>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// Visits a part and all that it holds, parents first. It follows no reference to another definition.
pub fn walk<'a>(part: &'a dyn Part, visit: &mut dyn FnMut(&'a dyn Part)) {
    visit(part);
    part.each_inner(&mut |inner| walk(inner, visit));
}

/// Every `T` in a part, such as its effects or the keywords that it names, in the order written.
pub fn find_all<T: Part>(part: &dyn Part) -> Vec<&T> {
    let mut found = Vec::new();
    walk(part, &mut |inner| found.extend(inner.as_a::<T>()));
    found
}

/// Makes parts of enums that have no fields, and derive `Debug` and `VariantArray`.
macro_rules! plain_parts {
    ($($name:ident),+) => {$(
        impl Part for $name {
            fn form(&self) -> Form<'_> {
                static PATHS: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(|| {
                    let variants = <$name as strum::VariantArray>::VARIANTS.iter();
                    variants.map(|variant| format!("{}::{variant:?}", stringify!($name))).collect()
                });
                Form::Tuple(&PATHS[*self as usize], Vec::new())
            }

            fn each_inner<'a>(&'a self, _: &mut dyn FnMut(&'a dyn Part)) {}
        }
    )+};
}

macro_rules! leaves {
    ($($form:ident: $($leaf:ty),+;)+) => {$($(
        impl Part for $leaf {
            fn form(&self) -> Form<'_> {
                Form::$form((*self).into())
            }

            fn each_inner<'a>(&'a self, _: &mut dyn FnMut(&'a dyn Part)) {}
        }
    )+)+};
}

leaves! {
    Number: i8, u8, i16, u16, i32, u32;
    Flag: bool;
    Text: &'static str;
}

impl<T: Part> Part for Option<T> {
    fn form(&self) -> Form<'_> {
        Form::Optional(self.as_ref().map(|part| part as _))
    }

    fn each_inner<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Part)) {
        self.iter().for_each(|part| visit(part));
    }
}

impl<T: Part> Part for &'static T {
    fn form(&self) -> Form<'_> {
        Form::Borrowed(*self)
    }

    fn each_inner<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Part)) {
        visit(*self);
    }
}

impl<T: Part> Part for &'static [T] {
    fn form(&self) -> Form<'_> {
        Form::List(self.iter().map(|part| part as _).collect())
    }

    fn each_inner<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Part)) {
        self.iter().for_each(|part| visit(part));
    }
}
