//! From what happened to a verdict. The order of the arms in [`decide`] is the precedence.

use super::denial;
use crate::exec::Run;
use crate::jury::Judgement;
use crate::model::{Answer, Limits, Result, TimeSpan, Verdict};
use crate::sandbox::{Breach, Status};

/// What the submission gave back.
pub enum Response<'a> {
    Answer(&'a Answer),
    /// Its exit code is for `check` to judge, and is no crash.
    WithAnyExitCode(&'a Answer),
    NeverReported,
    NeverReturned,
    NeverCalled,
}

/// `check` is asked only about the answer of a run that ended well.
pub fn decide(
    Run { execution, ran_out_of_memory, .. }: &Run,
    limits: &Limits,
    response: Response<'_>,
    check: impl FnOnce(&Answer) -> Result<Judgement>,
) -> Result<Judgement> {
    let (cpu, wall) = (TimeSpan(execution.usage.cpu), TimeSpan(execution.usage.wall));
    let timed_out =
        |which: &str, limit| format!("it exceeded the {which} limit of {} (CPU {cpu}, wall {wall})", TimeSpan(limit));
    let crashed = |when: &str| {
        let denied = denial::explain(execution, limits).map(|cause| format!("; {cause}")).unwrap_or_default();
        (Verdict::RuntimeError, format!("it {}{when}{denied}", execution.status))
    };
    let (verdict, message) = match (execution.breach, response) {
        (Some(Breach::Disturbed), _) => (Verdict::JudgeError, Breach::disturbance().to_string()),
        (Some(Breach::Output), _) => {
            (Verdict::OutputLimit, format!("it exceeded the output limit of {}", limits.output))
        }
        (Some(Breach::Disk), _) => (Verdict::OutputLimit, format!("it exceeded the disk limit of {}", limits.disk)),
        (Some(Breach::Memory), _) => (
            Verdict::MemoryLimit,
            format!("it exceeded the memory limit of {}, which the stack counts towards", limits.memory),
        ),
        (Some(Breach::Cpu), _) => (Verdict::TimeLimit, timed_out("CPU time", limits.cpu)),
        (Some(Breach::Wall), _) => (Verdict::TimeLimit, timed_out("wall time", limits.wall()) + ", asleep or waiting"),
        (Some(Breach::Tasks), _) => {
            (Verdict::RuntimeError, format!("it exceeded the limit of {} processes and threads", limits.tasks))
        }
        _ if *ran_out_of_memory => {
            (Verdict::MemoryLimit, format!("it ran out of memory under a limit of {}", limits.memory))
        }
        (_, Response::NeverCalled) => crashed(" in top-level code, before the function was called"),
        (_, Response::NeverReturned) if execution.status == Status::Exited(0) => {
            crashed(" before the function returned")
        }
        (_, Response::NeverReturned) => crashed(""),
        (_, Response::NeverReported) => crashed(" before the test ended"),
        (_, Response::WithAnyExitCode(actual)) if matches!(execution.status, Status::Exited(_)) => {
            return check(actual);
        }
        _ if execution.status != Status::Exited(0) => crashed(""),
        (_, Response::Answer(actual) | Response::WithAnyExitCode(actual)) => return check(actual),
    };
    Ok(Judgement::new(verdict, message))
}
