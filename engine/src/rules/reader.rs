//! Works out expressions on a run (X1 to X5). It changes nothing, and tells what it needed that is hidden.

use arrayvec::ArrayVec;

use super::state::{Count, Mark, Pile, Places};
use super::{CardId, Run};
use crate::content::{
    End, Gauge, Likeness, Meter, Number, Quality, Quantity, Reading, Selection, Subject, Truth,
    Zone,
};

/// The most `filter`s and `sum`s inside each other. Each multiplies the work by the number of cards.
pub const DEEPEST_BINDING: usize = 3;

pub(super) type CardList = ArrayVec<CardId, 256>;

/// What `self`, `it`, `source`, `amount`, `spent` and `chosen` stand for.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(super) struct Scope {
    pub own: Option<CardId>,
    pub it: Option<CardId>,
    pub source: Option<CardId>,
    pub amount: i16,
    pub spent: u8,
    pub chosen: u8,
}

impl Scope {
    #[inline]
    pub fn of(own: CardId) -> Self {
        Self { own: Some(own), ..Self::default() }
    }
}

/// Which cost `.cost` reads. Each kind is worked out from the next, so none depends on itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Costs {
    Live,
    /// In a modifier.
    Unmodified,
    /// In an `energyCost`, where another that is computed reads as 0.
    Fixed,
}

/// The most numbers that a `roll` picks among.
const MOST_SIDES: i32 = 100;

/// Rolls a die of so many sides, which are these cards unless there are none.
type Dice<'a> = &'a mut dyn FnMut(usize, &[CardId]) -> usize;

pub(super) struct Reader<'a> {
    run: &'a Run,
    /// Borrowed: to copy it whole, so soon after it was written, is slow.
    scope: &'a Scope,
    bound: ArrayVec<CardId, DEEPEST_BINDING>,
    /// None where it knows only what the player does. A hidden card then reads as a blank, and a pick by chance or by
    /// hidden order gives all the cards that could be picked.
    dice: Option<Dice<'a>>,
    pub costs: Costs,
    /// A card in hand that is read as if it were being played.
    pub playing: Option<CardId>,
    /// It read `it` or `amount`, so its result may differ for another card.
    pub has_read_it: bool,
    /// It read something that the player does not know.
    pub peeked: bool,
    /// That was where in a pile a card lies.
    pub has_read_order: bool,
    /// It needed the order of cards that have none yet, so its result means nothing.
    pub wants_order: Option<Zone>,
}

impl Run {
    /// A reader that knows only what the player does.
    #[inline]
    pub(super) fn reader<'a>(&'a self, scope: &'a Scope) -> Reader<'a> {
        let bound = ArrayVec::new();
        Reader {
            run: self,
            scope,
            bound,
            dice: None,
            costs: Costs::Live,
            playing: None,
            has_read_it: false,
            peeked: false,
            has_read_order: false,
            wants_order: None,
        }
    }

    /// A quantity as far as the player can tell.
    #[inline(always)]
    pub(super) fn foresee(&self, quantity: Quantity, scope: Scope) -> i16 {
        quantity.fixed().unwrap_or_else(|| self.reader(&scope).quantity(quantity))
    }
}

impl<'a> Reader<'a> {
    /// Lets it read all that is hidden.
    pub fn knowing_all(self, dice: Dice<'a>) -> Self {
        Self { dice: Some(dice), ..self }
    }

    #[inline]
    pub fn quantity(&mut self, quantity: Quantity) -> i16 {
        match quantity {
            Quantity::Fixed(value) => value,
            Quantity::Computed(number, least, most) => {
                self.number(number).clamp(least.into(), most.into()) as i16
            }
        }
    }

