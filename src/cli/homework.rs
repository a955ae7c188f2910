//! What `-p` names for the commands that take a whole assignment as well as one problem.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::common::ProblemFlag;
use crate::assignment::Assignment;
use crate::grade::Suite;
use crate::model::class::{CLASS_SCHEMA, Header};
use crate::model::report::SandboxSummary;
use crate::model::{Result, SandboxLevel};
use crate::problem::Problem;

pub enum Homework {
    Problem(Box<Problem>),
    Assignment(Box<Assignment>),
}

impl ProblemFlag {
    pub fn assignment(&self) -> Result<Option<Assignment>> {
        self.problem.as_deref().map_or(Ok(None), Assignment::find)
    }

    pub fn homework(&self, submitted: Option<&Path>) -> Result<Homework> {
        Ok(match self.assignment()? {
            Some(assignment) => Homework::Assignment(assignment.into()),
            None => Homework::Problem(self.load(submitted)?.into()),
        })
    }
}

impl Homework {
    /// At least one.
    pub fn problems(&self) -> &[Problem] {
        match self {
            Self::Problem(problem) => std::slice::from_ref(problem),
            Self::Assignment(assignment) => &assignment.problems,
        }
    }

    pub fn assignment(&self) -> Option<&Assignment> {
        if let Self::Assignment(assignment) = self { Some(assignment) } else { None }
    }

    /// What staff wrote, which no submission may read and which is nobody's work.
    pub fn own_paths(&self) -> Vec<PathBuf> {
        let file = self.assignment().map(|assignment| assignment.file.clone());
        self.problems().iter().flat_map(|problem| problem.place.secret_paths()).chain(file).collect()
    }
}

/// For results on this suite alone, before any student is known.
pub fn header_of(suite: &Suite, level: SandboxLevel, settings: BTreeMap<String, String>) -> Header {
    Header {
        schema: CLASS_SCHEMA.into(),
        problem: suite.summary(),
        assignment: suite.problem().title.clone(),
        max_score: suite.full_marks().rounded(),
        sandbox: SandboxSummary { level },
        settings,
        class_digest: String::new(),
        shard: None,
        gradebook: Default::default(),
        rules: Default::default(),
    }
}
