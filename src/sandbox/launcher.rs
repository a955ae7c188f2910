//! The launcher process: sets up a sandbox, then serves runs until the judge goes away.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;

use super::execution::{Breach, Origin, Start};
use super::platform::Guard;
use super::scratch::Scratch;
use super::snapshot::Snapshot;
use super::transfer::Transfer;
use super::watch::Watch;
use super::wire::{self, Ended, Job, Outcome, Reply, Request, Setup};
use super::{scratch, spawn, watch};

/// What a launcher is called in a list of processes.
pub const NAME: &str = "judge-launcher";
/// The environment variable that makes this binary a launcher.
pub const MARK: &str = "JUDGE_INTERNAL_LAUNCHER";

// Running before `main` lets any program that holds an engine be a launcher, with no help from its own code.
// SAFETY: the loader calls each entry of this section as a C function, once libc is ready.
#[used]
#[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_os = "macos"), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = serve_if_marked;

extern "C" fn serve_if_marked() {
    if std::env::var_os(MARK).is_some() {
        std::process::exit(serve().is_err().into());
    }
}

/// Whatever the judge's own parent left open must not reach a submission.
fn close_inherited_descriptors() {
    let names = ["/proc/self/fd", "/dev/fd"].into_iter().find_map(|folder| fs::read_dir(folder).ok());
    let open: Vec<RawFd> = match names {
        Some(names) => names.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect(),
        None => (0..1024).collect(),
    };
    for descriptor in open.into_iter().filter(|descriptor| *descriptor > 2) {
        // SAFETY: the process has just started, so nothing in it owns a descriptor above 2.
        unsafe { libc::close(descriptor) };
    }
}

fn serve() -> io::Result<()> {
    close_inherited_descriptors();
    // Holding these keeps anything we need from sitting where a harness's descriptors go.
    let _reserved = (3..=6).map(|_| File::open("/dev/null")).collect::<io::Result<Vec<_>>>()?;
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    spawn::reset_signals();
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));

    let (setup, _): (Setup, _) = wire::receive(&socket)?;
    let folder = match tempfile::Builder::new().prefix("judge-").tempdir_in(&setup.temp_root) {
        Ok(folder) => folder.keep(),
        Err(error) => {
            let cause = format!("cannot make a scratch folder (TMPDIR chooses where): {error}");
            return wire::send(&socket, &Reply::<()>::Err(cause), &[]);
        }
    };
    let served = match Guard::enter(&setup, &folder) {
        Ok(Some(guard)) => Launcher::new(&socket, guard, &setup).and_then(Launcher::serve),
        Ok(None) => Ok(()),
        Err(error) => wire::send(&socket, &Reply::<()>::Err(error.to_string()), &[]),
    };
    scratch::remove(&folder);
    served
}

struct Launcher<'a> {
    socket: &'a UnixStream,
    guard: Guard,
    scratch: Scratch,
    /// Becomes readable when a child ends.
    child_ended: UnixStream,
    snapshot: Option<Snapshot>,
}

impl<'a> Launcher<'a> {
    fn new(socket: &'a UnixStream, guard: Guard, setup: &Setup) -> io::Result<Self> {
        let (child_ended, handler_end) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, handler_end)?;
        let scratch = Scratch::new(guard.scratch(), setup.writable.clone());
        Ok(Self { socket, guard, scratch, child_ended, snapshot: None })
    }

    fn serve(mut self) -> io::Result<()> {
        let served = self.serve_runs();
        watch::kill_everything(&self.child_ended).and(served)
    }

    fn serve_runs(&mut self) -> io::Result<()> {
        wire::send(self.socket, &Reply::Ok(()), &[])?;
        loop {
            if let (Request::Run(job, transfer), mut descriptors) = wire::receive(self.socket)? {
                let transfer = transfer.and_then(|transfer| Some((transfer, File::from(descriptors.pop()?))));
                let ended = self.run_with_files(&job, &descriptors, transfer);
                let reply: Reply<Ended> = self.scratch.empty().and(ended).map_err(|error| error.to_string());
                wire::send(self.socket, &reply, &[])?;
            }
        }
    }

    fn run_with_files(
        &mut self,
        job: &Job,
        descriptors: &[OwnedFd],
        transfer: Option<(Transfer, File)>,
    ) -> io::Result<Ended> {
        let Some(given @ (transfer, contents)) = &transfer else {
            return Ok((self.run(job, descriptors, None)?, Vec::new()));
        };
        self.guard.size_scratch(&job.limits)?;
        let outcome = self.run(job, descriptors, Some(given))?;
        Ok(match transfer.gather(contents, self.scratch.path(), job.limits.output)? {
            Some(index) => (outcome, index),
            None => (Outcome { breach: outcome.breach.or(Some(Breach::Output)), ..outcome }, Vec::new()),
        })
    }

    fn run(&mut self, job: &Job, descriptors: &[OwnedFd], given: Option<&(Transfer, File)>) -> io::Result<Outcome> {
        let captured = descriptors.iter().enumerate().filter(|(number, _)| job.is_captured(*number));
        let outputs = captured.map(|(_, pipe)| pipe.as_fd()).collect();
        let (judge, child_ended, scratch) = (self.socket, &self.child_ended, &self.scratch);
        let watch = Watch { judge, child_ended, scratch, given, outputs, limits: job.limits };
        watch.place_files()?;
        let (guard, kept) = (&mut self.guard, self.snapshot.take());
        let must_clear = kept.is_some() || job.start != Start::Process;

        let copied = match job.start {
            Start::Process => None,
            Start::Snapshot { .. } => Some(Snapshot::copy(kept, job, descriptors, guard, &watch)),
        };
        let outcome = if let Some(Ok((snapshot, mut copy))) = copied {
            let outcome = watch.until_end(&mut copy, Origin::AsAsked(job.start));
            self.snapshot = snapshot.after(copy).filter(|_| job.start == Start::Snapshot { kept: true });
            outcome
        } else {
            let refusal = copied.and_then(Result::err).map(|cause| Origin::NoSnapshot(cause.to_string()));
            if must_clear {
                watch.clear()?;
            }
            let numbered = descriptors.iter().map(AsFd::as_fd).zip(0..).collect();
            let mut started = spawn::start(job, scratch.path(), numbered, guard.prepare(&job.limits)?)?;
            watch.until_end(&mut started, refusal.unwrap_or(Origin::AsAsked(Start::Process)))
        };
        if self.snapshot.is_none() {
            watch::kill_everything(child_ended)?;
        }
        self.guard.reclaim()?;
        outcome
    }
}
