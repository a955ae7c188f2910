//! A tiny problem, whose answer is `board[r][c]`, and ways to say what grading a fixture must give.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use libtest_mimic::Trial;
use serde_json::Value as Json;

use crate::support::{Finished, Folder, assert_verdict, trial};

pub const PYTHON: &str = "def solution(board, r, c):\n    return board[r][c]\n";
pub const JAVA: &str = "class Solution { public int solution(int[][] b, int r, int c) { return b[r][c]; } }\n";
pub const CPP: &str =
    "#include <vector>\nint solution(std::vector<std::vector<int>> b, int r, int c) { return b[r][c]; }\n";
pub const JAVASCRIPT: &str = "function solution(board, r, c) { return board[r][c]; }\n";
pub const RUST: &str = "fn solution(b: Vec<Vec<i32>>, r: usize, c: usize) -> i32 { b[r][c] }\n";
/// Programs get the four cells, then `r` and `c`.
pub const PYTHON_PROGRAM: &str = "*cells, r, c = map(int, open(0).read().split())\nprint(cells[2 * r + c])\n";
pub const JAVA_PROGRAM: &str = "public class Main { public static void main(String[] a) {
    java.util.Scanner in = new java.util.Scanner(System.in); int[] n = new int[6];
    for (int i = 0; i < 6; i++) n[i] = in.nextInt();
    System.out.println(n[2 * n[4] + n[5]]); } }\n";
pub const SHELL: &str = "read a b; read c d; read r k; set -- $a $b $c $d; shift $((2 * r + k)); echo $1\n";
pub const PERL: &str = "my @n = split ' ', join '', <STDIN>; print $n[2 * $n[4] + $n[5]], \"\\n\";\n";

pub fn workspace(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::workspace(
        "signature: 'solution(board: int[2][2], r: int, c: int) -> int'",
        "group: samples
cases:
  - {input: {board: [[1, 2], [3, 4]], r: 0, c: 1}, expected: 2}
  - {input: {board: [[5, 6], [7, 8]], r: 1, c: 0}, expected: 7}
",
    );
    for (name, contents) in files {
        folder.write(name, contents);
    }
    folder
}

pub fn write_executable(folder: &Folder, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.write(name, contents);
    std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// `judge run ARGUMENTS --format json`, with the folder's `bin` ahead on PATH.
pub fn run_with_bin(folder: &Folder, arguments: &[&str]) -> Finished {
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    Finished::of(folder.command(&[&["run"], arguments, &["--format", "json"]].concat()).env("PATH", path))
}

/// All the prose that a student would read.
pub fn prose(report: &Json) -> String {
    let cases = report["cases"].as_array().unwrap().iter().flat_map(|case| [&case["message"], &case["log"]]);
    let notes = report["notes"].as_array().into_iter().flatten();
    let parts = [&report["compile"]["log"]].into_iter().chain(cases).chain(notes);
    parts.filter_map(Json::as_str).collect::<Vec<_>>().join("\n")
}

/// Files to hand in: a lone one as it is, and several as a folder.
pub struct Shape {
    name: &'static str,
    files: Vec<(&'static str, Vec<u8>)>,
    verdict: &'static str,
    style: Option<&'static str>,
    said: &'static [&'static str],
}

pub fn file(name: &'static str, path: &'static str, source: impl AsRef<[u8]>) -> Shape {
    Shape { name, files: vec![(path, source.as_ref().to_vec())], verdict: "AC", style: Some("function"), said: &[] }
}

pub fn folder(name: &'static str, files: &[(&'static str, &str)]) -> Shape {
    let files = files.iter().map(|(path, source)| (*path, source.as_bytes().to_vec())).collect();
    Shape { files, ..file(name, "", "") }
}

impl Shape {
    pub fn run_as_program(self) -> Self {
        Self { style: Some("program"), ..self }
    }

    pub fn gets(self, verdict: &'static str, said: &'static [&'static str]) -> Self {
        Self { verdict, said, style: self.style.filter(|style| *style == "program" || verdict != "CE"), ..self }
    }

    fn check(self) {
        let workspace = workspace(&[]);
        for (path, bytes) in &self.files {
            workspace.write(&format!("work/{path}"), bytes);
        }
        let submitted = if self.files.len() == 1 { format!("work/{}", self.files[0].0) } else { "work".into() };
        let report = workspace.grade(&[&submitted]);
        assert_verdict(&report, self.verdict);
        let prose = prose(&report);
        if let Some(style) = self.style {
            assert_eq!(report["submission"]["style"], style, "{prose}");
        }
        for piece in self.said {
            assert!(prose.contains(piece), "no {piece:?} in:\n{prose}");
        }
        for ours in ["judge", "harness", "submission.", "builds/", "no_main"] {
            assert!(!prose.to_lowercase().contains(ours), "{ours:?} shows in:\n{prose}");
        }
    }
}

pub fn shapes(module: &str, tool: &str, shapes: impl IntoIterator<Item = Shape>) -> Vec<Trial> {
    shapes.into_iter().map(|shape| trial(format!("{module}::{}", shape.name), &[tool], || shape.check())).collect()
}
