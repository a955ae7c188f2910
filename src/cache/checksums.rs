//! Tells whether what the cache holds is still what was put there.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use crate::model::Digest;

/// Each file's name, length and CRC-32, which is quick enough for a precompiled header.
pub type Listing = Vec<(String, u64, u32)>;

pub fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

pub fn listing(folder: &Path) -> io::Result<Listing> {
    let describe = |path: PathBuf| {
        let mut file = BufReader::with_capacity(128 << 10, File::open(&path)?);
        let (mut length, mut crc) = (0, crc32fast::Hasher::new());
        while let block @ [_, ..] = file.fill_buf()? {
            let read = block.len();
            crc.update(block);
            file.consume(read);
            length += read as u64;
        }
        Ok((path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().into_owned(), length, crc.finalize()))
    };
    files_below(folder).map(describe).collect()
}

/// Ends the file with a checksum.
pub fn write_checked(mut file: impl Write, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.write_all(&Digest::of(bytes).bytes())
}

/// What [`write_checked`] was given, unless the file was cut short or damaged since.
pub fn read_checked(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = fs::read(path).ok()?;
    let checksum = bytes.split_off(bytes.len().checked_sub(32)?);
    (checksum == Digest::of(&bytes).bytes()).then_some(bytes)
}
