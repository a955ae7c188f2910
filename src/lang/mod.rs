//! Turns source into a cached, runnable [`Program`], in three steps that each use only those before.
//!
//! `catalog` knows the languages, each a folder of data under `defs/`. `detect` finds a submission's language and
//! the file that it starts from. `build` compiles it with a harness, which `harness` talks to.

mod build;
mod catalog;
mod detect;
pub mod harness;
#[cfg(test)]
mod properties;

pub use build::{Builder, Built, Examples, Program, StyledEntry, settings_digest};
pub use catalog::definition::Framework;
pub use catalog::{Allowance, Catalog, Language};
pub use detect::mask::{mask, words};
pub use detect::{Declaration, DetectionOverrides, Entry, Fit, Submission, declarations, is_test_name};

pub use detect::essence::essence;
