//! Each rule of `docs/rules.md`, on content of its own, so that no test depends on how a world is tuned.

mod content;
mod effects;
mod forecasts;
mod hidden;
mod keywords;
mod rarity;
#[allow(dead_code)]
#[path = "../../../codegen/tests/support/mod.rs"]
mod support;
mod table;
mod turns;
mod twins;
mod undo;
