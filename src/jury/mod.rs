//! Runs a problem's own programs, which contests call the jury's: its solver, generator, validators and checker.
//!
//! Whatever goes wrong with one of them is the judge's failure, and never the student's.

mod cached;
mod cases;
mod checker;
mod comparing;
mod grader;
mod invocation;
mod program;
mod roles;
mod solver;
mod test_files;
mod unit_tests;

pub use checker::{CheckerProgram, Judgement};
pub use program::{Workdir, unpack};
pub use roles::Jury;
pub use unit_tests::{TestSuite, run_framework};
