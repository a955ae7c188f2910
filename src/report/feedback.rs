//! The pieces of the text report, without colour, for the formats that other services show.

use super::text;
use crate::model::assignment::AssignedProblem;
use crate::model::class::{Header, ProblemResult, Status, Student};
use crate::model::report::{CaseReport, Report};
use crate::model::text::{cut, printable};
use crate::model::{Score, Verdict};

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

/// For whoever cannot pass a flag, and can only hand the work in again.
pub const HAND_IN_ONE: &str = "Remove the files that are not to be graded, and hand the work in again.";

/// One problem of an assignment, with a student's result on it.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub assigned: &'a AssignedProblem,
    pub result: &'a ProblemResult,
}

impl<'a> Part<'a> {
    pub fn all(student: &'a Student, header: &'a Header) -> impl Iterator<Item = Self> {
        header.rules.problems.iter().zip(&student.problems).map(|(assigned, result)| Self { assigned, result })
    }

    pub fn report(self) -> Option<&'a Report> {
        self.result.report.as_ref()
    }

    /// Why it has no report.
    pub fn absence(self) -> String {
        let reason = bounded(self.result.reason.as_deref().unwrap_or_default());
        match self.result.status {
            Status::Missing => format!("Missing: {reason}"),
            Status::Ambiguous => format!("Not graded: {reason}\n{HAND_IN_ONE}"),
            _ => format!("Not graded: {reason}"),
        }
    }

    /// Its report as `whole` gives it, or why it has none.
    pub fn text(self) -> String {
        self.report()
            .map_or_else(|| format!("{}\n\n{}\n", printable(&self.assigned.problem.title), self.absence()), whole)
    }
}

/// A line for each problem, and the score last.
pub fn arithmetic(student: &Student, header: &Header) -> String {
    let steps: Vec<_> = student.arithmetic(header).into_iter().map(|it| (printable(&it.label), it.amount)).collect();
    let width = steps.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    steps.iter().map(|(label, amount)| format!("  {label:width$}  {amount:>14}\n")).collect()
}

/// The score on an assignment, in one line that holds no one else's words.
pub fn total(student: &Student, header: &Header) -> String {
    student.score.map_or("not graded".into(), |score| format!("score {score} / {}", header.max_score))
}

/// A service needs a number for whatever was handed in, even if that holds none of the problems.
pub fn for_service(student: &Student) -> Option<Score> {
    student.score.or((student.status == Status::Missing).then(Score::default))
}
