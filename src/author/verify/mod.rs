//! Checks a problem: its inputs, its answers, and the verdicts of its known submissions.

mod cases;
mod expectations;
mod filing;
mod margin;
mod submissions;

use std::path::PathBuf;

use crate::engine::Engine;
use crate::grade::{Event, Suite};
use crate::jury::Jury;
use crate::model::verification::{CaseCounts, VERIFY_SCHEMA, Verification};
use crate::model::{Cancel, Result};
use crate::problem::{CaseList, Problem, Role};

/// A package's validators are whatever its folder holds, so one that is in no known language is only a warning.
fn without_unrunnable_validators(engine: &Engine, problem: &Problem) -> Result<(Problem, Vec<String>)> {
    let (catalog, mut problem, mut warnings) = (engine.host.catalog(&problem.place)?, problem.clone(), Vec::new());
    problem.validators.retain(|validator| {
        let Role::Program(source) = &validator.role else { return true };
        let can_start =
            |(path, bytes): &(PathBuf, Vec<u8>)| catalog.for_file(path).is_some() || bytes.starts_with(b"#!");
        let is_kept = !problem.is_package || source.has_scripts || source.files.iter().any(can_start);
        warnings.extend(
            (!is_kept).then(|| format!("{} is in no language that can run here, and was left out", source.name)),
        );
        is_kept
    });
    Ok((problem, warnings))
}

/// What is wrong with the problem is in the result. A program of the problem that fails is an error.
/// `on_step` is told what is being checked.
pub fn verify(
    engine: &Engine,
    problem: &Problem,
    replacements: &[PathBuf],
    cancel: &Cancel,
    on_step: &dyn Fn(&str),
    on_event: &(dyn Fn(Event<'_>) + Sync),
) -> Result<Verification> {
    let (problem, unrunnable) = &without_unrunnable_validators(engine, problem)?;
    let jury = engine.work(cancel, |_| Jury::new(&engine.host, problem, replacements).with_tests_listed(cancel))?;
    let list = jury.tests().and_then(|_| CaseList::of(&jury.problem, replacements, cancel))?;
    let mut found = Verification {
        schema: VERIFY_SCHEMA,
        problem: problem.summary(""),
        holds: false,
        cases: CaseCounts::default(),
        groups: Vec::new(),
        submissions: Vec::new(),
        time: Vec::new(),
        faults: Vec::new(),
        warnings: [&list.warnings[..], unrunnable].concat(),
    };
    on_step("cases");
    engine.work(cancel, |worker| {
        if !cases::check(&jury, &list.cases, &mut found, on_event, worker)? {
            found.warnings.push("no known submission was run, since some inputs are invalid".into());
            return Ok(());
        }
        cases::check_generator(&jury, &list.cases, &mut found, cancel)?;
        let suite = Suite::new(jury, list, false, worker)?;
        suite.usable()?;
        submissions::Checks { found: &mut found, times: Default::default(), on_step, on_event, worker }.run(suite)
    })?;
    Ok(Verification { holds: found.faults.is_empty(), ..found })
}
