//! Stage 1: from files to the typed model, with spans and with holes where something could not be read.

mod json;
mod listing;
pub mod manifest;
mod object;
mod project;
mod reader;
mod syntax;
mod union;

pub use json::{DEEPEST_NESTING, LARGEST_FILE};
pub use listing::{Listing, Stamp};
pub use object::Fields;
pub use project::{Files, read_project, theme_folder};
pub use reader::{Node, Notes, Reader, Use};
