//! Grades one submission on a suite: builds it, schedules its cases, and scores their outcomes.

mod admission;
mod case_judge;
mod explain;
mod give_up;
mod grader;
mod graders;
mod growth;
mod options;
mod revise;
mod schedule;
mod score;
mod submission;
mod suite;
#[cfg(test)]
mod tests;
mod unit_tests;

pub use case_judge::CaseJudge;
pub use explain::explain;
pub use grader::grade;
pub use options::{Event, Options, Skipping};
pub use submission::{BuiltSubmission, Subject};
pub use suite::Suite;
