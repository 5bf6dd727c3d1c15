//! What an expression could come to within a horizon: a range for a number, and which kinds of card for cards.

use doorwalker_engine::content::{
    Gauge, KeywordRef, Likeness, Meter, Number, Operator, Quality, Quantity, Reading, Relation,
    Selection, Subject, Template, Truth, Zone,
};
use doorwalker_engine::rules::{ACTS, CARD_LIMIT, COUNTER_LIMIT, HAND_LIMIT, KEPT_LIMIT};

use super::horizon::{Deed, Horizon};
use crate::diagnostic::quoted;

#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub least: i32,
    pub most: i32,
}

impl Range {
    pub const ANY: Self = Self { least: i32::MIN, most: i32::MAX };
    pub const NATURAL: Self = Self { least: 0, most: i32::MAX };

    pub fn new(least: impl Into<i32>, most: impl Into<i32>) -> Self {
        Self { least: least.into(), most: most.into() }
    }

    fn or(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    fn apply(self, operator: Operator, other: Self) -> Self {
        let size = self.most.saturating_abs().max(self.least.saturating_abs());
        match operator {
            Operator::Remainder => {
                let below = other.most.saturating_abs().max(other.least.saturating_abs());
                let size = if below == i32::MAX { size } else { size.min((below - 1).max(0)) };
                Self::new(
                    if self.least < 0 { -size } else { 0 },
                    if self.most > 0 { size } else { 0 },
                )
            }
            Operator::Divide if other.least <= 0 && other.most >= 0 => {
                Self::new(if self.least < 0 || other.least < 0 { -size - 1 } else { 0 }, size)
            }
            // The rest are at their least and most at a corner.
            _ => {
                let corner = |left, right| operator.apply(left, right);
                let corners = [self.least, self.most].map(|left| {
                    let (one, two) = (corner(left, other.least), corner(left, other.most));
                    Self::new(one.min(two), one.max(two))
                });
                corners[0].or(corners[1])
            }
        }
    }

    fn may_be(self, relation: Relation, other: Self) -> bool {
        match relation {
            Relation::Less | Relation::AtMost => relation.holds(self.least, other.most),
            Relation::Greater | Relation::AtLeast => relation.holds(self.most, other.least),
            Relation::Equal => self.least <= other.most && other.least <= self.most,
            Relation::Unequal => self != other || self.least != self.most,
        }
    }
}

/// What is known of some cards. Each flag says what one of them may be.
#[derive(Clone, Copy)]
pub struct Cards {
    pub hazard: bool,
    pub player: bool,
    pub in_hand: bool,
    pub in_run: bool,
    /// What they all are.
    pub template: Option<Template>,
    /// How many there can be.
    pub most: i32,
}

impl Cards {
    /// Any one card.
    pub const ANY: Self =
        Self { hazard: true, player: true, in_hand: true, in_run: true, template: None, most: 1 };

    pub fn of_kind(hazard: bool) -> Self {
        Self { hazard, player: !hazard, ..Self::ANY }
    }

    pub fn copy_of(card: Template) -> Self {
        Self { template: Some(card), ..Self::of_kind(card.is_hazard()) }
    }

    pub fn gone(self) -> Self {
        Self { in_hand: false, in_run: false, ..self }
    }

    /// The values that `is_hazard` may have.
    pub fn kinds(self) -> impl Iterator<Item = bool> {
        [true, false]
            .into_iter()
            .filter(move |&hazard| if hazard { self.hazard } else { self.player })
    }

    pub fn count(self) -> i32 {
        if self.hazard || self.player { self.most } else { 0 }
    }

    fn or(self, other: Self) -> Self {
        Self {
            hazard: self.hazard || other.hazard,
            player: self.player || other.player,
            in_hand: self.in_hand || other.in_hand,
            in_run: self.in_run || other.in_run,
            template: self.template.filter(|_| self.template == other.template),
            most: self.most.max(other.most),
        }
    }
}

/// Whether a truth may hold, and whether it may fail.
#[derive(Clone, Copy)]
struct Odds(bool, bool);

pub struct Bounds<'h> {
    pub horizon: &'h Horizon<'h>,
    pub own: Cards,
    pub it: Cards,
    pub amount: Range,
    /// `it` and `self` are never one card.
    pub are_apart: bool,
    bound: Vec<Cards>,
    /// What the left side of an `&&` has settled.
    settled: Vec<(&'static Number, Range)>,
    /// The first thing met that cannot be so, in an author's words.
    obstacle: Option<String>,
}

impl<'h> Bounds<'h> {
    pub fn new(horizon: &'h Horizon<'h>) -> Self {
        let (bound, settled, obstacle) = Default::default();
        let (own, it, amount) = (Cards::ANY, Cards::ANY, Range::ANY);
        Self { horizon, own, it, amount, are_apart: false, bound, settled, obstacle }
    }

