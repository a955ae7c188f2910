//! Grades the students side by side. Whatever goes wrong for one becomes that student's status.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use super::adjustments::{Adjusted, Adjustments};
use super::fingerprints::Fingerprints;
use super::marking::{Marker, result_of};
use super::member::{HandedIn, Member, Origin};
use super::results::Results;
use super::saved::Saved;
use super::ungraded::Ungraded;
use super::versions::Terms;
use super::work::Fetching;
use super::work_folder::WorkFolder;
use crate::assignment::{Assignment, Due, adjust};
use crate::exec::Worker;
use crate::grade::Options;
use crate::model::Result;
use crate::model::class::{ProblemResult, Status, Student};

pub struct ClassGrading<'a> {
    /// `None` for one problem alone.
    pub assignment: Option<&'a Assignment>,
    /// One for each problem.
    pub markers: Vec<Marker<'a>>,
    pub options: Options<'a>,
    pub fetching: Fetching<'a>,
    /// For whoever has no deadline of their own.
    pub due: Option<Due>,
    pub adjustments: &'a Adjustments,
    pub saved: &'a Saved,
    pub reuses_saved: bool,
    pub work_folder: Option<&'a WorkFolder>,
    pub fingerprints: Fingerprints<'a>,
    pub on_student: &'a (dyn Fn() + Sync),
    pub on_warning: &'a (dyn Fn(String) + Sync),
}

/// What is the same for those who handed in the same work.
pub fn shared_work(member: &Member) -> (&'static str, String) {
    match (&member.origin, &member.student.team) {
        (Origin::Url(url), _) => ("url", url.trim_end_matches('/').into()),
        (Origin::Path(path), _) => ("path", format!("{:?}", path.canonicalize().as_ref().unwrap_or(path))),
        (Origin::Parts(_), Some(team)) => ("team", format!("{:?}", (team, &member.student.source))),
        _ => ("own", member.student.id.clone()),
    }
}

/// A sentence as it reads after `ID: `.
fn as_clause(sentence: &str) -> String {
    let mut characters = sentence.strip_suffix('.').unwrap_or(sentence).chars();
    characters.next().map(|first| first.to_ascii_lowercase()).into_iter().chain(characters).collect()
}

