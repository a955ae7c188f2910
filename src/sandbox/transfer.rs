//! Files that a run finds in its scratch folder, and files that are taken from there when it ends.
//!
//! Their contents travel in one unnamed file, first those going in and then those coming out. So the launcher, whose
//! peak memory its children inherit, never holds them.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, lchown};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::model::{ByteSize, Files};

const DEEPEST_FOLDER: usize = 16;

/// Which of the files that a run leaves are wanted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Collect {
    #[default]
    Nothing,
    Named(Vec<PathBuf>),
    Everything,
}

/// Each file's path and length, in the order of their contents.
pub type Index = Vec<(PathBuf, u64)>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Transfer {
    given: Index,
    collect: Collect,
}

impl Transfer {
    /// For the judge. Also gives the file that holds the contents.
    pub fn pack(files: &Files, collect: &Collect) -> io::Result<(Self, File)> {
        let mut contents = tempfile::tempfile()?;
        files.values().try_for_each(|bytes| contents.write_all(bytes))?;
        let given = files.iter().map(|(path, bytes)| (path.clone(), bytes.len() as u64)).collect();
        Ok((Self { given, collect: collect.clone() }, contents))
    }

    /// For the launcher. Whoever owns the folder owns the files, so the program may change them.
    pub fn place(&self, mut contents: &File, folder: &Path) -> io::Result<()> {
        contents.rewind()?;
        for (path, length) in &self.given {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            io::copy(&mut contents.take(*length), &mut File::create_new(path)?)?;
        }
        let owner = folder.metadata()?;
        for entry in WalkDir::new(folder).min_depth(1) {
            let entry = entry?;
            if entry.path().symlink_metadata()?.uid() != owner.uid() {
                lchown(entry.path(), Some(owner.uid()), Some(owner.gid()))?;
            }
        }
        Ok(())
    }

    /// For the launcher, once the program has ended. Only ordinary files count, and no link is followed on the way to
    /// one. Gives `None` if they come to more than `most`.
    pub fn gather(&self, mut contents: &File, folder: &Path, most: ByteSize) -> io::Result<Option<Index>> {
        let (mut index, mut room) = (Index::new(), most.0);
        let depth = if self.collect == Collect::Nothing { 0 } else { DEEPEST_FOLDER };
        for entry in WalkDir::new(folder).max_depth(depth).into_iter().flatten().filter(|it| it.file_type().is_file()) {
            let Some(below) = entry.path().strip_prefix(folder).ok().filter(|it| it.to_str().is_some()) else {
                continue;
            };
            if matches!(&self.collect, Collect::Named(names) if !names.iter().any(|name| name == below)) {
                continue;
            }
            let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
            let Ok(file) = File::options().read(true).custom_flags(flags).open(entry.path()) else { continue };
            let length = io::copy(&mut file.take(room + 1), &mut contents)?;
            let Some(left) = room.checked_sub(length) else { return Ok(None) };
            room = left;
            index.push((below.to_owned(), length));
        }
        Ok(Some(index))
    }
}

/// For the judge: the files that the launcher gathered.
pub fn unpack(index: Index, mut contents: &File) -> io::Result<Files> {
    contents.seek(SeekFrom::Current(-(index.iter().map(|(_, length)| *length as i64).sum::<i64>())))?;
    let read = |(path, length): (PathBuf, u64)| {
        let mut bytes = vec![0; length as usize];
        contents.read_exact(&mut bytes).map(|()| (path, bytes.into()))
    };
    index.into_iter().map(read).collect()
}
