//! Reads zip files, trusting neither their names nor their sizes.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipResult;

use super::ungraded::Ungraded;
use super::unpack::{Unpacker, enclosed};
use crate::files::encoding::decode_any;

pub struct Archive(Mutex<ZipArchive<BufReader<File>>>);

pub struct Entry {
    pub index: usize,
    pub path: PathBuf,
    /// A folder or a link, of which nothing is unpacked.
    pub is_empty: bool,
}

impl Archive {
    /// Its items, and the names of those that would land outside it.
    pub fn open(path: &Path) -> ZipResult<(Self, Vec<Entry>, Vec<String>)> {
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
        let (mut items, mut escaping) = (Vec::new(), Vec::new());
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index)?;
            let name = decode_any(entry.name_raw());
            let is_empty = name.ends_with(['/', '\\']) || entry.is_symlink();
            match enclosed(&name) {
                Some(path) => items.push(Entry { index, path, is_empty }),
                None if is_empty => {}
                None => escaping.push(name),
            }
        }
        Ok((Self(Mutex::new(zip)), items, escaping))
    }

    pub fn read<T>(&self, index: usize, read: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        read(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner).by_index(index)?)
    }

    pub fn unpack(&self, index: usize, path: &Path, unpacker: &mut Unpacker) -> Result<(), Ungraded> {
        let mut zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(index);
        unpacker
            .add(path, entry.map_err(|error| Ungraded::error(format!("cannot unpack {}: {error}", path.display())))?)
    }
}
