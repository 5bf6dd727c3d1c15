//! What each card, keyword and counter of a set-up has been found to be worth.

use super::prices::*;
use crate::content::{CounterRef, HazardRef, Tables, Template};
use crate::rules::{ACTS, Rng, View};

#[derive(Clone)]
pub struct Worths {
    tables: &'static Tables,
    /// By [`Template::index`].
    cards: Vec<Worth>,
    /// By keyword: a point of it on a player card, and on a hazard.
    pub keywords: Vec<[Value; 2]>,
    pub counters: Vec<Curve>,
    /// The hazards of the acts after the first: act, template and copies.
    later: Vec<(u8, HazardRef, u8)>,
    /// For each act: how many hazards the acts after it hold, and their worth.
    to_come: [(Value, Value); ACTS as usize],
    /// What facing any hazard costs.
    pub delay: Value,
}

#[derive(Clone, Copy, Default)]
pub struct Worth {
    /// What having it in hand adds to a turn.
    pub held: Value,
    /// How much nearer playing it brings hazards to being cleared.
    pub power: Value,
    /// What having it in the kept row adds to a turn.
    pub kept: Value,
    /// A player card that leaves the deck once played.
    pub is_one_use: bool,
    /// What comes of drawing a hazard, of clearing it, of discarding it, and of ending the turn with it.
    pub drawn: Value,
    pub cleared: Value,
    pub discarded: Option<Value>,
    pub endured: Value,
}

impl Worth {
    /// Of a player card, each time that it is drawn.
    #[inline]
    pub fn play(&self) -> Value {
        TRIED * self.held + POWER * self.power
    }

    /// The harm to be feared of a hazard, each time that it is drawn.
    pub fn threat(&self) -> Value {
        (-self.held - self.drawn).max(0.0)
    }
}

/// The worth of a counter at some of its values, lowest first.
#[derive(Clone)]
pub struct Curve {
    pub counter: CounterRef,
    pub points: Vec<(i16, Value)>,
}

impl Worths {
    /// With nothing yet known. `opening` is a run in its first act.
    pub fn blank(opening: View) -> Self {
        let tables = opening.tables();
        let blank = |template| match template {
            Template::Player(card) => Worth {
                held: UNTRIED.0,
                is_one_use: tables[card].exhaust || tables[card].stays,
                ..Worth::default()
            },
            Template::Hazard(_) => Worth::default(),
        };
        let mut worths = Self {
            tables,
            cards: tables.templates().map(blank).collect(),
            keywords: vec![[0.0; 2]; tables.keywords.entries.len()],
            counters: opening.counters().map(|(counter, _)| Curve::flat(tables, counter)).collect(),
            later: opening.coming().collect(),
            to_come: Default::default(),
            delay: 0.0,
        };
        worths.sum_up();
        worths
    }

    #[inline]
    pub fn card(&self, template: Template) -> &Worth {
        &self.cards[template.index(self.tables)]
    }

    pub fn card_mut(&mut self, template: Template) -> &mut Worth {
        &mut self.cards[template.index(self.tables)]
    }

    /// A hazard that is yet to be drawn.
    #[inline]
    pub fn faced(&self, hazard: Template) -> Value {
        let Worth { held, drawn, .. } = *self.card(hazard);
        let worth = hoped(held) + drawn;
        BREATHER + if worth < 0.0 { worth * DISTANCE } else { worth }
    }

    /// How many hazards the acts after this one hold, and their worth.
    #[inline]
    pub fn to_come(&self, act: u8) -> (Value, Value) {
        self.to_come[usize::from(act - 1)]
    }

    /// The harm that the hazards of the acts after this one threaten.
    pub fn threat_to_come(&self, act: u8) -> Value {
        let later = self.later.iter().filter(|&&(of, ..)| of > act);
        later
            .map(|&(_, hazard, copies)| Value::from(copies) * self.card(hazard.into()).threat())
            .sum()
    }

    /// As one of many players sees them, who each err by about as much as a measurement does. Among such players a
    /// small change of a worth changes the choices of a few, where it would change those of all or of none.
    pub fn to_taste(&self, seed: u64) -> Self {
        let mut worths = self.clone();
        for (worth, index) in worths.cards.iter_mut().zip(0..) {
            let share = Rng::new(seed ^ index << u32::BITS).below(201) as Value / 100.0 - 1.0;
            worth.held += share * TASTE;
        }
        worths.sum_up();
        worths
    }

    /// Brings the acts' sums in step with their cards.
    pub fn sum_up(&mut self) {
        self.to_come = std::array::from_fn(|index| {
            let later = self.later.iter().filter(|&&(act, ..)| usize::from(act) > index + 1);
            later.fold((0.0, 0.0), |(count, worth), &(_, hazard, copies)| {
                let copies = Value::from(copies);
                (count + copies, worth + copies * self.faced(hazard.into()))
            })
        });
        let threat = self.threat_to_come(1) / self.to_come(1).0.max(1.0);
        self.delay = DELAY * CAUTION / (CAUTION + threat);
    }
}

/// A good thing is better now than later, or it would be put off for ever.
#[inline]
pub fn hoped(worth: Value) -> Value {
    if worth > 0.0 { worth * HOPE } else { worth }
}

impl Curve {
    /// Its points are close near the start, where a counter mostly is.
    fn flat(tables: &Tables, counter: CounterRef) -> Self {
        let definition = &tables[counter];
        let offsets = [0, 1, 2, 3, 4, 5, 6, 8, 10, 14, 20, 32, 64, 2000].into_iter();
        let mut values: Vec<_> = offsets
            .flat_map(|offset| [definition.start - offset, definition.start + offset])
            .map(|value| value.clamp(definition.min, definition.max))
            .collect();
        values.sort_unstable();
        values.dedup();
        Self { counter, points: values.into_iter().map(|value| (value, 0.0)).collect() }
    }

    pub fn at(&self, value: i16) -> Value {
        let value = value.clamp(self.points[0].0, self.points[self.points.len() - 1].0);
        let next = self.points.partition_point(|&(point, _)| point < value);
        let (to, high) = self.points[next];
        let (from, low) = self.points[next.saturating_sub(1)];
        low + (high - low) * Value::from(value - from) / Value::from((to - from).max(1))
    }
}
