//! Writes the files of a set-up, never over one that exists.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::files::Drafts;
use crate::model::{Error, IoContext, Result};

pub struct NewFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

impl NewFile {
    pub fn text(path: &str, text: &str) -> Self {
        Self { path: path.into(), bytes: text.into(), is_executable: text.starts_with("#!") }
    }
}

/// Writes all of the files, or none if one is already there.
pub fn write_new(folder: &Path, files: &[NewFile]) -> Result<()> {
    let paths: Vec<_> = files.iter().map(|file| folder.join(&file.path)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Error::bad_input("it already exists, so nothing was written")
            .at(taken.display())
            .fix("move it away, or choose another folder with --out"));
    }
    let mut drafts = Drafts::default();
    for (done, (file, path)) in files.iter().zip(&paths).enumerate() {
        write_one(file, path, &mut drafts)
            .inspect_err(|_| paths[..done].iter().for_each(|ours| drop(fs::remove_file(ours))))?;
    }
    Ok(())
}

fn write_one(file: &NewFile, path: &Path, drafts: &mut Drafts) -> Result<()> {
    drafts.holding(path, &file.bytes)?.commit_new()?;
    if file.is_executable {
        let mode = path.metadata().writing(path)?.permissions().mode();
        // Whoever may read it may run it.
        fs::set_permissions(path, Permissions::from_mode(mode | (mode & 0o444) >> 2)).writing(path)?;
    }
    Ok(())
}
