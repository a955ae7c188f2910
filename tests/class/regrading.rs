//! What a second run does again. Each program prints a new number on stderr, which shows whether it ran.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::process::{Child, Stdio};
use std::time::{Duration, SystemTime};

use rustix::process::{Pid, Signal, kill_process};

use crate::kit::{command, grade, marks, students, wait_until};
use crate::support::course::{GROUPS, PARTLY_RIGHT, RIGHT, workspace};
use crate::support::{Finished, Folder, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        only_what_changed_runs_again: "python3",
        a_changed_checker_regrades_everyone: "python3",
        a_changed_toolchain_regrades_its_language: "python3" "gcc",
        a_killed_run_resumes: "python3" "git",
        an_interrupted_run_leaves_the_last_results: "python3" "git",
    ]
}

const NONCE: &str = "import os, sys\nprint(os.urandom(8).hex(), file=sys.stderr)\n";

struct Reruns<'a> {
    folder: &'a Folder,
    logs: BTreeMap<String, String>,
}

impl<'a> Reruns<'a> {
    /// After a first run, with students `a` and `b`.
    fn of(folder: &'a Folder) -> Self {
        folder.write("class/a/main.py", [NONCE, RIGHT].concat());
        folder.write("class/b/main.py", [NONCE, PARTLY_RIGHT].concat());
        let mut reruns = Self { folder, logs: BTreeMap::new() };
        reruns.who_runs(&[]);
        reruns
    }

    fn who_runs(&mut self, flags: &[&str]) -> String {
        let mut ran = String::new();
        for student in students(&grade(self.folder, "class", flags).exits(0).json()) {
            let (id, log) = (student["id"].as_str().unwrap(), student["report"]["cases"][0]["log"].as_str().unwrap());
            if self.logs.insert(id.into(), log.into()).as_deref() != Some(log) {
                ran += id;
            }
        }
        ran
    }
}

fn only_what_changed_runs_again() {
    let folder = workspace("");
    let mut reruns = Reruns::of(&folder);
    let first = folder.read("out/class.json");
    folder.write("class/a/main.py", [NONCE, RIGHT].concat());
    assert_eq!(reruns.who_runs(&["-j", "1"]), "");
    assert_eq!(folder.read("out/class.json"), first);

    folder.write("class/b/helper.json", "{}");
    assert_eq!(reruns.who_runs(&[]), "b");
    folder.write("class/c/main.py", [NONCE, RIGHT].concat());
    assert_eq!(reruns.who_runs(&[]), "c");
    fs::remove_dir_all(folder.path("class/c")).unwrap();
    assert_eq!(reruns.who_runs(&[]), "");
    assert!(!folder.read("out/gradebook.csv").contains("\nc,"));

    folder.write("testcases/p/secret.yaml", "cases: [{input: '1', expected: '2'}]");
    assert_eq!(reruns.who_runs(&[]), "ab");
    assert!(folder.read("out/gradebook.csv").contains("\nb,,,graded,73.33,"));
    folder.write("problems/p/problem.yaml", format!("format: 1\ntitle: Test\n{GROUPS}\nlimits: {{time: 7s}}"));
    assert_eq!(reruns.who_runs(&[]), "ab");
    assert_eq!(reruns.who_runs(&["--regrade"]), "ab");
    assert_eq!(reruns.who_runs(&["--memory-limit", "300MiB"]), "ab");

    for record in fs::read_dir(folder.path("out/.saved")).unwrap() {
        fs::write(record.unwrap().path(), "{\"key\": ").unwrap();
    }
    assert_eq!(reruns.who_runs(&["--memory-limit", "300MiB"]), "ab");
}

fn a_changed_checker_regrades_everyone() {
    let folder = workspace("checker: {kattis: check.py}");
    folder.write("problems/p/check.py", "raise SystemExit(42)");
    let mut reruns = Reruns::of(&folder);
    folder.write("problems/p/check.py", "raise SystemExit(43)");
    assert_eq!(reruns.who_runs(&[]), "ab");
}

fn a_changed_toolchain_regrades_its_language() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, tools) = (workspace(""), Folder::new());
    let compiler = tools.write("bin/cc", format!("#!/bin/sh\nexec {:?} \"$@\"\n", which::which("gcc").unwrap()));
    for path in [tools.root(), &compiler] {
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder.write("languages/c.yaml", format!("tools: {{compiler: {{candidates: [{compiler:?}]}}}}"));
    let source = "#include <stdio.h>\n#include <time.h>
        int main(void) { struct timespec t; timespec_get(&t, TIME_UTC); fprintf(stderr, \"%ld\", t.tv_nsec); }";
    folder.write("class/c/main.c", source);
    let mut reruns = Reruns::of(&folder);
    assert_eq!(reruns.who_runs(&[]), "");
    File::open(&compiler).unwrap().set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    assert_eq!(reruns.who_runs(&[]), "c");
}

/// A run that has graded `a` and `b`, and waits on the server of `c`.
fn stalled_run(folder: &Folder) -> Child {
    let (host, events) = crate::support::server::silent();
    folder.write("a/main.py", RIGHT);
    folder.write("b/main.py", PARTLY_RIGHT);
    folder.write("d/main.py", RIGHT);
    folder.write("roster.csv", format!("id,repo\na,a\nb,b\nc,http://{host}/c.git\nd,d\n"));
    let judge = in_own_cache(folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| events.try_recv().is_ok());
    judge
}

fn in_own_cache(folder: &Folder) -> std::process::Command {
    let mut command = command(folder, "roster.csv", &["-j", "1"]);
    command.env("JUDGE_CACHE_DIR", folder.path("cache"));
    command
}

fn a_killed_run_resumes() {
    let folder = workspace("");
    let mut judge = stalled_run(&folder);
    let second = Finished::of(&mut in_own_cache(&folder));
    judge.kill().and_then(|()| judge.wait()).unwrap();
    second.exits(2).says(&["another `judge grade` is at work"]);
    assert!(!folder.path("out/class.json").exists());

    folder.write("roster.csv", "id,repo\na,a\nb,b\nc,\nd,d\n");
    let resumed = Finished::of(&mut in_own_cache(&folder)).exits(0).says(&["2 of 4 unchanged"]);
    assert_eq!(marks(&resumed), "a=100 b=13.33 c=missing d=100");
    assert_eq!(fs::read_dir(folder.path("cache/clones")).unwrap().count(), 0);
}

fn an_interrupted_run_leaves_the_last_results() {
    let folder = workspace("");
    folder.write("out/gradebook.csv", "the last run's");
    let mut judge = stalled_run(&folder);
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_eq!(folder.read("out/gradebook.csv"), "the last run's");
    assert_eq!(fs::read_dir(folder.path("cache/clones")).unwrap().count(), 0);
}
