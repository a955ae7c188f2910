//! Gradescope's `results.json`.

use serde_json::{Value as Json, json};

use super::feedback::{self, HAND_IN_ONE, Part};
use crate::model::class::{Header, Student};
use crate::model::report::{CaseReport, Report};
use crate::model::text::{joined, printable};
use crate::model::{EntryError, Error, Redacted, Score, Verdict};

const FAILURES_DETAILED: usize = 200;

/// A test for each case. `prefix` starts its name, and its points are multiplied by `scale`.
fn tests(report: &Report, prefix: &str, scale: f64, hidden_visibility: &str) -> Vec<Json> {
    let scaled =
        |score: Score| if scale == 1.0 { json!(score) } else { json!((score.as_f64() * scale * 1e4).round() / 1e4) };
    let mut failed = 0;
    let test = |case: &CaseReport| {
        let has_detail = case.verdict.is_failed_run() && case.detail.is_some();
        failed += usize::from(has_detail);
        json!({
            "name": printable(&format!("{prefix}{}", case.name)),
            "name_format": "text",
            "score": case.score.map(scaled),
            "max_score": scaled(case.max_score),
            "status": if case.verdict == Verdict::Accepted { "passed" } else { "failed" },
            "output": if has_detail && failed <= FAILURES_DETAILED { feedback::case(case) } else { case.verdict.in_words().into() },
            "output_format": "text",
            "visibility": if case.hidden { hidden_visibility } else { "visible" },
        })
    };
    report.cases.iter().map(test).collect()
}

/// Gradescope requires `score` or `tests`, and would add the tests up. So with no score, the list is empty.
fn results(output: &str, score: Option<Score>, tests: Vec<Json>, extra_data: Json) -> String {
    let mut results = json!({
        "output": output,
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": extra_data,
    });
    if let Some(score) = score {
        results["score"] = json!(score);
    }
    results["tests"] = tests.into_iter().filter(|_| score.is_some()).collect();
    format!("{results:#}\n")
}

fn judge_error(report: &Report) -> String {
    feedback::obstacle(report).filter(|_| report.verdict == Verdict::JudgeError).unwrap_or_default()
}

pub fn render(report: &Redacted<Report>) -> String {
    let extra_data = json!({"verdict": report.verdict, "suite_digest": report.problem.suite_digest});
    results(
        &(feedback::whole(report) + &judge_error(report)),
        report.score,
        tests(report, "", 1.0, "visible"),
        extra_data,
    )
}

/// For an upload in which no file, or more than one, could be the solution.
pub fn ungraded(error: &Error) -> String {
    let advice = match error.entry {
        Some(EntryError::SeveralSolutions) => HAND_IN_ONE,
        _ => "Check the names of the files, and hand the work in again.",
    };
    results(&format!("Not graded: {}\n{advice}", feedback::bounded(&error.cause)), None, Vec::new(), json!({}))
}

/// The report as it would be with no hidden group, so that its text says nothing of how those went.
fn visible_part(report: &Report) -> Report {
    let mut visible = report.clone();
    visible.cases.retain(|case| !case.hidden);
    visible.groups.retain(|group| !group.hidden);
    let sum = |scores: Vec<Score>| Score::from(scores.into_iter().map(Score::as_f64).sum::<f64>());
    visible.max_score = sum(visible.groups.iter().map(|group| group.max_score).collect());
    visible.score = report.score.map(|_| sum(visible.groups.iter().flat_map(|group| group.score).collect()));
    if report.compile.ok && report.score.is_some() {
        let failure = visible.cases.iter().map(|case| case.verdict).find(|verdict| verdict.is_failure());
        visible.verdict = failure.unwrap_or(Verdict::Accepted);
        visible.notes.retain(|_| failure.is_some());
    }
    visible
}

/// Hidden cases are held until the due date, and until then Gradescope shows no total.
pub fn render_assignment(student: &Redacted<Student>, header: &Header) -> String {
    let has_hidden = |report: &Report| report.cases.iter().any(|case| case.hidden);
    let text = |part: Part<'_>| match part.report() {
        Some(report) if has_hidden(report) => {
            let visible = visible_part(report);
            let shown = match visible.cases.is_empty() && report.compile.ok && report.score.is_some() {
                true => printable(&report.problem.title) + "\n",
                false => feedback::whole(&visible) + &judge_error(report),
            };
            shown + "\nThat leaves out the hidden cases, whose results are shown after the due date.\n"
        }
        Some(report) => feedback::whole(report) + &judge_error(report),
        None => part.text(),
    };
    let own_tests = |part: Part<'_>| match part.report() {
        Some(report) => {
            let scale = part.assigned.points.as_f64() / report.max_score.as_f64().max(0.01);
            tests(report, &format!("{}: ", part.result.id), scale, "after_due_date")
        }
        None => vec![json!({
            "name": printable(&part.result.id),
            "name_format": "text",
            "score": part.result.points.unwrap_or_default(),
            "max_score": part.assigned.points,
            "status": "failed",
            "output": part.absence(),
            "output_format": "text",
            "visibility": "visible",
        })],
    };
    let is_held = Part::all(student, header).flat_map(Part::report).any(has_hidden);
    let total = (!is_held).then(|| feedback::arithmetic(student, header));
    let output = joined(Part::all(student, header).map(text).chain(total), "\n");
    let extra_data = json!({"suite_digest": header.problem.suite_digest});
    results(
        &output,
        feedback::for_service(student),
        Part::all(student, header).flat_map(own_tests).collect(),
        extra_data,
    )
}
