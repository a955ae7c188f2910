//! Writes a student's files into a folder of ours: plain files only, inside it only, and only so many.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::ungraded::Ungraded;
use crate::files::is_clutter;
use crate::model::ByteSize;

pub const MOST_BYTES: ByteSize = ByteSize::mib(256);
const MOST_FILES: usize = 20_000;

/// The name as a path below some folder, or `None` if it would lead elsewhere.
pub fn enclosed(name: &str) -> Option<PathBuf> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let is_sound =
        !name.starts_with(['/', '\\']) && !name.contains('\0') && !parts.is_empty() && !parts.contains(&"..");
    is_sound.then(|| parts.iter().collect())
}

pub fn is_wanted(path: &Path) -> bool {
    let is_built = path.parent().is_some_and(|folder| folder.iter().any(|name| name == "target"));
    !is_built && !path.iter().any(|name| is_clutter(&name.to_string_lossy()))
}

pub fn too_large() -> Ungraded {
    Ungraded::error(format!("it unpacks to more than {MOST_BYTES} or {MOST_FILES} files"))
}

pub struct Unpacker {
    folder: PathBuf,
    bytes: u64,
    files: usize,
}

impl Unpacker {
    pub fn new(folder: &Path) -> Result<Self, Ungraded> {
        fs::create_dir_all(folder).map_err(|error| Ungraded::error(format!("cannot unpack it: {error}")))?;
        Ok(Self { folder: folder.to_owned(), bytes: 0, files: 0 })
    }

    /// `path` comes from [`enclosed`]. No link is ever made here, so none can be followed.
    pub fn add(&mut self, path: &Path, contents: impl Read) -> Result<(), Ungraded> {
        let (target, room) = (self.folder.join(path), MOST_BYTES.0 - self.bytes);
        let written = fs::create_dir_all(target.parent().unwrap_or(&self.folder))
            .and_then(|()| io::copy(&mut contents.take(room + 1), &mut File::create_new(&target)?));
        self.bytes += written.map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => Ungraded::ambiguous(format!("it has {} twice", path.display())),
            _ => Ungraded::error(format!("cannot unpack {}: {error}", path.display())),
        })?;
        self.files += 1;
        if self.bytes > MOST_BYTES.0 || self.files > MOST_FILES { Err(too_large()) } else { Ok(()) }
    }
}
