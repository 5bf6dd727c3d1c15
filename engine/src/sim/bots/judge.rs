//! How good a position is. It reads what a run holds, and never what a card says.

use super::prices::*;
use super::worths::{Worths, future, hoped};
use crate::content::Template;
use crate::rules::{Action, HP_AT_THE_DOOR, HeldHazard, Imagined, Meter, PACKED, View, Zone};

/// About the player cards in a hand.
const NEXT_HAND: usize = 4;

/// Judges the positions that can follow from one moment. Only the differences between its values mean anything.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    worths: &'a Worths,
    /// The hazards that the deck has yet to meet.
    ahead: Value,
    delay: Value,
    blanks: Value,
    /// What the worlds after this one count for.
    future: Value,
    /// The Walker, if the bot has resolved to clear him.
    quarry: Option<Template>,
}

/// A position in the middle of a turn.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// If no more cards are played.
    pub stopping: Value,
    /// With what the rest of the hand might do.
    pub going_on: Value,
}

impl<'a> Judge<'a> {
    pub fn at(view: View, worths: &'a Worths) -> Self {
        let left = view.size(Zone::WorldPile) as Value + worths.to_come(view.act()).0;
        let turn = view.turn() as Value;
        let impatience = if view.journey().is_some() { WALK_IMPATIENCE } else { IMPATIENCE };
        Self {
            worths,
            ahead: left + ENDGAME,
            delay: worths.delay + impatience * turn * turn,
            blanks: BLANKS,
            future: view.journey().map_or(0.0, |journey| future(view.tables(), journey)),
            quarry: None,
        }
    }

    pub fn hunting(self, quarry: Option<Template>) -> Self {
        Self { quarry, ..self }
    }

    /// Whether nothing can be better. Before the finale of a Walk, one win may leave more than another.
    pub fn is_perfect(&self, value: Value) -> bool {
        value >= WIN && self.future == 0.0
    }

    /// A card is worth more for bringing good cards, which makes those better in turn. That settles only if what a
    /// card brings is not counted over the whole run.
    pub fn short_sighted(self) -> Self {
        Self { ahead: self.ahead.min(TRIAL_HORIZON), ..self }
    }

    /// A run that is over, or in which a turn has begun and has no cards yet.
    pub fn between_turns(&self, run: &Imagined) -> Value {
        if let Some(value) = self.ending(run) {
            return value;
        }
        let (mut value, mut harm, mut hazards) = (0.0, 0.0, 0);
        for hazard in run.hazards() {
            hazards += 1;
            if let Some(fight) = self.fight(&hazard) {
                value += fight - self.delay;
                harm += self.worths.card(hazard.template).endured.min(0.0);
                continue;
            }
            let held = hoped(self.worths.card(hazard.template).held);
            value += held - self.delay + PROGRESS * Value::from(hazard.progress);
            value -= if hazard.is_concealed { CONCEALED } else { 0.0 };
            harm += held.min(0.0);
        }
        value += IN_HAND * Value::from(run.frozen_and_free().1);
        value + room(run, hazards) + self.lasting(run, harm)
    }

    /// A quick guess, which only picks the lines that are worth playing to the end of the turn.
    pub fn within_turn(&self, run: &Imagined) -> Outlook {
        if let Some(value) = self.ending(run) {
            return Outlook { stopping: value, going_on: value };
        }
        let cards = Value::from(run.frozen_and_free().1);
        let (mut hope, mut reach) = (IN_HAND * cards, 0.0);
        for card in run.view().player_cards() {
            if let Some(template) = card.player_card()
                && run.view().actions().contains(Action::Play(card.place()))
            {
                let worth = self.worths.card(template.into());
                hope += AT_HAND * worth.held.clamp(0.0, BEST_TRIAL);
                reach += REACH.0 + REACH.1 * worth.power;
            }
        }
        let (mut value, mut harm, mut staying) = (0.0, 0.0, 0);
        for hazard in run.hazards() {
            let worth = self.worths.card(hazard.template);
            let lacking = Value::from(hazard.cost.saturating_sub(hazard.progress).max(1));
            if let Some(fight) = self.fight(&hazard) {
                value += fight + worth.endured.min(0.0) - self.delay;
                harm += worth.endured.min(0.0);
                staying += 1;
                hope += PROSPECT * self.worths.boss_point * reach.min(lacking);
                continue;
            }
            let endured = worth.endured - self.delay;
            let left = worth.discarded.map_or(endured, |discarded| discarded.max(endured));
            staying += u8::from(left == endured);
            value += left;
            harm += left.min(0.0);
            let chance = (reach / lacking).min(1.0);
            let done = Value::from(hazard.progress) / Value::from(hazard.cost.max(1));
            hope += if hazard.is_concealed {
                -CONCEALED
            } else {
                (worth.cleared - left).max(0.0)
                    * chance
                    * chance
                    * (PROSPECT + (PROMISE - PROSPECT) * done)
            };
        }
        let stopping = value + room(run, staying) + self.lasting(run, harm);
        Outlook { stopping, going_on: stopping + hope }
    }

