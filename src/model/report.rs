//! The result of grading one submission. Its JSON form is `judge/run/1`.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Explanation, SandboxLevel, Score, Style, Verdict};

pub const RUN_SCHEMA: &str = "judge/run/1";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub schema: String,
    pub problem: ProblemSummary,
    pub submission: SubmissionSummary,
    pub sandbox: SandboxSummary,
    pub verdict: Verdict,
    /// `None` after a judge error: ungraded is not zero.
    pub score: Option<Score>,
    pub max_score: Score,
    /// Set when `--fail-fast` left cases unrun that might have earned points.
    pub score_is_lower_bound: bool,
    /// Why the judge could not judge.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub compile: CompileSummary,
    /// Advice about the submission as a whole.
    pub notes: Vec<String>,
    pub groups: Vec<GroupReport>,
    pub cases: Vec<CaseReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProblemSummary {
    pub id: String,
    pub title: String,
    /// `builtin`, or the problem's folder.
    pub source: String,
    pub suite_digest: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubmissionSummary {
    pub path: String,
    pub language: String,
    pub style: Style,
    /// The file of a folder that holds the function or the program's start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// For the page that shows the code. No JSON report carries it.
    #[serde(skip)]
    pub sources: Vec<SourceFile>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SandboxSummary {
    pub level: SandboxLevel,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CompileSummary {
    pub ok: bool,
    pub log: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupReport {
    pub name: String,
    pub verdict: Verdict,
    pub score: Option<Score>,
    pub max_score: Score,
    pub hidden: bool,
    pub time_limit_ms: u64,
    pub memory_limit_kib: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseReport {
    pub name: String,
    pub group: String,
    pub verdict: Verdict,
    pub score: Option<Score>,
    pub max_score: Score,
    pub hidden: bool,
    /// `None` for a hidden case in the student's view.
    #[serde(flatten)]
    pub detail: Option<CaseDetail>,
}

/// Everything about a case that could give its input away.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseDetail {
    pub cpu_ms: u64,
    pub wall_ms: u64,
    pub memory_kib: u64,
    /// These figures come from a runtime that was already started, and leave its start out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub warm: bool,
    pub input: Json,
    pub expected: Json,
    pub actual: Json,
    pub message: String,
    /// What the submission printed besides its answer.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub log: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub diff: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub drawing: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// The command that runs this case alone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rerun: String,
    /// The command that shrinks this failure.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stress: String,
}

impl Report {
    pub fn has_warm_figures(&self) -> bool {
        self.cases.iter().filter_map(|case| case.detail.as_ref()).any(|detail| detail.warm)
    }

    /// The student's view: a hidden case keeps only its name, verdict and points.
    pub fn redacted(mut self) -> Self {
        for case in self.cases.iter_mut().filter(|case| case.hidden) {
            case.detail = None;
        }
        if self.error.is_some() && self.cases.iter().any(|case| case.hidden) {
            self.error = Some("the judge could not grade this submission; the full report says why".into());
        }
        self
    }
}
