//! What each role of picture is painted to.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Backdrop,
    Overlay,
    Cardfront,
    Cardback,
    Inset,
    Layer,
    Title,
    WindowIcon,
    Icon,
    /// Sound, and anything else that is not a picture.
    #[serde(other)]
    Other,
}

impl Role {
    pub fn size(self) -> (u32, u32) {
        match self {
            Self::Backdrop | Self::Overlay | Self::Title => (1800, 1200),
            Self::Cardfront | Self::Cardback => (459, 600),
            Self::Inset => (600, 600),
            Self::Layer => (600, 900),
            Self::WindowIcon => (256, 256),
            Self::Icon | Self::Other => (96, 96),
        }
    }

    /// The most bytes that the file should take. A world with 22 insets stays within its budget.
    pub fn byte_budget(self) -> usize {
        match self {
            Self::Backdrop | Self::Title => 320_000,
            Self::Overlay => 380_000,
            Self::Layer => 120_000,
            _ => 56_000,
        }
    }
}
