//! Holds a known submission's report to what the problem expects of it.

use crate::model::report::{CaseReport, Report};
use crate::model::text::quote;
use crate::problem::Expectation;

/// Scores are reported to the hundredth, and one just short of full marks is rounded down.
const ROUNDING: f64 = 0.01;

/// A case that got a verdict which is not permitted.
pub fn forbidden<'a>(rule: &Expectation, report: &'a Report) -> Option<&'a CaseReport> {
    let is_forbidden =
        |case: &&CaseReport| case.verdict.in_kattis_terms().is_some_and(|it| !rule.permitted.contains(&it));
    report.cases.iter().filter(|case| rule.covers(&case.name)).find(is_forbidden)
}

/// What else is expected and did not happen, in words that follow the submission's name.
pub fn unmet(rule: &Expectation, report: &Report) -> Option<String> {
    let cases: Vec<_> = report.cases.iter().filter(|case| rule.covers(&case.name)).collect();
    let scope = rule.cases.as_ref().map(|cases| format!(" in {}", cases.glob())).unwrap_or_default();
    if cases.is_empty() {
        return Some(format!("has expectations for the cases{scope}, and there are none"));
    }
    if !cases.iter().any(|case| case.verdict.in_kattis_terms().is_some_and(|it| rule.required.contains(&it))) {
        return Some(match cases.iter().any(|case| case.verdict.is_failure()) {
            true => format!("gets no {}{scope}", rule.required.join(" or ")),
            false => format!("passes every case{scope}"),
        });
    }
    let said = || cases.iter().filter_map(|case| case.detail.as_ref()).map(|detail| &detail.message);
    if let Some(message) = rule.message.as_ref().filter(|message| !said().any(|said| said.contains(*message))) {
        return Some(format!("is never told {}{scope}", quote(message)));
    }
    let (least, most) = rule.score?;
    let scores = match &rule.cases {
        Some(glob) if !glob.is_match("secret") => {
            report.groups.iter().filter(|group| glob.is_match(&group.name)).map(|group| group.score).collect()
        }
        _ => vec![report.score],
    };
    if scores.is_empty() {
        return Some(format!("has a `score`{scope}, which is no group"));
    }
    let mut scores = scores.into_iter().map(|score| score.unwrap_or_default().as_f64());
    let outside = scores.find(|score| *score <= least - ROUNDING || *score >= most + ROUNDING / 2.0)?;
    let wanted = if least == most { least.to_string() } else { format!("from {least} to {most}") };
    Some(format!("scores {outside}{scope}, and should score {wanted}"))
}
