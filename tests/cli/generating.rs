//! `judge gen`, `judge gen --fill` and `judge solve`.

use std::collections::HashSet;

use libtest_mimic::Trial;

use crate::support::{Folder, assert_verdict, known, repository, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        new_cases_are_readable_and_run: "rustc",
        the_same_order_gives_the_same_bytes,
        cases_are_distinct_or_refused,
        nothing_is_overwritten,
        in_a_workspace_cases_join_the_suite,
        filling_keeps_everything_else,
        filling_keeps_the_encoding,
        a_bad_case_leaves_the_file_alone,
        solving,
    ]
}

fn new_cases_are_readable_and_run() {
    let folder = Folder::new();
    let made = folder.judge(&["gen", "--count", "12", "--seed", "7", "--set", "pairs=6", "--set", "kind=trap"]);
    made.exits(0).says(&["gen-1.yaml", "judge run SUBMISSION --cases gen-1.yaml"]);
    assert_eq!(folder.read("gen-1.yaml").lines().filter(|line| line.starts_with("        - [")).count(), 12 * 4);

    let report = folder.grade(&[&known("accepted/solution.rs"), "--cases", "gen-1.yaml"]);
    assert_verdict(&report, "AC");
    for case in report["cases"].as_array().unwrap() {
        assert_eq!(case["input"]["board"].to_string().matches(['1', '2', '3', '4', '5', '6']).count(), 12);
    }
}

/// The stored file also holds the promise that a seed means the same on every machine and in every release.
fn the_same_order_gives_the_same_bytes() {
    let make = |seed| {
        Folder::new().judge(&[
            "gen",
            "--count",
            "3",
            "--seed",
            seed,
            "--set",
            "pairs=2-5",
            "--group",
            "extra",
            "--out",
            "-",
        ])
    };
    assert_eq!(make("1").exits(0).stdout, std::fs::read_to_string(repository("tests/cli/generated.yaml")).unwrap());
    assert_ne!(make("1").stdout.split_once("cases:").unwrap().1, make("2").stdout.split_once("cases:").unwrap().1);
}

fn cases_are_distinct_or_refused() {
    let folder = Folder::new();
    let all =
        folder.judge(&["gen", "--count", "1920", "--set", "pairs=1", "--seed", "1", "--out", "-"]).exits(0).stdout;
    assert_eq!(all.split("- input:").skip(1).map(str::trim).collect::<HashSet<_>>().len(), 1920);
    folder.judge(&["gen", "--count", "1921", "--set", "pairs=1"]).exits(2).says(&["only 1920 distinct inputs"]);
    folder.judge(&["gen", "--set", "pairs=7"]).exits(2).says(&["pairs", "fix: "]);
    folder.judge(&["gen", "--set", "pair=2"]).exits(2).says(&["pairs=N"]);
    assert_eq!(folder.root().read_dir().unwrap().count(), 0);
}

fn nothing_is_overwritten() {
    let folder = Folder::with(&[("gen-1.yaml", "mine")]);
    folder.judge(&["gen", "--seed", "1"]).exits(0).says(&["gen-2.yaml"]);
    folder.judge(&["gen", "--out", "gen-1.yaml"]).exits(2).says(&["never overwrites"]);
    assert_eq!(folder.read("gen-1.yaml"), "mine");
}

fn in_a_workspace_cases_join_the_suite() {
    let roles = "solver: builtin:card-matching\ngenerator: builtin:card-matching\ngroups: [{name: extra, points: 100}]";
    let folder =
        Folder::workspace(&format!("signature: 'f(b: int[4][4], y: int, x: int) -> int'\n{roles}"), "cases: []");
    let made =
        folder.judge(&["gen", "--seed", "3", "--count", "2", "--group", "extra"]).says(&["testcases/p/gen-1.yaml"]);
    assert_eq!(made.stderr, "");
    assert_eq!(folder.grade(&["--cmd", "true"])["cases"][1]["max_score"], 50);
    folder.judge(&["gen"]).exits(0).says(&["0 points"]);
}

const INPUT: &str = "{board: [[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 1]], r: 0, c: 0}";

/// What stands between < and > is what filling adds.
const HAND_WRITTEN: &str = "# Mine, ANNOTATED
x-shared: &corners INPUT
cases:
  - name: block  # first
    input:
      board:
        - [1, 0, 0, 0]  # top
        - [0, 0, 0, 0]

        - [0, 0, 0, 0]
        - [0, 0, 0, 1]
      r: 0
      c: 0  # left<
    expected: 4>

  # Between two cases.
  - {<expected: 4, >name: flow, input: INPUT}
  - input: *corners
    expected:< 4> # to do
  - input: INPUT
    expected: 99
---
cases:
- input:
    <<: INPUT
    r: 1<
  expected: 5>";

fn before_and_after(comment: &str) -> [String; 2] {
    let text = HAND_WRITTEN.replace("ANNOTATED", comment).replace("INPUT", INPUT).replace("<<", "MERGE");
    let before: String = text.split(['<', '>']).step_by(2).collect();
    [before, text.replace(['<', '>'], "")].map(|text| text.replace("MERGE", "<<"))
}

fn filling_keeps_everything_else() {
    let [before, after] = before_and_after("주석");
    let folder = Folder::with(&[("mine.yaml", &before)]);
    folder.judge(&["gen", "--fill", "mine.yaml"]).exits(0).says(&["Added 4 answers"]);
    assert_eq!(folder.read("mine.yaml"), after);
    folder.judge(&["gen", "--fill", "mine.yaml"]).exits(0).says(&["Added 0 answers"]);
}

fn filling_keeps_the_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| encoding_rs::EUC_KR.encode(text).0.into_owned(),
    ];
    for encode in encodings {
        let [before, after] = before_and_after("주석").map(|text| encode(&text.replace('\n', "\r\n")));
        let folder = Folder::new();
        let path = folder.write("mine.yaml", before);
        folder.judge(&["gen", "--fill", "mine.yaml"]).exits(0);
        assert_eq!(std::fs::read(path).unwrap(), after);
    }
}

fn a_bad_case_leaves_the_file_alone() {
    let text = format!("cases:\n- input: {INPUT}\n- input: {}\n", INPUT.replace("r: 0", "r: 9"));
    let folder = Folder::with(&[("mine.yaml", &text)]);
    folder.judge(&["gen", "--fill", "mine.yaml"]).exits(2).says(&["mine.yaml:3: case mine-2"]);
    assert_eq!(folder.read("mine.yaml"), text);
}

fn solving() {
    let folder =
        Folder::with(&[("board", "\u{feff}1 0 0 3\r\n2 0 0 0\r\n0 0 0 2\r\n3 0 1 0\r\n1 0"), ("short", "1 0 0 3\n")]);
    assert_eq!(folder.judge(&["solve", "board"]).exits(0).stdout, "14\n");
    let mut from_stdin = folder.command(&["solve", "--explain"]);
    let explained = crate::support::Finished::of(from_stdin.stdin(std::fs::File::open(folder.path("board")).unwrap()));
    assert!(explained.exits(0).says(&["[2]", "Enter"]).stdout.starts_with("14\n"));
    folder.judge(&["solve", "short"]).exits(2).says(&["short", "ends where an int should be"]);
    folder.write("odd", "1 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  0 0");
    folder.judge(&["solve", "odd"]).exits(2).says(&["odd", "label 1"]);
}
