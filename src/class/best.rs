//! Grades the versions of one student's work that may count, and takes the best.

use std::rc::Rc;

use super::grading::ClassGrading;
use super::marking::{Marker, refusal, result_of};
use super::member::{HandedIn, Member};
use super::saved::Records;
use super::ungraded::Ungraded;
use super::versions::{Terms, Version};
use super::work::{Opened, Work};
use crate::exec::Worker;
use crate::files::extension;
use crate::lang::Submission;
use crate::model::assignment::OtherCommit;
use crate::model::class::{ProblemResult, Status, Student};
use crate::model::{EntryError, Result, Verdict};

const OTHER_ARCHIVES: [&str; 7] = ["7z", "rar", "tar", "gz", "tgz", "bz2", "xz"];

/// A student with their result, and the version of the work that it is for.
type Graded = (Student, Option<Rc<Opened>>);

impl ClassGrading<'_> {
    /// Where a download has several attempts, they count as commits do: the last on time, and the last of each late day.
    pub(super) fn best_attempt(
        &self,
        member: &Member,
        attempts: Vec<(&HandedIn, &Result<Work<'_>, Ungraded>)>,
        records: &mut Records<'_>,
        worker: &Worker<'_>,
    ) -> Graded {
        let terms = |handed_in| self.terms(member, handed_in);
        let days = attempts.chunk_by(|(one, _), (next, _)| terms(one).days_recorded() == terms(next).days_recorded());
        let grade = |(handed_in, work): &(_, &Result<Work<'_>, Ungraded>)| match work {
            Ok(work) => self.grade(member, &terms(*handed_in), work, records, worker),
            // A path that leads nowhere is the roster's mistake, and must not cost the student a zero.
            Err(why) if self.assignment.is_some() && !member.has_work() && !member.is_without_work() => {
                let withheld = member.student.withheld.clone().or(Some("the roster's repo is not there".into()));
                (self.ungraded(Student { withheld, ..member.student.clone() }, why), None)
            }
            Err(why) => (self.ungraded(member.student.clone(), why), None),
        };
        let mut graded: Vec<_> = days.filter_map(<[_]>::last).map(grade).collect();
        let estimate = |student: &Student| {
            self.assignment.map(|it| it.estimate(&student.problems, student.late_days.unwrap_or(0)))
        };
        let best = (0..graded.len()).rev().max_by_key(|index| estimate(&graded[*index].0));
        let (mut student, opened) = graded.remove(best.unwrap_or(0));
        student.notes.extend(graded.iter().filter_map(|(other, _)| {
            // The student reads these notes, and a judge error may quote a hidden case.
            let reason = if other.status == Status::Error { Some("the judge failed") } else { other.reason.as_deref() };
            let fate = reason.map(|reason| format!("was not graded: {reason}"));
            let fate = fate.or(other.score.map(|score| format!("would score {score}")))?;
            Some(format!("The attempt of {} {fate}.", other.submitted_at.as_ref()?))
        }));
        (student, opened)
    }

    /// By the best of its versions.
    fn grade(
        &self,
        member: &Member,
        terms: &Terms<'_>,
        work: &Work<'_>,
        records: &mut Records<'_>,
        worker: &Worker<'_>,
    ) -> Graded {
        let mut student = member.student.clone();
        if self.assignment.is_none() && terms.due.is_some() && work.repository.is_none() {
            self.warn(&student, "--before does not apply, as it is no repository");
        } else if terms.late_days.is_some() && work.files.is_none() {
            self.warn(&student, "`late days` does not apply to a repository; give a `due` in its place");
        }
        let versions = match terms.versions(work, &mut student) {
            Ok(versions) => versions,
            Err(why) => {
                terms.record(work, None, false, &mut student);
                return (self.ungraded(student, &why), None);
            }
        };
        let mut try_version = |Version { commit, late_days }| {
            let results = self.mark_all(&work.open(commit), member, records, worker);
            (self.assignment.map(|assignment| assignment.estimate(&results, late_days)), results)
        };
        let ((mut best, mut results), mut chosen) = (try_version(versions[0]), 0);
        let mut estimates = vec![best.clone()];
        for (index, version) in versions.iter().enumerate().skip(1) {
            let could_win = self.assignment.map(|assignment| assignment.best_possible(version.late_days)) > best;
            let (estimate, own) = if could_win { try_version(*version) } else { Default::default() };
            if estimate > best {
                (best, results, chosen) = (estimate.clone(), own, index);
            }
            estimates.push(estimate);
        }
        let Version { commit, late_days } = versions[chosen];
        for (_, (version, estimate)) in versions.iter().zip(estimates).enumerate().filter(|(index, _)| *index != chosen)
        {
            student.other_commits.extend(version.commit.map(|commit| {
                let score = estimate.zip(self.assignment).and_then(|(estimate, assignment)| estimate.score(assignment));
                OtherCommit { score, ..terms.other(commit) }
            }));
        }
        let is_faultless =
            results.iter().all(|it| it.report.as_ref().is_some_and(|it| it.verdict == Verdict::Accepted));
        let opened = work.open(commit);
        student.notes.extend(opened.notes.iter().cloned());
        terms.record(work, commit, is_faultless, &mut student);
        (self.total(student, results, late_days), Some(opened))
    }

    /// `alice.py`, with nothing beside it, stands for the file that is asked for, unless several problems ask.
    fn named_after_student(
        &self,
        work: &Submission,
        member: &Member,
        marker: &Marker<'_>,
    ) -> Result<Option<Submission>> {
        let ([only], [_]) = (work.files(), &self.markers[..]) else { return Ok(None) };
        let is_unnamed = only.with_extension("").as_os_str().eq_ignore_ascii_case(&member.student.id);
        if !is_unnamed || marker.suite.problem().coursework.submit.is_empty() {
            return Ok(None);
        }
        let mut lone = Submission::open(&work.locate(only))?;
        lone.is_unnamed = true;
        Ok(Some(lone))
    }

    fn mark_all(
        &self,
        opened: &Opened,
        member: &Member,
        records: &mut Records<'_>,
        worker: &Worker<'_>,
    ) -> Vec<ProblemResult> {
        let entry = member.exceptions.entry.clone().or(self.options.overrides.entry.clone());
        let mut mark = |index: usize, marker: &Marker<'_>, work: &Submission| {
            let mut options = self.options.clone();
            let lone = self.named_after_student(work, member, marker)?;
            let work = lone.as_ref().unwrap_or(work);
            let own;
            (own, options.overrides.entry) = match self.assignment {
                Some(assignment) => assignment.work_for(index, work, entry.as_deref())?,
                None => (work.clone(), entry.clone()),
            };
            let warn = |message: String| self.warn(&member.student, &message);
            marker.mark(&own, &options, records, &warn, worker)
        };
        let result = |(index, marker): (usize, &Marker<'_>)| {
            let marked = opened.submission.as_ref().map_err(Ungraded::clone).and_then(|work| {
                mark(index, marker, work).map_err(|error| match (error.entry, &member.exceptions.entry) {
                    (Some(EntryError::NoSuchFile), Some(entry)) => Ungraded::error(format!(
                        "the roster's `judge entry` names {}, which is not in the work; correct the roster",
                        entry.display()
                    )),
                    _ => refusal(&error),
                })
            });
            result_of(&marker.suite.problem().id, marked.map_err(|why| self.in_doubt(why, opened)))
        };
        self.markers.iter().enumerate().map(result).collect()
    }

    /// In an assignment missing work costs points, so it is not called missing where it may well have been handed in.
    fn in_doubt(&self, why: Ungraded, opened: &Opened) -> Ungraded {
        if self.assignment.is_none() || why.status != Status::Missing {
            return why;
        }
        let mut files = opened.submission.iter().flat_map(Submission::files);
        files.find(|file| OTHER_ARCHIVES.contains(&extension(file).as_str())).map_or(why, |archive| {
            Ungraded::ambiguous(format!("the work may be in {}, which is not opened", archive.display()))
        })
    }
}
