//! Kattis packages, run as they are.

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::support::{Folder, assert_verdict, trials, verdicts};

const CURRENT: &str = "problem_format_version: 2025-09\nname: {sv: Eko, en: Echo}\nlimits: {time_limit: 5}\n";
const ECHO: &str = "print(input())";

pub fn trials() -> Vec<Trial> {
    trials![
        a_legacy_package_derives_its_time_limit_and_verifies: "python3",
        a_pass_fail_package_is_all_or_nothing_and_hides_its_secrets,
        flags_are_inherited_and_overridden,
        current_groups_score_as_the_format_says: "python3",
        legacy_groups_score_as_the_format_says,
        a_drafts_samples_earn_nothing_and_its_groups_stand_alone,
        input_validators_get_their_arguments: "python3",
        settings_are_read_as_people_write_them,
        what_could_change_a_grade_is_refused,
        what_cannot_change_a_grade_is_named,
    ]
}

/// A package at `./p`, with cases of (name, input, answer).
fn package(settings: &str, cases: &[(&str, &str, &str)], files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("p/problem.yaml", settings)]);
    for (name, input, answer) in cases {
        folder.write(&format!("p/data/{name}.in"), format!("{input}\n"));
        folder.write(&format!("p/data/{name}.ans"), format!("{answer}\n"));
    }
    for (name, text) in files {
        folder.write(&format!("p/{name}"), text);
    }
    folder
}

fn echo(folder: &Folder) -> Json {
    folder.grade(&["-p", "./p", "--cmd", "cat"])
}

fn a_legacy_package_derives_its_time_limit_and_verifies() {
    let statement = ("problem_statement/problem.en.tex", "\\problemname{Old echo}\nSay it again.");
    let folder = package("# nothing to set", &[("sample/1", "a", "A"), ("secret/1", "b", "b")], &[statement]);
    folder.judge(&["run", "-p", "./p", "--cmd", "cat"]).exits(3).says(&["no time limit", "--time-limit"]);
    folder.judge(&["run", "-p", "./p", "--cmd", "cat", "--time-limit", "5s"]).exits(0).says(&["Old echo"]);

    let busy = "import time\nwhile time.process_time() < 0.25: pass\nprint(input())";
    folder.write("p/submissions/accepted/busy.py", busy);
    let limit = echo(&folder)["groups"][1]["time_limit_ms"].clone();
    assert!(limit.as_u64() >= Some(2000), "five times 0.25 s, rounded up: {limit}");
    folder.write("p/submissions/run_time_error/wrong_first.py", "assert input() == 'a'");
    folder.write("p/submissions/wrong_answer/old.py", "print 'no'");
    let found = folder.judge(&["verify", "-p", "./p", "--format", "json"]).exits(0).json();
    assert_eq!(found["submissions"][2]["skipped"], "Python 2 is not a supported language");
    assert_eq!(found["time"][0]["limit_ms"], limit);
    folder.write("p/problem.yaml", CURRENT);
    folder.judge(&["verify", "-p", "./p"]).exits(1).says(&["wrong_first.py gets WA on sample/1"]);
    folder.judge(&["show", "-p", "./p"]).exits(0).says(&["Say it again.", "Example sample/1"]);
}

fn a_pass_fail_package_is_all_or_nothing_and_hides_its_secrets() {
    let cases =
        [("sample/1", "a", "a"), ("secret/1", "b", "b"), ("secret/deep/1", "SECRET", "c"), ("secret/z", "", "")];
    let folder = package(CURRENT, &cases, &[]);
    let report = echo(&folder);
    assert_eq!((verdicts(&report).as_str(), &report["score"]), ("AC AC WA SKIP", &json!(0)));
    assert_eq!((&report["problem"]["title"], &report["max_score"]), (&json!("Echo"), &json!(100)));
    assert!(!folder.judge(&["run", "-p", "./p", "--cmd", "cat", "--redact"]).exits(1).stdout.contains("SECRET"));
}

fn flags_are_inherited_and_overridden() {
    let files = [
        ("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, '0.1']"),
        ("data/secret/2.yaml", "output_validator_args: [case_sensitive]"),
    ];
    let folder = package(CURRENT, &[("secret/1", "1.01 a", "1 A"), ("secret/2", "a", "A")], &files);
    assert_eq!(verdicts(&echo(&folder)), "AC WA");
    folder.write("p/data/secret/2.yaml", "output_validator_args: [loosely]");
    folder.judge(&["run", "-p", "./p", "--cmd", "cat"]).exits(2).says(&["secret/2", "no flag `loosely`"]);
}

