//! The folders a program may write: measuring them, and emptying one whatever was done to it.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// An empty file takes no blocks, but it does take an inode and our time.
pub const BYTES_PER_ENTRY: u64 = 4096;

pub struct Scratch {
    path: PathBuf,
    also_writable: Option<PathBuf>,
}

impl Scratch {
    pub fn new(path: &Path, also_writable: Option<PathBuf>) -> Self {
        Self { path: path.to_owned(), also_writable }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The bytes in use, counted no further than just past `most`.
    pub fn used(&self, most: u64) -> u64 {
        let mut total = 0u64;
        for entry in [&self.path].into_iter().chain(&self.also_writable).flat_map(|f| WalkDir::new(f).min_depth(1)) {
            total += match entry.and_then(|entry| entry.metadata()) {
                Ok(metadata) => metadata.len().max(BYTES_PER_ENTRY),
                Err(error) => {
                    // A folder made unreadable would hide its contents from the next look too.
                    error.path().map(unlock);
                    0
                }
            };
            if total > most {
                break;
            }
        }
        total
    }

    /// How many entries the scratch folder itself has.
    pub fn entries(&self) -> usize {
        self.path.read_dir().map_or(0, Iterator::count)
    }

    pub fn has_no_room(&self) -> bool {
        // A file system with no set size counts no blocks at all.
        rustix::fs::statvfs(&self.path).is_ok_and(|disk| disk.f_blocks > 0 && disk.f_bavail == 0)
    }

    /// The device whose deleted but open files also count.
    pub fn device(&self) -> Option<u64> {
        self.path.metadata().ok().map(|metadata| metadata.dev())
    }

    pub fn empty(&self) -> io::Result<()> {
        if self.path.metadata()?.mode() & 0o7777 != 0o700 {
            fs::set_permissions(&self.path, Permissions::from_mode(0o700))?;
        }
        empty(&self.path).map_err(|error| io::Error::other(format!("cannot empty the scratch folder: {error}")))
    }
}

fn unlock(folder: &Path) {
    if folder.symlink_metadata().is_ok_and(|metadata| metadata.is_dir() && metadata.mode() & 0o700 != 0o700) {
        let _ = fs::set_permissions(folder, Permissions::from_mode(0o700));
    }
}

/// Hoists each subfolder to the top before entering it, so no depth can exhaust paths or descriptors.
fn empty(folder: &Path) -> io::Result<()> {
    unlock(folder);
    let mut hoisted = 0u64;
    loop {
        let entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
        if entries.is_empty() {
            return Ok(());
        }
        for entry in entries {
            if !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
                continue;
            }
            unlock(&entry.path());
            for inner in entry.path().read_dir()? {
                let inner = inner?.path();
                unlock(&inner);
                let free = (hoisted..).find(|n| folder.join(n.to_string()).symlink_metadata().is_err());
                hoisted = free.unwrap_or_default() + 1;
                fs::rename(inner, folder.join((hoisted - 1).to_string()))?;
            }
            fs::remove_dir(entry.path())?;
        }
    }
}

pub fn remove(folder: &Path) {
    let _ = empty(folder).and_then(|()| fs::remove_dir(folder));
}
