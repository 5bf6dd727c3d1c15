//! Keyword values, concealment and the live cost of a hazard (K1 to K5, A5).

use super::owners::Concerns;
use super::reader::{Costs, Scope};
use super::state::{Mark, Places};
use super::{CardId, Cause, Meter, Run, Seen};
use crate::content::{CostModifier, KeywordRef, KeywordValue, Modified, Tables, Template};

/// A card's cost and the reasons for it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Cost {
    pub printed: u8,
    /// Added by Fracture levels.
    pub fracture: u8,
    pub taxes: Vec<Tax>,
    /// What each modifier adds, by its owner.
    pub modifiers: Vec<(Cause, i16)>,
    /// The sum: at least 1 for a hazard, and 0 for a player card.
    pub total: u8,
}

/// What one keyword on one card adds to a cost.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Tax {
    pub keyword: KeywordRef,
    pub carrier: Seen,
    pub amount: i32,
}

/// A keyword on a card. Its value is the sum of the two parts, and `applied` is also its turns left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct HandKeyword {
    pub keyword: KeywordRef,
    pub authored: u8,
    pub applied: u8,
}

/// Whether a keyword shows on a concealed hazard, as it must if it is seen in the cost of others (A5).
pub(super) fn shows_in_the_dark(keyword: KeywordRef, tables: &Tables) -> bool {
    keyword == tables.built_in.concealed
        || tables[keyword]
            .modifier
            .is_some_and(|modifier| modifier != CostModifier::ClearCostPerSelfKeyword)
}

/// Joins two lists that are each in the order of their keywords.
#[inline]
pub(super) fn carried(
    mut authored: &[KeywordValue],
    mut applied: impl Iterator<Item = KeywordValue>,
) -> impl Iterator<Item = HandKeyword> {
    let mut applied_next = applied.next();
    std::iter::from_fn(move || {
        let keyword = match (authored.first(), applied_next) {
            (Some(one), Some(other)) => one.keyword.min(other.keyword),
            (Some(&only), None) | (None, Some(only)) => only.keyword,
            (None, None) => return None,
        };
        let mut held = HandKeyword { keyword, authored: 0, applied: 0 };
        if let [first, rest @ ..] = authored
            && first.keyword == keyword
        {
            (held.authored, authored) = (first.value, rest);
        }
        if let Some(first) = applied_next
            && first.keyword == keyword
        {
            (held.applied, applied_next) = (first.value, applied.next());
        }
        Some(held)
    })
}

impl Run {
    #[inline]
    pub(super) fn keywords(&self, card: CardId) -> impl Iterator<Item = HandKeyword> {
        carried(
            &self.standing.printed(self.cards[card].template).keywords,
            self.cards.applied.on(card),
        )
    }

    #[inline]
    pub(super) fn applied(&self, card: CardId, keyword: KeywordRef) -> u8 {
        if self.cards[card].marks.has(Mark::HasApplied) {
            self.cards.applied.get(card, keyword)
        } else {
            0
        }
    }

    #[inline]
    pub(super) fn keyword_value(&self, card: CardId, keyword: KeywordRef) -> u8 {
        self.standing.authored(self.cards[card].template, keyword) + self.applied(card, keyword)
    }

    #[inline]
    pub(super) fn carries(&self, card: CardId, keyword: KeywordRef) -> bool {
        self.keyword_value(card, keyword) > 0
    }

    /// Sets the applied value of a keyword on a card in any zone.
    pub(super) fn set_applied(&mut self, card: CardId, keyword: KeywordRef, value: u8) {
        self.cards.applied.set(card, keyword, value);
        self.mark_keywords(card);
    }

    /// Brings a card's marks in step with its keywords.
    pub(super) fn mark_keywords(&mut self, card: CardId) {
        let mut instance = self.standing.printed(self.cards[card].template).instance;
        for value in self.cards.applied.on(card) {
            instance.marks = instance.marks.with(Mark::HasApplied, true);
            self.standing.mark_keyword(&mut instance, value.keyword);
        }
        self.cards[card].marks = instance.marks;
        if instance.marks.has(Mark::Lively) {
            self.note_concerns(card);
        }
        self.unsettled = true;
    }

    pub(super) fn copy_applied(&mut self, from: CardId, to: CardId) {
        self.cards.applied.copy(from, to);
        self.mark_keywords(to);
    }

    #[cold]
    pub(super) fn note_concerns(&mut self, card: CardId) {
        if self.is_between_worlds() {
            return;
        }
        let template = self.cards[card].template;
        let (mut of_keywords, mut all) =
            (Concerns::default(), self.standing.printed(template).concerns);
        for definition in self.keywords(card).map(|held| &self.tables[held.keyword]) {
            of_keywords |= Concerns::of(definition.triggers, definition.modifiers);
        }
        all |= of_keywords;
        self.concerns |= all;
        self.card_concerns |= all;
        self.keyword_concerns |= of_keywords;
        if template.is_hazard() {
            self.hazard_concerns |= all;
        }
    }

    /// Brings the hand's marks at a place back in step with its card.
    pub(super) fn remark(&mut self, place: u8) {
        let card = self.held(place);
        let marks = card
            .marks
            .with(Mark::Frozen, card.frozen > 0)
            .with(Mark::Progressed, card.progress > 0);
        self.hand.remark(place, marks);
    }

