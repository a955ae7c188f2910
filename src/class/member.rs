//! The students of a class, and where the work of each is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Archive;
use super::deadline::Deadline;
use super::ungraded::Ungraded;
use crate::files::time::TypedTime;
use crate::model::class::Student;

pub struct Enrolment {
    /// Sorted by id.
    pub members: Vec<Member>,
    pub warnings: Vec<String>,
}

#[derive(Clone)]
pub enum Part {
    File(PathBuf),
    Zipped(Arc<Archive>, usize),
}

/// Where one student's work is.
#[derive(Clone)]
pub enum Origin {
    Nowhere(Ungraded),
    Path(PathBuf),
    Url(String),
    /// Files to gather into a folder, each under its name there.
    Parts(Vec<(Part, PathBuf)>),
}

#[derive(Clone)]
pub struct Member {
    /// Without a result yet.
    pub student: Student,
    pub origin: Origin,
    pub exceptions: Exceptions,
    pub handed_in: HandedIn,
    /// Members of one team have the same origin, and share one result.
    pub team: Option<String>,
}

/// When the work came in, by the service's own record.
#[derive(Clone, Debug, Default)]
pub enum HandedIn {
    #[default]
    Unrecorded,
    /// A time that names no zone is in the course's.
    At(TypedTime),
    /// Canvas's download says whether work was late by Canvas's own due date, but not by how much.
    Marked { is_late: bool },
}

/// What a roster sets for one student, in place of the flags of the same names.
#[derive(Clone, Default)]
pub struct Exceptions {
    pub before: Option<Deadline>,
    pub entry: Option<PathBuf>,
}

impl Member {
    pub fn new(student: Student, origin: Origin) -> Self {
        Self { student, origin, exceptions: Exceptions::default(), handed_in: HandedIn::Unrecorded, team: None }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Origin::Path(path) = &self.origin { Some(path) } else { None }
    }
}
