//! Follows one run from the launcher: measures it, stops it at a limit, and leaves none of it alive.

use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{Pid, Resource, Signal, getrlimit, kill_process, kill_process_group};

use super::execution::{Breach, Status, Usage};
use super::platform::{self, Supervisor};
use super::scratch::Scratch;
use super::spawn::Started;
use super::tree::Tree;
use super::wire::{Ending, Outcome};
use crate::model::{ByteSize, Limits};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);
/// How far time spent waiting for a processor can stretch the wall limit.
const MOST_WALL_STRETCH: u32 = 10;

/// Waits for any of these, or for a signal.
pub fn poll(waits: &mut [PollFd<'_>], timeout: Duration) -> io::Result<()> {
    let timeout = Timespec { tv_sec: timeout.as_secs() as _, tv_nsec: timeout.subsec_nanos() as _ };
    match rustix::event::poll(waits, Some(&timeout)) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

pub struct Watch<'a> {
    pub judge: &'a UnixStream,
    pub child_ended: &'a UnixStream,
    pub scratch: &'a Scratch,
    pub limits: Limits,
}

pub enum Pause {
    /// The first process ended, a limit was passed, or the judge spoke or went away.
    Stopped(Option<Breach>),
    /// A program that stays has something to say.
    Finished,
}

/// What is known of a run so far.
#[derive(Default)]
pub struct Meter {
    status: Option<Status>,
    reaped_cpu: Duration,
    /// What a program that stays had used before this run.
    earlier_cpu: Duration,
    usage: Usage,
    previous_memory: u64,
}

impl Meter {
    /// Collects the children that have ended. Returns whether any are left.
    fn reap(&mut self, first: i32) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: `rusage` is plain numbers, for which zero is valid; both pointers outlive the call.
            let (pid, used) = unsafe {
                let mut used: libc::rusage = std::mem::zeroed();
                (libc::wait4(-1, &mut status, libc::WNOHANG | platform::WAIT_FOR_ALL, &mut used), used)
            };
            if pid <= 0 {
                return pid == 0;
            }
            let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            self.reaped_cpu += duration(used.ru_utime) + duration(used.ru_stime);
            self.usage.cpu = self.usage.cpu.max(self.reaped_cpu.saturating_sub(self.earlier_cpu));
            self.usage.memory = self.usage.memory.max(ByteSize(used.ru_maxrss as u64 * platform::MAXRSS_UNIT));
            if pid == first {
                self.status = Some(if libc::WIFSIGNALED(status) {
                    Status::Signalled(libc::WTERMSIG(status))
                } else {
                    Status::Exited(libc::WEXITSTATUS(status))
                });
            }
        }
    }

    pub fn has_ended(&self) -> bool {
        self.status.is_some()
    }

    /// Starts counting anew, and returns what the last run used.
    pub fn next_run(&mut self) -> Usage {
        self.earlier_cpu += self.usage.cpu;
        std::mem::take(&mut self.usage)
    }

    pub fn sample(&mut self, tree: &Tree) {
        self.usage.cpu = self.usage.cpu.max((self.reaped_cpu + tree.cpu()).saturating_sub(self.earlier_cpu));
        // Between `vfork` and `exec` a child shows its parent's memory too, so a sum must be seen twice.
        let memory = tree.memory();
        let believed = if tree.processes.len() > 1 { memory.min(self.previous_memory) } else { memory };
        self.usage.memory = self.usage.memory.max(ByteSize(believed));
        self.previous_memory = memory;
    }
}

