//! `judge verify`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::common::{JobsFlag, ProblemFlag, SandboxFlag};
use super::output::{self, Exit};
use super::progress::Progress;
use crate::author::verify;
use crate::model::{Cancel, Error, Result};
use crate::report::verification;
use crate::sandbox::signals::cancel_on_interrupt;

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Args)]
#[command(after_help = "Examples:
  judge verify
  judge verify -p path/to/kattis-package --format json")]
pub struct Arguments {
    /// The problem, as for -p
    #[arg(conflicts_with = "problem")]
    id: Option<String>,
    #[command(flatten)]
    problem: ProblemFlag,
    /// Use these case files or folders in place of the problem's own
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    #[command(flatten)]
    jobs: JobsFlag,
    /// What stdout gets
    #[arg(long, value_enum, default_value_t, value_name = "NAME")]
    format: Format,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    cancel_on_interrupt(cancel);
    let homework =
        ProblemFlag { problem: arguments.id.clone().or(arguments.problem.problem.clone()) }.homework(None)?;
    if homework.assignment().is_some() && (matches!(arguments.format, Format::Json) || !arguments.cases.is_empty()) {
        let error = Error::bad_input("--format json and --cases are for one problem, and this is an assignment");
        return Err(error.fix("name one of its problems with -p ID"));
    }
    let (engine, mut holds) = (arguments.sandbox.engine(arguments.jobs.jobs, Vec::new()), true);
    for (place, problem) in homework.problems().iter().enumerate() {
        engine.start(problem)?;
        let progress = Progress::new();
        let found = verify(&engine, problem, &arguments.cases, cancel, &|step| progress.begin(step), &|event| {
            progress.show(event)
        })?;
        drop(progress);
        cancel.check()?;
        holds &= found.holds;
        match arguments.format {
            Format::Text => output::print_styled(&("\n".repeat(place.min(1)) + &verification::render(&found)))?,
            Format::Json => {
                let json =
                    serde_json::to_string_pretty(&found).map_err(|error| Error::cannot_judge(error.to_string()))?;
                output::print(format!("{json}\n").as_bytes())?;
            }
        }
    }
    Ok(if holds { Exit::Success } else { Exit::SubmissionFailed })
}
