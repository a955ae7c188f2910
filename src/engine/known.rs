//! Runs the submissions that come with a problem, and derives a time limit from those that must fit in it.

use std::path::PathBuf;
use std::time::Duration;

use crate::cache::Draft;
use crate::exec::Worker;
use crate::grade::{self, Event, Options, Skipping, Subject, Suite};
use crate::jury::{self, Jury};
use crate::lang::{DetectionOverrides, Entry, Submission};
use crate::model::report::{CaseReport, Report};
use crate::model::{Error, Limits, Result, TimeSpan, Verdict};
use crate::problem::{ACCEPTED, Coursework, KnownSubmission, ProgramSource};

const PYTHON_2: &str = "Python 2 is not a supported language";

/// A known submission that this machine can run.
pub struct Runnable {
    subject: Subject,
    overrides: DetectionOverrides,
    /// Holds the files of one that is embedded.
    _copy: Option<Draft>,
}

impl Runnable {
    /// The inner error says why this machine cannot run it.
    pub fn open(known: &KnownSubmission, jury: &Jury) -> Result<Result<Self, String>> {
        let (mut submission, entry, _copy) = match known.location.on_disk() {
            Some(path) => (Submission::open(path)?, None, None),
            None => {
                let source = ProgramSource::read("submission", &known.location, Limits::default())?;
                jury::unpack(&source, &*jury.host.cache()?).map(|(files, entry, copy)| (files, entry, Some(copy)))?
            }
        };
        let text = known.location.read().unwrap_or_default();
        let first_line = String::from_utf8_lossy(text.split(|byte| *byte == b'\n').next().unwrap_or_default());
        if first_line.starts_with("#!") && first_line.contains("python2") {
            return Ok(Err(PYTHON_2.into()));
        }
        let rules = jury.problem.verify_rules.of(known);
        // An entry point is a file, or else a class, whose file has its name.
        let is_entry = |file: &&PathBuf, named: &str| {
            let class = named.rsplit('.').next().unwrap_or(named);
            file.ends_with(named)
                || file.file_stem().is_some_and(|stem| stem == class || stem == class.trim_end_matches("Kt"))
        };
        let named = rules.clone().filter_map(|rule| rule.entry.as_deref()).last().filter(|_| submission.is_folder);
        let named = named
            .map(|named| submission.files.iter().find(|it| is_entry(it, named)).map_or(named.into(), Clone::clone));
        let language = rules.filter_map(|rule| rule.language.clone()).last();
        let overrides = DetectionOverrides { entry: named.or(entry), language, ..DetectionOverrides::default() };
        submission.is_unnamed = true;
        let Coursework { submit, provide, entry, tests, .. } = &jury.problem.coursework;
        if tests.is_some() {
            return Ok(Ok(Self { subject: Subject::Source(submission), overrides, _copy }));
        }
        let whole =
            submission.select(submit, overrides.entry.as_deref())?.providing(provide).starting_in(entry.as_ref())?;
        let found = Entry::find(&whole, &*jury.host.catalog(&jury.problem.place)?, jury.signature(), &overrides);
        Ok(match found.and_then(|entry| entry.language().tool_paths()) {
            Ok(_) => Ok(Self { subject: Subject::Source(submission), overrides, _copy }),
            Err(error) => Err(error.cause.split_whitespace().collect::<Vec<_>>().join(" ")),
        })
    }

