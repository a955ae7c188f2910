//! Follows one run from the launcher: measures it, stops it at a limit, and leaves none of it alive.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::execution::{Breach, Origin, Status, Usage};
use super::machine;
use super::meter::{Meter, reap_one};
use super::platform::{self, Supervisor};
use super::scratch::Scratch;
use super::spawn::Started;
use super::transfer::Transfer;
use super::tree::{self, Tree};
use super::wire::Outcome;
use crate::model::Limits;

const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);
const LATE_SAMPLE: Duration = Duration::from_millis(500);
/// Time spent waiting for a processor, or for the judge, does not count against the wall limit. We see only part
/// of it, so what we see is excused this many times over.
const DELAY_MARGIN: u32 = 3;
/// A run that is still being excused after this many wall limits has had no fair chance.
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
    /// The files that the run starts with.
    pub given: Option<&'a (Transfer, File)>,
    /// The program's ends of the pipes that the judge reads.
    pub outputs: Vec<BorrowedFd<'a>>,
    pub limits: Limits,
}

pub enum Pause {
    /// The first process ended, a limit was passed, or the judge spoke or went away.
    Stopped(Option<Breach>),
    /// There is something to read on the descriptor that was given to [`Watch::follow`].
    Spoke,
}

impl Watch<'_> {
    /// Kills whatever is left of the run, even if following it failed.
    pub fn until_end(&self, started: &mut Started, origin: Origin) -> io::Result<Outcome> {
        let mut meter = Meter::starting_from(started.startup);
        let followed = self.follow(started, &mut meter, None);
        let was_killed = meter.status == Some(Status::Signalled(libc::SIGKILL));
        meter.usage.wall = started.at.elapsed();
        self.kill_run(started, &mut meter)?;

        let status = meter.status.ok_or_else(|| io::Error::other("the program's exit status was lost"))?;
        let breach = if let Pause::Stopped(breach) = followed? { breach } else { None };
        let (breach, supervisor) = (breach.or_else(|| self.overuse(&meter.usage, 0)), started.supervisor.as_ref());
        if status != Status::Exited(0) && breach.is_none() {
            machine::rule_out(&self.limits, &meter.usage, was_killed, self.scratch)?;
        }
        let is_disturbed = was_killed && supervisor.is_some_and(Supervisor::saw_no_kill);
        let (breach, denial) =
            (breach.or(is_disturbed.then_some(Breach::Disturbed)), supervisor.and_then(Supervisor::last_denial));
        Ok(Outcome { status, breach, usage: meter.usage, denial, origin })
    }

    pub fn follow(&self, started: &mut Started, meter: &mut Meter, also: Option<BorrowedFd<'_>>) -> io::Result<Pause> {
        let mut last_sample = Instant::now();
        loop {
            let asking = started.supervisor.as_ref().and_then(Supervisor::descriptor);
            let sources = [self.judge.as_fd(), self.child_ended.as_fd()].into_iter().chain(also).chain(asking);
            let mut waits: Vec<_> = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
            poll(&mut waits, SAMPLE_INTERVAL.saturating_sub(last_sample.elapsed()))?;
            let events: Vec<PollFlags> = waits.iter().map(PollFd::revents).collect();

            forget_wakeups(self.child_ended);
            meter.reap(started);
            if meter.status.is_some() || !events[0].is_empty() {
                return Ok(Pause::Stopped(None));
            }
            let (spoke, asked) = events[2..].split_at(also.iter().len());
            if spoke.iter().any(|event| !event.is_empty()) {
                return Ok(Pause::Spoke);
            }
            if let (Some(supervisor), Some(event)) = (&mut started.supervisor, asked.first()) {
                supervisor.answer(*event, started.snapshot);
            }
            if last_sample.elapsed() >= SAMPLE_INTERVAL {
                if last_sample.elapsed() > LATE_SAMPLE || self.has_full_output()? {
                    meter.stalled += last_sample.elapsed();
                }
                if let Some(breach) = self.check(started, meter) {
                    return Ok(Pause::Stopped(Some(breach)));
                }
                last_sample = Instant::now();
            }
        }
    }

    /// Whether there is something to read on `source` before the judge speaks, and before all patience ends.
    pub fn wait_for(&self, source: BorrowedFd<'_>) -> io::Result<bool> {
        let mut waits = [source, self.judge.as_fd()].map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
        let start = Instant::now();
        while waits.iter().all(|wait| wait.revents().is_empty()) && start.elapsed() < self.longest_wall() {
            poll(&mut waits, SAMPLE_INTERVAL)?;
        }
        Ok(!waits[0].revents().is_empty())
    }

    fn longest_wall(&self) -> Duration {
        self.limits.wall() * MOST_WALL_STRETCH
    }

    fn has_full_output(&self) -> io::Result<bool> {
        let mut waits: Vec<_> = self.outputs.iter().map(|pipe| PollFd::new(pipe, PollFlags::OUT)).collect();
        poll(&mut waits, Duration::ZERO)?;
        Ok(waits.iter().any(|wait| wait.revents().is_empty()))
    }

    fn check(&self, started: &Started, meter: &mut Meter) -> Option<Breach> {
        let (elapsed, wall) = (started.at.elapsed(), self.limits.wall());
        let tree = Tree::below_us(started.snapshot);
        if tree.tasks() > self.limits.tasks as usize {
            return Some(Breach::Tasks);
        }
        meter.sample(&tree);
        let deleted_bytes = self.scratch.device().map_or(0, |device| tree.deleted_file_bytes(device));
        self.overuse(&meter.usage, deleted_bytes).or_else(|| {
            if elapsed > wall && elapsed > wall + meter.delay(&tree) * DELAY_MARGIN {
                Some(Breach::Wall)
            } else {
                (elapsed > self.longest_wall()).then_some(Breach::Disturbed)
            }
        })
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
    /// A snapshot is spared if the run's own process group was all that there was to kill.
    fn kill_run(&self, started: &mut Started, meter: &mut Meter) -> io::Result<()> {
        kill_group(started.pid);
        while meter.reap(started) {
            match (started.snapshot, meter.status) {
                (Some(snapshot), Some(_)) if tree::our_children() == [snapshot] => break,
                (Some(_), None) => {}
                _ => kill_descendants(),
            }
            wait_for_a_child(self.child_ended)?;
        }
        Ok(())
    }

    /// Leaves no process and no file of an earlier start.
    pub fn clear(&self) -> io::Result<()> {
        kill_everything(self.child_ended).and_then(|()| self.scratch.empty()).and_then(|()| self.place_files())
    }

    pub fn place_files(&self) -> io::Result<()> {
        self.given.map_or(Ok(()), |(transfer, contents)| transfer.place(contents, self.scratch.path()))
    }
}

pub fn kill_everything(child_ended: &UnixStream) -> io::Result<()> {
    loop {
        match reap_one() {
            Ok(_) => {}
            Err(false) => return Ok(()),
            Err(true) => {
                kill_descendants();
                wait_for_a_child(child_ended)?;
            }
        }
    }
}

fn kill_group(group: i32) {
    Pid::from_raw(group).map(|group| kill_process_group(group, Signal::KILL));
}

fn kill_descendants() {
    if !platform::kill_namespace() {
        // Every group here is in a session that the program began, so it holds nobody else.
        for process in Tree::below_us(None).processes {
            kill_group(process.group);
            Pid::from_raw(process.pid).map(|pid| kill_process(pid, Signal::KILL));
        }
    }
}

fn wait_for_a_child(child_ended: &UnixStream) -> io::Result<()> {
    poll(&mut [PollFd::new(child_ended, PollFlags::IN)], Duration::from_millis(5))?;
    forget_wakeups(child_ended);
    Ok(())
}

fn forget_wakeups(mut child_ended: &UnixStream) {
    let _ = child_ended.read(&mut [0; 256]);
}
