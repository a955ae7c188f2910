//! The way in: prepares suites and grades jobs.

pub mod known;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::exec::{Config, Host, Pool, Worker};
use crate::grade::{self, Options, Subject, Suite};
use crate::jury::Jury;
use crate::lang::Submission;
use crate::model::report::Report;
use crate::model::{ByteSize, Cancel, Error, Result, SandboxLevel};
use crate::problem::{CaseList, Problem};

/// Owns the sandbox, the cache, the languages and one bounded pool of workers.
///
/// Each method blocks until its work is done, and any number of threads may call them at once. Their jobs then share
/// the workers, and a slow one holds up no other. Engines share nothing but the files of a cache.
pub struct Engine {
    pub(crate) host: Arc<Host>,
    pool: Pool,
}

/// How a suite is to differ from the problem's own.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Preparation<'a> {
    /// Case files or folders to use in place of the problem's. Their cases all weigh the same.
    pub cases: Vec<PathBuf>,
    /// CPU time for each case, with no allowance for the language.
    pub time_limit: Option<Duration>,
    /// Memory for each case, with no allowance for the language.
    pub memory_limit: Option<ByteSize>,
    /// Stops the preparation.
    pub cancel: Cancel,
    /// Told of the progress, where a problem has no time limit and its accepted submissions are timed.
    pub on_event: Option<&'a (dyn Fn(grade::Event<'_>) + Sync)>,
    /// The work brings inputs of its own, so the problem need have no cases.
    pub(crate) may_be_empty: bool,
}

/// One submission to grade.
#[derive(Clone)]
pub struct Job<'a> {
    pub(crate) subject: Subject,
    /// How to grade it.
    pub options: Options<'a>,
    /// Stops the job. Keep a clone of it, or put a token of your own here.
    pub cancel: Cancel,
}

impl Job<'_> {
    /// For a source file, a folder, a script or an executable.
    pub fn new(submission: impl AsRef<Path>) -> Result<Self> {
        let subject = Subject::Source(Submission::open(submission.as_ref())?);
        Ok(Self { subject, options: Options::default(), cancel: Cancel::default() })
    }

    /// For a command that reads stdin. It is split into words, with no shell.
    pub fn command(line: &str) -> Self {
        Self { subject: Subject::Command(line.to_owned()), options: Options::default(), cancel: Cancel::default() }
    }
}

impl Engine {
    /// Nothing is started or opened until it is needed.
    pub fn new(config: Config) -> Self {
        Self { pool: Pool::new(config.workers), host: Arc::new(Host::new(config)) }
    }

    /// Reads the problem's cases, validates them, and works out their answers.
    pub fn prepare(&self, problem: &Problem) -> Result<Suite> {
        self.prepare_with(problem, &Preparation::default())
    }

    /// As [`Engine::prepare`], with other cases or limits.
    pub fn prepare_with(&self, problem: &Problem, preparation: &Preparation<'_>) -> Result<Suite> {
        let Preparation { cases, time_limit, memory_limit, cancel, on_event, may_be_empty } = preparation;
        let suite = self.work(cancel, |worker| {
            let list = if *may_be_empty { CaseList::possibly_empty } else { CaseList::of };
            let jury = Jury::new(&self.host, problem, cases).with_tests_listed(cancel)?;
            let list = list(&jury.problem, cases, cancel)?;
            let suite = Suite::new(jury, list, true, worker)?;
            if !problem.timing.is_derived || time_limit.is_some() || suite.usable().is_err() {
                return Ok(suite);
            }
            known::derive_time_limit(&suite, on_event.unwrap_or(&|_| {}), worker)
                .or_else(|error| suite.with_fault(error))
        })?;
        Ok(suite.with_overrides(*time_limit, *memory_limit))
    }

    /// Builds the submission, runs the suite's cases and scores them.
    ///
    /// When the judge itself fails, as when a compiler is missing, the report says so and has no score. An error means
    /// that the job was cancelled, that the submission could not be read, or that there is no sandbox or cache.
    pub fn grade(&self, suite: &Suite, job: &Job<'_>) -> Result<Report> {
        if !Arc::ptr_eq(&suite.jury().host, &self.host) {
            return Err(Error::bad_input("another engine prepared this suite").fix("prepare it with this one"));
        }
        if let Subject::Source(submission) = &job.subject {
            submission.refuse_planted_link(&suite.jury().secrets)?;
        }
        self.work(&job.cancel, |worker| grade::grade(suite, &job.subject, &job.options, worker))
    }

    /// Adds to the failed cases of this suite's report how the right answer is reached, if the problem can say.
    /// After an error the grade still stands.
    pub fn explain(&self, suite: &Suite, report: &mut Report, cancel: &Cancel) -> Result<()> {
        self.work(cancel, |_| grade::explain(suite, report, cancel))
    }

    /// Sets up the sandbox, the cache and the problem's languages now, and gives the level of protection.
    pub fn start(&self, problem: &Problem) -> Result<SandboxLevel> {
        Ok(self.host.builder(&problem.place, &[], &Cancel::default())?.isolation.level())
    }

    /// Waits for a worker, then does the work on this thread.
    pub(crate) fn work<T>(&self, cancel: &Cancel, work: impl FnOnce(&Worker<'_>) -> Result<T>) -> Result<T> {
        self.pool.work(cancel, work)
    }

    /// The problem's own programs, for work that needs no suite.
    pub(crate) fn jury(&self, problem: &Problem) -> Jury {
        Jury::new(&self.host, problem, &[])
    }
}
