//! What the screens share: the game, the player's settings, and the way from one screen to another.

mod game;
mod screen;
mod settings;

pub use game::{Game, Stakes};
pub use screen::{Go, Screen};
pub use settings::{Motion, Settings, TextSize};
