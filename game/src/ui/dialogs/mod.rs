//! The screens that open over both the menus and the table.

mod confirm;
mod help;
mod settings;

pub use confirm::Confirm;
pub use help::Help;
pub use settings::SettingsScreen;
