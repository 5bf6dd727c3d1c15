//! The player's preferences.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    /// From 0 to 10.
    pub volume: u8,
    /// From 0 to 10, within the volume.
    pub music: u8,
    pub motion: Motion,
    pub text_size: TextSize,
    pub full_screen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 7,
            music: 7,
            motion: Motion::Normal,
            text_size: TextSize::Normal,
            full_screen: false,
        }
    }
}

impl Settings {
    pub const LOUDEST: u8 = 10;

    /// What to multiply all samples by.
    pub fn loudness(self) -> f32 {
        Self::gain(self.volume)
    }

    /// What to multiply the music's by as well.
    pub fn music_level(self) -> f32 {
        Self::gain(self.music)
    }

    /// The square makes each step sound about as large as the last.
    fn gain(steps: u8) -> f32 {
        (f32::from(steps.min(Self::LOUDEST)) / f32::from(Self::LOUDEST)).powi(2)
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