    pub fn number(&mut self, number: &Number) -> i32 {
        let run = self.run;
        match *number {
            Number::Literal(value) => value,
            Number::Gauge(Gauge::Meter(Meter::Energy)) if self.playing.is_some() => {
                run.meters[Meter::Energy].saturating_sub(self.scope.spent).into()
            }
            Number::Gauge(Gauge::Meter(meter)) => run.meters[meter].into(),
            Number::Gauge(Gauge::Counter(counter)) => run.counter(counter).into(),
            Number::Reading(reading) => self.reading(reading),
            Number::Count(cards) => self.count(cards) as i32,
            Number::Sum(cards, each) => self.sum(cards, each),
            Number::Cost(card) => {
                self.known(card).map_or(0, |card| run.cost_as(card, self.costs).into())
            }
            Number::Progress(card) => {
                self.subject(card).map_or(0, |card| run.cards[card].progress.into())
            }
            Number::Position(card) => self.subject(card).map_or(0, |card| self.position(card)),
            Number::Roll(least, most) => self.roll(least, most),
            Number::Value(card, keyword) => {
                self.known(card).map_or(0, |card| run.keyword_value(card, keyword).into())
            }
            Number::Arithmetic(left, operator, right) => {
                operator.apply(self.operand(left), self.operand(right))
            }
            Number::If(test, then, otherwise) => {
                let branch = if self.truth(test) { then } else { otherwise };
                self.number(branch)
            }
        }
    }

    /// As [`Self::number`], for one that is likely to be a literal or a reading.
    #[inline(always)]
    fn operand(&mut self, number: &Number) -> i32 {
        match *number {
            Number::Literal(value) => value,
            Number::Reading(reading) => self.reading(reading),
            _ => self.number(number),
        }
    }

    #[inline(never)]
    fn position(&self, card: CardId) -> i32 {
        let mut hand = self.run.hand.cards().filter(|&other| Some(other) != self.playing);
        hand.position(|other| other == card).map_or(0, |place| place as i32 + 1)
    }

    /// The least, where it cannot roll.
    #[cold]
    fn roll(&mut self, least: &Number, most: &Number) -> i32 {
        let (least, most) = (self.number(least), self.number(most));
        let sides = most.saturating_sub(least).clamp(0, MOST_SIDES - 1) as usize + 1;
        let dice = self.dice.as_mut().filter(|_| self.wants_order.is_none());
        least + dice.map_or(0, |dice| dice(sides, &[]) as i32)
    }

    fn reading(&mut self, reading: Reading) -> i32 {
        self.has_read_it |= reading == Reading::Amount;
        let Self { run, scope, .. } = *self;
        let this_turn = |count| i32::from(run.this_turn[count as usize]);
        match reading {
            Reading::MaxHp => run.max_hp.into(),
            Reading::Turn => run.turn.try_into().unwrap_or(i32::MAX),
            Reading::Act => run.act.into(),
            Reading::Stage => run.standing.stage.into(),
            Reading::Level => run.standing.setup.fracture.into(),
            Reading::TurnPlayed => this_turn(Count::Played) + i32::from(self.playing.is_some()),
            Reading::TurnProgress => this_turn(Count::Progress),
            Reading::TurnDamage => this_turn(Count::Damage),
            Reading::TurnCleared => this_turn(Count::Cleared),
            Reading::TurnDiscarded => this_turn(Count::Discarded),
            Reading::Spent => scope.spent.into(),
            Reading::Amount => scope.amount.into(),
            Reading::Chosen => scope.chosen.into(),
        }
    }

