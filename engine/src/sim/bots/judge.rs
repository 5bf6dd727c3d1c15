//! How good an effect is, in general or at one moment of a run.

use super::Appraisal;
use super::prices::{DEATH, PRICES, Value, WIN};
use crate::content::{
    Effect, Gauge, KeywordRef, KeywordTarget, PoolRef, Quantity, Tables, Template,
};
use crate::rules::{HandCard, Meter, STARTING_HP, View, Zone};

const USUAL_DECK: Value = 10;

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub appraisal: &'a Appraisal,
    /// None when judging in general.
    view: Option<View<'a>>,
    /// The card whose effect it is.
    card: Option<HandCard<'a>>,
}

impl<'a> Judge<'a> {
    pub fn in_general(appraisal: &'a Appraisal) -> Self {
        Self { appraisal, view: None, card: None }
    }

    #[inline]
    pub fn at(view: View<'a>, appraisal: &'a Appraisal) -> Self {
        Self { appraisal, view: Some(view), card: None }
    }

    #[inline]
    pub fn of(self, card: HandCard<'a>) -> Self {
        Self { card: Some(card), ..self }
    }

    #[inline]
    pub fn tables(&self) -> &'static Tables {
        self.appraisal.tables
    }

    /// The worth of one more copy of a card.
    pub fn copy_of(&self, template: Template) -> Value {
        match template {
            Template::Player(card) => {
                let card = self.tables().def(card);
                let play = self.effect(&card.effect).min(WIN / 8)
                    - PRICES.energy * self.number(card.energy_cost) / 2;
                (play.max(0) - PRICES.ordinary_card)
                    * if card.exhaust { USUAL_DECK } else { PRICES.plays }
                    / USUAL_DECK
            }
            Template::Hazard(card) => {
                let (cost, card) =
                    (Value::from(self.tables().def(card).cost), self.tables().def(card));
                let endured = self.effect(&card.on_end_of_turn).min(0)
                    * if self.appraisal.card(template).leaves { 1 } else { 3 };
                let stuck = if self.appraisal.card(template).leaves {
                    0
                } else {
                    2 * PRICES.progress * cost
                };
                let discarded = card.discardable.then(|| self.effect(&card.on_discarded));
                let cleared = (cost <= PRICES.reach)
                    .then(|| self.effect(&card.on_cleared).min(WIN / 8) - PRICES.progress * cost);
                let best = discarded.into_iter().chain(cleared).fold(endured - stuck, Value::max);
                // Only a way to win is worth going to meet.
                let most = if self.effect(&card.on_cleared) >= WIN { WIN } else { 0 };
                (best + self.effect(&card.on_draw)).clamp(-400, most)
            }
        }
    }

    #[inline]
    fn meter(&self, meter: Meter) -> Value {
        let usual = if meter == Meter::Hp { STARTING_HP - 3 } else { 1 };
        self.view.map_or(usual, |view| view.meter(meter)).into()
    }

    /// How many cards in hand pass a test, or `usual` in general.
    #[inline]
    fn in_hand(&self, usual: Value, test: impl Fn(HandCard<'a>) -> bool) -> Value {
        self.view.map_or(usual, |view| view.hand().filter(|&card| test(card)).count() as Value)
    }

    /// A computed number counts as 2 in general.
    #[inline]
    pub fn number(&self, quantity: Quantity) -> Value {
        let Quantity::Computed(number, least, most) = quantity else {
            return quantity.bounds().0.into();
        };
        let usual = if most > 0 { 2 } else { -2 };
        let value =
            self.view.map_or(usual, |view| view.number(number, self.card.map(HandCard::id)));
        value.clamp(least.into(), most.into())
    }

    #[inline]
    fn frozen(&self) -> Value {
        self.in_hand(1, |card| card.frozen() > 0)
    }

    #[inline]
    pub fn energy(&self, amount: u8) -> Value {
        Value::from(amount) * PRICES.energy * 3 / (2 + self.meter(Meter::Energy))
    }

    #[inline]
    fn damage(&self, amount: Value) -> Value {
        let left = self.meter(Meter::Hp) - amount;
        if left <= 0 { DEATH } else { -amount * (PRICES.hp + PRICES.last_hp / left) }
    }

    #[inline]
    fn deck_size(&self) -> Value {
        let piles = |view: View| {
            view.size(Zone::DrawPile) + view.size(Zone::DiscardPile) + view.size(Zone::Played)
        };
        self.view.map_or(USUAL_DECK, |view| {
            (piles(view) as Value + 3 - self.meter(Meter::Snatches)).max(1)
        })
    }

    /// What it costs that the deck shrinks by a card, whichever it is.
    #[inline]
    fn scarcity(&self) -> Value {
        PRICES.scarcity / self.deck_size().pow(2)
    }

    /// The worth of one more copy of a player card. A good one counts for less in a larger deck.
    #[inline]
    pub fn gained(&self, card: impl Into<Template>) -> Value {
        let copy = self.appraisal.card(card).copy;
        copy.min(0) + copy.max(0) * USUAL_DECK / self.deck_size().max(USUAL_DECK) + self.scarcity()
    }

    /// The worth of one more copy of a hazard to face.
    #[inline]
    pub fn faced(&self, hazard: impl Into<Template>) -> Value {
        let turn = self.view.map_or(0, |view| view.turn().min(200) as Value);
        self.appraisal.card(hazard).copy - PRICES.delay - PRICES.impatience * turn / 10
    }

    /// The mean worth of a pool's cards, raised towards the best when there is a choice.
    fn pool(&self, pool: PoolRef, choice: bool) -> Value {
        let values = || self.tables().def(pool).cards.iter().map(|&card| self.gained(card));
        let mean = values().sum::<Value>() / self.tables().def(pool).cards.len() as Value;
        if choice { (mean + values().max().unwrap_or(mean)) / 2 } else { mean }
    }

    /// The worth of one point of a keyword on one hazard.
    fn keyword(&self, keyword: KeywordRef) -> Value {
        let definition = self.tables().def(keyword);
        let per_point = match definition.modifier {
            None if keyword == self.tables().built_in.concealed => -PRICES.light / 2,
            None => 0,
            Some(_) if definition.cost_per < 0 => -Value::from(definition.cost_per) * PRICES.relief,
            Some(_) => -Value::from(definition.cost_per) * PRICES.tax,
        };
        if definition.persistent { per_point * 3 / 2 } else { per_point }
    }

    /// What lies behind a gate that is open now.
    #[inline]
    pub fn opened(&self, effect: &Effect) -> Option<&'static Effect> {
        let Effect::If { test, then, otherwise } = *effect else { return None };
        if self.view?.holds(test, self.card.map(HandCard::id)) { Some(then) } else { otherwise }
    }

    /// At one moment this leaves out progress and returned hazards, whose worth depends on the target.
    #[inline]
    pub fn effect(&self, effect: &Effect) -> Value {
        if effect.is_none() { 0 } else { self.by_kind(effect) }
    }

    fn by_kind(&self, effect: &Effect) -> Value {
        let n = |quantity| self.number(quantity);
        let in_general = |value: Value| if self.view.is_none() { value } else { 0 };

        match *effect {
            Effect::None | Effect::DestroySelf => 0,
            Effect::Sequence { steps } => steps.iter().map(|step| self.effect(step)).sum(),
            Effect::Modal { branches } => {
                branches.iter().map(|branch| self.effect(branch)).max().unwrap_or(0)
            }
            Effect::DealProgress { base, bonus } => in_general(
                PRICES.progress * n(base)
                    + bonus.map_or(0, |bonus| PRICES.progress * n(bonus.amount) / 2),
            ),
            Effect::DealProgressAll { base, bonus } => {
                self.effect(&Effect::DealProgress { base, bonus }) * 3 / 2
            }
            Effect::Change { counter: Gauge::Meter(meter), by } => self.change(meter, n(by)),
            Effect::Draw { player, world } => PRICES.draw * n(player) - PRICES.rush * n(world),
            Effect::DiscardThenDraw { player } => PRICES.draw * n(player) - PRICES.draw * 3 / 4,
            Effect::ReturnWorldCards { .. } => in_general(6),
            Effect::DestroyCardInHand { min, max } => {
                let best = self.view.and_then(|view| {
                    view.hand().filter_map(|card| Some(-self.gained(card.player_card()?))).max()
                });
                let each = best.unwrap_or(10 - self.scarcity() / 2);
                each * if each > 0 { n(max).min(n(min) + 1) } else { n(min) }
            }
            Effect::ExileTopWorldCards { amount } => {
                let each = self.view.map_or(25, |view| match view.size(Zone::WorldPile) as Value {
                    0 => 0,
                    size => -view.sum_over_world_pile(|hazard| self.faced(hazard).min(0)) / size,
                });
                n(amount) * each
            }
            Effect::Create { template, count, .. } => {
                n(count)
                    * if template.is_hazard() {
                        self.faced(template)
                    } else {
                        self.gained(template)
                    }
            }
            Effect::AddThreatToWorldDeck => self.faced(self.tables()[self.appraisal.world].threat),
            Effect::OfferBoon { pool, choose_count, .. } => n(choose_count) * self.pool(pool, true),
            Effect::GainRandomCard { pool, .. } => self.pool(pool, false),
            Effect::FreezeCards { amount, duration } => {
                -n(amount) * n(duration) * PRICES.frozen * (1 + self.frozen())
            }
            Effect::ThawCards { amount, .. } => 3 * PRICES.frozen * n(amount).min(self.frozen()),
            Effect::ReturnPlayerDiscardToTop { max, .. } => PRICES.draw * n(max) * 2 / 3,
            Effect::RecallPlayerDiscard { count, .. } => -2 * n(count),
            Effect::ApplyKeyword { keyword, value, target } => {
                let cards = if target == KeywordTarget::Hand {
                    self.in_hand(2, HandCard::is_hazard)
                } else {
                    1
                };
                self.keyword(keyword) * n(value) * cards
            }
            Effect::RemoveKeyword { keyword, amount } => {
                let carriers = self.in_hand(1, |card| {
                    card.keywords().any(|held| held.keyword == keyword && held.applied > 0)
                });
                -2 * self.keyword(keyword) * carriers.min(n(amount))
            }
            Effect::If { then, .. } => match self.view {
                Some(_) => self.opened(effect).map_or(0, |then| self.effect(then)),
                None => self.effect(then) / 2,
            },
            Effect::SurviveWorld => WIN,
            _ => PRICES.ordinary_card,
        }
    }

    fn change(&self, meter: Meter, by: Value) -> Value {
        let now = self.meter(meter);
        match meter {
            Meter::Hp if by <= 0 => self.damage(-by),
            Meter::Hp => {
                let lost = self.view.map_or(1, |view| Value::from(view.max_hp()) - now);
                by.min(lost) * (PRICES.hp + PRICES.last_hp / now) * PRICES.healing / 100
            }
            Meter::Energy => by * PRICES.energy * 3 / (2 + now),
            Meter::Light => {
                by * (PRICES.light * 3 / (3 + now)
                    + PRICES.light / 2 * self.in_hand(1, |card| card.template().is_none()))
            }
            Meter::Heat => by * PRICES.heat * 3 / (3 + now),
            Meter::Brace => by * PRICES.brace * 2 / (2 + now),
            Meter::Snatches => {
                let braced = (self.meter(Meter::Brace) - now).min(by).max(0);
                -PRICES.brace / 2 * braced - (by - braced) * (PRICES.snatch + self.scarcity())
            }
        }
    }
}
