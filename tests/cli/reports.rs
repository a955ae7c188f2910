//! What `judge run` prints and writes.

use std::process::Command;

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::running::{ECHO, cases};
use crate::support::{Finished, Folder, JUDGE, known, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        json_has_the_documented_fields: "python3",
        a_failure_shows_the_board_and_a_rerun_that_works: "python3",
        a_crash_shows_the_students_own_line: "javac",
        a_pass_is_not_a_wall_of_lines,
        long_output_gets_a_short_diff,
        a_students_bytes_stay_text,
        colour_and_progress_are_for_terminals: "script",
        files_agree_with_stdout,
        the_students_view_hides_hidden_cases,
        a_full_stdout_is_an_error_that_loses_no_file,
    ]
}

const ALWAYS_14: &str = "def solution(board, r, c):\n    print('thinking')\n    return 14\n";

fn json_has_the_documented_fields() {
    let folder = Folder::with(&[("a.py", ALWAYS_14)]);
    let report = folder.grade(&["a.py", "--group", "samples"]);
    assert_eq!(report["schema"], "judge/run/1");
    assert_eq!((&report["problem"]["id"], &report["problem"]["source"]), (&json!("card-matching"), &json!("builtin")));
    assert_eq!(report["submission"], json!({"path": "a.py", "language": "python", "style": "function"}));
    assert_eq!(report["compile"], json!({"ok": true, "log": ""}));
    assert!(["full", "baseline", "none"].contains(&report["sandbox"]["level"].as_str().unwrap()));
    let case = &report["cases"][0];
    assert_eq!(
        case["input"],
        json!({"board": [[1, 0, 0, 3], [2, 0, 0, 0], [0, 0, 0, 2], [3, 0, 1, 0]], "r": 1, "c": 0})
    );
    let fields = ["name", "group", "verdict", "score", "max_score", "hidden", "expected", "actual", "message"];
    assert_eq!(json!(fields.map(|field| &case[field])), json!(["sample-1", "samples", "AC", 0, 0, false, 14, 14, ""]));
    for figure in ["cpu_ms", "wall_ms", "memory_kib"] {
        assert!(case[figure].as_u64().unwrap() > 0, "{figure}");
    }
}

fn a_failure_shows_the_board_and_a_rerun_that_works() {
    let folder = Folder::with(&[("it's mine.py", ALWAYS_14)]);
    let finished = folder.judge(&["run", "it's mine.py", "--group", "samples", "--time-limit", "5s"]).exits(1);
    let finished = finished.says(&["WA sample-2", "[.]", "- 16", "+ 14", "thinking", "1 of 2 cases passed"]);
    let rerun = finished.stdout.lines().find_map(|line| line.trim().strip_prefix("rerun")).unwrap();
    let words = shell_words::split(rerun).unwrap();
    let arguments: Vec<_> = words[1..].iter().map(String::as_str).collect();
    folder.judge(&arguments).exits(1).says(&["WA sample-2", "/ 5 s", "0 of 1 case passed"]);
}

fn a_crash_shows_the_students_own_line() {
    let finished = Folder::new().judge(&["run", &known("run_time_error/OffTheBoard.java"), "--group", "samples"]);
    let finished = finished.exits(1).says(&["ArrayIndexOutOfBoundsException", "(OffTheBoard.java:16)"]);
    assert!(!finished.stdout.to_lowercase().contains("harness"), "{}", finished.stdout);
}

fn a_pass_is_not_a_wall_of_lines() {
    let passed = Folder::workspace("", &cases("g", &"a".repeat(150))).judge(&["run", "--cmd", ECHO]).exits(0);
    assert!(passed.stdout.lines().count() < 10, "{}", passed.stdout);
    let failed = Folder::workspace("", &cases("g", &"w".repeat(150))).judge(&["run", "--cmd", ECHO]).exits(1);
    assert!(failed.says(&["147 more failed"]).stdout.lines().count() < 50);
}

