//! The full level: the launcher becomes process 1 of a private machine that holds only what may be read.

use std::ffi::CString;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::process::{Signal, WaitOptions, getegid, geteuid};
use rustix::thread::UnshareFlags;

use super::files::DEVICES;
use crate::model::ByteSize;
use crate::sandbox::scratch::BYTES_PER_ENTRY;
use crate::sandbox::wire::{Setup, step};

/// Not `/scratch` or `/tmp`, where a cache or a toolchain may live.
pub const SCRATCH: &str = "/judge-scratch";
const PLAIN: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);

fn unshare(flags: UnshareFlags) -> rustix::io::Result<()> {
    // SAFETY: the hazard is unsharing the descriptor table from other threads; no caller passes that flag.
    unsafe { rustix::thread::unshare_unsafe(flags) }
}

/// Returns true in the new process 1, and false in the outer process after that one has ended.
pub fn enter(setup: &Setup, folder: &Path) -> io::Result<bool> {
    let (user, group) = (geteuid(), getegid().as_raw());
    if !user.is_root() {
        step("make a user namespace", unshare(UnshareFlags::NEWUSER))?;
        let user = user.as_raw();
        let maps = [
            ("setgroups", "deny".into()),
            ("uid_map", format!("{user} {user} 1")),
            ("gid_map", format!("{group} {group} 1")),
        ];
        for (file, text) in maps {
            step("map the user into its namespace", fs::write(format!("/proc/self/{file}"), text))?;
        }
    }
    step("make a PID namespace", unshare(UnshareFlags::NEWPID))?;
    // SAFETY: the launcher has one thread, so the child is a whole, consistent copy of it.
    match unsafe { libc::fork() } {
        ..0 => step("start the namespace's first process", Err(io::Error::last_os_error())),
        0 => {
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
            let rest = UnshareFlags::NEWNS | UnshareFlags::NEWNET | UnshareFlags::NEWIPC | UnshareFlags::NEWUTS;
            step("make namespaces", unshare(rest))?;
            step("build a private root", build_root(setup, folder)).map(|()| true)
        }
        _ => {
            rustix::io::retry_on_intr(|| rustix::process::wait(WaitOptions::empty()))?;
            Ok(false)
        }
    }
}

fn build_root(setup: &Setup, folder: &Path) -> io::Result<()> {
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    mount::mount("judge", folder, "tmpfs", PLAIN, c"mode=755")?;
    let root = Root(folder);

    let mut placed: Vec<&PathBuf> = Vec::new();
    for path in &setup.readable {
        if !placed.iter().any(|earlier| path.starts_with(earlier)) {
            root.mirror(path)?;
            placed.push(path);
        }
    }
    for device in DEVICES {
        root.bind(Path::new(device))?;
    }
    let links = [
        ("fd", "/proc/self/fd"),
        ("stdin", "fd/0"),
        ("stdout", "fd/1"),
        ("stderr", "fd/2"),
        // Semaphores live here, and Python's multiprocessing needs them.
        ("shm", SCRATCH),
    ];
    let (proc, scratch) = (root.folder(Path::new("/proc"))?, root.folder(Path::new(SCRATCH))?);
    let writable = setup.writable.as_deref().map(|path| root.folder(path).map(|inside| (path, inside))).transpose()?;
    let links = links.map(|(name, target)| (folder.join("dev").join(name), target));
    // C's `tmpfile` ignores TMPDIR.
    for (link, target) in links.into_iter().chain([(folder.join("tmp"), SCRATCH)]) {
        // A cache or a toolchain there has taken that name already.
        if !link.is_dir() {
            symlink(target, link)?;
        }
    }
    make_read_only(folder)?;

    mount::mount("proc", proc, "proc", PLAIN | MountFlags::NOEXEC | MountFlags::RDONLY, None)?;
    mount::mount("scratch", scratch, "tmpfs", PLAIN, c"mode=700")?;
    if let Some((outside, inside)) = writable {
        mount::mount_bind(outside, inside)?;
    }
    std::env::set_current_dir(folder)?;
    rustix::process::pivot_root(".", ".")?;
    mount::unmount(".", UnmountFlags::DETACH)?;
    std::env::set_current_dir("/")
}

/// The private root while it is being built.
struct Root<'a>(&'a Path);

impl Root<'_> {
    fn inside(&self, path: &Path) -> PathBuf {
        self.0.join(path.strip_prefix("/").unwrap_or(path))
    }

    fn folder(&self, path: &Path) -> io::Result<PathBuf> {
        fs::create_dir_all(self.inside(path)).map(|()| self.inside(path))
    }

    /// A path through a link becomes a link to its real place, which is mirrored as well.
    fn mirror(&self, path: &Path) -> io::Result<()> {
        let real = path.canonicalize()?;
        if real == path {
            return self.bind(path);
        }
        self.folder(path.parent().unwrap_or(path))?;
        symlink(real, self.inside(path))
    }

    fn bind(&self, path: &Path) -> io::Result<()> {
        if path.is_dir() {
            self.folder(path)?;
        } else {
            self.folder(path.parent().unwrap_or(path))?;
            fs::File::create(self.inside(path))?;
        }
        Ok(mount::mount_bind_recursive(path, self.inside(path))?)
    }
}

/// A plain remount would miss the mounts beneath.
fn make_read_only(folder: &Path) -> io::Result<()> {
    let path = CString::new(folder.as_os_str().as_bytes())?;
    let attr_set = libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID;
    let change = libc::mount_attr { attr_set, attr_clr: 0, propagation: 0, userns_fd: 0 };
    // SAFETY: the path and the structure outlive the call, and the size passed is the structure's.
    let result = unsafe {
        let size = size_of_val(&change);
        libc::syscall(libc::SYS_mount_setattr, libc::AT_FDCWD, path.as_ptr(), libc::AT_RECURSIVE, &change, size)
    };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// A little above the limit, so that the watch sees it passed and can say so.
pub fn size_scratch(limit: ByteSize) -> io::Result<()> {
    let size = limit.0 + (1 << 20);
    let options = format!("size={size},nr_inodes={}", size / BYTES_PER_ENTRY);
    step("size the scratch folder", mount::mount_remount(SCRATCH, PLAIN, options))
}
