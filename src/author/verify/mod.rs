//! Checks a problem: its inputs, its answers, and the verdicts of its known submissions.

mod cases;
mod filing;
mod margin;
mod submissions;

use std::path::PathBuf;

use crate::grade::Event;
use crate::lang::Builder;
use crate::model::Result;
use crate::model::report::ProblemSummary;
use crate::model::verification::{CaseCounts, VERIFY_SCHEMA, Verification};
use crate::problem::{Problem, Suite};

pub struct Verifier<'a> {
    pub problem: &'a Problem,
    pub builder: &'a Builder<'a>,
    pub jobs: usize,
    /// Told what is being checked.
    pub on_step: &'a dyn Fn(&str),
    pub on_event: &'a (dyn Fn(Event<'_>) + Sync),
}

impl Verifier<'_> {
    /// What is wrong with the problem is in the result. A program of the problem that fails is an error.
    pub fn verify(&self, replacements: &[PathBuf]) -> Result<Verification> {
        let problem = self.problem;
        let mut suite = Suite::list(problem, replacements)?;
        let (id, title, source) = (problem.id.clone(), problem.title.clone(), problem.source());
        let mut found = Verification {
            schema: VERIFY_SCHEMA,
            problem: ProblemSummary { id, title, source, suite_digest: String::new() },
            holds: false,
            cases: CaseCounts::default(),
            groups: Vec::new(),
            submissions: Vec::new(),
            time: Vec::new(),
            faults: Vec::new(),
            warnings: std::mem::take(&mut suite.warnings),
        };
        (self.on_step)("cases");
        if self.check_cases(&suite, &mut found)? {
            self.check_generator(&suite, &mut found)?;
            suite.settle(problem, false)?;
            self.check_submissions(&mut suite, &mut found)?;
            found.problem.suite_digest = suite.digest;
        } else {
            found.warnings.push("no known submission was run, since some inputs are invalid".into());
        }
        found.holds = found.faults.is_empty();
        Ok(found)
    }
}
