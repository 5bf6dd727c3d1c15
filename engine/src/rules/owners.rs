//! Whose triggers and modifiers are active (G1), and what the modifiers come to.

use std::ops::BitOrAssign;

use strum::VariantArray;

use super::keywords::shows_in_the_dark;
use super::reader::{Costs, Scope};
use super::resolve::TriggerCopy;
use super::standing::Standing;
use super::state::{Mark, Places};
use super::steady::Steady;
use super::{CardId, Cause, HAND_LIMIT, Run, seldom};
use crate::content::{
    BlessingRef, CounterRef, KeywordRef, Modified, Modifier, Selection, Subject, Trigger, When,
};

/// Something that can have triggers and modifiers.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Owner {
    World,
    /// From 1.
    Fracture(u8),
    Blessing(BlessingRef),
    Counter(CounterRef),
    Card(CardId),
    /// A keyword on a card.
    Keyword(CardId, KeywordRef),
}

impl Owner {
    pub fn card(self) -> Option<CardId> {
        match self {
            Self::Card(card) | Self::Keyword(card, _) => Some(card),
            Self::World | Self::Fracture(_) | Self::Blessing(_) | Self::Counter(_) => None,
        }
    }
}

/// The events that some triggers wait for, and the numbers that some modifiers change.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(super) struct Concerns(u32);

const _: () = assert!(When::VARIANTS.len() + Modified::VARIANTS.len() < u32::BITS as usize);

impl Concerns {
    /// Some modifier may change whether a player card can be played, or its cost.
    pub const PLAYS: Self = Self(1 << (u32::BITS - 1));

    pub fn of(triggers: &[Trigger], modifiers: &[Modifier]) -> Self {
        Self::of_card((triggers, modifiers), false)
    }

    pub fn of_card((triggers, modifiers): (&[Trigger], &[Modifier]), is_hazard: bool) -> Self {
        let mut all = Self::default();
        triggers.iter().for_each(|trigger| all |= trigger.when.into());
        for modifier @ Modifier { changes, of, .. } in modifiers {
            all |= (*changes).into();
            let spares_plays = of.is_some_and(Selection::holds_only_hazards)
                || is_hazard && is_of_itself(modifier);
            if matches!(changes, Modified::Cost | Modified::Usable) && !spares_plays {
                all |= Self::PLAYS;
            }
        }
        all
    }

