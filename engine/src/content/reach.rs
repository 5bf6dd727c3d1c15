//! All that play can lead to.

use std::collections::HashSet;

use super::{Form, Kind, Part, Tables, walk};

impl Tables {
    /// Some parts, and the cards, pools, decks, keywords and counters that they name, and that those name in turn.
    pub fn reach(&self, mut parts: Vec<&'static dyn Part>) -> Reach {
        let (mut named, mut next) = (HashSet::new(), 0);
        while let Some(&part) = parts.get(next) {
            next += 1;
            walk(part, &mut |inner| {
                if let Form::Ref(kind, index) = inner.form()
                    && !matches!(kind, Kind::World | Kind::Asset | Kind::Blessing | Kind::Feat)
                    && named.insert((kind, index))
                {
                    parts.extend(self.entry(kind, index).map(|entry| &entry.def));
                }
            });
        }
        Reach { parts, named }
    }
}

pub struct Reach {
    parts: Vec<&'static dyn Part>,
    named: HashSet<(Kind, usize)>,
}

impl Reach {
    pub fn has<R: super::Ref>(&self, named: R) -> bool {
        self.named.contains(&(R::KIND, named.index()))
    }

    /// Every `T` in all that is reached.
    pub fn find_all<T: Part>(&self) -> impl Iterator<Item = &'static T> {
        self.parts.iter().flat_map(|&part| super::find_all(part))
    }
}
