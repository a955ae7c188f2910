//! Grades the students side by side. Whatever goes wrong for one becomes that student's status.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::deadline::Deadline;
use super::git::{Git, check_self_contained, repository_in};
use super::member::{Member, Origin};
use super::narrowing::Narrowing;
use super::results::Results;
use super::saved::{Record, Saved};
use super::ungraded::Ungraded;
use super::unpack::Unpacker;
use super::{archive, listing};
use crate::exec::Worker;
use crate::files::extension;
use crate::grade::{self, Options, Subject, Suite};
use crate::lang::{Catalog, Submission, settings_digest};
use crate::model::class::{Header, Status, Student};
use crate::model::report::Report;
use crate::model::{Digest, EntryError, Error, Result};

/// A feedback page explains this many failures. More would only swell the class's file.
const MOST_EXPLAINED: usize = 10;

pub struct ClassGrading<'a> {
    pub suite: &'a Suite,
    pub catalog: &'a Catalog,
    pub options: Options<'a>,
    pub narrowing: Option<&'a Narrowing>,
    pub git: Git,
    pub before: Option<Deadline>,
    pub saved: &'a Saved,
    pub reuses_saved: bool,
    pub on_student: &'a (dyn Fn() + Sync),
    pub on_warning: &'a (dyn Fn(String) + Sync),
}

