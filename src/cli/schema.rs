//! `judge schema`.

use clap::{Args, ValueEnum};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use super::output::{self, Exit};
use crate::model::Result;
use crate::model::assignment::ASSIGNMENT_SCHEMA;
use crate::model::class::{CLASS_SCHEMA, Header, Student};
use crate::model::report::Report;
use crate::model::stress::StressReport;
use crate::model::suite::SuiteReport;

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
    /// The JSON report of `judge gen --suite`
    Suite,
    /// The JSON report of `judge grade`
    Class,
    /// The JSON report of `judge grade` or `judge run` on an assignment
    Assignment,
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

/// The results of a class. Later releases may add fields.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "the report itself is written a student at a time")]
struct ClassReport {
    #[serde(flatten)]
    header: Header,
    /// Sorted by id.
    students: Vec<Student>,
}

fn schema_of<T: JsonSchema>(command: &str) -> String {
    let mut schema = SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>();
    schema.insert("title".into(), format!("The report of judge {command}").into());
    format!("{:#}\n", schema.as_value())
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let schema = match arguments.kind {
        Kind::Problem => include_str!("../../schemas/problem.json").into(),
        Kind::Cases => include_str!("../../schemas/cases.json").into(),
        Kind::Run => schema_of::<Report>("run"),
        Kind::Stress => schema_of::<StressReport>("stress"),
        Kind::Suite => schema_of::<SuiteReport>("gen --suite"),
        Kind::Class => schema_of::<ClassReport>("grade"),
        Kind::Assignment => schema_of::<ClassReport>("grade on an assignment").replace(CLASS_SCHEMA, ASSIGNMENT_SCHEMA),
    };
    output::print(schema.as_bytes()).map(|()| Exit::Success)
}
