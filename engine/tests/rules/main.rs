//! Each rule of `docs/rules.md`, on content of its own, so that no test depends on how a world is tuned.

mod bots;
mod cards;
mod content;
mod control;
mod effects;
mod expressions;
mod forecasts;
mod hidden;
mod keywords;
mod modifiers;
mod rarity;
mod resuming;
mod reveals;
mod sending;
#[allow(dead_code)]
#[path = "../../../codegen/tests/support/mod.rs"]
mod support;
mod table;
mod triggers;
mod turns;
mod twins;
mod undo;
mod walk;
mod wording;
