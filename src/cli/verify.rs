//! `judge verify`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::common::{ProblemFlag, SandboxFlag, at_least_one};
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
    /// Cases to run at once [default: the usable cores]
    #[arg(short, long, value_name = "N", value_parser = at_least_one)]
    jobs: Option<usize>,
    /// What stdout gets
    #[arg(long, value_enum, default_value_t, value_name = "NAME")]
    format: Format,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    cancel_on_interrupt(cancel);
    let problem = arguments.problem.load_or(arguments.id.as_deref())?;
    let (engine, progress) = (arguments.sandbox.engine(arguments.jobs, Vec::new()), Progress::new());
    engine.start(&problem)?;
    let found = verify(&engine, &problem, &arguments.cases, cancel, &|step| progress.begin(step), &|event| {
        progress.show(event)
    })?;
    drop(progress);
    cancel.check()?;

    match arguments.format {
        Format::Text => output::print_styled(&verification::render(&found))?,
        Format::Json => {
            let json = serde_json::to_string_pretty(&found).map_err(|error| Error::cannot_judge(error.to_string()))?;
            output::print(format!("{json}\n").as_bytes())?;
        }
    }
    Ok(if found.holds { Exit::Success } else { Exit::SubmissionFailed })
}
