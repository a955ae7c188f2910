//! Runs a submission and an interactor together, each reading what the other prints.
//!
//! The judge keeps a copy of all four pipe ends. Neither side sees the other's end until that end has been
//! noted, so which came first is never a race; and neither can die of a closed pipe, or block on a full one.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::{AtomicBool, Ordering};

use super::invoked::as_case_says;
use super::kind::Task;
use super::outcome::Outcome;
use super::verdict::{Response, decide};
use crate::exec::Executor;
use crate::jury::{CheckerProgram, Workdir};
use crate::model::{Answer, Cancel, Error, Limits, Result, Verdict};
use crate::problem::Case;
use crate::sandbox::{Breach, Launch};

pub struct Interactive<'a> {
    pub interactor: &'a CheckerProgram,
}

/// What one side reads and writes.
struct Ends(PipeReader, PipeWriter);

impl Ends {
    fn crossed() -> io::Result<(Self, Self)> {
        let ((ours, to_us), (theirs, to_them)) = (io::pipe()?, io::pipe()?);
        for pipe in [&ours, &theirs] {
            // Opening `/dev/stdin` checks the pipe's mode, and each side may be another user.
            let _ = rustix::fs::fchmod(pipe, rustix::fs::Mode::from_raw_mode(0o666));
        }
        Ok((Self(ours, to_them), Self(theirs, to_us)))
    }

    fn pipes(&self) -> Option<[BorrowedFd<'_>; 2]> {
        Some([self.0.as_fd(), self.1.as_fd()])
    }

    /// Lets the other side see the end, and discards what it prints until it has ended too.
    fn hang_up(mut self) {
        drop(self.1);
        let _ = io::copy(&mut self.0, &mut io::sink());
    }
}

fn unconnected(error: io::Error) -> Error {
    Error::cannot_judge(format!("cannot connect the submission to the interactor: {error}")).fix("use fewer --jobs")
}

impl Task for Interactive<'_> {
    fn judge(&self, case: &Case, launch: Launch<'_>, executor: &dyn Executor) -> Result<Outcome> {
        self.interactor.program.in_workdir(launch.cancel, |workdir| {
            let arguments = self.interactor.lay_out(workdir, case, &[])?;
            self.converse(workdir, &arguments, case, as_case_says(case, launch), executor)
        })
    }
}

impl Interactive<'_> {
    /// One run of each, in a workdir that is laid out for these `arguments`.
    pub fn converse(
        &self,
        workdir: &Workdir,
        arguments: &[String],
        case: &Case,
        launch: Launch<'_>,
        executor: &dyn Executor,
    ) -> Result<Outcome> {
        let (interactor, limits, cancel) = (self.interactor, launch.limits, launch.cancel);
        let (submission_ends, interactor_ends) = Ends::crossed().map_err(unconnected)?;
        let (has_ended, stop) = (AtomicBool::new(false), Cancel::default());
        let listen = || {
            // It gets more time, for what it spends waiting on the submission.
            let patient = Limits { cpu: workdir.limits.cpu + 2 * limits.wall(), ..workdir.limits };
            let launch = Launch { pipes: interactor_ends.pipes(), ..Launch::new(arguments, patient, cancel) };
            let run = workdir.executor.run(&launch);
            let has_accepted = run.as_ref().is_ok_and(|run| CheckerProgram::accepted(&run.execution));
            if !has_accepted && !has_ended.load(Ordering::SeqCst) {
                stop.cancel();
            }
            interactor_ends.hang_up();
            run
        };
        let (ours, theirs) = std::thread::scope(|scope| {
            let listener = std::thread::Builder::new().spawn_scoped(scope, listen).map_err(unconnected)?;
            let run = executor.run(&Launch { pipes: submission_ends.pipes(), stop: Some(&stop), ..launch });
            has_ended.store(true, Ordering::SeqCst);
            submission_ends.hang_up();
            let theirs = listener.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Ok::<_, Error>((run?, theirs?))
        })?;
        let judgement = interactor.judgement(workdir, case, &theirs)?;
        if ours.execution.breach == Some(Breach::Wall) && theirs.execution.usage.cpu > limits.wall() / 2 {
            return Err(interactor.program.error("kept the submission waiting past its time").fix("make it faster"));
        }
        // It said no while the submission still ran, so how the submission ended does not matter.
        if stop.is_cancelled() && judgement.verdict != Verdict::Accepted {
            return Ok(Outcome { second_try: None, ..Outcome::of(&ours, judgement) });
        }
        let judgement = decide(&ours, &limits, Response::Answer(&Answer::Text(Vec::new())), |_| Ok(judgement))?;
        Ok(Outcome::of(&ours, judgement))
    }
}
