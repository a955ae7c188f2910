//! Many submissions at once.

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::fixtures::{ALWAYS_14, printing, stress, sum_problem};
use crate::support::{Folder, trials};

pub fn trials() -> Vec<Trial> {
    trials![a_class_hardens_its_own_suite: "python3", a_folder_is_one_submission_or_many: "python3"]
}

fn column(report: &Json, field: &str) -> Json {
    report["results"].as_array().unwrap().iter().map(|result| result[field].clone()).collect()
}

fn a_class_hardens_its_own_suite() {
    let folder = sum_problem("validator: validator.py");
    let escapees = ["class/a.py", "class/b.py", "class/c"];
    folder.write("class/a.py", printing("sum(a[:2])"));
    folder.write("class/b.py", printing("sum(set(a))"));
    folder.write("class/c/main.py", printing("sum(x % 9 for x in a)"));
    folder.write("class/d.py", printing("sum(a)"));
    folder.write("class/e.py", printing("0"));
    folder.write("class/f.py", "print(input(");
    folder.write("class/roster.csv", "id\n");

    let report = stress(&folder, &["class", "--count", "12", "--save"]).exits(1).json();
    assert_eq!(
        column(&report, "status"),
        json!(["found", "found", "found", "nothing_found", "found", "compile_error"])
    );
    assert_eq!(column(&report, "suite_verdict"), json!(["AC", "AC", "AC", "AC", "WA", null]));
    // [1, 1, 1] catches both a and b.
    assert_eq!(report["saved"]["cases"], 2, "{report:#}");
    for escapee in escapees {
        assert_eq!(folder.grade(&[escapee])["verdict"], "WA", "{escapee}");
    }
    assert_eq!(folder.grade(&["class/d.py"])["score"], 100);
}

fn a_folder_is_one_submission_or_many() {
    let broken = "def solution(board, r, c):\n    return (\n";
    let folder = Folder::with(&[
        ("project/solution.py", broken),
        ("project/main.py", "from solution import solution\nprint(solution(input(), 0, 0))\n"),
        ("project/helpers.py", "STEP = 1\n"),
        ("project/test_solution.py", ALWAYS_14),
        ("export/class/ann/solution.py", broken),
        ("export/class/bob/solution.py", broken),
        ("export/class/__MACOSX/ann/solution.py", broken),
    ]);
    let names = |path| column(&stress(&folder, &[path]).exits(1).json(), "submission");
    assert_eq!(names("project"), json!(["project"]));
    assert_eq!(names("export"), json!(["export/class/ann", "export/class/bob"]));
}
