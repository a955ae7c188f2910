//! A package's validators.

use super::gaps::Gaps;
use super::metadata::Metadata;
use crate::files::{Location, extension};
use crate::model::{Error, Points, Result};
use crate::problem::checker::{Checker, Convention, ExternalChecker};
use crate::problem::program::{InputValidator, ProgramSource, Role};

/// Not a header, a backup or a text for people.
fn may_be_program(file: &Location) -> bool {
    let others = ["h", "hh", "hpp", "bak", "orig", "old", "swp", "md", "txt"];
    file.is_folder()
        || !(others.contains(&extension(file.path()).as_str()) || file.name().ends_with('~') || file.name() == "README")
}

/// The programs in one folder of the package.
fn programs_in(package: &Location, parent: &str, gaps: &mut Gaps) -> Result<Vec<Location>> {
    let (programs, others): (Vec<_>, Vec<_>) = package.join(parent).children()?.into_iter().partition(may_be_program);
    let is_header = |file: &Location| extension(file.path()).starts_with('h');
    others.iter().filter(|file| !is_header(file)).for_each(|file| gaps.note(format!("{parent}/{}", file.name())));
    Ok(programs)
}

fn read(role: &str, location: &Location, metadata: &Metadata) -> Result<ProgramSource> {
    let source = ProgramSource::read(role, location, metadata.program_limits)?.with_constants(&metadata.constants);
    let has = |name: &str| source.files.iter().any(|(path, _)| path.as_os_str() == name);
    let has_scripts = location.is_folder() && (has("build") || has("run"));
    let entry = source.entry.clone().or_else(|| has("__main__.py").then(|| "__main__.py".into()));
    Ok(ProgramSource { has_scripts, entry, ..source })
}

pub fn grader(folder: &Location, metadata: &Metadata, gaps: &mut Gaps) -> Result<Option<ProgramSource>> {
    match &programs_in(folder, "graders", gaps)?[..] {
        [only] => return read("grader", only, metadata).map(Some),
        _ => gaps.refuse("`grading: custom`, without exactly one program in graders/"),
    }
    Ok(None)
}

pub fn checker(folder: &Location, metadata: &Metadata, gaps: &mut Gaps) -> Result<Checker> {
    let mut found = programs_in(folder, "output_validators", gaps)?;
    found.extend(Some(folder.join("output_validator")).filter(Location::is_folder));
    let below = |program: &Location| program.below(folder).display().to_string();
    if metadata.wants_checker == Some(false) {
        found.drain(..).for_each(|it| gaps.refuse(format!("{}, though `validation` is not custom", below(&it))));
    }
    let location = match &found[..] {
        [] if metadata.wants_checker == Some(true) || metadata.is_interactive || metadata.passes > 1 => {
            let error = Error::bad_input("the package needs an output validator, and has none").at(folder);
            return Err(error.fix("put it in output_validator/, or in output_validators/ for the legacy format"));
        }
        [] => return Ok(Checker::KattisDefault),
        [only] => only,
        [first, ..] => {
            gaps.refuse("more than one output validator");
            first
        }
    };
    Ok(Checker::External(Box::new(ExternalChecker {
        program: read("output validator", location, metadata)?,
        convention: if metadata.is_interactive { Convention::Interactive } else { Convention::Kattis },
        full_score: Points::whole(1),
        passes: metadata.passes,
    })))
}

/// Each with the name that settings know it by.
pub fn input_validators(
    folder: &Location,
    metadata: &Metadata,
    gaps: &mut Gaps,
) -> Result<Vec<(String, InputValidator)>> {
    let mut validators = Vec::new();
    for parent in ["input_validators", "input_format_validators"] {
        for location in programs_in(folder, parent, gaps)? {
            let role = Role::Program(read("input validator", &location, metadata)?);
            let validator = InputValidator { accepts: &[42], ..InputValidator::new(role) };
            validators.push((location.name(), validator));
        }
    }
    Ok(validators)
}