    #[inline]
    pub(super) fn is_concealed(&self, card: CardId) -> bool {
        self.cards[card].marks.has(Mark::Concealable) && self.is_in_the_dark(card)
    }

    #[inline(never)]
    fn is_in_the_dark(&self, card: CardId) -> bool {
        self.keyword_value(card, self.tables.built_in.concealed) > self.meters[Meter::Light]
    }

    #[inline(always)]
    pub(super) fn concealed(&self) -> Places {
        let concealable = self.hand.with(Mark::Concealable);
        if concealable.is_empty() { concealable } else { self.in_the_dark(concealable) }
    }

    #[inline(never)]
    fn in_the_dark(&self, places: Places) -> Places {
        places.such_that(|place| self.is_in_the_dark(self.hand.card(place)))
    }

    /// Whether a card that may lie anywhere is concealed, or was as it left the run.
    #[inline]
    pub(super) fn is_unseen(&self, card: CardId) -> bool {
        self.is_concealed(card) && (self.cards[card].is_in_hand() || self.cards[card].is_gone())
    }

    /// Whether a card of the world pile could, for all that the player knows, be another that has been concealed.
    #[inline]
    pub(super) fn is_in_doubt(&self, card: CardId) -> bool {
        !self.cards[card].is_in_hand()
            && (self.marked_unseen || !self.concealed().is_empty())
            && self.world_pile.as_known()[1].contains(&card)
    }

    #[inline]
    pub(super) fn seen_anywhere(&self, card: CardId) -> Seen {
        Seen { concealed: self.is_unseen(card), ..self.face_up(card) }
    }

    /// A card in a pile, where nothing is concealed.
    #[inline]
    pub(super) fn face_up(&self, card: CardId) -> Seen {
        let template = self.cards[card].template;
        Seen {
            id: card,
            template: Some(template),
            hazard: template.is_hazard(),
            concealed: false,
            by_chance: false,
        }
    }

    /// A card in hand.
    #[inline]
    pub(super) fn seen(&self, card: CardId) -> Seen {
        Seen { concealed: self.is_concealed(card), ..self.face_up(card) }
    }

    /// Visits each keyword in hand that changes the cost of `hazard`, with its carrier and the change.
    #[inline]
    pub(super) fn each_tax(&self, hazard: CardId, mut visit: impl FnMut(KeywordRef, CardId, i32)) {
        // One that is not in the hand costs what it would there.
        let absent = (!self.cards[hazard].is_in_hand()).then_some(hazard);
        for carrier in self.hand.with(Mark::Taxing).map(|place| self.hand.card(place)).chain(absent)
        {
            for HandKeyword { keyword, authored, applied } in self.keywords(carrier) {
                let definition = &self.tables[keyword];
                let units = match (definition.modifier, carrier == hazard) {
                    (Some(CostModifier::ClearCostPerKeywordCount), _) => 1,
                    (Some(CostModifier::ClearCostPerSelfKeyword), true)
                    | (Some(CostModifier::ClearCostPerOtherKeyword), false) => authored + applied,
                    _ => continue,
                };
                visit(keyword, carrier, i32::from(units) * i32::from(definition.cost_per));
            }
        }
    }

    /// The effective cost of a hazard.
    #[inline]
    pub(super) fn cost(&self, hazard: CardId) -> u8 {
        self.modified(Modified::Cost, Some(hazard), self.taxed_cost(hazard)).max(1)
    }

    /// K5, before modifiers.
    #[inline(always)]
    pub(super) fn taxed_cost(&self, hazard: CardId) -> u8 {
        let own = &self.cards[hazard];
        let is_taxed = own.marks.has(Mark::Taxing) | !self.hand.with(Mark::Taxing).is_empty();
        if is_taxed { self.add_taxes(hazard) } else { own.cost.max(1) }
    }

    #[inline(never)]
    fn add_taxes(&self, hazard: CardId) -> u8 {
        let mut cost = i32::from(self.cards[hazard].cost);
        self.each_tax(hazard, |_, _, amount| cost += amount);
        cost.clamp(1, u8::MAX.into()) as u8
    }

    /// The energy that playing a card takes.
    #[inline(always)]
    pub(super) fn energy_cost(&self, card: CardId) -> u8 {
        let own = self.own_energy_cost(card);
        if self.concerns.has(Concerns::PLAYS) {
            self.modified(Modified::Cost, Some(card), own)
        } else {
            own
        }
    }

    /// The same, before modifiers.
    #[inline(always)]
    pub(super) fn own_energy_cost(&self, card: CardId) -> u8 {
        let Template::Player(template) = self.cards[card].template else { return 0 };
        let cost = self.tables[template].energy_cost;
        cost.fixed().unwrap_or_else(|| {
            let mut reader = self.reader(Scope::of(card));
            reader.costs = Costs::Fixed;
            reader.quantity(cost)
        }) as u8
    }

    /// The cost of a card of either kind.
    pub(super) fn cost_as(&self, card: CardId, costs: Costs) -> u8 {
        match (self.cards[card].template.is_hazard(), costs) {
            (true, Costs::Live) => self.cost(card),
            (true, Costs::Unmodified | Costs::Fixed) => self.taxed_cost(card),
            (false, Costs::Live) => self.energy_cost(card),
            (false, Costs::Unmodified) => self.own_energy_cost(card),
            (false, Costs::Fixed) => self.cards[card].cost,
        }
    }
}
