//! Files a problem's solver and known submissions in its package, by how each does there as a program.

use std::path::{Path, PathBuf};

use super::cases::{Export, Names, file_name};
use super::python;
use crate::engine::{Engine, Job, Preparation};
use crate::files::{Location, extension};
use crate::grade::{Skipping, Suite};
use crate::lang::{DetectionOverrides, Examples, StyledEntry};
use crate::model::report::Report;
use crate::model::{Cancel, Error, Result, Style, Verdict};
use crate::problem::{ACCEPTED, KnownSubmission, Problem, ProgramSource, Role};

/// Every Kattis system has these languages.
const PORTABLE: [&str; 5] = ["c", "cc", "cpp", "cxx", "py"];

/// Its one file as a program. The inner error says why it cannot be one.
fn as_program(source: &ProgramSource, suite: &Suite) -> Result<Result<Vec<u8>, &'static str>> {
    let (jury, ending) = (suite.jury(), extension(source.location.path()));
    let ([(_, bytes)], true) = (&source.files[..], PORTABLE.contains(&ending.as_str())) else {
        return Ok(Err("not one file of C, C++ or Python"));
    };
    let Some(signature) = jury.signature() else { return Ok(Ok(bytes.clone())) };
    let (submission, _, _copy) = crate::jury::unpack(source, &*jury.host.cache()?)?;
    let (catalog, overrides) = (jury.host.catalog(&jury.problem.place)?, DetectionOverrides::default());
    let found = StyledEntry::find(&submission, &catalog, Some(signature), &overrides, &Examples::NONE)?;
    if found.style == Style::Program || found.entry.reads_stdin() {
        return Ok(Ok(bytes.clone()));
    }
    let (source, has_prelude) = (String::from_utf8_lossy(bytes), jury.problem.prelude && ending == "py");
    let prelude = has_prelude.then(|| found.entry.language().prelude("judge_prelude.py.jinja", &source));
    let prelude = prelude.transpose()?.unwrap_or_default();
    let calling = |name: &String| python::calling(signature.first(), name, &prelude, &source);
    let program = found.entry.function_names().first().filter(|_| ending == "py").and_then(calling);
    Ok(program.map(String::into_bytes).ok_or("a function that cannot be made a program"))
}

/// The folder in which problemtools expects a submission with this report.
fn folder(report: &Report, is_meant_to_pass: bool) -> Result<&'static str, &'static str> {
    let secret = || report.cases.iter().filter(|case| case.name.starts_with("secret/"));
    let is_worthless =
        |name: &String| report.groups.iter().any(|it| it.name == *name && it.max_score == Default::default());
    match secret().find(|case| case.verdict.is_failure()).map(|case| case.verdict) {
        _ if report.verdict == Verdict::Accepted && report.score == Some(report.max_score) => {
            if is_meant_to_pass {
                Ok(ACCEPTED)
            } else {
                Err("right as a program")
            }
        }
        _ if is_meant_to_pass => Err("not right as a program"),
        _ if report.score == Some(report.max_score) => Err("wrong on samples alone"),
        _ if report.cases.iter().any(|case| case.verdict == Verdict::TimeLimit) => Err(TOO_SLOW),
        _ if report.score > Some(Default::default()) => Ok("partially_accepted"),
        _ if secret().any(|case| case.verdict == Verdict::Accepted && is_worthless(&case.group)) => {
            Err("fits no folder")
        }
        Some(Verdict::WrongAnswer) => Ok("wrong_answer"),
        Some(Verdict::RuntimeError) => Ok("run_time_error"),
        _ => Err("fits no folder"),
    }
}

const TOO_SLOW: &str = "too slow, by a limit that Kattis would derive anew";

fn candidates(problem: &Problem) -> Result<Vec<KnownSubmission>> {
    let mut all = KnownSubmission::all(&problem.place.folder)?;
    if let Some(Role::Program(ProgramSource { location, .. })) = &problem.solver
        && all.iter().all(|known| known.location.path() != location.path())
    {
        all.insert(
            0,
            KnownSubmission { filed: ACCEPTED.into(), name: location.name(), location: Location::clone(location) },
        );
    }
    Ok(all)
}

/// Grades each on the package as it now stands, which also shows that the package works.
pub fn add(engine: &Engine, suite: &Suite, export: &mut Export, cancel: &Cancel) -> Result<()> {
    let (problem, draft) = (suite.problem(), engine.host.cache()?.draft()?);
    export.files.iter().try_for_each(|(path, bytes)| draft.write(&Path::new("package").join(path), bytes))?;
    let package = Problem::find(Some(&draft.files().join("package").to_string_lossy()))?;
    let package = engine.prepare_with(&package, &Preparation { cancel: cancel.clone(), ..Preparation::default() })?;
    let (mut names, mut left_out) = (Names::default(), Vec::<(&str, Vec<String>)>::new());
    for known in candidates(problem)? {
        let source = ProgramSource::read("submission", &known.location, problem.limits)?;
        let (stem, ending) = (file_name(&known.location.stem()), extension(known.location.path()));
        let mut filed = Err(TOO_SLOW);
        if known.filed != "time_limit_exceeded" {
            filed = match as_program(&source, suite)? {
                Err(why) => Err(why),
                Ok(program) => {
                    let path = Path::new("trial").join(format!("{stem}.{ending}"));
                    draft.write(&path, &program)?;
                    let mut job = Job { cancel: cancel.clone(), ..Job::new(draft.files().join(path))? };
                    job.options.skipping = Skipping::AfterTimeout;
                    let report = engine.grade(&package, &job)?;
                    report.error.clone().map_or(Ok(()), |error| Err(Error::cannot_judge(error).at(&known.location)))?;
                    folder(&report, known.filed == ACCEPTED).map(|folder| (folder, program))
                }
            };
        }
        match filed {
            Ok((folder, program)) => export
                .add(PathBuf::from_iter(["submissions", folder, &format!("{}.{ending}", names.unique(stem))]), program),
            Err(why) => match left_out.iter_mut().find(|(reason, _)| *reason == why) {
                Some((_, names)) => names.push(known.name),
                None => left_out.push((why, vec![known.name])),
            },
        }
    }
    let notes: Vec<_> = left_out.iter().map(|(why, names)| format!("left out ({why}): {}", names.join(", "))).collect();
    if !export.files.keys().any(|path| path.starts_with(Path::new("submissions").join(ACCEPTED))) {
        let notes: String = notes.iter().map(|note| format!("\n    {note}")).collect();
        return Err(Error::bad_input(format!("a Kattis package needs an accepted program, and there is none{notes}"))
            .at(&problem.place.folder)
            .fix("put one that reads stdin, in C, C++ or Python, in submissions/accepted/"));
    }
    export.notes.extend(notes);
    Ok(())
}
