//! The problem setter's tools: making cases and completing them.

mod emit;
mod fill;
mod generate;

pub use fill::fill;
pub use generate::{Order, generate};
