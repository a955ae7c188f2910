//! Reads a program's pipe into bounded memory.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::OwnedFd;

const LOG_HEAD: usize = 16 << 10;
/// Room for a thousand stack frames, so that the exception above them survives.
const LOG_TAIL: usize = 96 << 10;
const LONGEST_HELD_ANSWER: usize = 4 << 20;

#[derive(Clone, Copy)]
pub enum Keep {
    /// Its start, which has this many `more` bytes than usual, and its end.
    Log { more: usize },
    /// All of it up to the limit. If it `spills`, a long one goes to a file.
    Answer { limit: usize, spills: bool },
}

#[derive(Default)]
pub struct Kept {
    pub bytes: Vec<u8>,
    /// If there is one it holds everything, and `bytes` only the start.
    pub spilled: Option<File>,
    length: usize,
    dropped: usize,
}

pub struct Capture {
    /// `None` once the pipe has ended.
    pub pipe: Option<PipeReader>,
    pub keep: Keep,
    kept: Kept,
}

impl Capture {
    /// The capture, and the end that the program writes to.
    pub fn open() -> io::Result<(Self, OwnedFd)> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        // Opening `/dev/stdout` checks the pipe's mode, and the program may be another user.
        let _ = rustix::fs::fchmod(&writer, rustix::fs::Mode::from_raw_mode(0o222));
        Ok((Self { pipe: Some(reader), keep: Keep::Log { more: 0 }, kept: Kept::default() }, writer.into()))
    }

    /// Takes one buffer of what is waiting. Returns whether there may be more.
    pub fn pump(&mut self, buffer: &mut [u8]) -> io::Result<bool> {
        let Some(pipe) = &mut self.pipe else { return Ok(false) };
        match pipe.read(buffer) {
            Ok(0) => self.pipe = None,
            Ok(length) => self.kept.add(&buffer[..length], self.keep)?,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(false),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(self.pipe.is_some())
    }

    pub fn overflowed(&self) -> bool {
        matches!(self.keep, Keep::Answer { .. }) && self.kept.dropped > 0
    }

    /// How many bytes the program has written, whether or not they were kept.
    pub fn written(&self) -> usize {
        self.kept.length + self.kept.dropped
    }

    pub fn take(&mut self) -> Kept {
        let mut kept = std::mem::take(&mut self.kept);
        if let Keep::Log { more } = self.keep
            && kept.dropped > 0
        {
            let note = format!("\n... [cut: {} bytes] ...\n", kept.dropped);
            kept.bytes.splice(LOG_HEAD + more..LOG_HEAD + more, note.bytes());
        }
        kept
    }
}

impl Kept {
    fn add(&mut self, chunk: &[u8], keep: Keep) -> io::Result<()> {
        let (limit, spills) = match keep {
            Keep::Answer { limit, spills } => (limit, spills),
            Keep::Log { more } => {
                self.bytes.extend_from_slice(chunk);
                if self.bytes.len() > LOG_HEAD + more + 2 * LOG_TAIL {
                    self.dropped += self.bytes.drain(LOG_HEAD + more..self.bytes.len() - LOG_TAIL).len();
                }
                self.length = self.bytes.len();
                return Ok(());
            }
        };
        let (fitting, excess) = chunk.split_at(chunk.len().min(limit - self.length));
        (self.length, self.dropped) = (self.length + fitting.len(), self.dropped + excess.len());
        if spills && self.spilled.is_none() && self.length > LONGEST_HELD_ANSWER {
            self.spilled.insert(tempfile::tempfile()?).write_all(&self.bytes)?;
        }
        match &mut self.spilled {
            Some(file) => file.write_all(fitting),
            None => self.bytes.write_all(fitting),
        }
    }
}
