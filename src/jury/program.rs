//! One program of a problem, built on first use and run in the sandbox.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::cache::{Cache, Draft};
use crate::exec::{Executor, Reusable, Run, SandboxExecutor};
use crate::lang::{Builder, Built, DetectionOverrides, Examples, Program, StyledEntry, Submission};
use crate::model::text::cut;
use crate::model::{Cancel, Error, ErrorKind, Limits, Result, Signature, TimeSpan};
use crate::problem::{Coursework, ProgramSource};
use crate::sandbox::{Breach, Channel, Launch};

const LOG_BYTES: usize = 2000;
const LOG_LINES: usize = 12;

/// A snapshot serves one command line, and a generator's arguments change with every run. So a harness that knows
/// this argument reads the real ones from stdin, after the snapshot, with a NUL after each.
const ARGUMENTS_ON_STDIN: &str = "--judge-generator";

pub type MakeBuilder = Arc<dyn Fn(&Cancel) -> Result<Builder> + Send + Sync>;

pub struct JuryProgram {
    pub source: ProgramSource,
    /// Set for a program that may be written as this function.
    pub callable_as: Option<Signature>,
    pub has_prelude: bool,
    /// A solver is built as a submission is, with the files that the problem provides.
    pub coursework: Coursework,
    builder: MakeBuilder,
    built: Mutex<Option<Result<Arc<Program>>>>,
    takes_arguments_on_stdin: OnceLock<bool>,
    idle: Reusable<Workdir>,
}

/// A folder that both the judge and the program can write, and an executor whose runs may use it.
pub struct Workdir {
    pub executor: SandboxExecutor,
    /// The program's limits, with its language's allowance.
    pub limits: Limits,
    /// In the cache, which no submission may read.
    folder: Draft,
    program: Arc<Program>,
}

impl Workdir {
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn run(&self, arguments: &[String], stdin: &[u8], channel: Channel<'_>, cancel: &Cancel) -> Result<Run> {
        self.launch(&Launch { stdin, channel, ..Launch::new(arguments, self.limits, cancel) })
    }

    pub fn launch(&self, launch: &Launch<'_>) -> Result<Run> {
        self.executor.run(launch)
    }

    /// Where in a run's `stderr` the runtime reports an error that nothing caught.
    pub fn find_uncaught(&self, stderr: &str) -> Option<usize> {
        Some(self.program.language()?.definition.logs.uncaught.as_ref()?.regex().find(stderr)?.start())
    }

    fn clear(&self) -> std::io::Result<()> {
        self.folder().read_dir()?.try_for_each(|entry| {
            let entry = entry?;
            if entry.file_type()?.is_dir() { fs::remove_dir_all(entry.path()) } else { fs::remove_file(entry.path()) }
        })
    }
}

/// Writes a program out as a submission, which lasts as long as the draft does. Also gives its entry, in a folder.
pub fn unpack(source: &ProgramSource, cache: &Cache) -> Result<(Submission, Option<PathBuf>, Draft)> {
    let draft = cache.draft()?;
    source.files.iter().try_for_each(|(path, bytes)| draft.write(path, bytes))?;
    draft.make_folder(Path::new(""))?;
    let (path, entry) = match &source.entry {
        Some(only) if source.files.len() == 1 => (draft.files().join(only), None),
        entry => (draft.files(), entry.clone()),
    };
    Ok((Submission::open(&path)?, entry, draft))
}

/// The start and the end of what a run printed, where the cause is.
pub fn log_excerpt(run: &Run) -> String {
    let lines: Vec<&str> = run.log.lines().collect();
    let (head, tail) = (lines.len().min(LOG_LINES / 3), lines.len().saturating_sub(LOG_LINES * 2 / 3));
    let kept = if tail > head { [&lines[..head], &["..."], &lines[tail..]].concat() } else { lines };
    kept.iter().map(|line| cut(line, LOG_BYTES / 5)).collect::<Vec<_>>().join("\n")
}

impl JuryProgram {
    pub fn new(source: &ProgramSource, builder: &MakeBuilder) -> Self {
        let (source, builder) = (source.clone(), Arc::clone(builder));
        Self {
            source,
            callable_as: None,
            has_prelude: false,
            coursework: Coursework::default(),
            builder,
            built: Mutex::default(),
            takes_arguments_on_stdin: OnceLock::new(),
            idle: Reusable::default(),
        }
    }

    /// "The solver FILE" and then `what`.
    pub fn error(&self, what: impl std::fmt::Display) -> Error {
        Error::cannot_judge(format!("{} {what}", self.source.name))
    }

    pub fn built(&self, cancel: &Cancel) -> Result<Arc<Program>> {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = &*built {
            return known.clone();
        }
        let result = self.build(&(self.builder)(cancel)?);
        // One job's cancellation must not become every job's failure.
        cancel.check()?;
        built.insert(result).clone()
    }

