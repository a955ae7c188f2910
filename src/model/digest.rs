//! A digest of a sequence of byte strings.

use std::io::{self, BufRead};

use sha2::{Digest as _, Sha256};

#[derive(Default)]
pub struct Digest(Sha256);

impl Digest {
    pub fn of(part: impl AsRef<[u8]>) -> Self {
        let mut digest = Self::default();
        digest.add(part);
        digest
    }

    /// Each part's length goes in too, so that moving a boundary changes the digest.
    pub fn add(&mut self, part: impl AsRef<[u8]>) {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
    }

    pub fn add_files(&mut self, files: &super::Files) {
        for (path, bytes) in files {
            self.add(path.as_os_str().as_encoded_bytes());
            self.add(bytes);
        }
    }

    /// As [`Digest::add`], for a part of this length that is read piece by piece.
    pub fn add_stream(&mut self, length: u64, mut part: impl BufRead) -> io::Result<()> {
        self.0.update(length.to_le_bytes());
        while let piece @ [_, ..] = part.fill_buf()? {
            let length = piece.len();
            self.0.update(piece);
            part.consume(length);
        }
        Ok(())
    }

    pub fn bytes(self) -> [u8; 32] {
        self.0.finalize().into()
    }

    pub fn finish(self) -> String {
        hex::encode(self.bytes())
    }
}
