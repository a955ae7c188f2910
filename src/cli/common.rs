//! Flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::Args;

use super::output;
use crate::engine::Engine;
use crate::exec::{Config, SandboxPolicy};
use crate::lang::DetectionOverrides;
use crate::model::{Error, GeneratorOptions, IoContext, Result};
use crate::problem::{self, Place, Problem};
use crate::statement::{self, Submitted};

const MOST_STDIN_BYTES: u64 = 256 << 20;

#[derive(Args)]
pub struct ProblemFlag {
    /// The problem: an id, a folder, builtin:ID, or for some commands a statement or an assignment [default: this folder's, the workspace's, or card-matching]
    #[arg(short, long, value_name = "ID|PATH")]
    pub problem: Option<String>,
}

impl ProblemFlag {
    pub fn locate(&self) -> Result<Place> {
        problem::find(self.problem.as_deref(), None)
    }

    pub fn load(&self, submitted: Option<&Path>) -> Result<Problem> {
        Problem::load(problem::find(self.problem.as_deref(), submitted)?)
    }

    /// For a command that can also work from a statement. Its types then come from `submission`.
    pub fn load_or_read(&self, submitted: Option<&Path>, submission: Option<Submitted<'_>>) -> Result<Problem> {
        match self.problem.as_deref().and_then(|wanted| problem::statement_file(wanted, submitted)) {
            Some(path) => statement::load(path, submission),
            None => self.load(submitted),
        }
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

#[derive(Args)]
pub struct AgainstFlag {
    /// The solution that gives the answers [default: the problem's solver]
    #[arg(long, value_name = "FILE")]
    pub against: Option<PathBuf>,
}

impl AgainstFlag {
    /// The problem as it is, and with this solution as its solver.
    pub fn problems(&self, flag: &ProblemFlag) -> Result<(Problem, Problem)> {
        let overrides = &DetectionOverrides::default();
        let own = flag.load_or_read(None, self.against.as_deref().map(|path| Submitted { path, overrides }))?;
        let against = self.against.as_ref().map(|path| own.given_program("reference", path)).transpose()?;
        let given = Problem { solver: against.or(own.solver.clone()), ..own.clone() };
        if given.solver.is_none() && given.place.is_loose {
            return Err(given.lacks("solver").fix("give one with --against FILE"));
        }
        Ok((own, given))
    }
}

#[derive(Args, Clone, Copy)]
pub struct JobsFlag {
    /// Cases to run at once [default: the usable cores]
    #[arg(short, long, value_name = "N", value_parser = at_least_one)]
    pub jobs: Option<usize>,
}

#[derive(Args, Clone, Copy)]
pub struct SandboxFlag {
    /// How much protection to insist on
    #[arg(long, value_enum, default_value = "auto", value_name = "POLICY")]
    pub sandbox: SandboxPolicy,
}

impl SandboxFlag {
    /// `hidden` are paths that no program may read, besides those that an engine always hides.
    pub fn engine(self, jobs: Option<usize>, hidden: Vec<PathBuf>) -> Engine {
        let (usual, on_warning) = (Config::default(), |warning: &str| output::warn(&warning));
        Engine::new(Config {
            workers: jobs.unwrap_or(usual.workers),
            sandbox: self.sandbox,
            hidden,
            on_warning,
            ..usual
        })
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

pub fn at_least_one(text: &str) -> Result<usize, String> {
    text.parse().ok().filter(|number| *number > 0).ok_or_else(|| "give a whole number from 1 up".to_owned())
}

pub fn read_stdin() -> Result<Vec<u8>> {
    if std::io::stdin().is_terminal() {
        eprintln!("Type the input, then Ctrl-D.");
    }
    let mut bytes = Vec::new();
    std::io::stdin().take(MOST_STDIN_BYTES + 1).read_to_end(&mut bytes).reading(Path::new("stdin"))?;
    if bytes.len() as u64 > MOST_STDIN_BYTES {
        return Err(Error::bad_input(format!("it is larger than {} MiB", MOST_STDIN_BYTES >> 20))
            .at("stdin")
            .fix("give one input"));
    }
    Ok(bytes)
}
