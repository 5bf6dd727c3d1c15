//! From JSON text to values of any shape, with places, and with holes where something could not be read.

mod changes;
mod expression;
mod json;
mod keyed;
mod object;
mod reader;
mod syntax;
mod union;
mod values;

pub use changes::Extension;
pub use json::{DEEPEST_NESTING, LARGEST_FILE, decode, parse_again};
pub use object::Fields;
pub use reader::{Node, Notes, Reader, Use};

use crate::shape::Shape;

pub trait Read: Shape {
    /// Returns nothing only after it has reported why.
    fn read(node: Node, reader: &mut Reader) -> Option<Self>;

    /// The value of a field that is left out and has no default, if it may be left out.
    fn absent() -> Option<Self> {
        None
    }
}
