//! Classroom 50's `result.json`. Its points are whole numbers, so a test there is a group here, or a problem of an
//! assignment.

use std::time::SystemTime;

use serde_json::{Value as Json, json};

use super::feedback::{self, Part};
use crate::model::class::{Header, Student};
use crate::model::report::{GroupReport, Report};
use crate::model::text::printable;
use crate::model::{Redacted, Score, Verdict};

/// Both figures rounded down, and never into full marks.
fn whole(score: Score, full: Score) -> (u64, u64) {
    let (points, most) = (score.as_f64() as u64, full.as_f64() as u64);
    (if score < full { points.min(most.saturating_sub(1)) } else { points }, most)
}

fn test(report: &Report, group: &GroupReport) -> Option<Json> {
    let (score, max_score) = whole(group.score?, group.max_score);
    let failed = report.cases.iter().filter(|case| case.group == group.name && case.verdict != Verdict::Accepted);
    let output: String = failed.map(|case| format!("{} {}\n", case.verdict, case.name)).collect();
    Some(json!({
        "test-name": printable(&group.name),
        "passed": group.verdict == Verdict::Accepted,
        "score": score,
        "max-score": max_score,
        "output": feedback::bounded(&output),
    }))
}

pub fn render(report: &Redacted<Report>) -> String {
    result(report.score, report.max_score, report.groups.iter().filter_map(|group| test(report, group)).collect())
}

pub fn render_assignment(student: &Redacted<Student>, header: &Header) -> String {
    let test = |part: Part<'_>| {
        let (score, max_score) = whole(part.result.points.unwrap_or_default(), part.assigned.points);
        json!({
            "test-name": printable(&part.assigned.problem.title),
            "passed": part.report().is_some_and(|report| report.verdict == Verdict::Accepted),
            "score": score,
            "max-score": max_score,
            "output": feedback::bounded(&part.text()),
        })
    };
    result(feedback::for_service(student), header.max_score, Part::all(student, header).map(test).collect())
}

/// The fields that say whose it is come from the environment of Classroom 50's runner.
fn result(points: Option<Score>, full: Score, tests: Vec<Json>) -> String {
    let first =
        |names: &[&str]| names.iter().find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    let text = |names: &[&str]| first(names).unwrap_or_default();
    let mut result = json!({
        "schema": "classroom50/result/v1",
        "classroom": text(&["CLASSROOM"]),
        "assignment": text(&["ASSIGNMENT"]),
        "assignment_type": first(&["ASSIGNMENT_TYPE"]).unwrap_or_else(|| "individual".into()),
        "owner": text(&["OWNER", "USERNAME"]),
        "submission": text(&["SUBMISSION_TAG"]),
        "commit": text(&["COMMIT_URL"]),
        "release": text(&["RELEASE_URL"]),
        "review": text(&["REVIEW_URL", "COMMIT_URL"]),
        "datetime": humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
    });
    let (score, max_score) = whole(points.unwrap_or_default(), full);
    if points.is_some() {
        result["score"] = score.into();
    }
    result["max-score"] = max_score.into();
    result["tests"] = tests.into_iter().filter(|_| points.is_some()).collect();
    format!("{result:#}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_points_are_full_only_for_full_marks() {
        let rounded = |score: f64, full: f64| whole(score.into(), full.into());
        assert_eq!(rounded(99.99, 100.0), (99, 100));
        assert_eq!(rounded(12.5, 12.5), (12, 12));
        assert_eq!(rounded(12.25, 12.5), (11, 12));
        assert_eq!(rounded(0.0, 0.5), (0, 0));
    }
}
