//! The types of the tables that hold all content. The compiler fills them; the engine plays whichever it is given.

mod built_in;
mod meter;
mod parts;
mod reach;
mod refs;
mod renames;
mod shapes;
mod tables;
mod template;

pub use built_in::{BuiltIns, Emblem, Icon};
pub use meter::Meter;
pub use parts::{Form, Part, find_all, walk};
pub use refs::*;
pub use renames::{Named, Renames};
pub use shapes::*;
pub use tables::{Entry, Table, Tables};
pub use template::Template;
