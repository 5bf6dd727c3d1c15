//! What a screen is, and how it asks for another.

use super::{Game, Stakes};
use crate::ui::kit::Ui;
use doorwalker_engine::rules::Setup;

pub trait Screen {
    /// Draws itself, and deals with any input that reaches it.
    fn show(&mut self, ui: &mut Ui, game: &mut Game) -> Go;

    /// An overlay leaves the screen under it in sight, but out of reach.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Only a screen with a field to type in is sent what the player pastes.
    fn takes_text(&self) -> bool {
        false
    }

    /// Whether the music of the run's world plays while this is open.
    fn plays_music(&self) -> bool {
        false
    }

    /// For tests and benchmarks: the name of its type.
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }
}

/// Where to go after a pass.
pub enum Go {
    Stay,
    Open(Box<dyn Screen>),
    /// Closes all but the title, and opens the table on the game's run.
    Table,
    /// Opens the support notice, which then begins this run.
    Notice(Box<Setup>, Stakes),
    /// Closes this screen.
    Back,
    /// Closes this screen, and then goes on.
    BackThen(Box<Go>),
    /// Closes all but the title, and then goes on.
    HomeThen(Box<Go>),
}

impl Go {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn home() -> Self {
        Self::HomeThen(Box::new(Self::Stay))
    }

    pub fn back_if(leave: bool) -> Self {
        if leave { Self::Back } else { Self::Stay }
    }
}
