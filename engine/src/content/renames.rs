//! From the ids that saves may still hold to today's, as `formerly` lists them.

use std::collections::BTreeMap;

use super::Tables;

/// Each has ids of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Named {
    Card,
    Keyword,
    Counter,
    Deck,
    World,
    Blessing,
    Feat,
    Traveller,
    Encounter,
}

/// Today's id, by former id.
pub struct Renames(pub BTreeMap<(Named, &'static str), &'static str>);

impl Renames {
    pub fn of(tables: &Tables) -> Self {
        let mut renames = BTreeMap::new();
        macro_rules! gather {
            ($($table:ident as $kind:ident),+) => {$(
                for entry in tables.$table.entries {
                    renames.extend(entry.def.formerly.iter().map(|&old| ((Named::$kind, old), entry.id)));
                }
            )+};
        }
        gather!(player_cards as Card, hazards as Card, keywords as Keyword, decks as Deck);
        gather!(worlds as World, blessings as Blessing, counters as Counter, feats as Feat);
        gather!(travellers as Traveller, encounters as Encounter);
        Self(renames)
    }

    pub fn ids<'a>(&self, kind: Named, ids: impl IntoIterator<Item = &'a mut String>) {
        for id in ids {
            if let Some(&current) = self.0.get(&(kind, id)) {
                current.clone_into(id);
            }
        }
    }

    /// `join` makes one value of two that now have the same id.
    pub fn keys<T>(&self, kind: Named, map: &mut BTreeMap<String, T>, join: impl Fn(T, T) -> T) {
        for (mut id, mut value) in std::mem::take(map) {
            self.ids(kind, [&mut id]);
            if let Some(other) = map.remove(&id) {
                value = join(other, value);
            }
            map.insert(id, value);
        }
    }
}
