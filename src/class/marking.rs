//! Grades the students side by side. Whatever goes wrong for one becomes that student's status.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use super::git::{check_self_contained, repository_in};
use super::saved::Record;
use super::unpack::Unpacker;
use super::{Deadline, Git, Member, Narrowing, Origin, Results, Saved, Ungraded, archive, listing};
use crate::files::extension;
use crate::grade::{Grader, Options, Subject, side_by_side};
use crate::lang::{Lack, Submission, Wishes};
use crate::model::class::{Status, Student};
use crate::model::report::Report;
use crate::model::{Digest, Error, Result};
use crate::sandbox::interrupt;

/// A feedback page explains this many failures. More would only swell the class's file.
const MOST_EXPLAINED: usize = 10;

pub struct Marking<'a> {
    pub grader: &'a Grader<'a>,
    pub wishes: Wishes,
    pub narrowing: Option<&'a Narrowing>,
    pub git: Git,
    pub before: Option<Deadline>,
    pub saved: &'a Saved,
    pub reuses_saved: bool,
    pub on_student: &'a (dyn Fn() + Sync),
    pub on_warning: &'a (dyn Fn(String) + Sync),
}

/// What one run of a class shares between its students.
struct Pass<'a> {
    marking: &'a Marking<'a>,
    grader: Grader<'a>,
    /// All that decides a grade, apart from the submission, the wishes for it, and its toolchain.
    rules: String,
    reused: AtomicUsize,
}

impl Marking<'_> {
    /// Gives the number of students whose saved result still stood.
    pub fn grade_all(&self, members: &[Member], results: &mut Results) -> Result<usize> {
        let Grader { problem, suite, builder, options, .. } = *self.grader;
        let workers = options.jobs.min(members.len()).max(1);
        let options = &Options { jobs: options.jobs / workers, ..options.clone() };
        let rules = format!(
            "{} {} {:?} {:?}",
            suite.digest,
            builder.sandbox.level(),
            Options { jobs: 0, ..options.clone() },
            (self.narrowing.map(|it| &it.pattern), crate::lang::settings_digest(problem.place.languages())),
        );
        let pass = Pass { marking: self, grader: Grader { options, ..*self.grader }, rules, reused: 0.into() };
        let (next, results) = (AtomicUsize::new(0), Mutex::new(results));
        let work = || -> Result<()> {
            while let Some(member) = members.get(next.fetch_add(1, Ordering::Relaxed)) {
                let student = pass.grade(member);
                interrupt::check()?;
                results.lock().unwrap_or_else(PoisonError::into_inner).add(student)?;
                (self.on_student)();
            }
            Ok(())
        };
        side_by_side(workers, work).into_iter().collect::<Result<()>>()?;
        Ok(pass.reused.into_inner())
    }
}

impl Pass<'_> {
    fn grade(&self, member: &Member) -> Student {
        let mut student = member.student.clone();
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let scratch = self.marking.saved.scratch()?;
            let path = self.fetch(member, scratch.path(), &mut student)?;
            let mut wishes = self.marking.wishes.clone();
            wishes.entry = member.exceptions.entry.clone().or(wishes.entry);
            self.report_on(self.open(&path, scratch.path(), member)?, wishes, &student)
        }));
        match outcome.unwrap_or_else(|_| Err(Ungraded::error("the judge itself failed on this submission"))) {
            Ok(report) => student.with_report(report),
            Err(Ungraded { status, reason }) => Student { status, reason: Some(reason), ..student },
        }
    }

    /// The folder or the file that holds the student's work.
    fn fetch(&self, member: &Member, scratch: &Path, student: &mut Student) -> Result<PathBuf, Ungraded> {
        let (git, folder) = (&self.marking.git, scratch.join("files"));
        let before = member.exceptions.before.or(self.marking.before);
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
                listing::gather(parts, student, self.marking.narrowing, &folder)?;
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
            let is_source = |file: &Path| self.grader.builder.catalog.for_file(file).is_some();
            let is_committed = |file: &Path| committed.files().binary_search(&file.to_owned()).is_ok();
            working.narrow(|file| is_committed(file) || is_source(file), Default::default());
            Ok(working.digest()? == committed.digest()?)
        };
        compare().unwrap_or(false)
    }

    fn warn(&self, student: &Student, message: &str) {
        (self.marking.on_warning)(format!("{}: {message}", student.id));
    }

    /// Work that came as zips and nothing else is unpacked.
    fn open(&self, path: &Path, scratch: &Path, member: &Member) -> Result<Submission, Ungraded> {
        let mut submission = Submission::open(path)?;
        let zips: Vec<_> = submission.files().iter().filter(|file| extension(file) == "zip").collect();
        if !zips.is_empty() && !submission.has_source(self.grader.builder.catalog) {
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
        self.marking.narrowing.map_or(Ok(()), |narrowing| narrowing.apply(&mut submission))?;
        Ok(submission)
    }

    fn report_on(&self, submission: Submission, wishes: Wishes, student: &Student) -> Result<Report, Ungraded> {
        let Marking { saved, reuses_saved, .. } = self.marking;
        let key = || -> Result<String> {
            let mut key = Digest::default();
            key.add(format!("{} {wishes:?}", self.rules));
            key.add(submission.digest()?);
            Ok(key.finish())
        };
        let toolchain = |report: &Report| submission.toolchain_digest(&report.submission, self.grader.builder.catalog);
        let named = |mut report: Report| {
            report.submission.path = student.source.clone();
            report.problem = self.grader.problem_summary();
            report
        };
        let key_before = key()?;
        let record = saved.find(&student.id).filter(|record| *reuses_saved && record.key == key_before);
        if let Some(record) = record.filter(|it| toolchain(&it.report).as_ref() == Some(&it.toolchain)) {
            self.reused.fetch_add(1, Ordering::Relaxed);
            return Ok(named(record.report));
        }

        let subject = Subject::Source(submission.clone(), wishes.clone());
        let mut report = named(self.grader.grade(&subject).map_err(|error| refusal(&error))?);
        if let Err(error) = self.grader.explain(&mut report) {
            self.warn(student, &format!("the grade stands, but a failure could not be explained: {error}"));
        }
        let mut room = MOST_EXPLAINED;
        for case in &mut report.cases {
            let Some(detail) = case.detail.as_mut().filter(|detail| detail.explanation.is_some()) else { continue };
            if case.hidden || room == 0 { detail.explanation = None } else { room -= 1 }
        }
        // Ctrl-C may have cut a run short, and files that changed meanwhile are not those of the key.
        interrupt::check()?;
        let is_final = report.score.is_some() && key().is_ok_and(|key| key == key_before);
        let Some(toolchain) = toolchain(&report).filter(|_| is_final) else { return Ok(report) };
        let record = Record { key: key_before, toolchain, report };
        if let Err(error) = saved.store(&student.id, &record) {
            self.warn(student, &format!("the grade stands, but will be worked out again next time: {error}"));
        }
        Ok(record.report)
    }
}

/// The error's place is left out, since it is often a folder of ours.
fn refusal(error: &Error) -> Ungraded {
    let status = match Lack::of(error) {
        Some(Lack::NoSolution) => Status::Missing,
        Some(Lack::SeveralSolutions) => Status::Ambiguous,
        None => Status::Error,
    };
    Ungraded { status, reason: error.cause.clone() }
}
