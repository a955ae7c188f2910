//! Classroom 50's `result.json`. Its points are whole numbers, so a test there is a group here.

use std::time::SystemTime;

use serde_json::{Value as Json, json};

use super::feedback;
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

/// `variable` looks up what Classroom 50's runner puts in the environment.
pub fn render(report: &Redacted<Report>, variable: impl Fn(&str) -> Option<String>, now: SystemTime) -> String {
    let first = |names: &[&str]| names.iter().find_map(|name| variable(name).filter(|value| !value.is_empty()));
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
        "datetime": humantime::format_rfc3339_seconds(now).to_string(),
    });
    let (score, max_score) = whole(report.score.unwrap_or_default(), report.max_score);
    if report.score.is_some() {
        result["score"] = score.into();
    }
    result["max-score"] = max_score.into();
    result["tests"] =
        report.score.iter().flat_map(|_| &report.groups).filter_map(|group| test(report, group)).collect();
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
