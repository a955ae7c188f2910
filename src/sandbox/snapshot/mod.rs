//! A runtime that was stopped before it loaded anyone's code, and of which each run is a forked copy.
//!
//! A copy starts from the same memory whatever ran before it, so no run can affect another. The
//! library in `library/` makes the snapshot and its copies, inside the runtime. This is the launcher's end.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use super::execution::Usage;
use super::meter::Meter;
use super::platform::{self, Guard};
use super::spawn::{self, Started};
use super::watch::{Pause, Watch};
use super::wire::{self, Job};
use crate::model::Limits;

/// Empty on a platform that it is not written for.
const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/snapshot.so"));
/// The library's own descriptors, which follow a case's.
const CONTROL: RawFd = 5;
const LIBRARY_FILE: RawFd = 6;

pub struct Snapshot {
    process: Started,
    control: UnixStream,
    /// All that its start depended on: the job, and how many descriptors that has.
    made_for: (Job, usize),
    startup: Usage,
}

/// What snapshots depend on besides the runtime: the library, the kernel, and the loader's list of system libraries.
pub fn snapshot_platform() -> Vec<u8> {
    let libraries = std::fs::metadata("/etc/ld.so.cache").and_then(|list| list.modified()).ok();
    [LIBRARY, format!("{:?} {libraries:?}", rustix::system::uname().release()).as_bytes()].concat()
}

fn refused<T>(cause: impl Into<String>) -> io::Result<T> {
    Err(io::Error::other(cause.into()))
}

impl Snapshot {
    /// Starts a copy of the `kept` snapshot if that suits the job, and otherwise of a new one.
    pub fn copy(
        kept: Option<Self>,
        job: &Job,
        descriptors: &[OwnedFd],
        guard: &mut Guard,
        watch: &Watch<'_>,
    ) -> io::Result<(Self, Started)> {
        // The time that a snapshot spends forking adds up, so it has no CPU limit. Each copy gets its own.
        let limits = Limits { cpu: Duration::from_secs(u32::MAX.into()), output: Default::default(), ..job.limits };
        let made_for = (Job { limits, ..job.clone() }, descriptors.len());
        let from_kept = kept.filter(|kept| kept.made_for == made_for).map(|it| it.fork(job, descriptors, guard, watch));
        from_kept.and_then(Result::ok).map(Ok).unwrap_or_else(|| {
            watch.clear()?;
            Self::take(made_for, guard, watch)?.fork(job, descriptors, guard, watch)
        })
    }

    fn take(made_for: (Job, usize), guard: &mut Guard, watch: &Watch<'_>) -> io::Result<Self> {
        if LIBRARY.is_empty() {
            return refused("snapshots need Linux on x86-64");
        }
        let (mut job, count) = made_for.clone();
        job.environment.push(("LD_PRELOAD".into(), format!("/proc/self/fd/{LIBRARY_FILE}")));
        let (library, (mut control, theirs)) = (platform::input_file(LIBRARY)?, UnixStream::pair()?);
        control.write_all(&[count as u8])?;

        // A runtime looks at its descriptors as it starts, so each stand-in is of the kind that a case's will be.
        let (empty_file, (printed, output), (input, _)) = (platform::input_file(&[])?, io::pipe()?, io::pipe()?);
        let stdin = if job.is_interactive { input.as_fd() } else { empty_file.as_fd() };
        let stand_ins = [stdin, output.as_fd(), output.as_fd(), empty_file.as_fd(), output.as_fd()];
        let own = [(theirs.as_fd(), CONTROL), (library.as_fd(), LIBRARY_FILE)];
        let numbered = stand_ins.into_iter().take(count).zip(0..).chain(own).collect();
        let (confinement, given) = (guard.prepare_snapshot(&job.limits)?, watch.scratch.entries());
        let mut process = spawn::start(&job, watch.scratch.path(), numbered, confinement)?;
        drop(theirs);

        let mut meter = Meter::default();
        let pause = watch.follow(&mut process, &mut meter, Some(control.as_fd()))?;
        control.set_nonblocking(true)?;
        let (reply, startup) = (read_reply(&control), meter.of_waiting(process.pid));
        match (&reply[..], pause) {
            _ if process.supervisor.as_ref().is_some_and(|supervisor| supervisor.descriptor().is_none()) => {
                refused("another program supervises system calls here, so a copy could not be kept from its snapshot")
            }
            _ if rustix::io::ioctl_fionread(&printed)? > 0 || watch.scratch.entries() > given => {
                refused("the runtime prints or writes something as it starts")
            }
            ("ready", Pause::Spoke) => Ok(Self { process, control, made_for, startup }),
            ("", _) | ("ready", _) => refused("the runtime ended, or exceeded a limit, before it could be stopped"),
            _ => refused(reply),
        }
    }

    fn fork(
        mut self,
        job: &Job,
        descriptors: &[OwnedFd],
        guard: &mut Guard,
        watch: &Watch<'_>,
    ) -> io::Result<(Self, Started)> {
        let ((reply, reply_end), rules) = (io::pipe()?, guard.rules_for_copy()?);
        let request = [spawn::cpu_backstop(&job.limits), rules.as_ref().map_or(0, |(_, rights)| *rights)];
        let sent = [reply_end.as_fd()].into_iter().chain(descriptors.iter().map(AsFd::as_fd));
        let sent: Vec<BorrowedFd<'_>> = sent.chain(rules.as_ref().map(|(ruleset, _)| ruleset.as_fd())).collect();
        wire::send_bytes(&self.control, request.map(u64::to_ne_bytes).as_flattened(), &sent)?;
        drop(reply_end);

        // The reply comes before any of the program's code runs, so a failure up to here is never the program's.
        let reply = if watch.wait_for(reply.as_fd())? { read_reply(&reply) } else { String::new() };
        let Ok(pid) = reply.trim_end().parse() else { return refused(format!("a copy did not start: {reply}")) };
        let supervisor = self.process.supervisor.take().map(|supervisor| supervisor.turned_to(pid));
        let at = Instant::now().checked_sub(self.startup.cpu).unwrap_or_else(Instant::now);
        let copy = Started { pid, at, supervisor, snapshot: Some(self.process.pid), startup: self.startup };
        Ok((self, copy))
    }

    /// Itself, unless it had to be killed along with what the copy left running.
    pub fn after(mut self, copy: Started) -> Option<Self> {
        self.process.supervisor = copy.supervisor;
        copy.snapshot.map(|_| self)
    }
}

/// The library writes each reply in one piece.
fn read_reply(mut source: impl Read) -> String {
    let mut bytes = [0; 256];
    let length = source.read(&mut bytes).unwrap_or(0);
    String::from_utf8_lossy(&bytes[..length]).into_owned()
}
