//! What a player or a bot may know of a run (D4), and what they can work out from that.

mod forecast;
mod hand_card;
mod imagined;
mod luck;
mod possibilities;
mod sole_branch;
mod view;
mod walk_view;

pub use forecast::Forecast;
pub use hand_card::HandCard;
pub use imagined::{HeldHazard, Imagined, Supposition};
pub use possibilities::Possibilities;
pub use view::{PileView, View};
