//! Reads a submission, and finds its language, its entry and the other files that the entry needs.

mod assembly;
pub mod companions;
mod declarations;
mod entry;
pub mod essence;
pub mod executable;
mod findings;
pub mod mask;
mod source;
mod submission;
mod unit_tests;
pub mod uses;

pub use declarations::{Declaration, declarations};
pub use entry::{DetectionOverrides, Entry};
pub use findings::{Findings, Fit};
pub use source::{Source, is_test_name};
pub use submission::{Role, Submission};
