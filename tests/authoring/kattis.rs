//! Kattis packages, run as they are.

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::support::{Folder, assert_verdict, trials, verdicts};

pub const CURRENT: &str = "problem_format_version: 2025-09\nname: {sv: Eko, en: Echo}\nlimits: {time_limit: 5}\n";
pub const ECHO: &str = "print(input())";

pub fn trials() -> Vec<Trial> {
    trials![
        a_legacy_package_derives_its_time_limit_and_verifies: "python3",
        a_pass_fail_package_is_all_or_nothing_and_hides_its_secrets,
        flags_are_inherited_and_overridden,
        current_groups_score_as_the_format_says: "python3",
        legacy_groups_score_as_the_format_says,
        a_legacy_range_bounds_the_group_and_not_its_cases: "python3",
        every_aggregation_works_over_groups,
        a_custom_grader_decides_the_score: "python3",
        grading_keys_in_the_metadata_override_the_groups,
        a_score_where_the_format_allows_none_is_a_judge_error: "python3",
        the_judges_message_is_for_staff_only: "python3",
        stderr_counts_as_output_in_the_current_format_only: "python3",
        a_drafts_samples_earn_nothing_and_its_groups_stand_alone,
        a_drafts_group_takes_its_least_score: "python3",
        a_group_is_hidden_if_any_case_has_no_feedback,
        input_validators_get_their_arguments: "python3",
        settings_are_read_as_people_write_them,
        what_could_change_a_grade_is_refused,
        what_cannot_change_a_grade_is_named,
    ]
}

