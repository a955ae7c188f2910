//! The launcher's end of a program that stays for many runs.
//!
//! The program reads one byte from descriptor 5 before each run. When it is ready, and after each run, it
//! writes a line to descriptor 6: the run's exit code, and the peak memory in KiB of the child that made the
//! run, or 0. It may also just end as an ordinary run does. Time, threads and files are measured from here.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use super::execution::{Breach, Status, Usage};
use super::spawn::Started;
use super::tree::{self, Tree};
use super::watch::{Meter, Pause, Watch};
use super::wire::{self, Ending, Outcome, Reply, Request};
use crate::model::ByteSize;

/// The kernel gives a living process's CPU time as four counts of 10 ms, each rounded down.
pub const CPU_UNCERTAINTY: Duration = Duration::from_millis(40);

pub struct WarmHost {
    /// Both ends of each, so that the program's end is news only through its exit status.
    start: (PipeReader, PipeWriter),
    finish: (PipeReader, PipeWriter),
    tasks_at_rest: Option<usize>,
}

impl WarmHost {
    /// Adds the program's two descriptors.
    pub fn open(descriptors: &mut Vec<OwnedFd>) -> io::Result<Self> {
        let (start, finish) = (io::pipe()?, io::pipe()?);
        for ours in [start.1.as_fd(), finish.0.as_fd()] {
            rustix::io::ioctl_fionbio(ours, true)?;
            // A JVM can only open them by name, as another user.
            rustix::fs::fchmod(ours, rustix::fs::Mode::from_raw_mode(0o666))?;
        }
        descriptors.extend([start.0.try_clone()?.into(), finish.1.try_clone()?.into()]);
        Ok(Self { start, finish, tasks_at_rest: None })
    }

    /// Replies to each run that the program outlives, and returns the outcome of the one that it does not.
    pub fn host(mut self, mut watch: Watch<'_>, mut started: Started) -> io::Result<Outcome> {
        let mut meter = Meter::default();
        match self.serve(&mut watch, &mut started, &mut meter) {
            Ok(Departure::Ended(breach)) => watch.finish(started, meter, Ok(breach)),
            Ok(Departure::Evicted(status)) => {
                let outcome = watch.finish(started, meter, Ok(None))?;
                Ok(Outcome { status: status.unwrap_or(outcome.status), ending: Ending::Untidy, ..outcome })
            }
            Err(error) => watch.finish(started, meter, Err(error)),
        }
    }

    fn serve(&mut self, watch: &mut Watch<'_>, started: &mut Started, meter: &mut Meter) -> io::Result<Departure> {
        loop {
            if let Pause::Stopped(breach) = watch.follow(started, meter, Some(self.finish.0.as_fd()))? {
                return Ok(Departure::Ended(breach));
            }
            let wall = started.at.elapsed();
            let Some((status, child_memory)) = self.read_finish() else { return Ok(Departure::Evicted(None)) };
            let Some(tree) = self.tree_at_rest().filter(|_| watch.scratch.used(0) == 0) else {
                return Ok(Departure::Evicted(Some(status)));
            };
            meter.sample(&tree);
            let Usage { cpu, memory, .. } = meter.next_run();
            let memory = memory.max(child_memory).max(ByteSize(tree::peak_memory(started.pid)));
            let usage = Usage { cpu, wall, memory };
            let outcome = Outcome { status, breach: None, usage, denial: None, ending: Ending::Waits };
            wire::send(watch.judge, &Reply::Ok(outcome), &[])?;
            if !Self::rest(watch, started, meter)? {
                return Ok(Departure::Evicted(None));
            }
            started.at = Instant::now();
            self.start.1.write_all(b"\n")?;
        }
    }

    fn read_finish(&mut self) -> Option<(Status, ByteSize)> {
        let mut line = [0; 64];
        let length = self.finish.0.read(&mut line).ok()?;
        let (code, kib) = str::from_utf8(&line[..length]).ok()?.trim_end().split_once(' ')?;
        Some((Status::Exited(code.parse().ok()?), ByteSize(kib.parse::<u64>().ok()?.saturating_mul(1024))))
    }

    /// `None` if there are more threads or processes than when it was first ready.
    fn tree_at_rest(&mut self) -> Option<Tree> {
        // A thread that has been joined takes a moment to leave the kernel's lists.
        [0, 1, 4].into_iter().find_map(|pause| {
            std::thread::sleep(Duration::from_millis(pause));
            let tree = Tree::below_us();
            let is_at_rest =
                tree.processes.len() == 1 && tree.tasks() <= *self.tasks_at_rest.get_or_insert(tree.tasks());
            is_at_rest.then_some(tree)
        })
    }

    /// Keeps it within its limits until the judge asks for another run. Returns whether it is still there.
    fn rest(watch: &mut Watch<'_>, started: &mut Started, meter: &mut Meter) -> io::Result<bool> {
        loop {
            started.at = Instant::now();
            match watch.follow(started, meter, None)? {
                Pause::Stopped(Some(Breach::Wall)) => {}
                Pause::Stopped(None) if !meter.has_ended() => {
                    // Otherwise it is a request to stop a run that had just ended.
                    if let (Request::Again(limits), _) = wire::receive(watch.judge)? {
                        watch.limits = limits;
                        return Ok(true);
                    }
                }
                _ => return Ok(false),
            }
        }
    }
}

enum Departure {
    /// As an ordinary run ends.
    Ended(Option<Breach>),
    /// For what it left behind or did between runs. The status is the one it gave for its last run.
    Evicted(Option<Status>),
}
