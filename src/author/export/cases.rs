//! A suite's cases as the text that a program reads and prints.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::author::public::Workspace;
use crate::files::Location;
use crate::grade::Suite;
use crate::model::{Cancel, Error, Result};
use crate::problem::{Case, ListedCase, Problem};

#[derive(Default)]
pub struct Export {
    pub files: Workspace,
    /// How it differs from the problem.
    pub notes: Vec<String>,
}

impl Export {
    pub fn add(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), bytes.into());
    }

    /// Adds `STEM.in` and `STEM.ans`.
    pub fn add_case(&mut self, stem: &Path, suite: &Suite, case: &Case) -> Result<()> {
        let (signature, long) = (suite.jury().signature(), case.long_answer.as_ref());
        let answer =
            long.map_or_else(|| Ok(case.expected.to_stdout(signature)), |it| Location::Disk(it.path.clone()).read());
        self.add(format!("{}.in", stem.display()), case.input.to_stdin(signature));
        self.add(format!("{}.ans", stem.display()), answer?);
        Ok(())
    }
}

/// Fails for a case that needs more than an input and an answer.
pub fn load(suite: &Suite, listed: &ListedCase, cancel: &Cancel) -> Result<Case> {
    cancel.check()?;
    if listed.invocation.is_some() {
        let cause = "it has arguments, files, an exit code or a pattern, and this format holds only input and output";
        return Err(Error::bad_input(cause)
            .at(listed.place())
            .fix("use --to public, or remove such cases from a copy"));
    }
    suite.jury().load_case(listed, cancel)
}

pub fn require_inputs(suite: &Suite) -> Result<()> {
    suite.usable()?;
    suite
        .problem()
        .require_inputs("another judge")
        .map_err(|error| error.fix("use --to public, which keeps unit tests"))
}

/// A name that every judge and file system takes.
pub fn file_name(name: &str) -> String {
    let plain = deunicode::deunicode(name).replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
    let plain: String = plain.trim_matches(['-', '_']).chars().take(100).collect();
    if plain.is_empty() { "case".into() } else { plain }
}

/// Numbers any name that it has given before, in any letter case.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    pub fn unique(&mut self, name: String) -> String {
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        [name.clone()].into_iter().chain(numbered).find(|name| self.0.insert(name.to_lowercase())).unwrap_or(name)
    }
}

pub fn cannot_express(problem: &Problem, what: &str) -> Error {
    let error = Error::bad_input(format!("a Kattis package cannot express {what}")).at(&problem.file);
    error.fix("use --to in-out or --to public, or remove that from a copy of the problem")
}
