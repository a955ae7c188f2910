//! Grades one submission: builds it, runs the cases, decides verdicts and scores them.

mod contender;
mod denial;
mod detail;
mod explain;
mod interaction;
pub mod known;
mod prepare;
mod schedule;
mod score;
mod trial;
mod verdict;
mod warm;
mod workers;

use std::time::Duration;

pub use detail::describe;
pub use prepare::Subject;
pub use trial::{CaseJudge, Outcome, Seat};
pub use workers::side_by_side;

use self::prepare::{Identity, Prepared};
use self::schedule::Skipping;
use crate::lang::{Builder, Program};
use crate::model::report::{CompileSummary, ProblemSummary, RUN_SCHEMA, Report, SandboxSummary};
use crate::model::{ByteSize, Error, ErrorKind, Limits, Result, Verdict};
use crate::problem::{Problem, Suite};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub jobs: usize,
    /// Replaces every group's limit, with no language allowance.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<ByteSize>,
    pub fail_fast: bool,
    pub keep_going: bool,
    /// Lets one runtime serve many cases.
    pub warm: bool,
}

/// What happens on the way. It drives the progress display and nothing else.
pub enum Event<'a> {
    Building { language: &'a str },
    Running { cases: usize },
    Settled { cases: usize, verdict: Verdict },
}

pub struct Grader<'a> {
    pub problem: &'a Problem,
    pub suite: &'a Suite,
    pub builder: &'a Builder<'a>,
    pub options: &'a Options,
    pub on_event: &'a (dyn Fn(Event<'_>) + Sync),
}

impl Grader<'_> {
    /// A failure of the judge gives a report with no score. Only bad input and interruption are errors.
    pub fn grade(&self, subject: &Subject) -> Result<Report> {
        let skipping = match self.options {
            Options { keep_going: true, .. } => Skipping::Never,
            Options { fail_fast: true, .. } => Skipping::AfterAnyFailure,
            _ => Skipping::ByGroup { max_timeouts: self.problem.max_consecutive_timeouts },
        };
        self.grade_skipping(subject, skipping)
    }

    /// As [`Grader::grade`], but runs all of each group up to its first timeout.
    pub fn survey(&self, subject: &Subject) -> Result<Report> {
        self.grade_skipping(subject, Skipping::AfterTimeout)
    }

    fn grade_skipping(&self, subject: &Subject, skipping: Skipping) -> Result<Report> {
        let mut identity = Identity::of(subject);
        let mut report = Report {
            schema: RUN_SCHEMA.into(),
            problem: self.problem_summary(),
            submission: identity.summary.clone(),
            sandbox: SandboxSummary { level: self.builder.sandbox.level() },
            verdict: Verdict::JudgeError,
            score: None,
            max_score: Default::default(),
            score_is_lower_bound: false,
            error: None,
            compile: CompileSummary::default(),
            notes: Vec::new(),
            groups: Vec::new(),
            cases: Vec::new(),
        };
        let outcomes = match self.judge(subject, skipping, &mut identity, &mut report) {
            Ok(outcomes) => outcomes,
            Err(error) if error.kind == ErrorKind::CannotJudge => {
                report.error = Some(error.to_string());
                self.same_for_all(Verdict::JudgeError)
            }
            Err(error) => return Err(error),
        };
        let limits: Vec<_> = (0..self.suite.groups.len()).map(|group| self.limits(group, identity.allowance)).collect();
        report.submission = identity.summary;
        score::fill_in(&mut report, self.problem, self.suite, &limits, outcomes);
        Ok(report)
    }

    pub fn problem_summary(&self) -> ProblemSummary {
        ProblemSummary {
            id: self.problem.id.clone(),
            title: self.problem.title.clone(),
            source: self.problem.source(),
            suite_digest: self.suite.digest.clone(),
        }
    }

    fn judge(
        &self,
        subject: &Subject,
        skipping: Skipping,
        identity: &mut Identity,
        report: &mut Report,
    ) -> Result<Vec<Outcome>> {
        self.suite.fault.clone().map_or(Ok(()), Err)?;
        if self.suite.lacks_time_limit && self.options.time_limit.is_none() {
            return Err(Error::bad_input("the problem gives no time limit").fix("give one with --time-limit"));
        }
        let (program, notes_on_failure) = match self.prepare(subject, identity)? {
            Prepared::Ready { program, notes_on_failure } => (program, notes_on_failure),
            Prepared::Rejected { log, notes } => {
                (report.compile.log, report.notes) = (log, notes);
                return Ok(self.same_for_all(Verdict::CompileError));
            }
        };
        report.compile = CompileSummary { ok: true, log: program.compile_log.clone() };
        let judge = self.case_judge(&program, self.suite.cases.len());
        let outcomes = judge.as_a_whole(|| schedule::run(self, &judge, skipping))?;

        let first = |verdict| outcomes.iter().find(|outcome| outcome.verdict == verdict);
        if outcomes.iter().any(|outcome| outcome.verdict != Verdict::Accepted) {
            program.confirm_intact()?;
        }
        if let (Some(_), Some(language)) = (first(Verdict::RuntimeError), self.builder.catalog.language_of(&program)) {
            // When nothing at all ran to its end, the runtime itself may be what is broken.
            if first(Verdict::Accepted).or(first(Verdict::WrongAnswer)).is_none() {
                let limits = self.limits(self.suite.cases[0].group, program.allowance());
                self.builder.self_test(language, Limits { cpu: Limits::COMPILE.cpu, ..limits })?;
            }
            // A hint can quote the log, and a hidden case's log can quote its input.
            let visible =
                outcomes.iter().zip(&self.suite.cases).filter(|(_, case)| !self.suite.groups[case.group].hidden);
            let crash = visible.map(|(outcome, _)| outcome).find(|outcome| outcome.verdict == Verdict::RuntimeError);
            report.notes.extend(crash.into_iter().flat_map(|crash| language.hints(&crash.log)));
        }
        if first(Verdict::RuntimeError).or(first(Verdict::WrongAnswer)).is_some() {
            let none_passed = first(Verdict::Accepted).is_none();
            let applies = notes_on_failure.into_iter().filter(|note| none_passed || !note.needs_all_to_fail);
            report.notes.extend(applies.map(|note| note.text));
        }
        report.error = first(Verdict::JudgeError).map(|outcome| outcome.message.clone());
        report.score_is_lower_bound = skipping == Skipping::AfterAnyFailure && first(Verdict::Skipped).is_some();
        Ok(outcomes)
    }

    fn same_for_all(&self, verdict: Verdict) -> Vec<Outcome> {
        vec![Outcome::unrun(verdict, String::new()); self.suite.cases.len()]
    }

    fn limits(&self, group: usize, allowance: crate::lang::Allowance) -> Limits {
        let limits = allowance.added_to(self.suite.groups[group].limits);
        // A package's time limit is the same for every language.
        let cpu = if self.problem.package.is_some() { self.suite.groups[group].limits.cpu } else { limits.cpu };
        Limits {
            cpu: self.options.time_limit.unwrap_or(cpu),
            memory: self.options.memory_limit.unwrap_or(limits.memory),
            ..limits
        }
    }

    fn case_judge<'a>(&'a self, program: &'a Program, cases: usize) -> CaseJudge<'a> {
        let judge = CaseJudge::new(self.problem, program, self.builder.sandbox);
        if self.options.warm && cases > 1 { judge.warmed(self.suite) } else { judge }
    }
}
