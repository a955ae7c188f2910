//! Who is in a class: the owners of the work, joined to the rosters.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::identity::{IdKind, bare, has_name};
use super::member::{HandedIn, Member};
use super::roster::Roster;
use super::{join, listing, teams};
use crate::files::extension;
use crate::model::gradebook::{Gradebook, Service};
use crate::model::text::{count, joined, quote};
use crate::model::{Error, IoContext, Result, Score};

const MOST_NAMED: usize = 20;

pub struct Enrolment {
    /// Sorted by id.
    pub members: Vec<Member>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    rosters: Vec<Roster>,
}

/// Canvas files a group's work under the group's name and one member's id, and does not say who the others are.
fn is_for_unknown_group(Member { student, identity, .. }: &Member) -> bool {
    let is_other = |label: &String| {
        let is_start = label.len() > 2 && bare(&student.name).starts_with(&bare(label));
        !has_name(label, &student.name) && !is_start
    };
    identity.service == Some(Service::Canvas) && student.team.is_none() && identity.label.as_ref().is_some_and(is_other)
}

impl Enrolment {
    /// In a folder, none of `not_students` is taken for a student.
    pub fn read(source: &Path, not_students: &[PathBuf], rosters: &[PathBuf]) -> Result<Self> {
        let mut rosters: Vec<_> = rosters.iter().map(|path| Roster::read(path)).collect::<Result<_>>()?;
        let rows: Vec<_> = rosters.iter().enumerate().map(|(number, it)| it.members(number)).collect::<Result<_>>()?;
        let canvas_ids = rows.iter().flatten().filter_map(|row| row.identity.id(IdKind::Canvas)).collect();
        let (mut warnings, mut strays) = (Vec::new(), Vec::new());
        let mut members = match (source.metadata().reading(source)?.is_dir(), extension(source).as_str()) {
            (true, _) => listing::enrol(listing::of_folder(source, not_students)?, &canvas_ids, &mut strays)?,
            (_, "zip") => listing::enrol(listing::of_zip(source, &mut warnings)?, &canvas_ids, &mut strays)?,
            _ => {
                rosters.push(Roster::with_repos(source)?);
                rosters[rows.len()].class(rows.len())?
            }
        };
        warnings.extend(
            strays.iter().map(|name| format!("{} is in no student's folder, so it is not graded", quote(name))),
        );
        if members.is_empty() {
            return Err(Error::bad_input("there are no students in it")
                .at(source.display())
                .fix("give a folder with a folder for each student, a roster, or a download from a course service"));
        }
        let joined_count = rows.len();
        for (Roster { table, .. }, rows) in rosters.iter().zip(rows) {
            join::join(&mut members, rows, &table.path, |row| table.rows[row.identity.rows[0].1].line);
        }
        teams::share_work(&mut members);
        members.sort_by(|a, b| a.student.id.cmp(&b.student.id));
        let mut enrolment = Self { members, warnings, notes: Vec::new(), rosters };
        teams::check_repos(&enrolment.members, &mut enrolment.notes, &mut enrolment.warnings);
        enrolment.list_unmatched(joined_count);
        enrolment.withhold_unsure_zeros(joined_count, &strays);
        Ok(enrolment)
    }

    /// The first `joined_count` rosters were joined to the work.
    fn list_unmatched(&mut self, joined_count: usize) {
        for member in &mut self.members {
            let lists = |number: &usize| member.identity.rows.iter().any(|(roster, _)| roster == number);
            let is_in_any = (0..joined_count).any(|number| lists(&number));
            for roster in (0..joined_count).filter(|number| !lists(number)).map(|number| &self.rosters[number]) {
                let reason = format!("it matches no row of {}", roster.table.path.display());
                if roster.takes_grades() || !is_in_any {
                    member.student.withheld.get_or_insert(reason);
                } else if member.has_work() {
                    self.warnings.push(format!("{}: {reason}", member.student.id));
                }
            }
        }
        let absent = self.members.iter().filter(|member| member.is_without_work());
        let absent: Vec<_> =
            absent.map(|it| format!("{} {}", it.student.id, it.student.name).trim().to_owned()).collect();
        if joined_count > 0 && !absent.is_empty() {
            let more = if absent.len() > MOST_NAMED { "; and others" } else { "" };
            let named = joined(absent.iter().take(MOST_NAMED), "; ");
            self.warnings
                .push(format!("no work matches {} on the roster: {named}{more}", count(absent.len(), "student")));
        }
    }