    fn build(&self, builder: &Builder) -> Result<Arc<Program>> {
        let unbuilt = |error: Error| {
            let unbuilt = self.error(format!("cannot be built: {}", error.cause));
            match error.kind {
                ErrorKind::BadInput => unbuilt.fix("name one source file, in a language that `judge doctor` lists"),
                _ => Error { fix: error.fix, ..unbuilt },
            }
        };
        let built = match self.source.has_scripts {
            true => builder.build_by_scripts(&self.source.files),
            false => self.compile(builder),
        };
        let (what, log) = match built.map_err(unbuilt)? {
            Built::Ready(program) => return Ok(program),
            Built::NoEntry { log } => ("has no function that fits, and no place to start", log),
            Built::Rejected { log, .. } => ("does not compile", log),
        };
        Err(self.error(format!("{what}\n{}", cut(&log, LOG_BYTES)).trim_end()).fix("correct it"))
    }

    fn compile(&self, builder: &Builder) -> Result<Built> {
        let (unpacked, entry, _draft) = unpack(&self.source, &builder.cache)?;
        let submission =
            unpacked.as_solver(&self.coursework.submit, entry.as_deref()).providing(&self.coursework.provide);
        let submission = submission.clone().starting_in(self.coursework.entry.as_ref()).unwrap_or(submission);
        let entry = entry.map(|entry| unpacked.locate(&entry));
        let (signature, overrides) =
            (self.callable_as.as_ref(), DetectionOverrides { entry, prelude: self.has_prelude, ..Default::default() });
        let renamed = crate::statement::renamed(signature, &submission, &builder.catalog, &overrides);
        let signature = renamed.as_ref().or(signature);
        StyledEntry::find(&submission, &builder.catalog, signature, &overrides, &Examples::NONE)?.build(
            builder,
            signature,
            &Examples::NONE,
        )
    }

    /// Lends a workdir whose folder is empty. Any number of threads may do this at once.
    pub fn in_workdir<T>(&self, cancel: &Cancel, work: impl FnOnce(&Workdir) -> Result<T>) -> Result<T> {
        let open = || {
            let (program, builder) = (self.built(cancel)?, (self.builder)(cancel)?);
            let folder = builder.cache.draft()?;
            let executor = SandboxExecutor::new(&program, &builder.isolation, Some(folder.path().to_owned()), false);
            let limits = program.allowance().added_to(self.source.limits);
            Ok::<_, Error>(Workdir { executor, limits, folder, program })
        };
        let workdir = self.idle.take().map_or_else(open, Ok)?;
        let result = work(&workdir)?;
        if workdir.clear().is_ok() {
            self.idle.put_back(workdir);
        }
        Ok(result)
    }

    /// One run, however it ends.
    pub fn run(&self, arguments: &[String], stdin: &[u8], channel: Channel<'_>, cancel: &Cancel) -> Result<Run> {
        self.in_workdir(cancel, |workdir| workdir.run(arguments, stdin, channel, cancel))
    }

    /// The same under other `limits` than its own, if there are any.
    pub fn run_within(
        &self,
        limits: Option<Limits>,
        stdin: &[u8],
        channel: Channel<'_>,
        cancel: &Cancel,
    ) -> Result<Run> {
        self.in_workdir(cancel, |workdir| {
            workdir.executor.run(&Launch {
                stdin,
                channel,
                ..Launch::new(&[], limits.unwrap_or(workdir.limits), cancel)
            })
        })
    }

    /// What it answers on the channel, provided that it exits with 0 within its limits.
    pub fn output(&self, arguments: &[String], stdin: &[u8], channel: Channel<'_>, cancel: &Cancel) -> Result<Vec<u8>> {
        let run = self.run(arguments, stdin, channel, cancel)?;
        if run.execution.succeeded() { Ok(run.execution.answer) } else { Err(self.failure(&run)) }
    }

    /// What it prints as a generator, which has arguments and no input.
    pub fn generate(&self, arguments: &[String], cancel: &Cancel) -> Result<Vec<u8>> {
        let program = self.built(cancel)?;
        // A workspace may have replaced the harness with one of its own.
        let knows = || program.language().is_some_and(|language| language.program_harness_has(ARGUMENTS_ON_STDIN));
        if !(program.has_snapshots && *self.takes_arguments_on_stdin.get_or_init(knows)) {
            return self.output(arguments, &[], Channel::Stdout, cancel);
        }
        let stdin: String = arguments.iter().flat_map(|argument| [argument, "\0"]).collect();
        self.output(&[ARGUMENTS_ON_STDIN.into()], stdin.as_bytes(), Channel::Stdout, cancel)
    }

    /// For a run that ended as it should not have.
    pub fn failure(&self, run: &Run) -> Error {
        let (limits, execution) = (&self.source.limits, &run.execution);
        let what = match execution.breach {
            Some(Breach::Cpu | Breach::Wall) => format!("did not finish within {}", TimeSpan(limits.cpu)),
            Some(Breach::Memory) => format!("used more than {} of memory", limits.memory),
            Some(Breach::Output) => format!("printed more than {}", limits.output),
            Some(Breach::Disk) => format!("wrote more than {} of files", limits.disk),
            Some(Breach::Tasks) => format!("started more than {} processes and threads", limits.tasks),
            Some(Breach::Disturbed) => return Breach::disturbance(),
            None => execution.status.to_string(),
        };
        let log: String = log_excerpt(run).lines().map(|line| format!("\n    {line}")).collect();
        let fix = if execution.breach.is_some() { "correct it, or raise `program_limits`" } else { "correct it" };
        Error { is_breach: execution.breach.is_some(), ..self.error(what + &log).fix(fix) }
    }
}
