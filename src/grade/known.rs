//! The submissions that come with a problem, and the time limit that the accepted ones imply.

use std::time::Duration;

use tempfile::TempDir;

use super::{Event, Grader, Options, Subject};
use crate::files::Location;
use crate::lang::{Builder, Catalog, Entry, Submission, Wishes};
use crate::model::report::Report;
use crate::model::{Error, Result, TimeSpan, Verdict};
use crate::problem::{Problem, Suite};
use crate::role::Sources;

pub const ACCEPTED: &str = "accepted";
pub const PYTHON_2: &str = "Python 2 is not a supported language";

pub struct Known {
    /// The folder under `submissions` that it is filed in.
    pub filed: String,
    pub name: String,
    location: Location,
}

pub struct Opened {
    pub subject: Subject,
    _copy: Option<TempDir>,
}

impl Known {
    /// The accepted ones come first.
    pub fn all(problem: &Problem) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for folder in problem.place.folder.join("submissions").children()? {
            all.extend(folder.children()?.into_iter().map(|location| Self {
                filed: folder.name(),
                name: format!("{}/{}", folder.name(), location.name()),
                location,
            }));
        }
        all.sort_by_key(|known| known.filed != ACCEPTED);
        Ok(all)
    }

    /// The inner error says why this machine cannot run it.
    pub fn open(&self, problem: &Problem, catalog: &Catalog) -> Result<Result<Opened, String>> {
        let (submission, wishes, copy) = match self.location.on_disk() {
            Some(path) => (Submission::open(path)?, Wishes::default(), None),
            None => {
                Sources::read(&self.location)?.unpack().map(|all| (all.submission, all.wishes, Some(all.folder)))?
            }
        };
        let text = self.location.read().unwrap_or_default();
        let first_line = String::from_utf8_lossy(text.split(|byte| *byte == b'\n').next().unwrap_or_default());
        if first_line.starts_with("#!") && first_line.contains("python2") {
            return Ok(Err(PYTHON_2.into()));
        }
        let found = Entry::find(&submission, catalog, problem.signature.as_ref(), &wishes);
        Ok(match found.and_then(|entry| entry.language().tool_paths()) {
            Ok(_) => Ok(Opened { subject: Subject::Source(submission, wishes), _copy: copy }),
            Err(error) => Err(error.cause.split_whitespace().collect::<Vec<_>>().join(" ")),
        })
    }
}

/// The longest CPU time of a case that passed.
pub fn slowest_pass(report: &Report) -> Option<Duration> {
    let passed = report.cases.iter().filter(|case| case.verdict == Verdict::Accepted);
    passed.filter_map(|case| Some(Duration::from_millis(case.detail.as_ref()?.cpu_ms))).max()
}

/// Gives the suite its time limit. It is kept, so that all who are graded on this machine get the same one.
/// `measure` gives the slowest accepted run, and is called only if no limit is kept yet.
pub fn fix_time_limit(
    problem: &Problem,
    suite: &mut Suite,
    measure: impl FnOnce(&Suite) -> Result<Option<Duration>>,
) -> Result<()> {
    let accepted = problem.place.folder.join("submissions").join(ACCEPTED);
    let sources = if accepted.is_folder() { Sources::read(&accepted)?.fingerprint() } else { String::new() };
    let rule = format!("time limit {} {:?}", problem.timing.multiplier, problem.timing.resolution);
    let kept = problem.workshop.remembered(&[rule.as_bytes(), suite.digest.as_bytes(), sources.as_bytes()], || {
        let slowest = measure(suite)?.ok_or_else(|| {
            Error::cannot_judge("there is no time limit, and no accepted submission passes here to derive one from")
                .at(&problem.place.folder)
                .fix("write the seconds in a file `.timelimit` there, or use `judge run --time-limit`")
        })?;
        Ok((problem.timing.limit_for(slowest).as_millis() as u64).to_le_bytes().into())
    })?;
    let milliseconds = kept.try_into().map_err(|_| Error::cannot_judge("the kept time limit cannot be read"))?;
    suite.set_time_limit(Duration::from_millis(u64::from_le_bytes(milliseconds)));
    Ok(())
}

/// For a problem that gives no time limit, times its accepted submissions unless `options` have one.
/// Call it before choosing cases. A failure is left in the suite, for the report to tell.
pub fn derive_time_limit(
    problem: &Problem,
    suite: &mut Suite,
    builder: &Builder<'_>,
    options: &Options,
    on_event: &(dyn Fn(Event<'_>) + Sync),
) -> Result<()> {
    if !suite.lacks_time_limit || options.time_limit.is_some() || suite.fault.is_some() {
        return Ok(());
    }
    let time_limit = Some(problem.limits.cpu);
    let options =
        &Options { time_limit, memory_limit: None, fail_fast: true, keep_going: false, warm: false, ..options.clone() };
    let fixed = fix_time_limit(problem, suite, |suite| {
        let mut slowest = None;
        for known in Known::all(problem)?.iter().filter(|known| known.filed == ACCEPTED) {
            let Ok(opened) = known.open(problem, builder.catalog)? else { continue };
            let report = Grader { problem, suite, builder, options, on_event }.grade(&opened.subject)?;
            if let Some(error) = report.error {
                return Err(Error::cannot_judge(error).at(format!("timing {}", known.name)));
            }
            slowest = slowest.max(slowest_pass(&report).filter(|_| report.verdict == Verdict::Accepted));
        }
        Ok(slowest)
    });
    match fixed {
        Ok(()) => {
            let limit = TimeSpan(suite.groups[0].limits.cpu);
            suite
                .warnings
                .push(format!("the problem gives no time limit; its accepted submissions make it {limit} here"));
        }
        Err(error) if error.kind == crate::model::ErrorKind::CannotJudge => suite.fault = Some(error),
        Err(error) => return Err(error),
    }
    Ok(())
}