    /// `what` has been found impossible: adds the reason, if one has been met since the last call.
    fn explain(&mut self, what: &str) -> String {
        self.obstacle.take().map_or(what.to_owned(), |obstacle| format!("{what}: {obstacle}"))
    }

    /// Why a test can never hold, if it cannot.
    pub fn refute(&mut self, test: &Truth, what: &str) -> Option<String> {
        self.obstacle = None;
        (!self.truth(test).0).then(|| self.explain(what))
    }

    /// The same, for there being at least so many of some cards.
    pub fn refute_cards(&mut self, cards: &Selection, least: i32, what: &str) -> Option<String> {
        self.obstacle = None;
        (self.cards(cards).count() < least).then(|| self.explain(what))
    }

    fn meet(&mut self, obstacle: impl FnOnce() -> String) {
        self.obstacle.get_or_insert_with(obstacle);
    }

    pub fn quantity(&mut self, quantity: Quantity) -> Range {
        let ((least, most), range) = (quantity.bounds(), self.number(&quantity.number()));
        let held = |value: i32| value.clamp(least.into(), most.into());
        Range::new(held(range.least), held(range.most))
    }

    fn number(&mut self, number: &Number) -> Range {
        if let Some(&(_, range)) = self.settled.iter().rfind(|(settled, _)| *settled == number) {
            return range;
        }
        match *number {
            Number::Literal(value) => Range::new(value, value),
            Number::Gauge(gauge) => self.horizon.range(gauge),
            Number::Reading(Reading::MaxHp) => self.horizon.range(Gauge::Meter(Meter::Hp)),
            Number::Reading(Reading::Act) => Range::new(1, ACTS),
            Number::Reading(Reading::Level) => Range::new(0, 10),
            Number::Reading(Reading::Turn | Reading::Stage) => Range::new(1, i32::MAX),
            Number::Reading(Reading::Spent) => Range::new(0, COUNTER_LIMIT),
            Number::Reading(Reading::Amount) => self.amount,
            Number::Reading(_) | Number::Cost(_) | Number::Progress(_) => Range::NATURAL,
            Number::Position(_) => Range::new(0, HAND_LIMIT as i32),
            Number::Roll(least, most) => self.number(least).or(self.number(most)),
            Number::Count(cards) => Range::new(0, self.cards(cards).count()),
            Number::Sum(cards, each) => {
                let cards = self.cards(cards);
                let each = self.binding(cards, |this| this.number(each));
                each.apply(Operator::Multiply, Range::new(0, cards.count()))
            }
            Number::Value(card, keyword) => Range::new(0, self.value(card, keyword)),
            Number::Arithmetic(left, operator, right) => {
                self.number(left).apply(operator, self.number(right))
            }
            Number::If(test, then, otherwise) => {
                self.either(test, [then, otherwise], Self::number, Range::or)
            }
        }
    }

    fn value(&mut self, card: Subject, keyword: KeywordRef) -> i32 {
        let (horizon, cards) = (self.horizon, self.card(&card));
        let most = horizon.most_value(cards, keyword);
        if most == 0 && horizon.most_value(Cards::ANY, keyword) == 0 {
            let id = horizon.tables().id(keyword);
            self.meet(|| format!("no card in this world has or applies {}", quoted(id)));
        }
        most
    }

    fn either<E, T>(
        &mut self,
        test: &Truth,
        [then, otherwise]: [&E; 2],
        read: fn(&mut Self, &E) -> T,
        join: fn(T, T) -> T,
    ) -> T {
        match self.truth(test) {
            Odds(true, false) => read(self, then),
            Odds(false, true) => read(self, otherwise),
            _ => join(read(self, then), read(self, otherwise)),
        }
    }

