//! Triggers and modifiers, in words.

use super::selections::{Cards, is_plural};
use super::slots::Slots;
use super::truths::conditions;
use super::{Term, Text, Voice};
use crate::content::{
    Modified, Modifier, Number, Operator, Quantity, Reading, Relation, Subject, Trigger, Truth,
    When,
};

/// A sentence for each trigger and modifier.
pub fn passives(triggers: &[Trigger], modifiers: &[Modifier], voice: Voice) -> Vec<Text> {
    let voice = Voice { as_played: false, ..voice };
    let modifiers = modifiers.iter().map(|modifier| voice.modifier(modifier));
    let triggers = triggers.iter().map(|trigger| voice.forced(true).trigger(trigger));
    modifiers.chain(triggers).map(Text::sentence).collect()
}

/// A test of a counter's change, as what the counter does.
fn movement(test: &Truth) -> Option<Text> {
    let Truth::Compare(Number::Reading(Reading::Amount), relation, &Number::Literal(bound)) = *test
    else {
        return None;
    };
    let verb = match (relation, bound) {
        (Relation::AtLeast, 1..) => " rises",
        (Relation::AtMost, ..0) => " falls",
        _ => return None,
    };
    let size = bound.unsigned_abs();
    Some(text![verb, (size > 1).then(|| format!(" by {size} or more"))])
}

