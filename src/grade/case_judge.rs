//! Judges one case of one submission. Everything that grades goes through here.

use std::sync::Arc;

use super::suite::Suite;
use crate::exec::{Executor, SandboxExecutor, Worker};
use crate::lang::Program;
use crate::model::{ByteSize, Limits, Result};
use crate::problem::Case;
use crate::sandbox::{Isolation, Launch};
use crate::task::{self, Outcome, SecondTry, Task, UnitTest};

/// What whole logs may come to, since a program may print for as long as it runs.
const LOG_BYTES_OF_A_CASE: usize = 8 << 20;
const LOG_BYTES_OF_ALL_CASES: usize = 64 << 20;

pub struct CaseJudge<'a> {
    pub(super) suite: &'a Suite,
    pub(super) task: Box<dyn Task + 'a>,
    pub(super) executor: Box<dyn Executor + Sync + 'a>,
    pub(super) whole_log: Option<usize>,
}

impl<'a> CaseJudge<'a> {
    /// Unless it is to be `fresh`, cases are copies of the same snapshot, where the language has them.
    pub fn new(suite: &'a Suite, program: &Arc<Program>, isolation: &Isolation, fresh: bool) -> Self {
        Self {
            suite,
            task: task::for_program(suite.jury(), program, suite.expects_errors()),
            executor: Box::new(SandboxExecutor::new(program, isolation, None, fresh)),
            whole_log: None,
        }
    }

    /// For a problem's unit tests. `hidden` is the build that has the hidden ones too, or the compiler's log of it.
    pub fn with_tests(
        self,
        program: &Arc<Program>,
        hidden: Option<&Result<Arc<Program>, String>>,
        isolation: &Isolation,
        fresh: bool,
    ) -> Self {
        let Ok(Some(suite)) = self.suite.jury().tests() else { return self };
        let with_executor = |program: Arc<Program>| {
            let executor = SandboxExecutor::new(&program, isolation, None, fresh);
            (program, executor)
        };
        let hidden = hidden.map(|built| built.clone().map(with_executor));
        Self {
            task: Box::new(UnitTest { suite, groups: self.suite.groups(), program: Arc::clone(program), hidden }),
            ..self
        }
    }

    pub fn with_whole_logs(self, are_wanted: bool) -> Self {
        let share = LOG_BYTES_OF_ALL_CASES / self.suite.cases().len().max(1);
        Self { whole_log: are_wanted.then_some(share.min(LOG_BYTES_OF_A_CASE)), ..self }
    }

    pub fn judge(&self, case: &Case, limits: Limits, worker: &Worker<'_>) -> Result<Outcome> {
        // The right answer must never be too long, even with other line endings.
        let held = || case.expected.to_stdout(self.suite.jury().signature()).len() as u64;
        let length = case.long_answer.as_ref().map_or_else(held, |long| long.length);
        let limits = Limits { output: limits.output.max(ByteSize(length * 2)), ..limits };
        let counts_stderr = self.suite.problem().counts_stderr;
        let run = || {
            let launch = Launch { whole_log: self.whole_log, counts_stderr, ..Launch::new(&[], limits, worker.cancel) };
            let outcome = self.task.judge(case, launch, &*self.executor);
            outcome.map_err(|error| error.at(format!("case {}", case.name)))
        };
        match run()? {
            Outcome { second_try: Some(SecondTry::Alone), .. } => worker.alone(run),
            Outcome { second_try: Some(SecondTry::BesideOthers), .. } => run(),
            first => Ok(first),
        }
    }
}
