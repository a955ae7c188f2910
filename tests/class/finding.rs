//! A folder of students: who is in it, and what is graded for each.

use std::os::unix::fs::symlink;

use crate::kit::{assert_reason, grade, marks, student};
use crate::support::course::{PARTLY_RIGHT, RIGHT, SECRET, workspace};
use crate::support::{Folder, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        ungraded_is_a_status_and_never_a_zero: "python3",
        a_glob_picks_the_assignment_and_keeps_its_helpers: "python3",
        a_judge_fault_gives_exit_3_after_the_rest: "python3",
        a_missing_compiler_is_no_zero: "python3",
        a_students_own_suite_has_no_effect: "python3",
        links_and_programs_reach_neither_classmates_nor_answers: "python3",
        a_loose_source_file_is_a_student: "python3",
        a_package_derives_its_time_limit: "python3",
        bad_requests_grade_nobody,
    ]
}

fn ungraded_is_a_status_and_never_a_zero() {
    let folder = workspace("");
    for (name, text) in [
        ("007/an extra folder/main.py", RIGHT),
        ("007/__MACOSX/main.py", "junk"),
        ("-s 2'/main.py", PARTLY_RIGHT),
        ("crash/main.py", "raise SystemExit(1)"),
        ("none/README.md", "later"),
        ("two/a.py", RIGHT),
        ("two/b.py", PARTLY_RIGHT),
        ("typo/main.py", "print("),
        (".DS_Store", ""),
    ] {
        folder.write(&format!("class/{name}"), text);
    }
    let run = grade(&folder, "class", &[]).exits(0).says(&["--glob", "index.html"]);
    assert_eq!(marks(&run), "-s 2'=13.33 007=100 crash=0 none=missing two=ambiguous typo=0");
    assert_reason(&run, "none", "README.md");
    assert_reason(&run, "two", "b.py");
    assert!(student(&run, "two")["report"].is_null());
    assert_eq!(run.json()["schema"], "judge/class/1");
    assert_eq!(student(&run, "typo")["report"]["verdict"], "CE");
    assert_eq!(folder.read("out/class.json"), run.stdout);
}

fn a_glob_picks_the_assignment_and_keeps_its_helpers() {
    let folder = workspace("");
    folder.write("class/a/hw1/main.py", PARTLY_RIGHT);
    folder.write("class/a/HW2/main.py", "from helper import twice\nprint(twice(int(input())))");
    folder.write("class/a/HW2/helper.py", "def twice(n): return 2 * n");
    folder.write("class/b/hw1/main.py", RIGHT);
    assert_eq!(marks(&grade(&folder, "class", &[])), "a=ambiguous b=100");
    for glob in ["hw2", "hw2/*", "hw2/main.py"] {
        let run = grade(&folder, "class", &["--glob", glob]).exits(0);
        assert_eq!(marks(&run), "a=100 b=missing");
        assert_reason(&run, "b", glob);
    }
}

fn a_judge_fault_gives_exit_3_after_the_rest() {
    let folder = workspace("checker: {kattis: check.py}");
    folder.write("problems/p/check.py", "import sys\nsys.exit(1 if 'boom' in sys.stdin.read() else 42)");
    folder.write("class/a/main.py", "input()\nprint('boom')");
    folder.write("class/b/main.py", RIGHT);
    assert_eq!(marks(&grade(&folder, "class", &[]).exits(3)), "a=error b=100");
    assert!(folder.read("out/gradebook.csv").contains("\na,,,error,,100,"));
    // The fault is not kept as a result.
    grade(&folder, "class", &[]).exits(3).says(&["1 of 2 unchanged"]);
}

fn a_missing_compiler_is_no_zero() {
    let folder = workspace("");
    folder.write("languages/cpp.yaml", "tools: {compiler: {candidates: [no-such-compiler]}}");
    folder.write("class/a/main.cpp", "int main() {}");
    folder.write("class/b/main.py", RIGHT);
    let run = grade(&folder, "class", &[]).exits(3);
    assert_eq!(marks(&run), "a=error b=100");
    assert_reason(&run, "a", "no-such-compiler");
}

