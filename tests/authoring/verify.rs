//! `judge verify` finds each kind of fault.

use libtest_mimic::Trial;
use serde_json::json;

use crate::support::{Folder, trials};

const DOUBLE: &str = "print(2 * int(input()))";
const SOUND: &str = "cases: [{input: '1', expected: '2'}, {input: '2'}, {name: three, input: '3'}]";

pub fn trials() -> Vec<Trial> {
    trials![
        faulty_cases_are_each_named: "python3",
        a_misfiled_submission_is_a_fault: "python3",
        it_shows_the_table_the_margin_and_lone_catches: "python3",
        a_submission_that_cannot_run_here_is_skipped_and_said_to_be: "python3",
        a_broken_solver_is_not_a_fault_but_an_error: "python3",
    ]
}

fn problem(cases: &str, submissions: &[(&str, &str)]) -> Folder {
    let folder = Folder::workspace("solver: s.py\nvalidator: v.py\nlimits: {time: 1s}", cases);
    folder.write("problems/p/s.py", DOUBLE);
    folder.write("problems/p/v.py", "assert int(input()) > 0, 'not positive'");
    for (name, source) in submissions {
        folder.write(&format!("problems/p/submissions/{name}"), source);
    }
    folder
}

fn faulty_cases_are_each_named() {
    let cases = "cases:\n- {input: '1', expected: '3'}\n- {input: '0'}\n- {input: '1'}\n- {input: '-1'}";
    problem(cases, &[]).judge(&["verify"]).exits(1).says(&[
        "main.yaml:2: case main-1: `expected` is \"3\", but the reference solver says \"2\"",
        "main.yaml:3: case main-2: the validator problems/p/v.py rejects",
        "main.yaml:4: case main-3: it has the same input as main-1",
        "main.yaml:5: case main-4: it is invalid for the same reason as main-2",
        "4 faults\n",
    ]);
}

fn a_misfiled_submission_is_a_fault() {
    let filed = [("accepted/a.py", "print(2)"), ("wrong_answer/b.py", DOUBLE), ("wrong_answer/c.py", "1 / 0")];
    problem(SOUND, &filed).judge(&["verify"]).exits(1).says(&[
        "accepted/a.py gets WA on main-2",
        "wrong_answer/b.py passes every case",
        "wrong_answer/c.py gets RE on main-1",
        "0 of 3 known",
    ]);
}

fn it_shows_the_table_the_margin_and_lone_catches() {
    let slow = "n = int(input())\nwhile n == 2: pass\nprint(2 * n)";
    let filed = [
        ("accepted/a.py", DOUBLE),
        ("time_limit_exceeded/slow.py", slow),
        ("wrong_answer/nearly.py", "print(min(4, 2 * int(input())))"),
        ("wrong_answer/never.py", "print(0)"),
    ];
    let found = problem(SOUND, &filed).judge(&["verify", "--format", "json", "-j", "2"]).exits(0).json();
    let column =
        |key: &str| json!(found["submissions"].as_array().unwrap().iter().map(|one| &one[key]).collect::<Vec<_>>());
    assert_eq!(column("groups"), json!([["AC"], ["TLE"], ["WA"], ["WA"]]));
    assert_eq!(column("caught_only_by"), json!([null, "main-2", "three", null]));
    let time = &found["time"][0];
    assert_eq!(time["slowest_accepted"]["submission"], "accepted/a.py");
    assert!(time["fastest_too_slow"]["cpu_ms"].as_u64() >= Some(1500), "{time}");
    assert!(time["suggested_limit_ms"].as_u64() >= Some(1000), "{time}");
}

fn a_submission_that_cannot_run_here_is_skipped_and_said_to_be() {
    let folder = problem(SOUND, &[("accepted/a.py", DOUBLE), ("accepted/b.js", ""), ("acepted/c.py", DOUBLE)]);
    folder.write("languages/javascript.yaml", "tools: {node: {candidates: [no-such-node]}}");
    let said = ["skip accepted/b.js", "no-such-node", "did you mean `accepted`", "1 of 1 known", "2 more skipped"];
    folder.judge(&["verify"]).exits(0).says(&said);
}

fn a_broken_solver_is_not_a_fault_but_an_error() {
    let folder = problem(SOUND, &[]);
    folder.write("problems/p/s.py", "n = int(input())\nprint(2 * n + 0 // (n - 3))");
    folder.judge(&["verify"]).exits(3).says(&["case three", "solver problems/p/s.py"]);
}