    fn truth(&mut self, truth: &Truth) -> Odds {
        let (horizon, tables) = (self.horizon, self.horizon.tables());
        // What a face shows may always fail, since a concealed hazard can read as a blank (X5).
        let at_best = |may_hold| Odds(may_hold, true);
        match *truth {
            Truth::Literal(value) => Odds(value, !value),
            Truth::Compare(left, relation, right) => self.compare(left, relation, right),
            Truth::Not(inner) => {
                let earlier = self.obstacle.take();
                let Odds(holds, fails) = self.truth(inner);
                self.obstacle = earlier;
                Odds(fails, holds)
            }
            Truth::And(left, right) => {
                let (earlier, first) = (self.settled.len(), self.truth(left));
                self.settle(left);
                let second = self.truth(right);
                self.settled.truncate(earlier);
                Odds(first.0 && second.0, first.1 || second.1)
            }
            Truth::Or(left, right) => {
                let (first, second) = (self.truth(left), self.truth(right));
                Odds(first.0 || second.0, first.1 && second.1)
            }
            Truth::Any(cards) => at_best(self.cards(cards).count() > 0),
            Truth::Has(card, keyword) => at_best(self.value(card, keyword) > 0),
            Truth::Is(card, Likeness::Template(wanted)) => {
                let is_here = horizon.has_card(wanted);
                if !is_here {
                    self.meet(|| {
                        format!("nothing in this world brings {}", quoted(wanted.id(tables)))
                    });
                }
                at_best(is_here && self.card(&card).kinds().any(|kind| kind == wanted.is_hazard()))
            }
            Truth::Same(Subject::It, Subject::Itself)
            | Truth::Same(Subject::Itself, Subject::It)
                if self.are_apart =>
            {
                self.meet(|| "a card's triggers are not active when this happens to it, unless they have `\"own\": true`".to_owned());
                at_best(false)
            }
            Truth::IsHazard(card) => {
                let card = self.card(&card);
                Odds(card.hazard, card.player)
            }
            Truth::Frozen(card) => {
                if !horizon.does(Deed::Freezes) {
                    self.meet(|| "nothing in this world freezes a card".to_owned());
                }
                at_best(horizon.does(Deed::Freezes) && self.card(&card).player)
            }
            Truth::Concealed(card) => at_best(self.value(card, tables.built_in.concealed) > 0),
            Truth::Quality(card, quality) => {
                let card = self.card(&card);
                at_best(match quality {
                    Quality::Discardable => card.hazard,
                    Quality::Removable | Quality::InHand => true,
                    Quality::Upgradable
                    | Quality::Upgraded
                    | Quality::Stays
                    | Quality::Exhausts
                    | Quality::DealsProgress => card.player,
                })
            }
            Truth::If(test, then, otherwise) => {
                let join = |one: Odds, other: Odds| Odds(one.0 || other.0, one.1 || other.1);
                self.either(test, [then, otherwise], Self::truth, join)
            }
            Truth::Is(..) | Truth::Same(..) | Truth::Won | Truth::Lost => Odds(true, true),
        }
    }

    fn compare(&mut self, left: &Number, relation: Relation, right: &Number) -> Odds {
        let (first, second) = (self.number(left), self.number(right));
        let odds = Odds(first.may_be(relation, second), first.may_be(relation.negated(), second));
        if odds.0 || !self.bound.is_empty() {
            return odds;
        }
        if self.settled.iter().any(|(settled, _)| *settled == left) {
            self.meet(|| "its parts contradict each other".to_owned());
        }
        let tables = self.horizon.tables();
        let name = match *left {
            Number::Gauge(Gauge::Meter(meter)) => quoted(meter.word()),
            Number::Gauge(Gauge::Counter(counter)) => quoted(tables.id(counter)),
            Number::Reading(reading) => quoted(reading.into()),
            Number::Value(_, keyword) => format!("the card's {}", quoted(tables.id(keyword))),
            _ => "what it measures".to_owned(),
        };
        let extent = match first {
            Range { least, most } if least == most => format!("always {most}"),
            Range { least, .. } if least >= second.most => format!("at least {least}"),
            Range { most, .. } => format!("at most {most}"),
        };
        let fading = match *left {
            Number::Value(_, keyword) if first.most == 1 && !tables[keyword].persistent => {
                ", and fades each turn since it is not `persistent`"
            }
            _ => "",
        };
        self.meet(|| format!("{name} is {extent} here{fading}"));
        odds
    }

