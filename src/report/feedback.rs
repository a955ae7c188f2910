//! The pieces of the text report, without colour, for the formats that other services show.

use super::text;
use crate::model::Verdict;
use crate::model::report::{CaseReport, Report};
use crate::model::text::{cut, printable};

const LARGEST_PIECE: usize = 8 << 10;

fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

/// The commands name paths on the machine that graded, which the reader does not have.
fn without_commands(mut case: CaseReport) -> CaseReport {
    if let Some(detail) = &mut case.detail {
        (detail.rerun, detail.stress) = Default::default();
    }
    case
}

pub fn whole(report: &Report) -> String {
    let mut report = report.clone();
    report.cases = report.cases.into_iter().map(without_commands).collect();
    plain(&text::render(&report))
}

/// The verdict and the score, in one line that holds no one else's words.
pub fn conclusion(report: &Report) -> String {
    plain(&text::conclusion(report))
}

pub fn case(case: &CaseReport) -> String {
    cut(&plain(&text::case_section(&without_commands(case.clone()), "")), LARGEST_PIECE)
}

pub fn bounded(text: &str) -> String {
    cut(&printable(text), LARGEST_PIECE)
}

/// Why no case counts: the compiler's words with their hints, or the judge's own failure.
pub fn obstacle(report: &Report) -> Option<String> {
    match report.verdict {
        Verdict::CompileError => {
            let parts = [&report.compile.log].into_iter().chain(&report.notes).filter(|part| !part.is_empty());
            Some(bounded(&parts.map(String::as_str).collect::<Vec<_>>().join("\n\n")))
        }
        Verdict::JudgeError => Some(bounded(report.error.as_deref().unwrap_or("the judge failed"))),
        _ => None,
    }
}

/// The cases that the submission failed, those with something to show first.
pub fn failures(report: &Report) -> Vec<&CaseReport> {
    let mut failed: Vec<_> = report.cases.iter().filter(|case| case.verdict.is_failed_run()).collect();
    failed.sort_by_key(|case| case.detail.is_none());
    failed
}
