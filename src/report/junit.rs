//! JUnit XML: a suite for each group, with the score among the properties.

use super::feedback;
use crate::model::report::{CaseReport, GroupReport, Report};
use crate::model::text::{cut, printable};
use crate::model::{Score, Verdict};

/// GitLab refuses a file of 30 MB, so past this size a failure has its verdict alone.
const MOST_DETAILED_BYTES: usize = 16 << 20;

/// XML has no way to write most control characters, or the last two of the first plane.
fn content(text: &str) -> String {
    let escapes = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('\u{fffe}', "\\u{fffe}"), ('\u{ffff}', "\\u{ffff}")];
    escapes.iter().fold(printable(text), |text, (character, escape)| text.replace(*character, escape))
}

fn attribute(text: &str) -> String {
    format!("\"{}\"", content(text).replace('"', "&quot;").replace('\n', "&#10;").replace('\t', "&#9;"))
}

fn seconds(cases: &[&CaseReport]) -> String {
    let milliseconds: u64 = cases.iter().filter_map(|case| case.detail.as_ref()).map(|detail| detail.wall_ms).sum();
    format!("time=\"{:.3}\"", milliseconds as f64 / 1000.0)
}

/// The element that says what went wrong.
fn element(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Accepted => None,
        Verdict::Skipped => Some("skipped"),
        Verdict::JudgeError => Some("error"),
        _ => Some("failure"),
    }
}

fn totals(name: &str, cases: &[&CaseReport]) -> String {
    let [failures, errors, skipped] = ["failure", "error", "skipped"]
        .map(|kind| cases.iter().filter(|case| element(case.verdict) == Some(kind)).count());
    let (name, tests, time) = (attribute(name), cases.len(), seconds(cases));
    format!(r#"name={name} tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}" {time}"#)
}

/// Only a suite may have properties, so each one repeats the total.
fn properties(report: &Report, group: &GroupReport) -> String {
    let figure = |score: Option<Score>| score.map(|score| score.to_string());
    let properties = [
        ("verdict", Some(report.verdict.to_string())),
        ("score", figure(report.score)),
        ("max_score", figure(Some(report.max_score))),
        ("score_is_lower_bound", report.score_is_lower_bound.then(|| "true".into())),
        ("group_score", figure(report.score.and(group.score))),
        ("group_max_score", figure(Some(group.max_score))),
        ("suite_digest", Some(report.problem.suite_digest.clone())),
    ];
    let line = |(name, value): (&str, Option<String>)| {
        Some(format!("      <property name=\"{name}\" value={}/>\n", attribute(&value?)))
    };
    format!("    <properties>\n{}    </properties>\n", properties.into_iter().filter_map(line).collect::<String>())
}

fn test_case(report: &Report, case: &CaseReport, has_room: bool) -> String {
    let class = attribute(&format!("{}.{}", report.problem.id, case.group));
    let start = format!("    <testcase classname={class} name={} {}", attribute(&case.name), seconds(&[case]));
    let Some(element) = element(case.verdict) else { return start + "/>\n" };
    let message =
        case.detail.as_ref().map(|detail| detail.message.as_str()).filter(|text| has_room && !text.is_empty());
    let message = attribute(&cut(message.unwrap_or(case.verdict.in_words()), 500));
    let body = match case.verdict {
        _ if !has_room => case.verdict.in_words().to_owned(),
        Verdict::CompileError | Verdict::JudgeError => feedback::obstacle(report).unwrap_or_default(),
        _ => feedback::case(case),
    };
    let kind = if element == "skipped" { String::new() } else { format!(" type=\"{}\"", case.verdict) };
    format!("{start}>\n      <{element}{kind} message={message}>{}</{element}>\n    </testcase>\n", content(&body))
}

pub fn render(report: &Report) -> String {
    let all: Vec<_> = report.cases.iter().collect();
    let mut xml =
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", totals(&report.problem.id, &all));
    for group in &report.groups {
        let cases: Vec<_> = report.cases.iter().filter(|case| case.group == group.name).collect();
        xml += &format!("  <testsuite {}>\n{}", totals(&group.name, &cases), properties(report, group));
        for case in cases {
            xml += &test_case(report, case, xml.len() < MOST_DETAILED_BYTES);
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
