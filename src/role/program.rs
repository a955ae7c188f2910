//! One program of a problem. Whatever goes wrong with it is the judge's failure, and names it.

use std::fs;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::{Sources, Workshop};
use crate::files::Location;
use crate::lang::{Built, Draft, Entry, Fit, Program, Wishes};
use crate::model::text::cut;
use crate::model::{Error, ErrorKind, Limits, Origin, Result, Signature, Style, TimeSpan};
use crate::sandbox::{Access, Breach, Cell, Channel, Execution, Launch};

const LOG_BYTES: usize = 2000;
const LOG_LINES: usize = 12;

pub struct RoleProgram {
    pub origin: Origin,
    pub limits: Limits,
    sources: Sources,
    workshop: Arc<Workshop>,
    /// Set for a program that may be written as this function.
    callable_as: Option<Signature>,
    built: OnceLock<Result<Box<Program>>>,
    idle: Mutex<Vec<Desk>>,
}

/// A place for one run at a time, with a folder that both the judge and the program can write.
pub struct Desk {
    pub cell: Cell,
    folder: PathBuf,
    _kept: Draft,
}

impl Desk {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn clear(&self) -> std::io::Result<()> {
        self.folder().read_dir()?.try_for_each(|entry| {
            let entry = entry?;
            if entry.file_type()?.is_dir() { fs::remove_dir_all(entry.path()) } else { fs::remove_file(entry.path()) }
        })
    }
}

impl RoleProgram {
    /// `role` is how messages speak of it, such as "solver".
    pub fn new(role: &str, location: &Location, workshop: &Arc<Workshop>, limits: Limits) -> Result<Self> {
        let sources = Sources::read(location)?;
        Ok(Self {
            origin: Origin { name: format!("the {role} {location}"), fingerprint: sources.fingerprint() },
            limits,
            sources,
            workshop: Arc::clone(workshop),
            callable_as: None,
            built: OnceLock::new(),
            idle: Mutex::default(),
        })
    }

    pub(super) fn callable_as(self, signature: Option<&Signature>) -> Self {
        Self { callable_as: signature.cloned(), ..self }
    }

    /// "The solver FILE" and then `what`.
    pub fn error(&self, what: impl std::fmt::Display) -> Error {
        Error::cannot_judge(format!("{} {what}", self.origin.name))
    }

    pub fn program(&self) -> Result<&Program> {
        self.built.get_or_init(|| self.build()).as_deref().map_err(Clone::clone)
    }

    fn build(&self) -> Result<Box<Program>> {
        let unbuilt = |error: Error| match error.kind {
            ErrorKind::Interrupted => error,
            ErrorKind::BadInput => self
                .error(format!("cannot be built: {}", error.cause))
                .fix("name one source file, in a language that `judge doctor` lists"),
            ErrorKind::CannotJudge => {
                Error { fix: error.fix, ..self.error(format!("cannot be built: {}", error.cause)) }
            }
        };
        let (builder, unpacked) = (self.workshop.builder()?, self.sources.unpack()?);
        let signature = self.callable_as.as_ref();
        let wishes = Wishes { style: signature.is_none().then_some(Style::Program), ..unpacked.wishes.clone() };
        let entry = Entry::find(&unpacked.submission, builder.catalog, signature, &wishes).map_err(unbuilt)?;
        let mut style = if entry.findings().function.fit == Fit::Fits { Style::Function } else { Style::Program };
        loop {
            let (what, log) = match builder.build(&entry, style, signature).map_err(unbuilt)? {
                Built::Ready(program) => return Ok(program),
                Built::NoEntry { .. } if style == Style::Function && entry.reads_stdin() => {
                    style = Style::Program;
                    continue;
                }
                Built::NoEntry { log } => ("has no function that fits, and no place to start", log),
                Built::Rejected { log, .. } => ("does not compile", log),
            };
            return Err(self.error(format!("{what}\n{}", cut(&log, LOG_BYTES)).trim_end()).fix("correct it"));
        }
    }

