//! What lies on a card in hand for a while: applied keywords, frost, darkness (K2, K3, E23, E27 to E29).

use smallvec::SmallVec;

use super::{Resolver, Source};
use crate::content::{KeywordRef, KeywordTarget, KeywordValue, Quantity};
use crate::rules::state::{Mark, Places};
use crate::rules::{COUNTER_LIMIT, CardId, Cause, Event, Facts, Move, Seen, Sink};

impl<S: Sink> Resolver<'_, S> {
    /// K2.
    fn combined(&self, keyword: KeywordRef, had: u8, value: u8) -> u8 {
        if self.run.tables[keyword].stacks {
            had.saturating_add(value).min(COUNTER_LIMIT)
        } else {
            had.max(value)
        }
    }

    /// Does something that leaves the hand's cards in place, and tells of each hazard that it brings into sight.
    #[inline]
    pub(super) fn revealing(&mut self, cause: Cause, change: impl FnOnce(&mut Self)) {
        let concealed = if S::LISTENS { self.run.concealed() } else { Places::NONE };
        change(self);
        if !concealed.is_empty() {
            for place in concealed - self.run.concealed() {
                self.tell(cause, |run| Event::Revealed { card: run.seen(run.hand.card(place)) });
            }
        }
    }

    #[inline]
    fn applied_at(&self, place: u8, keyword: KeywordRef) -> u8 {
        self.run.applied(self.run.hand.card(place), keyword)
    }

    fn set_keyword(
        &mut self,
        place: u8,
        keyword: KeywordRef,
        to: u8,
        by_chance: bool,
        cause: Cause,
    ) {
        let card = self.run.hand.card(place);
        let from = self.run.set_applied(card, keyword, to);
        self.run.remark(place);
        self.tell(cause, |run| Event::KeywordChanged {
            card: Seen { by_chance, ..run.seen(card) },
            keyword,
            from,
            to,
        });
    }

    #[inline(never)]
    pub(super) fn apply_keyword(
        &mut self,
        keyword: KeywordRef,
        value: &Quantity,
        target: KeywordTarget,
        source: &Source,
    ) {
        let value @ 1.. = self.count(*value, source) else { return };
        let mut hazards = self.run.hand.with(Mark::Hazard);
        let one = |place: Option<u8>| place.map_or(Places::NONE, Places::only);
        let (places, by_chance) = match target {
            KeywordTarget::Itself => (one(self.own_place(source)), false),
            KeywordTarget::Hand => (self.run.hand.all(), false),
            KeywordTarget::FirstWorldCardInHand => (one(hazards.next()), false),
            KeywordTarget::RandomWorldCardInHand => {
                (one(self.random_of(hazards).map(|(place, _)| place)), hazards.several())
            }
            KeywordTarget::NextWorldCard => {
                let waiting = self.combined(keyword, self.run.next_hazard.get((), keyword), value);
                self.run.next_hazard.set((), keyword, waiting);
                return self.tell(source.cause, |_| Event::NextHazardMarked { keyword, value });
            }
        };
        self.read(Facts::keyword(keyword));
        for place in places {
            let to = self.combined(keyword, self.applied_at(place, keyword), value);
            self.set_keyword(place, keyword, to, by_chance, source.cause);
        }
    }

    /// Brings a drawn hazard into the hand with the keywords that were waiting for it.
    #[cold]
    pub(super) fn draw_marked_hazard(&mut self, card: CardId, by_chance: bool, cause: Cause) {
        let mut changes = SmallVec::<[_; 4]>::new();
        // The keywords go on first: they may conceal it.
        for KeywordValue { keyword, value } in std::mem::take(&mut self.run.next_hazard).on(()) {
            let from = self.run.applied(card, keyword);
            let to = self.combined(keyword, from, value);
            self.run.set_applied(card, keyword, to);
            self.read(Facts::keyword(keyword));
            changes.extend(S::LISTENS.then_some((keyword, from, to)));
        }
        let card = self.disguise(card);
        self.run.hold(card);
        self.tell_held(cause, card, Move::Drawn, by_chance);
        for (keyword, from, to) in changes {
            self.tell(Cause::Rules, |run| Event::KeywordChanged {
                card: run.seen(card),
                keyword,
                from,
                to,
            });
        }
    }

    pub(super) fn change_keyword(
        &mut self,
        card: CardId,
        keyword: KeywordRef,
        by: i16,
        cause: Cause,
    ) {
        self.read(Facts::keyword(keyword));
        let from = self.run.applied(card, keyword);
        let to = (i16::from(from) + by).clamp(0, COUNTER_LIMIT.into()) as u8;
        if from == to || self.run.cards[card].is_gone() {
            return;
        }
        if self.run.cards[card].is_in_hand() {
            let place = self.run.hand.place_of(card);
            return self
                .revealing(cause, |this| this.set_keyword(place, keyword, to, false, cause));
        }
        self.run.set_applied(card, keyword, to);
        self.tell(cause, |run| Event::KeywordChanged {
            card: run.face_up(card),
            keyword,
            from,
            to,
        });
    }

    pub(super) fn remove_keyword(&mut self, keyword: KeywordRef, cards: u8, cause: Cause) {
        self.read(Facts::keyword(keyword));
        let carriers = self
            .run
            .hand
            .with(Mark::HasApplied)
            .such_that(|place| self.applied_at(place, keyword) > 0);
        self.revealing(cause, |this| {
            carriers
                .take(cards.into())
                .for_each(|place| this.set_keyword(place, keyword, 0, false, cause));
        });
    }

    #[inline]
    pub(super) fn decay_keywords(&mut self) {
        for place in self.run.hand.with(Mark::HasApplied) {
            let applied = self.run.cards.applied.on(self.run.hand.card(place));
            let fading: SmallVec<[_; 4]> =
                applied.filter(|held| !self.run.tables[held.keyword].persistent).collect();
            for KeywordValue { keyword, value } in fading {
                self.set_keyword(place, keyword, value - 1, false, Cause::Rules);
            }
        }
    }

    pub(super) fn freeze(&mut self, cards: u8, turns: u8, cause: Cause) {
        let unfrozen =
            |this: &Self| this.run.hand.with(Mark::Player) - this.run.hand.with(Mark::Frozen);
        let by_chance = unfrozen(self).size() > cards;
        for _ in 0..cards {
            let Some((place, _)) = self.random_of(unfrozen(self)) else { return };
            self.set_frozen(place, turns, by_chance, cause);
        }
    }

    pub(super) fn set_frozen(&mut self, place: u8, turns: u8, by_chance: bool, cause: Cause) {
        let id = self.run.hand.card(place);
        let was = std::mem::replace(&mut self.run.cards[id].frozen, turns);
        self.run.hand.set(Places::only(place), Mark::Frozen, turns > 0);
        let card = Seen { by_chance, ..self.run.face_up(id) };
        match (was, turns) {
            (_, 0) => self.tell(cause, |_| Event::Thawed { card }),
            (0, _) => self.tell(cause, |_| Event::Frozen { card, turns }),
            _ => {}
        }
    }
}
