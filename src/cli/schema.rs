//! `judge schema`.

use clap::{Args, ValueEnum};

use super::{Exit, output};
use crate::model::Result;

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// A problem.yaml
    Problem,
    /// A case file
    Cases,
    /// The JSON report of `judge run`
    Run,
    /// The JSON report of `judge stress`
    Stress,
    /// The JSON report of `judge grade`
    Class,
}

#[derive(Args)]
#[command(after_help = "Examples:
  judge schema problem > problem.schema.json
  judge schema run")]
pub struct Arguments {
    /// The kind of file
    #[arg(value_enum)]
    kind: Kind,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let schema = match arguments.kind {
        Kind::Problem => include_str!("../../schemas/problem.json"),
        Kind::Cases => include_str!("../../schemas/cases.json"),
        Kind::Run => include_str!("../../schemas/run.json"),
        Kind::Stress => include_str!("../../schemas/stress.json"),
        Kind::Class => include_str!("../../schemas/class.json"),
    };
    output::print(schema.as_bytes()).map(|()| Exit::Success)
}