    /// Each case gets a new process, so that its time is whole. A judge error is an error here.
    pub fn grade(
        &self,
        suite: &Suite,
        skipping: Skipping,
        on_event: &(dyn Fn(Event<'_>) + Sync),
        worker: &Worker<'_>,
    ) -> Result<Report> {
        let options = Options { overrides: self.overrides.clone(), skipping, on_event, ..Options::default() };
        let report = grade::grade(suite, &self.subject, &options, worker)?;
        report.error.clone().map_or(Ok(report), |error| Err(Error::cannot_judge(error)))
    }
}

/// Why a submission is skipped, if only its compiler could tell that it is in Python 2.
pub fn unmarked_python_2(report: &Report) -> Option<String> {
    let has_print_statement = report.compile.log.contains("Missing parentheses in call to 'print'");
    (report.verdict == Verdict::CompileError && has_print_statement).then(|| PYTHON_2.into())
}

/// The CPU time of its slowest run among those that the time limit must leave room for.
/// One that is filed as accepted counts only if it is.
pub fn slowest_in(report: &Report, known: &KnownSubmission, suite: &Suite) -> Option<Duration> {
    let rules = &suite.problem().verify_rules;
    let has_ended = |case: &&CaseReport| case.verdict != Verdict::TimeLimit && case.verdict.in_kattis_terms().is_some();
    let runs = report.cases.iter().filter(has_ended).filter(|case| rules.times(known, &case.name));
    let times = runs.filter_map(|case| Some(Duration::from_millis(case.detail.as_ref()?.cpu_ms)));
    times.max().filter(|_| known.filed != ACCEPTED || report.verdict == Verdict::Accepted)
}

/// The same over several submissions, each of which is run on only the cases that count.
pub fn measure(
    submissions: &[KnownSubmission],
    suite: &Suite,
    on_event: &(dyn Fn(Event<'_>) + Sync),
    worker: &Worker<'_>,
) -> Result<Option<Duration>> {
    let mut slowest = None;
    for known in submissions {
        let timed = suite.filtered(|_, case| suite.problem().verify_rules.times(known, &case.name));
        if timed.cases().is_empty() {
            continue;
        }
        let Ok(runnable) = Runnable::open(known, suite.jury())? else { continue };
        let skipping = if known.filed == ACCEPTED { Skipping::AfterAnyFailure } else { Skipping::AfterTimeout };
        let report = runnable.grade(&timed, skipping, on_event, worker);
        slowest =
            slowest.max(slowest_in(&report.map_err(|error| error.at(format!("timing {}", known.name)))?, known, suite));
    }
    Ok(slowest)
}

/// The suite with the time limit that the slowest such run implies. The limit is cached, so that all who are
/// graded on this machine get the same one, and `measure` is called only if there is none yet.
pub fn with_time_limit(suite: &Suite, measure: impl FnOnce() -> Result<Option<Duration>>) -> Result<Suite> {
    let problem = suite.problem();
    let timed = if problem.verify_rules.expectations.is_empty() { ACCEPTED } else { "" };
    let timed = Some(problem.place.folder.join("submissions").join(timed)).filter(|folder| folder.is_folder());
    let sources = timed.map(|folder| ProgramSource::read("submissions", &folder, problem.limits)).transpose()?;
    let mut rule = format!("time limit {} {:?}", problem.timing.multiplier, problem.timing.resolution);
    rule.extend(problem.constants.iter().map(|constant| format!(" {constant:?}")));
    let key = [rule, suite.summary().suite_digest, sources.map(|sources| sources.fingerprint).unwrap_or_default()];
    let kept = suite.jury().host.cache()?.get_or_compute(&key.each_ref().map(String::as_bytes), || {
        let slowest = measure()?.ok_or_else(|| {
            Error::cannot_judge("there is no time limit, and no accepted submission passes here to derive one from")
                .at(&problem.place.folder)
                .fix("write the seconds in a file `.timelimit` there, or use `judge run --time-limit`")
        })?;
        Ok((problem.timing.limit_for(slowest).as_millis() as u64).to_le_bytes().into())
    })?;
    let bytes = kept.try_into().map_err(|_| Error::cannot_judge("the cached time limit cannot be read"))?;
    let milliseconds = u64::from_le_bytes(bytes);
    Ok(suite.clone().with_time_limits(|_| Duration::from_millis(milliseconds), &milliseconds.to_string()))
}

/// For a problem that gives no time limit.
pub fn derive_time_limit(suite: &Suite, on_event: &(dyn Fn(Event<'_>) + Sync), worker: &Worker<'_>) -> Result<Suite> {
    let all = KnownSubmission::all(&suite.problem().place.folder)?;
    let timed = with_time_limit(suite, || measure(&all, suite, on_event, worker))?;
    let limit = TimeSpan(timed.groups()[0].limits.cpu);
    Ok(timed.with_warning(format!("the problem gives no time limit; its example submissions make it {limit} here")))
}
