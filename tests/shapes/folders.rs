//! Which of a folder's files count, and in which one it starts.

use std::os::unix::fs::symlink;

use libtest_mimic::Trial;

use crate::kit::{JAVASCRIPT, PYTHON, SHELL, workspace};
use crate::support::{assert_verdict, trials};

const WRONG: &str = "def solution(board, r, c):\n    return 0\n";

pub fn trials() -> Vec<Trial> {
    trials![
        two_candidates_are_listed: "python3",
        a_script_beside_an_idle_source_is_listed,
        clutter_and_copies_are_no_candidates: "python3",
        a_workspace_is_never_part_of_a_submission: "python3",
        links_lead_only_to_submitted_files: "python3",
        what_cannot_be_read_is_an_error,
    ]
}

fn two_candidates_are_listed() {
    let folder = workspace(&[("work/a.py", WRONG), ("work/new/b.py", PYTHON), ("work/c.js", JAVASCRIPT)]);
    let refused =
        folder.judge(&["run", "work", "--format", "json"]).exits(2).says(&["a.py", "new/b.py", "c.js", "--entry"]);
    assert_eq!(refused.stdout, "");
    for entry in ["new/b.py", "work/new/b.py"] {
        let report = folder.grade(&["work", "--entry", entry]);
        assert_verdict(&report, "AC");
        assert_eq!(report["submission"]["entry"], "new/b.py");
    }
    folder.judge(&["run", "work", "--entry", "d.py"]).exits(2).says(&["no file d.py", "new/b.py"]);
    folder.judge(&["run", "work", "--lang", "java"]).exits(2).says(&["no Java file", "a.py"]);
}

fn a_script_beside_an_idle_source_is_listed() {
    let folder = workspace(&[("work/solve.sh", &format!("#!/bin/sh\n{SHELL}")), ("work/generate.py", "print(1)")]);
    folder.judge(&["run", "work"]).exits(2).says(&["solve.sh", "generate.py", "--entry"]);
    assert_verdict(&folder.grade(&["work", "--entry", "solve.sh"]), "AC");
}

fn clutter_and_copies_are_no_candidates() {
    let folder = workspace(&[("work/top/a.py", PYTHON), ("work/top/a (1).py", PYTHON), ("work/env/pyvenv.cfg", "")]);
    for clutter in
        ["__MACOSX/top/a.py", "top/._a.py", ".DS_Store", ".git/a.py", "node_modules/a.py", "target/a.py", "env/a.py"]
    {
        folder.write(&format!("work/{clutter}"), WRONG);
    }
    assert_verdict(&folder.grade(&["work"]), "AC");
}

fn a_workspace_is_never_part_of_a_submission() {
    let answer = "problems/p/submissions/accepted/a.py";
    let folder = workspace(&[(answer, PYTHON), ("testcases/p/b.py", PYTHON), ("mine.py", WRONG)]);
    symlink(answer, folder.path("link.py")).unwrap();
    let report = folder.grade(&[".", "-p", "problems/p"]);
    assert_verdict(&report, "WA");
    assert_eq!(report["submission"]["entry"], "mine.py");
    folder.judge(&["run", ".", "-p", "problems/p", "--entry", answer]).exits(2);
}

fn links_lead_only_to_submitted_files() {
    let folder = workspace(&[("other/a.py", PYTHON), ("work/notes.txt", "")]);
    symlink("../other/a.py", folder.path("work/a.py")).unwrap();
    symlink("../other", folder.path("work/other")).unwrap();
    symlink("nowhere", folder.path("work/broken.py")).unwrap();
    folder.judge(&["run", "work"]).exits(2).says(&["no source file", "notes.txt"]);

    folder.write("work/notes.txt", PYTHON);
    symlink("notes.txt", folder.path("work/inside.py")).unwrap();
    assert_verdict(&folder.grade(&["work"]), "AC");
}

fn what_cannot_be_read_is_an_error() {
    let folder = workspace(&[("essay.docx", "PK"), ("empty/.DS_Store", "")]);
    std::fs::File::create(folder.path("huge.py")).unwrap().set_len(17 << 20).unwrap();
    for (path, cause) in [
        ("essay.docx", "unknown extension"),
        ("empty", "no files"),
        ("absent.py", "no such file"),
        ("huge.py", "larger than"),
    ] {
        assert_eq!(folder.judge(&["run", path, "--format", "json"]).exits(2).says(&[path, cause]).stdout, "");
    }
}
