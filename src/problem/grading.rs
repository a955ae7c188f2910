//! A score that is worked out over a tree of groups, by a grader at each folder, as a legacy Kattis package's is.

use super::program::ProgramSource;
use crate::model::Points;

#[derive(Clone, Debug)]
pub struct Grading {
    pub root: GradedFolder,
    /// The program of the folders that are `Aggregation::Custom`.
    pub grader: Option<ProgramSource>,
}

#[derive(Clone, Debug)]
pub struct GradedFolder {
    /// With no `parts` it holds cases, and this is the name of their group.
    pub name: String,
    pub parts: Vec<GradedFolder>,
    pub cases: usize,
    pub aggregation: Aggregation,
    pub acceptance: Acceptance,
    /// Nothing after its first rejected case or part counts.
    pub breaks: bool,
    /// Only the last part that is reached counts, so that the samples do not.
    pub ignores_sample: bool,
    /// What a case with full credit scores.
    pub case_score: Points,
    /// The most that it can score.
    pub full: Points,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Aggregation {
    Sum,
    Average,
    Min,
    Max,
    /// The problem's grader decides, with these arguments.
    Custom(Vec<String>),
}

/// How many of its cases or parts must be accepted for a folder to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Acceptance {
    All,
    Any,
    Always,
}

impl Aggregation {
    /// A custom grader's result is not known here, and counts as a sum.
    pub fn of(&self, scores: Vec<Points>) -> Points {
        let (count, scores) = (scores.len(), scores.into_iter());
        match self {
            Self::Sum | Self::Custom(_) => scores.sum(),
            Self::Average => scores.sum::<Points>().share(1, count),
            Self::Min => scores.min().unwrap_or_default(),
            Self::Max => scores.max().unwrap_or_default(),
        }
    }
}

impl GradedFolder {
    pub fn is_custom(&self) -> bool {
        matches!(self.aggregation, Aggregation::Custom(_))
    }

    /// Itself, and all the folders below it.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.parts.iter().flat_map(Self::all)).collect()
    }
}
