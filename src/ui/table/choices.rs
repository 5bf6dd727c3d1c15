//! What the player can do at this moment, and the engine's forecast of each thing.

use std::collections::HashMap;
use std::rc::Rc;

use crate::rules::{Action, Ask, Cause, Event, Forecast, Move, Pick, View};

/// Good until the run changes.
#[derive(Default)]
pub struct Choices {
    forecasts: HashMap<Action, Option<Rc<Forecast>>>,
    /// An action whose only targets the engine would take unasked. It waits, not yet done, for one to be clicked.
    pub armed: Option<(Action, Vec<u8>)>,
}

impl Choices {
    /// None if the action would be refused.
    pub fn forecast(&mut self, view: View, action: Action) -> Option<Rc<Forecast>> {
        self.forecasts
            .entry(action)
            .or_insert_with(|| view.forecast(&[action]).ok().map(Rc::new))
            .clone()
    }

    /// The places of the cards in hand that playing a card, or choosing its branch, acts on with no question.
    pub fn unasked_targets(&mut self, view: View, action: Action) -> Vec<u8> {
        let branching =
            matches!(view.question(), Some(question) if matches!(question.ask, Ask::Branch { .. }));
        let Some(forecast) =
            self.forecast(view, action).filter(|_| branching || matches!(action, Action::Play(_)))
        else {
            return Vec::new();
        };
        let touched = |id| {
            forecast.events.iter().any(|entry| {
                let aimed = matches!(
                    entry.event,
                    Event::Hit { .. }
                        | Event::Thawed { .. }
                        | Event::Moved {
                            how: Move::Returned | Move::Destroyed | Move::Discarded,
                            ..
                        }
                );
                aimed
                    && matches!(entry.cause, Cause::Card(_))
                    && entry.event.card().is_some_and(|card| card.id == id && !card.by_chance)
            })
        };
        view.hand().filter(|card| touched(card.id())).map(|card| card.place()).collect()
    }

    /// Whether playing a card goes on to pointing at a card in hand.
    pub fn needs_aim(&mut self, view: View, action: Action) -> bool {
        let asks_for_card =
            |forecast: Rc<Forecast>| forecast.after().is_some_and(asks_for_hand_card);
        self.forecast(view, action).is_some_and(asks_for_card)
            || !self.unasked_targets(view, action).is_empty()
    }

    /// Whether the player is now to point at a card in hand.
    pub fn is_aiming(&self, view: View) -> bool {
        self.armed.is_some() || asks_for_hand_card(view)
    }

    /// While aiming: the places that can be chosen, each with what choosing it does.
    pub fn targets(&self, view: View) -> Vec<(u8, Action)> {
        match &self.armed {
            Some((action, places)) => places.iter().map(|&place| (place, *action)).collect(),
            None if asks_for_hand_card(view) => view
                .actions()
                .iter()
                .filter_map(|action| {
                    if let Action::Choose(place) = action { Some((place, action)) } else { None }
                })
                .collect(),
            None => Vec::new(),
        }
    }

    /// Whether a card can be played or a hazard discarded.
    pub fn is_free(&self, view: View) -> bool {
        self.armed.is_none() && view.actions().contains(Action::EndTurn)
    }
}

fn asks_for_hand_card(view: View) -> bool {
    match view.question().map(|question| &question.ask) {
        Some(Ask::Target(_)) => true,
        Some(Ask::Cards { pick, .. }) => *pick != Pick::Recall,
        _ => false,
    }
}
