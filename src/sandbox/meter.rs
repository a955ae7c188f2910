//! Adds up what one run uses, from the children that have ended and from samples of those that have not.

use std::time::Duration;

use super::execution::{Status, Usage};
use super::platform;
use super::spawn::Started;
use super::tree::{self, Tree};
use crate::model::ByteSize;

#[derive(Default)]
pub struct Meter {
    /// Of the run's first process, once that has ended.
    pub status: Option<Status>,
    pub usage: Usage,
    /// How long the judge was too busy to read the program's output, or the whole machine stood still.
    pub stalled: Duration,
    /// The launcher's [`tree::time_starved`] at the first sample.
    starved_before: Option<Duration>,
    reaped_cpu: Duration,
    previous_memory: u64,
}

/// A child of the launcher that has ended, or else whether any child is left.
pub fn reap_one() -> Result<(i32, Status, libc::rusage), bool> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is valid; both pointers outlive the call.
    let (pid, used) = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        (libc::wait4(-1, &mut status, libc::WNOHANG | platform::WAIT_FOR_ALL, &mut used), used)
    };
    match pid {
        ..=0 => Err(pid == 0),
        _ if libc::WIFSIGNALED(status) => Ok((pid, Status::Signalled(libc::WTERMSIG(status)), used)),
        _ => Ok((pid, Status::Exited(libc::WEXITSTATUS(status)), used)),
    }
}

impl Meter {
    pub fn starting_from(usage: Usage) -> Self {
        Self { usage, reaped_cpu: usage.cpu, ..Self::default() }
    }

    /// Collects the children that have ended. Returns whether any are left.
    pub fn reap(&mut self, started: &mut Started) -> bool {
        loop {
            let (pid, status, used) = match reap_one() {
                Ok(child) => child,
                Err(any_left) => return any_left,
            };
            if started.snapshot.take_if(|snapshot| *snapshot == pid).is_some() {
                continue;
            }
            let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            self.reaped_cpu += duration(used.ru_utime) + duration(used.ru_stime);
            self.usage.cpu = self.usage.cpu.max(self.reaped_cpu);
            self.usage.memory = self.usage.memory.max(ByteSize(used.ru_maxrss as u64 * platform::MAXRSS_UNIT));
            if pid == started.pid {
                self.status = Some(status);
            }
        }
    }

    /// How long the program may have waited for a processor, for the judge, or for the launcher to answer a call.
    pub fn delay(&self, tree: &Tree) -> Duration {
        let launcher = self.starved_before.map(|before| tree::time_starved("/proc/self").saturating_sub(before));
        tree.time_starved() + self.stalled + launcher.unwrap_or_default()
    }

    pub fn sample(&mut self, tree: &Tree) {
        self.starved_before.get_or_insert_with(|| tree::time_starved("/proc/self"));
        self.usage.cpu = self.usage.cpu.max(self.reaped_cpu + tree.cpu());
        // Between `vfork` and `exec` a child shows its parent's memory too, so a sum must be seen twice.
        let memory = tree.memory();
        let believed = if tree.processes.len() > 1 { memory.min(self.previous_memory) } else { memory };
        self.usage.memory = self.usage.memory.max(ByteSize(believed));
        self.previous_memory = memory;
    }

    /// The figures so far of a run whose one process is still alive.
    pub fn of_waiting(&self, pid: i32) -> Usage {
        let cpu = self.usage.cpu.max(self.reaped_cpu + platform::cpu_time(pid));
        Usage { cpu, wall: Duration::ZERO, memory: self.usage.memory.max(ByteSize(tree::peak_memory(pid))) }
    }
}
