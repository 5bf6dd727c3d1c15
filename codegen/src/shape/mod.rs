//! What a content shape is: its description, the values that its fields hold, and how those become the engine's.
//! It knows nothing of JSON, of files or of any one shape.

mod description;
mod expression;
mod folding;
mod keeping;
mod lower;
mod references;
mod spanned;
mod values;

pub use description::{Body, Definition, Field, Place, Type, Variant, definitions};
pub use expression::*;
pub use folding::*;
pub use keeping::{leak, leak_list, leak_text, share_equal_parts};
pub use lower::{Ids, Lower};
pub use references::*;
pub use spanned::{Held, Spanned, Written};
pub use values::*;

pub trait Shape: Sized + 'static {
    fn describe() -> Type;

    /// Visits its fields or its entries.
    fn each_part<'a>(&'a self, _visit: &mut dyn FnMut(&'a dyn Written)) {}
}
