//! All that play can lead to.

use std::any::{Any, TypeId};
use std::collections::HashSet;

use super::{
    Effect, Kind, Modifier, Part, PlayerCardRef, Reading, Ref, Selection, Tables, Template,
    Trigger, walk,
};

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
    readings: Vec<Reading>,
    has_rules: bool,
}

impl Reach {
    /// With all that some more parts and cards lead to.
    pub fn with(
        mut self,
        tables: &Tables,
        more: Vec<&'static dyn Part>,
        cards: &[Template],
    ) -> Self {
        let Self { parts, named, better, upgrades, readings, has_rules } = &mut self;
        let (mut cards, mut next) = (cards.iter(), parts.len());
        parts.extend(more);
        while let Some(part) = cards.next().map(|card| card as &dyn Part).or_else(|| {
            next += 1;
            parts.get(next - 1).copied()
        }) {
            walk(part, &mut |inner| {
                // Asked once, since each `as_a` is a call that cannot be inlined.
                let its_type = (inner as &dyn Any).type_id();
                if its_type == TypeId::of::<Effect>() {
                    *upgrades |= matches!(inner.as_a(), Some(Effect::Upgrade { .. }));
                } else if its_type == TypeId::of::<Reading>() {
                    readings.extend(inner.as_a().filter(|&new| !readings.contains(new)));
                } else if its_type == TypeId::of::<Selection>() {
                    *has_rules |= matches!(inner.as_a(), Some(Selection::Neighbours(_)));
                } else {
                    *has_rules |=
                        its_type == TypeId::of::<Trigger>() || its_type == TypeId::of::<Modifier>();
                }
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

    /// Whether something that is reached upgrades a card.
    pub fn upgrades(&self) -> bool {
        self.upgrades
    }

    /// Whether something that is reached reads this.
    pub fn reads(&self, reading: Reading) -> bool {
        self.readings.contains(&reading)
    }

    /// Whether a trigger, a modifier or a card's neighbours are reached.
    pub fn has_rules(&self) -> bool {
        self.has_rules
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
