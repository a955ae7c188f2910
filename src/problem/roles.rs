//! What the `solver:`, `generator:` and like keys of a problem.yaml name.

use std::sync::Arc;
use std::time::Duration;

use super::manifest::{CheckerSetting, Manifest};
use crate::builtin::{self, Builtin};
use crate::check::{Checker, Comparer, Convention, ExternalChecker};
use crate::files::Location;
use crate::files::yaml::{Fault, Node};
use crate::model::text::suggest;
use crate::model::{ByteSize, Limits, Points, Result, Signature};
use crate::role::{RoleProgram, Workshop};

pub enum Role {
    Builtin(Builtin),
    Program(Box<RoleProgram>),
}

pub struct Roles<'a> {
    pub root: &'a Node,
    pub file: &'a Location,
    pub signature: Option<&'a Signature>,
    pub workshop: &'a Arc<Workshop>,
    pub limits: Limits,
}

/// For a problem's own programs, given the longest time that a submission gets.
pub fn usual_limits(longest: Duration) -> Limits {
    Limits { cpu: Duration::from_secs(30).max(longest * 3), output: ByteSize::mib(256), ..Limits::COMPILE }
}

impl Roles<'_> {
    pub fn get(&self, key: &str) -> Result<Option<Role>> {
        let Some(node) = self.root.get(key) else { return Ok(None) };
        match node.text().map_err(|fault| fault.in_file(self.file))? {
            written if written.starts_with("builtin:") => {
                self.builtin(node, key).map(Role::Builtin).map_err(|fault| fault.in_file(self.file))
            }
            _ => self.program(node, key).map(|program| Role::Program(program.into())),
        }
        .map(Some)
    }

    pub fn checker(&self, manifest: &Manifest) -> Result<Checker> {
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
        Ok(Checker::External(Box::new(ExternalChecker { program, convention, full_score })))
    }

    /// The file or folder that `node` names, from the problem's folder.
    pub fn program(&self, node: &Node, role: &str) -> Result<RoleProgram> {
        let written = node.text().map_err(|fault| fault.in_file(self.file))?;
        let location = self.file.sibling(written);
        if written.trim().is_empty() || !location.exists() {
            let fault = node.fault(format!("the {role} `{written}` does not exist"));
            return Err(fault.fix("name a file by its path from the problem's folder").in_file(self.file));
        }
        RoleProgram::new(role, &location, self.workshop, self.limits)
    }

    fn builtin(&self, node: &Node, key: &str) -> Result<Builtin, Fault> {
        let (written, all) = (node.text()?, builtin::all());
        let names: Vec<_> = all.iter().map(|builtin| format!("builtin:{}", builtin.name)).collect();
        let Some(index) = names.iter().position(|name| name == written) else {
            let fault = node.fault(format!("`{written}` is not a built-in {key}"));
            return Err(fault.fix(suggest(written, names.iter().map(String::as_str))));
        };
        let kinds =
            |s: &Signature| s.parameters.iter().map(|p| &p.kind).chain([&s.returns]).cloned().collect::<Vec<_>>();
        let needed = all[index].signature;
        if self.signature.map(kinds) != needed.parse().ok().as_ref().map(kinds) {
            let fault = node.fault(format!("`{written}` works on other types than this problem's signature has"));
            return Err(fault.fix(format!("write `signature: \"{needed}\"`")));
        }
        Ok(all[index].clone())
    }
}
