//! Tries a case first in a runtime that is already started.
//!
//! Such a run can only establish AC, and only by a wide margin. Anything else is judged again in a fresh
//! process, whose verdict stands. Time therefore decides how long grading takes, and never the grade.

use std::cell::Cell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::exec::{Executor, Reusable, Run};
use crate::lang::Program;
use crate::model::{Error, Limits, Result, Verdict};
use crate::sandbox::{CPU_UNCERTAINTY, Isolation, Launch, Usage, WarmProcess, WarmRun};
use crate::task::Outcome;

/// How much time warm runs may waste, beyond what they have lately saved, before we stop trying them.
const PATIENCE: f64 = 1.0;

/// One submission's started runtimes, and what is known about them.
pub struct WarmRuntimes {
    program: Arc<Program>,
    isolation: Isolation,
    idle: Reusable<Runtime>,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    wasted_seconds: f64,
    is_closed: bool,
    /// A case did better fresh than warm.
    is_discredited: bool,
    /// Once it is discredited, every result of the present pass will be dropped.
    is_provisional: bool,
}

/// A runtime, and the cases that it may serve: hidden or visible ones, under these limits apart from time and output.
struct Runtime {
    process: WarmProcess,
    serves: (bool, Limits),
    /// By all its cases. It retires at half of one case's limit, so nothing that they might pass on to each
    /// other is worth more than a fresh run could work out for itself.
    cpu_used: Duration,
}

/// A fresh run pays for starting, and gets nothing that earlier cases compiled or loaded.
fn is_well_within(limits: &Limits, startup: &Usage, run: &Usage) -> bool {
    (startup.cpu + run.cpu + CPU_UNCERTAINTY) * 4 <= limits.cpu
        && (startup.wall + run.wall) * 2 <= limits.wall()
        && startup.memory.max(run.memory).0 * 2 <= limits.memory.0
}

impl WarmRuntimes {
    pub fn new(program: &Arc<Program>, isolation: &Isolation) -> Self {
        let (program, isolation) = (Arc::clone(program), isolation.clone());
        Self { program, isolation, idle: Reusable::default(), history: Mutex::default() }
    }

    fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn account(&self, saved: Duration, wasted: Duration) {
        let mut history = self.history();
        history.wasted_seconds = (history.wasted_seconds + wasted.as_secs_f64() - saved.as_secs_f64()).max(0.0);
        history.is_closed |= history.wasted_seconds > PATIENCE;
    }

    /// Makes one pass over a suite, and a second with no warm run if a case did better fresh than warm.
    pub fn over_suite<T>(&self, pass: impl Fn() -> Result<T>) -> Result<T> {
        self.history().is_provisional = true;
        let first = pass()?;
        self.history().is_provisional = false;
        let is_discredited = self.history().is_discredited;
        if is_discredited { pass() } else { Ok(first) }
    }

    /// A failure of ours in a warm run costs only time: the fresh run reports it if it lasts.
    pub fn judge(
        &self,
        is_hidden: bool,
        judge_on: &dyn Fn(&dyn Executor) -> Result<Outcome>,
        fresh: impl FnOnce() -> Result<Outcome>,
    ) -> Result<Outcome> {
        let History { is_discredited, is_provisional, is_closed, .. } = *self.history();
        if is_discredited && is_provisional {
            return Ok(Outcome::unrun(Verdict::Skipped, String::new()));
        } else if is_closed {
            while self.idle.take().is_some() {}
            return fresh();
        }
        let (has_run, conclusive) = (Cell::new(false), Cell::new(None));
        let warm = judge_on(&|launch: &Launch<'_>| {
            let (run, saved) = self.run(is_hidden, launch, &has_run)?;
            conclusive.set(saved);
            Ok(run)
        });
        let warm_credit = match (warm, conclusive.get()) {
            (Ok(mut outcome), Some(saved)) if outcome.verdict == Verdict::Accepted => {
                self.account(saved, Duration::ZERO);
                if outcome.usage.cpu <= CPU_UNCERTAINTY {
                    outcome.usage.cpu = outcome.usage.cpu.min(outcome.usage.wall);
                }
                return Ok(Outcome { warm: true, ..outcome });
            }
            (other, _) => other.inspect(|it| self.account(Duration::ZERO, it.usage.wall)).map(|it| it.credit),
        };
        let fresh = fresh()?;
        if has_run.get() && warm_credit.unwrap_or_default() < fresh.credit {
            let mut history = self.history();
            (history.is_discredited, history.is_closed) = (true, true);
        }
        Ok(fresh)
    }

    /// Also gives the time that was saved, if the run was tidy and well within its limits.
    fn run(&self, is_hidden: bool, launch: &Launch<'_>, has_run: &Cell<bool>) -> Result<(Run, Option<Duration>)> {
        let limits = launch.limits;
        let serves = (is_hidden, Limits { cpu: Duration::ZERO, output: Default::default(), ..limits });
        let kept = self.idle.take().filter(|runtime| runtime.serves == serves && runtime.cpu_used * 2 < limits.cpu);
        let start = || Some(Runtime { process: self.start(launch)?, serves, cpu_used: Duration::ZERO });
        let give_up = |error: Error| {
            self.history().is_closed |= !launch.cancel.is_cancelled();
            error
        };
        let runtime = kept.or_else(start).ok_or_else(|| give_up(Error::cannot_judge("the runtime did not start")))?;
        has_run.set(true);
        let startup = runtime.process.startup;
        let WarmRun { execution, is_tidy, process } = runtime.process.run(launch).map_err(give_up)?;
        let has_margin = is_well_within(&limits, &startup, &execution.usage);
        match process.filter(|_| has_margin) {
            Some(process) => {
                self.idle.put_back(Runtime { process, serves, cpu_used: runtime.cpu_used + execution.usage.cpu })
            }
            // A runtime takes longer to start than the program alone does.
            None => self.account(Duration::ZERO, startup.wall * 2),
        }
        let (log, ran_out_of_memory) =
            (self.program.clean_log(&execution.log()), self.program.ran_out_of_memory(&execution));
        Ok((Run { execution, log, ran_out_of_memory }, (is_tidy && has_margin).then_some(startup.wall)))
    }

    fn start(&self, launch: &Launch<'_>) -> Option<WarmProcess> {
        let (argv, environment) = self.program.warm_invocation(&launch.limits).ok()?;
        let launch = Launch { argv: &argv, environment: &environment, ..launch.clone() };
        let process = WarmProcess::start(self.isolation.open(self.program.access()).ok()?, &launch).ok()??;
        is_well_within(&launch.limits, &process.startup, &Usage::default()).then_some(process)
    }
}
