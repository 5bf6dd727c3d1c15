//! What a player or a bot may know of a run (D4), and what they can work out from that.

mod forecast;
mod possibilities;
mod view;

pub use forecast::Forecast;
pub use possibilities::Possibilities;
pub use view::{HandCard, HandKeyword, PileView, View};
