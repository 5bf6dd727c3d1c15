//! Cards, worlds and assets, as the enums and static tables that `build.rs` generates from `content/` and `assets/`.

mod card;
mod comparison;
mod renames;
mod theme;

pub use card::{Hook, Template};
pub use renames::{Named, RENAMES, Renames};

include!(concat!(env!("OUT_DIR"), "/content.rs"));