    /// While some work has no owner, a student who seems to have handed in nothing may be that owner.
    fn withhold_unsure_zeros(&mut self, joined_count: usize, strays: &[String]) {
        let has_canvas_ids = self.rosters.iter().any(|roster| roster.service() == Some(Service::Canvas));
        let doubt = |member: &Member| {
            // Such as a student who has left the course.
            let is_someone_else = has_canvas_ids && member.identity.id(IdKind::Canvas).is_some();
            let source = quote(&member.student.source);
            if member.student.withheld.is_some() && !is_someone_else {
                Some(format!("{source} has no certain owner, and may be this student's"))
            } else {
                is_for_unknown_group(member)
                    .then(|| format!("{source} seems to be a group's; give --roster the export of Canvas's groups too"))
            }
        };
        let doubt = self.members.iter().filter(|member| joined_count > 0 && member.has_work()).find_map(doubt);
        for member in self.members.iter_mut().filter(|member| member.is_without_work()) {
            // A download can be of one group, or of the students who were ticked.
            let is_recorded = !matches!(member.handed_in, HandedIn::Unrecorded);
            let lacking = is_recorded.then(|| "the roster shows a submission that is not in the download".into());
            let is_own = |file: &&String| {
                let stem = file.split('.').next().unwrap_or_default();
                member.identity.ids.iter().any(|(_, id)| id.eq_ignore_ascii_case(stem))
            };
            let stray = strays.iter().find(is_own).map(|file| format!("{} may be this student's work", quote(file)));
            member.student.withheld = member.student.withheld.take().or(doubt.clone()).or(lacking).or(stray);
        }
    }

    /// What is needed to write the grades back. `title` is the column's, and `full` the most that a student can score.
    pub fn gradebook(&mut self, title: &str, full: Score, out_of: Option<Score>) -> Result<Gradebook> {
        let mut gradebook = Gradebook { out_of, ..Gradebook::default() };
        let of_work = self.members.iter().filter_map(|member| member.identity.service);
        for service in of_work.chain(self.rosters.iter().filter_map(Roster::service)) {
            if !gradebook.services.contains(&service) {
                gradebook.services.push(service);
            }
        }
        let mut seen = BTreeSet::new();
        for (number, roster) in self.rosters.iter().enumerate() {
            let mut students = vec![None; roster.table.rows.len()];
            for Member { student, identity, .. } in &self.members {
                let rows = identity.rows.iter().filter(|(own, _)| *own == number);
                rows.for_each(|(_, row)| students[*row] = Some(student.id.clone()));
            }
            let Some(sheet) = roster.sheet(&students, title, out_of.unwrap_or(full), &mut self.warnings)? else {
                continue;
            };
            let fault = |cause: String| Error::bad_input(cause).at(roster.table.path.display());
            if let Some(asked) = out_of.filter(|asked| *asked != sheet.out_of) {
                let cause =
                    format!("{} has this assignment out of {}, and --out-of says {asked}", sheet.service, sheet.out_of);
                return Err(fault(cause).fix("leave out --out-of, or change the points there and export it again"));
            } else if !seen.insert(sheet.service.to_string()) {
                return Err(
                    fault(format!("it is the second gradebook from {}", sheet.service)).fix("give one at a time")
                );
            }
            gradebook.sheets.push(sheet);
        }
        let has_moodle_work =
            self.members.iter().any(|it| it.identity.label.is_some() && it.identity.service == Some(Service::Moodle));
        if has_moodle_work && gradebook.sheet(Service::Moodle).is_none() {
            let doubt = "only that gives the scale and the times, and tells a team's number from a student's";
            self.warnings.push(format!("give --roster Moodle's grading worksheet: {doubt}"));
        }
        Ok(gradebook)
    }
}
