//! One way to read a file, whether it is on disk or embedded in the binary.

use std::fmt;
use std::path::{Path, PathBuf};

use include_dir::Dir;

use super::{is_clutter, read_bounded, relative_to_here};
use crate::model::{ByteSize, Error, IoContext, Result};

const LARGEST_FILE: ByteSize = ByteSize::mib(256);
pub const DEEPEST_FOLDER: usize = 16;

#[derive(Clone, Debug)]
pub enum Location {
    Disk(PathBuf),
    Embedded { root: &'static Dir<'static>, path: PathBuf },
}

impl Location {
    pub fn embedded(root: &'static Dir<'static>) -> Self {
        Self::Embedded { root, path: PathBuf::new() }
    }

    pub fn path(&self) -> &Path {
        let (Self::Disk(path) | Self::Embedded { path, .. }) = self;
        path
    }

    pub fn on_disk(&self) -> Option<&Path> {
        matches!(self, Self::Disk(_)).then(|| self.path())
    }

    fn with_path(&self, path: PathBuf) -> Self {
        match self {
            Self::Disk(_) => Self::Disk(path),
            Self::Embedded { root, .. } => Self::Embedded { root, path },
        }
    }

    pub fn join(&self, name: impl AsRef<Path>) -> Self {
        self.with_path(self.path().join(name))
    }

    pub fn sibling(&self, name: impl AsRef<Path>) -> Self {
        self.with_path(self.path().with_file_name("").join(name))
    }

    pub fn name(&self) -> String {
        self.path().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn embedded_folder(root: &'static Dir<'static>, path: &Path) -> Option<&'static Dir<'static>> {
        if path.as_os_str().is_empty() { Some(root) } else { root.get_dir(path) }
    }

    pub fn is_folder(&self) -> bool {
        match self {
            Self::Disk(path) => path.is_dir(),
            Self::Embedded { root, path } => Self::embedded_folder(root, path).is_some(),
        }
    }

    pub fn exists(&self) -> bool {
        match self {
            Self::Disk(path) => path.exists(),
            Self::Embedded { root, path } => root.contains(path),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        match self {
            Self::Disk(path) => read_bounded(&relative_to_here(path), LARGEST_FILE),
            Self::Embedded { root, path } => root
                .get_file(path)
                .map(|file| file.contents().to_vec())
                .ok_or_else(|| Error::bad_input("no such file").at(self).fix("check the path")),
        }
    }

    /// What a folder holds, sorted by name and without clutter. Empty if it is not a folder.
    pub fn children(&self) -> Result<Vec<Self>> {
        let mut paths: Vec<PathBuf> = match self {
            Self::Disk(path) if !path.is_dir() => Vec::new(),
            Self::Disk(path) => path
                .read_dir()
                .and_then(|entries| entries.map(|entry| entry.map(|entry| entry.path())).collect())
                .reading(path)?,
            Self::Embedded { root, path } => Self::embedded_folder(root, path)
                .map(|folder| folder.entries().iter().map(|entry| entry.path().to_owned()).collect())
                .unwrap_or_default(),
        };
        paths.sort();
        Ok(paths.into_iter().map(|path| self.with_path(path)).filter(|child| !is_clutter(&child.name())).collect())
    }

    /// Every file below a folder, in the order of their paths.
    pub fn files_below(&self) -> Result<Vec<Self>> {
        let (mut files, mut waiting) = (Vec::new(), self.children()?);
        waiting.reverse();
        while let Some(next) = waiting.pop() {
            if !next.is_folder() {
                files.push(next);
            } else if next.below(self).components().count() <= DEEPEST_FOLDER {
                waiting.extend(next.children()?.into_iter().rev());
            } else {
                return Err(next.too_deep());
            }
        }
        Ok(files)
    }

    pub fn too_deep(&self) -> Error {
        Error::bad_input(format!("folders are nested more than {DEEPEST_FOLDER} deep"))
            .at(self)
            .fix("flatten them, or remove a link that leads back up")
    }

    /// Its path from a folder above it.
    pub fn below(&self, folder: &Self) -> &Path {
        self.path().strip_prefix(folder.path()).unwrap_or(self.path())
    }

    pub fn is_yaml(&self) -> bool {
        matches!(super::extension(self.path()).as_str(), "yaml" | "yml")
    }

    /// The file `STEM.yaml` or `STEM.yml` in this folder, in any letter case.
    pub fn yaml_named(&self, stem: &str) -> Result<Option<Self>> {
        let mut found = self.children()?;
        found.retain(|child| child.is_yaml() && child.stem().eq_ignore_ascii_case(stem));
        match &found[..] {
            [first, second, ..] => {
                Err(Error::bad_input(format!("it holds both {} and {}", first.name(), second.name()))
                    .at(self)
                    .fix("keep one of them"))
            }
            _ => Ok(found.pop()),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disk(path) => write!(f, "{}", relative_to_here(path).display()),
            Self::Embedded { path, .. } => write!(f, "builtin:{}", path.display()),
        }
    }
}