    pub fn truth(&mut self, truth: &Truth) -> bool {
        let run = self.run;
        match *truth {
            Truth::Literal(value) => value,
            Truth::Compare(left, relation, right) => {
                relation.holds(self.operand(left), self.operand(right))
            }
            Truth::Not(inner) => !self.truth(inner),
            Truth::And(left, right) => self.truth(left) && self.truth(right),
            Truth::Or(left, right) => self.truth(left) || self.truth(right),
            Truth::Any(cards) => self.count(cards) > 0,
            Truth::Has(card, keyword) => {
                self.known(card).is_some_and(|card| run.carries(card, keyword))
            }
            Truth::Is(card, like) => self.is_like(card, like).unwrap_or(false),
            Truth::Same(card, other) => {
                self.subject(card).is_some_and(|card| Some(card) == self.subject(other))
            }
            Truth::IsHazard(card) => {
                self.subject(card).is_some_and(|card| run.cards[card].template.is_hazard())
            }
            Truth::Frozen(card) => {
                self.subject(card).is_some_and(|card| run.cards[card].frozen > 0)
            }
            Truth::Concealed(card) => self.subject(card).is_some_and(|card| run.is_unseen(card)),
            Truth::Quality(card, Quality::InHand) => {
                self.subject(card).is_some_and(|card| self.is_held(card))
            }
            Truth::Quality(card, quality) => self
                .known(card)
                .is_some_and(|card| run.standing.has_quality(run.cards[card].template, quality)),
            Truth::If(test, then, otherwise) => {
                let branch = if self.truth(test) { then } else { otherwise };
                self.truth(branch)
            }
            Truth::Won => run.outcome.is_some_and(|outcome| outcome.is_win()),
            Truth::Lost => run.outcome.is_some_and(|outcome| !outcome.is_win()),
        }
    }

    #[inline(never)]
    fn is_like(&mut self, card: Subject, like: Likeness) -> Option<bool> {
        let (run, tables) = (self.run, self.run.tables);
        let template = run.cards[self.known(card)?].template;
        Some(match like {
            Likeness::Template(wanted) => template.counts_as(wanted, tables),
            Likeness::Card(other) => {
                let other = run.cards[self.known(other)?].template;
                template.counts_as(other, tables) || other.counts_as(template, tables)
            }
        })
    }

    #[inline(always)]
    fn subject(&mut self, subject: Subject) -> Option<CardId> {
        match subject {
            Subject::Itself => self.scope.own.map(|card| self.run.cards.follow(card)),
            Subject::It => {
                self.has_read_it = true;
                self.scope.it.map(|card| self.run.cards.follow(card))
            }
            Subject::Source => self.scope.source.map(|card| self.run.cards.follow(card)),
            Subject::Bound(depth) => self.bound.get(usize::from(depth)).copied(),
            Subject::If(test, then, otherwise) => self.either_subject(test, then, otherwise),
        }
    }

    #[inline(never)]
    fn either_subject(
        &mut self,
        test: &Truth,
        then: &Subject,
        otherwise: &Subject,
    ) -> Option<CardId> {
        let branch = if self.truth(test) { then } else { otherwise };
        self.subject(*branch)
    }

    /// A card whose face is about to be read; none if that must read as a blank.
    #[inline(always)]
    fn known(&mut self, subject: Subject) -> Option<CardId> {
        let card = self.subject(subject)?;
        self.face_of(card)
    }

    #[inline(always)]
    fn face_of(&mut self, card: CardId) -> Option<CardId> {
        if self.run.cards[card].is_in_hand() && !self.run.is_concealed(card) {
            return Some(card);
        }
        self.unless_hidden(card)
    }

    #[inline(never)]
    fn unless_hidden(&mut self, card: CardId) -> Option<CardId> {
        let is_hidden = self.run.is_unseen(card) || self.run.is_in_doubt(card);
        self.peeked |= is_hidden;
        (!is_hidden || self.dice.is_some()).then_some(card)
    }

    #[inline]
    fn binding<T>(&mut self, card: CardId, read: impl FnOnce(&mut Self) -> T) -> T {
        self.bound.push(card);
        let value = read(self);
        self.bound.pop();
        value
    }

    #[inline(never)]
    pub fn with_cards<T>(
        &mut self,
        selection: &Selection,
        read: impl FnOnce(&mut Self, &[CardId]) -> T,
    ) -> T {
        let mut cards = CardList::new();
        self.select(selection, &mut cards);
        read(self, &cards)
    }

