//! The same content gives the same result however it was saved, and nothing is misread in silence.

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::support::{Folder, trials, verdicts};

pub fn trials() -> Vec<Trial> {
    trials![
        encodings_and_line_endings,
        extensions,
        ways_to_write_the_same_yaml,
        rosters,
        what_yaml_would_change_is_refused,
        a_file_that_is_left_out_is_named,
        any_generator_option_is_passed_on: "python3",
    ]
}

const PROBLEM: &str = "# 문제
format: 1
title: Echo
signature: 'f(a: int[], s: string) -> int'
limits: {time: 5s}
groups:
  - {name: main, points: 30, hidden: false}
";
const CASES: &str = "# 표 예제
cases:
  - input:
      a: [1, 2]
      s: |
        two
        lines
    expected: 3
  - input: {a: [1, 2], s: x}
    expected: 4
";

/// The text as each kind of editor would save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for text in ["\n", "\r\n", "\r"].map(|ending| text.replace('\n', ending)) {
        all.push(encoding_rs::EUC_KR.encode(&text).0.into_owned());
        for text in [format!("\u{feff}{text}"), text] {
            all.extend([u16::to_le_bytes, u16::to_be_bytes].map(|order| text.encode_utf16().flat_map(order).collect()));
            all.push(text.into_bytes());
        }
    }
    all
}

/// The digest covers every input, answer, name, point and limit.
fn result(names: [&str; 2], problem: impl AsRef<[u8]>, cases: impl AsRef<[u8]>) -> Json {
    let folder = Folder::new();
    folder.write(&format!("problems/p/{}", names[0]), problem);
    folder.write(&format!("testcases/p/{}", names[1]), cases);
    let report = folder.grade(&["--cmd", "echo 3"]);
    assert_eq!((verdicts(&report).as_str(), &report["score"]), ("AC WA", &json!(15)));
    report["problem"].clone()
}

const NAMES: [&str; 2] = ["problem.yaml", "main.yaml"];

fn encodings_and_line_endings() {
    let plain = result(NAMES, PROBLEM, CASES);
    for (problem, cases) in savings(PROBLEM).iter().zip(savings(CASES)) {
        assert_eq!(result(NAMES, problem, cases), plain);
    }
    // In Shift JIS the second byte of this character is a backslash; in Windows-1252, 0x85 is no line break.
    for comment in [&b"# \x95\x5c\n"[..], b"# r\xe9ponse\x85 a: b\n"] {
        assert_eq!(result(NAMES, [comment, PROBLEM.as_bytes()].concat(), [comment, CASES.as_bytes()].concat()), plain);
    }
}

fn extensions() {
    for names in [["problem.yml", "main.yml"], ["Problem.YAML", "main.YAML"], ["PROBLEM.Yml", "main.YML"]] {
        assert_eq!(result(names, PROBLEM, CASES), result(NAMES, PROBLEM, CASES));
    }
}

fn ways_to_write_the_same_yaml() {
    let plain = result(NAMES, PROBLEM, CASES);
    for rewrite in [
        (|text| format!("%YAML 1.2\n---\n{text}...\n")) as fn(&str) -> String,
        |text| format!("---\n{text}---\n# the end\n"),
        |text| text.trim_end().to_owned(),
        |text| text.replace(": 1\n", ": '1'\n").replace("30", "\"30\"").replace("[1, 2]", "['1', \"2\"]"),
        |text| text.replace(": 3\n", ": '3'\n").replace("false", "No").replace("[1, 2]", "!!python/tuple [1, 2]"),
        |text| text.replace("  - input: {", "---\ncases:\n  - input: {"),
        |text| format!("x-a: &a {{a: [1, 2], s: y}}\n{}", text.replace("a: [1, 2]", "<<: *a")),
        |text| format!(".g: &g {{points: 30}}\n{}", text.replace("points: 30", "<<: [*g]")),
    ] {
        assert_eq!(result(NAMES, rewrite(PROBLEM), rewrite(CASES)), plain, "{}", rewrite(CASES));
    }
}

fn rosters() {
    const ROSTER: &str = "id,name,repo\n007,학생 하나,\ns2,\"학생, 둘\",\n";
    let others = [ROSTER.replace("id,name,repo", "\"ID\", Name ,Repo").replace("007", "\"007\"").into_bytes()];
    for (roster, name) in savings(ROSTER).iter().chain(&others).zip(["roster.csv", "ROSTER.CSV"].iter().cycle()) {
        let folder = Folder::workspace("", "cases: [{input: a, expected: a}]");
        folder.write(name, roster);
        let class = folder.judge(&["grade", name, "--format", "json", "--sandbox", "off"]).json();
        let students: Json =
            class["students"].as_array().unwrap().iter().map(|s| json!([s["id"], s["name"]])).collect();
        assert_eq!(students, json!([["007", "학생 하나"], ["s2", "학생, 둘"]]));
    }
}

fn what_yaml_would_change_is_refused() {
    let run = |cases: &[u8]| {
        let folder = Folder::workspace("", "");
        folder.write("testcases/p/main.yaml", cases);
        folder.judge(&["run", "--cmd", "cat"])
    };
    run(b"cases:\n- expected: a\n  input:\n    1 2\n    3 4\n").exits(2).says(&["main.yaml:4", "join", "`input: |`"]);
    run(b"cases:\n- expected: a\n  input: !include a.txt\n").exits(2).says(&["main.yaml:3", "`!include`", "fix: "]);
    run(b"cases:\n- input: a\n  expected: !!binary YQ==\n").exits(2).says(&["main.yaml:3", "binary"]);
    run(b"cases:\n- input: a\n  expected: caf\xe9\n").exits(2).says(&["main.yaml:3", "save the file as UTF-8"]);
    // One line below its key, and a long line as a program wraps it.
    run(b"cases:\n- input:\n    1 2\n\n  expected: 1\n    2\n").exits(0);
    run(b"cases:\n- expected: 1 2\n  input:\n    1 2\n").exits(0);
}

fn a_file_that_is_left_out_is_named() {
    let folder = Folder::workspace("", "cases: [{input: a, expected: a}]");
    folder.write("testcases/p/more.yaml.txt", "cases: [{input: a, expected: b}]");
    folder.judge(&["run", "--cmd", "cat"]).exits(0).says(&["warning: testcases/p/more.yaml.txt", "left out"]);
}

fn any_generator_option_is_passed_on() {
    let folder = Folder::workspace("generator: g.py", "cases: [{generate: {seed: 1, x-max: 5}, expected: 1 x-max=5}]");
    folder.write("problems/p/g.py", "import sys\nprint(*sys.argv[1:])\n");
    folder.judge(&["run", "--cmd", "cat"]).exits(0);
}
