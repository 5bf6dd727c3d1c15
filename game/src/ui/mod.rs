//! Screens and widgets: input in, a draw list out. It holds no rule and touches no device.
//!
//! Its modules are layers, and each uses only those before it: `draw`, `kit`, `cards`, `state`, `dialogs`, `menus`,
//! `table`, `shell`.

pub mod cards;
pub mod dialogs;
pub mod draw;
pub mod kit;
pub mod menus;
pub mod shell;
pub mod state;
pub mod table;

pub use shell::{App, Tool};
