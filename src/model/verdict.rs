//! The small vocabularies of a report.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
    #[serde(rename = "SKIP")]
    Skipped,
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

    pub fn in_words(self) -> &'static str {
        self.names().1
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
    pub fn overall(verdicts: impl Iterator<Item = Self> + Clone) -> Self {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Function,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
