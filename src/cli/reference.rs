//! The flags that give `judge stress` the programs that a problem would otherwise supply.

use std::path::PathBuf;

use clap::Args;

use super::assuming::Assuming;
use crate::model::{Cancel, Error, Result};
use crate::problem::{InputValidator, Problem};

#[derive(Args)]
pub struct ReferenceFlags {
    /// The solution to compare with, such as a brute force [default: the problem's solver]
    #[arg(long, value_name = "FILE", help_heading = "Reference")]
    against: Option<PathBuf>,
    /// A program that prints one input; its argument is a seed, which it may ignore [default: the problem's, or its constraints]
    #[arg(long, value_name = "FILE", help_heading = "Reference")]
    generator: Option<PathBuf>,
    /// A program that exits with 0 on a valid input, which lets a failing one be shrunk; the problem's own runs too
    #[arg(long, value_name = "FILE", help_heading = "Reference")]
    validator: Option<PathBuf>,
}

impl ReferenceFlags {
    /// The problem whose suite is tried, and the same problem with the given programs in place of its own.
    ///
    /// The suite keeps the programs that it has: its cases were made by them, and may be too large for a brute force.
    pub fn problems(&self, assuming: &Assuming<'_>, cases: &[PathBuf], cancel: &Cancel) -> Result<(Problem, Problem)> {
        let mut own = match (&self.against, &self.generator) {
            (Some(against), Some(_)) if cases.is_empty() => {
                let title = format!("Compared with {}", against.display());
                let loose = Problem { title, ..Problem::loose(against, assuming.submitted) };
                assuming.default_or(loose, |problem| problem.place.is_loose)?
            }
            _ => assuming.for_cases(cases, cancel)?,
        };
        own.require_inputs("a search")?;
        let read = |role, path: &Option<PathBuf>| path.as_ref().map(|path| own.given_program(role, path)).transpose();
        let mut given = own.clone();
        given.solver = read("reference", &self.against)?.or(given.solver);
        given.generator = read("generator", &self.generator)?.or(given.generator);
        given.validators.extend(read("validator", &self.validator)?.map(InputValidator::new));
        let needed =
            [("generator", "--generator", given.can_generate()), ("solver", "--against", given.solver.is_some())];
        if let Some((role, flag, _)) = needed.iter().find(|(.., is_there)| !is_there) {
            let or_key = if own.place.is_loose { String::new() } else { format!(", or name one with `{role}:`") };
            let error = Error { fix: Some(format!("give one with {flag} FILE{or_key}")), ..own.lacks(role) };
            return Err(own.say_if_assumed(error));
        }
        own.solver = own.solver.or_else(|| given.solver.clone());
        Ok((own, given))
    }

    pub fn has_generator(&self) -> bool {
        self.generator.is_some()
    }

    /// No submission may read these.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.against, &self.generator, &self.validator].into_iter().flatten()
    }
}
