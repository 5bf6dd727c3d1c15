//! The player's preferences.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    /// From 0 to 10.
    pub volume: u8,
    pub motion: Motion,
    pub text_size: TextSize,
    pub full_screen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: 7, motion: Motion::Normal, text_size: TextSize::Normal, full_screen: false }
    }
}

impl Settings {
    pub const LOUDEST: u8 = 10;

    /// What to multiply samples by. The square makes each step sound about as large as the last.
    pub fn loudness(self) -> f32 {
        (f32::from(self.volume.min(Self::LOUDEST)) / f32::from(Self::LOUDEST)).powi(2)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "camelCase")]
pub enum Motion {
    None,
    Fast,
    Normal,
    Slow,
}

impl Motion {
    pub fn speed(self) -> Option<f32> {
        match self {
            Self::None => None,
            Self::Fast => Some(2.0),
            Self::Normal => Some(1.0),
            Self::Slow => Some(0.6),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "camelCase")]
pub enum TextSize {
    Normal,
    Large,
    Largest,
}

impl TextSize {
    pub fn factor(self) -> f32 {
        match self {
            Self::Normal => 1.0,
            Self::Large => 1.15,
            Self::Largest => 1.3,
        }
    }
}
