//! Stands in for the machines that the judge meets: who runs it, and what the kernel refuses it.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use libtest_mimic::Trial;
use rustix::thread::{CapabilitySet, remove_capability_from_bounding_set};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::{Value as Json, json};

use crate::support::{Finished, Folder, JUDGE, checked_against_fresh, trial};

/// Has no account, and so owns nothing but what a test gives it.
const ORDINARY_ID: u32 = 54321;

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub name: &'static str,
    pub is_root: bool,
    pub has_namespaces: bool,
    pub has_landlock: bool,
}

pub const ROOT: Machine = Machine { name: "root", is_root: true, has_namespaces: true, has_landlock: true };
pub const CONTAINER: Machine = Machine { name: "root_without_namespaces", has_namespaces: false, ..ROOT };
pub const USER: Machine = Machine { name: "user", is_root: false, ..ROOT };
pub const RESTRICTED: Machine = Machine { name: "user_without_namespaces", has_namespaces: false, ..USER };
pub const BARE: Machine = Machine { name: "user_without_landlock", has_landlock: false, ..RESTRICTED };
pub const PROTECTED: [Machine; 4] = [ROOT, CONTAINER, USER, RESTRICTED];
pub const ALL: [Machine; 5] = [ROOT, CONTAINER, USER, RESTRICTED, BARE];

fn we_are_root() -> bool {
    rustix::process::geteuid().is_root()
}

fn host_has_namespaces() -> bool {
    let as_whom: &[&str] = if we_are_root() { &[] } else { &["--user", "--map-root-user"] };
    let mut unshare = Command::new("unshare");
    unshare.args(as_whom).args(["--pid", "--fork", "--mount-proc", "--net", "true"]).stderr(Stdio::null());
    unshare.status().is_ok_and(|status| status.success())
}

/// One trial for each machine. Those that this host cannot stand in for show as ignored.
pub fn on_each(machines: &[Machine], name: &str, needs: &[&str], test: fn(Machine)) -> Vec<Trial> {
    let each = |&machine: &Machine| {
        let trial = trial(format!("{name}::{}", machine.name), needs, move || test(machine));
        let is_impossible = (machine.is_root && !we_are_root()) || (machine.has_namespaces && !host_has_namespaces());
        let is_ignored = trial.has_ignored_flag() || is_impossible;
        trial.with_ignored_flag(is_ignored)
    };
    machines.iter().map(each).collect()
}

impl Machine {
    pub fn level(self) -> &'static str {
        match (self.has_landlock, self.has_namespaces) {
            (false, _) => "none",
            (true, false) => "baseline",
            (true, true) => "full",
        }
    }

    /// Makes a command start as this machine would start it.
    pub fn impose(self, command: &mut Command) {
        if !self.is_root && we_are_root() {
            command.uid(ORDINARY_ID).gid(ORDINARY_ID);
            // Root's own toolchains are behind its private home.
            command.env("PATH", "/usr/local/bin:/usr/bin:/bin");
        }
        let absent = [(libc::SYS_unshare, self.has_namespaces), (libc::SYS_landlock_create_ruleset, self.has_landlock)];
        let rules = absent.into_iter().filter(|(_, is_there)| !is_there).map(|(call, _)| (call, vec![])).collect();
        let refuse = SeccompAction::Errno(libc::ENOSYS as u32);
        let filter =
            SeccompFilter::new(rules, SeccompAction::Allow, refuse, std::env::consts::ARCH.try_into().unwrap());
        let filter: BpfProgram = filter.unwrap().try_into().unwrap();
        let restrict = move || {
            if self.is_root && !self.has_namespaces {
                // What Docker withholds, of the capabilities that matter here.
                for capability in [CapabilitySet::SYS_ADMIN, CapabilitySet::SYS_PTRACE, CapabilitySet::DAC_READ_SEARCH]
                {
                    remove_capability_from_bounding_set(capability)?;
                }
            }
            seccompiler::apply_filter(&filter).map_err(|_| std::io::ErrorKind::Unsupported.into())
        };
        // SAFETY: the closure only makes system calls, with data that was built before the fork.
        unsafe { command.pre_exec(restrict) };
    }
}

/// A workspace on a machine, with a private home, a cache and a temp folder of its own.
pub struct Site {
    pub machine: Machine,
    pub folder: Folder,
}

