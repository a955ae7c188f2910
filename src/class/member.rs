//! The students of a class, and where the work of each is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Archive;
use super::deadline::Deadline;
use super::identity::Identity;
use super::ungraded::Ungraded;
use crate::files::time::TypedTime;
use crate::model::class::{Status, Student};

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

impl Origin {
    /// For work that came in several pieces. If one cannot be read, neither can the whole.
    pub fn add(&mut self, more: Self) {
        match (self, more) {
            (Self::Parts(parts), Self::Parts(more)) => parts.extend(more),
            (own @ Self::Parts(_), fault) => *own = fault,
            _ => {}
        }
    }
}

#[derive(Clone)]
pub struct Member {
    /// Without a result yet.
    pub student: Student,
    pub origin: Origin,
    pub exceptions: Exceptions,
    pub handed_in: HandedIn,
    pub identity: Identity,
    /// The attempts before this one, where a download has several. The oldest is first.
    pub earlier: Vec<Member>,
}

/// When the work came in, by the service's own record.
#[derive(Clone, Debug, Default)]
pub enum HandedIn {
    #[default]
    Unrecorded,
    /// A time that names no zone is in the course's.
    At(TypedTime),
    /// The service has a time, in words that the judge does not know.
    Unreadable(String),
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
        Self {
            student,
            origin,
            exceptions: Exceptions::default(),
            handed_in: HandedIn::Unrecorded,
            identity: Identity::default(),
            earlier: Vec::new(),
        }
    }

    /// Work that cannot be read counts too.
    pub fn has_work(&self) -> bool {
        !matches!(&self.origin, Origin::Nowhere(why) if why.status == Status::Missing || self.student.source.is_empty())
    }

    /// A row of a roster that names no work, and that none was joined to.
    pub fn is_without_work(&self) -> bool {
        self.student.source.is_empty() && matches!(&self.origin, Origin::Nowhere(why) if why.status == Status::Missing)
    }

    pub fn path(&self) -> Option<&Path> {
        if let Origin::Path(path) = &self.origin { Some(path) } else { None }
    }
}
