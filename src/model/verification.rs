//! What checking a problem found. Its JSON form is `judge/verify/1`.

use serde::Serialize;

use super::report::ProblemSummary;
use super::{Score, Verdict};

pub const VERIFY_SCHEMA: &str = "judge/verify/1";

#[derive(Serialize)]
pub struct Verification {
    pub schema: &'static str,
    pub problem: ProblemSummary,
    /// Whether there is no fault.
    pub holds: bool,
    pub cases: CaseCounts,
    pub groups: Vec<String>,
    pub submissions: Vec<KnownResult>,
    /// One for each distinct time limit.
    pub time: Vec<TimeMargin>,
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct CaseCounts {
    pub total: usize,
    /// Those that a validator accepted.
    pub valid: usize,
    pub distinct: usize,
    /// Stored answers that the reference solver agreed with.
    pub confirmed: usize,
}

#[derive(Default, Serialize)]
pub struct KnownResult {
    /// Below `submissions/`.
    pub path: String,
    pub filed: String,
    /// Why it was not run.
    pub skipped: Option<String>,
    pub agrees: Option<bool>,
    pub verdict: Option<Verdict>,
    pub score: Option<Score>,
    /// One for each of the verification's groups.
    pub groups: Vec<Verdict>,
    /// Its slowest case.
    pub cpu_ms: Option<u64>,
    /// Set when it passes every case but this one.
    pub caught_only_by: Option<String>,
}

#[derive(Serialize)]
pub struct TimeMargin {
    pub groups: Vec<String>,
    pub limit_ms: u64,
    pub slowest_accepted: Option<TimedRun>,
    pub fastest_too_slow: Option<TimedRun>,
    pub suggested_limit_ms: Option<u64>,
}

#[derive(Clone, Serialize)]
pub struct TimedRun {
    pub submission: String,
    pub case: String,
    pub cpu_ms: u64,
    /// It had not finished by then.
    pub stopped: bool,
}
