//! Grades programming submissions against YAML test cases.
//!
//! An [`Engine`] prepares a [`Problem`] into a [`Suite`], and grades a [`Job`] on it to give a [`Report`].
//!
//! ```
//! use judge::{Config, Engine, Job, Problem, SandboxPolicy, Verdict};
//!
//! let mut config = Config::default();
//! config.sandbox = SandboxPolicy::Auto;
//! # let cache = tempfile::tempdir().unwrap();
//! # config.cache = Some(cache.path().into());
//! let engine = Engine::new(config);
//! let suite = engine.prepare(&Problem::find(Some("builtin:card-matching"))?)?.select(&[], &["sample-1".into()])?;
//! let report = engine.grade(&suite, &Job::command("echo 14"))?;
//! assert_eq!(report.verdict, Verdict::Accepted);
//! # Ok::<(), judge::Error>(())
//! ```
//!
//! To launch a submission, the engine starts your executable again, and takes that process over before its `main`.
//! So link this crate into an executable, and not into a library that is loaded at run time.

#![warn(missing_docs)]

mod assignment;
mod author;
mod builtin;
mod cache;
mod check;
mod class;
mod cli;
mod constraints;
mod engine;
mod exec;
mod files;
mod grade;
mod import;
mod jury;
mod lang;
mod model;
mod problem;
mod report;
mod sandbox;
mod setup;
mod statement;
mod task;

pub use engine::{Engine, Job, Preparation};
pub use exec::{Config, SandboxPolicy};
pub use grade::{Event, Options, Skipping, Suite};
pub use lang::DetectionOverrides;
pub use model::report::{
    CaseDetail, CaseReport, CompileSummary, GroupReport, ProblemSummary, Report, SandboxSummary, SubmissionSummary,
};
pub use model::{
    ByteSize, Cancel, Error, ErrorKind, Explanation, Frame, Redacted, Result, SandboxLevel, Score, Style, Verdict,
};
pub use problem::Problem;

/// Runs the `judge` command on this process's arguments.
pub fn main() -> std::process::ExitCode {
    cli::main()
}

/// The exact solver of the bundled card-matching problem.
///
/// ```
/// use judge::card_matching::Puzzle;
///
/// let puzzle = Puzzle::new([[1, 0, 0, 3], [2, 0, 0, 0], [0, 0, 0, 2], [3, 0, 1, 0]], 1, 0).unwrap();
/// assert_eq!(puzzle.fewest_keys(), 14);
/// assert_eq!(puzzle.best_keys().len(), 14);
/// ```
pub mod card_matching {
    pub use crate::builtin::card_matching::{Direction, Key, Puzzle};
}
