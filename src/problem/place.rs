//! Where a problem's files are.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::files::Location;
use crate::model::{Error, Result};

static TESTCASES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/testcases");

#[derive(Clone, Debug)]
pub struct Place {
    pub folder: Location,
    pub cases: Location,
    /// `None` for an embedded problem.
    pub workspace: Option<PathBuf>,
}

impl Place {
    pub(super) fn embedded(folder: Location) -> Self {
        Self { cases: Location::embedded(&TESTCASES).join(folder.name()), folder, workspace: None }
    }

    pub(super) fn on_disk(folder: &Path) -> Self {
        let root = folder.ancestors().nth(2).unwrap_or(Path::new("/"));
        let cases = Location::Disk(root.join("testcases").join(folder.file_name().unwrap_or_default()));
        Self { folder: Location::Disk(folder.to_owned()), cases, workspace: Some(root.to_owned()) }
    }

    pub(super) fn manifest(&self) -> Result<Location> {
        self.folder.yaml_named("problem")?.ok_or_else(|| {
            Error::bad_input("there is no problem.yaml here").at(&self.folder).fix("give -p the problem's own folder")
        })
    }

    /// Where the workspace adds languages or changes them.
    pub fn languages(&self) -> Option<Location> {
        self.workspace.as_ref().map(|root| Location::Disk(root.join("languages")))
    }

    /// What no submission may read.
    pub fn secret_paths(&self) -> Vec<PathBuf> {
        let folders = [&self.folder, &self.cases].into_iter().filter_map(Location::on_disk);
        let siblings = self.workspace.iter().flat_map(|root| ["problems", "testcases"].map(|name| root.join(name)));
        folders.map(PathBuf::from).chain(siblings).collect()
    }
}
