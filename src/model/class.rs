//! The results of a class. Their JSON form is a [`Header`] and `students`: `judge/class/1` for one problem, and
//! `judge/assignment/1` for an assignment.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::assignment::{Adjustment, AssignedProblem, OtherCommit, Rules};
use super::failure::Failure;
use super::gradebook::Gradebook;
use super::report::{ProblemSummary, Report, SandboxSummary};
use super::text::joined;
use super::{Digest, Score, Verdict};

pub const CLASS_SCHEMA: &str = "judge/class/1";
/// The field of a student who came from a Moodle download.
pub const MOODLE_PARTICIPANT: &str = "moodle participant";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Header {
    #[schemars(extend("const" = CLASS_SCHEMA))]
    pub schema: String,
    /// For an assignment, this describes its file, and the digest covers all of its problems.
    pub problem: ProblemSummary,
    /// The gradebook column's title.
    pub assignment: String,
    pub max_score: Score,
    pub sandbox: SandboxSummary,
    /// The flags that bear on a grade, by name.
    pub settings: BTreeMap<String, String>,
    /// Covers the ids of the whole class, whichever part of it was graded.
    pub class_digest: String,
    #[schemars(with = "Option<String>", pattern("^[0-9]+/[0-9]+$"))]
    pub shard: Option<Shard>,
    /// The scale, and the services' own files.
    #[serde(default, skip_serializing_if = "Gradebook::is_empty")]
    pub gradebook: Gradebook,
    /// Only for an assignment.
    #[serde(default, skip_serializing_if = "Rules::is_empty")]
    pub rules: Rules,
}

impl Header {
    /// As if the class had been graded on this problem of the assignment alone.
    pub fn for_problem(&self, assigned: &AssignedProblem) -> Self {
        Self {
            schema: CLASS_SCHEMA.into(),
            problem: assigned.problem.clone(),
            assignment: assigned.problem.title.clone(),
            max_score: assigned.max_score,
            rules: Rules::default(),
            gradebook: Gradebook::default(),
            ..self.clone()
        }
    }
}

pub fn class_digest<'a>(sorted_ids: impl Iterator<Item = &'a String>) -> String {
    let mut digest = Digest::default();
    sorted_ids.for_each(|id| digest.add(id));
    digest.finish()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 1.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    /// Depends on the id alone, so that no student moves when another joins.
    pub fn holds(self, id: &str) -> bool {
        let hash = Digest::of(id).bytes()[..8].iter().fold(0, |hash, byte| hash << 8 | u64::from(*byte));
        hash % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse =
            |(index, count): (&str, &str)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse).filter(|shard| (1..=shard.count).contains(&shard.index));
        shard.ok_or_else(|| "write it as I/N with I from 1 to N, like 2/4".into())
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Graded,
    Missing,
    Ambiguous,
    #[default]
    Error,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Graded => "graded",
            Self::Missing => "missing",
            Self::Ambiguous => "ambiguous",
            Self::Error => "error",
        })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Student {
    pub id: String,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub email: String,
    /// The roster's other columns, by their headers in lower case.
    #[serde(default)]
    pub fields: BTreeMap<String, String>,
    /// Where the work came from, without credentials.
    #[serde(default)]
    pub source: String,
    pub commit: Option<String>,
    pub status: Status,
    /// Why there is no score.
    pub reason: Option<String>,
    /// The final one, after any late penalty and adjustment.
    pub score: Option<Score>,
    /// Null for an assignment, whose reports are in `problems`.
    pub report: Option<Report>,
    /// Its members share one result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    /// Why the score is kept out of the files for Canvas, Moodle and Blackboard: it is not certain whose row it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<String>,
    /// When the work that was graded was committed or handed in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submitted_at: Option<String>,
    /// The started days from the deadline to then. Only for an assignment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late_days: Option<u32>,
    /// The other commits that were last on time or last of a late day, and the newest of all. The oldest is first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_commits: Vec<OtherCommit>,
    /// How many commits came after the one that was graded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub later_commits: Option<usize>,
    /// For staff and the student, as of work that lies where it is not graded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The score before any late penalty and adjustment, where there is an assignment or an adjustment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earned: Option<Score>,
    /// The points that lateness cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late_penalty: Option<Score>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjustment: Option<Adjustment>,
    /// The files that were graded, as paths below `work/ID`. An assignment lists them in `problems`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// The same for code that differs only in layout and comments. The starter has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    /// Only for an assignment, and in its order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<ProblemResult>,
}

/// What a student got for one problem of an assignment.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct ProblemResult {
    pub id: String,
    pub status: Status,
    /// Why it was not graded.
    pub reason: Option<String>,
    /// On the problem's own scale, before any late penalty.
    pub score: Option<Score>,
    /// The same as a share of the assignment's points.
    pub points: Option<Score>,
    /// The files that were graded, as paths below `work/ID`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// The same for code that differs only in layout and comments. The starter has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    pub report: Option<Report>,
}

impl Student {
    /// As if the student had been graded on this problem of the assignment alone.
    pub fn for_problem(&self, result: ProblemResult) -> Self {
        let ProblemResult { status, reason, score, files, fingerprint, report, .. } = result;
        let [id, name, email, source] = [&self.id, &self.name, &self.email, &self.source].map(String::clone);
        let (commit, team) = (self.commit.clone(), self.team.clone());
        Self {
            id,
            name,
            email,
            source,
            commit,
            team,
            status,
            reason,
            score,
            files,
            fingerprint,
            report,
            ..Self::default()
        }
    }

