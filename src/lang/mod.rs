//! Turns source into a cached, runnable [`Program`]. Each language is a folder of data under `defs/`.

mod build;
mod cache;
mod catalog;
mod change;
mod command;
mod companions;
mod compile;
mod definition;
mod detect;
mod entry;
pub mod harness;
mod jvm;
mod logs;
mod mask;
mod pattern;
mod placeholders;
mod precompile;
mod program;
#[cfg(test)]
mod properties;
mod source;
mod stage;
mod submission;
mod template;
mod toolchain;
mod upkeep;

pub use build::{Builder, Built};
pub use cache::{Cache, Draft, Hold};
pub use catalog::Catalog;
pub use change::settings_digest;
pub use definition::Allowance;
pub use detect::Fit;
pub use entry::{Entry, Lack, Wishes};
pub use program::Program;
pub use submission::Submission;
