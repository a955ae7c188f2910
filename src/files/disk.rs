//! Small questions about files and paths on disk.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::model::{ByteSize, Error, IoContext, Result};

/// Reads a whole file, refusing one larger than `most` before it fills memory.
pub fn read_bounded(path: &Path, most: ByteSize) -> Result<Vec<u8>> {
    let too_large = || {
        Error::bad_input(format!("the file is larger than {most}"))
            .at(path.display())
            .fix("check that it is the right file, or split it")
    };
    let file = File::open(path).reading(path)?;
    if file.metadata().reading(path)?.len() > most.0 {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(most.0 + 1).read_to_end(&mut bytes).reading(path)?;
    if bytes.len() as u64 > most.0 { Err(too_large()) } else { Ok(bytes) }
}

/// The extension in lower case; empty when there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The path as seen from the current folder, where that is shorter to read.
pub fn relative_to_here(path: &Path) -> PathBuf {
    match std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok().map(Path::to_owned)) {
        Some(relative) if relative.as_os_str().is_empty() => ".".into(),
        Some(relative) => relative,
        None => path.to_owned(),
    }
}

/// Whether an editor, an archiver or a build tool left this behind.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || matches!(name, "__MACOSX" | "__pycache__" | "node_modules" | "Thumbs.db")
}
