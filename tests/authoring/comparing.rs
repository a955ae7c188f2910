//! The built-in checkers, on the outputs that trip graders up.

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::support::{Folder, assert_verdict, trials, verdicts};

pub fn trials() -> Vec<Trial> {
    trials![
        a_longer_token_or_more_output_is_wrong,
        layout_is_free_unless_the_checker_is_exact,
        stderr_is_shown_and_decides_nothing,
        bytes_that_are_not_text_are_compared_and_escaped,
        tolerance_is_opt_in_finite_and_not_for_integers,
        an_invisible_difference_is_spelled_out,
        two_megabytes_that_differ_give_a_short_diff,
        lines_may_come_in_any_order,
        arrays_may_come_in_any_order: "python3",
        a_folder_of_in_and_out_files_holds_cases: "python3",
    ]
}

/// Grades `cat` on cases of (output, expected).
fn echo(checker: &str, cases: &[(&str, &str)]) -> Json {
    let cases: Vec<_> = cases.iter().map(|(output, expected)| json!({"input": output, "expected": expected})).collect();
    Folder::workspace(&format!("checker: {checker}"), &json!({"cases": cases}).to_string()).grade(&["--cmd", "cat"])
}

fn with_files(output: &[u8], expected: &[u8]) -> Folder {
    let folder = Folder::workspace("", "cases: [{input_file: a.in, expected_file: a.ans}]");
    folder.write("testcases/p/a.in", output);
    folder.write("testcases/p/a.ans", expected);
    folder
}

fn a_longer_token_or_more_output_is_wrong() {
    for checker in ["tokens", "lines", "exact", "{float: 0.1}", "unordered"] {
        let report = echo(checker, &[("1416\n", "14\n"), ("14\n16\n", "14\n"), ("", "14\n"), ("14\n", "14\n")]);
        assert_eq!(verdicts(&report), "WA WA WA AC", "{checker}");
    }
}

fn layout_is_free_unless_the_checker_is_exact() {
    let cases = ["a b\r\n", "a b  \n", "a b", "a\nb\n"].map(|output| (output, "a b\n"));
    assert_eq!(verdicts(&echo("tokens", &cases)), "AC AC AC AC");
    assert_eq!(verdicts(&echo("lines", &cases)), "AC AC AC WA");
    assert_eq!(verdicts(&echo("exact", &cases)), "WA WA WA WA");
}

fn stderr_is_shown_and_decides_nothing() {
    let report = with_files(b"1", b"1").grade(&["--cmd", "sh -c 'cat; echo oops >&2'"]);
    assert_verdict(&report, "AC");
    assert_eq!(report["cases"][0]["log"], "oops");
}

fn bytes_that_are_not_text_are_compared_and_escaped() {
    assert_verdict(&with_files(b"a\0\xff", b"a\0\xff").grade(&["--cmd", "cat"]), "AC");
    let folder = with_files(b"a\0\xfe", b"a\0\xff");
    assert_eq!(folder.grade(&["--cmd", "cat"])["cases"][0]["actual"], "a\0\\xfe");
    assert!(!folder.judge(&["run", "--cmd", "cat"]).exits(1).says(&["a\\u{0}\\xfe"]).stdout.contains('\0'));
}

fn tolerance_is_opt_in_finite_and_not_for_integers() {
    let long = ("12345678901234567891", "12345678901234567890");
    let cases = [("0.5000001", "0.5"), ("nan", "0.5"), ("inf", "1e308"), long];
    assert_eq!(verdicts(&echo("{float: 1e-6}", &cases)), "AC WA WA WA");
    assert_eq!(verdicts(&echo("tokens", &cases[..1])), "WA");
}

fn an_invisible_difference_is_spelled_out() {
    let report = echo("tokens", &[("same\nye\u{200b}s", "same\nyes")]);
    let message = "line 2: expected \"yes\", got \"ye\\u{200b}s\", which has U+200B in place of U+0073";
    assert_eq!(report["cases"][0]["message"], message);
}

fn two_megabytes_that_differ_give_a_short_diff() {
    let folder = with_files("a\n".repeat(1_000_000).as_bytes(), "b\n".repeat(1_000_000).as_bytes());
    let run = folder.judge(&["run", "--cmd", "cat", "--format", "json"]).exits(1).says(&["999992 of actual left out"]);
    assert!(run.stdout.len() < 30_000);
}

fn lines_may_come_in_any_order() {
    let cases = ["c\na  b\n", "c\nb a\n", "a b\nc\nc\n"].map(|output| (output, "a b\nc\n"));
    assert_eq!(verdicts(&echo("unordered", &cases)), "AC WA WA");
    let deep = echo("unordered_deep", &cases);
    assert_eq!(verdicts(&deep), "AC AC WA");
    assert_eq!(deep["cases"][2]["message"], "expected 1 of the line \"c\", got 2");
}

fn arrays_may_come_in_any_order() {
    let given = ["[[3], [1, 2]]", "[[3], [2, 1]]", "[[1], [2, 3]]"];
    let cases = given.map(|a| format!("{{input: {{a: {a}}}, expected: [[1, 2], [3]]}}")).join(", ");
    for (checker, wanted) in [("unordered", "AC WA WA"), ("unordered_deep", "AC AC WA")] {
        let settings = format!("signature: 'f(a: int[][]) -> int[][]'\nchecker: {checker}");
        let folder = Folder::workspace(&settings, &format!("cases: [{cases}]"));
        folder.write("a.py", "def f(a):\n    return a\n");
        assert_eq!(verdicts(&folder.grade(&["a.py"])), wanted);
        assert_eq!(verdicts(&folder.grade(&["--cmd", "cat"])), wanted);
    }
}

fn a_folder_of_in_and_out_files_holds_cases() {
    let files = [("test/a.in", "1 2\n"), ("test/a.out", "3\n"), ("test/b.in", "2 2\n"), ("test/b.ans", "5\n")];
    for settings in ["", "signature: 'f(a: int, b: int) -> int'"] {
        let folder = Folder::workspace(settings, "cases: []");
        files.iter().for_each(|(name, text)| drop(folder.write(name, text)));
        folder.write("a.py", "print(sum(map(int, input().split())))");
        let report = folder.grade(&["a.py", "--cases", "test"]);
        assert_eq!((verdicts(&report).as_str(), &report["score"]), ("AC WA", &json!(50)));
        folder.write("test/c.in", "0 0\n");
        folder.judge(&["run", "a.py", "--cases", "test"]).exits(2).says(&["test/c.in", ".out or .ans"]);
    }
}
