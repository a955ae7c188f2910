//! Makes a new problem in a workspace: a small working one, or a copy of another with new cases.

mod copy;
mod starter;

use std::fs;
use std::path::{Path, PathBuf};

pub use copy::copy;
pub use starter::starter;
use tempfile::TempDir;

use crate::model::{Error, IoContext, Result};

const PARTS: [&str; 2] = ["problems", "testcases"];

/// A problem being written. It appears in the workspace whole, or not at all.
pub struct Draft {
    id: String,
    workspace: PathBuf,
    /// Laid out as a workspace too, so that the problem can be loaded from it.
    staging: TempDir,
}

impl Draft {
    pub fn begin(workspace: &Path, id: &str) -> Result<Self> {
        let is_plain = id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        if !is_plain || !id.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            let error = Error::bad_input(format!("`{id}` cannot be a problem's id"));
            return Err(error.fix("use letters, digits, - and _, as in two-sum"));
        }
        let mut targets = PARTS.iter().map(|part| workspace.join(part).join(id));
        if let Some(taken) = targets.find(|target| target.symlink_metadata().is_ok()) {
            let error = Error::bad_input("it exists, and `judge new` never overwrites");
            return Err(error.at(crate::files::relative_to_here(&taken).display()).fix("choose another id"));
        }
        let staging = tempfile::Builder::new().prefix(".judge-").tempdir_in(workspace).writing(workspace)?;
        Ok(Self { id: id.to_owned(), workspace: workspace.to_owned(), staging })
    }

    fn staged(&self, part: &str) -> PathBuf {
        self.staging.path().join(part).join(&self.id)
    }

    fn write(&self, part: &str, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.staged(part).join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, contents)).writing(&path)
    }

    /// Returns the problem's folder and the folder of its cases.
    pub fn commit(self) -> Result<[PathBuf; 2]> {
        let targets = PARTS.map(|part| self.workspace.join(part).join(&self.id));
        // The cases go first: without its folder there is no problem yet.
        for (part, target) in PARTS.iter().zip(&targets).rev() {
            fs::create_dir_all(self.workspace.join(part))
                .and_then(|()| fs::rename(self.staged(part), target))
                .writing(target)?;
        }
        Ok(targets)
    }
}
