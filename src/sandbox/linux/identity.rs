//! Who a program runs as. Root becomes an unused user; everyone loses their capabilities.

use std::fs;
use std::io;
use std::os::unix::fs::{MetadataExt, lchown};
use std::path::Path;

use rustix::process::{Gid, Uid, getegid, geteuid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};
use walkdir::WalkDir;

use crate::model::SandboxLevel;
use crate::sandbox::wire::{Setup, step};

/// Above the ranges that systemd and container engines hand out.
const FIRST_UNUSED_ID: u32 = 0x7000_0000;
const NOBODY: u32 = 65534;

#[derive(Clone, Copy)]
pub struct Identity {
    /// The user and group to become, if root may change to one.
    id: Option<u32>,
    was_root: bool,
    /// Lets the new user pass through root's private folders to a toolchain. Landlock still decides what it reads.
    passage: CapabilitySet,
}

fn is_mapped(id: u32) -> bool {
    ["/proc/self/uid_map", "/proc/self/gid_map"].iter().all(|map| {
        let Ok(ranges) = fs::read_to_string(map) else { return true };
        ranges.lines().any(|range| {
            let numbers: Vec<u64> = range.split_whitespace().filter_map(|number| number.parse().ok()).collect();
            matches!(numbers[..], [first, _, count] if (first..first + count).contains(&id.into()))
        })
    })
}

/// In a private root the folders above a path are new, so only the path itself can be in the way.
fn is_open_to_strangers(path: &Path, level: SandboxLevel) -> bool {
    let allows = |path: &Path, bits: u32| path.metadata().is_ok_and(|metadata| metadata.mode() & bits == bits);
    let owner_may_run = path.metadata().is_ok_and(|metadata| metadata.mode() & 0o100 != 0);
    allows(path, if owner_may_run { 0o5 } else { 0o4 })
        && (level == SandboxLevel::Full || path.ancestors().skip(1).all(|folder| allows(folder, 0o1)))
}

impl Identity {
    pub fn choose(setup: &Setup) -> io::Result<Self> {
        let held = thread::capabilities(None)?.effective;
        let needed = CapabilitySet::SETUID
            | CapabilitySet::SETGID
            | CapabilitySet::CHOWN
            | CapabilitySet::KILL
            | CapabilitySet::DAC_OVERRIDE;
        let was_root = geteuid().is_root();
        let may_change = was_root
            && held.contains(needed)
            && !fs::read_to_string("/proc/self/setgroups").is_ok_and(|rule| rule.trim() == "deny");
        // A user for each launcher gives each its own count of processes.
        let id = [FIRST_UNUSED_ID + std::process::id(), NOBODY].into_iter().find(|id| may_change && is_mapped(*id));

        let mut paths = setup.readable.iter().chain(&setup.writable).chain([&setup.temp_root]);
        let passage = if id.is_none() || paths.all(|path| is_open_to_strangers(path, setup.level)) {
            CapabilitySet::empty()
        } else {
            // Containers get only the second, and only it lets a script that is private to root be run.
            held & (CapabilitySet::DAC_READ_SEARCH | CapabilitySet::DAC_OVERRIDE)
        };
        Ok(Self { id, was_root, passage })
    }

    /// Whether it owns no file but those that it is given.
    pub fn is_unused_user(&self) -> bool {
        self.id.is_some_and(|id| id != NOBODY)
    }

    /// Whether the kernel counts this sandbox's processes apart from all others.
    pub fn has_own_task_count(&self, level: SandboxLevel) -> bool {
        self.is_unused_user() || (level == SandboxLevel::Full && !self.was_root)
    }

    pub fn give(&self, folder: &Path) -> io::Result<()> {
        self.id.map_or(Ok(()), |id| step("hand a folder to the sandbox's user", chown_tree(folder, id, id)))
    }

    pub fn take_back(&self, folder: &Path) -> io::Result<()> {
        self.id.map_or(Ok(()), |_| chown_tree(folder, geteuid().as_raw(), getegid().as_raw()))
    }

    /// For a child that is about to `exec`.
    pub fn assume(&self) -> io::Result<()> {
        if let Some(id) = self.id {
            if !self.passage.is_empty() {
                // The first also makes `access` honour the capability, but it needs one that root may lack.
                thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)
                    .or_else(|_| thread::set_keep_capabilities(true))?;
            }
            let (user, group) = (Uid::from_raw(id), Gid::from_raw(id));
            thread::set_thread_groups(&[])?;
            thread::set_thread_res_gid(group, group, group)?;
            thread::set_thread_res_uid(user, user, user)?;
        }
        let kept = self.passage;
        thread::set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable: kept })?;
        for capability in kept.iter() {
            thread::configure_capability_in_ambient_set(capability, true)?;
        }
        Ok(thread::set_no_new_privs(true)?)
    }
}

fn chown_tree(folder: &Path, user: u32, group: u32) -> io::Result<()> {
    WalkDir::new(folder).into_iter().try_for_each(|entry| lchown(entry?.path(), Some(user), Some(group)))
}