impl ClassGrading<'_> {
    /// Gives the number of students whose saved results still stood.
    pub fn grade_all(&self, members: &[Member], results: &mut Results, worker: &Worker<'_>) -> Result<usize> {
        let mut sharing: BTreeMap<_, Vec<&Member>> = BTreeMap::new();
        for member in members {
            sharing.entry((shared_work(member), self.commits_count(member))).or_default().push(member);
        }
        let mut teams: Vec<_> = sharing.into_values().collect();
        teams.sort_by_key(|team| &team[0].student.id);
        let results = Mutex::new(results);
        let reused = worker.map(teams.len(), None, |index, worker| {
            let team = &teams[index];
            let (students, is_reused) = catch_unwind(AssertUnwindSafe(|| self.grade_team(team, worker)))
                .unwrap_or_else(|_| {
                    let why = Ungraded::error("the judge itself failed on this submission");
                    (team.iter().map(|member| self.ungraded(member.student.clone(), &why)).collect(), false)
                });
            worker.cancel.check()?;
            for student in students {
                student.notes.iter().for_each(|note| self.warn(&student, &as_clause(note)));
                let adjustment = self.adjustments.get(&student.id).map(Adjusted::summary);
                let student = adjust(student, adjustment);
                results.lock().unwrap_or_else(PoisonError::into_inner).add(student)?;
                (self.on_student)();
            }
            Ok(if is_reused { team.len() } else { 0 })
        })?;
        Ok(reused.into_iter().sum())
    }

    pub(super) fn warn(&self, student: &Student, message: &str) {
        (self.on_warning)(format!("{}: {message}", student.id));
    }

    pub(super) fn terms<'a>(&'a self, member: &Member, handed_in: &'a HandedIn) -> Terms<'a> {
        let adjusted = self.adjustments.get(&member.student.id).cloned().unwrap_or_default();
        let zone = self.due.as_ref().map_or(jiff::tz::TimeZone::UTC, |due| due.zone().clone());
        let own = adjusted.due.or(member.exceptions.before.map(|before| Due::at(before.0, zone.clone())));
        Terms {
            is_own: own.is_some(),
            zone: own.as_ref().filter(|_| self.due.is_none()).map_or(zone, |own| own.zone().clone()),
            due: own.or(self.due.clone()),
            late: self.assignment.and_then(|assignment| assignment.late.as_ref()),
            // With one problem, a deadline only picks a commit.
            handed_in: if self.assignment.is_some() { handed_in } else { &HandedIn::Unrecorded },
            late_days: adjusted.late_days.filter(|_| self.assignment.is_some()),
        }
    }

    /// A service's record is trusted above the dates of a `.git` that was uploaded to it.
    fn commits_count(&self, member: &Member) -> bool {
        let Terms { due, handed_in, .. } = self.terms(member, &member.handed_in);
        due.is_some()
            && (matches!(handed_in, HandedIn::Unrecorded)
                || member.path().is_none_or(|path| !path.join(".git").exists()))
    }

    /// The work is fetched once, and the same files are graded once. Also says whether saved results were enough.
    fn grade_team(&self, team: &[&Member], worker: &Worker<'_>) -> (Vec<Student>, bool) {
        let mut records = self.saved.records(&team[0].student.id, self.reuses_saved);
        let earlier = if self.assignment.is_some() { &team[0].earlier[..] } else { &[] };
        let attempts: Vec<_> = earlier.iter().chain([team[0]]).map(|attempt| (attempt, self.saved.scratch())).collect();
        let fetched = attempts.iter().map(|(attempt, scratch)| {
            let scratch = scratch.as_ref().map_err(|error| Ungraded::from(error.clone()))?;
            self.fetching.fetch(attempt, self.commits_count(team[0]), scratch.path())
        });
        let works: Vec<_> = fetched.collect();
        let grade = |member: &&Member| {
            let times = earlier.iter().chain([*member]).map(|attempt| &attempt.handed_in);
            let (mut student, opened) = self.best_attempt(member, times.zip(&works).collect(), &mut records, worker);
            let submission = opened.as_ref().and_then(|opened| opened.submission.as_ref().ok());
            let locate =
                |file: &std::path::Path| submission.map(|submission| submission.locate(file)).unwrap_or_default();
            self.fingerprints.stamp(&mut student, &locate);
            if let Some(Err(error)) =
                self.work_folder.filter(|_| !worker.cancel.is_cancelled()).map(|it| it.put(&student, locate))
            {
                self.warn(&student, &format!("the grade stands, but the files could not be kept: {error}"));
            }
            student
        };
        let students: Vec<_> = team.iter().map(grade).collect();
        if !worker.cancel.is_cancelled() && students.iter().all(|student| student.status != Status::Error) {
            records.drop_unused();
        }
        (students, records.were_enough())
    }

    pub(super) fn ungraded(&self, student: Student, why: &Ungraded) -> Student {
        let result = |marker: &Marker<'_>| result_of(&marker.suite.problem().id, Err(why.clone()));
        let late_days = student.late_days;
        let student = self.total(student, self.markers.iter().map(result).collect(), 0);
        Student { late_days: late_days.or(student.late_days), ..student }
    }

    pub(super) fn total(&self, student: Student, mut results: Vec<ProblemResult>, late_days: u32) -> Student {
        results
            .iter_mut()
            .flat_map(|it| &mut it.report)
            .for_each(|report| report.submission.path = student.source.clone());
        match self.assignment {
            Some(assignment) => assignment.total(student, results, late_days),
            None => {
                let ProblemResult { status, reason, score, files, report, .. } = results.remove(0);
                Student { status, reason, score, files, report, ..student }
            }
        }
    }
}
