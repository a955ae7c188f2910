//! Checkers that are programs. Each here does as the submission's output tells it.

use libtest_mimic::Trial;
use serde_json::json;

use crate::support::{Folder, assert_verdict, trial, trials, verdicts};

const TESTLIB: &str = "import sys
given, output, answer = (open(path).read() for path in sys.argv[1:])
assert given == output and answer == 'key'
code, message = output.split(' ', 1)
print(message, file=sys.stderr)
sys.exit(int(code))
";
const KATTIS: &str = "import sys
output = sys.stdin.read()
assert open(sys.argv[1]).read() == output and open(sys.argv[2]).read() == 'key'
code, *files = output.split()
while code == 'hang': pass
for name, text in (file.split('=') for file in files):
    open(sys.argv[3] + name + '.txt', 'w').write(text)
sys.exit(int(code))
";

/// A tool, a file, and a checker that dies with an exit code that testlib has a meaning for.
const CRASHES: [(&str, &str, &str); 17] = [
    ("python3", "raises.py", "raise ValueError('slip')"),
    ("python3", "thread.py", "import threading\nthreading.Thread(target=lambda: int('slip')).start()"),
    ("pypy3", "shebang", "#!/usr/bin/env pypy3\nraise ValueError('slip')"),
    ("javac", "Throws.java", "class Throws { public static void main(String[] a) { Integer.parseInt(\"slip\"); } }"),
    (
        "javac",
        "Threads.java",
        "class Threads { public static void main(String[] a) { new Thread(() -> Long.parseLong(\"slip\")).start(); } }",
    ),
    ("kotlinc", "throws.kt", "fun main() { error(\"slip\") }"),
    ("node", "throws.js", "throw new Error('slip')"),
    ("node", "text.js", "throw 'slip'"),
    ("node", "rejects.js", "Promise.reject(new Error('slip'))"),
    ("tsc", "throws.ts", "throw new Error('slip')"),
    ("ruby", "raises.rb", "raise \"slip\\nof two lines\""),
    ("mcs", "throws.cs", "class A { static void Main() { throw new System.Exception(\"slip\"); } }"),
    ("go", "panics.go", "package main\nfunc main() { panic(\"slip\") }"),
    ("rustc", "returns.rs", "fn main() -> std::io::Result<()> { Err(std::io::Error::other(\"slip\")) }"),
    ("php", "throws.php", "<?php throw new Exception('slip');"),
    ("perl", "dies.pl", "#!/usr/bin/perl\nopen(my $file, '<', 'absent') or die 'slip';"),
    ("bash", "unset.sh", "#!/bin/bash\nset -u\necho $slip"),
];

pub fn trials() -> Vec<Trial> {
    let crashes = CRASHES.map(|(tool, file, code)| {
        trial(format!("checkers::an_uncaught_error_is_a_judge_error/{file}"), &[tool], move || {
            let folder =
                Folder::workspace(&format!("checker: {{testlib: {file}}}"), "cases: [{input: a, expected: a}]");
            folder.write(&format!("problems/p/{file}"), code);
            let run = folder.judge(&["run", "--cmd", "cat", "--format", "json"]).exits(3);
            let report = run.says(&["exited with", "slip"]).json();
            assert_eq!((&report["verdict"], &report["score"]), (&json!("JE"), &json!(null)));
        })
    });
    let mut all = trials![
        testlib_partial_scores: "python3",
        what_a_rejection_quotes_decides_nothing: "python3",
        testlib_exit_codes_and_points: "python3",
        kattis_exit_codes_scores_and_messages: "python3",
        a_broken_checker_is_a_judge_error: "python3",
        a_hidden_case_leaks_nothing_through_its_checker: "python3",
        the_digest_covers_the_checker: "python3",
    ];
    all.extend(crashes);
    all
}

pub fn checked_by(convention: &str, settings: &str, outputs: &[&str]) -> Folder {
    let cases: Vec<_> = outputs.iter().map(|output| json!({"input": output, "expected": "key"})).collect();
    let settings = format!("checker: {{{convention}: check.py}}\nprogram_limits: {{time: 1s}}\n{settings}");
    let folder = Folder::workspace(&settings, &json!({"cases": cases}).to_string());
    folder.write("problems/p/check.py", if convention == "testlib" { TESTLIB } else { KATTIS });
    folder
}

