//! The other commands, on a course's problems.

use libtest_mimic::Trial;

use crate::kit::assert_has;
use crate::support::{Folder, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        each_kind_of_new_problem_holds: "javac" "g++" "/usr/include/gtest" "/usr/share/java/junit-jupiter-api.jar",
        a_class_is_graded_on_unit_tests: "python3",
        commands_that_need_inputs_say_so: "python3",
    ]
}

fn each_kind_of_new_problem_holds() {
    let folder = Folder::new();
    for kind in ["pytest", "unittest", "junit", "gtest", "driver", "files"] {
        let made = folder.judge(&["new", kind, "--kind", kind]).exits(0).stdout;
        let advice: Vec<_> = made.lines().filter_map(|line| line.strip_prefix("  judge ")).collect();
        assert_eq!(advice.len(), 2);
        for line in advice {
            folder.judge(&Vec::from_iter(line.split(' '))).exits(0);
        }
    }
}

fn tally() -> Folder {
    let folder = Folder::new();
    folder.judge(&["new", "tally", "--kind", "unittest"]).exits(0);
    folder
}

fn a_class_is_graded_on_unit_tests() {
    let folder = tally();
    let right = folder.read("problems/tally/solution/tally.py");
    folder.write("class/ann/hw/tally.py", &right);
    folder.write("class/bob/tally.py", right.replace("+= x", "+= abs(x)"));
    folder.write("class/cy/other.py", &right);
    let scores = || {
        let class = folder.judge(&["grade", "class", "--out", "out", "--format", "json"]).json();
        Vec::from_iter(class["students"].as_array().unwrap().iter().map(|it| it["score"].as_f64()))
    };
    assert_eq!(scores(), [Some(100.0), Some(60.0), None]);
    let page = folder.read("out/students/bob.html");
    assert!(page.contains("test_hidden_negative_numbers") && !page.contains("16 != -2") && !page.contains("add(-9)"));
    assert_has(&folder.judge(&["run", "class/bob"]).stdout, &["16 != -2"]);

    let tests = "problems/tally/tests/test_tally.py";
    folder.write(tests, folder.read(tests).replace("add(-9)", "add(9)").replace("-2", "16"));
    assert_eq!(scores(), [Some(100.0), Some(100.0), None]);
}

fn commands_that_need_inputs_say_so() {
    let (folder, solver) = (tally(), "problems/tally/solution/tally.py");
    let shown = folder.judge(&["show"]).exits(0).says(&["Submit: tally.py", "Forbidden: sum", "test_adds_up"]).stdout;
    assert!(!shown.contains("negative"));
    folder.judge(&["template", "--lang", "python"]).exits(2).says(&["starter.py"]);
    folder.write("problems/tally/starter/tally.py", "class Tally: ...\n");
    assert_eq!(folder.judge(&["template", "--lang", "python"]).exits(0).stdout, "class Tally: ...\n");
    for arguments in
        [&["gen"][..], &["stress", solver], &["run", solver, "--input", "1"], &["run", solver, "--cases", solver]]
    {
        folder.judge(arguments).exits(2).says(&["its cases are unit tests"]);
    }
}
