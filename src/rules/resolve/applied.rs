//! What lies on a card in hand for a while: applied keywords, frost, darkness (K2, K3, E23, E27 to E29).

use super::{Resolver, Source};
use crate::content::{KeywordId, KeywordTarget, KeywordZone};
use crate::rules::keywords::shows_in_the_dark;
use crate::rules::state::{Mark, Places};
use crate::rules::{COUNTER_LIMIT, CardId, Cause, Event, Facts, Move, Seen, Sink};

/// K2.
fn combined(keyword: KeywordId, had: u8, value: u8) -> u8 {
    if keyword.def().stacks { had.saturating_add(value).min(COUNTER_LIMIT) } else { had.max(value) }
}

impl<S: Sink> Resolver<'_, S> {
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
    fn applied_at(&self, place: u8, keyword: KeywordId) -> u8 {
        self.run.cards.applied(self.run.hand.card(place))[keyword.index()]
    }

    fn set_keyword(
        &mut self,
        place: u8,
        keyword: KeywordId,
        to: u8,
        by_chance: bool,
        cause: Cause,
    ) {
        let (card, from) = (self.run.hand.card(place), self.applied_at(place, keyword));
        self.run.set_applied(card, keyword, to);
        self.run.remark(place);
        self.tell(cause, |run| Event::KeywordChanged {
            card: Seen { by_chance, ..run.seen(card) },
            keyword,
            from,
            to,
        });
    }

    pub(super) fn apply_keyword(
        &mut self,
        keyword: KeywordId,
        value: u8,
        target: KeywordTarget,
        source: &Source,
    ) {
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
                let waiting = &mut self.run.next_hazard[keyword.index()];
                *waiting = combined(keyword, *waiting, value);
                return self.tell(source.cause, |_| Event::NextHazardMarked { keyword, value });
            }
        };
        self.read(Facts::keyword(keyword));
        for place in places {
            let to = combined(keyword, self.applied_at(place, keyword), value);
            self.set_keyword(place, keyword, to, by_chance, source.cause);
        }
    }

    /// Brings a drawn hazard into the hand with the keywords that were waiting for it.
    #[cold]
    pub(super) fn draw_marked_hazard(&mut self, card: CardId, by_chance: bool, cause: Cause) {
        let before = *self.run.cards.applied(card);
        let waiting = std::mem::take(&mut self.run.next_hazard);
        let marked =
            || KeywordId::all().iter().copied().filter(|keyword| waiting[keyword.index()] > 0);
        // The keywords go on first: they may conceal it.
        for keyword in marked() {
            self.run.set_applied(
                card,
                keyword,
                combined(keyword, before[keyword.index()], waiting[keyword.index()]),
            );
        }
        marked().for_each(|keyword| self.read(Facts::keyword(keyword)));
        let card = self.disguise(card);
        self.run.hold(card);
        self.tell_held(cause, card, Move::Drawn, by_chance);
        for keyword in marked() {
            let (from, to) =
                (before[keyword.index()], self.run.cards.applied(card)[keyword.index()]);
            self.tell(Cause::Rules, |run| Event::KeywordChanged {
                card: run.seen(card),
                keyword,
                from,
                to,
            });
        }
    }

    pub(super) fn remove_keyword(&mut self, keyword: KeywordId, cards: u8, cause: Cause) {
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
            for keyword in
                self.run.held(place).carried().filter(|keyword| !keyword.def().persistent)
            {
                if let Some(less) = self.applied_at(place, keyword).checked_sub(1) {
                    self.set_keyword(place, keyword, less, false, Cause::Rules);
                }
            }
        }
    }

    #[inline]
    pub(super) fn read_keyword(&mut self, keyword: KeywordId, places: Places) {
        if S::WATCHES {
            self.read_held(Facts::keyword(keyword), places.when(!shows_in_the_dark(keyword)));
        }
    }

    pub(super) fn keyword_sum(
        &mut self,
        keyword: KeywordId,
        zone: KeywordZone,
        source: &Source,
    ) -> u32 {
        // A concealed hazard's own hook has been reported already.
        self.read_keyword(keyword, self.run.hand.all().when(zone == KeywordZone::Hand));
        let value = |card| u32::from(self.run.keyword_value(card, keyword));
        match zone {
            KeywordZone::Hand => self.run.hand.cards().map(value).sum(),
            KeywordZone::Itself => source.cause.card().map_or(0, |card| value(card.id)),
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
