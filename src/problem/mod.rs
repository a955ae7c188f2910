//! Finds, loads and validates problems and their cases.

pub mod case_file;
mod manifest;
mod suite;
mod workspace;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use manifest::Scoring;
pub use suite::{Case, Suite};
pub use workspace::{Place, all_visible, find};

use self::manifest::{GroupSettings, Manifest};
use crate::builtin::{self, Builtin};
use crate::check::Checker;
use crate::files::encoding::decode_any;
use crate::files::{Location, yaml};
use crate::model::text::suggest;
use crate::model::{
    Error, Explainer, Generator, Illustrator, Input, Limits, Result, Signature, Solver, Style, Validator, Validity,
};

pub struct Problem {
    pub id: String,
    pub title: String,
    pub place: Place,
    pub signature: Option<Signature>,
    /// `None` leaves it to detection.
    pub style: Option<Style>,
    pub limits: Limits,
    pub checker: Checker,
    pub max_consecutive_timeouts: Option<u32>,
    pub solver: Option<Arc<dyn Solver>>,
    pub generator: Option<Arc<dyn Generator>>,
    pub validator: Option<Arc<dyn Validator>>,
    pub explainer: Option<Arc<dyn Explainer>>,
    pub illustrator: Option<Arc<dyn Illustrator>>,
    groups: Vec<GroupSettings>,
    file: Location,
}

impl Problem {
    pub fn load(place: Place) -> Result<Self> {
        let file = place.manifest()?;
        let root = yaml::read_document(&file)?;
        let manifest = Manifest::parse(&root).map_err(|fault| fault.in_file(&file))?;
        let role = |key| builtin_role(&root, key, manifest.signature.as_ref()).map_err(|fault| fault.in_file(&file));
        let (solver, generator, validator) = (role("solver")?, role("generator")?, role("validator")?);
        Ok(Self {
            id: place.folder.name(),
            style: manifest.style.forced(),
            limits: manifest.limits.over(Limits::default()),
            title: manifest.title,
            signature: manifest.signature,
            checker: manifest.checker,
            max_consecutive_timeouts: manifest.max_consecutive_timeouts,
            illustrator: validator.as_ref().or(solver.as_ref()).map(|builtin| Arc::clone(&builtin.illustrator)),
            explainer: solver.as_ref().map(|builtin| Arc::clone(&builtin.explainer)),
            solver: solver.map(|builtin| builtin.solver),
            generator: generator.map(|builtin| builtin.generator),
            validator: validator.map(|builtin| builtin.validator),
            groups: manifest.groups,
            place,
            file,
        })
    }

    /// `builtin`, or the problem's folder.
    pub fn source(&self) -> String {
        self.place.folder.on_disk().map_or("builtin".into(), |_| self.place.folder.to_string())
    }

    pub fn statement(&self) -> Option<String> {
        self.place.folder.join("statement.md").read().ok().map(|bytes| decode_any(&bytes))
    }

    /// What no submission may read.
    pub fn secret_paths(&self) -> Vec<PathBuf> {
        let folders = [&self.place.folder, &self.place.cases].into_iter().filter_map(Location::on_disk);
        let siblings =
            self.place.workspace.iter().flat_map(|root| ["problems", "testcases"].map(|name| root.join(name)));
        folders.map(PathBuf::from).chain(siblings).collect()
    }

    pub fn declares_group(&self, name: &str) -> bool {
        self.groups.is_empty() || self.groups.iter().any(|group| group.name == name)
    }

    pub fn validate(&self, input: &Input) -> Result<()> {
        match self.validator.as_ref().map(|validator| validator.validate(input)).transpose()? {
            Some(Validity::Invalid { cause, fix }) => Err(Error::bad_input(cause).fix(fix)),
            _ => Ok(()),
        }
    }

    pub fn require_solver(&self) -> Result<&dyn Solver> {
        self.solver.as_deref().ok_or_else(|| self.lacks("solver"))
    }

    pub fn require_generator(&self) -> Result<&dyn Generator> {
        self.generator.as_deref().ok_or_else(|| self.lacks("generator"))
    }

    fn lacks(&self, role: &str) -> Error {
        Error::bad_input(format!("the problem has no {role}")).at(&self.file).fix(format!("name one with `{role}:`"))
    }

    fn limits_with(&self, time: Option<Duration>, memory: Option<crate::model::ByteSize>) -> Limits {
        Limits { cpu: time.unwrap_or(self.limits.cpu), memory: memory.unwrap_or(self.limits.memory), ..self.limits }
    }
}

fn builtin_role(root: &yaml::Node, key: &str, signature: Option<&Signature>) -> Result<Option<Builtin>, yaml::Fault> {
    let Some(node) = root.get(key) else { return Ok(None) };
    let (written, all) = (node.text()?, builtin::all());
    let names: Vec<_> = all.iter().map(|builtin| format!("builtin:{}", builtin.name)).collect();
    let Some(index) = names.iter().position(|name| name == written) else {
        let fault = node.fault(format!("`{written}` is not a built-in {key}"));
        return Err(fault.fix(suggest(written, names.iter().map(String::as_str))));
    };
    let kinds = |s: &Signature| s.parameters.iter().map(|p| &p.kind).chain([&s.returns]).cloned().collect::<Vec<_>>();
    let needed = all[index].signature;
    if signature.map(kinds) != needed.parse().ok().as_ref().map(kinds) {
        let fault = node.fault(format!("`{written}` works on other types than this problem's signature has"));
        return Err(fault.fix(format!("write `signature: \"{needed}\"`")));
    }
    Ok(Some(all[index].clone()))
}
