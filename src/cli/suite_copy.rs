//! Copies a problem or an assignment into a workspace of its own: whole, or only what students may see.

use std::path::Path;

use super::common::ProblemFlag;
use super::homework::Homework;
use super::output;
use crate::assignment::Assignment;
use crate::author::public::{public_part, visible};
use crate::engine::{Engine, Preparation};
use crate::files::Location;
use crate::grade::Suite;
use crate::model::{Cancel, Error, IoContext, Result};
use crate::problem::{CaseList, Problem};
use crate::setup::{self, NewFile, SuiteCopy};

fn copy_with(mut files: Vec<NewFile>, homework: &Homework, is_public: bool) -> Result<SuiteCopy> {
    let first = &homework.problems()[0];
    files.extend(setup::languages_of(&first.place)?);
    let mut problem = Path::new("problems").join(&first.id);
    if let Some(Assignment { file, .. }) = homework.assignment() {
        problem = file.file_name().unwrap_or_default().into();
        files.push(NewFile {
            path: problem.clone(),
            bytes: Location::Disk(file.clone()).read()?,
            is_executable: false,
        });
    }
    Ok(SuiteCopy { files, problem, is_public })
}

/// Writes the copy somewhere else and reads it there, since what it lacks would otherwise show at the deadline.
fn try_out(copy: SuiteCopy, check: impl Fn(usize, &Problem) -> Result<()>) -> Result<SuiteCopy> {
    let folder = tempfile::tempdir().writing(&std::env::temp_dir())?;
    let root = folder.path().canonicalize().reading(folder.path())?;
    setup::write_new(&root, &copy.files)?;
    let flag = ProblemFlag { problem: Some(root.join(&copy.problem).to_string_lossy().into_owned()) };
    let tried = flag.homework(None).and_then(|homework| {
        homework.problems().iter().enumerate().try_for_each(|(index, problem)| {
            match problem.place.folder.on_disk().is_none_or(|own| own.starts_with(&root)) {
                true => check(index, problem),
                false => Err(Error::bad_input(format!("`{}` is named by its path", problem.id))),
            }
        })
    });
    tried.map(|()| copy).map_err(|error| {
        Error::bad_input(format!("the copy of the suite would not work: {}", error.cause))
            .fix("keep all that a problem uses in its own folders, and name an assignment's problems by id")
    })
}

pub fn whole(homework: &Homework) -> Result<SuiteCopy> {
    let files =
        homework.problems().iter().map(|problem| setup::files_of(&problem.place)).collect::<Result<Vec<_>>>()?;
    let copy = copy_with(files.into_iter().flatten().collect(), homework, false)?;
    try_out(copy, |_, problem| CaseList::of(problem, &[], &Cancel::default()).map(drop))
}

pub fn public(homework: &Homework, engine: &Engine, cancel: &Cancel) -> Result<SuiteCopy> {
    let prepare = |problem: &Problem| {
        engine.prepare_with(problem, &Preparation { cancel: cancel.clone(), ..Preparation::default() })
    };
    let suites = homework.problems().iter().map(prepare).collect::<Result<Vec<Suite>>>()?;
    let mut files = Vec::new();
    for suite in &suites {
        if visible(suite).count() == suite.cases().len() {
            output::note(&format!("{}: no group is hidden, so students get every case", suite.problem().id));
        }
        files.extend(public_part(suite, cancel)?.into_iter().map(|(path, bytes)| NewFile {
            path,
            bytes,
            is_executable: false,
        }));
    }
    try_out(copy_with(files, homework, true)?, |index, problem| {
        let copied = prepare(problem)?;
        copied.usable()?;
        let is_same = copied.cases().iter().map(|case| &case.name).eq(visible(&suites[index]).map(|case| &case.name));
        if is_same {
            Ok(())
        } else {
            Err(Error::bad_input(format!("`{}` would have cases other than its visible ones", problem.id)))
        }
    })
}
