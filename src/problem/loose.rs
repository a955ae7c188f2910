//! A problem that has no folder: a statement, a folder of samples, or a reference to compare with.

use std::path::Path;

use super::checker::Checker;
use super::definition::Problem;
use super::load::usual_limits;
use super::place::Place;
use super::program::{ProgramSource, Role};
use super::workspace;
use crate::check::Comparer;
use crate::files::Location;
use crate::model::{Limits, Result};

impl Problem {
    /// A problem with the usual limits and checker, and as yet no signature, case or program.
    ///
    /// `origin` is the file or folder that it comes from, and names it. The nearest workspace's languages apply,
    /// unless that workspace is inside the `submitted` folder.
    pub(crate) fn loose(origin: &Path, submitted: Option<&Path>) -> Self {
        let place = Place::loose(origin, workspace::root(submitted));
        Self {
            id: place.folder.stem(),
            title: place.folder.to_string(),
            statement: None,
            file: place.folder.clone(),
            place,
            signature: None,
            prelude: false,
            style: None,
            limits: Limits::default(),
            has_time_allowance: true,
            timing: Default::default(),
            max_consecutive_timeouts: None,
            give_up_after: None,
            groups: Vec::new(),
            cases: Some(Vec::new()),
            coursework: Default::default(),
            checker: Checker::Builtin(Comparer::Tokens),
            checking: Default::default(),
            solver: None,
            generator: None,
            explainer: None,
            validators: Vec::new(),
            constraints: None,
            validates_before_grading: true,
            is_package: false,
            verify_rules: Default::default(),
            statement_file: None,
            stand_ins: Vec::new(),
            grading: None,
            constants: Default::default(),
            warnings: Vec::new(),
            notes: Vec::new(),
            mismatch_doubt: None,
            counts_stderr: false,
        }
    }

    /// Reads a program that the command line gives for a `role`, such as "generator".
    pub(crate) fn given_program(&self, role: &str, path: &Path) -> Result<Role> {
        ProgramSource::read(role, &Location::Disk(path.to_owned()), usual_limits(self.limits.cpu)).map(Role::Program)
    }
}
