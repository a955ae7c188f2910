//! Loads a problem from its folder.

use std::time::Duration;

use super::checker::{Checker, Convention, ExternalChecker};
use super::coursework::Coursework;
use super::definition::Problem;
use super::manifest::{CheckerSetting, Manifest};
use super::place::Place;
use super::program::{InputValidator, ProgramSource, Role};
use super::{constraints, kattis, workspace};
use crate::builtin::{self, Builtin};
use crate::check::Comparer;
use crate::files::Location;
use crate::files::encoding::decode_any;
use crate::files::yaml::{self, Fault, Node};
use crate::model::text::suggest;
use crate::model::{Answer, ByteSize, Digest, Error, Input, Limits, Points, Result, Signature};

impl Problem {
    /// Loads the problem that `judge run -p NAME` would: an id, a path or `builtin:ID`, or with `None` the default.
    pub fn find(name: Option<&str>) -> Result<Self> {
        Self::load(workspace::find(name, None)?)
    }

    pub(crate) fn load(place: Place) -> Result<Self> {
        let file = place.manifest()?;
        if kattis::is_package(&file)? {
            return kattis::load(place, file);
        }
        let root = yaml::read_document(&file)?;
        let mut manifest = Manifest::parse(&root).map_err(|fault| fault.in_file(&file))?;
        let constraints = constraints::load(&root, &mut manifest, &file)?;
        let limits = manifest.limits.over(Limits::default());
        let slowest = manifest.groups.iter().filter_map(|group| group.time).fold(limits.cpu, |a, b| a.max(b.0));
        let program_limits = manifest.program_limits.over(usual_limits(slowest));
        let roles = Roles { root: &root, file: &file, signature: manifest.signature.as_ref(), limits: program_limits };
        let (mut solver, generator, validator) =
            (roles.get("solver")?, roles.get("generator")?, roles.get("validator")?);
        let mut coursework = Coursework::load(&root, &file)?;
        if let Some(Role::Program(source)) = &mut solver {
            // Its answers depend on the files that it is built with.
            if !coursework.provide.is_empty() || coursework.entry.is_some() {
                let mut digest = Digest::of(&source.fingerprint);
                coursework.add_to(&mut digest);
                source.fingerprint = digest.finish();
            }
            if let Some(tests) = &mut coursework.tests {
                (tests.reference, solver) = (Some(source.clone()), None);
            }
        }
        let (checker, checking) = match roles.checker(&manifest)? {
            Checker::Builtin(comparer) if manifest.ignore_case => Checker::ignoring_case(comparer),
            checker => (checker, Default::default()),
        };
        Self {
            coursework,
            id: place.folder.name(),
            statement: place.folder.join("statement.md").read().ok().map(|bytes| decode_any(&bytes)),
            style: manifest.style.forced(),
            limits,
            has_time_allowance: true,
            timing: Default::default(),
            cases: None,
            explainer: roles.get("explainer")?.or(solver.as_ref().and_then(Role::builtin).map(Role::Builtin)),
            checker,
            checking,
            solver,
            generator,
            validators: validator.into_iter().map(InputValidator::new).collect(),
            constraints,
            validates_before_grading: true,
            is_package: false,
            verify_rules: Default::default(),
            statement_file: None,
            stand_ins: Vec::new(),
            grading: None,
            constants: Default::default(),
            warnings: Vec::new(),
            notes: manifest.notes,
            mismatch_doubt: manifest.mismatch_note,
            counts_stderr: false,
            title: manifest.title,
            signature: manifest.signature,
            prelude: manifest.prelude,
            max_consecutive_timeouts: manifest.max_consecutive_timeouts,
            give_up_after: manifest.give_up_after,
            groups: manifest.groups,
            place,
            file,
        }
        .awaiting_tests()
    }

    /// Only running their framework tells which unit tests there are. Until then, each group has one case in their
    /// place, which is what a report shows if that fails.
    fn awaiting_tests(mut self) -> Result<Self> {
        let Some(tests) = self.coursework.tests.clone() else { return Ok(self) };
        let is_among_tests = |file: &Location| file.path().starts_with(tests.location.path());
        if let Some(file) = self.place.cases.files_below()?.iter().find(|file| file.is_yaml() && !is_among_tests(file))
        {
            return Err(Error::bad_input(format!("the problem has unit tests, and also the cases of {file}"))
                .at(&tests.origin)
                .fix("remove that file; to grade on both, make two problems and put them in one assignment"));
        }
        let groups: Vec<String> = self.groups.iter().map(|group| group.name.clone()).collect();
        for name in if groups.is_empty() { vec!["tests".into()] } else { groups } {
            self.hold_case(
                &name,
                name.clone(),
                tests.origin.clone(),
                Input::Text(name.clone().into()),
                Answer::Unknown,
            );
        }
        Ok(self)
    }
}

