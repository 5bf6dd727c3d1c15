//! The window of Doorwalker, in which any tables can be played.

pub mod platform;
pub mod ui;
