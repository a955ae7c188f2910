//! A file that appears whole or not at all.

use std::collections::HashSet;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, TempPath};

use crate::model::{Error, ErrorKind, IoContext, Result};

const PREFIX: &str = ".judge-";
const RANDOM_CHARACTERS: usize = 6;

/// Makes drafts beside the files that they will become, and removes the drafts that a killed judge left there.
///
/// A draft is locked for as long as its judge lives. Each folder is searched only once, so keep one of these
/// while writing many files.
#[derive(Default)]
pub struct Drafts {
    swept: HashSet<PathBuf>,
}

impl Drafts {
    pub fn sweep(&mut self, folder: &Path) {
        let entries = self.swept.insert(folder.to_owned()).then(|| folder.read_dir().ok()).flatten();
        for entry in entries.into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let is_random = |rest: &str| rest.len() == RANDOM_CHARACTERS && rest.chars().all(char::is_alphanumeric);
            if name.strip_prefix(PREFIX).is_some_and(is_random)
                && entry.file_type().is_ok_and(|kind| kind.is_file() || kind.is_dir())
                && let Ok(lock) = File::open(&path)
                && lock.try_lock().is_ok()
            {
                let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
            }
        }
    }

    /// Makes a draft and locks it, again if another judge swept it away between the two steps.
    fn locked<T: AsRef<Path>>(
        &mut self,
        folder: &Path,
        make: impl Fn() -> io::Result<(File, T)>,
    ) -> io::Result<(File, T)> {
        self.sweep(folder);
        loop {
            let (file, draft) = make()?;
            // A file system with no locks is never swept.
            if file.lock().is_err() || draft.as_ref().exists() {
                return Ok((file, draft));
            }
        }
    }

    /// A draft that is a folder. Keep the file open for as long as the folder is in use.
    pub fn folder(&mut self, parent: &Path) -> Result<(File, TempDir)> {
        let make = || {
            let folder = tempfile::Builder::new().prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS).tempdir_in(parent)?;
            Ok((File::open(folder.path())?, folder))
        };
        self.locked(parent, make).writing(parent)
    }

    pub fn file(&mut self, path: &Path) -> Result<PendingFile> {
        let existing = fs::metadata(path).ok();
        // Behind these names may be a file that the shell opened, and that holds other output too.
        let is_descriptor =
            ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|p| path.starts_with(p));
        if is_descriptor || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            let file = File::options().append(true).open(path).writing(path)?;
            return Ok(PendingFile { target: path.to_owned(), file: BufWriter::new(file), draft: None });
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder).writing(path)?;
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS).permissions(Permissions::from_mode(0o666));
        let (file, draft) = self.locked(folder, || Ok(builder.tempfile_in(folder)?.into_parts())).writing(path)?;
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions()).writing(path)?;
        }
        Ok(PendingFile { target, file: BufWriter::new(file), draft: Some(draft) })
    }

    /// With all of its contents, ready to commit.
    pub fn holding(&mut self, path: &Path, bytes: &[u8]) -> Result<PendingFile> {
        let mut file = self.file(path)?;
        file.write(bytes).map(|()| file)
    }

    /// Finds a bad path before the work starts, while nothing can be lost yet. It leaves nothing behind.
    pub fn try_out(&mut self, path: &Path) -> Result<()> {
        // Opening a pipe and closing it again would end its reader.
        let is_ordinary = !path.exists() || path.is_file() || path.is_dir();
        let tried = if is_ordinary { self.file(path).map(drop) } else { Ok(()) };
        tried.map_err(|error| Error { kind: ErrorKind::BadInput, ..error })
    }
}

/// A file being written. Dropping it leaves nothing.
pub struct PendingFile {
    target: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which is written directly and must not be replaced.
    draft: Option<TempPath>,
}

impl PendingFile {
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).writing(&self.target)
    }

    /// Puts the file in place, replacing any that is there.
    pub fn commit(self) -> Result<()> {
        self.finish(|draft, target| draft.persist(target).map_err(io::Error::from))
    }

    /// Puts the file in place, unless one is there.
    pub fn commit_new(self) -> Result<()> {
        self.finish(|draft, target| draft.persist_noclobber(target).map_err(io::Error::from))
    }

    fn finish(mut self, place: fn(TempPath, &Path) -> io::Result<()>) -> Result<()> {
        self.file.flush().writing(&self.target)?;
        let Some(draft) = self.draft else { return Ok(()) };
        self.file.get_ref().sync_all().and_then(|()| place(draft, &self.target)).writing(&self.target)
    }
}
