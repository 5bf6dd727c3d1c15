//! All content, as one value.

use std::fmt;
use std::ops::Index;

use super::{BuiltIns, Kind, Part, PlayerCardRef, Ref, Walk, WorldRef};

/// The definitions of one kind: shared ones first, then world by world.
pub struct Table<T: 'static> {
    /// Each is apart, so that in generated Rust it is a static of its own: rustc is slow on one array of large values.
    pub entries: &'static [&'static Entry<T>],
    /// The indices of `entries`, in the order of their ids.
    pub by_id: &'static [u16],
}

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Table<T> {}

impl<T: PartialEq> PartialEq for Table<T> {
    fn eq(&self, other: &Self) -> bool {
        // Runs are compared often, and nearly always share their tables.
        std::ptr::eq(self, other) || self.entries == other.entries && self.by_id == other.by_id
    }
}

#[derive(PartialEq, Eq, Hash, Debug)]
pub struct Entry<T: ?Sized> {
    /// As authored.
    pub id: &'static str,
    /// The world whose folders define it; none for what all worlds share.
    pub world: Option<WorldRef>,
    pub def: T,
}

macro_rules! tables {
    ($($table:ident: $def:ident by $name:ident,)+) => {
        /// Index it with a reference to get the definition: `tables[world].meta.name`.
        #[derive(PartialEq)]
        pub struct Tables {
            $(pub $table: Table<super::$def>,)+
            pub built_in: BuiltIns,
            /// Changes when anything that can alter the course of a run changes; not for prose, art or feats.
            pub fingerprint: u64,
        }

        impl Tables {
            /// The entry at an index of any table.
            pub fn entry(&self, kind: Kind, index: usize) -> Option<&'static Entry<dyn Part>> {
                match kind { $(Kind::$def => self.$table.entries.get(index).map(|&entry| entry as _),)+ }
            }

            /// The `by_id` of any table.
            pub fn by_id(&self, kind: Kind) -> &'static [u16] {
                match kind { $(Kind::$def => self.$table.by_id,)+ }
            }
        }
    };
}

crate::each_kind!(tables);

impl Tables {
    pub fn entries(&self, kind: Kind) -> impl Iterator<Item = &'static Entry<dyn Part>> {
        (0..).map_while(move |index| self.entry(kind, index))
    }

    /// In the order of the table.
    pub fn all<R: Ref>(
        &self,
    ) -> impl ExactSizeIterator<Item = R> + DoubleEndedIterator + Clone + use<R> {
        (0..R::table(self).entries.len() as u16).map(R::at)
    }

    /// What has this authored id.
    pub fn find<R: Ref>(&self, id: &str) -> Option<R> {
        let Table { entries, by_id } = R::table(self);
        let found = by_id.binary_search_by_key(&id, |&index| entries[usize::from(index)].id);
        found.ok().map(|rank| R::at(by_id[rank]))
    }

    /// The id as authored.
    pub fn id<R: Ref>(&self, named: R) -> &'static str {
        R::table(self).entries[named.index()].id
    }

    /// The world whose folders define it; none for what all worlds share.
    pub fn home<R: Ref>(&self, named: R) -> Option<WorldRef> {
        R::table(self).entries[named.index()].world
    }

    /// As indexing, for a definition that must outlive this borrow.
    #[inline]
    pub fn def<R: Ref>(&self, named: R) -> &'static R::Def {
        &R::table(self).entries[named.index()].def
    }
}

impl Tables {
    /// The finale, which is the last world, and the rules of the Walk.
    pub fn walk(&self) -> Option<(WorldRef, &'static Walk)> {
        let finale: WorldRef = self.all().next_back()?;
        Some((finale, self.def(finale).walk.as_ref()?))
    }

    /// Those that can be played alone, which is all but the finale.
    pub fn single_worlds(
        &self,
    ) -> impl ExactSizeIterator<Item = WorldRef> + DoubleEndedIterator + Clone + use<> {
        (0..self.worlds.entries.len() as u16 - u16::from(self.walk().is_some())).map(WorldRef::at)
    }

    /// Those that have joined the Walk.
    pub fn walkable_worlds(&self) -> impl Iterator<Item = WorldRef> {
        self.all::<WorldRef>().filter(|&world| self[world].route.is_some())
    }

    /// A card as a Walk carries it on.
    pub fn abroad(&self, card: PlayerCardRef) -> PlayerCardRef {
        self[card].abroad.unwrap_or(card)
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Tables({:#x})", self.fingerprint)
    }
}

impl<R: Ref> Index<R> for Tables {
    type Output = R::Def;

    #[inline]
    fn index(&self, named: R) -> &R::Def {
        self.def(named)
    }
}
