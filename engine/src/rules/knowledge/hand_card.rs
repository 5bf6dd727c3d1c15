//! What the player sees of one card in hand.

use crate::content::{KeywordRef, PlayerCardRef, Tables, Template};
use crate::rules::keywords::shows_in_the_dark;
use crate::rules::state::Mark;
use crate::rules::{CardId, Cost, HandKeyword, Run, Seen, Strike, Tax};

#[derive(Clone, Copy)]
pub struct HandCard<'a> {
    run: &'a Run,
    place: u8,
    concealed: bool,
}

impl<'a> HandCard<'a> {
    #[inline]
    pub(super) fn at(run: &'a Run, place: u8) -> Self {
        Self { run, place, concealed: run.seen(run.hand.card(place)).concealed }
    }

    #[inline]
    pub fn tables(self) -> &'static Tables {
        self.run.tables
    }

    /// The number that actions name it by.
    #[inline]
    pub fn place(self) -> u8 {
        self.place
    }

    #[inline]
    pub fn id(self) -> CardId {
        self.run.hand.card(self.place)
    }

    #[inline]
    pub fn seen(self) -> Seen {
        self.run.seen(self.id()).masked()
    }

    /// None while it is concealed.
    #[inline]
    pub fn template(self) -> Option<Template> {
        (!self.concealed).then(|| self.run.held(self.place).template)
    }

    #[inline]
    pub fn is_hazard(self) -> bool {
        self.run.hand.with(Mark::Hazard).has(self.place)
    }

    #[inline]
    pub fn player_card(self) -> Option<PlayerCardRef> {
        let Template::Player(card) = self.run.held(self.place).template else { return None };
        Some(card)
    }

    /// A hazard that may be discarded, once no question is open.
    #[inline]
    pub fn is_discardable(self) -> bool {
        self.run.hand.with(Mark::Discardable).has(self.place)
    }

    /// The light needed to see it, while it is concealed.
    pub fn concealed(self) -> Option<u8> {
        self.concealed
            .then(|| self.run.keyword_value(self.id(), self.run.tables.built_in.concealed))
    }

    #[inline]
    pub fn progress(self) -> u8 {
        self.run.held(self.place).progress
    }

    /// Turns until it thaws; 0 if it is not frozen.
    #[inline]
    pub fn frozen(self) -> u8 {
        self.run.held(self.place).frozen
    }

    /// The live cost of a hazard in sight.
    #[inline]
    pub fn cost(self) -> Option<u8> {
        self.template()?.is_hazard().then(|| self.run.cost(self.id()))
    }

    /// [`HandCard::cost`] with its reasons.
    pub fn cost_in_parts(self) -> Option<Cost> {
        let Template::Hazard(hazard) = self.template()? else { return None };
        let printed = self.run.tables[hazard].cost;
        let mut taxes = Vec::new();
        self.run.each_tax(self.id(), |keyword, carrier, amount| {
            taxes.push(Tax { keyword, carrier: self.run.seen(carrier).masked(), amount });
        });
        Some(Cost {
            printed,
            fracture: self.run.held(self.place).cost - printed,
            taxes,
            total: self.cost()?,
        })
    }

    /// The progress that a strike would deal to a hazard in sight.
    #[inline]
    pub fn takes(self, strike: Strike) -> Option<u8> {
        self.template()?.is_hazard().then(|| self.run.strike_amount(strike, self.place))
    }

    /// Its value for a keyword (K4); 0 while it is concealed.
    #[inline]
    pub fn keyword(self, keyword: KeywordRef) -> u8 {
        if self.concealed { 0 } else { self.run.keyword_value(self.id(), keyword) }
    }

    /// A concealed hazard shows only what is applied to it, and what changes the cost of others (A5).
    pub fn keywords(self) -> impl Iterator<Item = HandKeyword> {
        let (run, card, concealed) = (self.run, self.id(), self.concealed);
        run.keywords(card).filter_map(move |held| {
            let shows = !concealed || shows_in_the_dark(held.keyword, run.tables);
            let told_apart = concealed && held.keyword == run.tables.built_in.concealed;
            let authored = if shows { held.authored } else { 0 };
            ((shows || held.applied > 0) && !told_apart).then_some(HandKeyword { authored, ..held })
        })
    }
}
