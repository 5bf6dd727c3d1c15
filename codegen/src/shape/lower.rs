//! From values as written to values as the engine's tables hold them.

use std::hash::Hash;

use doorwalker_engine::content::{self as engine, Kind, Ref, Template};
use rustc_hash::FxHashMap;

use super::{Colour, Int, KeywordValue, List, Nested, NewId, Plain, Prose, Spanned, Title};
use super::{leak, leak_list, leak_text};

pub trait Lower {
    type Lowered: Eq + Hash + Sync + 'static;

    /// Nothing if it holds a hole or an id that names nothing. That error is already reported.
    fn lower(&self, ids: &Ids) -> Option<Self::Lowered>;
}

/// What each id is lowered to.
#[derive(Default)]
pub struct Ids<'a> {
    /// The index that it will have in its table.
    indices: FxHashMap<(Kind, &'a str), u16>,
    effects: FxHashMap<&'a str, engine::Effect>,
}

impl<'a> Ids<'a> {
    pub fn number(&mut self, kind: Kind, ids: impl Iterator<Item = &'a str>) {
        self.indices.extend(ids.zip(0..=u16::MAX).map(|(id, index)| ((kind, id), index)));
    }

    pub fn find<R: Ref>(&self, id: &str) -> Option<R> {
        self.indices.get(&(R::KIND, id)).copied().map(R::at)
    }

    pub fn template(&self, id: &str) -> Option<Template> {
        self.find(id).map(Template::Player).or_else(|| self.find(id).map(Template::Hazard))
    }

    pub fn name_effect(&mut self, id: &'a str, effect: engine::Effect) {
        self.effects.insert(id, effect);
    }

    pub fn named_effect(&self, id: &str) -> Option<engine::Effect> {
        self.effects.get(id).copied()
    }
}

macro_rules! as_it_is {
    ($($type:ty),+) => {$(
        impl Lower for $type {
            type Lowered = Self;

            fn lower(&self, _: &Ids) -> Option<Self> {
                Some(*self)
            }
        }
    )+};
}

as_it_is!(bool, Colour);

macro_rules! as_text {
    ($($name:ident $(<$max:ident>)?),+) => {$(
        impl $(<const $max: usize>)? Lower for $name $(<$max>)? {
            type Lowered = &'static str;

            fn lower(&self, _: &Ids) -> Option<&'static str> {
                Some(leak_text(&self.0))
            }
        }
    )+};
}

as_text!(Title<MAX>, Prose<MAX>, Plain<MAX>, NewId);

impl<const MIN: i64, const MAX: i64, T: TryFrom<i64> + Eq + Hash + Sync + 'static> Lower
    for Int<MIN, MAX, T>
{
    type Lowered = T;

    fn lower(&self, _: &Ids) -> Option<T> {
        self.0.try_into().ok()
    }
}

impl Lower for KeywordValue {
    type Lowered = engine::KeywordValue;

    fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
        Some(Self::Lowered { keyword: self.keyword.lower(ids)?, value: self.value() })
    }
}

impl<T: Lower> Lower for Spanned<T> {
    type Lowered = T::Lowered;

    fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
        self.get()?.lower(ids)
    }
}

impl<T: Lower> Lower for Option<T> {
    type Lowered = Option<T::Lowered>;

    fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
        self.as_ref().map_or(Some(None), |value| value.lower(ids).map(Some))
    }
}

impl<T: Lower> Lower for Nested<T> {
    type Lowered = &'static T::Lowered;

    fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
        Spanned::lower(self, ids).map(leak)
    }
}

impl<T: Lower, const MIN: usize, const MAX: usize> Lower for List<T, MIN, MAX> {
    type Lowered = &'static [T::Lowered];

    fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
        let items: Vec<_> = self.0.iter().map(|item| item.lower(ids)).collect::<Option<_>>()?;
        (MIN..=MAX).contains(&items.len()).then(|| leak_list(items))
    }
}
