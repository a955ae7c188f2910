//! Chooses where a set-up gets its suite, and makes the copy where it needs one.

use std::path::{Component, Path, PathBuf};

use crate::cli::common::{ProblemFlag, SandboxFlag};
use crate::cli::{output, suite_copy};
use crate::exec::SandboxPolicy;
use crate::files::extension;
use crate::model::{Cancel, Error, IoContext, Result};
use crate::problem::CaseList;
use crate::setup::{JudgeSource, Revision, Service, SuiteSource};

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
    let engine = || SandboxFlag { sandbox: SandboxPolicy::Auto }.engine(None, Vec::new());
    Ok(match (service, judge, named, in_out) {
        (Service::Slurm(_), _, Some(named), _) => SuiteSource::InPlace(named.canonicalize().reading(named)?),
        (Service::GithubClass(_), .., Some(path)) => {
            SuiteSource::InPlace(Path::new("../..").join(path).components().collect())
        }
        (Service::Slurm(_) | Service::GithubClass(_) | Service::Gradescope, ..) => {
            SuiteSource::Copy(suite_copy::whole(&homework)?)
        }
        // The judge's own repository is a workspace, and holds the bundled problems.
        (_, JudgeSource::Git(revision), None, _) => {
            SuiteSource::Git { revision: revision.clone(), problem: format!("problems/{}", first.name()) }
        }
        _ => SuiteSource::Copy(suite_copy::public(&homework, &engine(), cancel).map_err(|error| match error.fix {
            Some(_) => error,
            None => error.fix("add --suite URL@REV, naming a repository that holds only what students may see"),
        })?),
    })
}
