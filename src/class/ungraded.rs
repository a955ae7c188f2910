//! The status of a student who gets no report.

use crate::model::Error;
use crate::model::class::Status;

/// Why a student has no report.
#[derive(Clone, Debug)]
pub struct Ungraded {
    pub status: Status,
    pub reason: String,
}

impl Ungraded {
    pub fn missing(reason: impl Into<String>) -> Self {
        Self { status: Status::Missing, reason: reason.into() }
    }

    pub fn ambiguous(reason: impl Into<String>) -> Self {
        Self { status: Status::Ambiguous, reason: reason.into() }
    }

    pub fn error(reason: impl Into<String>) -> Self {
        Self { status: Status::Error, reason: reason.into() }
    }
}

impl From<Error> for Ungraded {
    fn from(error: Error) -> Self {
        Self::error(error.to_string())
    }
}
