//! What the folder that a submission is filed in promises.

use crate::model::Verdict::{self, CompileError, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::model::report::Report;
use crate::problem::{Filing, Problem};

pub const TOO_SLOW: &str = "time_limit_exceeded";
pub const PARTIAL: &str = "partially_accepted";
const ANY_FAILURE: &[Verdict] = &[WrongAnswer, TimeLimit, RuntimeError, MemoryLimit, OutputLimit];

/// Each folder, and the failures that belong in it.
pub const FOLDERS: [(&str, &[Verdict]); 10] = [
    ("accepted", &[]),
    ("wrong_answer", &[WrongAnswer]),
    (TOO_SLOW, &[TimeLimit]),
    ("run_time_error", &[RuntimeError, MemoryLimit, OutputLimit]),
    ("memory_limit_exceeded", &[MemoryLimit]),
    ("output_limit_exceeded", &[OutputLimit]),
    ("compile_error", &[CompileError]),
    ("brute_force", &[TimeLimit, RuntimeError, MemoryLimit]),
    ("rejected", ANY_FAILURE),
    (PARTIAL, ANY_FAILURE),
];

pub fn failures_of(folder: &str) -> Option<&'static [Verdict]> {
    FOLDERS.iter().find(|(name, _)| *name == folder).map(|(_, failures)| *failures)
}

pub fn agrees(folder: &str, report: &Report, problem: &Problem) -> bool {
    let wanted = failures_of(folder).unwrap_or_default();
    let mut failures = report.cases.iter().map(|case| case.verdict).filter(|verdict| verdict.is_failure());
    let is_full = report.score == Some(report.max_score);
    match problem.verify_rules.filing {
        _ if folder == PARTIAL => !is_full && report.score > Some(Default::default()),
        _ if wanted.is_empty() => {
            report.verdict == Verdict::Accepted && (is_full || problem.verify_rules.accepts_partial_score)
        }
        Filing::EveryFailure => report.verdict.is_failure() && failures.all(|verdict| wanted.contains(&verdict)),
        Filing::Lenient if folder == TOO_SLOW && report.verdict == WrongAnswer => {
            failures.any(|verdict| verdict == TimeLimit)
        }
        Filing::Lenient if folder == "run_time_error" => failures.any(|verdict| wanted.contains(&verdict)),
        _ => wanted.contains(&report.verdict),
    }
}
