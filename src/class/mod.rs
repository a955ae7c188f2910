//! Grades a class: finds each student's work, grades what has changed, and merges shards.

mod archive;
mod credentials;
mod git;
mod listing;
mod marking;
pub mod merge;
mod narrowing;
mod results;
mod roster;
mod saved;
mod unpack;
mod watchdog;

use std::path::{Path, PathBuf};

pub use git::{Deadline, Git};
pub use marking::Marking;
pub use narrowing::Narrowing;
pub use results::Results;
pub use saved::Saved;

use crate::files::extension;
use crate::model::class::{Status, Student};
use crate::model::{Error, IoContext, Result};

/// Where one student's work is.
enum Origin {
    Nowhere(Ungraded),
    Path(PathBuf),
    Url(String),
    /// Files to gather into a folder, each under its name there.
    Parts(Vec<(listing::Part, PathBuf)>),
}

pub struct Member {
    /// Without a result yet.
    pub student: Student,
    origin: Origin,
    exceptions: Exceptions,
}

/// What a roster sets for one student, in place of the flags of the same names.
#[derive(Default)]
struct Exceptions {
    before: Option<Deadline>,
    entry: Option<PathBuf>,
}

impl Member {
    pub fn path(&self) -> Option<&Path> {
        if let Origin::Path(path) = &self.origin { Some(path) } else { None }
    }
}

/// Why a student has no report.
#[derive(Clone, Debug)]
struct Ungraded {
    status: Status,
    reason: String,
}

impl Ungraded {
    fn missing(reason: impl Into<String>) -> Self {
        Self { status: Status::Missing, reason: reason.into() }
    }

    fn ambiguous(reason: impl Into<String>) -> Self {
        Self { status: Status::Ambiguous, reason: reason.into() }
    }

    fn error(reason: impl Into<String>) -> Self {
        Self { status: Status::Error, reason: reason.into() }
    }
}

impl From<Error> for Ungraded {
    fn from(error: Error) -> Self {
        Self::error(error.to_string())
    }
}

pub struct Enrolment {
    /// Sorted by id.
    pub members: Vec<Member>,
    pub warnings: Vec<String>,
}

impl Enrolment {
    /// In a folder, none of `not_students` is taken for a student.
    pub fn read(source: &Path, not_students: &[PathBuf]) -> Result<Self> {
        let mut enrolment = match (source.metadata().reading(source)?.is_dir(), extension(source).as_str()) {
            (true, _) => listing::of_folder(source, not_students)?,
            (_, "zip") => listing::of_zip(source)?,
            (_, "xlsx" | "xls" | "ods" | "numbers") => {
                return Err(Error::bad_input("this is a workbook").at(source.display()).fix("save the sheet as CSV"));
            }
            _ => roster::read(source)?,
        };
        if enrolment.members.is_empty() {
            return Err(Error::bad_input("there are no students in it")
                .at(source.display())
                .fix("give a folder with a folder for each student, a roster CSV, or a Canvas or Moodle download"));
        }
        enrolment.members.sort_by(|a, b| a.student.id.cmp(&b.student.id));
        Ok(enrolment)
    }
}
