//! Each mistake gets exit 2 and a message with the file, the line, the cause and the fix.

use libtest_mimic::Trial;

use crate::support::{Finished, Folder, trials};

pub fn trials() -> Vec<Trial> {
    trials![in_a_case_file, in_a_problem_file, in_a_suite, on_the_command_line, a_doubtful_answer_is_pointed_out]
}

const GOOD: &str = "cases:
  - name: mine
    input:
      board:
        - [1, 0, 0, 0]
        - [0, 0, 0, 0]
        - [0, 0, 0, 0]
        - [0, 0, 0, 1]
      r: 0
      c: 0
    expected: 4
";

#[track_caller]
fn assert_refused(finished: Finished, pieces: &[&str]) {
    assert_eq!(finished.exits(2).says(pieces).says(&["fix: "]).stdout, "");
}

fn in_a_case_file() {
    let folder = Folder::with(&[("mine.yaml", GOOD)]);
    let run = || folder.judge(&["run", "--cmd", "echo 4", "--cases", "mine.yaml"]);
    run().exits(0);
    for (old, new, pieces) in [
        ("[0, 0, 0, 1]", "[0, 0, 0, 2]", &["mine.yaml:2: case mine", "label 1"][..]),
        ("[0, 0, 0, 1]", "[0, 0, 1]", &["mine.yaml:8: case mine: board", "3 items"]),
        ("[0, 0, 0, 1]", "[0, 0, 0, x]", &["mine.yaml:8", "whole number", "\"x\""]),
        ("[0, 0, 0, 1]", "[0, 0, 0, 1", &["mine.yaml:9", "not valid YAML"]),
        ("r: 0", "r: 4", &["mine.yaml:2: case mine", "0 to 3"]),
        ("r: 0", "r: 4294967296", &["mine.yaml:9", "32 bits"]),
        ("r: 0", "row: 0", &["mine.yaml:9", "unknown key `row`", "board, r, c"]),
        ("r: 0", "c: 1", &["mine.yaml:10", "`c` is given twice"]),
        ("      r: 0\n", "", &["mine.yaml:4", "`r` is missing"]),
        ("      r: 0", "\tr: 0", &["mine.yaml:9", "tab"]),
        ("expected:", "expcted:", &["mine.yaml:11", "did you mean `expected`"]),
        ("expected: 4", "expected: 4.5", &["mine.yaml:11", "whole number"]),
        ("cases:", "case:", &["mine.yaml:1", "did you mean `cases`"]),
        ("cases:", "format: 2\nfuture: key\ncases:", &["mine.yaml:1", "upgrade"]),
        (GOOD, "", &["mine.yaml", "no cases"]),
        (GOOD, "cases: []", &["mine.yaml", "no cases"]),
        (GOOD, "just words", &["mine.yaml:1", "`cases:`"]),
        ("cases:\n", &GOOD.replace("cases:", "cases: "), &["mine.yaml:12", "mine.yaml:2 has the same name"]),
    ] {
        folder.write("mine.yaml", GOOD.replacen(old, new, 1));
        assert_refused(run(), pieces);
    }
}

fn in_a_problem_file() {
    for (settings, pieces) in [
        ("limit: {time: 1s}", &["did you mean `limits`"][..]),
        ("limits: {time: 2}", &["no unit", "2s"]),
        ("limits: {memory: 256}", &["no unit", "256MiB"]),
        ("signature: f(int a)", &["not a signature"]),
        ("checker: token", &["did you mean `tokens`"]),
        ("checker: {float: -1}", &["tolerance"]),
        ("style: function", &["needs a signature"]),
        ("solver: builtin:cards", &["builtin:card-matching"]),
        ("solver: builtin:card-matching", &["other types"]),
        ("groups: [{name: a, points: 1}, {name: a, points: 2}]", &["declared twice"]),
        ("groups: [{name: a}]", &["`points` is missing"]),
        ("groups: [{name: a, points: -1}]", &["not a number of points"]),
    ] {
        let finished = Folder::workspace(settings, "cases: [{input: a, expected: a}]").judge(&["run", "--cmd", "cat"]);
        assert_refused(finished, &[&["problems/p/problem.yaml:3"], pieces].concat());
    }
}

fn in_a_suite() {
    let run = |settings, cases| Folder::workspace(settings, cases).judge(&["run", "--cmd", "true"]);
    assert_refused(run("", "cases:\n- input: a\n  expected:"), &["main.yaml:2: case main-1", "no expected answer"]);
    assert_refused(run("", "cases:\n- input_file: gone.txt"), &["main.yaml:2", "gone.txt", "no such file"]);
    assert_refused(run("", "# nothing yet"), &["testcases/p", "no cases"]);
    let groups = "groups: [{name: main, points: 1}, {name: large, points: 1}]";
    assert_refused(run(groups, "cases: [{input: a, expected: a}]"), &["`large` has points but no cases"]);
}

fn on_the_command_line() {
    let folder = Folder::with(&[("notes.xyz", "hello"), ("a.py", "")]);
    assert_refused(folder.judge(&["run", "notes.xyz"]), &["notes.xyz", "unknown extension `.xyz`", ".java", "--lang"]);
    assert_refused(folder.judge(&["run", "gone.java"]), &["gone.java", "no such file"]);
    assert_refused(folder.judge(&["run", "a.py", "--lang", "pyhton"]), &["did you mean `python`"]);
    assert_refused(folder.judge(&["run", "a.py", "-p", "card-matchin"]), &["did you mean `card-matching`"]);
    assert_refused(folder.judge(&["run", "a.py", "--cases", "gone.yaml"]), &["gone.yaml", "no such file"]);
    assert_refused(folder.judge(&["run", "--cmd", "cat 'open"]), &["--cmd"]);
    for flags in [["--time-limit", "2"], ["-j", "0"], ["--format", "xml"], ["--cmd", "cat"]] {
        folder.judge(&[&["run", "a.py"], &flags[..]].concat()).exits(2);
    }
}

fn a_doubtful_answer_is_pointed_out() {
    let folder = Folder::with(&[("mine.yaml", &GOOD.replace("expected: 4", "expected: 5"))]);
    let finished = folder.judge(&["run", "--cmd", "echo 4", "--cases", "mine.yaml"]);
    finished.exits(1).says(&["warning: mine.yaml:2: case mine: `expected` is 5, but the reference solver says 4"]);
}