/// Reads what the `solver:`, `generator:` and like keys name.
struct Roles<'a> {
    root: &'a Node,
    file: &'a Location,
    signature: Option<&'a Signature>,
    limits: Limits,
}

/// For a problem's own programs, given the longest time that a submission gets.
pub(super) fn usual_limits(longest: Duration) -> Limits {
    Limits { cpu: Duration::from_secs(30).max(longest * 3), output: ByteSize::mib(256), ..Limits::COMPILE }
}

impl Roles<'_> {
    fn get(&self, key: &str) -> Result<Option<Role>> {
        let Some(node) = self.root.get(key) else { return Ok(None) };
        match node.text().map_err(|fault| fault.in_file(self.file))? {
            written if written.starts_with("builtin:") => {
                self.builtin(node, key).map(Role::Builtin).map_err(|fault| fault.in_file(self.file))
            }
            _ => self.program(node, key).map(Role::Program),
        }
        .map(Some)
    }

    fn checker(&self, manifest: &Manifest) -> Result<Checker> {
        let (convention, role) = match manifest.checker {
            CheckerSetting::Tokens => return Ok(Checker::Builtin(Comparer::Tokens)),
            CheckerSetting::Lines => return Ok(Checker::Builtin(Comparer::Lines)),
            CheckerSetting::Exact => return Ok(Checker::Builtin(Comparer::Exact)),
            CheckerSetting::Float(tolerance) => return Ok(Checker::Builtin(Comparer::Float(tolerance))),
            CheckerSetting::Unordered => return Ok(Checker::Builtin(Comparer::Unordered)),
            CheckerSetting::UnorderedDeep => return Ok(Checker::Builtin(Comparer::UnorderedDeep)),
            CheckerSetting::Testlib(_) => (Convention::Testlib, "checker"),
            CheckerSetting::Kattis(_) => (Convention::Kattis, "checker"),
            CheckerSetting::Interactive(_) => (Convention::Interactive, "interactor"),
        };
        let setting = self.root.get("checker").and_then(|node| node.entries().ok()?.first());
        let program = self.program(setting.map_or(self.root, |(_, file)| file), role)?;
        let full_score = manifest.checker_full_score.clone().unwrap_or(Points::whole(1));
        Ok(Checker::External(Box::new(ExternalChecker { program, convention, full_score, passes: 1 })))
    }

    /// The file or folder that `node` names, from the problem's folder.
    fn program(&self, node: &Node, role: &str) -> Result<ProgramSource> {
        let written = node.text().map_err(|fault| fault.in_file(self.file))?;
        let location = self.file.sibling(written);
        if written.trim().is_empty() || !location.exists() {
            let fault = node.fault(format!("the {role} `{written}` does not exist"));
            return Err(fault.fix("name a file by its path from the problem's folder").in_file(self.file));
        }
        ProgramSource::read(role, &location, self.limits)
    }

    fn builtin(&self, node: &Node, key: &str) -> Result<&'static dyn Builtin, Fault> {
        let (written, all) = (node.text()?, builtin::ALL);
        let names: Vec<_> = all.iter().map(|builtin| format!("builtin:{}", builtin.name())).collect();
        let Some(index) = names.iter().position(|name| name == written) else {
            let fault = node.fault(format!("`{written}` is not a built-in {key}"));
            return Err(fault.fix(suggest(written, names.iter().map(String::as_str))));
        };
        let kinds =
            |it: &Signature| (it.is_plain(), Vec::from_iter(it.first().kinds().chain([&it.first().returns]).cloned()));
        let needed = all[index].signature();
        if self.signature.map(kinds) != needed.parse().ok().as_ref().map(kinds) {
            let fault = node.fault(format!("`{written}` works on other types than this problem's signature has"));
            return Err(fault.fix(format!("write `signature: \"{needed}\"`")));
        }
        Ok(all[index])
    }
}