    /// Lends a desk with an empty folder. Any number of threads may do this at once.
    pub fn at_desk<T>(&self, work: impl FnOnce(&mut Desk) -> Result<T>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let free = idle().pop();
        let mut desk = free.map_or_else(|| self.open_desk(), Ok)?;
        let result = work(&mut desk)?;
        if desk.clear().is_ok() {
            idle().push(desk);
        }
        Ok(result)
    }

    fn open_desk(&self) -> Result<Desk> {
        let readable = self.program()?.access().readable.clone();
        let builder = self.workshop.builder()?;
        // In the cache, which no submission may read.
        let kept = builder.cache.draft()?;
        let folder = kept.path().to_owned();
        Ok(Desk {
            cell: builder.sandbox.open(&Access { readable, writable: Some(folder.clone()) })?,
            folder,
            _kept: kept,
        })
    }

    /// One run, however it ends.
    pub fn run_at(
        &self,
        desk: &mut Desk,
        arguments: &[String],
        stdin: &[u8],
        channel: Channel<'_>,
    ) -> Result<Execution> {
        let program = self.program()?;
        let limits = program.allowance().added_to(self.limits);
        let (mut argv, environment) = program.invocation(&limits)?;
        argv.extend_from_slice(arguments);
        desk.cell.run(&Launch { environment: &environment, stdin, channel, ..Launch::new(&argv, limits) })
    }

    /// One run that reads and writes these, with `patience` more time for waiting on the other side.
    pub fn run_connected(
        &self,
        desk: &mut Desk,
        arguments: &[String],
        ends: [OwnedFd; 2],
        patience: Duration,
    ) -> Result<Execution> {
        let program = self.program()?;
        let limits = program.allowance().added_to(Limits { cpu: self.limits.cpu + 2 * patience, ..self.limits });
        let (mut argv, environment) = program.invocation(&limits)?;
        argv.extend_from_slice(arguments);
        desk.cell.run_connected(&Launch { environment: &environment, ..Launch::new(&argv, limits) }, ends)
    }

    /// What it prints, provided that it exits with 0 within its limits.
    pub fn output(&self, arguments: &[String], stdin: &[u8]) -> Result<Vec<u8>> {
        self.at_desk(|desk| match self.run_at(desk, arguments, stdin, Channel::Stdout)? {
            execution if execution.succeeded() => Ok(execution.answer),
            execution => Err(self.failure(&execution, desk)),
        })
    }

    /// The end of what a run printed, where the cause is.
    pub fn last_words(&self, execution: &Execution, desk: &mut Desk) -> String {
        let log = self.program().map(|program| program.readable_log(execution, &mut desk.cell)).unwrap_or_default();
        let lines: Vec<&str> = log.lines().collect();
        let (head, tail) = (lines.len().min(LOG_LINES / 3), lines.len().saturating_sub(LOG_LINES * 2 / 3));
        let kept = if tail > head { [&lines[..head], &["..."], &lines[tail..]].concat() } else { lines };
        kept.iter().map(|line| cut(line, LOG_BYTES / 5)).collect::<Vec<_>>().join("\n")
    }

    /// For a run that ended as it should not have.
    pub fn failure(&self, execution: &Execution, desk: &mut Desk) -> Error {
        let limits = &self.limits;
        let what = match execution.breach {
            Some(Breach::Cpu | Breach::Wall) => format!("did not finish within {}", TimeSpan(limits.cpu)),
            Some(Breach::Memory) => format!("used more than {} of memory", limits.memory),
            Some(Breach::Output) => format!("printed more than {}", limits.output),
            Some(Breach::Disk) => format!("wrote more than {} of files", limits.disk),
            Some(Breach::Tasks) => format!("started more than {} processes and threads", limits.tasks),
            None => execution.status.to_string(),
        };
        let log: String = self.last_words(execution, desk).lines().map(|line| format!("\n    {line}")).collect();
        let fix = if execution.breach.is_some() { "correct it, or raise `program_limits`" } else { "correct it" };
        self.error(what + &log).fix(fix)
    }
}
