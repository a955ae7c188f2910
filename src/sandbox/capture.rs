//! Reads a program's pipe into bounded memory.

use std::io::{self, PipeReader, Read};
use std::os::fd::OwnedFd;

const LOG_HEAD: usize = 16 << 10;
/// Room for a thousand stack frames, so that the exception above them survives.
const LOG_TAIL: usize = 96 << 10;

pub struct Capture {
    /// `None` once the pipe has ended.
    pub pipe: Option<PipeReader>,
    /// An answer is kept whole up to its limit; a log, with none, keeps its start and end.
    limit: Option<usize>,
    bytes: Vec<u8>,
    dropped: usize,
}

impl Capture {
    /// The capture, and the end that the program writes to.
    pub fn open(limit: Option<usize>) -> io::Result<(Self, OwnedFd)> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        // Opening `/dev/stdout` checks the pipe's mode, and the program may be another user.
        let _ = rustix::fs::fchmod(&writer, rustix::fs::Mode::from_raw_mode(0o222));
        Ok((Self { pipe: Some(reader), limit, bytes: Vec::new(), dropped: 0 }, writer.into()))
    }

    /// Takes one buffer of what is waiting. Returns whether there may be more.
    pub fn pump(&mut self, buffer: &mut [u8]) -> io::Result<bool> {
        let Some(pipe) = &mut self.pipe else { return Ok(false) };
        match pipe.read(buffer) {
            Ok(0) => self.pipe = None,
            Ok(length) => self.keep(&buffer[..length]),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(false),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(self.pipe.is_some())
    }

    fn keep(&mut self, chunk: &[u8]) {
        let room = self.limit.map_or(chunk.len(), |limit| chunk.len().min(limit - self.bytes.len()));
        self.bytes.extend_from_slice(&chunk[..room]);
        self.dropped += chunk.len() - room;
        if self.limit.is_none() && self.bytes.len() > LOG_HEAD + 2 * LOG_TAIL {
            self.dropped += self.bytes.drain(LOG_HEAD..self.bytes.len() - LOG_TAIL).len();
        }
    }

    pub fn overflowed(&self) -> bool {
        self.limit.is_some() && self.dropped > 0
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        if self.limit.is_none() && self.dropped > 0 {
            let note = format!("\n... [cut: {} bytes] ...\n", self.dropped);
            self.bytes.splice(LOG_HEAD..LOG_HEAD, note.bytes());
        }
        self.bytes
    }
}
