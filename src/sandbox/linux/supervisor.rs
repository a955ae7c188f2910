//! Answers the system calls that the filter passes to the launcher, and remembers what it denied.

use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

use landlock::PathFd;
use rustix::event::PollFlags;

use super::attributes;
use super::syscalls::{AIMED_AT_A_PROCESS, denial_for, signal_argument};
use crate::sandbox::execution::Denial;
use crate::sandbox::tree::{Process, Tree};

pub struct Supervisor {
    /// The program's first process.
    first: i32,
    listener: Option<OwnedFd>,
    last_denial: Option<Denial>,
    /// The program sent SIGKILL to one of its own processes, or we would not know if it had.
    may_have_killed: bool,
    writable: Vec<PathBuf>,
    /// Keeps the inode that Landlock's rule for the program's own `/proc` folder names.
    _own_proc_folder: Option<PathFd>,
}

impl Supervisor {
    pub(super) fn new(listener: Option<OwnedFd>, pid: i32, writable: Vec<PathBuf>) -> Self {
        let _own_proc_folder = PathFd::new(format!("/proc/{pid}")).ok();
        Self {
            first: pid,
            may_have_killed: listener.is_none(),
            listener,
            last_denial: None,
            writable,
            _own_proc_folder,
        }
    }

    /// For a copy, which has the filter of its snapshot.
    pub fn turned_to(self, pid: i32) -> Self {
        Self::new(self.listener, pid, self.writable)
    }

    /// Whether it is certain that the program did not kill itself.
    pub fn saw_no_kill(&self) -> bool {
        !self.may_have_killed
    }

    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.listener.as_ref().map(AsFd::as_fd)
    }

    pub fn last_denial(&self) -> Option<Denial> {
        self.last_denial
    }

    /// Acts on what `poll` said of [`Self::descriptor`]. A `snapshot` is not one of the program's own processes.
    pub fn answer(&mut self, event: PollFlags, snapshot: Option<i32>) {
        if event.contains(PollFlags::HUP) {
            self.listener = None;
        }
        let Some(listener) = self.descriptor().filter(|_| event.contains(PollFlags::IN)) else { return };
        let listener = listener.as_raw_fd();
        // SAFETY: the request is plain numbers, which the kernel wants zeroed, and is the type this ioctl fills.
        let request = unsafe {
            let mut request: libc::seccomp_notif = std::mem::zeroed();
            if libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request) < 0 {
                return;
            }
            request
        };
        let mut response = libc::seccomp_notif_resp { id: request.id, val: 0, error: 0, flags: 0 };
        match self.decide(&request, snapshot) {
            Decision::Proceed => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Decision::Answer { errno } => response.error = -errno,
        }
        // SAFETY: the response is the type this ioctl reads. It fails only if the caller has died meanwhile.
        unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
    }

    fn decide(&mut self, request: &libc::seccomp_notif, snapshot: Option<i32>) -> Decision {
        // The target is in a register, so the program cannot change it after we have looked.
        let (call, target) = (request.data.nr.into(), request.data.args[0] as i32);
        if AIMED_AT_A_PROCESS.contains(&call) && target != -1 {
            let is_target = |process: &Process| process.threads.contains(&target) || -process.group == target;
            if target == 0 || target == self.first || Tree::below_us(snapshot).processes.iter().any(is_target) {
                self.may_have_killed |=
                    signal_argument(call).is_some_and(|at| request.data.args[at] as i32 == libc::SIGKILL);
                return Decision::Proceed;
            }
            if !Path::new(&format!("/proc/{}", target.unsigned_abs())).exists() {
                return Decision::Answer { errno: libc::ESRCH };
            }
        }
        match attributes::apply(request, &self.writable) {
            Ok(()) => Decision::Answer { errno: 0 },
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Decision::Answer { errno: libc::ENOENT },
            Err(_) => {
                self.last_denial = Some(denial_for(call));
                Decision::Answer { errno: libc::EPERM }
            }
        }
    }
}

enum Decision {
    /// The kernel carries the call out after all.
    Proceed,
    /// The call returns at once; 0 is success.
    Answer { errno: i32 },
}
