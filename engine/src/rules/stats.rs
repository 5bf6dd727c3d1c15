//! What a run's events add up to, for the end screen, feats and records.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Cause, Event, Meter, Move, Sink};
use crate::content::Tables;

#[derive(Clone, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RunStats {
    pub cards_played: u32,
    pub damage_taken: u32,
    pub hazards_cleared: u32,
    pub hazards_discarded: u32,
    /// By authored id.
    pub cards: BTreeMap<String, CardStats>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct CardStats {
    /// Times that it came into sight in the hand.
    pub met: u32,
    pub cleared: u32,
}

impl RunStats {
    /// A sink that adds to these statistics.
    pub fn counting(&mut self, tables: &'static Tables) -> impl Sink {
        Counting { stats: self, tables }
    }
}

struct Counting<'a> {
    stats: &'a mut RunStats,
    tables: &'static Tables,
}

impl Sink for Counting<'_> {
    fn hear(&mut self, _: Cause, event: Event) {
        let stats = &mut *self.stats;
        match event {
            Event::Moved { how: Move::Played, .. } => stats.cards_played += 1,
            Event::Moved { how: Move::Cleared, .. } => stats.hazards_cleared += 1,
            Event::Moved { how: Move::Discarded, card } if card.hazard => {
                stats.hazards_discarded += 1
            }
            Event::MeterChanged { meter: Meter::Hp, from, to } => {
                stats.damage_taken += u32::from(from.saturating_sub(to))
            }
            _ => {}
        }
        let (met, cleared) = match event {
            Event::Moved { how: Move::Drawn | Move::Received, .. } | Event::Revealed { .. } => {
                (1, 0)
            }
            Event::Moved { how: Move::Cleared, .. } => (0, 1),
            _ => return,
        };
        if let Some(template) =
            event.card().filter(|card| !card.concealed).and_then(|card| card.template)
        {
            let card = stats.cards.entry(template.id(self.tables).to_owned()).or_default();
            card.met += met;
            card.cleared += cleared;
        }
    }
}
