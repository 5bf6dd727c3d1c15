//! How near the edge runs come, and what takes their HP.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::content::Tables;
use crate::sim::tally::{Source, Tally, Use};

#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Hp {
    pub max: u8,
    pub mean_lowest: f64,
    pub mean_final: f64,
    pub mean_lowest_in_wins: Option<f64>,
    pub mean_final_in_wins: Option<f64>,
    /// How many wins fell to each HP, from 0 to `max`, and no lower.
    pub wins_by_lowest: Vec<u64>,
}

impl Hp {
    pub(super) fn of(tally: &Tally) -> Self {
        let wins_by_lowest = tally.lowest_hp_of_wins[..=tally.max_hp.into()].to_vec();
        let wins: u64 = wins_by_lowest.iter().sum();
        let per_win = |sum: u64| (wins > 0).then(|| sum as f64 / wins as f64);
        Self {
            max: tally.max_hp,
            mean_lowest: tally.lowest_hp as f64 / tally.games as f64,
            mean_final: tally.final_hp as f64 / tally.games as f64,
            mean_lowest_in_wins: per_win(
                wins_by_lowest.iter().zip(0..).map(|(wins, hp)| wins * hp).sum(),
            ),
            mean_final_in_wins: per_win(tally.final_hp_of_wins),
            wins_by_lowest,
        }
    }

    /// A win that fell to this or lower was a close call.
    pub(super) fn edge(&self) -> u8 {
        self.max.div_ceil(4)
    }

    /// As a share of the wins.
    pub(super) fn close_calls(&self) -> Option<f64> {
        let wins: u64 = self.wins_by_lowest.iter().sum();
        let close: u64 = self.wins_by_lowest.iter().take(usize::from(self.edge()) + 1).sum();
        (wins > 0).then(|| close as f64 / wins as f64)
    }
}

/// HP taken over all runs.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Damage {
    /// `card`, `world`, `fracture`, `blessing`, `counter` or `rules`.
    pub source: String,
    pub card: Option<String>,
    pub hp: u64,
}

pub(super) fn damage(tables: &Tables, tally: &Tally) -> Vec<Damage> {
    let cards = tables.templates().zip(&tally.cards);
    let cards = cards.map(|(card, uses)| ("card", Some(card.id(tables)), uses[Use::Hurt as usize]));
    let others = Source::VARIANTS.iter().zip(tally.other_damage);
    let mut sources: Vec<_> = cards
        .chain(others.map(|(&source, hp)| (source.into(), None, hp)))
        .filter(|&(.., hp)| hp > 0)
        .map(|(source, card, hp)| Damage { source: source.into(), card: card.map(Into::into), hp })
        .collect();
    sources.sort_by_key(|damage| std::cmp::Reverse(damage.hp));
    sources
}
