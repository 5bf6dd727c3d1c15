//! All that play can lead to.

use std::collections::HashSet;

use super::{Effect, Form, Kind, Part, PlayerCardRef, Tables, Template, walk};

impl Tables {
    /// Some parts and cards, and the cards, pools, decks, keywords and counters that they name, and that those name in turn.
    pub fn reach(&self, mut parts: Vec<&'static dyn Part>, cards: &[Template]) -> Reach {
        let (mut named, mut next) = (HashSet::new(), 0);
        // Better forms wait here until something is met that upgrades.
        let (mut better, mut upgrades) = (Vec::<&'static dyn Part>::new(), false);
        let mut cards = cards.iter();
        while let Some(part) = cards.next().map(|card| card as &dyn Part).or_else(|| {
            next += 1;
            parts.get(next - 1).copied()
        }) {
            walk(part, &mut |inner| {
                upgrades |= matches!(inner.as_a(), Some(Effect::Upgrade { .. }));
                let Form::Ref(kind, index) = inner.form() else { return };
                if matches!(kind, Kind::World | Kind::Asset | Kind::Blessing | Kind::Feat)
                    || !named.insert((kind, index))
                {
                    return;
                }
                match inner.as_a::<PlayerCardRef>() {
                    Some(&card) => {
                        parts.extend(Template::Player(card).own_parts(self));
                        better.push(&self.def(card).upgraded);
                    }
                    None => parts.extend(self.entry(kind, index).map(|entry| &entry.def)),
                }
            });
            if upgrades {
                parts.append(&mut better);
            }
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
