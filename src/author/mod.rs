//! The problem setter's tools: making cases, completing them, and searching for those that are missing.

mod cover;
mod emit;
pub mod export;
mod fill;
mod generate;
pub mod public;
pub mod scaffold;
mod search;
mod shrink;
pub mod stress;
pub mod suite;
mod verify;

pub use fill::fill;
pub use generate::{Order, generate, generate_cases};
pub use verify::verify;
