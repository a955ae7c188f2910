//! `judge report`.

use std::path::PathBuf;

use clap::Args;

use super::class_output::ClassOutput;
use super::class_results::{open_work_folder, write_and_list_changes};
use super::output::Exit;
use super::output::{Destination, ReportFiles};
use crate::class::merge::{Document, merge};
use crate::model::gradebook::Service;
use crate::model::{Error, Result};
use crate::report::{Format, Formats};

#[derive(Args)]
#[command(after_help = "Examples:
  judge report run.json --redact -o feedback.html
  judge report shard-*/class.json --out results
  judge report results/class.json --format canvas")]
pub struct Arguments {
    /// Saved JSON reports of runs, classes or shards. Several are merged into one class
    #[arg(required = true, value_name = "FILE.json")]
    files: Vec<PathBuf>,
    /// What stdout gets: any format of `run` for one run, and any of `grade` for a class
    #[arg(long, value_name = "NAME", default_value = "text")]
    format: String,
    /// Also write that format to a file; a bare path picks the format by its extension
    #[arg(short, long, value_name = "NAME=PATH")]
    output: Vec<String>,
    /// Write the folder of class results, as `grade --out` does
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// The student's view: hidden cases show only their name, verdict and points
    #[arg(long)]
    redact: bool,
    /// The title of the gradebook's column, in place of the saved one
    #[arg(long, value_name = "TITLE")]
    assignment: Option<String>,
}

impl Arguments {
    /// Which formats there are depends on what the files hold, so these are parsed late.
    fn formats<F: Formats>(&self) -> Result<(F, Vec<Destination<F>>)> {
        let format = F::named(&self.format).map_err(|cause| Error::bad_input(cause).at("--format"))?;
        let others = self.output.iter().map(|text| text.parse()).collect::<Result<_, String>>();
        Ok((format, others.map_err(|cause| Error::bad_input(cause).at("--output"))?))
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let read = |path: &PathBuf| Ok((path.clone(), Document::read(path)?));
    let documents = arguments.files.iter().map(read).collect::<Result<Vec<_>>>()?;
    let for_class = arguments.formats();
    if let ([(_, Document::Run(report))], None) = (&documents[..], &arguments.out) {
        match arguments.formats::<Format>() {
            Ok((format, others)) => {
                ReportFiles::open(&others)?.write_and_print(report, format, arguments.redact)?;
                return Ok(if report.score.is_some() { Exit::Success } else { Exit::CannotJudge });
            }
            Err(error) if for_class.is_err() => return Err(error),
            // A gradebook of one.
            Err(_) => {}
        }
    }
    let (format, others) = for_class?;
    let (mut results, origins) = merge(documents, arguments.redact)?;
    let header = &results.class.header;
    let has_column = header.gradebook.sheets.iter().any(|sheet| sheet.service != Service::Moodle);
    if has_column && arguments.assignment.as_ref().is_some_and(|title| *title != header.assignment) {
        return Err(Error::bad_input("these results already fill a column of the service's own gradebook")
            .at("--assignment")
            .fix("give it to `judge grade`, which will not run unchanged work again"));
    }
    let class_output = ClassOutput::open(format, &others, arguments.out.as_deref())?;
    if let Some(work) = open_work_folder(arguments.out.as_deref())? {
        results.class.rows.iter().try_for_each(|(id, row)| work.copy_from(&origins[id], &row.student))?;
    }
    if let Some(title) = &arguments.assignment {
        results.class.header.assignment = title.clone();
    }
    write_and_list_changes(&class_output, &results, arguments.out.as_ref().map(|out| out.join("class.json")).as_deref())
}
