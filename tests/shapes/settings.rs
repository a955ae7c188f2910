//! A workspace's `languages` folder.

use std::process::Command;

use libtest_mimic::Trial;

use crate::kit::{CPP, JAVA, PERL, PYTHON, workspace};
use crate::support::{Folder, assert_verdict, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        a_workspace_adds_a_language: "perl",
        a_workspace_changes_flags_and_offers_headers: "g++",
        a_workspace_adds_a_class_path: "javac" "jar",
        a_submission_changes_nothing: "python3",
        a_faulty_setting_is_an_error,
        a_pattern_that_cannot_be_used_is_an_error,
    ]
}

fn a_workspace_adds_a_language() {
    let folder = workspace(&[("a.pl", PERL), ("faulty.pl", "my $x = ;")]);
    folder.judge(&["run", "a.pl"]).exits(2).says(&["unknown extension"]);
    folder.write(
        "languages/perl.yaml",
        r#"name: Perl
extensions: [pl]
tools: {perl: {candidates: [perl]}}
program:
  compile: [["{perl}", -c, "{entry}"]]
  run: ["{perl}", "{src}/{entry}"]
"#,
    );
    let report = folder.grade(&["a.pl"]);
    assert_verdict(&report, "AC");
    assert_eq!(report["submission"]["language"], "perl");
    folder.judge(&["run", "faulty.pl"]).exits(1).says(&["syntax error at faulty.pl line 1"]);
}

fn a_workspace_changes_flags_and_offers_headers() {
    let settings = "reads: [include]\nflags: {compile: [-std=c++20, -I, '{workspace}/include']}";
    let source = format!("#include <course.h>\n{}", CPP.replace("[c]", "[c] + more()"));
    let folder = workspace(&[("languages/cpp.yaml", settings), ("a.cpp", &source)]);
    for (more, verdict) in [(0, "AC"), (10, "WA")] {
        folder.write("include/course.h", format!("consteval int more() {{ return {more}; }}"));
        assert_verdict(&folder.grade(&["a.cpp"]), verdict);
    }
}

fn a_workspace_adds_a_class_path() {
    let library =
        Folder::with(&[("Assert.java", "package org.junit; public class Assert { public static void check() {} }")]);
    let source = format!("import org.junit.Assert;\n{}", JAVA.replace("return", "Assert.check(); return"));
    let folder =
        workspace(&[("languages/java.yaml", "class_path: [lib/*.jar]"), ("work/A.java", &source), ("lib/readme", "")]);
    folder.judge(&["run", "work/A.java"]).exits(3).says(&["lib/*.jar, which is absent"]);

    let jar = folder.path("lib/checks.jar");
    for step in [&["javac", "-d", ".", "Assert.java"][..], &["jar", "cf", jar.to_str().unwrap(), "org"]] {
        assert!(Command::new(step[0]).args(&step[1..]).current_dir(library.root()).status().unwrap().success());
    }
    // The path starts at the workspace, wherever the judge is run.
    assert!(folder.command(&["run", "A.java"]).current_dir(folder.path("work")).output().unwrap().status.success());
}

fn a_submission_changes_nothing() {
    let folder = workspace(&[
        ("work/a.py", PYTHON),
        ("work/languages/python.yaml", "flags: {run: [--no-such-flag]}"),
        ("work/problems/p/problem.yaml", "format: 1\ntitle: Mine"),
    ]);
    assert_verdict(&folder.grade(&["work"]), "AC");
    assert!(folder.command(&["run", "."]).current_dir(folder.path("work")).output().unwrap().status.success());
    // The same file does take effect in the problem's own workspace.
    folder.write("languages/python.yaml", folder.read("work/languages/python.yaml"));
    folder.judge(&["run", "work"]).exits(3).says(&["--no-such-flag"]);
}

fn a_faulty_setting_is_an_error() {
    let folder = workspace(&[("a.py", PYTHON), ("languages/java.yaml", "\nclasspath: [lib]")]);
    folder.judge(&["run", "a.py"]).exits(2).says(&["languages/java.yaml:2", "classpath"]);
}

fn a_pattern_that_cannot_be_used_is_an_error() {
    // A variant that sorts before its parent must not take the blame for the parent's line.
    let folder = workspace(&[("a.py", PYTHON), ("languages/a.yaml", "{name: A, extends: python}")]);
    for pattern in ["(", r"\p{Nonsense}", r"(?-u:\xff)", r"\w{9999}", "{name}", "[z-a]", "(?<=a)b"] {
        folder.write("languages/python.yaml", format!("detect:\n  function: ['def {{name}}']\n  main: '{pattern}'\n"));
        folder.judge(&["run", "a.py"]).exits(2).says(&["languages/python.yaml:3", "not a regular expression"]);
    }
    folder.write("languages/python.yaml", "detect:\n  function: ['[a-{name}]']\n");
    folder.judge(&["run", "a.py"]).exits(2).says(&["languages/python.yaml:2"]);
}
