//! Gradescope's `results.json`.

use serde_json::{Value as Json, json};

use super::feedback;
use crate::model::report::{CaseReport, Report};
use crate::model::text::printable;
use crate::model::{Redacted, Verdict};

const FAILURES_DETAILED: usize = 200;

fn test(case: &CaseReport, is_detailed: bool) -> Json {
    json!({
        "name": printable(&case.name),
        "name_format": "text",
        "score": case.score,
        "max_score": case.max_score,
        "status": if case.verdict == Verdict::Accepted { "passed" } else { "failed" },
        "output": if is_detailed { feedback::case(case) } else { case.verdict.in_words().into() },
        "output_format": "text",
        "visibility": "visible",
    })
}

pub fn render(report: &Redacted<Report>) -> String {
    let output = feedback::obstacle(report).filter(|_| report.verdict == Verdict::JudgeError);
    let mut results = json!({
        "output": feedback::whole(report) + &output.unwrap_or_default(),
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"verdict": report.verdict, "suite_digest": report.problem.suite_digest},
    });
    // Given tests and no score, Gradescope would add the tests up.
    if let Some(score) = report.score {
        let mut failed = 0;
        let tests = report.cases.iter().map(|case| {
            let has_detail = case.verdict.is_failed_run() && case.detail.is_some();
            failed += usize::from(has_detail);
            test(case, has_detail && failed <= FAILURES_DETAILED)
        });
        results["score"] = json!(score);
        results["tests"] = tests.collect();
    }
    format!("{results:#}\n")
}
