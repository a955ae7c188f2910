//! Runs an argv under limits and says what happened. It knows nothing of verdicts.
//!
//! ```text
//! judge ── socket ── launcher ── submission ── its children
//! ```
//!
//! Each worker opens a [`Cell`]: a launcher, which is this binary started again. The launcher is
//! small and has one thread, so it can fork freely and its children's memory figures are their own.
//! It sets up the protections once, then for each run it forks, watches, and kills whatever is
//! left. When its socket closes, because the judge ended in any way at all, it cleans up and exits.
//! Output never passes through it: the judge reads the pipes itself. A [`Resident`] is a program
//! that stays in its cell for many runs.

mod access;
mod capture;
mod cell;
mod execution;
pub mod interrupt;
mod launcher;
mod residence;
mod resident;
mod scratch;
mod spawn;
pub mod stdout;
mod tree;
mod watch;
mod wire;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod platform;
#[cfg(not(target_os = "linux"))]
#[path = "portable.rs"]
mod platform;

use std::path::PathBuf;

pub use access::Access;
pub use cell::Cell;
pub use execution::{Breach, Channel, Execution, Launch, Status, Usage};
pub use launcher::run_if_launcher;
pub use residence::CPU_UNCERTAINTY;
pub use resident::{Resident, Visit};
pub use spawn::{SYSTEM_PATH, allow_many_descriptors, most_stack};

use crate::model::{Error, ErrorKind, Limits, Result, SandboxLevel};

/// A level of protection that is known to work here, and the paths it keeps from every program.
#[derive(Clone, Debug)]
pub struct Sandbox {
    level: SandboxLevel,
    secrets: Vec<PathBuf>,
}

impl Sandbox {
    pub fn off() -> Self {
        Self { level: SandboxLevel::None, secrets: Vec::new() }
    }

    /// The given level, if a trial launch at it works.
    pub fn at(level: SandboxLevel) -> Result<Self> {
        let sandbox = Self { level, secrets: access::standing_secrets() };
        let argv = ["/bin/sh", "-c", "exit 0"].map(String::from);
        let trial = sandbox.open(&Access::default())?.run(&Launch::new(&argv, Limits::COMPILE))?;
        if trial.succeeded() {
            Ok(sandbox)
        } else {
            Err(Error::cannot_judge(format!("a trial program {}", trial.status)))
        }
    }

    /// The strongest level that works. The error says why not even the baseline does.
    pub fn strongest() -> Result<Self> {
        match Self::at(SandboxLevel::Full) {
            Err(error) if error.kind != ErrorKind::Interrupted => Self::at(SandboxLevel::Baseline),
            found => found,
        }
    }

    /// Keeps these unreadable even when they lie inside a folder that programs may read.
    pub fn hiding(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        self.secrets.extend(paths.into_iter().filter_map(|path| path.canonicalize().ok()));
        self
    }

    pub fn level(&self) -> SandboxLevel {
        self.level
    }

    pub fn open(&self, access: &Access) -> Result<Cell> {
        Cell::open(wire::Setup {
            level: self.level,
            readable: access.readable_with_system(),
            writable: access.writable.clone(),
            secrets: self.secrets.clone(),
            temp_root: std::path::absolute(std::env::temp_dir()).unwrap_or_else(|_| "/tmp".into()),
        })
    }
}