    #[inline(never)]
    fn sum(&mut self, selection: &Selection, each: &Number) -> i32 {
        let (run, own) = (self.run, self.bound.len() as u8);
        // What a gate on a keyword comes to.
        if let Number::Value(Subject::Bound(card), keyword) = *each
            && card == own
            && let Some(places) = self.places(selection)
        {
            let seen = places.filter_map(|place| self.face_of(run.hand.card(place)));
            return seen.map(|card| i32::from(run.keyword_value(card, keyword))).sum();
        }
        self.with_cards(selection, |this, cards| {
            cards.iter().fold(0, |sum: i32, &card| {
                sum.saturating_add(this.binding(card, |this| this.number(each)))
            })
        })
    }

    #[inline(never)]
    fn count(&mut self, selection: &Selection) -> usize {
        let run = self.run;
        match (self.places(selection), selection) {
            (Some(places), _) => places.size().into(),
            // To list it would sort it.
            (None, Selection::Deck) => {
                let piled = [run.draw_pile.cards(), run.discards.cards(), run.played.cards()];
                piled.map(<[_]>::len).iter().sum::<usize>()
                    + usize::from(run.hand.with(Mark::Player).size())
            }
            (None, _) => self.with_cards(selection, |_, cards| cards.len()),
        }
    }

    /// Whether a card is among some. It may leave the others unread.
    pub fn includes(&mut self, selection: &Selection, card: CardId) -> bool {
        match *selection {
            Selection::One(one) => self.subject(one) == Some(card),
            Selection::Zone(Zone::Hand) => self.is_held(card),
            Selection::Filter(Selection::Zone(Zone::Hand), keep) => {
                self.is_held(card) && self.passes(card, keep)
            }
            Selection::Filter(among, keep) => self.includes(among, card) && self.passes(card, keep),
            Selection::Others(among) => {
                self.includes(among, card) && self.subject(Subject::Itself) != Some(card)
            }
            _ => self.with_cards(selection, |_, cards| cards.contains(&card)),
        }
    }

    #[inline(always)]
    fn is_held(&self, card: CardId) -> bool {
        self.run.cards[card].is_in_hand() && Some(card) != self.playing
    }

    /// Whether a filter keeps a card. The commonest filters are answered with no call.
    #[inline(always)]
    fn passes(&mut self, card: CardId, keep: &Truth) -> bool {
        let (run, own) = (self.run, self.bound.len() as u8);
        let (test, wanted) =
            if let Truth::Not(test) = *keep { (test, false) } else { (keep, true) };
        let holds = match *test {
            Truth::IsHazard(Subject::Bound(depth)) if depth == own => {
                run.cards[card].template.is_hazard()
            }
            Truth::Has(Subject::Bound(depth), keyword) if depth == own => {
                self.face_of(card).is_some() && run.carries(card, keyword)
            }
            Truth::Is(Subject::Bound(depth), Likeness::Template(like)) if depth == own => {
                self.face_of(card).is_some() && run.cards[card].template.counts_as(like, run.tables)
            }
            _ => self.binding(card, |this| this.truth(test)),
        };
        holds == wanted
    }

    /// The places that a selection holds, if it only sifts the hand. Otherwise it reads nothing.
    fn places(&mut self, selection: &Selection) -> Option<Places> {
        let hand = &self.run.hand;
        let without = |places: Places, card: Option<CardId>| {
            card.map_or(places, |card| places.such_that(|place| hand.card(place) != card))
        };
        Some(match *selection {
            Selection::Zone(Zone::Hand) => without(hand.all(), self.playing),
            Selection::Others(cards) => without(self.places(cards)?, self.subject(Subject::Itself)),
            Selection::Filter(cards, keep) => {
                let (places, own) = (self.places(cards)?, self.bound.len() as u8);
                match *keep {
                    Truth::IsHazard(Subject::Bound(card)) if card == own => {
                        places & hand.with(Mark::Hazard)
                    }
                    Truth::Not(&Truth::IsHazard(Subject::Bound(card))) if card == own => {
                        places & hand.with(Mark::Player)
                    }
                    _ => {
                        let mut kept = Places::NONE;
                        for place in places {
                            kept = kept
                                | Places::only(place).when(self.passes(hand.card(place), keep));
                        }
                        kept
                    }
                }
            }
            _ => return None,
        })
    }

