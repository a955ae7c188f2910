//! The student's view of a result, with nothing that could give a hidden case away.

use std::ops::Deref;

use super::class::Student;
use super::report::{CaseReport, Report};
use super::verdict::Verdict;

/// What a student is told in place of an error, which may quote a hidden case or a checker's words for staff.
pub(crate) const UNGRADED: &str = "the judge could not grade this submission; the full report says why";

/// A result that a student may see. Only this file can make one, so a renderer that takes one cannot leak.
pub struct Redacted<T>(T);

impl<T> Deref for Redacted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl Report {
    /// The student's view: a hidden case keeps only its name, verdict and points, and no case keeps words for staff.
    pub fn redacted(mut self) -> Redacted<Self> {
        for group in self.groups.iter_mut().filter(|group| group.hidden && group.skip_reason.is_none()) {
            group.skip_reason = group.reason_among(&self.cases).map(Into::into);
        }
        for case in self.cases.iter_mut().filter(|case| case.hidden) {
            case.detail = None;
        }
        let has_words_for_staff = |case: &CaseReport| {
            case.verdict == Verdict::JudgeError && case.detail.as_ref().is_some_and(|it| it.student_message.is_some())
        };
        if self.error.is_some() && self.cases.iter().any(|case| case.hidden || has_words_for_staff(case)) {
            self.error = Some(UNGRADED.into());
        }
        for case in &mut self.cases {
            let Some(detail) = &mut case.detail else { continue };
            if let Some(message) = detail.student_message.take() {
                detail.message = message;
            } else if case.verdict == Verdict::JudgeError && self.error.as_deref() == Some(UNGRADED) {
                detail.message = UNGRADED.into();
            }
        }
        Redacted(self)
    }
}

impl Student {
    pub fn redacted(mut self) -> Redacted<Self> {
        let redact = |report: &mut Option<Report>, reason: &mut Option<String>| {
            if let Some(Redacted(shown)) = report.take().map(Report::redacted) {
                (*reason, *report) = (shown.error.clone(), Some(shown));
            }
        };
        redact(&mut self.report, &mut self.reason);
        let mut problems = std::mem::take(&mut self.problems);
        problems.iter_mut().for_each(|problem| redact(&mut problem.report, &mut problem.reason));
        Redacted(if problems.is_empty() { self } else { self.with_problems(problems) })
    }
}

impl Redacted<Student> {
    /// The student on each problem of an assignment alone.
    pub fn by_problem(&self) -> impl Iterator<Item = Self> {
        self.problems.iter().map(|result| Self(self.for_problem(result.clone())))
    }
}
