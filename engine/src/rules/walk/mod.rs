//! The Walk: several worlds and a finale with one deck (section 12 of the rulebook). It is one [`Run`](super::Run).
//!
//! Each world is laid out afresh from the [`Journey`]. Between worlds the table is bare, and the run asks a [`Crossing`].

mod crossing;
mod journey;
mod saved;
mod score;

pub use crossing::Crossing;
pub use journey::{Health, Journey, Leg};
pub(super) use saved::SavedJourney;
pub use score::{Merit, Score};

/// The worlds before the finale (W2).
pub const WORLDS_IN_A_WALK: usize = 3;
/// The most Doors to choose among (W2).
pub const DOORS: usize = 3;
/// The most cards packed after one world (W7).
pub const PACKED: u8 = 3;
/// A card is not packed into a deck that has this many of it (W7).
pub const PACKED_COPIES: usize = 2;
/// To pack a card into a deck this large, another is left behind (W7).
pub const LARGEST_DECK: usize = 15;
/// HP is raised to this on passing a Door (W8).
pub const HP_AT_THE_DOOR: u8 = 7;

/// Grows with each world that is entered or left.
pub(super) fn passages(legs: usize, is_between: bool) -> usize {
    2 * legs + usize::from(is_between)
}
