//! The results of a class. Their JSON form is `judge/class/1`: a [`Header`], and `students`.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::report::{ProblemSummary, Report, SandboxSummary};
use super::{Digest, Score, Verdict};

pub const CLASS_SCHEMA: &str = "judge/class/1";
/// The field of a student who came from a Moodle download.
pub const MOODLE_PARTICIPANT: &str = "moodle participant";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Header {
    #[schemars(extend("const" = CLASS_SCHEMA))]
    pub schema: String,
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
    pub score: Option<Score>,
    pub report: Option<Report>,
}

impl Student {
    pub fn with_report(self, report: Report) -> Self {
        let status = if report.score.is_some() { Status::Graded } else { Status::Error };
        Self { status, score: report.score, reason: report.error.clone(), report: Some(report), ..self }
    }

    /// A file name that no id can turn into a path, or share with another id.
    pub fn page_name(&self) -> String {
        const MOST_CHARACTERS: usize = 50;
        let plain = |(index, c): (usize, char)| match c {
            '_' => c,
            '-' | '.' | '@' if index > 0 => c,
            _ if c.is_alphanumeric() => c,
            _ => '_',
        };
        let stem: String = self.id.chars().take(MOST_CHARACTERS).enumerate().map(plain).collect();
        let digest = Digest::of(&self.id).finish();
        if stem == self.id { format!("{stem}.html") } else { format!("{stem}~{}.html", &digest[..12]) }
    }
}

/// A student without the bulk of their report, so that thousands fit in memory.
pub struct Row {
    pub student: Student,
    /// Only for one who was graded.
    pub marks: Option<Marks>,
}

pub struct Marks {
    pub verdict: Verdict,
    pub language: String,
    pub groups: Vec<Option<Score>>,
    pub cases: Vec<Verdict>,
}

pub struct CaseHeading {
    pub name: String,
    pub group: String,
    pub hidden: bool,
}

pub struct Class {
    pub header: Header,
    /// These two are empty until someone has been graded.
    pub groups: Vec<String>,
    pub cases: Vec<CaseHeading>,
    /// By id.
    pub rows: BTreeMap<String, Row>,
}

impl Class {
    pub fn new(header: Header) -> Self {
        Self { header, groups: Vec::new(), cases: Vec::new(), rows: BTreeMap::new() }
    }

    pub fn add(&mut self, mut student: Student) {
        let report = student.report.take().filter(|_| student.status == Status::Graded);
        if let Some(report) = report.as_ref().filter(|_| self.cases.is_empty()) {
            self.groups = report.groups.iter().map(|group| group.name.clone()).collect();
            let cases = report.cases.iter();
            self.cases = cases
                .map(|it| CaseHeading { name: it.name.clone(), group: it.group.clone(), hidden: it.hidden })
                .collect();
        }
        let marks = report.map(|report| Marks {
            verdict: report.verdict,
            language: report.submission.language,
            groups: report.groups.iter().map(|group| group.score).collect(),
            cases: report.cases.iter().map(|case| case.verdict).collect(),
        });
        self.rows.insert(student.id.clone(), Row { student, marks });
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = &Student> {
        self.rows.values().map(|row| &row.student).filter(move |student| student.status == status)
    }
}
