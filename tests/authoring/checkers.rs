//! Checkers that are programs. Each here does as the submission's output tells it.

use libtest_mimic::Trial;
use serde_json::json;

use crate::support::{Folder, assert_verdict, trials, verdicts};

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

pub fn trials() -> Vec<Trial> {
    trials![
        testlib_exit_codes_and_points: "python3",
        kattis_exit_codes_scores_and_messages: "python3",
        a_broken_checker_is_a_judge_error: "python3",
        a_hidden_case_leaks_nothing_through_its_checker: "python3",
        the_digest_covers_the_checker: "python3",
    ]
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
