//! The result of grading one submission. Its JSON form is `judge/run/1`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Explanation, SandboxLevel, Score, Style, Verdict};

pub const RUN_SCHEMA: &str = "judge/run/1";

/// The result of grading one submission. Later releases may add fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    /// The version of this format.
    #[schemars(extend("const" = RUN_SCHEMA))]
    pub schema: String,
    /// What it was graded on.
    pub problem: ProblemSummary,
    /// What was graded.
    pub submission: SubmissionSummary,
    /// The protection that it ran under.
    pub sandbox: SandboxSummary,
    /// A judge error if any case has one, or else the first failure in the suite's order.
    pub verdict: Verdict,
    /// Null after a judge error: ungraded is not zero.
    pub score: Option<Score>,
    /// The points of the cases that were chosen to run.
    pub max_score: Score,
    /// Set when `--fail-fast` or the problem's `give_up_after` left cases unrun that might have earned points.
    pub score_is_lower_bound: bool,
    /// It was the problem's own rule that left them unrun, so the score still counts as a mark.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gave_up: bool,
    /// Why the judge could not judge.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// How building it went.
    pub compile: CompileSummary,
    /// Advice about the submission as a whole.
    pub notes: Vec<String>,
    /// Those that have cases, in order.
    pub groups: Vec<GroupReport>,
    /// In the suite's order.
    pub cases: Vec<CaseReport>,
}

/// The problem that a result is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ProblemSummary {
    /// The name of its folder.
    pub id: String,
    /// Its name for people.
    pub title: String,
    /// `builtin`, or the problem's folder.
    pub source: String,
    /// Covers the cases, points, limits and checker.
    pub suite_digest: String,
}

/// What was graded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SubmissionSummary {
    /// The file, folder or command, as it was given.
    pub path: String,
    /// The language's id, or `command`.
    pub language: String,
    /// Whether it was called or started.
    pub style: Style,
    /// The file of a folder that holds the function or the program's start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// For the page that shows the code. No JSON report carries it.
    #[serde(skip)]
    pub(crate) sources: Vec<SourceFile>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

/// The protection that programs ran under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SandboxSummary {
    /// The strongest that worked, unless it was turned off.
    pub level: SandboxLevel,
}

/// How building a submission went.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CompileSummary {
    /// Whether there was something to run.
    pub ok: bool,
    /// The compiler's errors or warnings.
    pub log: String,
}

/// The result of a group of cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GroupReport {
    /// As the problem declares it.
    pub name: String,
    /// Chosen from its cases as the overall verdict is.
    pub verdict: Verdict,
    /// Null after a judge error.
    pub score: Option<Score>,
    /// The points of its cases.
    pub max_score: Score,
    /// Whether students see only its cases' names, verdicts and points.
    pub hidden: bool,
    /// CPU time for each case, with the language's allowance.
    pub time_limit_ms: u64,
    /// Memory for each case, with the language's allowance.
    pub memory_limit_kib: u64,
    /// Why cases of a hidden group were skipped. Only in the student's view, whose cases cannot say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skip_reason: Option<String>,
}

impl GroupReport {
    /// Why some of its cases were skipped. The words are the judge's own, and name nothing but groups.
    pub(crate) fn reason_among<'a>(&self, cases: &'a [CaseReport]) -> Option<&'a str> {
        let skipped = cases.iter().find(|case| case.verdict == Verdict::Skipped && case.group == self.name)?;
        Some(&skipped.detail.as_ref()?.message)
    }
}

/// The result of one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CaseReport {
    /// Unique in its suite.
    pub name: String,
    /// The name of its group.
    pub group: String,
    /// What became of it.
    pub verdict: Verdict,
    /// Null after a judge error.
    pub score: Option<Score>,
    /// Its share of the group's points.
    pub max_score: Score,
    /// Whether its group is hidden.
    pub hidden: bool,
    /// `None` for a hidden case in the student's view.
    #[serde(flatten)]
    pub detail: Option<CaseDetail>,
}

/// Everything about a case that could give its input away.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CaseDetail {
    /// CPU time, over all its processes.
    pub cpu_ms: u64,
    /// Time on the clock.
    pub wall_ms: u64,
    /// Peak memory.
    pub memory_kib: u64,
    /// It ran in a copy of a snapshot that served other cases too. The figures include that runtime's start.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub warm: bool,
    /// The arguments by name, or text. A long value becomes text that says it is cut. Of a script that failed, the last calls.
    pub input: Json,
    /// The right answer.
    pub expected: Json,
    /// The checker accepts other answers too, so `actual` is not wrong just because it differs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_other_answers: bool,
    /// The submission's answer, or null.
    pub actual: Json,
    /// Why it got its verdict.
    pub message: String,
    /// What a student is told in place of `message`, where that holds a checker's words for staff.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student_message: Option<String>,
    /// What the submission printed besides its answer.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub log: String,
    /// The lines that the checker objects to.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub diff: String,
    /// A picture of the input, in text.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub drawing: String,
    /// A picture of the right list or tree, in text. The first difference is in brackets.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub expected_drawing: String,
    /// The same for the submission's answer.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub actual_drawing: String,
    /// How the right answer is reached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// The command that runs this case alone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rerun: String,
    /// The command that shrinks this failure.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stress: String,
}
