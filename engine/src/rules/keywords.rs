//! Keyword values, concealment and the live cost of a hazard (K1 to K5, A5).

use super::owners::Concerns;
use super::reader::{Costs, Scope};
use super::standing::Printed;
use super::state::{Instance, Mark, Places};
use super::{CardId, Cause, HAND_LIMIT, Meter, Run, Seen, seldom};
use crate::content::{CostModifier, Keyword, KeywordRef, KeywordValue, Modified, Tables, Template};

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

/// What a keyword's value adds to the cost of its own card, or of another, if it bears on that.
#[inline(always)]
pub(super) fn tax(keyword: &Keyword, value: u8, is_own: bool) -> Option<i32> {
    let units = match (keyword.modifier?, is_own) {
        (CostModifier::ClearCostPerKeywordCount, _) => value.min(1),
        (CostModifier::ClearCostPerSelfKeyword, true)
        | (CostModifier::ClearCostPerOtherKeyword, false) => value,
        _ => return None,
    };
    Some(i32::from(units) * i32::from(keyword.cost_per))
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
        let Instance { template, marks, .. } = self.cards[card];
        let mut applied = marks.has(Mark::HasApplied).then(|| self.cards.applied.on(card));
        carried(
            &self.standing.printed(template).keywords,
            std::iter::from_fn(move || applied.as_mut()?.next()),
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

    #[inline(always)]
    pub(super) fn keyword_value(&self, card: CardId, keyword: KeywordRef) -> u8 {
        self.standing.authored(self.cards[card].template, keyword) + self.applied(card, keyword)
    }

    #[inline(always)]
    pub(super) fn carries(&self, card: CardId, keyword: KeywordRef) -> bool {
        self.keyword_value(card, keyword) > 0
    }

    /// Sets the applied value of a keyword on a card in any zone, and returns the one that it had.
    pub(super) fn set_applied(&mut self, card: CardId, keyword: KeywordRef, value: u8) -> u8 {
        let had = self.cards.applied.set(card, keyword, value);
        if value > had {
            let instance = &mut self.cards[card];
            instance.marks = instance.marks.with(Mark::HasApplied, true);
            self.standing.mark_keyword(instance, KeywordValue { keyword, value: value - had });
            self.note_marks(card);
        } else {
            self.mark_keywords(card);
        }
        had
    }

    /// Brings a card's marks and concerns in step with its keywords.
    pub(super) fn mark_keywords(&mut self, card: CardId) {
        let printed = self.standing.printed(self.cards[card].template);
        let mut instance = printed.instance;
        for value in self.cards.applied.on(card) {
            instance.marks = instance.marks.with(Mark::HasApplied, true);
            self.standing.mark_keyword(&mut instance, value);
        }
        let own = &mut self.cards[card];
        (own.marks, own.dark, own.concerns) = (instance.marks, instance.dark, instance.concerns);
        self.note_marks(card);
    }

    #[inline]
    fn note_marks(&mut self, card: CardId) {
        if self.cards[card].marks.has(Mark::Lively) {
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
        let Instance { template, concerns: all, .. } = self.cards[card];
        let Printed { keyword_concerns: mut of_keywords, stays, .. } =
            *self.standing.printed(template);
        for held in self.cards.applied.on(card) {
            of_keywords |= self.standing.carrying(template, held.keyword).1;
        }
        self.concerns |= all;
        self.held_concerns |= if stays { of_keywords } else { all };
        self.kept_concerns |= if stays { all } else { of_keywords };
        self.keyword_concerns |= of_keywords;
        if template.is_hazard() {
            self.hazard_concerns |= all;
        }
    }

    /// Whether a concealed hazard, in hand or the one that has just `left`, could be one with a concern.
    /// `hazard_concerns` cannot tell: it remembers hazards that are gone, and a snapshot does not.
    #[cold]
    pub(super) fn may_conceal(&self, concern: Concerns, left: Option<CardId>) -> bool {
        let piled = self.world_pile.as_known().into_iter().flatten().copied();
        let held = self.hand.cards().filter(|&card| self.cards[card].template.is_hazard());
        held.chain(piled).chain(left).any(|card| self.cards[card].concerns.has(concern))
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
        self.cards[card].dark > self.meters[Meter::Light]
    }

    #[inline(always)]
    pub(super) fn concealed(&self) -> Places {
        self.hand
            .with(Mark::Concealable)
            .such_that(|place| self.is_concealed(self.hand.card(place)))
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

    /// The cards whose keywords may change the cost of a hazard. One that is not in the hand costs what it would there.
    #[inline(always)]
    fn carriers(&self, hazard: CardId) -> impl Iterator<Item = CardId> {
        let absent = (!self.cards[hazard].is_in_hand()).then_some(hazard);
        self.hand.with(Mark::Taxing).map(|place| self.hand.card(place)).chain(absent)
    }

    /// Visits each keyword in hand that changes the cost of `hazard`, with its carrier and the change.
    pub(super) fn each_tax(&self, hazard: CardId, mut visit: impl FnMut(KeywordRef, CardId, i32)) {
        for carrier in self.carriers(hazard) {
            for HandKeyword { keyword, authored, applied } in self.keywords(carrier) {
                if let Some(amount) =
                    tax(&self.tables[keyword], authored + applied, carrier == hazard)
                {
                    visit(keyword, carrier, amount);
                }
            }
        }
    }

    /// The effective cost of a hazard.
    #[inline]
    pub(super) fn cost(&self, hazard: CardId) -> u8 {
        self.modified(Modified::Cost, Some(hazard), self.taxed_cost(hazard)).max(1)
    }

    /// The same for each hazard in hand, by place.
    #[inline]
    pub(super) fn costs_of_hazards(&self) -> [u8; HAND_LIMIT] {
        let (hazards, mut costs) = (self.hand.with(Mark::Hazard), [0; HAND_LIMIT]);
        for place in hazards {
            costs[usize::from(place)] = self.taxed_cost(self.hand.card(place));
        }
        if self.concerns.has(Modified::Cost) && !hazards.is_empty() {
            costs = self.modified_costs(hazards, costs).map(|cost| cost.max(1));
        }
        costs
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
        for carrier in self.carriers(hazard) {
            let printed = self.standing.printed(self.cards[carrier].template);
            cost += printed.taxes[usize::from(carrier == hazard)];
        }
        for (carrier, KeywordValue { keyword, value }) in self.cards.applied.all() {
            let (instance, is_own) = (&self.cards[carrier], carrier == hazard);
            if instance.is_in_hand() || is_own {
                let tax = |value| tax(&self.tables[keyword], value, is_own).unwrap_or(0);
                let authored = self.standing.authored(instance.template, keyword);
                cost += tax(authored + value) - tax(authored);
            }
        }
        cost.clamp(1, u8::MAX.into()) as u8
    }

    /// The energy that playing a card takes.
    #[inline(always)]
    pub(super) fn energy_cost(&self, card: CardId) -> u8 {
        let own = self.own_energy_cost(card);
        if seldom(self.concerns.has(Concerns::PLAYS)) {
            self.modified(Modified::Cost, Some(card), own)
        } else {
            own
        }
    }

    /// The same, before modifiers.
    #[inline(always)]
    pub(super) fn own_energy_cost(&self, card: CardId) -> u8 {
        match self.cards[card] {
            Instance { template: Template::Hazard(_), .. } => 0,
            // A computed cost has this mark.
            Instance { template: Template::Player(template), marks, .. }
                if seldom(marks.has(Mark::NeedsCloserLook)) =>
            {
                let scope = Scope::of(card);
                let mut reader = self.reader(&scope);
                reader.costs = Costs::Fixed;
                reader.quantity(self.tables[template].energy_cost) as u8
            }
            Instance { cost, .. } => cost,
        }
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
