//! Tells scripts and executables by their first bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub fn start_of(file: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(file)?.take(256).read_to_end(&mut start).map(|_| start)
}

/// The interpreter and its arguments, seen through `env`.
pub fn shebang(bytes: &[u8]) -> Option<Vec<String>> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).strip_prefix(b"#!")?;
    let line = String::from_utf8_lossy(bytes.split(|byte| *byte == b'\n').next()?).into_owned();
    let words = line.split_whitespace().skip_while(|word| word.ends_with("/env") || *word == "-S");
    Some(words.map(Into::into).collect::<Vec<_>>()).filter(|words| !words.is_empty())
}

pub fn is_machine_code(start: &[u8]) -> bool {
    let is_object_file = start.starts_with(b"\x7fELF") && start.get(16) == Some(&1);
    !is_object_file && [b"\x7fELF", b"\xcf\xfa\xed\xfe"].iter().any(|magic| start.starts_with(*magic))
}
