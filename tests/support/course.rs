//! A small problem with a hidden group, submissions to it, and the repositories around them.

use std::path::Path;
use std::process::Command;

use serde_json::{Value as Json, json};

use super::{Finished, Folder, JUDGE};

/// The input of the hidden case, which no student may see.
pub const SECRET: &str = "7391846";
pub const RIGHT: &str = "print(2 * int(input()))\n";
/// Passes one visible case in three, and repeats its input wherever it can.
pub const PARTLY_RIGHT: &str = "import sys\nn = int(input())\nprint(n, file=sys.stderr)\nprint(2 if n == 1 else n)\n";
pub const PARTIAL_SCORE: f64 = 13.33;

pub const GROUPS: &str = "groups: [{name: main, points: 40}, {name: secret, points: 60, hidden: true}]";

/// A workspace whose problem `p` asks for twice the input.
pub fn workspace(settings: &str) -> Folder {
    let cases = "cases: [{input: '1', expected: '2'}, {input: '2', expected: '4'}, {input: '3', expected: '6'}]";
    let folder = Folder::workspace(&format!("{GROUPS}\n{settings}"), cases);
    folder.write("testcases/p/secret.yaml", format!("cases: [{{input: '{SECRET}', expected: '14783692'}}]"));
    folder
}

pub fn git(folder: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]).args(arguments).current_dir(folder);
    command.env("GIT_CONFIG_GLOBAL", "/dev/null");
    Finished::of(&mut command).exits(0).stdout.trim().to_owned()
}

/// Commits everything in the folder, to a new repository if need be, and gives `PATH@COMMIT`.
pub fn commit(folder: &Path) -> String {
    git(folder, &["init", "--quiet", "--initial-branch=trunk"]);
    git(folder, &["add", "--all"]);
    git(folder, &["commit", "--quiet", "--message=work"]);
    format!("{}@{}", folder.display(), git(folder, &["rev-parse", "HEAD"]))
}

/// A cargo project that builds in a moment, and whose `judge` hands over to the one under test.
pub fn stand_in_for_judge() -> Folder {
    let main = format!(
        "use std::os::unix::process::CommandExt;
        fn main() {{ panic!(\"{{}}\", std::process::Command::new({JUDGE:?}).args(std::env::args_os().skip(1)).exec()) }}"
    );
    Folder::with(&[
        ("Cargo.toml", "[package]\nname = \"judge\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"),
        ("Cargo.lock", "version = 4\n\n[[package]]\nname = \"judge\"\nversion = \"0.1.0\"\n"),
        ("src/main.rs", &main),
    ])
}

/// Three students in `class/`, of whom one handed in nothing, and their roster.
pub fn enrol(folder: &Folder) {
    folder.write("class/a/main.py", RIGHT);
    folder.write("class/b/main.py", PARTLY_RIGHT);
    folder.write("class/c/README.md", "later\n");
    folder.write("roster.csv", "id,repo\n007,class/a\ns2,class/b\ns3,class/c\n");
}

#[track_caller]
pub fn assert_class_is_graded(class: &Json) {
    let rows: Vec<_> =
        class["students"].as_array().unwrap().iter().map(|s| json!([s["id"], s["status"], s["score"]])).collect();
    assert_eq!(json!(rows), json!([["007", "graded", 100], ["s2", "graded", PARTIAL_SCORE], ["s3", "missing", null]]));
}

pub const SQUARE: &str = "print(int(input()) ** 2)\n";
pub const LATE_RULES: &str = "due: 2026-03-01 23:59 America/New_York\nlate: {per_day: 10%, max_days: 3}";

/// The workspace with a second problem, `square`, and `hw.yaml`, in which `p` is worth 5 points and `square` 15.
pub fn assignment(rules: &str) -> Folder {
    let folder = workspace("");
    folder.write("problems/square/problem.yaml", "format: 1\ntitle: Square\n");
    folder.write("testcases/square/all.yaml", "cases: [{input: '2', expected: '4'}, {input: '3', expected: '9'}]");
    let problems = "problems:\n  - {id: p, weight: 1}\n  - {id: square, weight: 3}\n";
    folder.write("hw.yaml", format!("format: 1\ntitle: Homework 3\npoints: 20\n{problems}{rules}\n"));
    folder
}