fn testlib_exit_codes_and_points() {
    let outputs = ["0 ok", "1 too long", "2 a", "4 b", "8 c", "7 points 2.5 nearly", "7 points 10", "7 points 0"];
    let report = checked_by("testlib", "checker_full_score: 10", &outputs).grade(&["--cmd", "cat"]);
    assert_eq!(verdicts(&report), "AC WA WA WA WA WA AC WA");
    assert_eq!((&report["score"], &report["cases"][5]["score"]), (&json!(28.13), &json!(3.13)));
    assert_eq!(report["cases"][1]["message"], "too long");
}

fn testlib_partial_scores() {
    let grade = |settings: &str, endings: &[(u8, u32)]| {
        let outputs: Vec<_> = endings.iter().map(|(code, n)| format!("{code} partially correct ({n}) why")).collect();
        let settings = format!("groups: [{{name: main, points: {}}}]\n{settings}", 100 * endings.len());
        let outputs: Vec<_> = outputs.iter().map(String::as_str).collect();
        let report = checked_by("testlib", &settings, &outputs).grade(&["--cmd", "cat"]);
        let cases = report["cases"].as_array().unwrap().iter();
        cases.map(|case| format!("{} {}", case["verdict"].as_str().unwrap(), case["score"])).collect::<Vec<_>>()
    };
    let endings = [(0, 0), (1, 1), (3, 3), (7, 7), (40, 40), (90, 40), (100, 100)];
    assert_eq!(grade("", &endings), ["WA 0", "WA 1", "WA 3", "WA 7", "WA 40", "WA 40", "AC 100"]);
    assert_eq!(grade("checker_full_score: 400", &[(100, 100), (144, 400)]), ["WA 25", "AC 100"]);
}

fn what_a_rejection_quotes_decides_nothing() {
    let outputs = [
        "1 partially correct (100) is no number",
        "1 wrong answer read\npartially correct (1)",
        "1 wrong answer read\nTraceback (most recent call last):",
    ];
    let report = checked_by("testlib", "", &outputs).grade(&["--cmd", "cat"]);
    assert_eq!((verdicts(&report).as_str(), &report["score"]), ("WA WA WA", &json!(0)));
}

fn kattis_exit_codes_scores_and_messages() {
    let outputs = ["42 score=0.5", "42", "43 teammessage=no judgemessage=never score=1", "42 score_multiplier=1e-1"];
    let report = checked_by("kattis", "", &outputs).grade(&["--cmd", "cat"]);
    assert_eq!((verdicts(&report).as_str(), &report["score"]), ("AC AC WA AC", &json!(40)));
    assert_eq!(report["cases"][2]["message"], "no\nnever");
}

fn a_broken_checker_is_a_judge_error() {
    for (convention, output, cause) in [
        ("testlib", "3 FAIL bad answer file", "bad answer file"),
        ("testlib", "7 points 2", "not a number from 0 to 1"),
        ("testlib", "101 partially correct (101)", "not a number from 0 to 100"),
        ("testlib", "7 no figure", "not a number"),
        ("kattis", "0", "42 to accept"),
        ("kattis", "crash", "ValueError"),
        ("kattis", "hang", "did not finish"),
        ("kattis", "42 score=nan", "not a number"),
    ] {
        let run = checked_by(convention, "", &[output]).judge(&["run", "--cmd", "cat", "--format", "json"]);
        let report = run.exits(3).says(&["checker problems/p/check.py", "case main-1", cause]).json();
        assert_verdict(&report, "JE");
        assert!(report["score"].is_null());
    }
}

fn a_hidden_case_leaks_nothing_through_its_checker() {
    for (output, code) in [("43 teammessage=SECRET judgemessage=SECRET", 1), ("SECRET", 3)] {
        let folder = checked_by("kattis", "groups: [{name: main, points: 1, hidden: true}]", &[output]);
        folder.judge(&["run", "--cmd", "cat"]).exits(code).says(&["SECRET"]);
        for format in ["text", "json"] {
            let run = folder.judge(&["run", "--cmd", "cat", "--redact", "--format", format]).exits(code);
            assert!(!format!("{run:?}").contains("SECRET"), "{run:#?}");
        }
    }
}

fn the_digest_covers_the_checker() {
    let digest = |folder: &Folder| folder.grade(&["--cmd", "cat"])["problem"]["suite_digest"].clone();
    let folder = checked_by("kattis", "", &["42"]);
    let first = digest(&folder);
    assert_eq!(first, digest(&checked_by("kattis", "", &["42"])));
    assert_ne!(first, digest(&checked_by("kattis", "checker_full_score: 2", &["42"])));
    folder.write("problems/p/check.py", "raise SystemExit(42)");
    assert_ne!(first, digest(&folder));
}
