//! The built-in ways to compare an answer with the expected one.

mod comparer;
mod comparison;
mod diff;
mod drawing;
mod kattis;
mod pieces;
#[cfg(test)]
mod properties;
mod test_report;
mod text;
mod tree;
mod typed;
mod unordered;

pub use comparer::{Comparer, compare_errors, read_output};
pub use comparison::Comparison;
pub use diff::diff;
pub use drawing::{draw, draw_difference};
pub use kattis::Flags as KattisFlags;
pub use test_report::{ReportedTest, TestStatus, read_tests};
pub use text::TextRule;
