//! Seccomp: the system calls that would reach past Landlock, and what becomes of each.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{SECCOMP_RET_ALLOW as ALLOW, SECCOMP_RET_ERRNO, SECCOMP_RET_USER_NOTIF, c_long};

use super::bpf::{OWN_PID, Program, Rule};
use crate::model::SandboxLevel;
use crate::sandbox::execution::Denial;

/// The kernel's `AUDIT_ARCH_*` for the little-endian machines whose calls are listed here.
const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xc000_003e)
} else if cfg!(all(target_arch = "aarch64", target_endian = "little")) {
    Some(0xc000_00b7)
} else {
    None
};

/// Calls from `cachestat` on are newer than this list, so they look absent and runtimes fall back.
const FIRST_UNKNOWN: u32 = 451;

macro_rules! calls {
    ($($name:ident)* $(; x86_64: $($legacy:ident)*)?) => {
        &[$(libc::$name,)* $($(#[cfg(target_arch = "x86_64")] libc::$legacy,)*)?]
    };
}

/// Calls whose arguments a filter cannot read, or that hold memory no process is charged for.
const ABSENT: &[c_long] = calls! {
    SYS_clone3 SYS_openat2 SYS_io_uring_setup SYS_io_uring_enter SYS_io_uring_register SYS_io_setup
    SYS_pidfd_open SYS_pidfd_send_signal SYS_memfd_create SYS_memfd_secret SYS_userfaultfd SYS_inotify_init1
    ; x86_64: SYS_inotify_init
};
const TRACING: &[c_long] = calls! {
    SYS_ptrace SYS_process_vm_readv SYS_process_vm_writev SYS_process_madvise SYS_pidfd_getfd SYS_kcmp
    SYS_perf_event_open
};
const SYSTEM_CONTROL: &[c_long] = calls! {
    SYS_unshare SYS_setns SYS_mount SYS_umount2 SYS_pivot_root SYS_chroot SYS_open_tree SYS_move_mount SYS_fsopen
    SYS_fsconfig SYS_fsmount SYS_fspick SYS_mount_setattr SYS_open_by_handle_at SYS_fanotify_init SYS_bpf SYS_syslog
    SYS_quotactl SYS_add_key SYS_request_key SYS_keyctl SYS_shmget SYS_shmat SYS_shmctl SYS_semget SYS_semop
    SYS_semtimedop SYS_semctl SYS_msgget SYS_msgsnd SYS_msgrcv SYS_msgctl SYS_mq_open SYS_mq_unlink
};
/// Landlock does not govern these. At the full level read-only mounts do, and otherwise the supervisor.
const FOR_OWNERS: &[c_long] = calls! {
    SYS_fchmod SYS_fchmodat SYS_fchown SYS_fchownat; x86_64: SYS_chmod SYS_chown SYS_lchown
};
const FOR_WRITERS: &[c_long] = calls! { SYS_utimensat SYS_truncate; x86_64: SYS_utime SYS_utimes SYS_futimesat };
/// Extended attributes would outlast a run on the scratch folder itself; `fallocate` can pass the size limit.
const UNSUPPORTED: &[c_long] = calls! {
    SYS_setxattr SYS_lsetxattr SYS_fsetxattr SYS_removexattr SYS_lremovexattr SYS_fremovexattr SYS_fallocate
};
/// Their first argument is a process, which must be one of the program's own.
pub const AIMED_AT_A_PROCESS: &[c_long] = calls! {
    SYS_kill SYS_tkill SYS_tgkill SYS_rt_sigqueueinfo SYS_rt_tgsigqueueinfo SYS_prlimit64 SYS_sched_setaffinity
    SYS_sched_setscheduler SYS_sched_setparam SYS_sched_setattr SYS_migrate_pages SYS_move_pages
};
const PRIORITY: &[c_long] = calls! { SYS_setpriority SYS_ioprio_set };

/// Which argument of one of the usual calls that send a signal is that signal.
pub fn signal_argument(call: c_long) -> Option<usize> {
    match call {
        libc::SYS_kill | libc::SYS_tkill => Some(1),
        libc::SYS_tgkill => Some(2),
        _ => None,
    }
}

/// How to tell the student about a call that the supervisor refused.
pub fn denial_for(call: c_long) -> Denial {
    match call {
        libc::SYS_socket => Denial::Network,
        _ if TRACING.contains(&call) => Denial::Tracing,
        _ if AIMED_AT_A_PROCESS.contains(&call) => Denial::OtherProcess,
        _ if FOR_OWNERS.contains(&call) || FOR_WRITERS.contains(&call) => Denial::FileAttributes,
        _ => Denial::SystemControl,
    }
}

const fn fail(errno: i32) -> u32 {
    SECCOMP_RET_ERRNO | errno as u32
}

/// `refuse` is the action for calls that the student should hear about.
pub(super) fn rules(level: SandboxLevel, owns_nothing: bool, refuse: u32) -> BTreeMap<u32, Rule> {
    let mut rules = BTreeMap::new();
    let mut set = |calls: &[c_long], rule: Rule| rules.extend(calls.iter().map(|call| (*call as u32, rule.clone())));
    let forbid = fail(libc::EPERM);

    set(ABSENT, Rule::Always(fail(libc::ENOSYS)));
    set(UNSUPPORTED, Rule::Always(fail(libc::EOPNOTSUPP)));
    set(PRIORITY, Rule::Always(forbid));
    set(TRACING, Rule::Always(refuse));
    set(SYSTEM_CONTROL, Rule::Always(refuse));
    // The C library tries a local socket at every user look-up, which is nothing to report.
    set(&[libc::SYS_socket], Rule::when(0, -1, &[libc::AF_UNIX], forbid, refuse));
    // A datagram pair could still send to any socket with a path.
    set(&[libc::SYS_socketpair], Rule::when(1, 0xf, &[libc::SOCK_STREAM, libc::SOCK_SEQPACKET], ALLOW, forbid));
    let new_namespace = libc::CLONE_NEWUSER | libc::CLONE_NEWNS | libc::CLONE_NEWPID | libc::CLONE_NEWNET;
    set(&[libc::SYS_clone], Rule::when(0, new_namespace, &[0], ALLOW, refuse));
    // Owning a descriptor's I/O signals is another way to signal a process.
    const F_SETOWN_EX: i32 = 15;
    let owning = Rule::when(1, -1, &[libc::F_SETOWN, F_SETOWN_EX, libc::F_SETLEASE], forbid, ALLOW);
    // Only the terminal and generic descriptor requests, 0x54xx: others change a file's flags.
    let other_requests = Rule::when(1, !0xff, &[0x5400], ALLOW, fail(libc::ENOTTY));
    // A change to the flags of stdout or stderr succeeds and does nothing, so a write always waits, as one to a file
    // does. Node would otherwise drop what it has not written when it exits.
    let ignored_for_output = Rule::when(0, -1, &[1, 2], fail(0), ALLOW);
    set(&[libc::SYS_fcntl], Rule::when(1, -1, &[libc::F_SETFL], ignored_for_output.clone(), owning));
    set(&[libc::SYS_ioctl], Rule::when(1, -1, &[libc::FIONBIO as i32], ignored_for_output, other_requests));

    let aim_is_harmless = level == SandboxLevel::Full && refuse != SECCOMP_RET_USER_NOTIF;
    if !aim_is_harmless {
        let aimed = Rule::when(0, -1, &[0, OWN_PID as i32], ALLOW, refuse);
        for call in AIMED_AT_A_PROCESS {
            // The supervisor sees every SIGKILL, so that one from outside is never taken for the program's own.
            let signal = signal_argument(*call).filter(|_| refuse == SECCOMP_RET_USER_NOTIF);
            set(
                &[*call],
                signal.map_or(aimed.clone(), |at| Rule::when(at, -1, &[libc::SIGKILL], refuse, aimed.clone())),
            );
        }
    }
    if level != SandboxLevel::Full {
        set(FOR_OWNERS, Rule::Always(if owns_nothing { ALLOW } else { refuse }));
        set(FOR_WRITERS, Rule::Always(refuse));
        // Before Linux 6.2 Landlock lets a file be emptied by opening it without asking to write.
        let flags = libc::O_TRUNC | libc::O_ACCMODE;
        let emptying = |argument| Rule::when(argument, flags, &[libc::O_TRUNC, flags], fail(libc::EACCES), ALLOW);
        set(&[libc::SYS_openat], emptying(2));
        set(calls! { ; x86_64: SYS_open }, emptying(1));
    }
    rules
}

pub struct Filter {
    supervised: Program,
    /// For when the judge itself runs under a supervisor, as in WSL and LXD: there can be only one.
    silent: Program,
}

impl Filter {
    /// `owns_nothing` says that the program runs as a user with no files outside the sandbox.
    pub fn new(level: SandboxLevel, owns_nothing: bool) -> io::Result<Self> {
        let architecture = ARCHITECTURE.ok_or_else(|| io::Error::other("the sandbox needs x86-64 or AArch64"))?;
        let program = |refuse| {
            Program::new(architecture, &rules(level, owns_nothing, refuse), FIRST_UNKNOWN, fail(libc::ENOSYS))
                .ok_or_else(|| io::Error::other("the seccomp filter is too long"))
        };
        Ok(Self { supervised: program(SECCOMP_RET_USER_NOTIF)?, silent: program(fail(libc::EPERM))? })
    }

    /// Filters this process from now on. Returns the descriptor on which a supervisor is asked.
    pub fn install(&self, own_id: u32) -> io::Result<Option<OwnedFd>> {
        match install(&self.supervised, own_id, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER) {
            // SAFETY: with that flag the call returns a new descriptor, which nothing else owns.
            Ok(listener) => Ok(Some(unsafe { OwnedFd::from_raw_fd(listener) })),
            Err(_) => install(&self.silent, own_id, 0).map(|_| None),
        }
    }
}

fn install(program: &Program, own_id: u32, flags: libc::c_ulong) -> io::Result<i32> {
    let mut code = program.for_process(own_id);
    let program = libc::sock_fprog { len: code.len() as u16, filter: code.as_mut_ptr() };
    // Without this, older kernels slow a filtered process down to mitigate speculation, and limits would differ.
    let flags = flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: `program` points to `len` instructions that outlive the call, and the kernel copies them.
    let result = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as i32) }
}