fn current_groups_score_as_the_format_says() {
    let checker = "import sys\nword = input()\nif word == 'no': sys.exit(43)\nopen(sys.argv[3] + 'score.txt', 'w').write(word)\nsys.exit(42)";
    let files = [
        ("output_validator/check.py", checker),
        ("data/secret/a/test_group.yaml", "{max_score: 20, score_aggregation: sum}"),
        ("data/secret/b/test_group.yaml", "{max_score: 30, score_aggregation: min}"),
        ("data/secret/c/test_group.yaml", "max_score: 10"),
        ("data/secret/d/test_group.yaml", "{max_score: 40, score_aggregation: sum, require_pass: secret/c}"),
    ];
    let outputs = [
        ("secret/a/1", "10"),
        ("secret/a/2", "2.5"),
        ("secret/b/1", "30"),
        ("secret/b/2", "6"),
        ("secret/c/1", "no"),
        ("secret/d/1", "40"),
    ];
    let report =
        echo(&package(&format!("{CURRENT}type: scoring"), &outputs.map(|(name, text)| (name, text, "")), &files));
    assert_eq!(verdicts(&report), "AC AC AC AC WA SKIP");
    assert_eq!((&report["score"], &report["max_score"]), (&json!(18.5), &json!(100)));
}

fn legacy_groups_score_as_the_format_says() {
    let files = [
        (".timelimit", "5"),
        ("data/testdata.yaml", "{on_reject: continue, grader_flags: ignore_sample}"),
        ("data/secret/a/testdata.yaml", "{on_reject: break, accept_score: 30, grader_flags: min}"),
        ("data/secret/b/testdata.yaml", "accept_score: 4"),
    ];
    let cases = [
        ("sample/1", "x", "y"),
        ("secret/a/1", "x", "x"),
        ("secret/a/2", "x", "x"),
        ("secret/b/1", "x", "y"),
        ("secret/b/2", "x", "x"),
    ];
    let report = echo(&package("type: scoring", &cases, &files));
    assert_eq!((&report["score"], &report["max_score"]), (&json!(34), &json!(38)));
}

fn a_drafts_samples_earn_nothing_and_its_groups_stand_alone() {
    let files = [
        ("data/secret/a/testdata.yaml", "scoring: {score: 30, aggregation: min}"),
        ("data/secret/b/testdata.yaml", "scoring: {score: 70, aggregation: min}"),
    ];
    let cases = [("sample/1", "x", "x"), ("secret/a/1", "x", "y"), ("secret/b/1", "x", "x")];
    let report = echo(&package(&format!("{CURRENT}type: scoring"), &cases, &files));
    assert_eq!((&report["score"], &report["max_score"]), (&json!(70), &json!(100)));
}

fn input_validators_get_their_arguments() {
    let files = [
        ("input_validators/most.py", "import sys\nsys.exit(42 if int(input()) <= int(sys.argv[1]) else 0)"),
        ("data/secret/test_group.yaml", "input_validator_args: {most: ['5']}"),
        ("submissions/accepted/a.py", ECHO),
    ];
    let folder = package(CURRENT, &[("secret/1", "5", "5"), ("secret/2", "6", "6")], &files);
    folder.judge(&["verify", "-p", "./p"]).exits(1).says(&["case secret/2", "most.py rejects", "1 fault"]);
}

fn what_could_change_a_grade_is_refused() {
    let files = [("include/cpp/main.cpp", ""), ("data/secret/1.yaml", "args: [-x]"), ("data/secret/1.files/a", "")];
    let folder = package(&format!("{CURRENT}type: multi-pass"), &[("secret/1", "a", "a")], &files);
    folder.judge(&["run", "-p", "./p", "--cmd", "cat"]).exits(2).says(&["multi-pass", "include/", "`args`", ".files"]);
}

fn what_cannot_change_a_grade_is_named() {
    let files = [
        ("input_validators/a.ctd", ""),
        ("attachments/tool", ""),
        ("data/invalid_input/1.in", ""),
        ("data/secret/1.hint", ""),
    ];
    let folder = package(&format!("{CURRENT}colour: red"), &[("secret/1", "a", "a")], &files);
    let run = folder.judge(&["run", "-p", "./p", "--cmd", "cat", "--format", "json"]).exits(0);
    assert_verdict(&run.says(&["a.ctd", "attachments/", "data/invalid_input", ".hint", "`colour`"]).json(), "AC");
}

fn settings_are_read_as_people_write_them() {
    let settings = "\u{feff}name: 2048\r\ntype: scoring\r\nx-base: &base {time_limit: '5'}\r\nlimits: {<<: *base, memory: 256}\r\n";
    let files =
        [("data/testdata.yaml", "# only a comment\n"), ("data/secret/testdata.yaml", "accept_score: '2.50'\nrange:\n")];
    let folder = package(settings, &[("secret/1", "a", "a")], &files);
    let report = echo(&folder);
    assert_eq!((&report["score"], &report["groups"][0]["time_limit_ms"]), (&json!(2.5), &json!(5000)));
    assert_eq!(report["problem"]["title"], "2048");
    for (text, cause) in [("\non_reject: [break]", "testdata.yaml:2"), ("accept_score: many", "accept_score: expected")]
    {
        folder.write("p/data/secret/testdata.yaml", text);
        folder.judge(&["run", "-p", "./p", "--cmd", "cat"]).exits(2).says(&["secret/testdata.yaml", cause]);
    }
}
