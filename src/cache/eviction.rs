//! Keeps the cache within its size, removing first what has gone unused longest, and never what a judge holds.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use crate::model::{ByteSize, Error, Result};

const USUAL_LIMIT: ByteSize = ByteSize::mib(2048);
const FOLDERS: [&str; 5] = ["builds", "results", "stress", "classes", "clones"];
/// It has a byte for each block added since the last trim, so judges can add to it with no lock.
const TALLY: &str = "added";
const BLOCK: u64 = 4096;
/// A draft is made first and held next.
const TIME_TO_HOLD: Duration = Duration::from_secs(2);

pub struct Eviction {
    root: PathBuf,
    pub limit: ByteSize,
}

struct Entry {
    path: PathBuf,
    is_draft: bool,
    used: SystemTime,
    bytes: u64,
}

fn bytes_below(path: &Path) -> u64 {
    WalkDir::new(path)
        .into_iter()
        .flatten()
        .filter_map(|entry| Some(entry.path().symlink_metadata().ok()?.blocks() * 512))
        .sum()
}

impl Entry {
    /// `JUDGE_CACHE_DIR` may name a folder that holds other things too, so only names like ours count.
    fn at(path: PathBuf) -> Option<Self> {
        let (name, metadata) = (path.file_name()?.to_str()?, path.symlink_metadata().ok()?);
        let is_draft = name.starts_with("draft-");
        let is_ours = is_draft || name.bytes().take_while(u8::is_ascii_hexdigit).count() >= 10;
        let used = metadata.modified().ok()?;
        (is_ours && !metadata.is_symlink()).then(|| Self { is_draft, used, bytes: bytes_below(&path), path })
    }

    /// Returns whether it is gone.
    fn remove(&self) -> bool {
        let Ok(lock) = File::open(&self.path) else { return false };
        let is_new_draft = self.is_draft && self.used.elapsed().is_ok_and(|age| age < TIME_TO_HOLD);
        if is_new_draft || matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return false;
        }
        // Under a draft's name it is out of use at one stroke, and is swept up even if we are killed.
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let doomed = self.path.with_file_name(format!("draft-{}", name.trim_start_matches("draft-")));
        fs::rename(&self.path, &doomed).is_ok()
            && fs::remove_file(&doomed).or_else(|_| fs::remove_dir_all(&doomed)).is_ok()
    }
}

impl Eviction {
    pub(super) fn new(root: &Path) -> Result<Self> {
        let limit = match std::env::var("JUDGE_CACHE_SIZE").ok().filter(|size| !size.is_empty()) {
            Some(size) => size.parse().map_err(|error: Error| error.at("JUDGE_CACHE_SIZE"))?,
            None => USUAL_LIMIT,
        };
        Ok(Self { root: root.to_owned(), limit })
    }

    fn entries(&self) -> Vec<Entry> {
        let found = FOLDERS.iter().filter_map(|folder| self.root.join(folder).read_dir().ok()).flatten().flatten();
        found.filter_map(|entry| Entry::at(entry.path())).collect()
    }

    pub fn size(&self) -> ByteSize {
        ByteSize(self.entries().iter().map(|entry| entry.bytes).sum())
    }

    /// Measuring everything is slow, so it is done only once a tenth of the limit has been added.
    pub fn note_added(&self, path: &Path) {
        let Ok(mut tally) = File::options().append(true).create(true).open(self.root.join(TALLY)) else { return };
        let _ = tally.write_all(&vec![b'.'; bytes_below(path).div_ceil(BLOCK) as usize]);
        let allowance = self.limit.0 / 10;
        if tally.metadata().is_ok_and(|tally| tally.len() * BLOCK > allowance) && tally.set_len(0).is_ok() {
            // What is in use has to stay for now, so the next addition tries again.
            if self.trim_to(ByteSize(self.limit.0 - allowance)).0 > self.limit.0 {
                let _ = tally.set_len(allowance / BLOCK + 1);
            }
        }
    }

    /// Abandoned drafts go in any case. Returns the size of what is left.
    pub fn trim_to(&self, most: ByteSize) -> ByteSize {
        let mut entries = self.entries();
        entries.sort_by_key(|entry| (!entry.is_draft, entry.used));
        let mut total: u64 = entries.iter().map(|entry| entry.bytes).sum();
        for entry in entries {
            if (entry.is_draft || total > most.0 || most.0 == 0) && entry.remove() {
                total -= entry.bytes;
            }
        }
        ByteSize(total)
    }
}
