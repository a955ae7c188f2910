//! Each student's last reports, kept so that a second run does only what the first did not.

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
    /// Apart from the key, since the report says which one matters. Without one, the record is for this run only.
    pub toolchain: Option<String>,
    pub report: Report,
    #[serde(default)]
    pub files: Vec<String>,
}

/// One student's file, which has a record for each problem of each version that was graded.
pub(super) struct Records<'a> {
    saved: &'a Saved,
    path: PathBuf,
    /// Each with whether this run has used it.
    all: Vec<(Record, bool)>,
    has_new: bool,
}

impl Records<'_> {
    /// `toolchain` gives the digest of what would build a report's submission now.
    pub fn find(&mut self, key: &str, toolchain: impl Fn(&Report) -> Option<String>) -> Option<&Record> {
        let stands = |record: &Record| record.toolchain.is_some() && record.toolchain == toolchain(&record.report);
        let (record, is_used) = self.all.iter_mut().find(|(it, is_used)| it.key == key && (*is_used || stands(it)))?;
        *is_used = true;
        Some(record)
    }

    /// It is on disk before this returns, so that a kill cannot lose it.
    pub fn add(&mut self, record: Record) -> Result<()> {
        let is_final = record.toolchain.is_some();
        self.all.retain(|(old, _)| old.key != record.key);
        self.all.push((record, true));
        self.has_new = true;
        if is_final { self.store() } else { Ok(()) }
    }

    /// Only once there are newer ones, so that work which was out of reach for one run is not graded again.
    pub fn drop_unused(&mut self) {
        if self.has_new && self.all.extract_if(.., |(_, is_used)| !*is_used).count() > 0 {
            let _ = self.store();
        }
    }

    /// Whether there was something to grade, and all of it had been.
    pub fn were_enough(&self) -> bool {
        !self.has_new && self.all.iter().any(|(_, is_used)| *is_used)
    }

    fn store(&self) -> Result<()> {
        let mut json = Vec::new();
        for (record, _) in self.all.iter().filter(|(record, _)| record.toolchain.is_some()) {
            serde_json::to_writer(&mut json, record).map_err(std::io::Error::from).writing(&self.path)?;
            json.push(b'\n');
        }
        let file = self.saved.drafts.lock().unwrap_or_else(PoisonError::into_inner).holding(&self.path, &json)?;
        file.commit()
    }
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

    /// With no folder of results, the class's last report is kept here.
    pub fn last_report(&self) -> PathBuf {
        self.folder.join("class.json")
    }

    /// Empty, unless it `reuses` those of earlier runs.
    pub(super) fn records(&self, id: &str, reuses: bool) -> Records<'_> {
        let path = self.folder.join(name_for(id.as_bytes()) + ".json");
        let json = reuses.then(|| fs::read(&path).ok()).flatten().unwrap_or_default();
        let records = serde_json::Deserializer::from_slice(&json).into_iter().map_while(Result::ok);
        Records { saved: self, path, all: records.map(|record| (record, false)).collect(), has_new: false }
    }
}

impl Drop for Saved {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.work);
    }
}
