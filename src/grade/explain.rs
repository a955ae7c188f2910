//! Adds the problem's explanation to the cases that failed. It never changes a grade.

use super::suite::Suite;
use crate::model::report::Report;
use crate::model::{Cancel, Result};

/// An explainer that is a program runs for this many visible failures, and for the first of each verdict.
const MOST_EXPLAINED: usize = 10;

/// Stops at the explainer's first failure, and leaves the report whole.
pub fn explain(suite: &Suite, report: &mut Report, cancel: &Cancel) -> Result<()> {
    let (Some(explainer), jury) = (&suite.problem().explainer, suite.jury()) else { return Ok(()) };
    let mut explained = Vec::new();
    for (case, result) in suite.cases().iter().zip(&mut report.cases) {
        let has_room = explained.len() < MOST_EXPLAINED || !explained.contains(&result.verdict);
        let is_due = result.verdict.is_failed_run() && (explainer.builtin().is_some() || (has_room && !result.hidden));
        if let Some(detail) = result.detail.as_mut().filter(|_| is_due) {
            detail.explanation = jury.explain(&jury.load_input(&case.input, cancel)?, cancel)?;
            explained.push(result.verdict);
        }
    }
    Ok(())
}
