//! What goes with writing a class's results: the graded files, the last run's results, and advice.

use std::collections::BTreeSet;
use std::path::Path;

use super::class_output::ClassOutput;
use super::output::{self, Exit};
use crate::assignment::Due;
use crate::class::adjustments::{Adjusted, Adjustments};
use crate::class::{Earlier, HandedIn, Member, Results, WorkFolder, keep_from};
use crate::model::Result;
use crate::model::class::{Class, Status, Student};
use crate::model::text::count;

pub fn open_work_folder(out: Option<&Path>) -> Result<Option<WorkFolder>> {
    let Some(out) = out else { return Ok(None) };
    let folder = WorkFolder::open(out)?;
    if folder.is_none() {
        let taken = out.join("work");
        output::warn(&format!(
            "{} is not ours, so the graded files are not copied there; name a new --out",
            taken.display()
        ));
    }
    Ok(folder)
}

/// `last` is where the report of the run before would be.
pub fn write_and_list_changes(class_output: &ClassOutput, results: &Results, last: Option<&Path>) -> Result<Exit> {
    let changes = last.and_then(Earlier::read).and_then(|earlier| earlier.changes(&results.class));
    let exit = class_output.write(results);
    changes.iter().for_each(|changes| output::note(changes));
    exit
}

/// For `--student`: takes the others' results from the last run.
pub fn keep_others(
    last: &Path,
    others: &BTreeSet<String>,
    adjustments: &Adjustments,
    results: &mut Results,
) -> Result<()> {
    if last.exists() {
        keep_from(last, results, |id| others.contains(id))?;
    }
    let kept = results.class.rows.values().map(|row| &row.student);
    for student in kept.filter(|it| it.adjustment != adjustments.get(&it.id).map(Adjusted::summary)) {
        output::warn(&format!(
            "{}: the adjustment has changed, and counts only once they are graded again",
            student.id
        ));
    }
    if let absent @ 1.. = others.len() - results.class.rows.len() {
        output::warn(&format!("left out, having no earlier result here: {}", count(absent, "student")));
    }
    Ok(())
}

/// What staff can do about those who have no score, or no date.
pub fn advise(class: &Class, members: &[Member], due: Option<&Due>) {
    if class.with_status(Status::Ambiguous).next().is_some() {
        output::note(&"--glob narrows the search for everyone, and a roster's `judge entry` names one student's file");
    }
    let is_undated = |student: &Student| {
        student.status == Status::Graded && student.submitted_at.is_none() && student.late_days == Some(0)
    };
    let unrecorded = members.iter().filter(|member| matches!(member.handed_in, HandedIn::Unrecorded));
    let undated =
        unrecorded.filter(|member| class.rows.get(&member.student.id).is_some_and(|row| is_undated(&row.student)));
    if let (Some(_), students @ 1..) = (due, undated.count()) {
        output::note(&format!(
            "counted as on time, with no record of when the work came in: {}",
            count(students, "student")
        ));
    }
}
