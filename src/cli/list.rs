//! `judge list`.

use super::output::{self, Exit};
use crate::model::Result;
use crate::model::text::printable;
use crate::problem::{self, Problem};

pub fn run() -> Result<Exit> {
    let default = problem::find(None, None).ok().map(|place| place.folder.name());
    let places = problem::all_visible();
    let width = places.iter().map(|place| place.folder.name().chars().count()).max().unwrap_or(0);
    let mut exit = Exit::Success;
    for place in places {
        // One broken problem should not hide the others.
        match Problem::load(place) {
            Ok(problem) => {
                let mark = if default.as_ref() == Some(&problem.id) { ", the default" } else { "" };
                let kind = match (&problem.signature, problem.checker.is_interactive()) {
                    (Some(_), _) => "function",
                    (_, true) => "interactive",
                    _ => "stdin",
                };
                let line =
                    format!("{:width$}  {kind:11}  {} ({}{mark})\n", problem.id, problem.title, problem.source());
                output::print(printable(&line).as_bytes())?;
            }
            Err(error) => {
                output::error(&error);
                exit = Exit::BadInput;
            }
        }
    }
    Ok(exit)
}
