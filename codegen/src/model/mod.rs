//! Every shape that authors write, each defined once.

mod asset;
mod card;
mod effect;
mod progression;
mod world;

pub use asset::*;
pub use card::*;
pub use effect::*;
pub use progression::*;
pub use world::*;

use crate::shape::Int;

/// Counters stop at 99, so no larger number means anything.
pub type Amount = Int<1, 99>;
pub type AmountOrZero = Int<0, 99>;
/// A hand holds at most 16 cards.
pub type Cards = Int<1, 16>;
pub type CardsOrZero = Int<0, 16>;
/// The most cards that the table can offer at once.
pub type Offered = Int<1, 6>;

/// The ids that the rules name.
pub mod built_in {
    pub const WALKER: &str = "The Walker";
    pub const DOOR: &str = "Door";
    pub const SUMMON_DOOR: &str = "Summon Door";
    pub const CONCEALED: &str = "Concealed";
    pub const STARTER_DECK: &str = "starter";
}
