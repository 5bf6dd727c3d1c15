//! What some actions would do, found by doing them to copies of the run that know no more than the player.

use std::ops::RangeInclusive;

use super::View;
use crate::rules::{Action, CardId, Entry, Event, Meter, Outcome, Refusal, Rng, Run};

/// Copies tried when something hidden has a say.
const SAMPLES: usize = 48;
/// Stands for a card that chance has yet to pick.
const ANY_CARD: CardId = CardId(u8::MAX);

#[derive(Clone, Debug)]
pub struct Forecast {
    /// What happens whatever is hidden. A card that chance picks has `by_chance`, no template and no meaningful id.
    pub events: Vec<Entry>,
    /// More may happen than `events` tells: an unknown hazard acts, or a roll matters.
    pub uncertain: bool,
    /// HP afterwards.
    pub hp: RangeInclusive<u8>,
    /// How the run is sure to end.
    pub outcome: Option<Outcome>,
    /// The run is, or could be, lost.
    pub may_lose: bool,
    /// It stops at a question.
    pub asks: bool,
    /// The copy, if nothing hidden touched it.
    after: Option<Box<Run>>,
}

impl Forecast {
    /// The run afterwards, with any open question, unless that depends on something hidden.
    pub fn after(&self) -> Option<View<'_>> {
        self.after.as_deref().map(Run::view)
    }

    fn of(run: Run, mut events: Vec<Entry>) -> Self {
        let foreseeable = !events.iter().any(|entry| entry.reveals());
        let uncertain = blur(&mut events);
        let hp = run.meters[Meter::Hp];
        Self {
            events,
            uncertain,
            hp: hp..=hp,
            outcome: run.outcome,
            may_lose: run.outcome.is_some_and(|outcome| !outcome.is_win()),
            asks: run.question.is_some(),
            after: foreseeable.then(|| Box::new(run)),
        }
    }

    /// Keeps only what another sample agrees with.
    fn narrow(&mut self, mut other: Self) {
        let told = self.events.len();
        self.events.retain(|entry| {
            let twin = other.events.iter().position(|other| other == entry);
            twin.map(|index| other.events.remove(index)).is_some()
        });
        self.uncertain |= other.uncertain || self.events.len() < told || !other.events.is_empty();
        self.hp = *self.hp.start().min(other.hp.start())..=*self.hp.end().max(other.hp.end());
        self.outcome = self
            .outcome
            .filter(|&outcome| other.outcome.map(Outcome::is_win) == Some(outcome.is_win()));
        self.may_lose |= other.may_lose;
        self.asks |= other.asks;
    }
}

/// Removes from a sample's events what it made up. Returns whether that hid the doings of an unknown card.
fn blur(events: &mut Vec<Entry>) -> bool {
    let mut unknown = Vec::new();
    let mut hid = false;
    events.retain_mut(|entry| {
        let caused_by_unknown =
            entry.cause.card().is_some_and(|card| card.concealed || unknown.contains(&card.id));
        if let Some(card) = entry.event.card().filter(|card| card.by_chance) {
            unknown.push(card.id);
        }
        let revealed = matches!(entry.event, Event::Revealed { .. });
        let offered = matches!(entry.event, Event::Offered { .. });
        for card in entry.cards_mut() {
            if unknown.contains(&card.id) {
                (card.id, card.template, card.concealed, card.by_chance) =
                    (ANY_CARD, None, false, true);
            } else if revealed && card.hazard {
                card.template = None;
            }
        }
        hid |= caused_by_unknown;
        !caused_by_unknown && !offered
    });
    hid
}

impl View<'_> {
    /// Forecasts a card, discard or end of turn and any answers that follow it.
    /// Those after something hidden has come to light may not apply, and are left out.
    pub fn forecast(self, actions: &[Action]) -> Result<Forecast, Refusal> {
        let possibilities = self.possibilities();
        let mut rng = Rng::new(0);
        let mut sample = || {
            let mut run = possibilities.sample(&mut rng);
            let mut events: Vec<Entry> = Vec::new();
            for &action in actions {
                match run.apply(action, &mut events) {
                    Err(_) if events.iter().any(|entry| entry.reveals()) => break,
                    result => result?,
                }
            }
            Ok(Forecast::of(run, events))
        };
        let mut forecast = sample()?;
        // A concealed hazard counts for keywords even while it does nothing.
        if forecast.after.is_none() || !self.run.concealed().is_empty() {
            for _ in 1..SAMPLES {
                forecast.narrow(sample()?);
            }
        }
        Ok(forecast)
    }
}