impl Voice<'_> {
    fn trigger(self, trigger: &Trigger) -> Text {
        let amount = match trigger.when {
            When::CardPlayed => "the energy paid",
            When::HazardHit => "the progress of that hit",
            When::HazardCleared => "the excess progress",
            _ => "the change",
        };
        let amount_is_signed = trigger.when == When::Changed;
        let voice = Self { has_it: trigger.when.binds().0, amount, amount_is_signed, ..self };
        let (event, rest) = voice.event(trigger);
        let test = (!rest.is_empty()).then(|| text![", if ", voice.all_of(&rest)]);
        let limit = trigger.limit.map(|limit| match limit {
            1 => "once a turn, ".to_owned(),
            2 => "up to twice a turn, ".to_owned(),
            _ => format!("up to {limit} times a turn, "),
        });
        text![limit, event, test, voice.body(&trigger.effect, false)]
    }

    /// The event, with as much of the trigger's test as reads well there. Returns the rest of the test too.
    fn event(self, trigger: &Trigger) -> (Text, Vec<Truth>) {
        let whole = || trigger.test.map_or(Vec::new(), conditions);
        let plain = |full, short| (text![self.either(full, short)], whole());
        let whenever =
            if trigger.limit.is_some() { "when " } else { self.either("whenever ", "when ") };
        let with_card = |before, cards: Cards, after| {
            let (cards, rest) = match trigger.test {
                _ if trigger.own => return (text![whenever, before, self.own(), after], whole()),
                Some(
                    Truth::Same(Subject::It, Subject::Itself)
                    | Truth::Same(Subject::Itself, Subject::It),
                ) => {
                    // A hazard that a hit clears has left the hand, and hears no more (G1).
                    let unless = (trigger.when == When::HazardHit).then_some(" but not cleared");
                    return (text![whenever, before, self.own(), after, unless], Vec::new());
                }
                Some(test) => self.narrowed(cards, Subject::It, test),
                None => (cards, Vec::new()),
            };
            (text![whenever, before, cards.singular().with_article(), after], rest)
        };
        match trigger.when {
            When::TurnStart => plain("at the start of each turn", "at turn start"),
            When::TurnEnd => plain("at the end of each turn", "at turn end"),
            When::ActBegan => (text![whenever, "an act begins"], whole()),
            When::Shuffled => {
                let event =
                    self.either("your discards are shuffled into your draw pile", "you shuffle");
                (text![whenever, event], whole())
            }
            When::CardPlayed => with_card("you play ", Cards::default(), ""),
            When::CardDrawn => with_card("you draw ", Cards::default(), ""),
            When::HazardHit => with_card("", Cards::hazards(), " is hit"),
            When::HazardCleared => with_card("you clear ", Cards::hazards(), ""),
            When::HazardDiscarded => with_card("you discard ", Cards::hazards(), ""),
            When::CardDiscarded => with_card("an effect discards ", Cards::default(), ""),
            When::CardGone if trigger.own => with_card("", Cards::default(), " leaves the run"),
            When::CardGone => with_card("", Cards::default(), " of yours leaves the run"),
            When::Dying => (text![whenever, "you lose your last ", self.term(Term::HP)], whole()),
            When::Changed => {
                let mut rest = whole();
                let way = rest.first().and_then(movement);
                rest.drain(..usize::from(way.is_some()));
                (
                    text![
                        whenever,
                        trigger.counter.map(|gauge| self.your(gauge)),
                        way.unwrap_or(text![" changes"])
                    ],
                    rest,
                )
            }
        }
    }

    fn modifier(self, modifier: &Modifier) -> Text {
        let amount = match modifier.changes {
            Modified::Cost => "its own cost",
            Modified::Progress => "the hit's own progress",
            Modified::Damage => "the loss itself",
            Modified::HandSize => "the usual size",
            Modified::Gain => "the gain itself",
            Modified::Hooks | Modified::Usable => "1",
            Modified::Retain => "1 if it has Retain",
        };
        let voice = Self {
            has_it: modifier.changes.is_of_a_card(),
            amount,
            amount_is_signed: false,
            ..self
        };
        let cards = modifier.of.map(|cards| voice.cards(cards).each());
        let costs = if modifier.of.is_some_and(is_plural) { " cost " } else { " costs " };
        let ways = if modifier.changes.is_of_a_card() {
            [" less", " more"]
        } else {
            [" smaller", " larger"]
        };
        let test = modifier.test.map(|test| text![" while ", voice.truth(test)]);
        let (before, after) = match modifier.changes {
            Modified::Cost => (text![cards, costs], text![]),
            Modified::Progress => (
                text!["each hit", cards.map(|cards| text![" on ", cards]), " deals "],
                text![" ", voice.term(Term::PROGRESS)],
            ),
            Modified::Damage => (text!["each loss of ", voice.term(Term::HP), " is "], text![]),
            Modified::HandSize => (text!["your hand size is "], text![]),
            Modified::Gain => (
                text!["each gain of ", modifier.counter.map(|gauge| voice.gauge(gauge)), " is "],
                text![],
            ),
            Modified::Usable | Modified::Retain => {
                let (can, what) = match modifier.changes {
                    Modified::Retain => ("retain ", "retain "),
                    _ => ("may use ", "play or aim at "),
                };
                // The compiler allows these only a fixed number.
                let by = modifier.by.bounds().0;
                return text![
                    "you ",
                    if by > 0 { text![can] } else { text!["cannot ", what] },
                    cards,
                    test
                ];
            }
            Modified::Hooks => {
                let hazards = cards.unwrap_or(text!["each hazard"]);
                let times = match modifier.by {
                    Quantity::Fixed(..=-1) => text![" are silenced"],
                    Quantity::Fixed(1) => text![" act one more time"],
                    by => text![
                        " act ",
                        voice.number(&by.number()).bracketed_if(by.fixed().is_none()),
                        " more times"
                    ],
                };
                return text!["the effects of ", hazards, times, test];
            }
        };
        let mut slots = Slots::new(voice);
        let (size, more) = match (modifier.by, voice.direction(modifier.by)) {
            (Quantity::Computed(Number::Reading(Reading::Amount), ..), _) => {
                (text!["double"], text![])
            }
            (
                Quantity::Computed(
                    Number::Arithmetic(
                        Number::Literal(0),
                        Operator::Subtract,
                        Number::Reading(Reading::Amount),
                    ),
                    ..,
                ),
                _,
            ) => (text!["0"], text![]),
            (_, Some((rises, size))) => {
                let (size, more) = slots.sum(size);
                (text![size, ways[usize::from(rises)]], more)
            }
            (by, None) => (text![slots.number(by), ways[1]], text![]),
        };
        text![slots.explain(text![before, size, after, more]), test]
    }
}
