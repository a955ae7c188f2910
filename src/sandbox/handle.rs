//! The judge's end of a launcher: hands it a run and reads the program's output meanwhile.

use std::fs::File;
use std::io;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};

use super::capture::{Capture, Keep};
use super::execution::{Breach, Channel, Execution, Launch};
use super::scratch::BYTES_PER_ENTRY;
use super::transfer::{self, Collect, Transfer};
use super::wire::{self, Ended, Job, Outcome, Reply, Request, Setup};
use super::{launcher, platform, watch};
use crate::model::{ByteSize, Cancel, Error, Result, SandboxLevel};

const CANCEL_CHECK: Duration = Duration::from_millis(50);
/// How much longer a value can be in a harness's words than a program would print it.
const HARNESS_EXPANSION: usize = 6;

/// Runs programs one after another, each with a scratch folder that holds nothing of the one before.
pub struct Sandbox {
    level: SandboxLevel,
    socket: UnixStream,
    launcher: Child,
    buffer: Vec<u8>,
}

fn lost(error: io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::UnexpectedEof => "the process that launches programs was killed".to_owned(),
        _ => format!("cannot launch programs: {error}"),
    };
    Error::cannot_judge(cause).fix("run again; `judge doctor` checks this machine")
}

/// `captures` begins with stdout and stderr.
fn is_over_limit(launch: &Launch<'_>, captures: &[Capture]) -> bool {
    let printed = captures[0].written() + captures[1].written();
    captures.iter().any(Capture::overflowed) || (launch.counts_stderr && printed as u64 > launch.limits.output.0)
}

impl Sandbox {
    pub(super) fn open(setup: Setup) -> Result<Self> {
        let sandbox = Self::start_launcher(setup.level).map_err(lost)?;
        wire::send(&sandbox.socket, &setup, &[]).map_err(lost)?;
        let (ready, _): (Reply<()>, _) = wire::receive(&sandbox.socket).map_err(lost)?;
        ready.map(|()| sandbox).map_err(Error::cannot_judge)
    }

