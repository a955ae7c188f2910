//! Finished builds and the results of programs, each named by a digest of everything that went into it.

mod checksums;
mod eviction;

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use self::checksums::{Listing, files_below, listing, read_checked, write_checked};
use self::eviction::Eviction;
use crate::model::{Digest, Error, IoContext, Result};

/// Beside the build's files, not among them, so that a compiler cannot write it.
const RECORD: &str = "record";
const FILES: &str = "files";
const ELSEWHERE: &str = "set JUDGE_CACHE_DIR to a folder that you can write";

pub struct Cache {
    root: PathBuf,
    pub eviction: Eviction,
}

/// While this lasts, no judge removes the folder.
pub struct UseLock {
    _lock: Option<File>,
}

impl UseLock {
    /// It also counts as a use. Some file systems have no locks, and that is no reason to stop.
    pub fn on(folder: &Path) -> Self {
        let lock = File::open(folder).ok().filter(|folder| folder.lock_shared().is_ok());
        let _ = lock.as_ref().map(|folder| folder.set_modified(SystemTime::now()));
        Self { _lock: lock }
    }
}

pub struct Build {
    slot: PathBuf,
    listed: Listing,
    _lock: UseLock,
}

impl Build {
    pub fn files(&self) -> PathBuf {
        self.slot.join(FILES)
    }

    /// A cleaner, a crash or a bad disk may have spoilt part of it, and running that would cost the student points.
    pub fn confirm_intact(&self) -> Result<()> {
        if listing(&self.files()).is_ok_and(|found| found == self.listed) {
            return Ok(());
        }
        let error = Error::cannot_judge("the build was removed or damaged while it was running");
        Err(error.at(self.slot.display()).fix("run again"))
    }
}

/// Work in progress. Dropping it leaves nothing, and what a kill leaves is swept up later.
pub struct Draft {
    folder: TempDir,
    _lock: UseLock,
}

impl Draft {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn files(&self) -> PathBuf {
        self.path().join(FILES)
    }

    /// Modes are set outright, since the sandbox's user must read these whatever our umask is.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let target = self.files().join(path);
        self.make_folder(path.parent().unwrap_or(path))?;
        fs::write(&target, bytes)
            .and_then(|()| fs::set_permissions(&target, Permissions::from_mode(0o755)))
            .writing(&target)
    }

    pub fn make_folder(&self, path: &Path) -> Result<()> {
        fs::create_dir_all(self.files().join(path)).writing(self.path())?;
        let mut folders = path.ancestors().map(|folder| self.files().join(folder));
        folders.try_for_each(|folder| fs::set_permissions(folder, Permissions::from_mode(0o755))).writing(self.path())
    }
}

impl Cache {
    /// In the `chosen` folder, or else in `JUDGE_CACHE_DIR`, or else where the platform keeps caches.
    pub fn open(chosen: Option<PathBuf>) -> Result<Self> {
        let named = || std::env::var_os("JUDGE_CACHE_DIR").filter(|path| !path.is_empty()).map(PathBuf::from);
        let root = chosen.or_else(named).or_else(|| Some(dirs::cache_dir()?.join("judge")));
        let root =
            root.ok_or_else(|| Error::cannot_judge("there is no home folder to keep builds in").fix(ELSEWHERE))?;
        let created = fs::DirBuilder::new().recursive(true).mode(0o700).create(root.join("builds"));
        let root = created.and_then(|()| root.canonicalize()).writing(&root).map_err(|error| error.fix(ELSEWHERE))?;
        Ok(Self { eviction: Eviction::new(&root)?, root })
    }

    pub fn path(&self) -> &Path {
        &self.root
    }

    fn slot(&self, key: &str) -> PathBuf {
        self.root.join("builds").join(key)
    }

    /// A build, and what was recorded about it.
    pub fn find<T: DeserializeOwned>(&self, key: &str) -> Option<(Build, T)> {
        let slot = self.slot(key);
        let _lock = UseLock::on(&slot);
        let (listed, record) = serde_json::from_slice(&read_checked(&slot.join(RECORD))?).ok()?;
        let build = Build { slot, listed, _lock };
        build.confirm_intact().ok().map(|()| (build, record))
    }

    pub fn draft(&self) -> Result<Draft> {
        let builds = self.root.join("builds");
        let folder = tempfile::Builder::new().prefix("draft-").tempdir_in(&builds).writing(&builds);
        let folder = folder.map_err(|error| error.fix(ELSEWHERE))?;
        Ok(Draft { _lock: UseLock::on(folder.path()), folder })
    }

    /// Of two judges that finish the same build, the first keeps its place and both use it.
    pub fn store<T: Serialize + DeserializeOwned>(&self, key: &str, draft: Draft, record: &T) -> Result<(Build, T)> {
        let (slot, folder) = (self.slot(key), draft.path());
        // A sandbox with no supervisor refuses the linker's own `chmod`.
        let open_up = |file| fs::set_permissions(file, Permissions::from_mode(0o755));
        files_below(&draft.files()).try_for_each(open_up).writing(folder)?;
        let json = listing(&draft.files()).and_then(|files| Ok(serde_json::to_vec(&(files, record))?));
        json.and_then(|json| write_checked(File::create(folder.join(RECORD))?, &json)).writing(folder)?;
        let theirs = fs::rename(folder, &slot).err().map(|_| self.find(key));
        if let Some(None) = theirs {
            let _ = fs::remove_dir_all(&slot);
            let _ = fs::rename(folder, &slot);
        }
        let stored = theirs.flatten().or_else(|| self.find(key));
        self.eviction.note_added(&slot);
        stored.ok_or_else(|| Error::cannot_judge("cannot keep the build").at(slot.display()).fix("remove that folder"))
    }

    fn marker(&self, key: &str, fact: &str) -> PathBuf {
        self.slot(key).with_extension(fact)
    }

    /// Notes a fact about a build that is not in the cache. It may be forgotten.
    pub fn mark(&self, key: &str, fact: &str) {
        let _ = File::create(self.marker(key, fact));
    }

    pub fn is_marked(&self, key: &str, fact: &str) -> bool {
        self.marker(key, fact).exists()
    }

    /// What `compute` gave before for the same `parts`, or else what it gives now.
    pub fn get_or_compute(&self, parts: &[&[u8]], compute: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        let mut key = Digest::default();
        key.add(env!("CARGO_PKG_VERSION"));
        parts.iter().for_each(|part| key.add(part));
        let folder = self.root.join("results");
        let path = folder.join(key.finish());
        if let Some(kept) = read_checked(&path) {
            UseLock::on(&path);
            return Ok(kept);
        }
        let bytes = compute()?;
        let stored = fs::create_dir_all(&folder).and_then(|()| {
            let mut draft = tempfile::Builder::new().prefix("draft-").tempfile_in(&folder)?;
            let _lock = UseLock::on(draft.path());
            write_checked(&mut draft, &bytes)?;
            Ok(draft.persist(&path)?)
        });
        stored.writing(&folder).map_err(|error| error.fix(ELSEWHERE))?;
        self.eviction.note_added(&path);
        Ok(bytes)
    }
}
