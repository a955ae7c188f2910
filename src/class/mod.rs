//! Grades a class: finds each student's work, grades what has changed, and merges shards.

pub mod adjustments;
mod archive;
mod credentials;
mod deadline;
mod earlier;
mod git;
mod grading;
mod listing;
mod marking;
mod member;
pub mod merge;
mod narrowing;
mod repository;
mod results;
mod roster;
mod saved;
mod ungraded;
mod unpack;
mod versions;
mod watchdog;
mod work;
mod work_folder;

use std::path::{Path, PathBuf};

pub use deadline::Deadline;
pub use earlier::{Earlier, keep_from};
pub use git::Git;
pub use grading::{ClassGrading, shared_work};
pub use marking::{Marker, refusal, result_of};
pub use member::{Enrolment, HandedIn, Member};
pub use narrowing::Narrowing;
pub use results::Results;
pub use saved::Saved;
pub use work::Fetching;
pub use work_folder::WorkFolder;

use crate::files::extension;
use crate::model::{Error, IoContext, Result};

impl Enrolment {
    /// In a folder, none of `not_students` is taken for a student.
    pub fn read(source: &Path, not_students: &[PathBuf]) -> Result<Self> {
        let mut enrolment = match (source.metadata().reading(source)?.is_dir(), extension(source).as_str()) {
            (true, _) => listing::of_folder(source, not_students)?,
            (_, "zip") => listing::of_zip(source)?,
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
