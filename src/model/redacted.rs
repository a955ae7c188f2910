//! The student's view of a result, with nothing that could give a hidden case away.

use std::ops::Deref;

use super::class::Student;
use super::report::Report;

/// A result that a student may see. Only this file can make one, so a renderer that takes one cannot leak.
pub struct Redacted<T>(T);

impl<T> Deref for Redacted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl Report {
    /// The student's view: a hidden case keeps only its name, verdict and points.
    pub fn redacted(mut self) -> Redacted<Self> {
        for case in self.cases.iter_mut().filter(|case| case.hidden) {
            case.detail = None;
        }
        if self.error.is_some() && self.cases.iter().any(|case| case.hidden) {
            self.error = Some("the judge could not grade this submission; the full report says why".into());
        }
        Redacted(self)
    }
}

impl Student {
    pub fn redacted(mut self) -> Redacted<Self> {
        Redacted(match self.report.take() {
            Some(report) => self.with_report(report.redacted().0),
            None => self,
        })
    }
}
