//! Doorwalker, a roguelite deckbuilder.

pub mod content;