    /// Takes its status from theirs. The score is left as it is.
    pub fn with_problems(self, problems: Vec<ProblemResult>) -> Self {
        let worst_first = [Status::Error, Status::Ambiguous, Status::Graded];
        let status = worst_first.into_iter().find(|status| problems.iter().any(|problem| problem.status == *status));
        let status = status.unwrap_or(Status::Missing);
        let reason = match &problems[..] {
            _ if status == Status::Graded => None,
            [first, rest @ ..] if rest.iter().all(|other| other.reason == first.reason) => first.reason.clone(),
            _ => {
                let alike = problems.iter().filter(|problem| problem.status == status);
                Some(joined(alike.flat_map(|it| Some(format!("{}: {}", it.id, it.reason.as_ref()?))), "\n"))
            }
        };
        Self { status, reason, problems, ..self }
    }

    pub fn with_report(self, report: Report) -> Self {
        let status = if report.score.is_some() { Status::Graded } else { Status::Error };
        Self { status, score: report.score, reason: report.error.clone(), report: Some(report), ..self }
    }

    pub fn page_name(&self) -> String {
        self.file_name() + ".html"
    }

    /// A name that no id can turn into a path, or share with another id.
    pub fn file_name(&self) -> String {
        const MOST_CHARACTERS: usize = 50;
        let plain = |(index, c): (usize, char)| match c {
            '_' => c,
            '-' | '.' | '@' if index > 0 => c,
            _ if c.is_alphanumeric() => c,
            _ => '_',
        };
        let stem: String = self.id.chars().take(MOST_CHARACTERS).enumerate().map(plain).collect();
        let digest = Digest::of(&self.id).finish();
        if stem == self.id { stem } else { format!("{stem}~{}", &digest[..12]) }
    }
}

/// A student without the bulk of their report, so that thousands fit in memory.
pub struct Row {
    pub student: Student,
    /// Only for one who was graded, and not for an assignment as a whole.
    pub marks: Option<Marks>,
}

pub struct Marks {
    pub verdict: Verdict,
    pub language: String,
    pub groups: Vec<Option<Score>>,
    pub cases: Vec<Verdict>,
    pub smallest_failure: Option<Failure>,
}

pub struct CaseHeading {
    pub name: String,
    pub group: String,
    pub hidden: bool,
    /// For each verdict, that of the student whose id comes first.
    pub examples: BTreeMap<Verdict, Failure>,
}

pub struct Class {
    pub header: Header,
    /// These two are empty until someone has been graded.
    pub groups: Vec<String>,
    pub cases: Vec<CaseHeading>,
    /// How many students had cases of a group skipped, by the group and the reason.
    pub skips: BTreeMap<(String, String), usize>,
    /// By id.
    pub rows: BTreeMap<String, Row>,
    /// For an assignment, the same class on each of its problems alone.
    pub problems: Vec<Class>,
}

impl Class {
    pub fn new(header: Header) -> Self {
        let problems = header.rules.problems.iter().map(|assigned| Self::new(header.for_problem(assigned))).collect();
        Self { header, groups: Vec::new(), cases: Vec::new(), skips: BTreeMap::new(), rows: BTreeMap::new(), problems }
    }

    pub fn add(&mut self, mut student: Student) {
        for (index, class) in self.problems.iter_mut().enumerate().take(student.problems.len()) {
            let report = student.problems[index].report.take();
            class.add(student.for_problem(ProblemResult { report, ..student.problems[index].clone() }));
        }
        let report = student.report.take().filter(|_| student.status == Status::Graded);
        if let Some(report) = report.as_ref().filter(|_| self.cases.is_empty()) {
            self.groups = report.groups.iter().map(|group| group.name.clone()).collect();
            let cases = report.cases.iter();
            self.cases = cases
                .map(|it| CaseHeading {
                    name: it.name.clone(),
                    group: it.group.clone(),
                    hidden: it.hidden,
                    examples: BTreeMap::new(),
                })
                .collect();
        }
        report.iter().for_each(|report| self.note_failures(&student.id, report));
        let marks = report.map(|report| Marks {
            smallest_failure: Failure::smallest(&student.id, &report),
            verdict: report.verdict,
            language: report.submission.language,
            groups: report.groups.iter().map(|group| group.score).collect(),
            cases: report.cases.iter().map(|case| case.verdict).collect(),
        });
        self.rows.insert(student.id.clone(), Row { student, marks });
    }

    fn note_failures(&mut self, id: &str, report: &Report) {
        for (index, (heading, case)) in self.cases.iter_mut().zip(&report.cases).enumerate() {
            if heading.examples.get(&case.verdict).is_none_or(|known| id < known.student.as_str()) {
                heading.examples.extend(Failure::of_case(id, index, case).map(|failure| (case.verdict, failure)));
            }
        }
        for group in report.groups.iter().filter(|_| report.compile.ok) {
            if let Some(reason) = group.skip_reason.as_deref().or(group.reason_among(&report.cases)) {
                *self.skips.entry((group.name.clone(), reason.into())).or_default() += 1;
            }
        }
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = &Student> {
        self.rows.values().map(|row| &row.student).filter(move |student| student.status == status)
    }
}
