//! What each card, keyword and counter of a set-up has been found to be worth.

use super::prices::*;
use crate::content::{CounterRef, HazardRef, PlayerCardRef, Tables, Template};
use crate::rules::{ACTS, Imagined, Journey, Rng, WORLDS_IN_A_WALK};

#[derive(Clone)]
pub struct Worths {
    tables: &'static Tables,
    /// By [`Template::index`].
    cards: Vec<Worth>,
    /// What [`Self::in_deck`] gives, by player card, and [`Self::faced`], by hazard. Each position is judged by many.
    in_deck: Vec<[Value; 4]>,
    faced: Vec<Value>,
    /// By keyword: a point of it on a player card, and on a hazard.
    pub keywords: Vec<[Value; 2]>,
    pub counters: Vec<Curve>,
    /// The hazards of the acts after the first: act, template and copies.
    later: Vec<(u8, HazardRef, u8)>,
    /// For each act: how many hazards the acts after it hold, and their worth.
    to_come: [(Value, Value); ACTS as usize],
    /// What facing any hazard costs.
    pub delay: Value,
    /// The phases of a boss, each with its cost.
    boss: Vec<(HazardRef, Value)>,
    /// A point of progress on any of them.
    pub boss_point: Value,
    /// In a Walk: the mean worth of a play, in the deck that entered this world.
    pub mean_play: Value,
    /// What comes of clearing the Walker.
    pub walker_prize: Value,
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
    /// Of a phase of a boss: what the later phases cost.
    pub beyond: Option<Value>,
}

impl Worth {
    /// Of a player card, each time that it is drawn.
    #[inline]
    pub fn play(&self) -> Value {
        TRIED * self.held + POWER * self.power
    }

    fn in_deck(&self) -> [Value; 4] {
        if self.is_one_use { [0.0, 0.0, 1.0, self.play()] } else { [1.0, self.play(), 0.0, 0.0] }
    }

