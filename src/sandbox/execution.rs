//! What to run, and what happened when it ran.

use std::fmt;
use std::fs::File;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::transfer::Collect;
use crate::model::{ByteSize, Cancel, Error, Files, Limits, SandboxLevel};

/// Where a run's answer comes out. Only this channel counts against the output limit.
#[derive(Clone, Copy, Debug)]
pub enum Channel<'a> {
    Stdout,
    /// The program reads `arguments` from descriptor 3 and answers on 4; stdout is a log.
    Private {
        arguments: &'a [u8],
    },
    /// There is no answer, only logs.
    None,
}

/// Where a run's process is to come from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Start {
    Process,
    /// The program is a runtime whose harness asks for a snapshot before it loads anyone's code. The run is a copy
    /// of that snapshot. If it is `kept`, so is the next run of the same command in this sandbox.
    Snapshot {
        kept: bool,
    },
}

/// Where a run's process came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    AsAsked(Start),
    /// It is a new process, because no snapshot could be made. This says why.
    NoSnapshot(String),
}

#[derive(Clone, Debug)]
pub struct Launch<'a> {
    pub argv: &'a [String],
    pub start: Start,
    /// Added to a fixed, minimal environment. `{scratch}` in a value is the scratch folder.
    pub environment: &'a [(String, String)],
    /// The scratch folder unless given.
    pub folder: Option<&'a Path>,
    /// In the scratch folder when the program starts. They count towards the disk limit.
    pub files: Files,
    /// The files to take from there when it ends. They count towards the output limit.
    pub collect: Collect,
    pub stdin: &'a [u8],
    /// Stdin and stdout, for a program that talks to another. They replace `stdin` and the capture of stdout.
    pub pipes: Option<[BorrowedFd<'a>; 2]>,
    pub channel: Channel<'a>,
    /// Lets a long answer go to [`Execution::spilled`].
    pub spills: bool,
    /// Keeps each log whole up to this many bytes, in place of only its start and its end.
    pub whole_log: Option<usize>,
    /// Counts stdout and stderr together towards the output limit.
    pub counts_stderr: bool,
    pub limits: Limits,
    /// Ends the run with an error, since its result is no longer wanted.
    pub cancel: &'a Cancel,
    /// Kills the program, and still reports how it went.
    pub stop: Option<&'a Cancel>,
}

impl<'a> Launch<'a> {
    pub fn new(argv: &'a [String], limits: Limits, cancel: &'a Cancel) -> Self {
        Self {
            argv,
            start: Start::Process,
            environment: &[],
            folder: None,
            files: Files::new(),
            collect: Collect::Nothing,
            stdin: &[],
            pipes: None,
            channel: Channel::None,
            spills: false,
            whole_log: None,
            counts_stderr: false,
            limits,
            cancel,
            stop: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Exited(i32),
    Signalled(i32),
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Signalled(signal) => {
                let name = signal_hook::low_level::signal_name(signal).map_or(format!("signal {signal}"), Into::into);
                let meaning = match signal {
                    libc::SIGSEGV | libc::SIGBUS => " (invalid memory access)",
                    libc::SIGFPE => " (division by zero)",
                    libc::SIGABRT => " (aborted)",
                    libc::SIGILL => " (illegal instruction)",
                    _ => "",
                };
                write!(f, "was ended by {name}{meaning}")
            }
        }
    }
}

/// Why a run did not take its own course: the limit that it went past, or the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Breach {
    Cpu,
    Wall,
    Memory,
    Output,
    Disk,
    Tasks,
    /// It hardly got a processor, or was killed from outside. That says nothing about the program.
    Disturbed,
}

impl Breach {
    /// What [`Breach::Disturbed`] is told as.
    pub fn disturbance() -> Error {
        Error::cannot_judge("the machine was too busy to run the program, or something else killed it")
            .fix("run again when the machine has more time and memory to spare, or with fewer --jobs")
    }
}

/// Something that the sandbox refused to do for the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Denial {
    Network,
    OtherProcess,
    Tracing,
    FileAttributes,
    SystemControl,
}

impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Network => "use of the network",
            Self::OtherProcess => "a signal or a change to another process",
            Self::Tracing => "tracing a process",
            Self::FileAttributes => "a change to a file's mode, owner, times or length",
            Self::SystemControl => "a system call that administers the machine or shares state between processes",
        })
    }
}

/// What a run used. A copy's figures include the start of its runtime, as a new process's do.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: ByteSize,
}

#[derive(Clone, Debug)]
pub struct Execution {
    pub level: SandboxLevel,
    pub origin: Origin,
    pub status: Status,
    pub breach: Option<Breach>,
    pub usage: Usage,
    /// The last thing denied, if any was.
    pub denial: Option<Denial>,
    /// All that came out of the launch's channel, up to the output limit.
    pub answer: Vec<u8>,
    /// If there is one it holds the answer, and `answer` only the start.
    pub spilled: Option<Arc<File>>,
    /// The start and end of stdout, unless it was the channel.
    pub stdout: Vec<u8>,
    /// The start and end of stderr.
    pub stderr: Vec<u8>,
    /// Those that the launch asked for and the program left.
    pub files: Files,
}

impl Execution {
    pub fn succeeded(&self) -> bool {
        self.status == Status::Exited(0) && self.breach.is_none()
    }

    /// Both logs as text, stderr last since that is where a crash is told.
    pub fn log(&self) -> String {
        let parts = [&self.stdout, &self.stderr].map(|bytes| crate::model::text::from_bytes(bytes));
        let parts: Vec<&str> = parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty()).collect();
        parts.join("\n")
    }
}
