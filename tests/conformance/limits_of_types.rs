//! Where a declaration cannot express a value, the submission is left ungraded and the message has the fix.

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::languages::{Language, named, problem};
use crate::support::{assert_verdict, verdicts};

#[track_caller]
fn assert_ungraded(report: &Json, fix: &str) {
    assert_verdict(report, "JE");
    assert_eq!(report["score"], Json::Null);
    assert!(report["error"].as_str().unwrap().contains(fix), "{}", report["error"]);
}

fn ragged_rows(language: &Language, source: &str, fix: &str) {
    let grids = [(json!([[1, 2, 3], [4, 5, 6]]), 23), (json!([]), 0), (json!([[], []]), 20), (json!([[1], [2, 3]]), 0)];
    let cases = grids.map(|(grid, shape)| (json!({"grid": grid}), json!(shape)));
    let report = language.grade_source(&problem("solution(grid: int[][]) -> int", &cases), source);
    assert_eq!(verdicts(&report), "AC AC AC JE", "{report:#}");
    assert_ungraded(&report, fix);
}

fn returned_array_without_length(c: &Language) {
    let source = "int* solution(int n) { static int pair[2]; pair[1] = n; return pair; }";
    let cases = [(json!({"n": 5}), json!([0, 5]))];
    assert_ungraded(&c.grade_source(&problem("solution(n: int) -> int[]", &cases), source), "size_t* answer_len");
    assert_verdict(&c.grade_source(&problem("solution(n: int) -> int[2]", &cases), source), "AC");
}

fn string_with_nul(c: &Language) {
    let folder = problem("solution(text: string) -> int", &[(json!({"text": "a\0b"}), json!(3))]);
    assert_ungraded(&c.grade_source(&folder, "int solution(const char* text) { return 3; }"), "NUL");
}

/// A parameter too narrow for a long would lose digits in silence.
fn narrow_parameter(language: &Language, source: &str) {
    let folder = problem("solution(n: long) -> int", &[(json!({"n": 1}), json!(1))]);
    assert_verdict(&language.grade_source(&folder, source), "CE");
}

pub fn trials() -> Vec<Trial> {
    let ragged = [
        ("c", "int solution(int** g, int g_rows, int g_cols) { return g_rows * 10 + g_cols; }", "size_t* g_cols"),
        ("csharp", "class S { int solution(int[,] g) => g.GetLength(0) * 10 + g.GetLength(1); }", "int[][]"),
    ];
    let narrow = [
        ("c", "int solution(int n) { return n; }"),
        ("csharp", "class S { int solution(int n) => n; }"),
        ("go", "func solution(n int32) int32 { return n }"),
        ("swift", "func solution(_ n: Int32) -> Int32 { n }"),
    ];
    let mut trials = vec![
        named("c").trial("returned_array_without_length", returned_array_without_length),
        named("c").trial("string_with_nul", string_with_nul),
    ];
    trials.extend(ragged.map(|(id, source, fix)| named(id).trial("ragged_rows", move |l| ragged_rows(l, source, fix))));
    trials.extend(narrow.map(|(id, source)| named(id).trial("narrow_parameter", move |l| narrow_parameter(l, source))));
    trials
}
