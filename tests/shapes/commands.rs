//! Scripts, ready executables and `--cmd`.

use std::process::Command;

use libtest_mimic::Trial;

use crate::kit::{
    JAVA_PROGRAM, PERL, PYTHON, PYTHON_PROGRAM, SHELL, file, folder, run_with_bin, shapes, workspace, write_executable,
};
use crate::support::{assert_verdict, trials};

pub fn trials() -> Vec<Trial> {
    let sourcing = "#!/bin/sh\n. \"${0%/*}/lib/cells.sh\"";
    let mut all = shapes(
        "commands",
        "sh",
        [
            file("script_with_crlf", "solve", format!("#!/bin/sh\n{SHELL}").replace('\n', "\r\n")).run_as_program(),
            folder("script_with_a_helper", &[("solve.sh", sourcing), ("lib/cells.sh", SHELL)]).run_as_program(),
        ],
    );
    all.extend(shapes(
        "commands",
        "perl",
        [file("script_through_env", "a.pl", format!("#!/usr/bin/env -S perl -w\n{PERL}")).run_as_program()],
    ));
    all.extend(shapes(
        "commands",
        "python3",
        [file("shebang_tells_the_language", "solve", format!("#!/opt/python3.9\n{PYTHON}"))],
    ));
    all.extend(trials![
        an_executable_needs_no_x_bit: "g++",
        an_executable_for_another_system_is_not_graded,
        a_script_needs_a_working_interpreter,
        a_script_cannot_run_the_judge,
        a_command_reads_the_files_that_it_names,
        a_command_sees_past_a_shim: "python3",
        a_command_takes_a_class_path: "javac" "java",
        a_command_that_cannot_start_is_an_error,
    ]);
    all
}

fn an_executable_needs_no_x_bit() {
    let source = "#include <cstdio>\nint main() { int n[6]; for (int& x : n) scanf(\"%d\", &x); printf(\"%d\", n[2 * n[4] + n[5]]); }";
    let folder = workspace(&[("a.cpp", source)]);
    assert!(Command::new("g++").args(["a.cpp", "-o", "built"]).current_dir(folder.root()).status().unwrap().success());
    folder.write("work/a.out", std::fs::read(folder.path("built")).unwrap());
    for arguments in [&["built"][..], &["work/a.out"], &["work"], &["--cmd", "./built"]] {
        assert_verdict(&folder.grade(arguments), "AC");
    }
}

fn an_executable_for_another_system_is_not_graded() {
    let folder = workspace(&[]);
    // A 64-bit header that names no processor.
    folder.write("a.out", [b"\x7fELF\x02".as_slice(), &[0; 64]].concat());
    folder.judge(&["run", "a.out"]).exits(3).says(&["another system"]);
}

fn a_script_needs_a_working_interpreter() {
    let folder = workspace(&[("solve", &format!("#!/usr/bin/env odd-shell\n{SHELL}"))]);
    run_with_bin(&folder, &["solve"]).exits(3).says(&["no program `odd-shell`"]);
    write_executable(&folder, "bin/odd-shell", "#!/bin/sh\necho 'licence expired' >&2; exit 1");
    run_with_bin(&folder, &["solve"]).exits(3).says(&["licence expired"]);
    write_executable(&folder, "bin/odd-shell", "#!/bin/sh\nexec /bin/sh \"$@\"");
    run_with_bin(&folder, &["solve"]).exits(0);
}

fn a_script_cannot_run_the_judge() {
    workspace(&[("solve", "#!/usr/bin/env -S judge solve")])
        .judge(&["run", "solve"])
        .exits(2)
        .says(&["the judge itself"]);
}

fn a_command_reads_the_files_that_it_names() {
    let folder = workspace(&[("my cells.sh", SHELL), ("outer.sh", ". \"${1#--use=}\"")]);
    write_executable(&folder, "direct", format!("#!/bin/sh\n{SHELL}"));
    for line in ["sh 'my cells.sh'", "sh outer.sh '--use=my cells.sh'", "./direct"] {
        assert_verdict(&folder.grade(&["--cmd", line]), "AC");
    }
}

fn a_command_sees_past_a_shim() {
    let folder = workspace(&[("a.py", PYTHON_PROGRAM)]);
    // As with a version manager, the shim needs a file that the sandbox does not offer.
    let choice = folder.write("manager/choice", which::which("python3").unwrap().to_str().unwrap());
    write_executable(&folder, "bin/python3.99", format!("#!/bin/sh\nexec \"$(cat '{}')\" \"$@\"", choice.display()));
    assert_verdict(&run_with_bin(&folder, &["--cmd", "python3.99 a.py"]).json(), "AC");
}

fn a_command_takes_a_class_path() {
    let folder = workspace(&[("Main.java", JAVA_PROGRAM), ("lib/readme", "")]);
    assert!(Command::new("javac").arg("Main.java").current_dir(folder.root()).status().unwrap().success());
    for line in ["java -cp . Main", "java -cp lib/*:. Main"] {
        assert_verdict(&folder.grade(&["--cmd", line]), "AC");
    }
}

fn a_command_that_cannot_start_is_an_error() {
    let folder = workspace(&[("plain", SHELL)]);
    folder.judge(&["run", "--cmd", "no-such-program x"]).exits(3).says(&["no program `no-such-program`"]);
    folder.judge(&["run", "--cmd", "./plain"]).exits(2).says(&["chmod +x"]);
    folder.judge(&["run", "--cmd", "sh 'open"]).exits(2).says(&["--cmd"]);
}
