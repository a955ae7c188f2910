//! `judge show`.

use clap::Args;

use super::common::ProblemFlag;
use super::{Exit, output};
use crate::model::text::{cut, from_bytes, printable};
use crate::model::{Result, TimeSpan};
use crate::problem::Suite;

const EXAMPLE_BYTES: usize = 2000;

#[derive(Args)]
pub struct Arguments {
    /// The problem, as for -p
    #[arg(conflicts_with = "problem")]
    id: Option<String>,
    #[command(flatten)]
    problem: ProblemFlag,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let problem = ProblemFlag { problem: arguments.id.clone().or(arguments.problem.problem.clone()) }.load(None)?;
    let signature = problem.signature.as_ref();
    let statement = problem.statement().unwrap_or_else(|| format!("# {}", problem.title));
    let mut page = format!("{}\n\n", statement.replace("\r\n", "\n").trim_end());
    page.extend(signature.map(|signature| format!("Signature: {signature}\n")));
    page += &format!("Limits: {}, {}\n", TimeSpan(problem.limits.cpu), problem.limits.memory);
    match Suite::load(&problem, &[]) {
        Ok(suite) => {
            let block = |bytes: Vec<u8>| {
                cut(&from_bytes(&bytes), EXAMPLE_BYTES).lines().map(|line| format!("    {line}\n")).collect::<String>()
            };
            for case in suite.examples.iter().filter(|case| !suite.groups[case.group].hidden) {
                let (input, answer) =
                    (block(case.input.to_stdin(signature)), block(case.expected.to_stdout(signature)));
                page += &format!("\nExample {}\n  input\n{input}  answer\n{answer}", case.name);
            }
        }
        Err(error) => output::warn(&format!("there are no examples to show: {error}")),
    }
    output::print(printable(&page).as_bytes()).map(|()| Exit::Success)
}