    /// Takes a truth to hold.
    fn settle(&mut self, truth: &Truth) {
        match *truth {
            Truth::And(left, right) => [left, right].into_iter().for_each(|side| self.settle(side)),
            Truth::Compare(number, relation, &Number::Literal(value)) => {
                let Range { least, most } = self.number(number);
                let value = value.clamp(least, most);
                let range = match relation {
                    Relation::Less | Relation::AtMost => Range::new(least, value),
                    Relation::Greater | Relation::AtLeast => Range::new(value, most),
                    Relation::Equal => Range::new(value, value),
                    Relation::Unequal => return,
                };
                self.settled.push((number, range));
            }
            _ => {}
        }
    }

    fn card(&mut self, subject: &Subject) -> Cards {
        match *subject {
            Subject::Itself => self.own,
            Subject::It => self.it,
            Subject::Source => Cards::ANY,
            Subject::Bound(depth) => {
                self.bound.get(usize::from(depth)).copied().unwrap_or(Cards::ANY)
            }
            Subject::If(test, then, otherwise) => {
                self.either(test, [then, otherwise], Self::card, Cards::or)
            }
        }
    }

    fn binding<T>(&mut self, cards: Cards, read: impl FnOnce(&mut Self) -> T) -> T {
        // The same words name other cards inside, so what is settled outside does not carry in.
        let settled = std::mem::take(&mut self.settled);
        self.bound.push(Cards { most: 1, ..cards });
        let value = read(self);
        self.bound.pop();
        self.settled = settled;
        value
    }

    pub fn cards(&mut self, selection: &Selection) -> Cards {
        match *selection {
            Selection::One(card) => self.card(&card),
            Selection::Zone(zone) => {
                let most = match zone {
                    Zone::Hand => HAND_LIMIT as i32,
                    Zone::Kept if self.horizon.does(Deed::Keeps) => KEPT_LIMIT as i32,
                    Zone::Kept => {
                        self.meet(|| "no card in this world is ever kept".to_owned());
                        0
                    }
                    _ => CARD_LIMIT.into(),
                };
                let (hazard, player) = (zone.takes(true), zone.takes(false));
                Cards { hazard, player, in_hand: zone == Zone::Hand, most, ..Cards::ANY }
            }
            Selection::Deck => Cards { most: CARD_LIMIT.into(), ..Cards::of_kind(false) },
            Selection::Filter(among, keep) => {
                let among = self.cards(among);
                let mut passes = |hazard: bool| {
                    let one = Cards { hazard, player: !hazard, ..among };
                    self.binding(one, |this| this.truth(keep).0)
                };
                let (hazard, player) =
                    (among.hazard && passes(true), among.player && passes(false));
                Cards { hazard, player, ..among }
            }
            Selection::Join(first, second) => {
                let (first, second) = (self.cards(first), self.cards(second));
                Cards { most: first.most.saturating_add(second.most), ..first.or(second) }
            }
            Selection::Others(among) => self.cards(among),
            Selection::Take(among, _, count) => {
                let among = self.cards(among);
                Cards { most: self.number(count).most.clamp(0, among.most), ..among }
            }
            Selection::Neighbours(card) => {
                let Cards { hazard, player, .. } = self.card(&card);
                Cards { hazard, player, most: 2, ..Cards::ANY }
            }
            Selection::If(test, then, otherwise) => {
                self.either(test, [then, otherwise], Self::cards, Cards::or)
            }
        }
    }

    /// After an effect that may have turned `self` or `it` into another card.
    pub fn forget_faces(&mut self) {
        for card in [&mut self.own, &mut self.it] {
            *card = Cards { hazard: true, player: true, template: None, ..*card };
        }
    }
}

#[test]
fn a_range_holds_every_result() {
    use Operator::*;
    let ends = [i32::MIN, -7, -2, -1, 0, 1, 3, 8, i32::MAX];
    let ranges: Vec<_> =
        (0..ends.len()).flat_map(|from| (from..ends.len()).map(move |to| from..=to)).collect();
    for operator in [Add, Subtract, Multiply, Divide, Remainder, Min, Max] {
        for (left, right) in
            ranges.iter().flat_map(|left| ranges.iter().map(move |right| (left, right)))
        {
            let [left, right] = [left, right].map(|range| &ends[range.clone()]);
            let range = |values: &[i32]| Range::new(values[0], values[values.len() - 1]);
            let Range { least, most } = range(left).apply(operator, range(right));
            for (&one, &other) in
                left.iter().flat_map(|one| right.iter().map(move |other| (one, other)))
            {
                let result = operator.apply(one, other);
                assert!((least..=most).contains(&result), "{one} {operator:?} {other}");
            }
        }
    }
}
