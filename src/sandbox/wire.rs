//! The messages between the judge and a launcher.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::execution::{Breach, Denial, Launch, Origin, Start, Status, Usage};
use super::transfer::{Index, Transfer};
use crate::model::{Limits, SandboxLevel};

/// Stdin, stdout, stderr, a harness's two, and two more for a copy of a snapshot.
const MOST_DESCRIPTORS: usize = 7;

/// The first message. The launcher answers with a `Reply<()>`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Setup {
    pub level: SandboxLevel,
    pub readable: Vec<PathBuf>,
    pub writable: Option<PathBuf>,
    pub secrets: Vec<PathBuf>,
    pub temp_root: PathBuf,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Comes with the program's descriptors, from 0 up, and then a transfer's file.
    /// The launcher answers with a `Reply<Ended>`.
    Run(Box<Job>, Option<Transfer>),
    /// Ends the run in progress, if it has not just ended.
    Stop,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub argv: Vec<String>,
    pub environment: Vec<(String, String)>,
    pub folder: Option<PathBuf>,
    pub limits: Limits,
    pub start: Start,
    /// Stdin and stdout are pipes to another program.
    pub is_interactive: bool,
}

impl Job {
    pub fn of(launch: &Launch<'_>) -> Self {
        let (argv, environment) = (launch.argv.to_vec(), launch.environment.to_vec());
        let (folder, is_interactive) = (launch.folder.map(Into::into), launch.pipes.is_some());
        Self { argv, environment, folder, limits: launch.limits, start: launch.start, is_interactive }
    }

    /// Whether the program's descriptor of this number is a pipe that the judge reads.
    pub fn is_captured(&self, descriptor: usize) -> bool {
        matches!(descriptor, 2 | 4) || (descriptor == 1 && !self.is_interactive)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub status: Status,
    pub breach: Option<Breach>,
    pub usage: Usage,
    pub denial: Option<Denial>,
    pub origin: Origin,
}

/// How a run went, and the files that it left.
pub type Ended = (Outcome, Index);

/// An error here is the sandbox's fault, never the program's.
pub type Reply<T> = Result<T, String>;

/// Names the step of the set-up that failed, since the reply is all that `judge doctor` has to show.
#[cfg(target_os = "linux")]
pub fn step<T, E: Into<io::Error>>(what: &str, result: Result<T, E>) -> io::Result<T> {
    result.map_err(|error| io::Error::other(format!("cannot {what}: {}", error.into())))
}

pub fn send(socket: &UnixStream, message: &impl Serialize, descriptors: &[OwnedFd]) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    send_bytes(socket, &[&(body.len() as u32).to_ne_bytes()[..], &body].concat(), descriptors)
}

pub fn send_bytes(mut socket: &UnixStream, frame: &[u8], descriptors: &[impl AsFd]) -> io::Result<()> {
    let descriptors: Vec<BorrowedFd<'_>> = descriptors.iter().map(AsFd::as_fd).collect();
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(&descriptors));
    }
    let sent = retry_on_intr(|| sendmsg(socket, &[IoSlice::new(frame)], &mut control, SendFlags::empty()))?;
    socket.write_all(&frame[sent..])
}

/// Fails with `UnexpectedEof` when the other side has gone.
pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; 4];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received =
        retry_on_intr(|| recvmsg(socket, &mut [IoSliceMut::new(&mut length)], &mut control, RecvFlags::empty()))?;
    let mut descriptors = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            descriptors.extend(rights);
        }
    }
    for descriptor in &descriptors {
        fcntl_setfd(descriptor, FdFlags::CLOEXEC)?;
    }
    socket.read_exact(&mut length[received.bytes..])?;
    let mut body = vec![0; u32::from_ne_bytes(length) as usize];
    socket.read_exact(&mut body)?;
    Ok((serde_json::from_slice(&body)?, descriptors))
}
