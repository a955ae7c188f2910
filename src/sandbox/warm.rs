//! The judge's end of a program that stays for many runs. `warm_host.rs` is the launcher's.

use std::fs::File;
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;

use super::capture::Capture;
use super::execution::{Channel, Execution, Launch, Usage};
use super::handle::{Sandbox, lost};
use super::platform;
use super::wire::{Ending, Job, Request};
use crate::model::Result;

/// A file that the program keeps open for reading while we change what it holds.
struct Refill {
    writer: File,
    /// Shares its position with the program's descriptor.
    reader: File,
}

impl Refill {
    fn open() -> io::Result<Self> {
        platform::reusable_input().map(|(writer, reader)| Self { writer, reader })
    }

    fn fill(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.set_len(bytes.len() as u64)?;
        self.writer.write_all_at(bytes, 0)?;
        self.reader.rewind()
    }
}

/// It has the descriptors of an ordinary run, and each run refills or drains them. Dropping it kills it.
pub struct WarmProcess {
    sandbox: Sandbox,
    stdin: Refill,
    arguments: Refill,
    captures: Vec<Capture>,
    /// What it used to get ready, which no run's figures include.
    pub startup: Usage,
}

pub struct WarmRun {
    pub execution: Execution,
    /// It left no thread, process or file behind.
    pub is_tidy: bool,
    /// `None` if it cannot serve another run.
    pub process: Option<WarmProcess>,
}

impl WarmProcess {
    /// `None` if it ended, or began to answer, before it said that it was ready.
    pub fn start(sandbox: Sandbox, launch: &Launch<'_>) -> Result<Option<Self>> {
        let connect = || {
            let (stdin, arguments) = (Refill::open()?, Refill::open()?);
            let [stdout, stderr, answer] = [Capture::open()?, Capture::open()?, Capture::open()?];
            let [for_stdin, for_arguments] = [stdin.reader.try_clone()?, arguments.reader.try_clone()?];
            let descriptors = [for_stdin.into(), stdout.1, stderr.1, for_arguments.into(), answer.1];
            sandbox.send(&Request::Run(Job { stays: true, ..Job::of(launch) }), &descriptors)?;
            Ok((stdin, arguments, vec![stdout.0, stderr.0, answer.0]))
        };
        let (stdin, arguments, captures) = connect().map_err(lost)?;
        let WarmRun { execution, process, .. } =
            Self { sandbox, stdin, arguments, captures, startup: Usage::default() }.collect(launch)?;
        let is_ready = execution.succeeded() && execution.answer.is_empty();
        Ok(process.filter(|_| is_ready).map(|process| Self { startup: execution.usage, ..process }))
    }

    /// The argv and the environment stay those that it was started with.
    pub fn run(mut self, launch: &Launch<'_>) -> Result<WarmRun> {
        self.stdin.fill(launch.stdin).map_err(lost)?;
        if let Channel::Private { arguments } = launch.channel {
            self.arguments.fill(arguments).map_err(lost)?;
        }
        self.sandbox.send(&Request::Again(launch.limits), &[]).map_err(lost)?;
        self.collect(launch)
    }

    fn collect(mut self, launch: &Launch<'_>) -> Result<WarmRun> {
        let (execution, ending) = self.sandbox.collect(launch, &mut self.captures)?;
        let stays = ending == Ending::Waits && execution.breach.is_none();
        Ok(WarmRun { execution, is_tidy: ending != Ending::Untidy, process: stays.then_some(self) })
    }
}