    #[inline(always)]
    pub fn has(self, concern: impl Into<Self>) -> bool {
        self.0 & concern.into().0 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl From<When> for Concerns {
    #[inline(always)]
    fn from(when: When) -> Self {
        Self(1 << when as usize)
    }
}

impl From<Modified> for Concerns {
    #[inline(always)]
    fn from(number: Modified) -> Self {
        Self(1 << (When::VARIANTS.len() + number as usize))
    }
}

impl BitOrAssign for Concerns {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// An owner's triggers and modifiers.
pub(super) type Rules = (&'static [Trigger], &'static [Modifier]);

macro_rules! both {
    ($def:expr) => {{
        let def = $def;
        (def.triggers, def.modifiers)
    }};
}

/// The rules of the world, the Fracture levels and the blessings, by event and by number, and then in the order of G1.
#[derive(Default)]
pub(super) struct Lasting {
    pub concerns: Concerns,
    triggers: [Vec<(TriggerCopy, &'static Trigger)>; When::VARIANTS.len()],
    modifiers: [Vec<(Owner, &'static Modifier)>; Modified::VARIANTS.len()],
    /// The same again, in two parts.
    pub steady: Steady,
    unsteady: [Vec<(Owner, &'static Modifier)>; Modified::VARIANTS.len()],
}

impl Lasting {
    pub fn of(standing: &Standing) -> Self {
        let mut all = Self::default();
        let levels = (1..=standing.fractures.len() as u8).map(Owner::Fracture);
        let blessings = standing.blessings.iter().copied().map(Owner::Blessing);
        for owner in [Owner::World].into_iter().chain(levels).chain(blessings) {
            let (triggers, modifiers) = standing.rules_of(owner);
            all.concerns |= Concerns::of(triggers, modifiers);
            for (trigger, index) in triggers.iter().zip(0..).filter(|(trigger, _)| !trigger.own) {
                all.triggers[trigger.when as usize].push((TriggerCopy { owner, index }, trigger));
            }
            for modifier in modifiers {
                all.modifiers[modifier.changes as usize].push((owner, modifier));
                if !all.steady.admit(owner, modifier) {
                    all.unsteady[modifier.changes as usize].push((owner, modifier));
                }
            }
        }
        all
    }
}

impl Standing {
    /// None for a card, whose rules depend on what it is now.
    #[inline(always)]
    fn rules_of(&self, owner: Owner) -> Rules {
        match owner {
            Owner::World => both!(self.tables.def(self.world)),
            Owner::Fracture(level) => both!(self.fractures[usize::from(level - 1)]),
            Owner::Blessing(blessing) => both!(&self.tables[blessing]),
            Owner::Counter(counter) => both!(&self.tables[counter]),
            Owner::Keyword(_, keyword) => both!(&self.tables[keyword]),
            Owner::Card(_) => (&[], &[]),
        }
    }
}

impl Run {
    /// Whether anything that is on the table now has a concern. The run's own `concerns` never forget one.
    #[inline]
    pub(super) fn is_concerned_now(&self, concern: Concerns) -> bool {
        let mut now = self.standing.lasting.concerns;
        now |= self.counter_concerns;
        if self.concerns.has(concern) {
            let held = self.hand.with(Mark::Lively).map(|place| self.hand.card(place));
            held.chain(self.kept.iter().copied()).for_each(|card| now |= self.cards[card].concerns);
        }
        now.has(concern)
    }

    /// Visits the active owners that come and go, and may have a concern, in the order of G1.
    #[inline(always)]
    fn each_passing_owner(&self, concern: Concerns, mut visit: impl FnMut(Owner, Rules)) {
        if self.counter_concerns.has(concern) {
            for &(counter, _) in &self.counters {
                visit(Owner::Counter(counter), both!(&self.tables[counter]));
            }
        }
        if self.kept_concerns.has(concern) {
            for &card in &self.kept {
                self.each_owner_on(card, true, concern, &mut visit);
            }
        }
        if self.held_concerns.has(concern) {
            for place in self.hand.with(Mark::Lively) {
                self.each_owner_on(self.hand.card(place), false, concern, &mut visit);
            }
        }
    }

    #[inline(always)]
    fn each_owner_on(
        &self,
        card: CardId,
        is_kept: bool,
        concern: Concerns,
        visit: &mut impl FnMut(Owner, Rules),
    ) {
        if !seldom(self.cards[card].concerns.has(concern)) {
            return;
        }
        let printed = self.standing.printed(self.cards[card].template);
        if printed.concerns.has(concern) && printed.stays == is_kept {
            visit(Owner::Card(card), printed.rules);
        }
        if self.keyword_concerns.has(concern)
            && (printed.keyword_concerns.has(concern)
                || self.cards[card].marks.has(Mark::HasApplied))
        {
            self.each_keyword_owner(card, visit);
        }
    }

    #[inline(never)]
    fn each_keyword_owner(&self, card: CardId, visit: &mut impl FnMut(Owner, Rules)) {
        for held in self.keywords(card) {
            visit(Owner::Keyword(card, held.keyword), both!(&self.tables[held.keyword]));
        }
    }

    /// Visits each active trigger that waits for a kind of event, in the order of G1. `it` is the event's card.
    #[inline(always)]
    pub(super) fn each_trigger(
        &self,
        when: When,
        it: Option<CardId>,
        mut visit: impl FnMut(TriggerCopy, &'static Trigger),
    ) {
        if let Some(card) = it.filter(|&card| self.cards[card].concerns.has(when)) {
            self.each_own_trigger(when, card, &mut visit);
        }
        for &(copy, trigger) in &self.standing.lasting.triggers[when as usize] {
            visit(copy, trigger);
        }
        if self.counter_concerns.has(when)
            | self.held_concerns.has(when)
            | self.kept_concerns.has(when)
        {
            self.each_passing_trigger(when, &mut visit);
        }
    }

    #[inline(never)]
    fn each_own_trigger(
        &self,
        when: When,
        card: CardId,
        visit: &mut impl FnMut(TriggerCopy, &'static Trigger),
    ) {
        let mut hear = |owner, rules| each_waiting(owner, rules, when, true, visit);
        hear(Owner::Card(card), self.rules_of(Owner::Card(card)));
        self.each_keyword_owner(card, &mut hear);
    }

    #[inline(never)]
    fn each_passing_trigger(
        &self,
        when: When,
        visit: &mut impl FnMut(TriggerCopy, &'static Trigger),
    ) {
        self.each_passing_owner(when.into(), |owner, rules| {
            each_waiting(owner, rules, when, false, visit)
        });
    }

    /// The card whose template has an owner's rules, if one does. Those of an applied keyword are no card's.
    pub(super) fn card_that_prints(&self, owner: Owner) -> Option<CardId> {
        owner.card().filter(|&card| match owner {
            Owner::Keyword(_, keyword) => {
                self.standing.authored(self.cards[card].template, keyword) > 0
            }
            _ => true,
        })
    }

    #[inline]
    pub(super) fn is_active(&self, owner: Owner) -> bool {
        let Some(card) = owner.card() else { return true };
        let (is_held, is_kept) = (self.cards[card].is_in_hand(), self.kept.contains(&card));
        match owner {
            Owner::Keyword(_, keyword) => (is_held || is_kept) && self.carries(card, keyword),
            _ if self.standing.printed(self.cards[card].template).stays => is_kept,
            _ => is_held,
        }
    }

    #[inline(always)]
    pub(super) fn rules_of(&self, owner: Owner) -> Rules {
        if let Owner::Card(card) = owner {
            self.standing.printed(self.cards[card].template).rules
        } else {
            self.standing.rules_of(owner)
        }
    }

    #[inline]
    pub(super) fn cause_of(&self, owner: Owner) -> Cause {
        match owner {
            Owner::World => Cause::World,
            Owner::Fracture(level) => Cause::Fracture(level),
            Owner::Blessing(blessing) => Cause::Blessing(blessing),
            Owner::Counter(counter) => Cause::Counter(counter),
            Owner::Card(card) => Cause::Passive(self.seen(card), None),
            Owner::Keyword(card, keyword) => {
                let shows = !self.is_concealed(card)
                    || self.applied(card, keyword) > 0
                    || shows_in_the_dark(keyword, self.tables);
                Cause::Passive(self.seen(card), shows.then_some(keyword))
            }
        }
    }

    /// Visits each active modifier of a number, with its owner. Those of a concealed hazard are left out unless
    /// `unseen_too`, which is for an effect: it may reveal.
    #[inline]
    pub(super) fn each_modifier(
        &self,
        number: Modified,
        unseen_too: bool,
        visit: impl FnMut(Owner, &'static Modifier),
    ) {
        self.each_modifier_with(
            &self.standing.lasting.modifiers[number as usize],
            number,
            unseen_too,
            visit,
        );
    }

    /// The same, with only some of those that last.
    #[inline(always)]
    fn each_modifier_with(
        &self,
        lasting: &[(Owner, &'static Modifier)],
        number: Modified,
        unseen_too: bool,
        mut visit: impl FnMut(Owner, &'static Modifier),
    ) {
        for &(owner, modifier) in lasting {
            visit(owner, modifier);
        }
        self.each_passing_owner(
            number.into(),
            #[inline(always)]
            |owner, (_, modifiers)| {
                for modifier in modifiers.iter().filter(|modifier| modifier.changes == number) {
                    if unseen_too || owner.card().is_none_or(|card| !self.is_unseen(card)) {
                        visit(owner, modifier);
                    }
                }
            },
        );
    }

    /// What a modifier adds to a number that is `amount`, of the card `it` if it is of any, and from `source`.
    #[inline(always)]
    pub(super) fn modification(
        &self,
        owner: Owner,
        modifier: &Modifier,
        cards: [Option<CardId>; 2],
        amount: u8,
    ) -> i16 {
        self.modification_among(owner, modifier, cards, amount, &mut None)
    }

    /// The same, for one of several cards. `for_all` keeps what it adds to any that it is of, if they are all alike.
    #[inline(always)]
    fn modification_among(
        &self,
        owner: Owner,
        modifier: &Modifier,
        [it, source]: [Option<CardId>; 2],
        amount: u8,
        for_all: &mut Option<i16>,
    ) -> i16 {
        // Most are of their own card, and are asked about another.
        if is_of_itself(modifier) && owner.card().map(|own| self.cards.follow(own)) != it {
            return 0;
        }
        let (own, amount) = (owner.card(), amount.into());
        let scope = Scope { own, it, source, amount, ..Scope::default() };
        let mut reader = self.reader(&scope);
        reader.costs = Costs::Unmodified;
        if !modifier.of.is_none_or(|of| it.is_some_and(|it| reader.includes(of, it))) {
            return 0;
        }
        for_all.unwrap_or_else(|| {
            reader.has_read_it = false;
            let holds = modifier.test.is_none_or(|test| reader.truth(test));
            let by = if holds { reader.quantity(modifier.by) } else { 0 };
            *for_all = (!reader.has_read_it).then_some(by);
            by
        })
    }

    #[inline(always)]
    pub(super) fn is_usable(&self, card: CardId) -> bool {
        self.modified(Modified::Usable, Some(card), 1) > 0
    }

    /// A number with its modifiers, as far as the player can tell.
    #[inline(always)]
    pub(super) fn modified(&self, number: Modified, it: Option<CardId>, amount: u8) -> u8 {
        if seldom(self.concerns.has(number)) {
            self.add_modifiers(number, it, amount)
        } else {
            amount
        }
    }

    #[inline(never)]
    fn add_modifiers(&self, number: Modified, it: Option<CardId>, amount: u8) -> u8 {
        let priced = it.filter(|_| number == Modified::Cost);
        let mut sum = i32::from(amount) + priced.map_or(0, |card| self.steady_change(card, amount));
        self.each_modifier_with(
            &self.standing.lasting.unsteady[number as usize],
            number,
            false,
            |owner, modifier| {
                sum += i32::from(self.modification(owner, modifier, [it, None], amount))
            },
        );
        held_in_a_byte(sum)
    }

    /// As [`Run::modified`], for the costs of the cards at some places in the hand, whose `amounts` are by place.
    pub(super) fn modified_costs(
        &self,
        places: Places,
        amounts: [u8; HAND_LIMIT],
    ) -> [u8; HAND_LIMIT] {
        let (number, mut sums) = (Modified::Cost, amounts.map(i32::from));
        for place in places {
            sums[usize::from(place)] +=
                self.steady_change(self.hand.card(place), amounts[usize::from(place)]);
        }
        let are_players = (places - self.hand.with(Mark::Player)).is_empty();
        self.each_modifier_with(
            &self.standing.lasting.unsteady[number as usize],
            number,
            false,
            |owner, modifier| {
                if are_players && modifier.of.is_some_and(Selection::holds_only_hazards) {
                    return;
                }
                let mut for_all = None;
                for place in places {
                    let (cards, place) = ([Some(self.hand.card(place)), None], usize::from(place));
                    let by = self.modification_among(
                        owner,
                        modifier,
                        cards,
                        amounts[place],
                        &mut for_all,
                    );
                    sums[place] += i32::from(by);
                    if for_all == Some(0) {
                        break;
                    }
                }
            },
        );
        sums.map(held_in_a_byte)
    }
}

#[inline(always)]
fn is_of_itself(modifier: &Modifier) -> bool {
    matches!(modifier.of, Some(Selection::One(Subject::Itself)))
}

#[inline(always)]
fn each_waiting(
    owner: Owner,
    (triggers, _): Rules,
    when: When,
    own: bool,
    visit: &mut impl FnMut(TriggerCopy, &'static Trigger),
) {
    for (trigger, index) in triggers.iter().zip(0..) {
        if trigger.when == when && trigger.own == own {
            visit(TriggerCopy { owner, index }, trigger);
        }
    }
}

pub(super) fn held_in_a_byte(number: i32) -> u8 {
    number.clamp(0, u8::MAX.into()) as u8
}
