//! Landlock: which files a program may read and write. It also stops tracing outside the sandbox.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{ABI, Access, AccessFs, AccessNet, BitFlags, Scope};
use landlock::{PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetStatus};

use crate::model::SandboxLevel;
use crate::sandbox::access::Carved;
use crate::sandbox::wire::Setup;

/// The newest rights we have tried. An older kernel enforces those it knows, and seccomp covers the rest.
const RIGHTS: ABI = ABI::V6;
pub const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
/// Without a `/proc` of its own a program gets only these, since command lines can hold tokens.
const MACHINE_FACTS: [&str; 6] =
    ["/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/loadavg", "/proc/uptime", "/proc/sys/vm"];
/// Each such run leaves a rule for its own `/proc` folder behind.
const RUNS_PER_RULESET: u32 = 256;

pub struct FileRules {
    grants: Vec<(PathBuf, BitFlags<AccessFs>)>,
    shares_proc: bool,
    ruleset: RulesetCreated,
    runs: u32,
    /// Landlock knows a file by its inode, and one in `/proc` keeps that only while it is open.
    _pinned: Vec<PathFd>,
}

fn grant(ruleset: RulesetCreated, path: &Path, rights: BitFlags<AccessFs>) -> io::Result<RulesetCreated> {
    let Ok(handle) = PathFd::new(path) else { return Ok(ruleset) };
    let rights = if path.is_dir() { rights } else { rights & AccessFs::from_file(RIGHTS) };
    ruleset.add_rule(PathBeneath::new(handle, rights)).map_err(io::Error::other)
}

fn build(grants: &[(PathBuf, BitFlags<AccessFs>)]) -> io::Result<RulesetCreated> {
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(RIGHTS))
        .and_then(|ruleset| ruleset.handle_access(AccessNet::from_all(RIGHTS)))
        .and_then(|ruleset| ruleset.scope(Scope::from_all(RIGHTS)))
        .and_then(Ruleset::create)
        .map_err(io::Error::other)?;
    grants.iter().try_fold(ruleset, |ruleset, (path, rights)| grant(ruleset, path, *rights))
}

impl FileRules {
    pub fn new(setup: &Setup, scratch: &Path) -> io::Result<Self> {
        let read = AccessFs::from_read(RIGHTS);
        let write = AccessFs::from_all(RIGHTS) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        let shares_proc = setup.level != SandboxLevel::Full;
        let proc_paths: &[&str] = if shares_proc { &MACHINE_FACTS } else { &["/proc"] };

        let carved = Carved::new(&setup.readable, &setup.secrets);
        let mut grants: Vec<_> = carved.whole.into_iter().map(|path| (path, read)).collect();
        grants.extend(carved.listable.into_iter().map(|path| (path, AccessFs::ReadDir.into())));
        grants.extend(proc_paths.iter().map(|path| (path.into(), read)));
        grants.extend(DEVICES.map(|path| (path.into(), write)));
        grants.extend(setup.writable.iter().cloned().chain([scratch.to_owned()]).map(|path| (path, write)));

        let _pinned = proc_paths.iter().filter_map(|path| PathFd::new(path).ok()).collect();
        let ruleset = build(&grants)?;
        if Option::<OwnedFd>::from(ruleset.try_clone()?).is_none() {
            return Err(io::Error::other("Landlock is not available: it needs Linux 5.13 or later, with it enabled"));
        }
        Ok(Self { grants, shares_proc, ruleset, runs: 0, _pinned })
    }

    pub fn for_one_run(&mut self) -> io::Result<RunRules> {
        self.runs += 1;
        if self.shares_proc && self.runs.is_multiple_of(RUNS_PER_RULESET) {
            self.ruleset = build(&self.grants)?;
        }
        Ok(RunRules { ruleset: self.ruleset.try_clone()?, shares_proc: self.shares_proc })
    }

    /// A process can only give rights up, so a snapshot needs every `/proc` folder that a copy might get.
    pub fn for_snapshot(&mut self) -> io::Result<RunRules> {
        if !self.shares_proc {
            return self.for_one_run();
        }
        let ruleset = grant(build(&self.grants)?, Path::new("/proc"), AccessFs::from_read(RIGHTS))?;
        Ok(RunRules { ruleset, shares_proc: false })
    }
}

pub struct RunRules {
    ruleset: RulesetCreated,
    shares_proc: bool,
}

impl RunRules {
    /// `None` if a copy is confined enough by what it inherits.
    pub fn for_copy(self) -> Option<(OwnedFd, u64)> {
        let ruleset = Option::<OwnedFd>::from(self.ruleset).filter(|_| self.shares_proc)?;
        Some((ruleset, AccessFs::from_read(RIGHTS).bits()))
    }

    pub fn restrict_self(&self) -> io::Result<()> {
        let mut ruleset = self.ruleset.try_clone()?;
        if self.shares_proc {
            ruleset = grant(ruleset, Path::new("/proc/self"), AccessFs::from_read(RIGHTS))?;
        }
        match ruleset.restrict_self().map_err(io::Error::other)?.ruleset {
            RulesetStatus::NotEnforced => Err(io::ErrorKind::Unsupported.into()),
            _ => Ok(()),
        }
    }
}
