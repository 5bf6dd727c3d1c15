//! Screens and widgets: input in, a draw list out. It holds no rule and touches no device.

pub mod cards;
pub mod draw;
pub mod kit;
pub mod menus;
pub mod shell;
pub mod table;

pub use shell::App;
