//! Bots that play the game's own engine, and the balance report made from their runs.

mod advice;
#[cfg(not(target_arch = "wasm32"))]
mod batch;
mod bots;
mod game;
mod random;
#[cfg(not(target_arch = "wasm32"))]
pub mod report;
#[cfg(not(target_arch = "wasm32"))]
mod tally;
#[cfg(not(target_arch = "wasm32"))]
mod walk_tally;

pub use advice::Advice;
#[cfg(not(target_arch = "wasm32"))]
pub use batch::{Batch, Variant};
pub use bots::{Appraisal, Draft, Policy};
pub use game::{ACTION_LIMIT, Manner, Table};
#[cfg(not(target_arch = "wasm32"))]
pub use tally::Tally;
