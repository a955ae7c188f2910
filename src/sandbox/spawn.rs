//! Starts one program from the launcher, with its descriptors, environment and resource limits.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::execution::Usage;
use super::platform::{Confinement, Supervisor};
use super::scratch::BYTES_PER_ENTRY;
use super::wire::Job;
use crate::model::{ByteSize, Limits};

pub const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

pub struct Started {
    pub pid: i32,
    pub at: Instant,
    pub supervisor: Option<Supervisor>,
    /// The snapshot that it is a copy of, while that lives. It is no part of the run.
    pub snapshot: Option<i32>,
    /// What that snapshot used to start.
    pub startup: Usage,
}

/// Ignored and blocked signals survive `exec`, and would make a program behave differently by who ran the judge.
pub fn reset_signals() {
    // SAFETY: these dispositions install no handler, and the set is initialised before it is read.
    unsafe {
        for signal in 1..32 {
            // The launcher must outlive the judge's end of their socket. `Command` gives its children the default.
            libc::signal(signal, if signal == libc::SIGPIPE { libc::SIG_IGN } else { libc::SIG_DFL });
        }
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
}

/// The stack may use the whole memory limit, as far as the hard limit we inherited allows.
pub fn most_stack(limits: &Limits) -> ByteSize {
    limits.memory.min(ByteSize(getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX)))
}

/// Each worker holds some twenty descriptors, and the usual soft limit is 1,024.
pub fn allow_many_descriptors() {
    let inherited = getrlimit(Resource::Nofile);
    let wanted = inherited.maximum.unwrap_or(u64::MAX).min(10_000);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: inherited.current.map(|now| now.max(wanted)), ..inherited });
}

fn lower(resource: Resource, value: u64) -> io::Result<()> {
    let value = Some(value.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, Rlimit { current: value, maximum: value })?)
}

/// In seconds.
pub fn cpu_backstop(limits: &Limits) -> u64 {
    (limits.cpu.as_secs() + 2).min(getrlimit(Resource::Cpu).maximum.unwrap_or(u64::MAX))
}

/// Where the watch enforces a limit too, the rlimit is a backstop just above it.
/// Address space is not limited: the JVM, Node and Go reserve far more than they touch.
fn apply(limits: &Limits, most_tasks: Option<u64>) -> io::Result<()> {
    lower(Resource::Cpu, cpu_backstop(limits))?;
    for resource in [Resource::As, Resource::Data] {
        let maximum = getrlimit(resource).maximum;
        let _ = setrlimit(resource, Rlimit { current: maximum, maximum });
    }
    // Programs ask for an unlimited stack, and the memory limit bounds it anyway.
    setrlimit(Resource::Stack, Rlimit { current: Some(most_stack(limits).0), ..getrlimit(Resource::Stack) })?;
    lower(Resource::Fsize, limits.disk.0 + BYTES_PER_ENTRY)?;
    lower(Resource::Core, 0)?;
    most_tasks.map_or(Ok(()), |most| lower(Resource::Nproc, most))
}

/// Each of the `descriptors` comes with the number that it has in the program.
pub fn start(
    job: &Job,
    scratch: &Path,
    descriptors: Vec<(BorrowedFd<'_>, RawFd)>,
    confinement: Confinement,
) -> io::Result<Started> {
    let (program, arguments) = job.argv.split_first().ok_or_else(|| io::Error::other("there is no program to run"))?;
    let scratch_text = scratch.to_string_lossy();
    let mut command = Command::new(program);
    command
        .args(arguments)
        .env_clear()
        .current_dir(job.folder.as_deref().unwrap_or(scratch))
        .envs([("PATH", SYSTEM_PATH), ("LANG", "C.UTF-8"), ("LC_ALL", "C.UTF-8")])
        .envs([("USER", "submission"), ("LOGNAME", "submission")])
        .envs([("HOME", scratch), ("TMPDIR", scratch)])
        .envs(job.environment.iter().map(|(name, value)| (name, value.replace("{scratch}", &scratch_text))));

    let descriptors: Vec<_> = descriptors.into_iter().map(|(ours, target)| (ours.as_raw_fd(), target)).collect();
    let (limits, in_child) = (job.limits, confinement.clone());
    let before_exec = move || {
        rustix::process::setsid()?;
        for (descriptor, target) in &descriptors {
            // SAFETY: both are plain descriptor numbers; what the targets held is not used again before `exec`.
            if unsafe { libc::dup2(*descriptor, *target) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        apply(&limits, in_child.most_tasks())?;
        in_child.confine_self()?;
        lower(Resource::Nofile, limits.open_files.into())
    };
    // SAFETY: the launcher has one thread, so no lock can be held at the fork and the child may allocate.
    unsafe { command.pre_exec(before_exec) };

    for _ in 0..100 {
        let at = Instant::now();
        let spawned = command.spawn();
        let pid = spawned.as_ref().ok().map(|child| child.id() as i32);
        let supervisor = confinement.supervisor(pid);
        match spawned {
            Ok(child) => {
                return Ok(Started {
                    pid: child.id() as i32,
                    at,
                    supervisor,
                    snapshot: None,
                    startup: Usage::default(),
                });
            }
            // A fork elsewhere can hold a freshly written executable open for a moment.
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(10));
            }
            Err(error) => return Err(io::Error::other(format!("cannot start {program}: {error}"))),
        }
    }
    Err(io::Error::other(format!("cannot start {program}: something is still writing it")))
}
