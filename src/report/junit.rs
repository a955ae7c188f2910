//! JUnit XML: a suite for each group, with the score among the properties.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Property, TestCase, TestCaseStatus, TestSuite};

use super::feedback::{self, Part};
use crate::model::class::{Header, Status, Student};
use crate::model::report::{CaseReport, GroupReport, Report};
use crate::model::text::{cut, printable};
use crate::model::{Score, Verdict};

/// GitLab refuses a file of 30 MB, so once the failures' texts come to this much, the rest have their verdict alone.
const MOST_DETAILED_BYTES: usize = 4 << 20;

/// XML has no way to write most control characters, or the last two of the first plane.
pub fn xml_text(text: &str) -> String {
    printable(text).replace('\u{fffe}', "\\u{fffe}").replace('\u{ffff}', "\\u{ffff}")
}

pub fn status(verdict: Verdict) -> TestCaseStatus {
    match verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        Verdict::JudgeError => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    }
}

pub fn document(report: &quick_junit::Report) -> String {
    report.to_string().expect("writing text to memory cannot fail")
}

fn wall_time<'a>(cases: impl IntoIterator<Item = &'a CaseReport>) -> Duration {
    Duration::from_millis(cases.into_iter().filter_map(|case| case.detail.as_ref()).map(|detail| detail.wall_ms).sum())
}

/// Only a suite may have properties, so each one repeats the total.
fn properties(report: &Report, group: &GroupReport) -> impl Iterator<Item = Property> {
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
    properties.into_iter().filter_map(|(name, value)| Some(Property::new(name, xml_text(&value?))))
}

fn test_case(report: &Report, case: &CaseReport, room: &mut usize) -> TestCase {
    let message =
        case.detail.as_ref().map(|detail| detail.message.as_str()).filter(|text| *room > 0 && !text.is_empty());
    let body = xml_text(&match case.verdict {
        Verdict::Accepted => String::new(),
        _ if *room == 0 => case.verdict.in_words().to_owned(),
        Verdict::CompileError | Verdict::JudgeError => feedback::obstacle(report).unwrap_or_default(),
        _ => feedback::case(case),
    });
    *room = room.saturating_sub(body.len());
    let mut status = status(case.verdict);
    status.set_message(xml_text(&cut(message.unwrap_or(case.verdict.in_words()), 500))).set_description(body);
    if case.verdict != Verdict::Skipped {
        status.set_type(case.verdict.to_string());
    }
    let mut test = TestCase::new(xml_text(&case.name), status);
    test.set_classname(xml_text(&format!("{}.{}", report.problem.id, case.group))).set_time(wall_time([case]));
    test
}

/// One for each group, with `prefix` before its name.
fn suites(report: &Report, prefix: &str, room: &mut usize) -> Vec<TestSuite> {
    let suite = |group: &GroupReport| {
        let cases = report.cases.iter().filter(|case| case.group == group.name);
        let mut suite = TestSuite::new(xml_text(&format!("{prefix}{}", group.name)));
        suite.set_time(wall_time(cases.clone())).add_properties(properties(report, group));
        suite.add_test_cases(cases.map(|case| test_case(report, case, room)));
        suite
    };
    report.groups.iter().map(suite).collect()
}

pub fn render(report: &Report) -> String {
    let mut all = quick_junit::Report::new(xml_text(&report.problem.id));
    all.add_test_suites(suites(report, "", &mut { MOST_DETAILED_BYTES }));
    document(all.set_time(wall_time(&report.cases)))
}

/// A problem with no report is a suite of one case.
fn absent(part: Part<'_>) -> TestSuite {
    let id = xml_text(&part.result.id);
    let mut status =
        status(if part.result.status == Status::Missing { Verdict::WrongAnswer } else { Verdict::JudgeError });
    status.set_message(part.result.status.to_string()).set_description(xml_text(&part.absence()));
    let (mut suite, mut case) = (TestSuite::new(&id), TestCase::new(&id, status));
    case.set_classname(&id);
    suite.add_test_case(case);
    suite
}

pub fn render_assignment(student: &Student, header: &Header) -> String {
    let (mut all, mut room) = (quick_junit::Report::new(xml_text(&header.problem.id)), MOST_DETAILED_BYTES);
    let totals = [("assignment_score", student.score), ("assignment_max_score", Some(header.max_score))];
    for part in Part::all(student, header) {
        let own = part.report().map(|report| suites(report, &format!("{}.", part.result.id), &mut room));
        for mut suite in own.unwrap_or_else(|| vec![absent(part)]) {
            suite.add_properties(
                totals.iter().filter_map(|(name, score)| Some(Property::new(*name, (*score)?.to_string()))),
            );
            all.add_test_suite(suite);
        }
    }
    document(&all)
}
