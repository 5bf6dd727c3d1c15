//! A fast, sensible player: it does what looks best now, and counts only what its hand can finish this turn.

use arrayvec::ArrayVec;

use super::Appraisal;
use super::judge::Judge;
use super::prices::{PRICES, Value, WIN};
use crate::content::{Effect, HazardRef, Template};
use crate::rules::{Action, Ask, HAND_LIMIT, HandCard, Meter, Pick, Strike, View};

/// The value of a discard worth making: above stopping, and below any play worth making.
const DISCARDING: Value = 1;

pub fn choose(view: View, appraisal: &Appraisal) -> Option<Action> {
    let actions = view.actions();
    if actions.len() <= 1 {
        return actions.get(0);
    }
    best(view, appraisal).map(|(_, action)| action)
}

/// Whether the best that it sees is to stop, to throw a hazard away, or the least bad of some answers.
pub fn sees_nothing_to_gain(view: View, appraisal: &Appraisal) -> bool {
    best(view, appraisal).is_none_or(|(value, _)| value <= DISCARDING)
}

#[inline(always)]
fn best(view: View, appraisal: &Appraisal) -> Option<(Value, Action)> {
    let mut position =
        Position { view, judge: Judge::at(view, appraisal), threats: ArrayVec::new() };
    position.weigh_hazards();
    let mut best = None;
    for action in view.actions().iter() {
        let value = position.value(action);
        // A tie goes to the last, which is to stop.
        if best.is_none_or(|(most, _)| value >= most) {
            best = Some((value, action));
        }
    }
    best
}

struct Position<'a> {
    view: View<'a>,
    judge: Judge<'a>,
    threats: ArrayVec<Threat<'a>, HAND_LIMIT>,
}

/// A hazard in hand, and what each way of dealing with it is worth.
struct Threat<'a> {
    card: HandCard<'a>,
    /// Progress still needed; none while it is concealed.
    lacking: Option<Value>,
    /// Progress that the playable cards could add.
    within_reach: Value,
    cleared: Value,
    partial: Value,
    kept: Value,
    discarded: Option<Value>,
    /// Meeting it again later.
    postponed: Value,
}

impl Threat<'_> {
    fn uncleared(&self) -> Value {
        self.discarded.map_or(self.kept, |discarded| discarded.max(self.kept))
    }

    /// The worth of dealing `amount`, with `more` to follow if wanted.
    #[inline]
    fn hit(&self, amount: Value, more: Value) -> Value {
        let Some(lacking) = self.lacking.filter(|_| amount > 0) else { return 0 };
        // Being rid of a hazard is worth a little even when discarding it is free.
        let gain = self.cleared - self.uncleared() + PRICES.tidiness;
        if amount >= lacking {
            gain - (amount - lacking)
        } else if amount + more >= lacking {
            (gain + self.partial * ((lacking - 1) / amount).min(2)) * (amount + lacking)
                / (2 * lacking)
        } else {
            self.partial - 1
        }
    }

    fn returned(&self) -> Value {
        self.postponed - self.uncleared()
    }
}

impl<'a> Position<'a> {
    fn weigh_hazards(&mut self) {
        let view = self.view;
        let staying =
            view.hand().filter(|card| card.is_hazard() || card.frozen() > 0).count() as Value;
        // Each card that stays is a player card not drawn, and a hand of them loses the run.
        let crowding = match Value::from(view.hand_size()) - staying {
            ..=1 => 1000,
            room => PRICES.crowding / (room - 1),
        };
        for card in view.hazards() {
            let discardable = card.is_discardable();
            self.threats.push(match card.template() {
                Some(Template::Hazard(hazard)) => self.weigh(card, hazard, discardable, crowding),
                _ => Threat {
                    card,
                    lacking: None,
                    within_reach: 0,
                    cleared: 0,
                    partial: 0,
                    kept: -PRICES.unknown - crowding,
                    discarded: discardable.then_some(-PRICES.unknown),
                    postponed: -PRICES.unknown - PRICES.postponement,
                },
            });
        }
    }

