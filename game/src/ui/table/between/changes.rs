//! What has changed between worlds, told of the deck and not of the piles that stand for it there.

use crate::ui::kit::Cue;
use doorwalker_engine::content::Template;
use doorwalker_engine::rules::{Entry, Event, Meter, View};
use doorwalker_engine::wording::{self, Text};

/// A card that is new, or has a new form.
pub fn new_card(event: Event) -> Option<Template> {
    match event {
        Event::Moved { card, how } if how.route(card.hazard).0.is_none() => card.template,
        Event::Transformed { card, .. } => card.template,
        _ => None,
    }
}

/// A sentence for each change.
pub fn told(view: View, news: &[Entry]) -> Vec<Text> {
    let left = news.iter().rposition(|entry| entry.event == Event::WorldLeft);
    let word = |entry: &Entry| match entry.event {
        Event::Moved { card, how } => {
            let name = Text::card(view.tables(), card.template?);
            match how.route(card.hazard) {
                (None, _) => Some(Text::from("You take ").then(name)),
                (_, None) => Some(Text::from("You leave ").then(name).then(" behind")),
                _ => None,
            }
        }
        Event::MeterChanged { meter: Meter::Hp, .. }
        | Event::MaxHpChanged { .. }
        | Event::Transformed { .. }
        | Event::Rolled { .. }
        | Event::NoRoom { .. } => wording::event(view, entry.event),
        _ => None,
    };
    news[left.unwrap_or(0)..].iter().filter_map(word).map(Text::sentence).collect()
}

pub fn sounds(news: &[Entry]) -> impl Iterator<Item = Cue> {
    news.iter().filter_map(|entry| match entry.event {
        Event::MeterChanged { meter: Meter::Hp, from, to } if to < from => Some(Cue::Damage),
        Event::MeterChanged { meter: Meter::Hp, .. } | Event::MaxHpChanged { .. } => {
            Some(Cue::Gain)
        }
        Event::Transformed { .. } => Some(Cue::Transform),
        Event::Moved { .. } => Some(Cue::Deal),
        Event::Chose { .. } => Some(Cue::Click),
        _ => None,
    })
}
