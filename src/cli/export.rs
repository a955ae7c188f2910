//! `judge export`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::common::{ProblemFlag, SandboxFlag};
use super::homework::Homework;
use super::output::{self, Exit};
use super::suite_copy;
use crate::author::export;
use crate::engine::{Engine, Preparation};
use crate::model::text::count;
use crate::model::{Cancel, Error, Result};
use crate::problem::Checker;
use crate::sandbox::signals::cancel_on_interrupt;
use crate::setup::{self, NewFile};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    /// A Kattis problem package
    Kattis,
    /// Plain .in and .ans files, hidden cases included
    InOut,
    /// A workspace for students, with no solver, known submission or hidden case
    Public,
}

#[derive(Args)]
#[command(after_help = "Examples:
  judge export --to kattis --out cards
  judge export -p exam-rooms --to in-out --out data
  judge export -p hw1.yaml --to public --out handout")]
pub struct Arguments {
    /// The problem or the assignment, as for -p
    #[arg(conflicts_with = "problem")]
    id: Option<String>,
    #[command(flatten)]
    problem: ProblemFlag,
    /// What to write
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Target,
    /// A folder that is new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

/// Kattis takes only these in the name of a package's folder.
fn short_name(name: &str) -> String {
    name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "")
}

/// An assignment's problems each get a folder.
fn for_another_judge(
    arguments: &Arguments,
    homework: &Homework,
    engine: &Engine,
    cancel: &Cancel,
) -> Result<Vec<NewFile>> {
    let (is_kattis, mut files, mut folders) = (arguments.to == Target::Kattis, Vec::new(), Vec::new());
    for problem in homework.problems() {
        // No time limit need be derived, since nothing is graded on this suite.
        let time_limit = Some(problem.limits.cpu);
        let suite = engine
            .prepare_with(problem, &Preparation { cancel: cancel.clone(), time_limit, ..Preparation::default() })?;
        let written = if is_kattis { export::kattis(engine, &suite, cancel)? } else { export::in_out(&suite, cancel)? };
        let folder =
            homework.assignment().map(|_| if is_kattis { short_name(&problem.id) } else { problem.id.clone() });
        if folder.as_ref().is_some_and(|name| name.is_empty() || folders.contains(name)) {
            let error =
                Error::bad_input("its id has no letters and digits of its own, which its package's folder needs");
            return Err(error.at(&problem.place.folder).fix("export it alone"));
        }
        folders.extend(folder.clone());
        suite.warnings().iter().for_each(|warning| output::warn(warning));
        written.notes.iter().for_each(|note| output::note(&format!("{}: {note}", problem.id)));
        files.extend(written.files.into_iter().map(|(path, bytes)| NewFile {
            is_executable: path.starts_with("output_validators") && bytes.starts_with(b"#!"),
            path: Path::new(folder.as_deref().unwrap_or_default()).join(path),
            bytes,
        }));
    }
    let name = arguments.out.file_name().unwrap_or_default().to_string_lossy();
    if is_kattis && homework.assignment().is_none() && short_name(&name) != name {
        output::warn(&format!("Kattis takes only a-z and 0-9 in a package's name, so rename the folder `{name}`"));
    }
    Ok(files)
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    cancel_on_interrupt(cancel);
    let out = &arguments.out;
    // Files from an earlier export would pass for part of this one.
    if out.symlink_metadata().is_ok() && !out.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Error::bad_input("it already exists and is not an empty folder, so nothing was written")
            .at(out.display())
            .fix("move it away, or choose another folder with --out"));
    }
    let flag = ProblemFlag { problem: arguments.id.clone().or(arguments.problem.problem.clone()) };
    let (homework, engine) = (flag.homework(None)?, arguments.sandbox.engine(None, Vec::new()));
    let files = if arguments.to == Target::Public {
        for problem in homework.problems().iter().filter(|problem| matches!(problem.checker, Checker::External(_))) {
            output::note(&format!("{}: its checker is needed to grade, so students can read it", problem.id));
        }
        let with_fix = |error: Error| {
            if error.fix.is_some() { error } else { error.fix("give students the page of `judge show` instead") }
        };
        suite_copy::public(&homework, &engine, cancel).map_err(with_fix)?.files
    } else {
        for_another_judge(arguments, &homework, &engine, cancel)?
    };
    cancel.check()?;
    setup::write_new(out, &files)?;
    output::print(format!("Wrote {} to {}\n", count(files.len(), "file"), out.display()).as_bytes())?;
    Ok(Exit::Success)
}