fn long_output_gets_a_short_diff() {
    let folder = Folder::workspace("", "cases: [{input: '', expected_file: answer.txt}]");
    folder.write("testcases/p/answer.txt", "1\n2\n3\n".to_owned() + &"x\n".repeat(300_000));
    let finished = folder.judge(&["run", "--cmd", "seq 300000"]).exits(1);
    let finished = finished.says(&["line 4: expected \"x\", got \"4\"", "- x", "+ 4", "left out"]);
    assert!(finished.stdout.len() < 2000, "{}", finished.stdout);
    assert!(folder.grade(&["--cmd", "seq 300000"])["cases"][0]["actual"].as_str().unwrap().contains("[cut: "));
}

fn a_students_bytes_stay_text() {
    let folder = Folder::workspace("", &cases("g", "a"));
    let hostile = r#"sh -c 'printf "\033[2J\000\377"; printf "\033]0;title\007\r" >&2'"#;
    let shown = Finished::of(folder.command(&["run", "--cmd", hostile]).env("CLICOLOR_FORCE", "1")).exits(1);
    let shown = shown.says(&["\\u{1b}[2J\\u{0}\\xff", "\\u{1b}]0;title"]);
    assert!(!["\x1b[2J", "\x1b]", "\0", "\r"].iter().any(|raw| shown.stdout.contains(raw)));
    assert_eq!(folder.grade(&["--cmd", hostile])["cases"][0]["actual"], "\x1b[2J\0\\xff");
}

fn colour_and_progress_are_for_terminals() {
    let folder = Folder::workspace("", &cases("g", "aaaa"));
    let piped = folder.judge(&["run", "--cmd", "cat"]).exits(0);
    assert_eq!((piped.stdout.contains('\x1b'), piped.stderr.as_str()), (false, ""));

    let on_terminal = |no_color: &str| {
        let line = format!("{} run --cmd \"sh -c 'sleep 0.2; cat'\"", shell_words::quote(JUDGE));
        let mut script = Command::new("script");
        script
            .args(["-qec", &line, "/dev/null"])
            .current_dir(folder.root())
            .env("JUDGE_CACHE_DIR", folder.path("cache"));
        Finished::of(script.env("TERM", "xterm").env("NO_COLOR", no_color)).exits(0).stdout
    };
    let coloured = on_terminal("");
    assert!(coloured.contains("\x1b[32m") && coloured.contains("/4 cases"), "{coloured:?}");
    assert!(!on_terminal("1").contains("\x1b[32m"));
}

fn files_agree_with_stdout() {
    let folder = Folder::workspace("", &cases("g", "awa"));
    let finished =
        folder.judge(&["run", "--cmd", ECHO, "-o", "out/a.json", "-o", "text=copy"]).exits(1).says(&["66.67 / 100"]);
    assert_eq!(folder.read("copy"), finished.stdout);
    assert_eq!(serde_json::from_str::<Json>(&folder.read("out/a.json")).unwrap()["score"], 66.67);
    folder.judge(&["run", "--cmd", ECHO, "-o", "report.what"]).exits(2).says(&["json=report.what"]);
    folder.judge(&["run", "--cmd", ECHO, "-o", "copy/a.json"]).exits(2).says(&["copy/a.json", "cannot write"]);
}

fn the_students_view_hides_hidden_cases() {
    let folder = Folder::workspace("groups: [{name: g, points: 10, hidden: true}]", &cases("g", "w"));
    folder.judge(&["run", "--cmd", ECHO]).says(&["saw wrong-input", "right-answer"]);
    let text = folder.judge(&["run", "--cmd", ECHO, "--redact", "-o", "view.json"]).exits(1).says(&["main-1"]);
    for view in [text.stdout, text.stderr, folder.read("view.json")] {
        assert!(!view.contains("wrong-input") && !view.contains("right-answer"), "{view}");
    }
}

fn a_full_stdout_is_an_error_that_loses_no_file() {
    let folder = Folder::workspace("", &cases("g", "a"));
    let mut command = folder.command(&["run", "--cmd", "cat", "-o", "kept.json"]);
    Finished::of(command.stdout(std::fs::File::create("/dev/full").unwrap())).exits(3).says(&["stdout", "No space"]);
    assert!(folder.read("kept.json").contains("\"AC\""));
}