    /// Fills an empty list. Returns the face-down pile whose order the cards are in, if they are.
    pub fn select(&mut self, selection: &Selection, cards: &mut CardList) -> Option<Zone> {
        if let Some(places) = self.places(selection) {
            cards.extend(places.map(|place| self.run.hand.card(place)));
            return None;
        }
        match *selection {
            Selection::One(card) => cards.extend(self.subject(card)),
            Selection::Zone(zone) => {
                self.run.list(zone, cards);
                cards.extend(self.playing.filter(|_| zone == Zone::Played));
                return self.run.pile(zone).map(|_| zone);
            }
            Selection::Deck => self.run.list_deck(cards),
            Selection::Filter(among, keep) => {
                let pile = self.select(among, cards);
                cards.retain(|card| self.passes(*card, keep));
                return pile;
            }
            Selection::Others(among) => {
                let pile = self.select(among, cards);
                let own = self.subject(Subject::Itself);
                cards.retain(|card| Some(*card) != own);
                return pile;
            }
            Selection::Join(first, second) => self.join([first, second], cards),
            Selection::Take(among, end, count) => {
                let pile = self.select(among, cards);
                let count = usize::try_from(self.number(count)).unwrap_or(0).min(cards.len());
                return self.take(cards, pile, end, count);
            }
            Selection::Neighbours(card) => cards.extend(
                self.subject(card).into_iter().flat_map(|card| self.run.neighbours(card)).flatten(),
            ),
            Selection::If(test, then, otherwise) => {
                let branch = if self.truth(test) { then } else { otherwise };
                return self.select(branch, cards);
            }
        }
        None
    }

    #[inline(never)]
    fn join(&mut self, parts: [&Selection; 2], cards: &mut CardList) {
        for part in parts {
            let mut more = CardList::new();
            if self.select(part, &mut more).is_some() {
                more.sort_unstable();
                self.run.sort_by_name(&mut more);
            }
            more.retain(|card| !cards.contains(card));
            cards.extend(more);
        }
    }

    fn take(
        &mut self,
        cards: &mut CardList,
        pile: Option<Zone>,
        end: End,
        count: usize,
    ) -> Option<Zone> {
        let taken = match end {
            // The top few of a short pile are still read in their order.
            _ if count == cards.len() && (count <= 1 || end == End::Random) => return pile,
            End::First => 0..count,
            End::Last => cards.len() - count..cards.len(),
            End::Random => {
                let dice = self.dice.as_mut().filter(|_| self.wants_order.is_none())?;
                for picked in 0..count {
                    let side = dice(cards.len() - picked, &cards[picked..]);
                    cards[picked..=picked + side].rotate_right(1);
                }
                cards.truncate(count);
                return None;
            }
        };
        if self.read_order(&cards[taken.clone()], pile) && self.dice.is_none() {
            return pile;
        }
        cards.truncate(taken.end);
        cards.drain(..taken.start);
        pile
    }

    /// Notes that it matters where in their pile some cards lie. Returns whether the player does not know that.
    pub fn read_order(&mut self, cards: &[CardId], zone: Option<Zone>) -> bool {
        let Some(pile) = zone.and_then(|zone| self.run.pile(zone)) else { return false };
        let among = |others: &[CardId]| cards.iter().any(|card| others.contains(card));
        let is_hidden = among(pile.as_known()[1]);
        (self.peeked, self.has_read_order) =
            (self.peeked | is_hidden, self.has_read_order | is_hidden);
        if pile.loose().len() > 1 && among(pile.loose()) {
            self.wants_order = self.wants_order.or(zone);
        }
        is_hidden
    }
}

