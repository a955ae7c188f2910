//! Chooses a level of protection, and opens sandboxes at it.

use std::path::PathBuf;

use super::access::{self, Access};
use super::execution::Launch;
use super::handle::Sandbox;
use super::wire;
use crate::model::{Cancel, Error, Limits, Result, SandboxLevel};

/// A level of protection that is known to work here, and the paths it keeps from every program.
#[derive(Clone, Debug)]
pub struct Isolation {
    level: SandboxLevel,
    secrets: Vec<PathBuf>,
}

impl Isolation {
    pub fn off() -> Self {
        Self { level: SandboxLevel::None, secrets: Vec::new() }
    }

    /// The given level, if a trial launch at it works.
    pub fn at(level: SandboxLevel) -> Result<Self> {
        let isolation = Self { level, secrets: access::standing_secrets() };
        let argv = ["/bin/sh", "-c", "exit 0"].map(String::from);
        let trial =
            isolation.open(&Access::default())?.run(&Launch::new(&argv, Limits::COMPILE, &Cancel::default()))?;
        if trial.succeeded() {
            Ok(isolation)
        } else {
            Err(Error::cannot_judge(format!("a trial program {}", trial.status)))
        }
    }

    /// The strongest level that works. The error says why not even the baseline does.
    pub fn strongest() -> Result<Self> {
        Self::at(SandboxLevel::Full).or_else(|_| Self::at(SandboxLevel::Baseline))
    }

    /// Keeps these unreadable even when they lie inside a folder that programs may read.
    pub fn hiding(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        self.secrets.extend(paths.into_iter().filter_map(|path| path.canonicalize().ok()));
        self
    }

    pub fn level(&self) -> SandboxLevel {
        self.level
    }

    pub fn open(&self, access: &Access) -> Result<Sandbox> {
        Sandbox::open(wire::Setup {
            level: self.level,
            readable: access.readable_with_system(),
            writable: access.writable.clone(),
            secrets: self.secrets.clone(),
            temp_root: std::path::absolute(std::env::temp_dir()).unwrap_or_else(|_| "/tmp".into()),
        })
    }
}
