//! The one way to read a run. It holds no hidden information.

use super::HandCard;
use crate::content::{
    BlessingRef, CounterRef, Effect, End, FractureLevel, HazardRef, KeywordValue, Modified, Number,
    Reading, Selection, Subject, Tables, Template, Truth, WorldRef, find_all,
};
use crate::rules::reader::Scope;
use crate::rules::state::{Mark, Pile};
use crate::rules::{
    ACTS, Action, Actions, Ask, CardId, HandKeyword, Meter, Need, Outcome, Pick, Question, Refusal,
    Run, Seen, Zone,
};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) run: &'a Run,
}

impl Run {
    #[inline]
    pub fn view(&self) -> View<'_> {
        View { run: self }
    }
}

impl<'a> View<'a> {
    #[inline]
    pub fn tables(self) -> &'static Tables {
        self.run.tables
    }

    #[inline]
    pub fn world(self) -> WorldRef {
        self.run.standing.world
    }

    /// From 1.
    #[inline]
    pub fn turn(self) -> u32 {
        self.run.turn
    }

    /// From 1.
    #[inline]
    pub fn act(self) -> u8 {
        self.run.act
    }

    #[inline]
    pub fn meter(self, meter: Meter) -> u8 {
        self.run.meters[meter]
    }

    /// The declared counters that this run has, with their values.
    pub fn counters(self) -> impl Iterator<Item = (CounterRef, i16)> {
        self.run.counters.iter().copied()
    }

    #[inline]
    pub fn max_hp(self) -> u8 {
        self.run.max_hp
    }

    /// The cards that the next refill draws up to.
    #[inline]
    pub fn hand_size(self) -> u8 {
        self.run.modified(Modified::HandSize, None, self.run.hand_size())
    }

    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        self.run.outcome
    }

    /// The levels in force, lowest first. In a Walk, its rules and then the twist or the burdens follow.
    pub fn fractures(self) -> &'a [&'static FractureLevel] {
        &self.run.standing.fractures
    }

    pub fn blessings(self) -> &'a [BlessingRef] {
        &self.run.standing.blessings
    }

    #[inline]
    pub fn question(self) -> Option<&'a Question> {
        self.run.question.as_ref()
    }

    #[inline]
    pub fn actions(self) -> &'a Actions {
        &self.run.legal
    }

    /// Whether the run goes on, and no effect is half resolved.
    pub fn is_at_rest(self) -> bool {
        self.outcome().is_none() && (self.question().is_none() || self.crossing().is_some())
    }

    /// Says why an action would be refused.
    pub fn check(self, action: Action) -> Result<(), Refusal> {
        self.run.check(action)
    }

    /// What a branch of the open question lacks, if it cannot be chosen.
    pub fn branch_need(self, branch: usize) -> Option<Need> {
        let Question { ask: Ask::Branch { branches }, source, .. } = self.question()? else {
            return None;
        };
        self.run.unmet_need(branches.get(branch)?, source.hand_context())
    }

    #[inline]
    pub fn hand(self) -> impl ExactSizeIterator<Item = HandCard<'a>> + DoubleEndedIterator + Clone {
        (0..self.run.hand.len()).map(move |place| HandCard::at(self.run, place))
    }

    #[inline]
    pub fn hazards(self) -> impl Iterator<Item = HandCard<'a>> + Clone {
        self.run.hand.with(Mark::Hazard).map(move |place| HandCard::at(self.run, place))
    }

    #[inline]
    pub fn player_cards(self) -> impl Iterator<Item = HandCard<'a>> + Clone {
        self.run.hand.with(Mark::Player).map(move |place| HandCard::at(self.run, place))
    }

    #[inline]
    pub fn card(self, place: u8) -> Option<HandCard<'a>> {
        (place < self.run.hand.len()).then(|| HandCard::at(self.run, place))
    }

    #[inline]
    pub fn size(self, zone: Zone) -> usize {
        match zone {
            Zone::Hand => self.run.hand.len().into(),
            Zone::DrawPile => self.run.draw_pile.cards().len(),
            Zone::DiscardPile => self.run.discards.len().into(),
            Zone::WorldPile => self.run.world_pile.cards().len(),
            Zone::Played => self.run.played.len().into(),
            Zone::Kept => self.run.kept.len(),
        }
    }

    /// Whether a draw would find a player card, given room for it.
    pub fn has_cards_to_draw(self) -> bool {
        self.size(Zone::DrawPile) + self.size(Zone::DiscardPile) > 0
    }

    /// Bottom first.
    #[inline]
    pub fn discards(self) -> impl ExactSizeIterator<Item = Seen> + DoubleEndedIterator {
        self.face_up(self.run.discards.cards())
    }

    /// In the order played.
    #[inline]
    pub fn played(self) -> impl ExactSizeIterator<Item = Seen> + DoubleEndedIterator {
        self.face_up(self.run.played.cards())
    }

    /// In the order kept.
    #[inline]
    pub fn kept(self) -> impl ExactSizeIterator<Item = Seen> + DoubleEndedIterator {
        self.face_up(&self.run.kept)
    }

    /// The keywords of a card that lies face up outside the hand.
    pub fn keywords_of(self, card: Seen) -> impl Iterator<Item = HandKeyword> {
        let is_open = self.in_sight(card).is_some_and(|zone| zone != Zone::Hand);
        self.run.keywords(card.id).filter(move |_| is_open)
    }

    /// The cards that the open question numbers from 0, if its answers are cards that need not be in the hand.
    pub fn options(self) -> Option<Vec<Seen>> {
        match &self.question()?.ask {
            Ask::Cards { pick: Pick::Recall, .. } => Some(self.discards().collect()),
            Ask::Among(choice) if !choice.in_hand => {
                Some(self.face_up(self.run.picked_and_left(choice)[1]).collect())
            }
            Ask::Branch { .. }
            | Ask::Target(_)
            | Ask::Cards { .. }
            | Ask::Boon { .. }
            | Ask::Crossing(_)
            | Ask::Among(_) => None,
        }
    }

    /// Whether the open question picks cards that will be upgraded.
    pub fn asks_what_to_upgrade(self) -> bool {
        let Some(Question { ask: Ask::Among(choice), .. }) = self.question() else { return false };
        find_all(choice.effect).contains(&&Effect::Upgrade { on: &Selection::One(Subject::It) })
    }

    /// The cards picked so far for an open `Choose`, in that order.
    pub fn picked(self) -> Vec<Seen> {
        match self.question().map(|question| &question.ask) {
            Some(Ask::Among(choice)) => self.face_up(self.run.picked_and_left(choice)[0]).collect(),
            _ => Vec::new(),
        }
    }

    /// Where a card lies, if it is in sight: in the hand, kept, played or on the discard pile.
    pub fn in_sight(self, card: Seen) -> Option<Zone> {
        self.run.zone_of(card.id).filter(|zone| !matches!(zone, Zone::DrawPile | Zone::WorldPile))
    }

    #[inline]
    fn face_up(
        self,
        cards: &'a [CardId],
    ) -> impl ExactSizeIterator<Item = Seen> + DoubleEndedIterator {
        cards.iter().map(move |&card| self.run.face_up(card))
    }

    pub fn draw_pile(self) -> PileView {
        self.pile(&self.run.draw_pile, [])
    }

    pub fn world_pile(self) -> PileView {
        self.pile(&self.run.world_pile, self.run.concealed().map(|place| self.run.hand.card(place)))
    }

    fn pile(self, pile: &'a Pile, concealed: impl IntoIterator<Item = CardId>) -> PileView {
        let [bottom, unknown, top] = pile.as_known();
        let unseen = unknown.iter().copied().chain(concealed);
        let mut unseen: Vec<_> = unseen.map(|card| self.run.cards[card].template).collect();
        unseen.sort_unstable_by_key(|template| {
            (template.name(self.run.tables), template.id(self.run.tables))
        });
        PileView {
            top: self.face_up(top).rev().collect(),
            concealed_in_hand: unseen.len() - unknown.len(),
            unseen,
            bottom: self.face_up(bottom).rev().collect(),
        }
    }

    /// The hazards of the acts not yet begun: act, template and copies.
    pub fn coming(self) -> impl Iterator<Item = (u8, HazardRef, u8)> {
        let acts = self.run.act + 1..=ACTS;
        acts.flat_map(move |act| {
            self.run
                .standing
                .act_cards(act)
                .iter()
                .map(move |&(hazard, count)| (act, hazard, count))
        })
    }

    /// Keywords that the next hazard drawn will gain.
    pub fn next_hazard_keywords(self) -> impl Iterator<Item = KeywordValue> {
        self.run.next_hazard.on(())
    }

    /// A number as far as the player can tell, with `own` as `self`. For a card in hand, `spent` is what it would cost.
    pub fn number(self, number: &Number, own: Option<CardId>) -> i32 {
        self.run.reader(&self.scope_of(own)).number(number)
    }

    /// The same, unless it depends on what is hidden, on a roll, or on a card or a number that is yet to be at issue.
    /// With `as_played`, a player card in hand is read as its effect will find it: paid for, and among the played.
    pub fn number_if_known(
        self,
        number: &Number,
        own: Option<CardId>,
        as_played: bool,
    ) -> Option<i32> {
        let is_unbound = |&card: &&Subject| {
            matches!(card, Subject::It | Subject::Source)
                || *card == Subject::Itself && own.is_none()
        };
        let is_open = find_all(number).iter().any(is_unbound)
            || find_all(number).contains(&&End::Random)
            || find_all(number).iter().any(|part| matches!(part, Number::Roll(..)))
            || find_all(number)
                .iter()
                .any(|reading| matches!(reading, Reading::Amount | Reading::Chosen));
        let scope = self.scope_of(own);
        let mut reader = self.run.reader(&scope);
        reader.playing = own.filter(|&card| {
            as_played
                && self.run.zone_of(card) == Some(Zone::Hand)
                && !self.run.cards[card].template.is_hazard()
        });
        let value = (!is_open).then(|| reader.number(number))?;
        (!reader.has_read_order && reader.wants_order.is_none()).then_some(value)
    }

    /// A truth as far as the player can tell.
    pub fn holds(self, truth: &Truth, own: Option<CardId>) -> bool {
        self.run.reader(&self.scope_of(own)).truth(truth)
    }

    fn scope_of(self, own: Option<CardId>) -> Scope {
        Scope { own, spent: own.map_or(0, |card| self.run.energy_cost(card)), ..Scope::default() }
    }
}

/// What is known of a face-down pile.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct PileView {
    /// The cards pinned on top, the next to be drawn first.
    pub top: Vec<Seen>,
    /// The cards in unknown order, by name. Concealed hazards in hand are among them, or the list would name them.
    pub unseen: Vec<Template>,
    pub concealed_in_hand: usize,
    /// The cards known to be last, such as the Walker.
    pub bottom: Vec<Seen>,
}
