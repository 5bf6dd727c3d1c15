//! Where a card of a run can lie.

use super::Destination;

/// Each is written as the word that expressions have for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Zone {
    Hand,
    #[strum(serialize = "draw")]
    DrawPile,
    #[strum(serialize = "discards")]
    DiscardPile,
    #[strum(serialize = "world")]
    WorldPile,
    Played,
    Kept,
}

impl Zone {
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// Whether a hazard, or else a player card, can lie here.
    pub fn takes(self, hazard: bool) -> bool {
        self == Self::Hand || hazard == (self == Self::WorldPile)
    }
}

impl Destination {
    /// None is outside the run.
    pub fn zone(self) -> Option<Zone> {
        Some(match self {
            Self::Hand => Zone::Hand,
            Self::DrawTop | Self::DrawShuffled | Self::DrawBottom => Zone::DrawPile,
            Self::Discards => Zone::DiscardPile,
            Self::WorldTop | Self::WorldShuffled | Self::WorldBottom => Zone::WorldPile,
            Self::Kept => Zone::Kept,
            Self::Gone => return None,
        })
    }
}
