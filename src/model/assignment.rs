//! What an assignment adds to the results of a class. Their JSON form is then `judge/assignment/1`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Score;
use super::report::ProblemSummary;

pub const ASSIGNMENT_SCHEMA: &str = "judge/assignment/1";

/// An assignment's rules, as a report states them. A class that was graded on one problem has none of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rules {
    /// In the assignment's order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<AssignedProblem>,
    /// The last second that is on time, like `2026-03-01T23:59:59-05:00`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due: Option<String>,
    /// Without it, late work is not accepted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late: Option<LateRule>,
    /// The score of a student who handed in nothing. Without it, theirs is null.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing: Option<Score>,
}

impl Rules {
    /// Whether the results are those of one problem, and of no assignment.
    pub fn is_empty(&self) -> bool {
        self.problems.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AssignedProblem {
    #[serde(flatten)]
    pub problem: ProblemSummary,
    pub weight: f64,
    /// Its share of the assignment's points.
    pub points: Score,
    /// Full marks on the problem's own scale.
    pub max_score: Score,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LateRule {
    /// The percentage of the score earned that each started day costs.
    pub percent_per_day: f64,
    /// Later work is not accepted.
    pub max_days: Option<u32>,
}

/// A commit of a student's repository, other than the one that was graded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OtherCommit {
    pub commit: String,
    /// Its committer date, in the deadline's time zone.
    pub time: String,
    pub late_days: u32,
    /// After the late penalty. Null if it was not graded: it came too late, or could not have done better.
    pub score: Option<Score>,
}

/// What staff set for one student in the file of adjustments.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Adjustment {
    /// The student's own deadline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due: Option<String>,
    /// In place of what the records say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late_days: Option<u32>,
    /// Added last. They may be negative.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
    /// For the student to read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
}
