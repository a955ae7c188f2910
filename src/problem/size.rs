//! How large a suite may be.

use crate::files::yaml::{Fault, Node};
use crate::model::Error;

pub const MOST_CASES: usize = 100_000;
pub const MOST_GROUPS: usize = 10_000;
const LONGEST_NAME: usize = 1000;

pub fn too_many_cases() -> Error {
    Error::bad_input(format!("there are more than {MOST_CASES} cases"))
        .fix("keep fewer; `judge stress` tries any number of inputs without storing them")
}

pub fn too_many_groups() -> Error {
    Error::bad_input(format!("there are more than {MOST_GROUPS} groups")).fix("put more cases in each")
}

/// The name of a case or a group, which is copied into every message and report about it.
pub fn check_name(node: &Node) -> Result<String, Fault> {
    match node.text()? {
        name if name.len() <= LONGEST_NAME => Ok(name.to_owned()),
        _ => Err(node.fault(format!("this name is longer than {LONGEST_NAME} bytes")).fix("shorten it")),
    }
}
