//! Playing the content with other numbers: `cargo content sim --set` and `cargo content tune`.

mod numbers;
pub mod set;
pub mod tune;
