//! Decides whether an answer is right: by comparing it with the expected one, or by asking a program.

mod comparer;
mod diff;
mod external;
mod kattis;
mod pieces;
#[cfg(test)]
mod properties;
mod text;
mod typed;
mod unordered;

use std::fmt;

pub use comparer::{Comparer, read_output};
pub use diff::diff;
pub use external::{Convention, ExternalChecker};
pub use kattis::Flags as KattisFlags;
pub use text::TextRule;

use crate::model::{Answer, Error, Input, Points, Result, Signature, Verdict};

/// `Err` says where the answers first differ.
type Comparison = Result<(), String>;

/// Tolerance is for finite numbers only.
fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    expected.is_finite() && actual.is_finite() && (expected - actual).abs() <= tolerance * expected.abs().max(1.0)
}

pub enum Checker {
    Builtin(Comparer),
    /// What a Kattis package gets when it has no checker. Each case gives the flags.
    KattisDefault,
    External(Box<ExternalChecker>),
}

/// What a case tells its checker besides the data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CheckerSettings {
    pub arguments: Vec<String>,
    /// The score that stands for a perfect answer, in place of the problem's. At 0, scores are ignored.
    pub full_score: Option<Points>,
}

/// A case, as its checker sees it.
pub struct Question<'a> {
    pub input: &'a Input,
    pub expected: &'a Answer,
    pub signature: Option<&'a Signature>,
    pub settings: &'a CheckerSettings,
}

#[derive(Clone, Debug)]
pub struct Ruling {
    pub verdict: Verdict,
    /// The part of the case's points that is earned, from 0 to 1.
    pub credit: Points,
    pub message: String,
}

impl Ruling {
    /// Full credit if accepted, and otherwise none.
    pub fn new(verdict: Verdict, message: String) -> Self {
        Self { verdict, credit: Points::whole((verdict == Verdict::Accepted).into()), message }
    }
}

impl From<Comparison> for Ruling {
    fn from(comparison: Comparison) -> Self {
        match comparison {
            Ok(()) => Self::new(Verdict::Accepted, String::new()),
            Err(difference) => Self::new(Verdict::WrongAnswer, difference),
        }
    }
}

impl Checker {
    /// A checker that fails is an error, never a wrong answer.
    pub fn check(&self, question: &Question<'_>, actual: &Answer) -> Result<Ruling> {
        let comparison = match self {
            Self::External(checker) => return checker.check(question, actual),
            Self::Builtin(comparer) => comparer.compare(question.expected, actual, question.signature),
            Self::KattisDefault => KattisFlags::parse(&question.settings.arguments)
                .map_err(Error::bad_input)?
                .rule()
                .compare(&question.expected.to_stdout(None), &actual.to_stdout(None)),
        };
        Ok(comparison.into())
    }

    /// How it compares plain text, if it needs neither answer whole.
    pub fn text_rule(&self, settings: &CheckerSettings) -> Option<TextRule> {
        match self {
            Self::Builtin(Comparer::Unordered | Comparer::UnorderedDeep) | Self::External(_) => None,
            Self::Builtin(comparer) => Some(comparer.text_rule(comparer.tolerance())),
            Self::KattisDefault => KattisFlags::parse(&settings.arguments).ok().map(KattisFlags::rule),
        }
    }

    /// The program that a submission talks to, if the problem is interactive.
    pub fn interactor(&self) -> Option<&ExternalChecker> {
        match self {
            Self::External(checker) if checker.convention == Convention::Interactive => Some(checker),
            _ => None,
        }
    }

    /// Whether answers unlike the expected one can be right, so that a diff would mislead.
    pub fn allows_other_answers(&self) -> bool {
        matches!(self, Self::External(_) | Self::Builtin(Comparer::Unordered | Comparer::UnorderedDeep))
    }
}

/// All that decides what it accepts.
impl fmt::Display for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(comparer) => comparer.fmt(f),
            Self::KattisDefault => f.write_str("kattis default"),
            Self::External(checker) => {
                write!(f, "{:?} {} {}", checker.convention, checker.program.origin.fingerprint, checker.full_score)
            }
        }
    }
}