fn a_students_own_suite_has_no_effect() {
    let folder = workspace("");
    folder.write("class/a/main.py", PARTLY_RIGHT);
    folder.write("class/a/problems/p/problem.yaml", "format: 1\ntitle: Mine\n");
    folder.write("class/a/testcases/p/main.yaml", "cases: [{input: '1', expected: '2'}]");
    let mut from_inside = folder.command(&["grade", "..", "--format", "json"]);
    assert_eq!(marks(&crate::support::Finished::of(from_inside.current_dir(folder.path("class/a")))), "a=13.33");
}

fn links_and_programs_reach_neither_classmates_nor_answers() {
    let folder = workspace("");
    let honest = folder.write("class/a/main.py", RIGHT);
    folder.write("class/file/README.md", "");
    symlink(&honest, folder.path("class/file/main.py")).unwrap();
    symlink(folder.path("class/a"), folder.path("class/file/src")).unwrap();
    symlink(folder.path("class/a"), folder.path("class/whole")).unwrap();
    folder.write("class/copier/main.py", format!("exec(open({honest:?}).read())"));
    let answers = folder.path("testcases/p/secret.yaml");
    folder.write("class/reader/main.py", format!("input()\nprint(open({answers:?}).read())"));
    let run = grade(&folder, "class", &[]).exits(3);
    assert_eq!(marks(&run), "a=100 copier=0 file=missing reader=0 whole=error");
    assert!(!folder.read("out/students/reader.html").contains(SECRET));
}

fn a_loose_source_file_is_a_student() {
    let folder = workspace("");
    folder.write("class/007.py", RIGHT);
    folder.write("class/s2.py", PARTLY_RIGHT);
    assert_eq!(marks(&grade(&folder, "class", &[])), "007=100 s2=13.33");
    folder.write("class/s3/main.py", RIGHT);
    folder.write("class/notes.md", "");
    let run = grade(&folder, "class", &[]).says(&["\"notes.md\" is in no student's folder"]);
    assert_eq!(marks(&run), "007=100 s2=13.33 s3=100");
    // Neither the suite nor the results are a student.
    assert_eq!(marks(&grade(&folder, ".", &["--glob", "s3"])), "class=100");
}

fn a_package_derives_its_time_limit() {
    let folder = Folder::with(&[
        ("p/problem.yaml", "name: Twice"),
        ("p/data/secret/1.in", "2\n"),
        ("p/data/secret/1.ans", "4\n"),
        ("p/submissions/accepted/twice.py", RIGHT),
        ("class/a/main.py", RIGHT),
        ("class/b/main.py", PARTLY_RIGHT),
    ]);
    assert_eq!(marks(&grade(&folder, "class", &["-p", "./p"]).exits(0)), "a=100 b=0");
}

fn bad_requests_grade_nobody() {
    let folder = workspace("");
    folder.write("class/a/main.py", RIGHT);
    folder.write("empty/.keep", "");
    folder.write("canvas.csv", "id,repo\na,class/a\n");
    folder.write("marks.xlsx", "PK");
    folder.write("cut.zip", "PK");
    let requests: [(&[&str], &str); 11] = [
        (&["absent"], "no such file"),
        (&["empty"], "no students"),
        (&["marks.xlsx"], "cannot read it as a workbook"),
        (&["cut.zip"], "download it again"),
        (&["class", "--out", "class"], "among the submissions"),
        (&["canvas.csv", "--out", "."], "written over it"),
        (&["class", "--shard", "0/2"], "from 1 to N"),
        (&["class", "--before", "3/4/2026"], "write 2026-03-04 or 2026-04-03"),
        (&["class", "--glob", "a["], "unclosed"),
        (&["class", "--lang", "pyton"], "python"),
        (&["class", "--format", "gradescope"], "a class has no format"),
    ];
    for (request, complaint) in requests {
        assert_eq!(folder.judge(&[&["grade"], request].concat()).exits(2).says(&[complaint]).stdout, "");
    }
    assert_eq!(folder.read("canvas.csv"), "id,repo\na,class/a\n");
}
