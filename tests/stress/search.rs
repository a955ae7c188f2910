//! One submission to card matching.

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::fixtures::{ALWAYS_14, counterexample, paste, stress};
use crate::support::{Folder, known, repository, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        nearest_card_first_comes_out_at_two_pairs_from_six: "python3",
        workers_change_nothing_and_the_command_repeats_it: "python3",
        a_right_solution_passes_as_many_as_were_asked_for: "python3",
        a_time_budget_ends_a_search_that_has_no_count: "python3",
        a_compile_error_is_a_result: "python3",
        shrinking_an_endless_loop_is_bounded: "python3",
        the_style_is_chosen_as_in_run: "python3",
        saving_makes_the_suite_fail_it_and_overwrites_nothing: "python3",
        without_a_workspace_saving_writes_a_file_here: "python3",
        bad_usage_is_refused,
    ]
}

fn pairs(found: &Json) -> usize {
    let rows = found["input"]["board"].as_array().unwrap();
    rows.iter().flat_map(|row| row.as_array().unwrap()).filter(|label| **label != 0).count() / 2
}

fn nearest_card_first_comes_out_at_two_pairs_from_six() {
    let (folder, wrong) = (Folder::new(), known("wrong_answer/nearest_card_first.py"));
    let start = &folder.grade(&[&wrong, "--case", "large-21"])["cases"][0];
    assert_eq!((pairs(start), &start["verdict"]), (6, &json!("WA")));
    let found = counterexample(stress(&folder, &[&wrong, "--case", "large-21"]));
    assert_eq!((pairs(&found), &found["verdict"], &found["is_local_minimum"]), (2, &json!("WA"), &json!(true)));
    assert!(found["shrink_steps"].as_u64() > Some(0) && found["actual"].as_u64() > found["expected"].as_u64());
}

fn workers_change_nothing_and_the_command_repeats_it() {
    let folder = Folder::with(&[("it's $mine.py", ALWAYS_14)]);
    let [one, four] =
        ["1", "4"].map(|jobs| stress(&folder, &["it's $mine.py", "--set", "pairs=3-4", "-j", jobs]).exits(1));
    assert_eq!(one.stdout, four.stdout);
    assert_eq!(one.json()["schema"], "judge/stress/1");
    let found = counterexample(one);
    assert_eq!(pairs(&found), 1);
    let again = paste(&folder, &format!("{} --format json", found["rerun"].as_str().unwrap())).exits(1).json();
    for field in ["input", "expected", "actual", "verdict"] {
        assert_eq!(again["cases"][0][field], found[field]);
    }
}

fn a_right_solution_passes_as_many_as_were_asked_for() {
    let report = stress(&Folder::new(), &[&known("accepted/solution.py"), "--count", "7"]).exits(0).json();
    let result = &report["results"][0];
    assert_eq!(json!([result["tried"], result["status"], result["counterexample"]]), json!([7, "nothing_found", null]));
}

fn a_time_budget_ends_a_search_that_has_no_count() {
    Folder::new()
        .judge(&["stress", &known("accepted/solution.py"), "--time-budget", "1ms"])
        .exits(0)
        .says(&["No failure in"]);
}

fn a_compile_error_is_a_result() {
    let folder = Folder::with(&[("a.py", "def solution(board, r, c):\n    return (\n")]);
    let result = &stress(&folder, &["a.py"]).exits(1).json()["results"][0];
    assert_eq!(json!([result["tried"], result["status"], result["counterexample"]]), json!([0, "compile_error", null]));
    folder.judge(&["stress", "a.py"]).exits(1).says(&["SyntaxError", "does not compile"]);
}

fn shrinking_an_endless_loop_is_bounded() {
    let arguments = [&known("time_limit_exceeded/endless_loop.py"), "--time-limit", "200ms", "--set", "pairs=6"];
    let found = counterexample(stress(&Folder::new(), &arguments));
    assert_eq!((pairs(&found), &found["verdict"]), (1, &json!("TLE")));
    assert!(found["message"].as_str().unwrap().contains("limit of 200 ms"), "{found}");
}

fn the_style_is_chosen_as_in_run() {
    let program = std::fs::read_to_string(known("accepted/program.py")).unwrap();
    let folder = Folder::with(&[("a.py", &format!("{program}\n\ndef solution(board, r, c):\n    return -1\n"))]);
    assert_eq!(stress(&folder, &["a.py", "--count", "3"]).exits(0).json()["results"][0]["style"], "program");
}

fn saving_makes_the_suite_fail_it_and_overwrites_nothing() {
    let settings = std::fs::read_to_string(repository("problems/card-matching/problem.yaml")).unwrap();
    let groups = "groups: [{name: samples, points: 0}, {name: all, points: 40}, {name: quick, points: 60, time: 5s}]";
    let case = |group| {
        format!("group: {group}\ncases: [{{input: {{board: [[1,0,0,3],[2,0,0,0],[0,0,0,2],[3,0,1,0]], r: 1, c: 0}}}}]")
    };
    let folder = Folder::with(&[
        ("problems/p/problem.yaml", &format!("{}{groups}", settings.split("groups:").next().unwrap())),
        ("testcases/p/stress-1.yaml", &case("all")),
        ("testcases/p/quick.yaml", &case("quick")),
        ("a.py", ALWAYS_14),
    ]);
    assert_eq!(folder.grade(&["a.py"])["score"], 100);
    let saved = &stress(&folder, &["a.py", "--save"]).exits(1).json()["saved"];
    assert_eq!(
        json!([saved["path"], saved["group"], saved["in_suite"]]),
        json!(["testcases/p/stress-2.yaml", "all", true])
    );
    assert_eq!(folder.read("testcases/p/stress-1.yaml"), case("all"));
    assert_eq!(folder.grade(&["a.py"])["score"], 80);

    let again = stress(&folder, &["a.py", "--save"]).exits(1).says(&["already has this input as stress-2-1"]);
    assert_eq!(again.json()["saved"], Json::Null);
}

fn without_a_workspace_saving_writes_a_file_here() {
    let folder = Folder::with(&[("a.py", ALWAYS_14)]);
    let finished = folder.judge(&["stress", "a.py", "--save"]).exits(1).says(&["Wrote 1 case to stress-1.yaml"]);
    paste(&folder, finished.stdout.lines().last().unwrap()).exits(1).says(&["WA stress-1-1"]);
}

fn bad_usage_is_refused() {
    let folder = Folder::with(&[("a.py", ALWAYS_14)]);
    stress(&folder, &["a.py", "--set", "pairs=9"]).exits(2).says(&["from 1 to 6 pairs"]);
    stress(&folder, &["a.py", "--group", "lage"]).exits(2).says(&["did you mean `large`?"]);
    stress(&folder, &["a.py", "--case", "nope"]).exits(2).says(&["no case `nope`"]);
    stress(&folder, &["a.py", "absent.py"]).exits(2).says(&["absent.py: no such file"]);
    let plain = Folder::workspace("", "cases: [{input: a, expected: b}]");
    stress(&plain, &["--cmd", "cat"]).exits(2).says(&["has no generator"]);
}
