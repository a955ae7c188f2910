//! Which versions of a student's work may count, by git's dates or the service's record, and what lies elsewhere.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::member::HandedIn;
use super::repository::{Commit, Repository};
use super::ungraded::Ungraded;
use super::work::Work;
use crate::assignment::{Due, LatePolicy};
use crate::model::assignment::OtherCommit;
use crate::model::class::Student;
use crate::model::text::{count, name};

/// One student's deadline.
pub struct Terms<'a> {
    pub due: Option<Due>,
    /// It is this student's own, so the service's idea of late says nothing.
    pub is_own: bool,
    /// The course's, which a service's times are in.
    pub zone: TimeZone,
    pub late: Option<&'a LatePolicy>,
    pub handed_in: &'a HandedIn,
    /// What staff set in place of the service's record.
    pub late_days: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Version<'a> {
    /// `None` for the files as they stand.
    pub commit: Option<&'a Commit>,
    pub late_days: u32,
}

impl Terms<'_> {
    fn accepts(&self, days: u32) -> bool {
        days == 0 || self.late.is_some_and(|late| late.accepts(days))
    }

    fn days_late(&self, time: Timestamp) -> u32 {
        self.due.as_ref().map_or(0, |due| due.days_late(time))
    }

    fn show(&self, time: Timestamp) -> String {
        self.due.as_ref().map_or_else(|| time.to_string(), |due| due.show(time))
    }

    /// At least one, the oldest first. What came too late, or is in doubt, is noted on the student.
    pub fn versions<'a>(&self, work: &'a Work<'_>, student: &mut Student) -> Result<Vec<Version<'a>>, Ungraded> {
        match work.repository.as_ref().filter(|_| work.files.is_none()) {
            Some(repository) => self.commits(repository, student),
            None => Ok(vec![Version { commit: None, late_days: self.days_by_record(student)? }]),
        }
    }

    /// When the service says that the work came in.
    fn recorded(&self) -> Option<Timestamp> {
        let HandedIn::At(time) = self.handed_in else { return None };
        self.due.is_some().then(|| time.in_zone(&self.zone).timestamp())
    }

    /// By the service's record, or by what staff set in its place.
    pub fn days_recorded(&self) -> Option<u32> {
        self.late_days.or(self.recorded().map(|time| self.days_late(time)))
    }

    fn days_by_record(&self, student: &mut Student) -> Result<u32, Ungraded> {
        student.submitted_at = self.recorded().map(|time| self.show(time));
        let days = match (self.days_recorded(), self.handed_in) {
            _ if self.due.is_none() => 0,
            (Some(days), _) => days,
            (None, HandedIn::Marked { is_late: true }) => {
                let counted = if self.is_own { "within the extension" } else { "1 day late" };
                student.notes.push(format!(
                    "The download marks it as late, but not by how much, so it counts as {counted}. \
                     Staff can set `late days` among the adjustments."
                ));
                u32::from(!self.is_own)
            }
            (None, HandedIn::Unreadable(time)) => {
                let fix = "set `late days` among the adjustments, or export the file in English";
                return Err(Ungraded::ambiguous(format!("cannot tell whether {} is late; {fix}", name(time))));
            }
            (None, _) => 0,
        };
        if self.accepts(days) {
            return Ok(days);
        }
        student.late_days = Some(days);
        Err(Ungraded::missing(format!("it was handed in {} late, which is not accepted", count(days as usize, "day"))))
    }

    /// The last commit on time, and the last of each late day.
    fn commits<'a>(&self, repository: &'a Repository<'_>, student: &mut Student) -> Result<Vec<Version<'a>>, Ungraded> {
        let mut lasts: Vec<Version<'_>> = Vec::new();
        for commit in &repository.commits {
            let late_days = self.days_late(commit.time);
            if lasts.last().is_none_or(|newer| late_days < newer.late_days) {
                lasts.push(Version { commit: Some(commit), late_days });
            }
            if late_days == 0 {
                break;
            }
        }
        lasts.reverse();
        let Some(due) = &self.due else { return Ok(lasts) };
        if repository.is_shallow && lasts[0].late_days > 0 {
            return Err(Ungraded::error(format!("it is a shallow copy, whose history does not reach {due}")));
        }
        lasts.retain(|version| self.accepts(version.late_days));
        let refused = repository.commits.iter().take_while(|commit| !self.accepts(self.days_late(commit.time)));
        if let Some((index, first)) = refused.enumerate().last() {
            let seconds = (first.time.as_second() - due.0.timestamp().as_second()).unsigned_abs();
            let delay = humantime::format_duration(Duration::from_secs(seconds));
            let (commits, which) = (count(index + 1, "commit"), if index > 0 { "the first was " } else { "" });
            student.notes.push(format!(
                "{commits} came too late to be graded: {which}{:.12}, {delay} after the deadline.",
                first.id
            ));
        }
        if lasts.is_empty() {
            let more = self.late.and_then(|late| late.max_days).filter(|days| *days > 0);
            let more = more.map(|days| format!(", or in the {} after", count(days as usize, "day")));
            return Err(Ungraded::missing(format!("there is no commit before {due}{}", more.unwrap_or_default())));
        }
        Ok(lasts)
    }

    pub fn other(&self, commit: &Commit) -> OtherCommit {
        let (time, late_days) = (self.show(commit.time), self.days_late(commit.time));
        OtherCommit { commit: commit.id.clone(), time, late_days, score: None }
    }

    /// Says which commit was graded, and what the repository holds besides. With `None`, no commit was chosen.
    pub fn record(&self, work: &Work<'_>, chosen: Option<&Commit>, is_faultless: bool, student: &mut Student) {
        const MOST_BRANCHES: usize = 3;
        let Some(Repository { commits, unmerged, .. }) = &work.repository else { return };
        let graded = chosen.or((work.files.is_some() && !work.has_uncommitted).then(|| &commits[0]));
        student.commit = graded.map(|commit| commit.id.clone());
        student.submitted_at =
            graded.map(|commit| self.show(commit.time)).filter(|_| chosen.is_some()).or(student.submitted_at.take());
        let later = chosen.and_then(|chosen| commits.iter().position(|commit| commit.id == chosen.id));
        student.later_commits = later.filter(|later| *later > 0);
        let is_listed = student.other_commits.iter().any(|other| other.commit == commits[0].id);
        if work.files.is_none() && later != Some(0) && !is_listed {
            student.other_commits.push(self.other(&commits[0]));
        }
        if work.has_uncommitted {
            student.notes.push(match work.files {
                Some(_) => "Its files differ from its last commit, and are graded as they are.".into(),
                None => "It has changes that were never committed. Only commits are graded.".into(),
            });
        }
        // An older branch may hold the real work too, as when only a README came after it.
        let base = graded.unwrap_or(&commits[0]);
        let may_matter = |tip: &Commit| tip.tree != base.tree && (tip.time >= base.time || !is_faultless);
        for (branch, tip) in unmerged.iter().filter(|(_, tip)| may_matter(tip)).take(MOST_BRANCHES) {
            student.notes.push(format!(
                "The branch {} has work that is not on the default branch, so it was not graded: commit {:.12} of {}.",
                name(branch),
                tip.id,
                self.show(tip.time)
            ));
        }
    }
}
