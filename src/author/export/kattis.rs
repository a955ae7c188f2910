//! A Kattis package in the legacy format, which is the newest finished one that problemtools reads.

use serde_json::json;

use super::cases::{self, Export, cannot_express};
use super::{checker, groups, latex, python, submissions};
use crate::engine::Engine;
use crate::grade::Suite;
use crate::model::{Cancel, Error, Result, TimeSpan};
use crate::problem::Coursework;

const MIB: u64 = 1 << 20;

fn check(suite: &Suite) -> Result<()> {
    let problem = suite.problem();
    let Coursework { provide, forbid, .. } = &problem.coursework;
    cases::require_inputs(suite)?;
    if problem.is_package {
        return Err(Error::bad_input("it is a Kattis package already")
            .at(&problem.place.folder)
            .fix("copy its folder"));
    }
    let obstacles = [
        (!provide.is_empty(), "`provide`"),
        (!forbid.is_empty(), "`forbid`"),
        (problem.signature.as_ref().is_some_and(|signature| signature.is_script), "cases that are lists of calls"),
        (suite.expects_errors(), "an error as the right answer"),
    ];
    obstacles.iter().find(|(is_there, _)| *is_there).map_or(Ok(()), |(_, what)| Err(cannot_express(problem, what)))
}

pub fn kattis(engine: &Engine, suite: &Suite, cancel: &Cancel) -> Result<Export> {
    check(suite)?;
    let (problem, mut export) = (suite.problem(), Export::default());
    let validation = checker::add(problem, &mut export)?;
    groups::add(suite, &validation, &mut export, cancel)?;
    let with_ending = |ending: &'static str| {
        export
            .files
            .iter()
            .filter(move |(path, _)| path.starts_with("data") && path.extension().is_some_and(|it| it == ending))
    };
    let longest_answer = with_ending("ans").map(|(_, bytes)| bytes.len() as u64).max().unwrap_or(0);
    let input_validator = python::input_validator(with_ending("in").map(|(_, bytes)| &bytes[..]));
    export.add("input_validators/known_inputs.py", input_validator);

    let limits: Vec<_> = suite.cases().iter().map(|case| suite.groups()[case.group].limits).collect();
    let cpu = limits.iter().map(|limits| limits.cpu).max().unwrap_or(problem.limits.cpu);
    let memory = limits.iter().map(|limits| limits.memory).max().unwrap_or(problem.limits.memory);
    if limits.iter().any(|limits| (limits.cpu, limits.memory) != (cpu, memory)) {
        export
            .notes
            .push(format!("a package has one set of limits, so every group gets {} and {memory}", TimeSpan(cpu)));
    }
    if problem.signature.is_some() {
        export
            .notes
            .push("Kattis runs programs and not functions, so the statement must describe stdin and stdout".into());
    }
    let metadata = json!({
        "name": problem.title,
        "type": "scoring",
        "validation": validation.kind,
        "validator_flags": validation.flags.join(" "),
        "grading": {"show_test_data_groups": true},
        "limits": {
            "time_multiplier": problem.timing.multiplier,
            "memory": memory.0.div_ceil(MIB),
            "output": problem.limits.output.0.max(2 * longest_answer).div_ceil(MIB),
        },
    });
    export.add("problem.yaml", groups::yaml(&metadata)?);
    export.add(".timelimit", format!("{}\n", cpu.as_secs_f64()));
    latex::add_statement(problem, &mut export);
    submissions::add(engine, suite, &mut export, cancel)?;
    Ok(export)
}
