//! How a problem decides whether an answer is right.

use std::fmt;

use super::program::ProgramSource;
use crate::check::Comparer;
use crate::model::Points;

#[derive(Clone, Debug)]
pub enum Checker {
    Builtin(Comparer),
    /// Kattis's default output validator, whose flags are each case's arguments.
    KattisDefault,
    External(Box<ExternalChecker>),
}

#[derive(Clone, Debug)]
pub struct ExternalChecker {
    pub program: ProgramSource,
    pub convention: Convention,
    /// The score that it gives a perfect answer.
    pub full_score: Points,
    /// The most times that it may have a submission run on one case.
    pub passes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Convention {
    /// `checker input output answer`
    Testlib,
    /// `checker input answer feedback/ < output`
    Kattis,
    /// As `Kattis`, with its stdout joined to the submission's stdin.
    Interactive,
}

/// What a case tells its checker besides the data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CheckerSettings {
    pub arguments: Vec<String>,
    /// The score that stands for a perfect answer, in place of the problem's. At 0, scores are ignored.
    pub full_score: Option<Points>,
    pub scores: ScoreRule,
}

/// When a checker of the Kattis convention may give a score, and what it means if it gives none.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ScoreRule {
    /// Up to the full score, which is also what no score means. A rejected answer's score is ignored.
    #[default]
    UpToFull,
    /// The same, but a score for a rejected answer is the checker's error.
    OnlyIfAccepted,
    Forbidden,
    /// Only the group's score has a bound, so a case's credit may be more than 1.
    Open {
        unstated: Points,
    },
}

impl Checker {
    /// Compares words as `comparer` does, but in upper or lower case alike.
    pub fn ignoring_case(comparer: Comparer) -> (Self, CheckerSettings) {
        let flags = comparer.tolerance().map(|tolerance| ["float_tolerance".into(), tolerance.to_string()]);
        (
            Self::KattisDefault,
            CheckerSettings { arguments: flags.into_iter().flatten().collect(), ..Default::default() },
        )
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self, Self::External(checker) if checker.convention == Convention::Interactive)
    }

    /// Whether answers unlike the expected one can be right, so that a diff would mislead.
    pub fn allows_other_answers(&self) -> bool {
        matches!(self, Self::External(_) | Self::Builtin(Comparer::Unordered | Comparer::UnorderedDeep))
    }
}

/// All that decides what it accepts. This goes into the suite's digest.
impl fmt::Display for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(comparer) => comparer.fmt(f),
            Self::KattisDefault => f.write_str("kattis default"),
            Self::External(checker) => {
                write!(f, "{:?} {} {}", checker.convention, checker.program.fingerprint, checker.full_score)?;
                if checker.passes > 1 { write!(f, " {} passes", checker.passes) } else { Ok(()) }
            }
        }
    }
}