impl Watch<'_> {
    pub fn until_end(&self, mut started: Started) -> io::Result<Outcome> {
        let mut meter = Meter::default();
        let followed = self.follow(&mut started, &mut meter, None).map(|pause| match pause {
            Pause::Stopped(breach) => breach,
            Pause::Finished => None,
        });
        self.finish(started, meter, followed)
    }

    /// Kills whatever is left, even if following it failed.
    pub fn finish(
        &self,
        started: Started,
        mut meter: Meter,
        followed: io::Result<Option<Breach>>,
    ) -> io::Result<Outcome> {
        meter.usage.wall = started.at.elapsed();
        self.kill_all(started.pid, &mut meter)?;
        let status = meter.status.ok_or_else(|| io::Error::other("the program's exit status was lost"))?;
        let breach = followed?.or_else(|| self.overuse(&meter.usage, 0));
        if status != Status::Exited(0) && breach.is_none() {
            self.rule_out_the_machine(&meter.usage)?;
        }
        let denial = started.supervisor.and_then(|supervisor| supervisor.last_denial());
        Ok(Outcome { status, breach, usage: meter.usage, denial, ending: Ending::Gone })
    }

    /// A program that failed within its limits may have been given less than they promise.
    fn rule_out_the_machine(&self, usage: &Usage) -> io::Result<()> {
        let inherited = |resource| getrlimit(resource).maximum.unwrap_or(u64::MAX);
        let (disk, largest_file) = (self.limits.disk.0, inherited(Resource::Fsize));
        let cause = if (usage.cpu + SAMPLE_INTERVAL * 5).as_secs() >= inherited(Resource::Cpu) {
            "the judge was started with less CPU time (`ulimit -t`) than the program may use"
        } else if largest_file < disk && self.scratch.used(disk) >= largest_file {
            "the judge was started with a smaller file size (`ulimit -f`) than the program may write"
        } else if self.scratch.has_no_room() {
            "the disk that holds the scratch folder is full (TMPDIR chooses where)"
        } else {
            return Ok(());
        };
        Err(io::Error::other(cause))
    }

    /// A program that stays tells of a run's end on `finish`.
    pub fn follow(
        &self,
        started: &mut Started,
        meter: &mut Meter,
        finish: Option<BorrowedFd<'_>>,
    ) -> io::Result<Pause> {
        let mut next_sample = started.at + SAMPLE_INTERVAL;
        loop {
            let asking = started.supervisor.as_ref().and_then(Supervisor::descriptor);
            let sources = [self.judge.as_fd(), self.child_ended.as_fd()].into_iter().chain(finish).chain(asking);
            let mut waits: Vec<_> = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
            poll(&mut waits, next_sample.saturating_duration_since(Instant::now()))?;
            let events: Vec<PollFlags> = waits.iter().map(PollFd::revents).collect();

            self.forget_wakeups();
            meter.reap(started.pid);
            if meter.status.is_some() || !events[0].is_empty() {
                return Ok(Pause::Stopped(None));
            }
            let (finished, asked) = events[2..].split_at(finish.iter().len());
            if finished.iter().any(|event| !event.is_empty()) {
                return Ok(Pause::Finished);
            }
            if let (Some(supervisor), Some(event)) = (&mut started.supervisor, asked.first()) {
                supervisor.answer(*event);
            }
            if Instant::now() >= next_sample {
                if let Some(breach) = self.check(started.at.elapsed(), meter) {
                    return Ok(Pause::Stopped(Some(breach)));
                }
                next_sample = Instant::now() + SAMPLE_INTERVAL;
            }
        }
    }

    fn forget_wakeups(&self) {
        let _ = (&mut &*self.child_ended).read(&mut [0; 256]);
    }

    fn check(&self, elapsed: Duration, meter: &mut Meter) -> Option<Breach> {
        let limits = &self.limits;
        let tree = Tree::below_us();
        if tree.tasks() > limits.tasks as usize {
            return Some(Breach::Tasks);
        }
        meter.sample(&tree);
        let deleted_bytes = self.scratch.device().map_or(0, |device| tree.deleted_file_bytes(device));
        let wall = limits.wall();
        let out_of_time =
            || elapsed > wall && (elapsed > wall + tree.time_starved() || elapsed > wall * MOST_WALL_STRETCH);
        self.overuse(&meter.usage, deleted_bytes).or_else(|| out_of_time().then_some(Breach::Wall))
    }

    fn overuse(&self, usage: &Usage, deleted_bytes: u64) -> Option<Breach> {
        let limits = &self.limits;
        if usage.memory > limits.memory {
            Some(Breach::Memory)
        } else if usage.cpu > limits.cpu {
            Some(Breach::Cpu)
        } else {
            (self.scratch.used(limits.disk.0) + deleted_bytes > limits.disk.0).then_some(Breach::Disk)
        }
    }

    /// Orphans become the launcher's children, so having no child means that the whole tree is dead.
    fn kill_all(&self, first: i32, meter: &mut Meter) -> io::Result<()> {
        let kill_group = |group| Pid::from_raw(group).map(|group| kill_process_group(group, Signal::KILL));
        kill_group(first);
        while meter.reap(first) {
            if !platform::kill_namespace() {
                // Every group here is in a session that the program began, so it holds nobody else.
                for process in Tree::below_us().processes {
                    kill_group(process.group);
                    Pid::from_raw(process.pid).map(|pid| kill_process(pid, Signal::KILL));
                }
            }
            poll(&mut [PollFd::new(self.child_ended, PollFlags::IN)], Duration::from_millis(5))?;
            self.forget_wakeups();
        }
        Ok(())
    }
}
