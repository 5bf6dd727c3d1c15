//! The screens that open over the table.

mod ending;
mod log;
mod pause;
mod pile;

pub use ending::Ending;
pub use log::Log;
pub use pause::Pause;
pub use pile::PileScreen;