impl Run {
    /// The cards of a zone in order, a pile's from the top.
    fn list(&self, zone: Zone, cards: &mut CardList) {
        match zone {
            Zone::Hand => cards.extend(self.hand.cards()),
            Zone::DrawPile => cards.extend(self.draw_pile.cards().iter().rev().copied()),
            Zone::WorldPile => cards.extend(self.world_pile.cards().iter().rev().copied()),
            Zone::DiscardPile => cards.extend(self.discards.cards().iter().rev().copied()),
            Zone::Played => cards.extend(self.played.cards().iter().copied()),
            Zone::Kept => cards.extend(self.kept.iter().copied()),
        }
    }

    /// By name. Copies in the draw pile go by their ids, which say nothing of their places.
    #[cold]
    fn list_deck(&self, cards: &mut CardList) {
        self.list(Zone::DrawPile, cards);
        cards.sort_unstable();
        [Zone::DiscardPile, Zone::Played, Zone::Hand]
            .into_iter()
            .for_each(|zone| self.list(zone, cards));
        cards.retain(|card| !self.cards[*card].template.is_hazard());
        self.sort_by_name(cards);
    }

    /// Cards that nothing tells apart keep their order.
    pub(super) fn sort_by_name(&self, cards: &mut [CardId]) {
        cards.sort_by(|&one, &other| {
            let [first, second] = [one, other].map(|card| self.cards[card].template);
            let applied = |card| self.cards.applied.on(card).map(|held| (held.keyword, held.value));
            let by_name = first.name(self.tables).cmp(second.name(self.tables));
            by_name.then(first.cmp(&second)).then_with(|| applied(one).cmp(applied(other)))
        });
    }

    /// Lets like cards that lie loose in a pile trade places, so that their ids rise with their places. A save keeps
    /// places and no ids, so only then does an order by id pick the same copy before and after one.
    #[cold]
    pub(super) fn line_up_copies(&mut self) {
        for of_hazards in [false, true] {
            let mut by_place =
                CardList::from_iter(self.pile_mut(of_hazards).loose().iter().copied());
            let mut by_id = by_place.clone();
            by_id.sort_unstable();
            self.sort_by_name(&mut by_place);
            self.sort_by_name(&mut by_id);
            let mut successor = [CardId::default(); 256];
            by_place.iter().zip(by_id).for_each(|(old, new)| successor[usize::from(old.0)] = new);
            for card in self.pile_mut(of_hazards).loose_mut() {
                *card = successor[usize::from(card.0)];
            }
        }
    }

    pub(super) fn pile(&self, zone: Zone) -> Option<&Pile> {
        match zone {
            Zone::DrawPile => Some(&self.draw_pile),
            Zone::WorldPile => Some(&self.world_pile),
            Zone::Hand | Zone::DiscardPile | Zone::Played | Zone::Kept => None,
        }
    }

    /// The nearest cards of its kind on either side of where it lies in the hand, or lay during this action.
    fn neighbours(&self, card: CardId) -> [Option<CardId>; 2] {
        let was_held = |&arrived: &u32| self.hand_at_rest.has_held(card, arrived);
        let Some(arrived) = self.cards[card].last_arrived().filter(was_held) else {
            return [None; 2];
        };
        let kind = if self.cards[card].template.is_hazard() { Mark::Hazard } else { Mark::Player };
        let alike = || self.hand.with(kind).map(|place| self.hand.card(place));
        // The hand is in the order of arrival.
        [
            alike().rfind(|&other| self.cards[other].arrived < arrived),
            alike().find(|&other| self.cards[other].arrived > arrived),
        ]
    }
}
