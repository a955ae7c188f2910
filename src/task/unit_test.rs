//! One unit test, which its framework runs in a process of its own.

use std::sync::Arc;

use super::detail::shorten_log;
use super::kind::Task;
use super::outcome::Outcome;
use super::verdict::{Response, decide};
use crate::check::{TestStatus, read_tests};
use crate::exec::{Executor, SandboxExecutor};
use crate::jury::{Judgement, TestSuite, run_framework};
use crate::lang::Program;
use crate::model::text::cut;
use crate::model::{Answer, Result, Verdict};
use crate::problem::{Case, Group};
use crate::sandbox::Launch;

const MESSAGE_BYTES: usize = 400;

pub struct UnitTest<'a> {
    pub suite: &'a TestSuite,
    pub groups: &'a [Group],
    /// It has the visible tests alone.
    pub program: Arc<Program>,
    /// The build that has the hidden tests too, or the compiler's log of it.
    pub hidden: Option<Result<(Arc<Program>, SandboxExecutor), String>>,
}

impl Task for UnitTest<'_> {
    fn judge(&self, case: &Case, launch: Launch<'_>, executor: &dyn Executor) -> Result<Outcome> {
        let (program, executor) = match self.hidden.as_ref().filter(|_| self.groups[case.group].hidden) {
            Some(Ok((program, executor))) => (program, executor as &dyn Executor),
            Some(Err(log)) => {
                let outcome = Outcome::unrun(Verdict::CompileError, "the hidden tests do not compile with it".into());
                return Ok(Outcome { log: shorten_log(log, outcome.verdict), ..outcome });
            }
            None => (&self.program, executor),
        };
        let (limits, test) = (launch.limits, &self.suite.tests[&case.name]);
        let (run, report) = run_framework(program, &self.suite.framework().one, test, launch, executor)?;
        let (own, others): (Vec<_>, Vec<_>) =
            read_tests(&report).into_iter().partition(|it| it.full_name() == test.full_name());
        let Some(result) = own.iter().rev().max_by_key(|result| result.status) else {
            let mut outcome =
                Outcome::of(&run, decide(&run, &limits, Response::NeverReported, |_| unreachable!("no answer"))?);
            // A framework may blame the file that it could not load.
            others
                .iter()
                .filter(|it| it.status >= TestStatus::Failed)
                .take(1)
                .for_each(|it| outcome.add_to_log(&program.clean_log(&it.details)));
            return Ok(outcome);
        };

        let said = program.clean_log(&result.message);
        let said = cut(&Vec::from_iter(said.split_whitespace()).join(" "), MESSAGE_BYTES);
        let or = |usual: &str| if said.is_empty() { usual.to_owned() } else { said.clone() };
        let judgement = match result.status {
            TestStatus::Passed => Judgement::new(Verdict::Accepted, String::new()),
            TestStatus::Skipped => {
                Judgement::new(Verdict::WrongAnswer, format!("it was skipped: {}", or("no reason was given")))
            }
            TestStatus::Failed => Judgement::new(Verdict::WrongAnswer, or("the test failed")),
            TestStatus::Errored => Judgement::new(Verdict::RuntimeError, or("the test ended with an error")),
            TestStatus::Unsuited => {
                Judgement::new(Verdict::JudgeError, format!("the test does not run on this machine: {said}"))
            }
        };
        // A framework's exit code tells of a failure again. After a pass, it tells of a crash on the way out.
        let none = &Answer::Unknown;
        let response =
            if result.status == TestStatus::Passed { Response::Answer(none) } else { Response::WithAnyExitCode(none) };
        let mut outcome = Outcome::of(&run, decide(&run, &limits, response, |_| Ok(judgement))?);
        let details = program.clean_log(&result.details);
        // Some frameworks print what they report, under a heading of another form.
        let is_printed = details.contains('\n') && details.lines().skip(1).all(|line| outcome.log.contains(line));
        if result.status != TestStatus::Passed && !is_printed {
            let details = if run.is_log_whole { details } else { shorten_log(&details, outcome.verdict) };
            outcome.log = format!("{}\n{details}", outcome.log).trim_matches('\n').to_owned();
        }
        Ok(outcome)
    }
}
