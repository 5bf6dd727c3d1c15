//! The screens between runs.

mod notice;
mod title;
mod worlds;

pub use notice::SupportNotice;
pub use title::Title;
pub use worlds::WorldSelect;
