//! Grades one student's files for one problem, unless a saved result still stands.

use std::path::{Path, PathBuf};

use super::saved::{Record, Records};
use super::ungraded::Ungraded;
use crate::exec::Worker;
use crate::grade::{self, Options, Subject, Suite};
use crate::lang::{Submission, settings_digest};
use crate::model::class::{Header, ProblemResult, Status};
use crate::model::report::Report;
use crate::model::{Digest, EntryError, Error, Result};

/// A feedback page explains this many failures. More would only swell the class's file.
const MOST_EXPLAINED: usize = 10;

pub struct Marker<'a> {
    pub suite: &'a Suite,
    /// All that decides a grade, apart from the submission, its entry and its toolchain.
    rules: String,
}

/// The result of a problem from its report, or from why there is none.
pub fn result_of(id: &str, outcome: Result<(Report, Vec<String>), Ungraded>) -> ProblemResult {
    let result = ProblemResult { id: id.into(), ..ProblemResult::default() };
    match outcome {
        Ok((report, files)) => {
            let status = if report.score.is_some() { Status::Graded } else { Status::Error };
            ProblemResult {
                status,
                score: report.score,
                reason: report.error.clone(),
                files,
                report: Some(report),
                ..result
            }
        }
        Err(Ungraded { status, reason }) => ProblemResult { status, reason: Some(reason), ..result },
    }
}

/// The error's place is left out, since it is often a folder of ours.
pub fn refusal(error: &Error) -> Ungraded {
    let status = match error.entry {
        Some(EntryError::NoSolution | EntryError::NoSuchFile) => Status::Missing,
        Some(EntryError::SeveralSolutions) => Status::Ambiguous,
        None => Status::Error,
    };
    Ungraded { status, reason: error.cause.clone() }
}

/// Those that `submit` chose, or else the sources that were built.
fn graded_files(suite: &Suite, selected: &Submission, report: &Report) -> Vec<String> {
    let is_built = |file: &&PathBuf| {
        let names = report.submission.sources.iter().map(|source| &source.name).chain(&report.submission.entry);
        !suite.problem().coursework.submit.is_empty()
            || !selected.is_folder
            || names.map(Path::new).any(|name| name == *file)
    };
    selected
        .files()
        .iter()
        .filter(is_built)
        .map(|file| selected.original(file).to_string_lossy().into_owned())
        .collect()
}

impl<'a> Marker<'a> {
    pub fn new(suite: &'a Suite, header: &Header) -> Self {
        // The commit that a deadline picks is the submission, so the deadline itself is no part of this.
        let mut settings = header.settings.clone();
        settings.remove("before");
        let languages = settings_digest(suite.problem().place.languages());
        Self {
            suite,
            rules: format!("{} {} {settings:?} {languages}", suite.summary().suite_digest, header.sandbox.level),
        }
    }

    /// Gives the report and the files that were graded. `warn` is told of what does not change the grade.
    pub(super) fn mark(
        &self,
        submission: &Submission,
        options: &Options<'_>,
        records: &mut Records<'_>,
        warn: &dyn Fn(String),
        worker: &Worker<'_>,
    ) -> Result<(Report, Vec<String>)> {
        let catalog = self.suite.jury().host.catalog(&self.suite.problem().place)?;
        // Only a problem's own files are in its key, so that work on another problem leaves its result standing.
        let selected =
            submission.select(&self.suite.problem().coursework.submit, options.overrides.entry.as_deref())?;
        let key = || -> Result<String> {
            let mut key = Digest::default();
            key.add(format!("{} {:?}", self.rules, options.overrides.entry));
            key.add(selected.digest()?);
            selected.files().iter().for_each(|file| key.add(selected.original(file).as_os_str().as_encoded_bytes()));
            Ok(key.finish())
        };
        let toolchain = |report: &Report| selected.toolchain_digest(&report.submission, &catalog);
        let key_before = key()?;
        if let Some(Record { report, files, .. }) = records.find(&key_before, toolchain) {
            return Ok((Report { problem: self.suite.summary(), ..report.clone() }, files.clone()));
        }

        let mut report = grade::grade(self.suite, &Subject::Source(submission.clone()), options, worker)?;
        if let Err(error) = grade::explain(self.suite, &mut report, worker.cancel) {
            warn(format!("the grade stands, but a failure could not be explained: {error}"));
        }
        let mut room = MOST_EXPLAINED;
        for case in &mut report.cases {
            let Some(detail) = case.detail.as_mut().filter(|detail| detail.explanation.is_some()) else { continue };
            if case.hidden || room == 0 { detail.explanation = None } else { room -= 1 }
        }
        let files = graded_files(self.suite, &selected, &report);
        // Ctrl-C may have cut a run short, and files that changed meanwhile are not those of the key.
        worker.cancel.check()?;
        let is_final = report.score.is_some() && key().is_ok_and(|key| key == key_before);
        let toolchain = toolchain(&report).filter(|_| is_final);
        if let Err(error) =
            records.add(Record { key: key_before, toolchain, report: report.clone(), files: files.clone() })
        {
            warn(format!("the grade stands, but will be worked out again next time: {error}"));
        }
        Ok((report, files))
    }
}
