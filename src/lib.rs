//! Grades programming submissions against YAML test cases.

#![warn(missing_docs)]

mod author;
mod builtin;
mod check;
mod class;
mod cli;
mod files;
mod grade;
mod lang;
mod model;
mod problem;
mod report;
mod role;
mod sandbox;
mod setup;

/// Runs the `judge` command on this process's arguments.
///
/// It must be all that a binary's `main` does, because the binary starts itself again to launch submissions.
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
