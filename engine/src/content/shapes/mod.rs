//! Every shape of the tables, each defined once, with its JSON names, defaults, limits and docs.
//!
//! Here a definition becomes a plain type that is a [`Part`](super::Part). The compiler expands the same definition with
//! macros of its own, into a reader, a schema, a page of the reference and a lowering to the type here.

#[macro_use]
mod macros;

mod asset;
mod card;
mod effect;
mod progression;
mod rule;
mod scenario;
mod values;
mod walk;
mod world;

pub use asset::*;
pub use card::*;
pub use effect::*;
pub use progression::*;
pub use rule::*;
pub use scenario::*;
pub use values::*;
pub use walk::*;
pub use world::*;
