//! Unix systems other than Linux: limits and clean-up by process group, with no protection.

use std::io::{self, Seek, Write};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::event::PollFlags;

use super::execution::Denial;
use super::wire::Setup;
use crate::model::{Limits, SandboxLevel};

pub const WAIT_FOR_ALL: i32 = 0;
pub const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn input_file(bytes: &[u8]) -> io::Result<OwnedFd> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file.into())
}

pub fn cpu_time(_pid: i32) -> Duration {
    Duration::ZERO
}

pub fn kill_namespace() -> bool {
    false
}

pub struct Guard {
    scratch: PathBuf,
}

impl Guard {
    pub fn enter(setup: &Setup, folder: &Path) -> io::Result<Option<Self>> {
        match setup.level {
            SandboxLevel::None => Ok(Some(Self { scratch: folder.to_owned() })),
            _ => Err(io::Error::other("the sandbox needs Linux")),
        }
    }

    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn size_scratch(&mut self, _limits: &Limits) -> io::Result<()> {
        Ok(())
    }

    pub fn prepare(&mut self, _limits: &Limits) -> io::Result<Confinement> {
        Ok(Confinement)
    }

    pub fn prepare_snapshot(&mut self, limits: &Limits) -> io::Result<Confinement> {
        self.prepare(limits)
    }

    pub fn rules_for_copy(&mut self) -> io::Result<Option<(OwnedFd, u64)>> {
        Ok(None)
    }

    pub fn reclaim(&self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Clone)]
pub struct Confinement;

impl Confinement {
    pub fn most_tasks(&self) -> Option<u64> {
        None
    }

    pub fn confine_self(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn supervisor(&self, _pid: Option<i32>) -> Option<Supervisor> {
        None
    }
}

pub enum Supervisor {}

impl Supervisor {
    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        match *self {}
    }

    pub fn answer(&mut self, _event: PollFlags, _snapshot: Option<i32>) {
        match *self {}
    }

    pub fn turned_to(self, _pid: i32) -> Self {
        self
    }

    pub fn saw_no_kill(&self) -> bool {
        match *self {}
    }

    pub fn last_denial(&self) -> Option<Denial> {
        match *self {}
    }
}
