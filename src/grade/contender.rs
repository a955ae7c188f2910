//! A built submission, for judging inputs that are not in the suite.

use super::prepare::{Identity, Prepared};
use super::trial::{CaseJudge, Outcome};
use super::{Grader, Subject};
use crate::lang::Program;
use crate::model::report::{CompileSummary, SubmissionSummary};
use crate::model::{Limits, Result, Verdict};

pub struct Contender {
    pub summary: SubmissionSummary,
    pub compile: CompileSummary,
    /// `None` after a compile error.
    pub program: Option<Box<Program>>,
    /// Likely causes, to be told if it fails.
    pub notes: Vec<String>,
}

impl Grader<'_> {
    /// Builds it just as grading does, in the same style.
    pub fn build(&self, subject: &Subject) -> Result<Contender> {
        let mut identity = Identity::of(subject);
        let (compile, program, notes) = match self.prepare(subject, &mut identity)? {
            Prepared::Ready { program, notes_on_failure } => {
                let notes = notes_on_failure.into_iter().filter(|note| !note.needs_all_to_fail).map(|note| note.text);
                (CompileSummary { ok: true, log: program.compile_log.clone() }, Some(program), notes.collect())
            }
            Prepared::Rejected { log, notes } => (CompileSummary { ok: false, log }, None, notes),
        };
        Ok(Contender { summary: identity.summary, compile, program, notes })
    }

    /// The judge of this program's cases, and the limits that it has in that group.
    pub fn bench<'a>(&'a self, program: &'a Program, group: usize) -> (CaseJudge<'a>, Limits) {
        (self.case_judge(program, usize::MAX), self.limits(group, program.allowance()))
    }

    /// The language's hints about a crash. It is an error if the runtime itself is what is broken.
    pub fn diagnose(&self, program: &Program, outcome: &Outcome, limits: Limits) -> Result<Vec<String>> {
        let Some(language) =
            self.builder.catalog.language_of(program).filter(|_| outcome.verdict == Verdict::RuntimeError)
        else {
            return Ok(Vec::new());
        };
        self.builder.self_test(language, Limits { cpu: Limits::COMPILE.cpu, ..limits })?;
        Ok(language.hints(&outcome.log))
    }
}
