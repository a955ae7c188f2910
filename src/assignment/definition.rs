//! An assignment as plain data, and as a report describes it.

use std::path::PathBuf;

use super::lateness::{Due, LatePolicy};
use crate::files::relative_to_here;
use crate::model::assignment::{ASSIGNMENT_SCHEMA, AssignedProblem, Rules};
use crate::model::class::Header;
use crate::model::report::ProblemSummary;
use crate::model::text::suggest;
use crate::model::{Digest, Error, Points, Result};
use crate::problem::Problem;

#[derive(Clone)]
pub struct Assignment {
    pub file: PathBuf,
    pub title: String,
    pub points: Points,
    pub due: Option<Due>,
    pub late: Option<LatePolicy>,
    /// What handing in nothing earns.
    pub missing: Option<Points>,
    /// Each with the assignment's `submit`, where it gives one.
    pub problems: Vec<Problem>,
    /// One for each problem. They are not all zero.
    pub(super) weights: Vec<Points>,
}

impl Assignment {
    pub fn position(&self, id: &str) -> Result<usize> {
        let ids = self.problems.iter().map(|problem| problem.id.as_str());
        let unknown = || Error::bad_input(format!("it has no problem `{id}`")).at(self.file.display());
        ids.clone().position(|own| own == id).ok_or_else(|| unknown().fix(suggest(id, ids)))
    }

    /// The part of the whole that a problem is, from 0 to 1.
    pub(super) fn part(&self, index: usize) -> Points {
        self.weights[index].part_of(&self.weights.iter().cloned().sum()).unwrap_or_default()
    }

    /// From the headers that its problems would have alone, which are in its order.
    pub fn header(&self, alone: Vec<Header>) -> Header {
        let mut digest = Digest::default();
        alone.iter().for_each(|header| digest.add(&header.problem.suite_digest));
        let assigned = |(index, header): (usize, &Header)| AssignedProblem {
            problem: header.problem.clone(),
            weight: self.weights[index].as_f64(),
            points: self.points.times(&self.part(index)).rounded(),
            max_score: header.max_score,
        };
        Header {
            schema: ASSIGNMENT_SCHEMA.into(),
            problem: ProblemSummary {
                id: self.file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                title: self.title.clone(),
                source: relative_to_here(&self.file).display().to_string(),
                suite_digest: digest.finish(),
            },
            assignment: self.title.clone(),
            max_score: self.points.rounded(),
            rules: Rules {
                problems: alone.iter().enumerate().map(assigned).collect(),
                due: self.due.as_ref().map(Due::to_string),
                late: self.late.as_ref().map(LatePolicy::summary),
                missing: self.missing.as_ref().map(Points::rounded),
            },
            ..alone[0].clone()
        }
    }
}
