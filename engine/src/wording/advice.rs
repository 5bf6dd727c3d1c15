//! A hint in words: the move, and why.

use super::events::name;
use super::text::plural;
use super::{Text, action_label, meter_term};
use crate::rules::{Action, Cause, Event, Forecast, Meter, Move, Outcome, View};

/// "Play Explore. It clears Service Change." `actions` is the one advised and the answers meant to follow it.
pub fn advice(view: View, actions: &[Action]) -> Text {
    let (Some(&action), Ok(forecast)) = (actions.first(), view.forecast(actions)) else {
        return Text::default();
    };
    let label = action_label(view, action);
    let label = if label.to_string().ends_with('.') { label } else { label.sentence() };
    let reason = match action {
        _ if forecast.outcome.is_some_and(Outcome::is_win) => text!["it wins the run"],
        _ if view.actions().len() == 1 => text!["nothing else can be done"],
        Action::EndTurn | Action::Done => text!["no other move improves your chances"],
        _ => purpose(view, &forecast, actions.len() > 1)
            .unwrap_or(text!["no other move gives you better chances"]),
    };
    text![label, " ", reason.sentence()]
}

/// The best thing that a move is sure to do, or that it can do if it `takes_answers`.
fn purpose(view: View, forecast: &Forecast, takes_answers: bool) -> Option<Text> {
    let it = |verb| if takes_answers { format!("it can {verb} ") } else { format!("it {verb}s ") };
    let events = || forecast.events.iter().map(|entry| (entry.cause, entry.event));
    let is_draw = |(_, event): &(Cause, Event)| matches!(event, Event::Moved { how: Move::Drawn, card } if !card.hazard);
    let ranked = events().filter_map(|told| {
        Some(match told {
            (_, Event::Moved { how: Move::Cleared, card }) => {
                (0, text![it("clear"), name(view, card)])
            }
            (Cause::Player, Event::Moved { how: Move::Discarded, .. }) => {
                (1, text![it("free"), "a place in your hand for a player card"])
            }
            (_, Event::Moved { how: Move::Returned, card }) => {
                (2, text![it("put"), "off ", name(view, card), " until later"])
            }
            (_, Event::Hit { card, progress, .. }) => {
                let cost = view.hazards().find(|held| held.id() == card.id)?.cost()?;
                (3, text![it("bring"), name(view, card), " to ", progress, " of ", cost])
            }
            _ if is_draw(&told) => {
                (4, text![it("draw"), plural(events().filter(is_draw).count() as u8, "card")])
            }
            (_, Event::MeterChanged { meter, from, to })
                if to > from && meter != Meter::Snatches =>
            {
                (5, text![it("give"), "you ", to - from, " ", meter_term(meter)])
            }
            (_, Event::Moved { how: Move::Exiled, .. }) => (6, text![it("thin"), "the world pile"]),
            (_, Event::Thawed { card }) => (7, text![it("thaw"), name(view, card)]),
            _ => return None,
        })
    });
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, reason)| reason)
}