/// A package at `./p`, with cases of (name, input, answer).
pub fn package(settings: &str, cases: &[(&str, &str, &str)], files: &[(&str, &str)]) -> Folder {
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

pub fn echo(folder: &Folder) -> Json {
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
    let folder = package("type: scoring", &cases, &files);
    let report = echo(&folder);
    assert_eq!(score(&report), (0.0, 38.0), "its verdict is not AC");
    assert!(report["notes"][0].as_str().unwrap().contains("only to a submission that they accept"));
    folder.write("p/data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted");
    assert_eq!(score(&echo(&folder)), (34.0, 38.0));
}

fn score(report: &Json) -> (f64, f64) {
    (report["score"].as_f64().unwrap(), report["max_score"].as_f64().unwrap())
}

/// It accepts a number as the score, `none` with no score, and nothing else. `no 5` is rejected with a score.
const SCORER: &str = "import sys
words = input().split()
if words[-1][0].isdigit(): open(sys.argv[3] + 'score.txt', 'w').write(words[-1])
sys.exit(43 if words[0] == 'no' else 42)";

fn a_legacy_range_bounds_the_group_and_not_its_cases() {
    let files = [(".timelimit", "5"), ("output_validators/v.py", SCORER), ("data/testdata.yaml", "range: 0 100")];
    let cases = [("secret/1", "30", ""), ("secret/2", "70", "")];
    let folder = package("type: scoring\nvalidation: custom score", &cases, &files);
    let report = echo(&folder);
    assert_eq!((score(&report), &report["cases"][1]["score"]), ((100.0, 100.0), &json!(70)));
    folder.write("p/data/secret/2.in", "none\n");
    assert_eq!(score(&echo(&folder)), (31.0, 100.0), "by the default accept_score");
    folder.write("p/data/sample/1.in", "0\n");
    folder.write("p/data/sample/1.ans", "");
    assert_eq!(score(&echo(&folder)), (31.0, 100.0), "two groups that inherit one range share it");
    folder.write("p/data/secret/2.in", "71\n");
    let run = folder.judge(&["run", "-p", "./p", "--cmd", "cat", "--format", "json"]).exits(3);
    assert!(run.says(&["data/secret scores 101"]).json()["score"].is_null());
}

fn every_aggregation_works_over_groups() {
    let files = [
        (".timelimit", "5"),
        ("data/testdata.yaml", "{on_reject: continue, grader_flags: always_accept}"),
        ("data/secret/a/testdata.yaml", "{accept_score: 10, grader_flags: max}"),
        ("data/secret/b/testdata.yaml", "{accept_score: 8, on_reject: break, grader_flags: sum}"),
    ];
    let cases = [("a/1", "y"), ("a/2", "x"), ("b/1", "x"), ("b/2", "y"), ("b/3", "x")];
    let cases = cases.map(|(name, answer)| (format!("secret/{name}"), answer));
    let folder =
        package("type: scoring", &cases.each_ref().map(|(name, answer)| (name.as_str(), "x", *answer)), &files);
    for (flag, expected) in [("sum", (18.0, 34.0)), ("avg", (9.0, 17.0)), ("min", (8.0, 10.0)), ("max", (10.0, 24.0))] {
        folder.write("p/data/secret/testdata.yaml", format!("grader_flags: always_accept {flag}"));
        assert_eq!(score(&echo(&folder)), expected, "{flag}");
    }
}

fn a_custom_grader_decides_the_score() {
    let grader = "import sys\nlines = [line.split() for line in sys.stdin]
assert [line[0] for line in lines] == ['AC', 'WA']
print('AC', sum(float(line[1]) for line in lines) * int(sys.argv[1]))";
    let files = [
        (".timelimit", "5"),
        ("graders/g.py", grader),
        ("data/testdata.yaml", "{grading: custom, grader_flags: '7', range: 0 50, on_reject: continue}"),
        ("data/sample/testdata.yaml", "{grading: default, grader_flags: sum}"),
        ("data/secret/testdata.yaml", "{grading: default, grader_flags: sum, accept_score: 2}"),
    ];
    let cases = [("sample/1", "x", "x"), ("secret/1", "x", "x"), ("secret/2", "x", "y")];
    let folder = package("type: scoring", &cases, &files);
    assert_eq!(score(&echo(&folder)), (21.0, 50.0));
    folder.write("p/graders/g.py", "print('good')");
    folder.judge(&["run", "-p", "./p", "--cmd", "cat"]).exits(3).says(&["graders/g.py printed"]);
}

fn grading_keys_in_the_metadata_override_the_groups() {
    let files = [(".timelimit", "5"), ("data/testdata.yaml", "{accept_score: 3, grader_flags: always_accept}")];
    let cases = [("secret/1", "x", "y"), ("secret/2", "x", "x")];
    let folder = package("type: scoring\ngrading: {accept_score: 50, on_reject: grade}", &cases, &files);
    assert_eq!(score(&echo(&folder)), (50.0, 100.0));
    folder.write("p/problem.yaml", "type: scoring\ngrading: {accept_score: 50, on_reject: first_error}");
    assert_eq!(score(&echo(&folder)), (0.0, 100.0));
}

fn a_score_where_the_format_allows_none_is_a_judge_error() {
    for (rule, output, cause) in [("pass-fail", "5", "takes none"), ("sum", "no 5", "that it rejected")] {
        let rule = format!("score_aggregation: {rule}");
        let files = [("output_validator/v.py", SCORER), ("data/secret/test_group.yaml", &rule)];
        let folder = package(&format!("{CURRENT}type: scoring"), &[("secret/1", output, "")], &files);
        folder.judge(&["run", "-p", "./p", "--cmd", "cat"]).exits(3).says(&[cause]);
    }
}

fn the_judges_message_is_for_staff_only() {
    let checker = "import sys
open(sys.argv[3] + 'judgemessage.txt', 'w').write('STAFF')
open(sys.argv[3] + 'teammessage.txt', 'w').write('try again')
sys.exit(int(input()))";
    for (exit, code, told, count) in
        [("43", 1, "try again", 2), ("1", 3, "could not grade", 2), ("1", 3, "could not grade", 1)]
    {
        let cases = [("secret/1", exit, ""), ("sample/1", exit, "")];
        // Alone, the secret case is made visible, so that no hidden case is the reason to hold the message back.
        let feedback = format!("full_feedback: {}", count == 1);
        let files = [("output_validator/v.py", checker), ("data/secret/test_group.yaml", &feedback)];
        let folder = package(CURRENT, &cases[..count], &files);
        folder.judge(&["run", "-p", "./p", "--cmd", "cat"]).exits(code).says(&["STAFF"]);
        for flags in [&["--redact"][..], &["--redact", "--format", "json"], &["--format", "gradescope"]] {
            let run = folder.judge(&[&["run", "-p", "./p", "--cmd", "cat"], flags].concat()).says(&[told]);
            assert!(!format!("{run:?}").contains("STAFF"), "{run:#?}");
        }
    }
}

fn stderr_counts_as_output_in_the_current_format_only() {
    let noisy = |bytes: u32| format!("import sys\nsys.stderr.write('x' * {bytes})\n{ECHO}");
    for (version, bytes, verdict) in
        [("2025-09", 2_000_000, "OLE"), ("2025-09", 900_000, "AC"), ("legacy", 2_000_000, "AC")]
    {
        let settings = format!("problem_format_version: {version}\nlimits: {{output: 1}}");
        let folder = package(&settings, &[("secret/1", "a", "a")], &[]);
        folder.write("noisy.py", noisy(bytes));
        assert_eq!(verdicts(&folder.grade(&["noisy.py", "-p", "./p", "--time-limit", "5s"])), verdict, "{version}");
    }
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

fn a_drafts_group_takes_its_least_score() {
    let files = [("output_validator/v.py", SCORER), ("data/secret/a/testdata.yaml", "scoring: {score: 30}")];
    let cases = [("secret/a/1", "0.5", ""), ("secret/a/2", "1", "")];
    assert_eq!(score(&echo(&package(&format!("{CURRENT}type: scoring"), &cases, &files))), (15.0, 30.0));

    let files = [(".timelimit", "5"), ("output_validators/v.py", SCORER)];
    let legacy = package("type: scoring\nvalidation: custom", &cases, &files);
    legacy.judge(&["run", "-p", "./p", "--cmd", "cat"]).exits(3).says(&["takes none"]);
}

fn a_group_is_hidden_if_any_case_has_no_feedback() {
    let shown = ("data/secret/test_group.yaml", "full_feedback: true");
    let redacted = |files: &[(&str, &str)]| {
        let folder = package(CURRENT, &[("secret/a/1", "a", "a"), ("secret/b/1", "SECRET", "b")], files);
        folder.judge(&["run", "-p", "./p", "--cmd", "cat", "--redact"]).exits(1)
    };
    redacted(&[shown]).says(&["SECRET"]);
    for file in ["data/secret/b/test_group.yaml", "data/secret/b/1.yaml"] {
        assert!(!redacted(&[shown, (file, "full_feedback: false")]).says(&["only some"]).stdout.contains("SECRET"));
    }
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
    let (scoring, legacy) = (format!("{CURRENT}type: scoring"), "type: scoring");
    let with = |more: &str| format!("{CURRENT}{more}");
    let (group, old_group) = ("data/secret/a/test_group.yaml", "data/secret/testdata.yaml");
    let eighty = [(group, "max_score: 80"), ("data/secret/b/test_group.yaml", "max_score: 80")];
    for (settings, files, cause) in [
        (&*with("type: submit-answer"), &[][..], "submit-answer"),
        (&with("type: [pass-fail, scoring]"), &[], "both of the types"),
        (&with("langauges: c"), &[], "`langauges`"),
        (&with("languages: [c++, java]"), &[], "`c++` in `languages`"),
        (CURRENT, &[("include/pyhton3/lib.py", "")], "include/pyhton3"),
        ("limits: {time_limt: 1}", &[], "`time_limt`"),
        ("limits: {compilation_time: 600}", &[], "for compiling"),
        ("type: scoring\ngrading: {objective: min}", &[], "objective: min"),
        (&scoring, &eighty, "add up to 160"),
        (&scoring, &[(group, "accept_score: 5")], "`accept_score`"),
        (CURRENT, &[(group, "max_score: 5")], "`max_score`"),
        (CURRENT, &[(group, "output_validator_arg: [x]")], "`output_validator_arg`"),
        (CURRENT, &[(group, "output_validator_args: [float_tolerance, '1', float_tolerance, '2']")], "more than once"),
        (CURRENT, &[("data/secret/lost.ans", "")], "no .in file"),
        (CURRENT, &[("static_validator/a.py", "")], "static_validator"),
        (legacy, &[(old_group, "{accept_score: 60, range: 0 100}")], "more than its `range`"),
        (legacy, &[(old_group, "reject_score: 1")], "reject_score"),
        (legacy, &[(old_group, "grader_flags: mim")], "`mim`"),
        (legacy, &[(old_group, "on_reject: stop")], "break or continue"),
        ("name: x", &[(old_group, "grader_flags: always_accept")], "always_accept"),
        ("name: x", &[("output_validators/v.py", "")], "not custom"),
    ] {
        let folder = package(settings, &[("secret/a/1", "a", "a"), ("secret/b/1", "a", "a")], files);
        folder.judge(&["run", "-p", "./p", "--cmd", "cat"]).exits(2).says(&[cause]);
    }
}

fn what_cannot_change_a_grade_is_named() {
    let files = [
        ("input_validators/a.ctd", ""),
        ("input_validators/old.py.bak", "#!/bin/sh\nexit 1"),
        ("input_validators/notes.rtf", ""),
        ("attachments/tool", ""),
        ("data/invalid_input/1.in", ""),
        ("data/secret/1.hint", ""),
    ];
    let folder = package(&format!("{CURRENT}colour: red"), &[("secret/1", "a", "a")], &files);
    let run = folder.judge(&["run", "-p", "./p", "--cmd", "cat", "--format", "json"]).exits(0);
    assert_verdict(&run.says(&["attachments/", "data/invalid_input", ".hint", "`colour`"]).json(), "AC");
    folder.judge(&["verify", "-p", "./p"]).exits(0).says(&["a.ctd", "old.py.bak", "notes.rtf"]);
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
