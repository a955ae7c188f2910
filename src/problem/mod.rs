//! Finds problems, and loads them and their cases as plain data. Nothing here runs a program.

mod case;
pub mod case_file;
mod case_list;
mod checker;
mod constants;
mod constraints;
mod coursework;
mod definition;
mod grading;
mod group;
mod invocation;
mod kattis;
mod listing;
mod load;
#[allow(dead_code)]
mod loose;
mod manifest;
mod place;
mod program;
mod size;
pub mod typed_case;
mod verification;
mod workspace;

pub use case::{AnswerSource, Case, InputSource, ListedCase, LongAnswer};
pub use case_list::CaseList;
pub use checker::{Checker, Convention, ExternalChecker, ScoreRule};
pub use coursework::{Coursework, UnitTests};
pub use definition::Problem;
pub use grading::{Acceptance, Aggregation, GradedFolder};
pub use group::{Group, Scoring};
pub use invocation::Invocation;
pub use manifest::check_format;
pub use place::Place;
pub use program::{InputValidator, ProgramSource, Role};
pub use size::{MOST_CASES, too_many_cases};
pub use verification::{ACCEPTED, Expectation, Filing, KnownSubmission};
pub use workspace::{all_visible, find, find_near, statement_file, workspace_for_new};
