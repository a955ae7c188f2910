//! A file that appears whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::model::{IoContext, Result};

/// Open it before the work starts, so that a bad path is found while nothing can be lost yet.
pub struct PendingFile {
    target: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which is written directly and must not be replaced.
    draft: Option<TempPath>,
}

impl PendingFile {
    pub fn create(path: &Path) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        // Behind these names may be a file that the shell opened, and that holds other output too.
        let is_descriptor =
            ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|p| path.starts_with(p));
        if is_descriptor || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            let file = File::options().append(true).open(path).writing(path)?;
            return Ok(Self { target: path.to_owned(), file: BufWriter::new(file), draft: None });
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder).writing(path)?;
        let mut builder = tempfile::Builder::new();
        let draft = builder.prefix(".judge-").permissions(Permissions::from_mode(0o666)).tempfile_in(folder);
        let (file, draft) = draft.writing(path)?.into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions()).writing(path)?;
        }
        Ok(Self { target, file: BufWriter::new(file), draft: Some(draft) })
    }

    /// With all of its contents, ready to commit.
    pub fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut file = Self::create(path)?;
        file.write(bytes).map(|()| file)
    }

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