impl ClassGrading<'_> {
    /// Gives the number of students whose saved result still stood.
    pub fn grade_all(&self, members: &[Member], results: &mut Results, worker: &Worker<'_>) -> Result<usize> {
        // All that decides a grade, apart from the submission, its entry and its toolchain. A student's last commit
        // before the deadline is the submission, so the deadline itself is no part of this.
        let Header { problem, sandbox, mut settings, .. } = results.class.header.clone();
        settings.remove("before");
        let languages = settings_digest(self.suite.problem().place.languages());
        let rules = format!("{} {} {settings:?} {languages}", problem.suite_digest, sandbox.level);
        let results = Mutex::new(results);
        let reused = worker.map(members.len(), None, |index, worker| {
            let (student, is_reused) = self.grade(&members[index], &rules, worker);
            worker.cancel.check()?;
            results.lock().unwrap_or_else(PoisonError::into_inner).add(student)?;
            (self.on_student)();
            Ok(usize::from(is_reused))
        })?;
        Ok(reused.into_iter().sum())
    }

    /// Also says whether the saved result still stood.
    fn grade(&self, member: &Member, rules: &str, worker: &Worker<'_>) -> (Student, bool) {
        let mut student = member.student.clone();
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let scratch = self.saved.scratch()?;
            let path = self.fetch(member, scratch.path(), &mut student)?;
            self.report_on(self.open(&path, scratch.path(), member)?, member, rules, worker)
        }));
        match outcome.unwrap_or_else(|_| Err(Ungraded::error("the judge itself failed on this submission"))) {
            Ok((report, is_reused)) => (student.with_report(report), is_reused),
            Err(Ungraded { status, reason }) => (Student { status, reason: Some(reason), ..student }, false),
        }
    }

    /// The folder or the file that holds the student's work.
    fn fetch(&self, member: &Member, scratch: &Path, student: &mut Student) -> Result<PathBuf, Ungraded> {
        let (git, folder) = (&self.git, scratch.join("files"));
        let before = member.exceptions.before.or(self.before);
        let local = |repository: &Path| {
            check_self_contained(repository)?;
            let path = std::path::absolute(repository).map_err(|error| Ungraded::error(error.to_string()))?;
            git.export(&path.to_string_lossy(), before, scratch, &folder)
        };
        let as_it_stands = |path: PathBuf| {
            if before.is_some() {
                self.warn(&member.student, "--before does not apply, as it is no repository");
            }
            Ok(path)
        };
        student.commit = Some(match &member.origin {
            Origin::Nowhere(why) => return Err(why.clone()),
            Origin::Parts(parts) => {
                listing::gather(parts, student, self.narrowing, &folder)?;
                return as_it_stands(folder);
            }
            Origin::Url(url) => match url.strip_prefix("file://").and_then(|path| repository_in(Path::new(path))) {
                Some(repository) => local(&repository)?,
                None => git.export(url, before, scratch, &folder)?,
            },
            Origin::Path(path) => match repository_in(path) {
                Some(repository) if repository != *path && before.is_none() => {
                    // A working copy is graded as it stands, so a git folder that cannot be read costs only the commit.
                    let commit = local(&repository).ok();
                    student.commit = commit.clone().filter(|_| self.is_as_committed(path, &folder));
                    if commit != student.commit {
                        self.warn(student, "its files differ from its last commit, and are graded as they are");
                    }
                    return Ok(path.clone());
                }
                Some(repository) => local(&repository)?,
                None => return as_it_stands(path.clone()),
            },
        });
        Ok(folder)
    }

    /// New files count only if they are source.
    fn is_as_committed(&self, working_copy: &Path, committed: &Path) -> bool {
        let compare = || -> Result<bool> {
            let (mut working, committed) = (Submission::open(working_copy)?, Submission::open(committed)?);
            let is_source = |file: &Path| self.catalog.for_file(file).is_some();
            let is_committed = |file: &Path| committed.files().binary_search(&file.to_owned()).is_ok();
            working.narrow(|file| is_committed(file) || is_source(file), Default::default());
            Ok(working.digest()? == committed.digest()?)
        };
        compare().unwrap_or(false)
    }

    fn warn(&self, student: &Student, message: &str) {
        (self.on_warning)(format!("{}: {message}", student.id));
    }

    /// Work that came as zips and nothing else is unpacked.
    fn open(&self, path: &Path, scratch: &Path, member: &Member) -> Result<Submission, Ungraded> {
        let mut submission = Submission::open(path)?;
        let zips: Vec<_> = submission.files().iter().filter(|file| extension(file) == "zip").collect();
        if !zips.is_empty() && !submission.has_source(self.catalog) {
            let folder = scratch.join("unzipped");
            let mut unpacker = Unpacker::new(&folder)?;
            for zip in &zips {
                let below = if zips.len() > 1 { zip.as_path() } else { Path::new("") };
                archive::unpack_all(&submission.locate(zip), below, &mut unpacker)?;
            }
            submission = Submission::open(&folder)?;
        } else if let (Some(zip), Origin::Parts(_)) = (zips.first(), &member.origin) {
            self.warn(&member.student, &format!("{} is not opened, as there is source beside it", zip.display()));
        }
        self.narrowing.map_or(Ok(()), |narrowing| narrowing.apply(&mut submission))?;
        Ok(submission)
    }

    fn report_on(
        &self,
        submission: Submission,
        member: &Member,
        rules: &str,
        worker: &Worker<'_>,
    ) -> Result<(Report, bool), Ungraded> {
        let (Self { saved, reuses_saved, .. }, student, mut options) = (self, &member.student, self.options.clone());
        options.overrides.entry = member.exceptions.entry.clone().or(options.overrides.entry);
        let key = || -> Result<String> {
            let mut key = Digest::default();
            key.add(format!("{rules} {:?}", options.overrides.entry));
            key.add(submission.digest()?);
            Ok(key.finish())
        };
        let toolchain = |report: &Report| submission.toolchain_digest(&report.submission, self.catalog);
        let named = |mut report: Report| {
            report.submission.path = student.source.clone();
            report.problem = self.suite.summary();
            report
        };
        let key_before = key()?;
        let record = saved.find(&student.id).filter(|record| *reuses_saved && record.key == key_before);
        if let Some(record) = record.filter(|it| toolchain(&it.report).as_ref() == Some(&it.toolchain)) {
            return Ok((named(record.report), true));
        }

        let subject = Subject::Source(submission.clone());
        let mut report =
            named(grade::grade(self.suite, &subject, &options, worker).map_err(|error| refusal(&error, member))?);
        if let Err(error) = grade::explain(self.suite, &mut report, worker.cancel) {
            self.warn(student, &format!("the grade stands, but a failure could not be explained: {error}"));
        }
        let mut room = MOST_EXPLAINED;
        for case in &mut report.cases {
            let Some(detail) = case.detail.as_mut().filter(|detail| detail.explanation.is_some()) else { continue };
            if case.hidden || room == 0 { detail.explanation = None } else { room -= 1 }
        }
        // Ctrl-C may have cut a run short, and files that changed meanwhile are not those of the key.
        worker.cancel.check()?;
        let is_final = report.score.is_some() && key().is_ok_and(|key| key == key_before);
        let Some(toolchain) = toolchain(&report).filter(|_| is_final) else { return Ok((report, false)) };
        let record = Record { key: key_before, toolchain, report };
        if let Err(error) = saved.store(&student.id, &record) {
            self.warn(student, &format!("the grade stands, but will be worked out again next time: {error}"));
        }
        Ok((record.report, false))
    }
}

/// The error's place is left out, since it is often a folder of ours.
fn refusal(error: &Error, member: &Member) -> Ungraded {
    let status = match (error.entry, &member.exceptions.entry) {
        (Some(EntryError::NoSuchFile), Some(entry)) => {
            let entry = entry.display();
            return Ungraded::error(format!(
                "the roster's `judge entry` names {entry}, which is not in the work; correct the roster"
            ));
        }
        (Some(EntryError::NoSolution | EntryError::NoSuchFile), _) => Status::Missing,
        (Some(EntryError::SeveralSolutions), _) => Status::Ambiguous,
        (None, _) => Status::Error,
    };
    Ungraded { status, reason: error.cause.clone() }
}