    /// What is left of a fight, if the hazard is one to be worn down over many turns.
    #[inline]
    pub fn fight(&self, hazard: &HeldHazard) -> Option<Value> {
        let hunted = (self.quarry == Some(hazard.template)).then_some(0.0);
        let beyond = self.worths.card(hazard.template).beyond.or(hunted)?;
        let lacking = Value::from(hazard.cost.saturating_sub(hazard.progress));
        Some(-self.worths.boss_point * (lacking + beyond))
    }

    /// All but the hazards in hand, which are expected to do some `harm`.
    pub fn lasting(&self, run: &Imagined, harm: Value) -> Value {
        let (view, worths) = (run.view(), self.worths);
        let meter = |meter| Value::from(view.meter(meter));
        let stock =
            |amount: Value, (plenty, half): (Value, Value)| plenty * amount / (amount + half);
        let hp = meter(Meter::Hp);
        let mut value = HP * hp - PERIL / ((hp + DREAD * harm / HP).max(0.0) + LAST_GASP)
            + stock(meter(Meter::Energy), ENERGY)
            + stock(meter(Meter::Light), LIGHT)
            + stock(meter(Meter::Heat), HEAT)
            + stock(meter(Meter::Brace), BRACE)
            - SNATCH * meter(Meter::Snatches);

        let (count, worth) = worths.to_come(view.act());
        value += worth - self.delay * (count + run.world_pile().len() as Value);
        value += run.world_pile().map(|hazard| worths.faced(hazard)).sum::<Value>();
        for (applied, card) in run.applied() {
            let on_hazard = card.is_none_or(Template::is_hazard);
            // It matters more on a hazard that is better cleared.
            let stake =
                card.filter(|_| on_hazard).map(|card| worths.card(card)).map_or(1.0, |worth| {
                    0.6 + 0.8 * ((worth.cleared - worth.held) / BEST_TRIAL).clamp(0.0, 1.0)
                });
            let point = worths.keywords[applied.keyword.index()][usize::from(on_hazard)];
            value += stake * (point + NOTICE) * Value::from(applied.value);
        }
        for (counter, now) in view.counters() {
            let curve = worths.counters.iter().find(|curve| curve.counter == counter);
            value += curve.map_or(0.0, |curve| curve.at(now));
        }
        if self.future > 0.0 {
            value += self.finds(run) - if self.has_let_pass(run) { 2.0 * RESOLVE } else { 0.0 };
        }
        value + self.deck(run) + self.kept(run)
    }

    #[inline]
    fn ending(&self, run: &Imagined) -> Option<Value> {
        Some(match run.view().outcome()?.is_win() {
            true if self.has_let_pass(run) => self.lasting(run, 0.0) + RESOLVE,
            true => WIN + self.spoils(run),
            false => -WIN,
        })
    }

    fn has_let_pass(&self, run: &Imagined) -> bool {
        self.quarry.is_some_and(|walker| {
            !has_cleared_the_walker(run) && run.hazards().all(|hazard| hazard.template != walker)
        })
    }

