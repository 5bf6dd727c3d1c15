//! The screens that open over both the menus and the table.

mod confirm;
mod deck;
mod help;
mod route;
mod settings;

pub use confirm::Confirm;
pub use deck::DeckScreen;
pub use help::Help;
pub use route::{route, stage_name};
pub use settings::SettingsScreen;