impl Site {
    /// Each case is its name, its input and its answer.
    pub fn new(machine: Machine, settings: &str, cases: &[(&str, &str, &str)]) -> Self {
        let site = Self { machine, folder: Folder::workspace(settings, "") };
        site.set_cases(cases);
        for (name, mode) in [("", 0o755), ("home", 0o700), ("tmp", 0o777), ("bin", 0o755)] {
            fs::create_dir_all(site.folder.path(name)).unwrap();
            fs::set_permissions(site.folder.path(name), Permissions::from_mode(mode)).unwrap();
        }
        // The checkout may be out of an ordinary user's reach. `cp` leaves us no descriptor for a fork to inherit.
        assert!(Command::new("cp").arg(JUDGE).arg(site.folder.path("bin/judge")).status().unwrap().success());
        site
    }

    pub fn set_cases(&self, cases: &[(&str, &str, &str)]) {
        let cases: Vec<_> = cases
            .iter()
            .map(|(name, input, answer)| json!({"name": name, "input": input, "expected": answer}))
            .collect();
        self.folder.write("testcases/p/main.yaml", json!({"cases": cases}).to_string());
    }

    pub fn path(&self, name: &str) -> String {
        self.folder.path(name).display().to_string()
    }

    pub fn add_program(&self, name: &str) {
        self.folder.write(name, fs::read(crate::support::repository("tests/sandbox/programs").join(name)).unwrap());
    }

    /// Any program, started here as the machine's user.
    pub fn program(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Command {
        if !self.machine.is_root && we_are_root() {
            for entry in walkdir::WalkDir::new(self.folder.root()).into_iter().flatten() {
                let _ = lchown(entry.path(), Some(ORDINARY_ID), Some(ORDINARY_ID));
            }
        }
        let mut command = Command::new(program.as_ref());
        command.args(arguments).current_dir(self.folder.root()).stdin(Stdio::null());
        // Version managers look for their files in the home that we are about to replace.
        for (variable, folder) in [("RUSTUP_HOME", ".rustup"), ("PYENV_ROOT", ".pyenv")] {
            command
                .env(variable, std::env::var_os(variable).unwrap_or(std::env::home_dir().unwrap().join(folder).into()));
        }
        command
            .env("HOME", self.path("home"))
            .env("TMPDIR", self.path("tmp"))
            .env("JUDGE_CACHE_DIR", self.path("home/cache"));
        self.machine.impose(&mut command);
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.program(self.path("bin/judge"), arguments)
    }

    pub fn grade(&self, arguments: &[&str]) -> Json {
        checked_against_fresh(|flags| Finished::of(&mut self.command(&[&["run"], flags, arguments].concat())).json())
    }

    pub fn temp_files(&self) -> Vec<String> {
        let drafts = fs::read_dir(self.folder.path("home/cache/builds")).into_iter().flatten().flatten();
        let drafts = drafts.filter(|entry| entry.file_name().to_string_lossy().starts_with("draft"));
        let temps = fs::read_dir(self.folder.path("tmp")).unwrap().flatten();
        temps.chain(drafts).map(|entry| entry.path().display().to_string()).collect()
    }

    /// The command lines of the living processes that name this site, or that are its judge.
    pub fn processes(&self) -> Vec<String> {
        let root = self.path("");
        let lines = fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| {
            let line = String::from_utf8_lossy(&fs::read(entry.path().join("cmdline")).ok()?).replace('\0', " ");
            let is_judge = fs::read_link(entry.path().join("exe")).is_ok_and(|exe| exe.starts_with(&root));
            (line.contains(&root) || is_judge).then_some(line)
        });
        lines.collect()
    }
}

/// Checks each case's verdict, and that its message holds a piece of text. Reports every miss at once.
#[track_caller]
pub fn assert_cases(report: &Json, wanted: &[(&str, &str, &str)]) {
    let cases = report["cases"].as_array().unwrap();
    let misses = wanted.iter().filter_map(|(name, verdict, message)| {
        let case = cases.iter().find(|case| case["name"] == *name).unwrap();
        let is_right = case["verdict"] == *verdict && case["message"].as_str().unwrap().contains(message);
        (!is_right).then(|| format!("wanted {verdict} with {message:?}, got {case:#}"))
    });
    let misses: Vec<_> = misses.collect();
    assert!(misses.is_empty(), "{}\n{} {}", misses.join("\n"), report["error"], report["compile"]);
}
