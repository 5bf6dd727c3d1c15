//! Bots that play the game's own engine, and the balance report made from their runs.

#[cfg(not(target_arch = "wasm32"))]
mod advice;
mod batch;
mod bots;
mod game;
#[cfg(not(target_arch = "wasm32"))]
pub mod report;
#[cfg(not(target_arch = "wasm32"))]
mod tally;

#[cfg(not(target_arch = "wasm32"))]
pub use advice::Advice;
pub use batch::{Batch, Variant};
pub use bots::{Appraisal, Policy, Search};
pub use game::{ACTION_LIMIT, Table};
