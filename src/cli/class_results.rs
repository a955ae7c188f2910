//! What `grade` and `report` both do around writing a class's results.

use std::path::Path;

use super::class_output::ClassOutput;
use super::output::{self, Exit};
use crate::class::{Earlier, Results, WorkFolder};
use crate::model::Result;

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
