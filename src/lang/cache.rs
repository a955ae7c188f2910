//! Finished builds, each in a folder named by a digest of everything that went into it.

use std::fs::{self, Permissions};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::model::{Error, IoContext, Result};

/// Beside the build's files, not among them, so that a compiler cannot write it.
const RECORD: &str = "record.json";
const FILES: &str = "files";

pub struct Cache {
    root: PathBuf,
}

/// A build in progress. Dropping it leaves nothing.
pub struct Draft(TempDir);

impl Draft {
    pub fn files(&self) -> PathBuf {
        self.0.path().join(FILES)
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
        fs::create_dir_all(self.files().join(path)).writing(self.0.path())?;
        let mut folders = path.ancestors().map(|folder| self.files().join(folder));
        folders.try_for_each(|folder| fs::set_permissions(folder, Permissions::from_mode(0o755))).writing(self.0.path())
    }
}

impl Cache {
    /// In `JUDGE_CACHE_DIR`, or where the platform keeps caches.
    pub fn open() -> Result<Self> {
        let fix = "set JUDGE_CACHE_DIR to a folder that you can write";
        let chosen = std::env::var_os("JUDGE_CACHE_DIR").filter(|path| !path.is_empty()).map(PathBuf::from);
        let root = chosen.or_else(|| Some(dirs::cache_dir()?.join("judge")));
        let root = root.ok_or_else(|| Error::cannot_judge("there is no home folder to keep builds in").fix(fix))?;
        let created = fs::DirBuilder::new().recursive(true).mode(0o700).create(root.join("builds"));
        let root = created.and_then(|()| root.canonicalize()).writing(&root).map_err(|error| error.fix(fix))?;
        Ok(Self { root })
    }

    pub fn path(&self) -> &Path {
        &self.root
    }

    fn slot(&self, key: &str) -> PathBuf {
        self.root.join("builds").join(key)
    }

    /// The folder of a build's files, and what was recorded about it.
    pub(super) fn find<T: DeserializeOwned>(&self, key: &str) -> Option<(PathBuf, T)> {
        let slot = self.slot(key);
        let (listed, record): (Vec<(PathBuf, u64)>, T) =
            serde_json::from_slice(&fs::read(slot.join(RECORD)).ok()?).ok()?;
        // A cleaner or a crash may have taken part of it, and running that would cost the student points.
        (listing(&slot.join(FILES)) == listed).then(|| (slot.join(FILES), record))
    }

    pub(super) fn draft(&self) -> Result<Draft> {
        let builds = self.root.join("builds");
        let folder = tempfile::Builder::new().prefix("draft-").tempdir_in(&builds).writing(&builds);
        folder.map(Draft).map_err(|error| error.fix("set JUDGE_CACHE_DIR to a folder that you can write"))
    }

    /// Of two judges that finish the same build, the first keeps its place and both use it.
    pub(super) fn store<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        draft: Draft,
        record: &T,
    ) -> Result<(PathBuf, T)> {
        let (slot, folder) = (self.slot(key), draft.0.path());
        let files = listing(&draft.files());
        // A sandbox with no supervisor refuses the linker's own `chmod`.
        let open_up =
            |(name, _): &(PathBuf, u64)| fs::set_permissions(draft.files().join(name), Permissions::from_mode(0o755));
        files.iter().try_for_each(open_up).writing(folder)?;
        let json = serde_json::to_vec(&(files, record)).map_err(std::io::Error::from);
        json.and_then(|json| fs::write(folder.join(RECORD), json)).writing(folder)?;
        if fs::rename(folder, &slot).is_err() && self.find::<T>(key).is_none() {
            let _ = fs::remove_dir_all(&slot);
            let _ = fs::rename(folder, &slot);
        }
        self.find(key)
            .ok_or_else(|| Error::cannot_judge("cannot keep the build").at(slot.display()).fix("remove that folder"))
    }
}

fn listing(folder: &Path) -> Vec<(PathBuf, u64)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let sized = entries.filter(|entry| entry.file_type().is_file()).filter_map(|entry| {
        let name = entry.path().strip_prefix(folder).ok()?.to_string_lossy().into_owned();
        Some((name.into(), entry.metadata().ok()?.len()))
    });
    sized.collect()
}
