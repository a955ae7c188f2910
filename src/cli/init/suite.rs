//! Chooses where a set-up gets its suite, and makes the copy where it needs one.

use std::path::{Component, Path, PathBuf};

use crate::assignment::Assignment;
use crate::author::public::{public_part, visible};
use crate::cli::common::{ProblemFlag, SandboxFlag};
use crate::cli::homework::Homework;
use crate::cli::output;
use crate::engine::{Engine, Preparation};
use crate::exec::SandboxPolicy;
use crate::files::{Location, extension};
use crate::grade::Suite;
use crate::model::{Cancel, Error, IoContext, Result};
use crate::problem::{CaseList, Problem};
use crate::setup::{self, JudgeSource, NewFile, Revision, Service, SuiteCopy, SuiteSource};

/// The path from a repository's top, for something that is inside it.
pub fn inside(repository: &Path, path: &Path) -> Option<PathBuf> {
    Some(Path::new(".").join(path.canonicalize().ok()?.strip_prefix(repository.canonicalize().ok()?).ok()?))
}

/// For `--suite`, whose repository is not at hand.
pub fn in_repository(text: &str, flag: &ProblemFlag, service: &Service) -> Result<SuiteSource> {
    let revision = Revision::parse(text).map_err(|error| error.at("--suite"))?;
    let is_path =
        |name: &str| name.contains('/') || name == "." || ["yaml", "yml"].contains(&&*extension(name.as_ref()));
    let problem = match flag.problem.as_deref() {
        Some(path) if is_path(path) => path.to_owned(),
        Some(id) => format!("problems/{}", id.strip_prefix("builtin:").unwrap_or(id)),
        None => format!("problems/{}", flag.locate()?.folder.name()),
    };
    if !Path::new(&problem).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(Error::bad_input("with --suite, -p is a folder or an assignment inside that repository")
            .at(problem)
            .fix("write it like -p problems/hw1 or -p hw1.yaml"));
    }
    if matches!(service, Service::Classroom50) {
        output::warn(
            &"Classroom 50's runs have no secrets, so a private suite cannot work there. Unless this repository is \
            public, leave out --suite, and the public part of the suite is copied into the set-up",
        );
    }
    Ok(SuiteSource::Git { revision, problem })
}

/// For the problem or the assignment that is on this machine.
pub fn at_hand(
    flag: &ProblemFlag,
    service: &Service,
    judge: &JudgeSource,
    out: &Path,
    cancel: &Cancel,
) -> Result<SuiteSource> {
    let homework = flag.homework(None)?;
    homework.problems().iter().try_for_each(|problem| CaseList::of(problem, &[], cancel).map(drop))?;
    let first = &homework.problems()[0].place.folder;
    let named = homework.assignment().map(|assignment| assignment.file.as_path()).or(first.on_disk());
    let mut folders = homework.problems().iter().filter_map(|problem| problem.place.folder.on_disk());
    let in_out = named.and_then(|named| inside(out, named)).filter(|_| folders.all(|it| inside(out, it).is_some()));
    Ok(match (service, judge, named, in_out) {
        (Service::Slurm(_), _, Some(named), _) => SuiteSource::InPlace(named.canonicalize().reading(named)?),
        (Service::GithubClass(_), .., Some(path)) => {
            SuiteSource::InPlace(Path::new("../..").join(path).components().collect())
        }
        (Service::Slurm(_) | Service::GithubClass(_) | Service::Gradescope, ..) => SuiteSource::Copy(whole(&homework)?),
        // The judge's own repository is a workspace, and holds the bundled problems.
        (_, JudgeSource::Git(revision), None, _) => {
            SuiteSource::Git { revision: revision.clone(), problem: format!("problems/{}", first.name()) }
        }
        _ => SuiteSource::Copy(public(&homework, cancel).map_err(|error| match error.fix {
            Some(_) => error,
            None => error.fix("add --suite URL@REV, naming a repository that holds only what students may see"),
        })?),
    })
}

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
        Error::bad_input(format!("the set-up's copy of the suite would not work: {}", error.cause)).fix(
            "keep all that a problem uses in its own folders, and name an assignment's problems by id; or add --suite URL@REV",
        )
    })
}

fn whole(homework: &Homework) -> Result<SuiteCopy> {
    let files =
        homework.problems().iter().map(|problem| setup::files_of(&problem.place)).collect::<Result<Vec<_>>>()?;
    let copy = copy_with(files.into_iter().flatten().collect(), homework, false)?;
    try_out(copy, |_, problem| CaseList::of(problem, &[], &Cancel::default()).map(drop))
}

fn public(homework: &Homework, cancel: &Cancel) -> Result<SuiteCopy> {
    let engine: Engine = SandboxFlag { sandbox: SandboxPolicy::Auto }.engine(None, Vec::new());
    let prepare = |problem: &Problem| {
        engine.prepare_with(problem, &Preparation { cancel: cancel.clone(), ..Preparation::default() })
    };
    let suites = homework.problems().iter().map(prepare).collect::<Result<Vec<Suite>>>()?;
    let mut files = Vec::new();
    for suite in &suites {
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
