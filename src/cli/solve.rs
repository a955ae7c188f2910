//! `judge solve`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::common::{AgainstFlag, ProblemFlag, SandboxFlag, read_stdin};
use super::output::{self, Exit};
use crate::files::Location;
use crate::files::encoding::decode_any;
use crate::model::text::printable;
use crate::model::{Cancel, Error, Input, Result};
use crate::problem::Problem;
use crate::sandbox::signals::cancel_on_interrupt;

#[derive(Args)]
#[command(after_help = "Examples:
  judge solve board.txt --explain
  judge solve input.txt -p statement.md --against slow.py
  echo '1 0 0 3  2 0 0 0  0 0 0 2  3 0 1 0  1 0' | judge solve")]
pub struct Arguments {
    /// One input, as a program would read it [default: stdin]
    file: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlag,
    #[command(flatten)]
    against: AgainstFlag,
    /// Also show how the answer is reached
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    let (_, problem) = arguments.against.problems(&arguments.problem)?;
    let jury = arguments.sandbox.engine(None, Vec::from_iter(arguments.against.against.clone())).jury(&problem);
    let solver = jury.solver()?;
    let file = arguments.file.as_deref().filter(|path| *path != Path::new("-"));
    let bytes = file.map_or_else(read_stdin, |path| Location::Disk(path.to_owned()).read())?;
    // Only now, so that Ctrl-C still ends a wait for the terminal.
    cancel_on_interrupt(cancel);
    let in_input = |error: Error| problem.say_if_assumed(error.at(file.unwrap_or(Path::new("stdin")).display()));
    let input = parse(bytes, &problem).map_err(in_input)?;
    jury.validate(&input, "", cancel).flatten().map_err(in_input)?;

    output::print(&jury.cached_answer(&input, cancel).map_err(in_input)?.to_stdout(problem.signature.as_ref()))?;
    if arguments.explain {
        let explanation = match solver.builtin() {
            Some(builtin) => Some(builtin.walk_through(&input)?),
            None => jury.explain(&input, cancel)?.map(|explanation| explanation.text),
        };
        match explanation {
            Some(explanation) => output::print(format!("\n{}\n", printable(explanation.trim_end())).as_bytes())?,
            None => output::warn(&"this problem's solver gives no explanation"),
        }
    }
    Ok(Exit::Success)
}

fn parse(bytes: Vec<u8>, problem: &Problem) -> Result<Input> {
    Ok(match &problem.signature {
        None => Input::Text(bytes),
        Some(signature) => {
            let fix = match signature.is_script {
                true => "give one call on each line, such as `push(7)`".into(),
                false => {
                    format!("give the arguments of `{signature}` in order, as plain values with spaces between them")
                }
            };
            Input::from_stdin(decode_any(&bytes).into(), Some(signature))
                .map_err(|cause| Error::bad_input(cause).fix(fix))?
        }
    })
}
