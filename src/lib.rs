//! Doorwalker, a roguelite deckbuilder. `docs/architecture.md` tells how the modules fit together.

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod content;
pub mod platform;
pub mod profile;
pub mod rules;
pub mod sim;
pub mod ui;
pub mod wording;
