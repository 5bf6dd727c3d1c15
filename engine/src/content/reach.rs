//! All that play can lead to.

use std::collections::HashSet;

use super::{Effect, Kind, Part, PlayerCardRef, Ref, Tables, Template, walk};

impl Tables {
    /// Some parts and cards, and the cards, pools, decks, keywords and counters that they name, and that those name in turn.
    pub fn reach(&self, parts: Vec<&'static dyn Part>, cards: &[Template]) -> Reach {
        Reach::default().with(self, parts, cards)
    }
}

#[derive(Clone, Default)]
pub struct Reach {
    parts: Vec<&'static dyn Part>,
    named: HashSet<(Kind, usize)>,
    /// Better forms wait here until something is met that upgrades.
    better: Vec<&'static dyn Part>,
    upgrades: bool,
}

impl Reach {
    /// With all that some more parts and cards lead to.
    pub fn with(
        mut self,
        tables: &Tables,
        more: Vec<&'static dyn Part>,
        cards: &[Template],
    ) -> Self {
        let Self { parts, named, better, upgrades } = &mut self;
        let (mut cards, mut next) = (cards.iter(), parts.len());
        parts.extend(more);
        while let Some(part) = cards.next().map(|card| card as &dyn Part).or_else(|| {
            next += 1;
            parts.get(next - 1).copied()
        }) {
            walk(part, &mut |inner| {
                *upgrades |= matches!(inner.as_a(), Some(Effect::Upgrade { .. }));
                let Some((kind, index)) = inner.reference() else { return };
                if matches!(kind, Kind::World | Kind::Asset | Kind::Blessing | Kind::Feat)
                    || !named.insert((kind, index))
                {
                    return;
                }
                match inner.as_a::<PlayerCardRef>() {
                    Some(&card) => {
                        parts.extend(Template::Player(card).own_parts(tables));
                        better.push(&tables.def(card).upgraded);
                    }
                    None => parts.extend(tables.entry(kind, index).map(|entry| &entry.def)),
                }
            });
            if *upgrades {
                parts.append(better);
            }
        }
        self
    }

    /// Whether a definition is reached, by any reference or by a [`Template`].
    pub fn has(&self, named: impl Reachable) -> bool {
        self.named.contains(&named.entry())
    }

    /// Visits every part of all that is reached.
    pub fn walk(&self, visit: &mut dyn FnMut(&'static dyn Part)) {
        self.parts.iter().for_each(|&part| walk(part, visit));
    }

    /// Every `T` in all that is reached.
    pub fn find_all<T: Part>(&self) -> impl Iterator<Item = &'static T> {
        self.parts.iter().flat_map(|&part| super::find_all(part))
    }
}

/// What names an entry of some table.
pub trait Reachable {
    fn entry(self) -> (Kind, usize);
}

impl<R: Ref> Reachable for R {
    fn entry(self) -> (Kind, usize) {
        (R::KIND, self.index())
    }
}

impl Reachable for Template {
    fn entry(self) -> (Kind, usize) {
        match self {
            Self::Player(card) => card.entry(),
            Self::Hazard(card) => card.entry(),
        }
    }
}
