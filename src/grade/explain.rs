//! Adds the problem's explanation to the cases that failed. It never changes a grade.

use super::Grader;
use crate::model::Result;
use crate::model::report::Report;

/// An explainer that is a program runs for this many visible failures, and for the first of each verdict.
const MOST_EXPLAINED: usize = 10;

impl Grader<'_> {
    /// Stops at the explainer's first failure, and leaves the report whole.
    pub fn explain(&self, report: &mut Report) -> Result<()> {
        let Some(explainer) = &self.problem.explainer else { return Ok(()) };
        let mut explained = Vec::new();
        for (case, result) in self.suite.cases.iter().zip(&mut report.cases) {
            let has_room = explained.len() < MOST_EXPLAINED || !explained.contains(&result.verdict);
            let is_due = result.verdict.is_failed_run() && (explainer.is_instant() || (has_room && !result.hidden));
            if let Some(detail) = result.detail.as_mut().filter(|_| is_due) {
                detail.explanation = Some(explainer.explain(&case.input.load(self.problem)?)?);
                explained.push(result.verdict);
            }
        }
        Ok(())
    }
}
