//! Drives the real binary from a scratch folder, and skips tests whose tools are absent.

// Each test crate uses its own part of this.
#![allow(dead_code, unused_macros, unused_imports)]

pub mod browser;
pub mod course;
pub mod server;
mod slow;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use libtest_mimic::{Arguments, Trial};
use serde_json::Value as Json;
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// One of card matching's known submissions, such as `accepted/Solution.java`.
pub fn known(name: &str) -> String {
    repository("problems/card-matching/submissions").join(name).display().to_string()
}

/// The one switch between a quick `cargo test` and the whole of it, which `.ci/run` runs.
pub fn tests_everything() -> bool {
    std::env::var_os("JUDGE_TEST_ALL").is_some()
}

/// A test that shows as ignored if it is slow, or if a program or a file that it `needs` is absent.
/// With `JUDGE_TEST_ALL` set it runs, and a missing program is a failure. Swift is too heavy to require everywhere:
/// `.ci/swift` installs it and runs the tests that have it in their name.
pub fn trial(name: impl Into<String>, needs: &[&str], test: impl FnOnce() + Send + 'static) -> Trial {
    let name = name.into();
    let is_there = |need: &str| which::which(need).is_ok() || (need.starts_with('/') && Path::new(need).exists());
    let missing = needs.iter().find(|need| !is_there(need)).map(|program| program.to_string());
    let is_ignored = match tests_everything() {
        true => missing.as_deref() == Some("swiftc"),
        false => missing.is_some() || slow::is_slow(&name, needs),
    };
    let run = move || match missing {
        Some(program) => Err(format!("{program} is not installed").into()),
        None => {
            test();
            Ok(())
        }
    };
    Trial::test(name, run).with_ignored_flag(is_ignored)
}

/// `trials![plain_test, test_that_compiles: "javac" "g++"]`, named after their module and function.
macro_rules! trials {
    ($($test:ident $(: $($needs:literal)+)?),* $(,)?) => {{
        let module = module_path!().split_once("::").map_or("", |(_, rest)| rest);
        vec![$($crate::support::trial(format!("{module}::{}", stringify!($test)), &[$($($needs),+)?], $test)),*]
    }};
}
pub(crate) use trials;

pub fn run_trials(trials: impl IntoIterator<Item = Vec<Trial>>) -> std::process::ExitCode {
    libtest_mimic::run(&Arguments::from_args(), trials.into_iter().flatten().collect()).exit_code()
}

/// The PATH that the judge gets. A version manager's Python is slow to start, so the quick run prefers the system's.
pub fn path() -> String {
    let is_shim = which::which("python3").is_ok_and(|python| python.iter().any(|folder| folder == "shims"));
    format!("{}{}", if is_shim && !tests_everything() { "/usr/bin:" } else { "" }, std::env::var("PATH").unwrap())
}

/// An empty folder outside any workspace, removed afterwards.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("test-of-judge-").tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        for (name, contents) in files {
            folder.write(name, contents);
        }
        folder
    }

    /// A workspace whose one problem, `p`, has these extra lines in its problem.yaml, and one case file.
    pub fn workspace(settings: &str, cases: &str) -> Self {
        let problem = format!("format: 1\ntitle: Test\n{settings}\n");
        Self::with(&[("problems/p/problem.yaml", &problem), ("testcases/p/main.yaml", cases)])
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary, about to run here. Tests share one build cache, which its keys make safe.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(JUDGE);
        command.args(arguments).current_dir(self.root()).stdin(Stdio::null());
        command.env("JUDGE_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env("PATH", path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn judge(&self, arguments: &[&str]) -> Finished {
        Finished::of(&mut self.command(arguments))
    }

    /// `judge run ARGUMENTS --format json`, parsed.
    pub fn grade(&self, arguments: &[&str]) -> Json {
        checked_against_fresh(|flags| self.judge(&[&["run"], arguments, flags].concat()).json())
    }
}

/// Grades with the given flags. If a snapshot served several cases, `--fresh` must give the same verdicts.
#[track_caller]
pub fn checked_against_fresh(grade: impl Fn(&[&str]) -> Json) -> Json {
    let report = grade(&["--format", "json"]);
    if warm_cases(&report).contains('w') {
        let fresh = grade(&["--format", "json", "--fresh"]);
        assert!(!warm_cases(&fresh).contains('w'));
        assert_eq!(
            (verdicts(&report), &report["score"]),
            (verdicts(&fresh), &fresh["score"]),
            "by default, then with --fresh"
        );
    }
    report
}

/// A letter for each case: `w` if it was a copy of a shared snapshot, and otherwise `f`.
pub fn warm_cases(report: &Json) -> String {
    let cases = report["cases"].as_array().into_iter().flatten();
    cases.map(|case| if case["warm"] == true { 'w' } else { 'f' }).collect()
}

/// What [`warm_cases`] gives for this many cases of a language that has snapshots.
pub fn copies(count: usize) -> String {
    if cfg!(all(target_os = "linux", target_arch = "x86_64")) { "w" } else { "f" }.repeat(count)
}

#[derive(Debug)]
pub struct Finished {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the judge prints only UTF-8");
        let finished = Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) };
        assert!(!finished.stderr.contains("panicked at src/"), "{finished:#?}");
        finished
    }
}

impl Finished {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that each piece is in stdout or stderr.
    #[track_caller]
    pub fn says(self, pieces: &[&str]) -> Self {
        for piece in pieces {
            assert!(
                self.stdout.contains(piece) || self.stderr.contains(piece),
                "no {piece:?} in:\n{}\n{}",
                self.stdout,
                self.stderr
            );
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Json {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.stdout, self.stderr))
    }
}

/// The verdicts of a report's cases, as in "AC WA SKIP".
pub fn verdicts(report: &Json) -> String {
    report["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["verdict"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Shows the first failure, and not hundreds of cases, when the verdict is another.
#[track_caller]
pub fn assert_verdict(report: &Json, verdict: &str) {
    let cases = report["cases"].as_array().unwrap();
    let telling = cases.iter().find(|case| case["verdict"] != "AC").unwrap_or(&cases[0]);
    let (error, notes, log) = (&report["error"], &report["notes"], report["compile"]["log"].as_str().unwrap());
    assert_eq!(report["verdict"], verdict, "\nerror: {error}\nnotes: {notes}\n{log}\n{telling:#}");
}
