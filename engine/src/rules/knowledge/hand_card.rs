//! What the player sees of one card in hand.

use crate::content::{CycleMove, Effect, KeywordRef, Modified, PlayerCardRef, Tables, Template};
use crate::rules::keywords::shows_in_the_dark;
use crate::rules::reader::{Costs, Scope};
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
        self.run.hand.discardable().has(self.place)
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

    /// The live cost of a player card.
    #[inline]
    pub fn energy_cost(self) -> Option<u8> {
        self.player_card().map(|_| self.run.energy_cost(self.id()))
    }

    /// Either cost, with its reasons.
    pub fn cost_in_parts(self) -> Option<Cost> {
        let (run, card, mut taxes, mut modifiers) = (self.run, self.id(), Vec::new(), Vec::new());
        let (printed, fracture) = match self.template()? {
            Template::Hazard(hazard) => {
                run.each_tax(card, |keyword, carrier, amount| {
                    taxes.push(Tax { keyword, carrier: run.seen(carrier).masked(), amount })
                });
                (run.tables[hazard].cost, run.cards[card].cost - run.tables[hazard].cost)
            }
            Template::Player(_) => (run.own_energy_cost(card), 0),
        };
        run.each_modifier(Modified::Cost, false, |owner, modifier| {
            let by = run.modification(
                owner,
                modifier,
                [Some(card), None],
                run.cost_as(card, Costs::Unmodified),
            );
            modifiers.extend((by != 0).then(|| (run.cause_of(owner), by)));
        });
        Some(Cost { printed, fracture, taxes, modifiers, total: run.cost_as(card, Costs::Live) })
    }

    /// The progress that a strike would deal to a hazard in sight, as far as the player can tell. `by` is its card.
    #[inline]
    pub fn takes(self, strike: Strike, by: Option<CardId>) -> Option<u8> {
        let (run, card) = (self.run, self.template()?.is_hazard().then(|| self.id())?);
        let foresee = |quantity| {
            run.foresee(quantity, Scope { own: by, it: Some(card), ..Scope::default() }) as u8
        };
        let bonus = strike.bonus.filter(|bonus| run.carries(card, bonus.tag));
        Some(
            foresee(*strike.base)
                .saturating_add(bonus.map_or(0, |bonus| run.blessed_bonus(foresee(bonus.amount)))),
        )
    }

    /// The move that the `Cycle` of a hazard in sight has for this turn, and the one for the next.
    pub fn moves(self) -> Option<[&'static CycleMove; 2]> {
        let Template::Hazard(hazard) = self.template()? else { return None };
        let hazard = self.run.tables.def(hazard);
        let triggered = hazard.triggers.iter().map(|trigger| &trigger.effect);
        let moves = [&hazard.on_end_of_turn]
            .into_iter()
            .chain(triggered)
            .find_map(|effect| self.cycle_in(effect))?;
        Some([0, 1].map(|later| CycleMove::due(moves, self.run.turn + later)))
    }

    /// The first `Cycle` that an effect would come to, for all that the player can tell.
    fn cycle_in(self, effect: &'static Effect) -> Option<&'static [CycleMove]> {
        match *effect {
            Effect::Cycle { moves } => Some(moves),
            Effect::Sequence { steps } => steps.iter().find_map(|step| self.cycle_in(step)),
            Effect::If { test, then, otherwise } => {
                let holds = self.run.reader(&Scope::of(self.id())).truth(test);
                self.cycle_in(if holds { then } else { otherwise? })
            }
            _ => None,
        }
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
