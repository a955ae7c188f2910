//! A package's validators.

use super::gaps::Gaps;
use super::metadata::Metadata;
use crate::files::{Location, extension};
use crate::model::{Error, Points, Result};
use crate::problem::checker::{Checker, Convention, ExternalChecker};
use crate::problem::program::{InputValidator, ProgramSource, Role};

/// Why we cannot run this program, if we cannot.
fn obstacle(program: &Location) -> Option<&'static str> {
    match extension(program.path()).as_str() {
        "ctd" => Some("Checktestdata"),
        "viva" => Some("VIVA"),
        _ if ["build", "run"].iter().any(|script| program.join(script).exists()) => Some("a build or run script"),
        _ => None,
    }
}

fn is_header(file: &Location) -> bool {
    matches!(extension(file.path()).as_str(), "h" | "hpp")
}

pub fn checker(folder: &Location, metadata: &Metadata, gaps: &mut Gaps) -> Result<Checker> {
    let mut found = folder.join("output_validators").children()?;
    found.retain(|file| !is_header(file));
    found.extend(Some(folder.join("output_validator")).filter(Location::is_folder));
    let below = |program: &Location| program.below(folder).display().to_string();
    if metadata.wants_checker == Some(false) {
        found.drain(..).for_each(|program| gaps.note(format!("{} (`validation` is not custom)", below(&program))));
    }
    let location = match &found[..] {
        [] if metadata.wants_checker == Some(true) || metadata.is_interactive => {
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
    obstacle(location).inspect(|why| gaps.refuse(format!("{} ({why})", below(location))));
    Ok(Checker::External(Box::new(ExternalChecker {
        program: ProgramSource::read("output validator", location, metadata.program_limits)?,
        convention: if metadata.is_interactive { Convention::Interactive } else { Convention::Kattis },
        full_score: Points::whole(1),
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
        for location in folder.join(parent).children()?.into_iter().filter(|file| !is_header(file)) {
            if let Some(why) = obstacle(&location) {
                gaps.note(format!("{parent}/{} ({why})", location.name()));
                continue;
            }
            let program = ProgramSource::read("input validator", &location, metadata.program_limits)?;
            let validator =
                InputValidator { role: Role::Program(program), accepts: &[42], arguments: Default::default() };
            validators.push((location.name(), validator));
        }
    }
    Ok(validators)
}
