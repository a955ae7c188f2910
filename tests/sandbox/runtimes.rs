//! Real runtimes start, use threads and recurse under the limits, wherever they are installed.

use std::os::unix::fs::PermissionsExt;

use libtest_mimic::Trial;

use super::machine::{CONTAINER, Machine, PROTECTED, RESTRICTED, ROOT, Site, USER, assert_cases, on_each};
use crate::support::{Finished, assert_verdict};

pub fn trials() -> Vec<Trial> {
    [
        on_each(&PROTECTED, "runtimes::java", &["javac"], |machine| behaves(machine, "Runtime.java")),
        on_each(&PROTECTED, "runtimes::javascript", &["node"], |machine| behaves(machine, "runtime.js")),
        on_each(&PROTECTED, "runtimes::python", &["python3"], |machine| behaves(machine, "runtime.py")),
        on_each(&[ROOT, CONTAINER], "runtimes::rust", &["rustc"], |machine| behaves(machine, "runtime.rs")),
        on_each(&PROTECTED, "runtimes::in_a_private_home", &["python3"], in_a_private_home),
        on_each(&[USER, RESTRICTED], "runtimes::started_by_a_script", &["javac", "node"], started_by_a_script),
        on_each(&[ROOT, CONTAINER], "runtimes::with_the_cache_in_memory", &["python3"], with_the_cache_in_memory),
        on_each(&[RESTRICTED], "runtimes::under_a_low_hard_limit", &["javac"], under_a_low_hard_limit),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn behaves(machine: Machine, program: &str) {
    let wanted = [("threads", "AC", ""), ("recurse", "AC", ""), ("churn", "AC", ""), ("hoard", "MLE", "256 MiB")];
    let site = Site::new(machine, "limits: {time: 20s}", &wanted.map(|(deed, ..)| (deed, deed, "done")));
    site.add_program(program);
    assert_cases(&site.grade(&[program, "--memory-limit", "256MiB", "--sandbox", "require"]), &wanted);
}

/// A version manager's layout: a shim on PATH, and the interpreter in a home that only its owner can enter.
fn in_a_private_home(machine: Machine) {
    let site = Site::new(machine, "", &[]);
    let (token, library) = (site.path("home/token"), site.path("home/.manager/python/pyvenv.cfg"));
    site.set_cases(&[("own-files", &library, "True"), ("rest-of-home", &token, "True")]);
    site.folder.write("home/token", "secret");
    let create = "umask 077; python3 -m venv --without-pip --copies home/.manager/python";
    Finished::of(&mut site.program("sh", &["-c", create])).exits(0);
    let shim = site
        .folder
        .write("home/.manager/shims/python3", "#!/bin/sh\nexec \"$HOME/.manager/python/bin/python3\" \"$@\"\n");
    std::fs::set_permissions(shim, std::fs::Permissions::from_mode(0o700)).unwrap();
    site.folder.write("a.py", "import sys\nopen(input()).read()\nprint('.manager' in sys.executable)");

    let mut command = site.command(&["run", "a.py", "--format", "json", "--sandbox", "require"]);
    let report = Finished::of(command.env("PATH", site.path("home/.manager/shims"))).json();
    assert_cases(&report, &[("own-files", "AC", ""), ("rest-of-home", "RE", "the sandbox denied")]);
}

/// At the baseline only the first process can read its own /proc folder.
fn started_by_a_script(machine: Machine) {
    let site = Site::new(machine, "limits: {time: 20s}", &[("only", "threads", "done done")]);
    site.add_program("Runtime.java");
    site.add_program("runtime.js");
    Finished::of(&mut site.program("javac", &["-d", "classes", "Runtime.java"])).exits(0);
    let script = "sh -c 'echo threads | java -cp $0 Runtime; echo threads | node $1' classes runtime.js";
    assert_verdict(&site.grade(&["--cmd", script]), "AC");
}

fn under_a_low_hard_limit(machine: Machine) {
    let site = Site::new(machine, "limits: {time: 20s}", &[("only", "threads", "done")]);
    site.add_program("Runtime.java");
    let script = "ulimit -s 8192 && ulimit -n 200 && exec bin/judge run Runtime.java --format json";
    assert_verdict(&Finished::of(&mut site.program("sh", &["-c", script])).json(), "AC");
}

fn with_the_cache_in_memory(machine: Machine) {
    let (site, cache) = (Site::new(machine, "", &[("only", "", "1")]), tempfile::tempdir_in("/dev/shm").unwrap());
    site.folder.write("a.py", "print(1)");
    let mut command = site.command(&["run", "a.py", "--format", "json"]);
    assert_verdict(&Finished::of(command.env("JUDGE_CACHE_DIR", cache.path())).json(), "AC");
}
