//! Judges one case of one submission. Everything that grades goes through here.

use std::sync::Arc;

use super::suite::Suite;
use super::warm::WarmRuntimes;
use crate::exec::{Executor, FreshExecutor, Worker};
use crate::lang::Program;
use crate::model::{ByteSize, Limits, Result};
use crate::problem::Case;
use crate::sandbox::{Isolation, Launch};
use crate::task::{self, Outcome, SecondTry, Task};

pub struct CaseJudge<'a> {
    pub(super) suite: &'a Suite,
    pub(super) task: Box<dyn Task + 'a>,
    pub(super) executor: Box<dyn Executor + Sync + 'a>,
    pub(super) warm: Option<WarmRuntimes>,
}

impl<'a> CaseJudge<'a> {
    /// Unless it is to be `fresh`, it reuses a runtime where that cannot change a verdict.
    pub fn new(suite: &'a Suite, program: &Arc<Program>, isolation: &Isolation, fresh: bool) -> Self {
        let can_reuse = !fresh && program.has_warm_runtime() && !suite.problem().checker.is_interactive();
        Self {
            suite,
            task: task::for_style(suite.jury(), program.style),
            executor: Box::new(FreshExecutor::new(program, isolation, None)),
            warm: can_reuse.then(|| WarmRuntimes::new(program, isolation)),
        }
    }

    pub fn judge(&self, case: &Case, limits: Limits, worker: &Worker<'_>) -> Result<Outcome> {
        // The right answer must never be too long, even with other line endings.
        let held = || case.expected.to_stdout(self.suite.jury().signature()).len() as u64;
        let length = case.long_answer.as_ref().map_or_else(held, |long| long.length);
        let limits = Limits { output: limits.output.max(ByteSize(length * 2)), ..limits };
        let judge_on = |executor: &dyn Executor| {
            let outcome = self.task.judge(case, Launch::new(&[], limits, worker.cancel), executor);
            outcome.map_err(|error| error.at(format!("case {}", case.name)))
        };
        let fresh = || match judge_on(&*self.executor)? {
            Outcome { second_try: Some(SecondTry::Alone), .. } => worker.alone(|| judge_on(&*self.executor)),
            Outcome { second_try: Some(SecondTry::BesideOthers), .. } => judge_on(&*self.executor),
            first => Ok(first),
        };
        match &self.warm {
            Some(warm) => warm.judge(self.suite.groups()[case.group].hidden, &judge_on, fresh),
            None => fresh(),
        }
    }
}
