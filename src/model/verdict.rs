//! The small vocabularies of a report.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What became of a case, a group or a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Verdict {
    /// The right answer, within the limits.
    #[serde(rename = "AC")]
    Accepted,
    /// A wrong answer, or a value of the wrong type.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// Over the time limit.
    #[serde(rename = "TLE")]
    TimeLimit,
    /// Over the memory limit.
    #[serde(rename = "MLE")]
    MemoryLimit,
    /// Over the limit on output or on files.
    #[serde(rename = "OLE")]
    OutputLimit,
    /// A crash, or an exit code other than 0.
    #[serde(rename = "RE")]
    RuntimeError,
    /// It does not compile, or has no entry that fits.
    #[serde(rename = "CE")]
    CompileError,
    /// Not run. It earns nothing, and stays in the total.
    #[serde(rename = "SKIP")]
    Skipped,
    /// The judge failed, so there is no score.
    #[serde(rename = "JE")]
    JudgeError,
}

impl Verdict {
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "Accepted"),
            Self::WrongAnswer => ("WA", "Wrong answer"),
            Self::TimeLimit => ("TLE", "Time limit exceeded"),
            Self::MemoryLimit => ("MLE", "Memory limit exceeded"),
            Self::OutputLimit => ("OLE", "Output limit exceeded"),
            Self::RuntimeError => ("RE", "Runtime error"),
            Self::CompileError => ("CE", "Compile error"),
            Self::Skipped => ("SKIP", "Skipped"),
            Self::JudgeError => ("JE", "Judge error"),
        }
    }

    /// Its name in full, such as "Wrong answer".
    pub fn in_words(self) -> &'static str {
        self.names().1
    }

    /// Kattis knows four verdicts for a case, and has none for one that did not run.
    pub(crate) fn in_kattis_terms(self) -> Option<&'static str> {
        match self {
            Self::Accepted | Self::WrongAnswer | Self::TimeLimit => Some(self.names().0),
            Self::MemoryLimit | Self::OutputLimit | Self::RuntimeError => Some("RTE"),
            Self::CompileError | Self::Skipped | Self::JudgeError => None,
        }
    }

    /// Whether the case was tried and did not pass.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Skipped)
    }

    /// Whether the submission ran on the case, and is to blame for the result.
    pub fn is_failed_run(self) -> bool {
        self.is_failure() && !matches!(self, Self::CompileError | Self::JudgeError)
    }

    /// The verdict of several cases, given in suite order.
    pub(crate) fn overall(verdicts: impl Iterator<Item = Self> + Clone) -> Self {
        let first = |wanted: fn(&Self) -> bool| verdicts.clone().find(wanted);
        first(|verdict| *verdict == Self::JudgeError)
            .or_else(|| first(|verdict| verdict.is_failure()))
            .or_else(|| first(|verdict| *verdict == Self::Skipped))
            .unwrap_or(Self::Accepted)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names().0)
    }
}

/// How a submission takes its input and gives its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// Defines the signature's function
    Function,
    /// Reads stdin and writes stdout
    Program,
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Function => "function",
            Self::Program => "program",
        })
    }
}

/// How much protection a program runs under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SandboxLevel {
    /// Limits and clean-up only.
    None,
    /// Landlock and seccomp.
    Baseline,
    /// The baseline, inside namespaces.
    Full,
}

impl fmt::Display for SandboxLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Baseline => "baseline",
            Self::Full => "full",
        })
    }
}