    /// What a Walk would take through the Door, if that opened now.
    pub fn spoils(&self, run: &Imagined) -> Value {
        if self.future == 0.0 {
            return 0.0;
        }
        let prize = if has_cleared_the_walker(run) { self.worths.walker_prize } else { 0.0 };
        let hp = run.view().meter(Meter::Hp).saturating_sub(HP_AT_THE_DOOR);
        CARRIED_HP * Value::from(hp) + self.finds(run) + prize
    }

    /// The cards that could be packed, and the keepsakes that could be chosen.
    fn finds(&self, run: &Imagined) -> Value {
        let Some(journey) = run.view().journey() else { return 0.0 };
        let mut best = [0.0; PACKED as usize];
        for &card in &journey.found {
            let mut gain = self.worths.card(card.into()).play() - self.worths.mean_play;
            for held in &mut best {
                (*held, gain) = if gain > *held { (gain, *held) } else { (*held, gain) };
            }
        }
        self.future * FIND * best.iter().sum::<Value>() + TAMED * journey.tamed.len() as Value
    }

    /// All that a Walk carries, on the bare table between two worlds.
    pub fn outfit(&self, run: &Imagined) -> Value {
        if run.view().outcome().is_some() {
            return -WIN;
        }
        let world = Self { ahead: WORLD, blanks: BLANKS_BETWEEN_WORLDS, ..*self };
        let [hp, full] = [run.view().meter(Meter::Hp), run.view().max_hp()].map(Value::from);
        self.future * (OUTFIT * world.deck(run) + world.kept(run) + MAX_HP * full) + CARRIED_HP * hp
            - PERIL / (hp + LAST_GASP)
    }

    /// Each card is drawn less often for every other, so a weak one makes the deck worse.
    pub fn deck(&self, run: &Imagined) -> Value {
        let mut sums = [self.blanks, 0.0, 0.0, 0.0];
        run.each_of_deck(|card| {
            let parts = self.worths.in_deck(card);
            sums = std::array::from_fn(|index| sums[index] + parts[index]);
        });
        let [size, total, singles, once] = sums;
        let next = run
            .next_cards()
            .take(NEXT_HAND)
            .map(|card| self.worths.card(card).play() - total / size);
        NEXT * next.sum::<Value>()
            + ((DRAWS * self.ahead - singles) * total - SCARCITY) / size
            + ONE_USE * once
    }

    pub fn kept(&self, run: &Imagined) -> Value {
        let kept = run.view().kept().filter_map(|card| card.template);
        kept.map(|card| self.worths.card(card).kept).sum::<Value>() * TURNS_KEPT * self.ahead
    }

    /// The harm that all the hazards left threaten, for each that the player can take.
    pub fn danger(&self, run: &Imagined) -> Value {
        let hazards = run.world_pile().chain(run.hazards().map(|hazard| hazard.template));
        let threat: Value = hazards.map(|hazard| self.worths.card(hazard).threat()).sum();
        let view = run.view();
        (threat + self.worths.threat_to_come(view.act()))
            / (HP * Value::from(view.meter(Meter::Hp)))
    }

    /// Whether to clear some hazard in hand would end the run.
    pub fn is_near_a_win(&self, run: &Imagined) -> bool {
        run.hazards().any(|hazard| self.worths.card(hazard.template).cleared > 2.0 * BEST_TRIAL)
    }

    /// What facing any hazard costs.
    pub fn delay(&self) -> Value {
        self.delay
    }
}

fn has_cleared_the_walker(run: &Imagined) -> bool {
    run.view()
        .journey()
        .and_then(|journey| journey.legs.last())
        .is_some_and(|leg| leg.walker_cleared)
}

/// What it does to the next hand that some hazards, and any frozen cards, stay in this one.
pub fn room(run: &Imagined, hazards: u8) -> Value {
    let frozen = run.frozen_and_free().0;
    let crowding = match run.view().hand_size().saturating_sub(hazards + frozen) {
        0 | 1 => NO_ROOM,
        places => CROWDING / Value::from(places - 1),
    };
    let respite = if hazards > 0 { RESPITE } else { 0.0 };
    respite - crowding - FROZEN * Value::from(frozen)
}
