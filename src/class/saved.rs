//! Each student's last report, kept so that a second run does only what the first did not.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::cache::UseLock;
use crate::files::Drafts;
use crate::model::report::Report;
use crate::model::{Digest, Error, IoContext, Result};

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// Covers the submission, the suite and the settings.
    pub key: String,
    /// Apart from the key, since the report says which one matters.
    pub toolchain: String,
    pub report: Report,
}

pub struct Saved {
    folder: PathBuf,
    /// For clones and unpacked files. A run that was killed leaves some, and the next clears them.
    work: PathBuf,
    drafts: Mutex<Drafts>,
    _lock: File,
    _in_use: [UseLock; 2],
}

fn name_for(text: &[u8]) -> String {
    Digest::of(text).finish()[..32].to_owned()
}

impl Saved {
    /// In the results folder; without one, in the cache under the `job`'s name.
    pub fn open(out: Option<&Path>, cache: &Path, job: &str) -> Result<Self> {
        let folder = out.map_or_else(|| cache.join("classes").join(name_for(job.as_bytes())), |out| out.join(".saved"));
        let folder = fs::create_dir_all(&folder).and_then(|()| folder.canonicalize()).writing(&folder)?;
        let lock = File::create(folder.join("lock")).writing(&folder)?;
        // Some network file systems have no locks, and that is no reason to stop.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::bad_input("another `judge grade` is at work here")
                .at(out.unwrap_or(&folder).display())
                .fix("wait for it, or give each its own --out"));
        }
        let mut drafts = Drafts::default();
        drafts.sweep(&folder);
        let work = cache.join("clones").join(name_for(folder.as_os_str().as_encoded_bytes()));
        let _ = fs::remove_dir_all(&work);
        fs::create_dir_all(&work).writing(&work)?;
        Ok(Self {
            _in_use: [&folder, &work].map(|kept| UseLock::on(kept)),
            folder,
            work,
            drafts: drafts.into(),
            _lock: lock,
        })
    }

    pub(super) fn scratch(&self) -> Result<TempDir> {
        tempfile::tempdir_in(&self.work).writing(&self.work)
    }

    fn file(&self, id: &str) -> PathBuf {
        self.folder.join(name_for(id.as_bytes()) + ".json")
    }

    pub(super) fn find(&self, id: &str) -> Option<Record> {
        serde_json::from_slice(&fs::read(self.file(id)).ok()?).ok()
    }

    pub(super) fn store(&self, id: &str, record: &Record) -> Result<()> {
        let path = self.file(id);
        let json = serde_json::to_vec(record).map_err(std::io::Error::from).writing(&path)?;
        let file = self.drafts.lock().unwrap_or_else(PoisonError::into_inner).holding(&path, &json)?;
        file.commit()
    }
}

impl Drop for Saved {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.work);
    }
}
