//! The Linux protections, and the order in which a launcher and its children take them on.

mod attributes;
mod bpf;
mod files;
mod identity;
mod namespaces;
mod supervisor;
mod syscalls;

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustix::fs::{MemfdFlags, SealFlags};
use rustix::process::{DumpableBehavior, Signal};
pub use supervisor::Supervisor;

use self::files::FileRules;
use self::identity::Identity;
use self::syscalls::Filter;
use super::wire::{self, Setup};
use crate::model::{ByteSize, Limits, SandboxLevel};

pub const WAIT_FOR_ALL: i32 = libc::__WALL;
pub const MAXRSS_UNIT: u64 = 1024;

/// Still this program after an upgrade has replaced its file.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// A file in memory that holds these bytes and can never be changed.
pub fn input_file(bytes: &[u8]) -> io::Result<OwnedFd> {
    let mut file = File::from(rustix::fs::memfd_create("input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    file.write_all(bytes)?;
    file.rewind()?;
    rustix::fs::fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(file.into())
}

/// To the nanosecond, where /proc has it in ticks of 10 ms.
pub fn cpu_time(pid: i32) -> Duration {
    let (mut clock, mut time) = (0, libc::timespec::default());
    // SAFETY: each call writes only the value that it is given a pointer to.
    let _ = unsafe { libc::clock_getcpuclockid(pid, &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0 };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Kills every other process at one stroke, if the launcher has a PID namespace of its own.
pub fn kill_namespace() -> bool {
    // A launcher is always a child of the judge, so it is process 1 only in a namespace that it made.
    let is_init = std::process::id() == 1;
    if is_init {
        // SAFETY: `kill` touches no memory, and from process 1 it reaches only that namespace.
        unsafe { libc::kill(-1, libc::SIGKILL) };
    }
    is_init
}

/// Everything that is set up once for a sandbox.
pub struct Guard {
    level: SandboxLevel,
    scratch: PathBuf,
    writable: Option<PathBuf>,
    protection: Option<Protection>,
}

struct Protection {
    identity: Identity,
    files: FileRules,
    filter: Arc<Filter>,
    /// Carries each filter's listener from the child to the launcher.
    handover: Arc<(UnixStream, UnixStream)>,
    /// The limit that the scratch folder was last sized for.
    disk: Option<ByteSize>,
}

impl Guard {
    /// At the full level this forks, and returns `None` in the outer process once the inner one has ended.
    pub fn enter(setup: &Setup, folder: &Path) -> io::Result<Option<Self>> {
        let mut guard =
            Self { level: setup.level, scratch: folder.to_owned(), writable: setup.writable.clone(), protection: None };
        // Children inherit this, so a machine that runs out of memory loses a submission and not its owner's work.
        let _ = fs::write("/proc/self/oom_score_adj", "1000");
        if setup.level != SandboxLevel::None {
            let identity = Identity::choose(setup)?;
            if setup.level == SandboxLevel::Full {
                if !namespaces::enter(setup, folder)? {
                    return Ok(None);
                }
                guard.scratch = namespaces::SCRATCH.into();
            }
            let files = FileRules::new(setup, &guard.scratch)?;
            identity.give(&guard.scratch)?;
            let handover = Arc::new(UnixStream::pair()?);
            handover.0.set_nonblocking(true)?;
            guard.protection = Some(Protection {
                identity,
                files,
                filter: Arc::new(Filter::new(setup.level, identity.is_unused_user())?),
                handover,
                disk: None,
            });
            rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
        }
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        Ok(Some(guard))
    }

    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn prepare(&mut self, limits: &Limits) -> io::Result<Confinement> {
        self.confinement(limits, false)
    }

    pub fn prepare_snapshot(&mut self, limits: &Limits) -> io::Result<Confinement> {
        self.confinement(limits, true)
    }

    /// The Landlock ruleset that a copy of a snapshot must take on, with the rights to add for its own `/proc` folder.
    pub fn rules_for_copy(&mut self) -> io::Result<Option<(OwnedFd, u64)>> {
        let Some(protection) = &mut self.protection else { return Ok(None) };
        self.writable.iter().try_for_each(|folder| protection.identity.give(folder))?;
        Ok(protection.files.for_one_run()?.for_copy())
    }

    pub fn size_scratch(&mut self, limits: &Limits) -> io::Result<()> {
        let has_own_disk = self.level == SandboxLevel::Full;
        if let Some(protection) = self.protection.as_mut().filter(|it| has_own_disk && it.disk != Some(limits.disk)) {
            namespaces::size_scratch(limits.disk)?;
            protection.disk = Some(limits.disk);
        }
        Ok(())
    }

    fn confinement(&mut self, limits: &Limits, is_snapshot: bool) -> io::Result<Confinement> {
        self.size_scratch(limits)?;
        let Some(protection) = &mut self.protection else {
            return Ok(Confinement { most_tasks: shared_task_ceiling(limits), restrictions: None });
        };
        if let Some(folder) = &self.writable {
            protection.identity.give(folder)?;
        }
        let has_own_count = protection.identity.has_own_task_count(self.level);
        let restrictions = Restrictions {
            identity: protection.identity,
            is_snapshot,
            files: if is_snapshot { protection.files.for_snapshot()? } else { protection.files.for_one_run()? },
            filter: Arc::clone(&protection.filter),
            handover: Arc::clone(&protection.handover),
            writable: self.writable.iter().chain([&self.scratch]).filter_map(|f| f.canonicalize().ok()).collect(),
        };

        Ok(Confinement {
            most_tasks: if has_own_count { Some(u64::from(limits.tasks) + 8) } else { shared_task_ceiling(limits) },
            restrictions: Some(Arc::new(restrictions)),
        })
    }

    /// Takes back what a compiler wrote, so that the cache belongs to the judge's user alone.
    pub fn reclaim(&self) -> io::Result<()> {
        match (&self.protection, &self.writable) {
            (Some(protection), Some(folder)) => protection.identity.take_back(folder),
            _ => Ok(()),
        }
    }
}

/// Where the kernel counts all of a user's tasks together, a tight cap would let one program starve
/// its neighbours. The watch enforces the limit, and this only keeps a runaway from taking the machine.
fn shared_task_ceiling(limits: &Limits) -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    let tasks_now: u64 = load.split(['/', ' ']).nth(4)?.parse().ok()?;
    Some(tasks_now + 2048 + u64::from(limits.tasks))
}

/// What one child takes on between `fork` and `exec`.
#[derive(Clone)]
pub struct Confinement {
    most_tasks: Option<u64>,
    restrictions: Option<Arc<Restrictions>>,
}

struct Restrictions {
    identity: Identity,
    is_snapshot: bool,
    files: files::RunRules,
    filter: Arc<Filter>,
    handover: Arc<(UnixStream, UnixStream)>,
    writable: Vec<PathBuf>,
}

impl Confinement {
    pub fn most_tasks(&self) -> Option<u64> {
        self.most_tasks
    }

    pub fn confine_self(&self) -> io::Result<()> {
        // The same addresses on every run, since hash tables can be ordered by them. Containers often refuse this.
        // SAFETY: the call takes a number, and affects only the next `exec`.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
        if let Some(restrictions) = &self.restrictions {
            restrictions.files.restrict_self()?;
            restrictions.identity.assume()?;
            // A process may signal itself without asking the supervisor. A snapshot's filter names no process, since
            // its copies inherit the filter and must not signal it.
            let own_id = if restrictions.is_snapshot { 0 } else { std::process::id() };
            if let Some(listener) = restrictions.filter.install(own_id)? {
                wire::send(&restrictions.handover.1, &(), &[listener])?;
            }
        }
        // Last, because a change of user clears it.
        Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?)
    }

    /// Call it after every attempt to start a child, with the child's id if it did start.
    pub fn supervisor(&self, pid: Option<i32>) -> Option<Supervisor> {
        let restrictions = self.restrictions.as_ref()?;
        let received = wire::receive::<()>(&restrictions.handover.0);
        let listener = received.ok().and_then(|(_, mut descriptors)| descriptors.pop());
        Some(Supervisor::new(listener, pid?, restrictions.writable.clone()))
    }
}
