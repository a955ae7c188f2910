//! Runs a submission and an interactor together, each reading what the other prints.
//!
//! The judge keeps a copy of all four pipe ends. Neither side sees the other's end until that end has been
//! noted, so which came first is never a race; and neither can die of a closed pipe, or block on a full one.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::OwnedFd;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::check::{ExternalChecker, Question, Ruling};
use crate::lang::Program;
use crate::model::{Error, Limits, Result, Verdict};
use crate::sandbox::{Breach, Cell, Execution, Launch};

/// The interactor's half of a finished dialogue.
pub struct Dialogue {
    pub ruling: Ruling,
    /// It said no while the submission still ran, so how the submission ended does not matter.
    pub rejected_first: bool,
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

    fn copies(&self) -> Result<[OwnedFd; 2]> {
        Ok([self.0.try_clone().map_err(unconnected)?.into(), self.1.try_clone().map_err(unconnected)?.into()])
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

pub fn converse(
    interactor: &ExternalChecker,
    question: &Question<'_>,
    program: &Program,
    cell: &mut Cell,
    limits: Limits,
) -> Result<(Execution, Dialogue)> {
    let (argv, environment) = program.invocation(&limits)?;
    interactor.program.at_desk(|desk| {
        let arguments = interactor.lay_out(desk, question, &[])?;
        let (submission_ends, interactor_ends) = Ends::crossed().map_err(unconnected)?;
        let (for_submission, for_interactor) = (submission_ends.copies()?, interactor_ends.copies()?);
        let (has_ended, stop) = (AtomicBool::new(false), AtomicBool::new(false));
        let listen = || {
            let run = interactor.program.run_connected(desk, &arguments, for_interactor, limits.wall());
            let refused = !run.as_ref().is_ok_and(ExternalChecker::accepted);
            stop.store(refused && !has_ended.load(Ordering::SeqCst), Ordering::SeqCst);
            interactor_ends.hang_up();
            run
        };
        let (ours, theirs) = std::thread::scope(|scope| {
            let listener = std::thread::Builder::new().spawn_scoped(scope, listen).map_err(unconnected)?;
            let launch = Launch { environment: &environment, cancel: Some(&stop), ..Launch::new(&argv, limits) };
            let run = cell.run_connected(&launch, for_submission);
            has_ended.store(true, Ordering::SeqCst);
            submission_ends.hang_up();
            let theirs = listener.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Ok::<_, Error>((run?, theirs?))
        })?;
        let ruling = interactor.ruling(desk, question, &theirs)?;
        if ours.breach == Some(Breach::Wall) && theirs.usage.cpu > limits.wall() / 2 {
            return Err(interactor.program.error("kept the submission waiting past its time").fix("make it faster"));
        }
        let rejected_first = stop.into_inner() && ruling.verdict != Verdict::Accepted;
        Ok((ours, Dialogue { ruling, rejected_first }))
    })
}
