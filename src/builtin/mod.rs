//! Problems whose solver, generator and validator are written in Rust.

pub mod card_matching;
mod roles;

pub use roles::Builtin;

/// Everything that `builtin:NAME` can stand for in a problem file.
pub const ALL: [&dyn Builtin; 1] = [&card_matching::CardMatching];
