//! The cache, and toolchains that are broken or missing.

use libtest_mimic::Trial;

use crate::kit::{CPP, JAVA, JAVASCRIPT, PYTHON, RUST, run_with_bin, workspace, write_executable};
use crate::support::{Finished, Folder, assert_verdict, trial, trials};

pub fn trials() -> Vec<Trial> {
    let mut all = trials![
        an_edit_is_never_graded_from_the_cache: "python3",
        a_changed_header_is_compiled_again: "g++",
        a_changed_compiler_is_used: "g++",
        a_compiler_that_breaks_later_is_not_the_students_fault: "g++",
        a_runtime_that_fails_is_not_the_students_fault: "node",
    ];
    let languages = [
        (&["python3", "python"][..], "a.py", PYTHON, "apt install python3"),
        (&["javac"], "A.java", JAVA, "install a JDK"),
        (&["g++"], "a.cpp", CPP, "apt install g++"),
        (&["node", "nodejs"], "a.js", JAVASCRIPT, "apt install nodejs"),
        (&["rustc"], "a.rs", RUST, "rustup"),
    ];
    all.extend(languages.map(|(tools, name, code, advice)| {
        trial(format!("building::broken_or_missing/{}", tools[0]), &[], move || {
            let folder = workspace(&[(name, code)]);
            let mut command = folder.command(&["run", name, "--format", "json"]);
            assert_ungraded(Finished::of(command.env("PATH", folder.path("bin"))).says(&["not on PATH", advice]));
            for tool in tools {
                write_executable(&folder, &format!("bin/{tool}"), "#!/bin/sh\necho 'licence expired' >&2; exit 1");
            }
            assert_ungraded(run_with_bin(&folder, &[name]).says(&["licence expired"]));
        })
    }));
    all
}

#[track_caller]
fn assert_ungraded(finished: Finished) {
    let report = finished.exits(3).json();
    assert_eq!(report["verdict"], "JE");
    assert!(report["score"].is_null());
}

fn wrap_compiler(folder: &Folder, before: &str, flags: &str) {
    let real = which::which("g++").unwrap();
    write_executable(folder, "bin/g++", format!("#!/bin/sh\n{before}\nexec '{}' {flags} \"$@\"", real.display()));
}

fn an_edit_is_never_graded_from_the_cache() {
    let folder = workspace(&[]);
    for (source, verdict) in [(PYTHON, "AC"), (&PYTHON.replace("[r][c]", "[c][r]"), "WA"), (PYTHON, "AC")] {
        folder.write("a.py", source);
        assert_verdict(&folder.grade(&["a.py"]), verdict);
    }
}

fn a_changed_header_is_compiled_again() {
    let folder = workspace(&[("work/a.cpp", &format!("#include \"more.h\"\n{}", CPP.replace("[c]", "[c] + MORE")))]);
    for (header, verdict) in [("#define MORE 0", "AC"), ("#define MORE 1", "WA")] {
        folder.write("work/more.h", header);
        assert_verdict(&folder.grade(&["work"]), verdict);
    }
}

fn a_changed_compiler_is_used() {
    let folder = workspace(&[("a.cpp", &CPP.replace("[c]", "[c] + MORE"))]);
    for (flag, verdict) in [("-DMORE=0", "AC"), ("-DMORE=1", "WA")] {
        wrap_compiler(&folder, "", flag);
        assert_verdict(&run_with_bin(&folder, &["a.cpp"]).json(), verdict);
    }
}

fn a_compiler_that_breaks_later_is_not_the_students_fault() {
    let folder = workspace(&[("faulty.cpp", "broken"), ("sound.cpp", CPP), ("lib/part", "")]);
    wrap_compiler(&folder, &format!("test -e '{}' || exit 1", folder.path("lib/part").display()), "");
    assert_verdict(&run_with_bin(&folder, &["faulty.cpp"]).json(), "CE");
    std::fs::remove_file(folder.path("lib/part")).unwrap();
    assert_ungraded(run_with_bin(&folder, &["sound.cpp"]));
}

fn a_runtime_that_fails_is_not_the_students_fault() {
    let folder = workspace(&[("a.js", JAVASCRIPT)]);
    let wrapper = "#!/bin/sh\ncase $1 in -p) echo \"path $0\";; --check) ;; *) echo 'no heap' >&2; exit 1;; esac";
    write_executable(&folder, "bin/node", wrapper);
    assert_ungraded(run_with_bin(&folder, &["a.js"]).says(&["no heap"]));
    assert_ungraded(run_with_bin(&folder, &["--cmd", "node a.js"]).says(&["no heap"]));
    assert_verdict(&folder.grade(&["--cmd", "node -e 'throw 1'"]), "RE");
}
