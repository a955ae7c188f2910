//! Finds, loads and validates problems and their cases.

mod case;
pub mod case_file;
mod kattis;
mod listing;
mod manifest;
mod roles;
mod settled;
mod size;
mod suite;
mod timing;
mod workspace;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use case::{Case, InputSource, ListedCase};
pub use listing::files_below;
pub use manifest::Scoring;
pub use size::{MOST_CASES, too_many_cases};
pub use suite::{Group, Suite};
pub use timing::Timing;
pub use workspace::{Place, all_visible, find};

use self::manifest::{GroupSettings, Manifest};
use self::roles::{Role, Roles};
use crate::check::{Checker, CheckerSettings, TextRule};
use crate::files::encoding::decode_any;
use crate::files::{Location, yaml};
use crate::model::{
    Error, Explainer, Generator, GeneratorOptions, Illustrator, Input, Limits, Result, Shrinker, Signature, Solver,
    Style, Validator,
};
use crate::role::{ExternalExplainer, ExternalGenerator, ExternalSolver, ExternalValidator, Workshop};

pub struct Problem {
    pub id: String,
    pub title: String,
    pub place: Place,
    pub signature: Option<Signature>,
    /// `None` leaves it to detection.
    pub style: Option<Style>,
    pub limits: Limits,
    pub timing: Timing,
    /// Set for a Kattis package.
    pub package: Option<kattis::Package>,
    pub checker: Checker,
    pub max_consecutive_timeouts: Option<u32>,
    pub solver: Option<Arc<dyn Solver>>,
    pub generator: Option<Arc<dyn Generator>>,
    pub validator: Option<Arc<dyn Validator>>,
    pub explainer: Option<Arc<dyn Explainer>>,
    pub illustrator: Option<Arc<dyn Illustrator>>,
    pub shrinker: Option<Arc<dyn Shrinker>>,
    /// Builds and runs the problem's own programs.
    pub workshop: Arc<Workshop>,
    groups: Vec<GroupSettings>,
    file: Location,
}

impl Problem {
    pub fn load(place: Place) -> Result<Self> {
        let file = place.manifest()?;
        if kattis::is_package(&file)? {
            return kattis::load(place, file);
        }
        let root = yaml::read_document(&file)?;
        let manifest = Manifest::parse(&root).map_err(|fault| fault.in_file(&file))?;
        let (signature, limits) = (manifest.signature.as_ref(), manifest.limits.over(Limits::default()));
        let workshop = Arc::new(Workshop::new(place.languages()));
        let slowest = manifest.groups.iter().filter_map(|group| group.time).fold(limits.cpu, |a, b| a.max(b.0));
        let program_limits = manifest.program_limits.over(roles::usual_limits(slowest));
        let roles = Roles { root: &root, file: &file, signature, workshop: &workshop, limits: program_limits };
        let (solver, generator, validator) = (roles.get("solver")?, roles.get("generator")?, roles.get("validator")?);
        let builtin = [&validator, &solver].into_iter().find_map(|role| match role {
            Some(Role::Builtin(builtin)) => Some(builtin.clone()),
            _ => None,
        });
        Ok(Self {
            id: place.folder.name(),
            style: manifest.style.forced(),
            limits,
            timing: Timing::default(),
            package: None,
            illustrator: builtin.as_ref().map(|builtin| Arc::clone(&builtin.illustrator)),
            shrinker: builtin.map(|builtin| builtin.shrinker),
            explainer: match (roles.get("explainer")?, &solver) {
                (Some(Role::Program(program)), _) => {
                    Some(Arc::new(ExternalExplainer { program: *program, signature: signature.cloned() }))
                }
                (Some(Role::Builtin(builtin)), _) => Some(builtin.explainer),
                (None, Some(Role::Builtin(builtin))) => Some(Arc::clone(&builtin.explainer)),
                (None, _) => None,
            },
            solver: solver.map(|role| match role {
                Role::Builtin(builtin) => builtin.solver,
                Role::Program(program) => Arc::new(ExternalSolver::new(*program, signature)),
            }),
            generator: generator.map(|role| match role {
                Role::Builtin(builtin) => builtin.generator,
                Role::Program(program) => {
                    Arc::new(ExternalGenerator { program: *program, signature: signature.cloned() })
                }
            }),
            validator: validator.map(|role| match role {
                Role::Builtin(builtin) => builtin.validator,
                Role::Program(program) => {
                    Arc::new(ExternalValidator { program: *program, signature: signature.cloned() })
                }
            }),
            checker: roles.checker(&manifest)?,
            workshop,
            title: manifest.title,
            signature: manifest.signature,
            max_consecutive_timeouts: manifest.max_consecutive_timeouts,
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
        if self.package.is_some() {
            return kattis::statement(&self.place.folder);
        }
        self.place.folder.join("statement.md").read().ok().map(|bytes| decode_any(&bytes))
    }

    /// What no submission may read.
    pub fn secret_paths(&self) -> Vec<PathBuf> {
        let folders = [&self.place.folder, &self.place.cases].into_iter().filter_map(Location::on_disk);
        let siblings =
            self.place.workspace.iter().flat_map(|root| ["problems", "testcases"].map(|name| root.join(name)));
        folders.map(PathBuf::from).chain(siblings).collect()
    }

    /// How its answers are compared, if they are plain text that can be read piece by piece.
    pub fn text_rule(&self, settings: &CheckerSettings) -> Option<TextRule> {
        self.checker.text_rule(settings).filter(|_| self.signature.is_none())
    }

    pub fn has_hidden_group(&self) -> bool {
        self.groups.iter().any(|group| group.hidden)
    }

    pub fn declares_group(&self, name: &str) -> bool {
        self.groups.is_empty() || self.groups.iter().any(|group| group.name == name)
    }

    /// The group that any valid input can join: of those with points, the widest limits, and then the most points.
    pub fn widest_group(&self) -> Option<&str> {
        let breadth = |group: &&GroupSettings| {
            let limits = self.limits_with(group.time.map(|time| time.0), group.memory);
            (!group.points.is_zero(), limits.cpu, limits.memory, group.points.clone())
        };
        self.groups.iter().max_by_key(breadth).map(|group| group.name.as_str())
    }

    /// Those that make cases like this group's, if the problem says.
    pub fn generator_options(&self, group: &str) -> Option<&GeneratorOptions> {
        self.groups.iter().find(|declared| declared.name == group)?.regenerate.as_ref()
    }

    pub fn validate(&self, input: &Input) -> Result<()> {
        self.validator.as_ref().map_or(Ok(()), |validator| validator.validate(input)?.into_result())
    }

    pub fn check_style(&self, style: Option<Style>) -> Result<()> {
        if style == Some(Style::Function) && self.signature.is_none() {
            return Err(Error::bad_input("this problem has no signature, so there is no function to call")
                .fix("use --style program"));
        }
        Ok(())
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
