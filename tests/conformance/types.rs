//! Every type goes into a function and comes back unchanged. The functions are the starters, barely edited.

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::languages::{Language, assert_points_at, problem};
use crate::support::{assert_verdict, verdicts};

/// Doubles of every magnitude that need all their digits.
fn scattered(start: u64) -> Vec<f64> {
    let all = (start..).map(|index| f64::from_bits(index.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    all.filter(|number| number.is_finite()).take(60).collect()
}

fn values() -> Vec<(&'static str, Json)> {
    let strings =
        json!(["", " two  words ", "한글 é 🂡", "\"double\" 'single' `back`", "a\nb\r\n\tc\\n\\", "007", "$x #{y} %s"]);
    vec![
        ("long", json!([0, -1, i64::MAX, i64::MIN, (1i64 << 53) + 1])),
        ("double", json!([0.0, 3.0, -0.1, 0.30000000000000004, 1e21, f64::MAX, f64::MIN_POSITIVE, 5e-324])),
        ("bool", json!([true, false])),
        ("string", strings.clone()),
        ("int[]", json!([[], [0], [i32::MIN, i32::MAX]])),
        ("bool[]", json!([[], [true, false, true]])),
        ("double[2][60]", json!([[scattered(0), scattered(60)]])),
        ("string[][]", json!([[], [[]], [strings, [], [""]]])),
        ("long[][][]", json!([[], [[], [[]]], [[[1, i64::MAX], [], [i64::MIN]], [[4]]]])),
    ]
}

/// Makes a starter return `value` in place of `answer`.
fn echo(language: &Language, starter: &str) -> String {
    let (before, after) = starter.rsplit_once("answer").unwrap();
    let lengths = ["len", "rows", "cols", "len3"].into_iter().filter(|word| before.contains(&format!("answer_{word}")));
    let lengths = lengths.filter(|word| *word != "len" || !before.contains("answer_len3"));
    match language.id {
        "c" => {
            let stored: String = lengths.map(|word| format!("*answer_{word} = value_{word}, ")).collect();
            format!("{before}{stored}(__typeof__(answer))value{after}")
        }
        // An unused variable is an error.
        "go" => format!("{}answer = value\n\treturn answer{after}", before.trim_end_matches("return ")),
        "rust" => format!("{}value{after}", before.replace("let answer = Default::default();", "")),
        _ => format!("{before}value{after}"),
    }
}

fn comes_back(language: &Language, kind: &str, values: &Json) {
    let cases: Vec<_> =
        values.as_array().unwrap().iter().map(|v| (json!({"value": v, "spare": 7}), v.clone())).collect();
    let folder = problem(&format!("solution(value: {kind}, spare: int) -> {kind}"), &cases);
    let report = language.grade_source(&folder, &echo(language, &language.starter(&folder, "function")));
    assert_verdict(&report, "AC");
    // A checker may allow doubles some error; a harness may not.
    for (case, (_, expected)) in report["cases"].as_array().unwrap().iter().zip(&cases) {
        assert!(!kind.starts_with("double") || case["actual"] == *expected, "{case:#}");
    }
}

/// A sound file with nothing to call is told what was looked for, and a broken one where it is broken.
fn mistakes_are_explained(language: &Language) {
    let folder = problem("solution(n: int) -> int", &[(json!({"n": 1}), json!(1)), (json!({"n": 2}), json!(2))]);
    let starter = language.starter(&folder, "function");
    let misnamed = language.grade_source(&folder, &starter.replace("solution", "solve"));
    assert!(misnamed["notes"].to_string().contains("Looked for a function"), "{misnamed:#}");

    let broken = language.grade_source(&folder, &format!("{starter})\n"));
    assert_verdict(&broken, "CE");
    let log = broken["compile"]["log"].as_str().unwrap();
    assert_points_at(log, &format!("work.{}", language.extension), starter.lines().count() + 1);
}

fn million_elements(language: &Language) {
    let folder = problem("solution(value: int[]) -> int[]", &[]);
    let numbers = json!(Vec::from_iter((0..1_000_000).map(|index| index % 199 - 99)));
    // An alias, since parsing the array costs more than any language takes to pass it.
    folder.write("testcases/p/main.yaml", format!("cases: [{{input: {{value: &all {numbers}}}, expected: *all}}]"));
    assert_verdict(&language.grade_source(&folder, &echo(language, &language.starter(&folder, "function"))), "AC");
}

/// Unedited, a starter compiles and runs, and its answer is wrong.
fn starter_runs(language: &Language, style: &str) {
    let signature =
        "pick(n: int, big: long, x: double, on: bool, text: string, words: string[], grid: int[2][2]) -> int[][]";
    let input = json!({"n": 1, "big": 2, "x": 0.5, "on": true, "text": "a", "words": ["b"], "grid": [[1, 2], [3, 4]]});
    let folder = problem(signature, &[(input, json!([[1]]))]);
    let report = language.grade_source(&folder, &language.starter(&folder, style));
    assert_verdict(&report, "WA");
    assert_eq!(report["submission"]["style"], style);
}

/// The text "14" is not the number: the compiler or the verdict says so.
fn wrongly_typed_return(language: &Language) {
    let input = json!({"value": "14"});
    let as_text = problem("solution(value: string) -> string", &[(input.clone(), json!("14"))]);
    let source = echo(language, &language.starter(&as_text, "function"));
    let report = language.grade_source(&problem("solution(value: string) -> int", &[(input, json!(14))]), &source);
    let (told, wanted) = match verdicts(&report).as_str() {
        "CE" => (&report["notes"], "solution(value: string) -> int"),
        "WA" => (&report["cases"][0]["message"], "which is not of type int"),
        _ => panic!("{report:#}"),
    };
    assert!(told.to_string().contains(wanted), "{report:#}");
}

pub fn trials(language: &'static Language) -> Vec<Trial> {
    let echoes = values().into_iter().map(|(kind, values)| {
        language.trial(&format!("types::{kind}"), move |language| comes_back(language, kind, &values))
    });
    let starters = ["function", "program"]
        .map(|style| language.trial(&format!("starter::{style}"), move |language| starter_runs(language, style)));
    let others = [
        language.trial("wrongly_typed_return", wrongly_typed_return),
        language.trial("mistakes_are_explained", mistakes_are_explained),
        language.trial("million_elements", million_elements),
    ];
    echoes.chain(starters).chain(others).collect()
}
