//! The engine of Doorwalker. It plays whichever tables it is given: it names no content, and draws nothing.

pub mod content;
pub mod profile;
pub mod rules;
pub mod scenario;
pub mod sim;
pub mod wording;
