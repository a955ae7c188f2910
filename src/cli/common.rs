//! Flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::output;
use crate::lang::Cache;
use crate::model::{Error, ErrorKind, GeneratorOptions, Result, Style};
use crate::problem::{self, Place, Problem};
use crate::sandbox::Sandbox;

#[derive(Args)]
pub struct ProblemFlag {
    /// The problem: an id, a folder, or builtin:ID [default: the workspace's, or else card-matching]
    #[arg(short, long, value_name = "ID|PATH")]
    pub problem: Option<String>,
}

impl ProblemFlag {
    pub fn locate(&self) -> Result<Place> {
        problem::find(self.problem.as_deref(), None)
    }

    /// For a command that also takes the problem as its argument.
    pub fn load_or(&self, argument: Option<&str>) -> Result<Problem> {
        Problem::load(problem::find(argument.or(self.problem.as_deref()), None)?)
    }

    pub fn load(&self, submitted: Option<&Path>) -> Result<Problem> {
        Problem::load(problem::find(self.problem.as_deref(), submitted)?)
    }

    /// The start of a command that a user can paste, with this flag repeated.
    pub fn command(&self, name: &str) -> Vec<String> {
        let flag = self.problem.iter().flat_map(|problem| ["-p".to_owned(), problem.clone()]);
        ["judge".to_owned(), name.to_owned()].into_iter().chain(flag).collect()
    }
}

/// A path as an argument: a leading dash would make it a flag.
pub fn path_argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') { format!("./{text}") } else { text.into_owned() }
}

/// The flag's name and value, as one word if the value could pass for a flag.
pub fn flag(name: &str, value: &str) -> Vec<String> {
    if value.starts_with('-') { vec![format!("{name}={value}")] } else { vec![name.to_owned(), value.to_owned()] }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum SandboxPolicy {
    /// The strongest level that works here, with a warning if none does
    #[default]
    Auto,
    /// Refuse to run without protection
    Require,
    /// Limits and clean-up only
    Off,
}

#[derive(Args, Clone, Copy)]
pub struct SandboxFlag {
    /// How much protection to insist on
    #[arg(long, value_enum, default_value_t, value_name = "POLICY")]
    pub sandbox: SandboxPolicy,
}

impl SandboxFlag {
    /// For a command that runs no code but the problem's own, and may need no sandbox at all.
    pub fn apply_to(self, problem: &Problem) {
        problem.workshop.use_sandbox(move || self.choose());
    }

    /// For a command that runs submissions. The problem's own programs get the same sandbox.
    pub fn hiding(self, problem: &Problem, cache: &Cache, secrets: &[PathBuf]) -> Result<Sandbox> {
        let usual = [problem.secret_paths(), vec![cache.path().to_owned(), ".".into()]].concat();
        let sandbox = self.choose()?.hiding(usual.into_iter().chain(secrets.iter().cloned()));
        let for_programs = sandbox.clone();
        problem.workshop.use_sandbox(move || Ok(for_programs.clone()));
        Ok(sandbox)
    }

    fn choose(&self) -> Result<Sandbox> {
        if self.sandbox == SandboxPolicy::Off {
            return Ok(Sandbox::off());
        }
        Sandbox::strongest().or_else(|error| match (error.kind, self.sandbox) {
            (ErrorKind::Interrupted, _) => Err(error),
            (_, SandboxPolicy::Require) => {
                Err(Error::cannot_judge(format!("there is no sandbox here: {}", error.cause))
                    .fix("run `judge doctor` to see what is missing, or use --sandbox off for code that you trust"))
            }
            _ => {
                output::warn(&format!("running without a sandbox, so grade only code that you trust: {}", error.cause));
                Ok(Sandbox::off())
            }
        })
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum StyleName {
    /// Defines the signature's function
    Function,
    /// Reads stdin and writes stdout
    Program,
}

impl From<StyleName> for Style {
    fn from(name: StyleName) -> Self {
        match name {
            StyleName::Function => Self::Function,
            StyleName::Program => Self::Program,
        }
    }
}

#[derive(Args)]
pub struct GeneratorFlags {
    /// The same seed and options give the same inputs [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// An option for the generator, such as pairs=6 or kind=trap
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
}

fn key_and_value(text: &str) -> Result<(String, String), String> {
    let pair = text.split_once('=').filter(|(key, _)| !key.is_empty());
    pair.map(|(key, value)| (key.to_owned(), value.to_owned())).ok_or_else(|| "write it like pairs=6".into())
}

impl GeneratorFlags {
    /// Without `--seed`, a new one at each call: too large to guess, and still exact in JSON.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000_000_000)
    }

    pub fn options(&self) -> Result<GeneratorOptions> {
        let mut options = GeneratorOptions::new();
        for (key, value) in &self.set {
            if options.insert(key.clone(), value.clone()).is_some() {
                return Err(Error::bad_input(format!("`{key}` is set twice")).at("--set").fix("keep one"));
            }
        }
        Ok(options)
    }
}

pub fn usable_cores() -> usize {
    std::thread::available_parallelism().map_or(1, Into::into)
}

pub fn at_least_one(text: &str) -> Result<usize, String> {
    text.parse().ok().filter(|number| *number > 0).ok_or_else(|| "give a whole number from 1 up".to_owned())
}
