//! Changes to a file's mode, owner, times and length, which Landlock does not govern.
//!
//! Without read-only mounts they could reach any file of the user's, yet linkers and `shutil.copy` need
//! them. So the launcher makes the change itself, on a file that it has opened and found to be the
//! program's to write: nothing that the program does meanwhile can swap that file for another.

use std::ffi::CStr;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};

use libc::c_long;
use rustix::fs::{Mode, OFlags};

/// Which arguments name the file, and which is the new value.
struct Layout {
    descriptor: Option<usize>,
    path: Option<usize>,
    change: Change,
}

enum Change {
    Mode(usize),
    Length(usize),
    /// Owners and times: agreed to, but left as they are, since no answer can depend on them.
    Nothing,
}

fn layout(call: c_long) -> Option<Layout> {
    let (descriptor, path, change) = match call {
        libc::SYS_fchmod => (Some(0), None, Change::Mode(1)),
        libc::SYS_fchmodat => (Some(0), Some(1), Change::Mode(2)),
        libc::SYS_truncate => (None, Some(0), Change::Length(1)),
        libc::SYS_fchown => (Some(0), None, Change::Nothing),
        libc::SYS_fchownat | libc::SYS_utimensat => (Some(0), Some(1), Change::Nothing),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chmod => (None, Some(0), Change::Mode(1)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chown | libc::SYS_lchown | libc::SYS_utime | libc::SYS_utimes => (None, Some(0), Change::Nothing),
        _ => return None,
    };
    Some(Layout { descriptor, path, change })
}

fn read_path(thread: u32, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(format!("/proc/{thread}/mem"))?.read_at(&mut bytes, address)?;
    let path = CStr::from_bytes_until_nul(&bytes[..length]).map_err(io::Error::other)?;
    Ok(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(path.to_bytes()).into())
}

/// `PermissionDenied` unless the call is one of these, on a file below one of the `writable` folders.
pub fn apply(request: &libc::seccomp_notif, writable: &[PathBuf]) -> io::Result<()> {
    let denied = || io::Error::from(io::ErrorKind::PermissionDenied);
    let (thread, arguments) = (request.pid, request.data.args);
    let layout = layout(request.data.nr.into()).ok_or_else(denied)?;

    let mut path = PathBuf::from(match layout.descriptor.map(|index| arguments[index] as i32) {
        None | Some(libc::AT_FDCWD) => format!("/proc/{thread}/cwd"),
        Some(descriptor) => format!("/proc/{thread}/fd/{descriptor}"),
    });
    if let Some(address) = layout.path.map(|index| arguments[index]).filter(|address| *address != 0) {
        path.push(read_path(thread, address).map_err(|_| denied())?);
    }
    let file = rustix::fs::open(&path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let opened = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
    let real = fs::read_link(&opened)?;
    if !writable.iter().any(|folder| real.parent().is_some_and(|parent: &Path| parent.starts_with(folder))) {
        return Err(denied());
    }
    match layout.change {
        Change::Mode(index) => fs::set_permissions(opened, Permissions::from_mode(arguments[index] as u32 & 0o777)),
        // Opening a pipe would block, and growing a file here would pass by the program's size limit.
        Change::Length(index)
            if opened.metadata().is_ok_and(|file| file.is_file() && arguments[index] <= file.len()) =>
        {
            File::options().write(true).open(opened)?.set_len(arguments[index])
        }
        Change::Length(_) => Err(denied()),
        Change::Nothing => Ok(()),
    }
}