    fn start_launcher(level: SandboxLevel) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let launcher = Command::new(platform::own_executable()?)
            .arg0(launcher::NAME)
            .env_clear()
            .env(launcher::MARK, "1")
            .current_dir("/")
            // Ctrl-C must reach only the judge, which then lets the launcher clean up.
            .process_group(0)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { level, socket, launcher, buffer: vec![0; 64 << 10] })
    }

    pub fn run(&mut self, launch: &Launch<'_>) -> Result<Execution> {
        launch.cancel.check()?;
        let given = ByteSize(launch.files.values().map(|bytes| bytes.len() as u64 + BYTES_PER_ENTRY).sum());
        if given.0 > launch.limits.disk.0 / 2 {
            let cause =
                format!("the files that a run starts with take over half of its {} of disk", launch.limits.disk);
            return Err(Error::cannot_judge(cause).fix("raise `disk` under `limits`, in problem.yaml"));
        }
        let has_transfer = !launch.files.is_empty() || launch.collect != Collect::Nothing;
        let packed = has_transfer.then(|| Transfer::pack(&launch.files, &launch.collect)).transpose().map_err(lost)?;
        let (transfer, contents) = packed.unzip();
        let mut captures = self.start(launch, transfer, contents.as_ref()).map_err(lost)?;
        self.collect(launch, &mut captures, contents.as_ref())
    }

    /// Returns the captures of stdout, stderr and, if there is one, the private channel.
    fn start(
        &self,
        launch: &Launch<'_>,
        transfer: Option<Transfer>,
        contents: Option<&File>,
    ) -> io::Result<Vec<Capture>> {
        let ((stdout, stdout_end), (stderr, stderr_end)) = (Capture::open()?, Capture::open()?);
        let mut captures = vec![stdout, stderr];
        // Input is a file, not a pipe: it cannot deadlock, and fast readers can map it.
        let mut descriptors = vec![platform::input_file(launch.stdin)?, stdout_end, stderr_end];
        if let Some([input, output]) = launch.pipes {
            descriptors.splice(..2, [input.try_clone_to_owned()?, output.try_clone_to_owned()?]);
        }
        if let Channel::Private { arguments } = launch.channel {
            let (answer, answer_end) = Capture::open()?;
            captures.push(answer);
            descriptors.extend([platform::input_file(arguments)?, answer_end]);
        }
        descriptors.extend(contents.map(File::try_clone).transpose()?.map(OwnedFd::from));
        self.send(&Request::Run(Job::of(launch).into(), transfer), &descriptors).map(|()| captures)
    }

    fn send(&self, request: &Request, descriptors: &[OwnedFd]) -> io::Result<()> {
        wire::send(&self.socket, request, descriptors)
    }

    /// Reads the output of the run that was just asked for, until the launcher says how it went.
    fn collect(&mut self, launch: &Launch<'_>, captures: &mut [Capture], contents: Option<&File>) -> Result<Execution> {
        let (limit, spills) = (launch.limits.output.0 as usize, launch.spills);
        captures.iter_mut().for_each(|capture| capture.keep = Keep::Log { more: launch.whole_log.unwrap_or(0) });
        match launch.channel {
            Channel::Stdout => captures[0].keep = Keep::Answer { limit, spills },
            Channel::Private { .. } => captures[2].keep = Keep::Answer { limit: limit * HARNESS_EXPANSION, spills },
            Channel::None => {}
        }
        let reply = self.drain(launch, captures).map_err(lost)?;
        launch.cancel.check()?;
        let (Outcome { status, breach, usage, denial, origin }, left) = reply.map_err(Error::cannot_judge)?;
        let files = contents.map(|it| transfer::unpack(left, it)).transpose().map_err(lost)?.unwrap_or_default();

        let breach = if is_over_limit(launch, captures) { Some(Breach::Output) } else { breach };
        let mut streams = captures.iter_mut().map(Capture::take);
        let [mut stdout, stderr, mut answer] = std::array::from_fn(|_| streams.next().unwrap_or_default());
        if let Channel::Stdout = launch.channel {
            answer = std::mem::take(&mut stdout);
        }
        let (stdout, stderr, spilled, answer) =
            (stdout.bytes, stderr.bytes, answer.spilled.map(Into::into), answer.bytes);
        Ok(Execution {
            level: self.level,
            origin,
            status,
            breach,
            usage,
            denial,
            answer,
            spilled,
            stdout,
            stderr,
            files,
        })
    }

    fn drain(&mut self, launch: &Launch<'_>, captures: &mut [Capture]) -> io::Result<Reply<Ended>> {
        let mut asked_to_stop = false;
        loop {
            let mut waits = vec![PollFd::new(&self.socket, PollFlags::IN)];
            waits.extend(captures.iter().flat_map(|c| &c.pipe).map(|pipe| PollFd::new(pipe, PollFlags::IN)));
            watch::poll(&mut waits, CANCEL_CHECK)?;
            if !waits[0].revents().is_empty() {
                break;
            }
            for capture in captures.iter_mut() {
                capture.pump(&mut self.buffer)?;
            }
            let unwanted = launch.cancel.is_cancelled() || launch.stop.is_some_and(Cancel::is_cancelled);
            if !asked_to_stop && (unwanted || is_over_limit(launch, captures)) {
                self.send(&Request::Stop, &[])?;
                asked_to_stop = true;
            }
        }
        let (reply, _) = wire::receive(&self.socket)?;
        // A pipe holds at most 1 MiB; the bound is for a writer that escaped an unprotected run.
        for capture in captures {
            for _ in 0..64 {
                if !capture.pump(&mut self.buffer)? {
                    break;
                }
            }
        }
        Ok(reply)
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.launcher.wait();
    }
}
