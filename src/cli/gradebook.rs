//! The flags of `judge grade` that tie a class to a course service's files.

use std::path::PathBuf;

use clap::Args;

use crate::model::{Points, Score};

fn more_than_zero(text: &str) -> Result<Score, String> {
    let points = text.parse::<Points>().ok().map(|points| points.rounded());
    points.filter(|points| *points > Score::default()).ok_or_else(|| "give a number of points, like 10 or 12.5".into())
}

#[derive(Args)]
pub struct GradebookFlags {
    /// A service's export or a spreadsheet to join to the work, for names, ids and teams. A gradebook is filled in
    #[arg(long, value_name = "FILE", help_heading = "Students")]
    pub roster: Vec<PathBuf>,
    /// Scale the gradebooks to this many points [default: the roster's own maximum, or else full marks]
    #[arg(long, value_name = "N", value_parser = more_than_zero, help_heading = "Report")]
    pub out_of: Option<Score>,
}
