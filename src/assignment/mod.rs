//! An assignment: several weighted problems, a deadline, and rules for late and missing work.

mod definition;
mod file;
mod files;
mod lateness;
mod scoring;

pub use definition::Assignment;
pub use files::asks_for;
pub use lateness::{Due, LatePolicy};
pub use scoring::adjust;
