//! Which of a student's files are for which problem.

use std::path::{Path, PathBuf};

use super::definition::Assignment;
use crate::files::FilePattern;
use crate::lang::Submission;
use crate::model::{EntryError, Error, Result};
use crate::problem::Problem;

/// `two_sum.py`, `TwoSum.java` and `two-sum/main.c` are all named after `two-sum`.
fn is_named_after(file: &Path, id: &str) -> bool {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    file.with_extension("").iter().any(|name| letters(&name.to_string_lossy()) == letters(id))
}

/// Whether a problem would know a file of this name for its own.
pub fn asks_for(problem: &Problem, file: &Path) -> bool {
    problem.coursework.submit.iter().any(|pattern| pattern.fits_name(file)) || is_named_after(file, &problem.id)
}

/// The files that its `submit` selects, or else those that are named after it.
fn claimed(problem: &Problem, work: &Submission, entry: Option<&Path>) -> Vec<PathBuf> {
    if problem.coursework.submit.is_empty() {
        return work.files().iter().filter(|file| is_named_after(file, &problem.id)).cloned().collect();
    }
    let selected = work.select(&problem.coursework.submit, entry).ok();
    selected.iter().flat_map(|selected| selected.files().iter().map(|file| selected.original(file))).collect()
}

impl Assignment {
    /// The student's work for one problem, and the `entry` unless that is a file of another.
    pub fn work_for(
        &self,
        index: usize,
        work: &Submission,
        entry: Option<&Path>,
    ) -> Result<(Submission, Option<PathBuf>)> {
        let problem = &self.problems[index];
        let is_alone = self.problems.len() == 1;
        self.check_unshared(problem, work, entry)?;
        let own = if is_alone || !problem.coursework.submit.is_empty() {
            work.clone()
        } else {
            self.left_for(problem, work, entry)?
        };
        let is_own = |entry: &Path| match problem.coursework.submit.is_empty() {
            true => own.candidates().any(|file| file == entry),
            false => claimed(problem, work, Some(entry)).iter().any(|file| file == entry),
        };
        // One that is nowhere in the work is passed on, to be reported.
        let entry = entry.filter(|entry| is_alone || is_own(entry) || !work.files().iter().any(|file| file == entry));
        Ok((own, entry.map(Into::into)))
    }

    /// Without its folder, `main.py` could as well be `search/main.py` as `bst/main.py`.
    fn check_unshared(&self, problem: &Problem, work: &Submission, entry: Option<&Path>) -> Result<()> {
        let own = &problem.coursework.submit;
        let is_loose = |file: &PathBuf| !own.is_empty() && own.iter().all(|pattern| pattern.base(file).is_none());
        if !work.files().iter().any(|file| is_loose(file) && own.iter().any(|pattern| pattern.ends_with(file))) {
            return Ok(());
        }
        for file in claimed(problem, work, entry).into_iter().filter(is_loose) {
            let is_rival = |pattern: &FilePattern| {
                own.iter().all(|it| it.to_string() != pattern.to_string())
                    && (pattern.ends_with(&file) || pattern.base(&file).is_some())
            };
            let mut rivals = self.problems.iter().filter(|other| other.coursework.submit.iter().any(is_rival));
            if let Some(other) = rivals.find(|other| claimed(other, work, entry).contains(&file)) {
                let cause = format!("{} could be for `{}` or for `{}`", file.display(), problem.id, other.id);
                return Err(Error::no_entry(EntryError::SeveralSolutions, cause).fix("put it in its problem's folder"));
            }
        }
        Ok(())
    }

    /// For a problem with no `submit`: all but the files of the others. Those that are named after it come first.
    fn left_for(&self, problem: &Problem, work: &Submission, entry: Option<&Path>) -> Result<Submission> {
        let others = self.problems.iter().filter(|other| other.id != problem.id);
        let theirs: std::collections::BTreeSet<_> = others.flat_map(|other| claimed(other, work, entry)).collect();
        let (mut own, named) = (work.clone(), claimed(problem, work, entry));
        let keep = |file: &Path| !theirs.contains(file) || is_named_after(file, &problem.id);
        let starts = work.candidates().filter(|file| if named.is_empty() { keep(file) } else { named.contains(file) });
        own.narrow(keep, starts.cloned().collect());
        if own.candidates().next().is_none() {
            return Err(Error::no_entry(EntryError::NoSolution, format!("no file is for `{}`", problem.id)));
        }
        Ok(own)
    }

    /// What staff should know before grades are given.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let unsure =
            self.problems.iter().filter(|problem| self.problems.len() > 1 && problem.coursework.submit.is_empty());
        unsure.map(|Problem { id, .. }| {
            format!("`{id}` has no `submit`, so where no file is named after it, a file meant for another problem may be graded")
        })
    }
}