    fn faced(&self) -> Value {
        if self.beyond.is_some() {
            return self.held;
        }
        let worth = hoped(self.held) + self.drawn;
        BREATHER + if worth < 0.0 { worth * DISTANCE } else { worth }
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
    /// With nothing yet known. The run is in its first act.
    pub fn blank(run: &Imagined) -> Self {
        let opening = run.view();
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
            in_deck: Vec::new(),
            faced: Vec::new(),
            keywords: vec![[0.0; 2]; tables.keywords.entries.len()],
            counters: opening.counters().map(|(counter, _)| Curve::flat(tables, counter)).collect(),
            later: opening.coming().collect(),
            to_come: Default::default(),
            delay: 0.0,
            boss: opening.boss_phases().iter().map(|&one| (one, run.cost_of(one).into())).collect(),
            boss_point: 0.0,
            mean_play: 0.0,
            walker_prize: 0.0,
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

    /// What a player card adds to the number of a deck's lasting cards and to their worth, and the same of those of one use.
    #[inline]
    pub fn in_deck(&self, card: Template) -> [Value; 4] {
        self.in_deck[card.index_in_kind()]
    }

    /// A hazard that is yet to be drawn.
    #[inline]
    pub fn faced(&self, hazard: Template) -> Value {
        self.faced[hazard.index_in_kind()]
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

    /// Works out what follows from the rest in a Walk, and guesses at each card that has not been tried.
    pub fn infer(&mut self, journey: &Journey, is_tried: impl Fn(PlayerCardRef) -> bool) {
        let tables = self.tables;
        let mean = |of: fn(&Worth) -> Value| {
            let each = journey.deck.iter().map(|&card| of(self.card(card.into())));
            each.sum::<Value>() / journey.deck.len().max(1) as Value
        };
        let (held, power) = (mean(|worth| worth.held), mean(|worth| worth.power));
        self.mean_play = mean(Worth::play);
        let guess = |worth: &mut Worth, held: Value, power: Value, kept: Value| {
            (worth.held, worth.power, worth.kept) =
                (held.max(NOVELTY * held), NOVELTY * power, kept);
        };
        for card in tables.all().filter(|&card| !is_tried(card)) {
            let kept = if tables[card].keepsake { UNTRIED_KEEPSAKE } else { 0.0 };
            guess(self.card_mut(card.into()), held, power, kept);
        }
        for card in tables.all().filter(|&card| is_tried(card)) {
            let Worth { held, power, kept, .. } = *self.card(card.into());
            if let Some(better) = tables[card].upgraded.filter(|&better| !is_tried(better)) {
                guess(self.card_mut(better.into()), held, power, NOVELTY * kept);
            }
        }

        let blows = self.boss.iter().map(|&(phase, _)| -self.card(phase.into()).endured);
        let blow = blows.sum::<Value>() / self.boss.len().max(1) as Value;
        self.boss_point =
            ((blow + BOSS_TURN) / (PACE.0 + PACE.1 * power)).clamp(BOSS_POINT.0, BOSS_POINT.1);
        let mut beyond = 0.0;
        for &(phase, cost) in self.boss.iter().rev() {
            let worth = &mut self.cards[Template::from(phase).index(tables)];
            (worth.beyond, worth.held) = (Some(beyond), -self.boss_point * (cost + beyond));
            beyond += cost;
        }

        // The best keepsake may be had without him.
        let mut kept: Vec<_> =
            keepsakes_here(tables, journey).map(|card| self.card(card.into()).kept).collect();
        kept.sort_by(|one, other| other.total_cmp(one));
        let second = kept.get(1).map_or(0.0, |kept| kept.max(0.0));
        self.walker_prize = BURDEN + second * TURNS_KEPT * WORLD * future(tables, journey);
    }

    /// Brings all that follows from the cards' worths in step with them.
    pub fn sum_up(&mut self) {
        let (players, hazards) = self.cards.split_at(self.tables.player_cards.entries.len());
        self.in_deck = players.iter().map(Worth::in_deck).collect();
        self.faced = hazards.iter().map(Worth::faced).collect();
        self.to_come = std::array::from_fn(|index| {
            let later = self.later.iter().filter(|&&(act, ..)| usize::from(act) > index + 1);
            later.fold((0.0, 0.0), |(count, worth), &(_, hazard, copies)| {
                let copies = Value::from(copies);
                (count + copies, worth + copies * self.faced(hazard.into()))
            })
        });
        let boss =
            self.boss.first().filter(|(boss, _)| self.later.iter().any(|one| one.1 == *boss));
        let of_boss = boss.map_or(0.0, |&(boss, _)| self.card(boss.into()).threat());
        let threat = (self.threat_to_come(1) - of_boss) / self.to_come(1).0.max(1.0);
        self.delay = DELAY * CAUTION / (CAUTION + threat);
    }
}

/// Those of the last world that a Walk entered.
pub fn keepsakes_here(tables: &Tables, journey: &Journey) -> impl Iterator<Item = PlayerCardRef> {
    let route = journey.legs.last().and_then(|leg| leg.route(tables));
    route.into_iter().flat_map(|route| route.keepsakes).map(|keepsake| keepsake.card)
}

/// What the worlds that a Walk has yet to enter count for, the finale among them.
pub fn future(tables: &Tables, journey: &Journey) -> Value {
    if journey.is_in_the_finale(tables) {
        return 0.0;
    }
    let worlds = journey.worlds.len().min(WORLDS_IN_A_WALK).saturating_sub(journey.legs.len());
    (0..worlds).fold(1.0, |later, _| 1.0 + FADE * later)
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
        let next = self.points.iter().take_while(|&&(point, _)| point < value).count();
        let (to, high) = self.points[next];
        let (from, low) = self.points[next.saturating_sub(1)];
        low + (high - low) * Value::from(value - from) / Value::from((to - from).max(1))
    }
}
