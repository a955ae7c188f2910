//! The students of a class, and where the work of each is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Archive;
use super::git::Deadline;
use super::ungraded::Ungraded;
use crate::model::class::Student;

pub struct Enrolment {
    /// Sorted by id.
    pub members: Vec<Member>,
    pub warnings: Vec<String>,
}

pub enum Part {
    File(PathBuf),
    Zipped(Arc<Archive>, usize),
}

/// Where one student's work is.
pub enum Origin {
    Nowhere(Ungraded),
    Path(PathBuf),
    Url(String),
    /// Files to gather into a folder, each under its name there.
    Parts(Vec<(Part, PathBuf)>),
}

pub struct Member {
    /// Without a result yet.
    pub student: Student,
    pub origin: Origin,
    pub exceptions: Exceptions,
}

/// What a roster sets for one student, in place of the flags of the same names.
#[derive(Default)]
pub struct Exceptions {
    pub before: Option<Deadline>,
    pub entry: Option<PathBuf>,
}

impl Member {
    pub fn path(&self) -> Option<&Path> {
        if let Origin::Path(path) = &self.origin { Some(path) } else { None }
    }
}
