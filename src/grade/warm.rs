//! Tries a case first in a runtime that is already started.
//!
//! Such a run can only establish AC, and only by a wide margin. Anything else is judged again in a fresh
//! process, whose verdict stands. Time therefore decides how long grading takes, and never the grade.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::trial::{CaseJudge, Outcome, Seat, beside_others};
use crate::model::{Limits, Points, Result, Verdict};
use crate::problem::{Case, Suite};
use crate::sandbox::{CPU_UNCERTAINTY, Launch, Resident, Usage, Visit, interrupt};

/// How much time warm runs may waste, beyond what they have lately saved, before we stop trying them.
const PATIENCE: f64 = 1.0;

/// What the workers know about one submission's warm runs.
pub struct Warmth {
    /// By group.
    hidden: Vec<bool>,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    wasted_seconds: f64,
    is_closed: bool,
    /// A case did better fresh than warm.
    is_discredited: bool,
    /// Once it is discredited, every result of the present pass will be dropped.
    is_provisional: bool,
}

/// A runtime, and the cases that it may serve: hidden or visible ones, under these limits apart from time and output.
pub struct Runtime {
    resident: Resident,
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

enum Attempt {
    NotMade,
    Established(Box<Outcome>),
    /// The credit that the warm answer would have earned.
    Inconclusive(Points),
}

impl Warmth {
    pub fn new(suite: &Suite) -> Self {
        Self { hidden: suite.groups.iter().map(|group| group.hidden).collect(), ledger: Mutex::default() }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn account(&self, saved: Duration, wasted: Duration) {
        let mut ledger = self.ledger();
        ledger.wasted_seconds = (ledger.wasted_seconds + wasted.as_secs_f64() - saved.as_secs_f64()).max(0.0);
        ledger.is_closed |= ledger.wasted_seconds > PATIENCE;
    }

    /// Makes one pass over a suite, and a second with no warm run if a case did better on its second try.
    pub fn settle<T>(&self, pass: impl Fn() -> Result<T>) -> Result<T> {
        self.ledger().is_provisional = true;
        let first = pass()?;
        self.ledger().is_provisional = false;
        let is_discredited = self.ledger().is_discredited;
        if is_discredited { pass() } else { Ok(first) }
    }

    pub fn judge(
        &self,
        judge: &CaseJudge<'_>,
        seat: &mut Seat,
        case: &Case,
        limits: Limits,
        cancel: Option<&AtomicBool>,
    ) -> Result<Outcome> {
        if matches!(*self.ledger(), Ledger { is_discredited: true, is_provisional: true, .. }) {
            return Ok(Outcome::unrun(Verdict::Skipped, String::new()));
        }
        let warm_credit = match beside_others(|| self.attempt(judge, &mut seat.runtime, case, limits, cancel)) {
            Attempt::Established(outcome) => return Ok(*outcome),
            Attempt::Inconclusive(credit) => Some(credit),
            Attempt::NotMade => None,
        };
        interrupt::check()?;
        let is_cancelled = || cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed));
        if is_cancelled() {
            return Ok(Outcome::unrun(Verdict::Skipped, String::new()));
        }
        let fresh = judge.judge_fresh(seat, case, limits, cancel)?;
        if warm_credit.is_some_and(|credit| credit < fresh.credit) && !is_cancelled() {
            let mut ledger = self.ledger();
            (ledger.is_discredited, ledger.is_closed) = (true, true);
        }
        Ok(fresh)
    }

    /// A failure of ours in here costs only time: the fresh run reports it if it lasts.
    fn attempt(
        &self,
        judge: &CaseJudge<'_>,
        slot: &mut Option<Runtime>,
        case: &Case,
        limits: Limits,
        cancel: Option<&AtomicBool>,
    ) -> Attempt {
        let serves = (self.hidden[case.group], Limits { cpu: Duration::ZERO, output: Default::default(), ..limits });
        let kept = slot.take().filter(|runtime| runtime.serves == serves && runtime.cpu_used * 2 < limits.cpu);
        let (kept, cpu_used) =
            kept.map_or((None, Duration::ZERO), |runtime| (Some(runtime.resident), runtime.cpu_used));
        if self.ledger().is_closed {
            return Attempt::NotMade;
        }
        let feed = judge.feed(case);
        let launch = Launch { cancel, ..feed.launch(&[], limits) };
        let Some(resident) = kept.or_else(|| Self::start(judge, &launch)) else {
            self.ledger().is_closed = true;
            return Attempt::NotMade;
        };
        let startup = resident.startup;
        let Ok(Visit { execution, is_tidy, resident }) = resident.run(&launch) else {
            self.ledger().is_closed = true;
            return Attempt::Inconclusive(Points::default());
        };
        let has_margin = is_well_within(&limits, &startup, &execution.usage);
        let cpu_used = cpu_used + execution.usage.cpu;
        *slot = resident.filter(|_| has_margin).map(|resident| Runtime { resident, serves, cpu_used });
        // A runtime takes longer to start than the program alone does.
        let restart = if slot.is_none() { startup.wall * 2 } else { Duration::ZERO };
        match judge.assess(&execution, None, case, &limits) {
            Ok(mut outcome) if outcome.verdict == Verdict::Accepted && is_tidy && has_margin => {
                self.account(startup.wall, restart);
                if outcome.usage.cpu <= CPU_UNCERTAINTY {
                    outcome.usage.cpu = outcome.usage.cpu.min(outcome.usage.wall);
                }
                (outcome.warm, outcome.log) = (true, judge.log(&execution, outcome.verdict, None));
                Attempt::Established(Box::new(outcome))
            }
            other => {
                self.account(Duration::ZERO, restart + execution.usage.wall);
                Attempt::Inconclusive(other.map(|outcome| outcome.credit).unwrap_or_default())
            }
        }
    }

    fn start(judge: &CaseJudge<'_>, launch: &Launch<'_>) -> Option<Resident> {
        let (argv, environment) = judge.program.warm_invocation(&launch.limits).ok()?;
        let launch = Launch { argv: &argv, environment: &environment, cancel: None, ..launch.clone() };
        let resident = Resident::start(judge.open_cell().ok()?, &launch).ok()??;
        is_well_within(&launch.limits, &resident.startup, &Usage::default()).then_some(resident)
    }
}