    fn weigh(
        &self,
        card: HandCard<'a>,
        template: HazardRef,
        discardable: bool,
        crowding: Value,
    ) -> Threat<'a> {
        let judge = self.judge.of(card);
        let hazard = &self.view.tables()[template];
        let cost = Value::from(card.cost().unwrap_or(hazard.cost));
        let cleared = judge.effect(&hazard.on_cleared);
        let discarded = discardable.then(|| judge.effect(&hazard.on_discarded));
        let at_end_of_turn = judge.effect(&hazard.on_end_of_turn);
        let kept = if judge.appraisal.card(template).leaves {
            at_end_of_turn
        } else {
            // Next turn it is cleared, or the same choice comes round again. Something that made it cheaper may go on.
            let lightened = (Value::from(hazard.cost) - cost).max(0);
            let chance =
                ((PRICES.reach - cost + 2 * lightened) * PRICES.second_chance).clamp(0, 50);
            let otherwise =
                discarded.unwrap_or(2 * at_end_of_turn.min(0) - 2 * crowding).max(-WIN / 4);
            at_end_of_turn - crowding
                + (chance * cleared.min(WIN / 4) + (100 - chance) * otherwise) / 100
        };
        Threat {
            card,
            lacking: Some(cost - Value::from(card.progress())),
            within_reach: self.within_reach(card),
            cleared,
            partial: judge.effect(&hazard.on_partial_clear),
            kept,
            discarded,
            postponed: judge.faced(template).min(0) - PRICES.postponement,
        }
    }

    fn within_reach(&self, hazard: HandCard) -> Value {
        let mut energy = Value::from(self.view.meter(Meter::Energy));
        let mut total = 0;
        for card in self
            .view
            .player_cards()
            .filter(|card| card.frozen() == 0)
            .filter_map(HandCard::player_card)
        {
            if self.judge.appraisal.card(card).strikes
                && self.judge.number(self.view.tables()[card].energy_cost) <= energy
            {
                let amount = self.progress(&self.view.tables()[card].effect, hazard);
                energy -= if amount > 0 {
                    self.judge.number(self.view.tables()[card].energy_cost)
                } else {
                    0
                };
                total += amount;
            }
        }
        total
    }

    /// The most that an effect can deal to a hazard.
    fn progress(&self, effect: &'static Effect, hazard: HandCard) -> Value {
        match *effect {
            Effect::Sequence { steps } => {
                steps.iter().map(|step| self.progress(step, hazard)).sum()
            }
            Effect::Modal { branches } => {
                branches.iter().map(|branch| self.progress(branch, hazard)).max().unwrap_or(0)
            }
            Effect::DealProgress { ref base, ref bonus }
            | Effect::DealProgressAll { ref base, ref bonus } => {
                hazard.takes(Strike { base, bonus: bonus.as_ref() }, None).map_or(0, Value::from)
            }
            _ => self.judge.opened(effect).map_or(0, |then| self.progress(then, hazard)),
        }
    }

    /// An effect's worth with its best targets. `in_hand` if its card still counts towards `within_reach`.
    fn aimed(&self, effect: &'static Effect, in_hand: bool) -> Value {
        let hits = || {
            self.threats.iter().filter(|threat| threat.lacking.is_some()).filter_map(
                move |threat| {
                    let amount = self.progress(effect, threat.card);
                    (amount > 0).then(|| {
                        threat.hit(amount, threat.within_reach - if in_hand { amount } else { 0 })
                    })
                },
            )
        };
        match *effect {
            Effect::Sequence { steps } => steps.iter().map(|step| self.aimed(step, in_hand)).sum(),
            Effect::Modal { branches } => {
                branches.iter().map(|branch| self.aimed(branch, in_hand)).max().unwrap_or(0)
            }
            Effect::DealProgress { .. } => hits().max().unwrap_or(0),
            Effect::DealProgressAll { .. } => hits().sum(),
            Effect::ReturnWorldCards { min, .. } => {
                let best = self.threats.iter().map(Threat::returned).max().unwrap_or(0);
                if min.fixed() == Some(0) { best.max(0) } else { best }
            }
            // Cards drawn may bring the win within reach.
            Effect::Draw { player, .. } | Effect::DiscardThenDraw { player }
                if self.threats.iter().any(|threat| threat.cleared >= WIN) =>
            {
                self.judge.effect(effect) + PRICES.dig_for_win * self.judge.number(player)
            }
            _ => self
                .judge
                .opened(effect)
                .map_or_else(|| self.judge.effect(effect), |then| self.aimed(then, in_hand)),
        }
    }

    fn threat(&self, place: u8) -> Option<&Threat<'a>> {
        self.threats.iter().find(|threat| threat.card.place() == place)
    }

    fn value(&self, action: Action) -> Value {
        match action {
            Action::Play(place) => {
                self.view.card(place).and_then(HandCard::player_card).map_or(0, |card| {
                    let definition = &self.view.tables()[card];
                    let spent = if definition.exhaust {
                        self.judge.gained(card).min(60) * PRICES.exhaustion / 100
                    } else {
                        0
                    };
                    // Doubled, so that any play worth making comes before any discard.
                    2 * (self.aimed(&definition.effect, true)
                        - self.judge.energy(
                            self.view.card(place).and_then(HandCard::energy_cost).unwrap_or(0),
                        )
                        - spent)
                })
            }
            Action::Discard(place) => self.threat(place).map_or(0, |threat| {
                if threat.discarded >= Some(threat.kept) { DISCARDING } else { -1 }
            }),
            Action::EndTurn | Action::Done => 0,
            Action::Choose(index) => self.answer(index).unwrap_or(0),
        }
    }

    fn answer(&self, index: u8) -> Option<Value> {
        let held = || Some(self.judge.gained(self.view.card(index)?.template()?));
        Some(match self.view.question()?.ask {
            Ask::Branch { branches } => self.aimed(&branches[usize::from(index)], false),
            Ask::Target(strike) => {
                let threat = self.threat(index)?;
                threat.hit(threat.card.takes(strike, None)?.into(), threat.within_reach)
            }
            Ask::Cards { pick: Pick::Return, .. } => self.threat(index)?.returned(),
            Ask::Cards { pick: Pick::Destroy, .. } => -held()?,
            Ask::Cards { pick: Pick::Discard, .. } => match self.view.card(index)? {
                card if card.frozen() > 0 => WIN,
                card => {
                    -self.aimed(&self.view.tables()[card.player_card()?].effect, true) - held()? / 8
                }
            },
            Ask::Cards { pick: Pick::Thaw { .. }, .. } => held()?.max(0) + 1,
            Ask::Cards { pick: Pick::Recall, .. } => {
                self.judge.appraisal.card(self.view.discards().nth(index.into())?.template?).copy
            }
            Ask::Among(_) => 1,
            Ask::Boon { ref offer, .. } => self.judge.gained(offer[usize::from(index)]),
        })
    }
}
