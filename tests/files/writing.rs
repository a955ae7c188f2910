//! A full disk, a read-only cache and a closed stdout each give a clear error, and lose nothing.

use std::process::Command;

use libtest_mimic::Trial;

use crate::support::{Finished, Folder, JUDGE, known, trials};

pub fn trials() -> Vec<Trial> {
    let can_mount = with_own_mounts().arg("true").output().is_ok_and(|output| output.status.success());
    let on_a_small_disk = trials![
        a_full_disk_leaves_earlier_files_whole,
        a_full_disk_leaves_class_results_whole: "python3",
        a_full_cache_is_never_a_compile_error: "gcc" "g++",
        a_read_only_cache_serves_what_it_has: "python3",
    ];
    let mark = |trial: Trial| {
        let is_ignored = trial.has_ignored_flag() || !can_mount;
        trial.with_ignored_flag(is_ignored)
    };
    on_a_small_disk
        .into_iter()
        .map(mark)
        .chain(trials![a_closed_stdout, a_reader_that_has_left, what_a_killed_judge_left_goes_with_the_next_run])
        .collect()
}

const ONE_CASE: &str = "cases: [{input: a, expected: a}]\n";

fn with_own_mounts() -> Command {
    let mut unshare = Command::new("unshare");
    unshare.arg("--mount").args((!rustix::process::geteuid().is_root()).then_some("--map-root-user"));
    unshare
}

/// Runs a script beside `disk/`, a small file system that only it can see. `fill N` leaves N KiB free there.
fn on_disk(folder: &Folder, script: &str) -> Finished {
    let prelude = r#"set -e; mkdir disk; mount -t tmpfs -o size=16m tmpfs disk
        judge() { "$JUDGE" "$@" --sandbox off && echo "exit 0" || echo "exit $?"; }
        fill() {
            rm -f disk/.filler; head -c "$1"K /dev/zero > disk/.room
            head -c 17M /dev/zero > disk/.filler 2> /dev/null || rm disk/.room
        }"#;
    let mut command = with_own_mounts();
    command.args(["sh", "-c", &format!("{prelude}\n{script}")]).current_dir(folder.root());
    Finished::of(command.env("JUDGE", JUDGE).env("JUDGE_CACHE_DIR", folder.path("cache"))).exits(0)
}

fn exits(finished: &Finished) -> Vec<&str> {
    finished.stdout.lines().filter_map(|line| line.strip_prefix("exit ")).collect()
}

fn a_full_disk_leaves_earlier_files_whole() {
    let unanswered = "cases:\n- input: {board: [[1, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]], r: 0, c: 0}\n";
    let folder = Folder::with(&[("before/mine.yaml", unanswered), ("before/report.json", "earlier")]);
    let script = "cp before/* disk; fill 0
        judge run --cmd 'echo 3' --cases disk/mine.yaml -o disk/report.json -o elsewhere.json
        judge gen --fill disk/mine.yaml
        judge gen --out disk/new.yaml
        rm disk/.filler; diff -r before disk";
    let errors = ["report.json", "mine.yaml", "new.yaml"].map(|name| format!("{name}: cannot write it: No space"));
    let finished = on_disk(&folder, script).says(&errors.each_ref().map(String::as_str)).says(&["Accepted", "fix: "]);
    assert_eq!(exits(&finished), ["3", "3", "3"]);
    assert!(folder.read("elsewhere.json").contains("\"AC\""));
}

fn a_full_disk_leaves_class_results_whole() {
    let folder = Folder::workspace("", ONE_CASE);
    folder.write("class/s1/a.py", "print('a')");
    let script = r#"judge grade class --out disk/results; cp -r disk/results before
        cp -r class/s1 class/s2; fill 0
        judge grade class --out disk/results; diff -r before disk/results
        rm disk/.filler
        judge grade class --out disk/results; grep -q s2 disk/results/gradebook.csv"#;
    assert_eq!(exits(&on_disk(&folder, script).says(&["No space"])), ["0", "3", "0"]);
}

fn a_full_cache_is_never_a_compile_error() {
    let script = format!(
        "export JUDGE_CACHE_DIR=$PWD/disk/cache; cp '{}' a.c
        judge run a.c --group samples
        for free in 0 16 32 40 4096; do echo >> a.c; fill $free; judge run a.c --group samples; done",
        known("accepted/solution.c")
    );
    let finished = on_disk(&Folder::new(), &script).says(&["No space left", "not graded"]);
    let codes = exits(&finished);
    assert!(matches!(codes[..], ["0", "3", _, _, _, "0"]) && !codes.contains(&"1"), "{finished:#?}");
}

fn a_read_only_cache_serves_what_it_has() {
    let folder = Folder::workspace("", ONE_CASE);
    folder.write("old.py", "print('a')");
    folder.write("new.py", "print(input())");
    let script = "export JUDGE_CACHE_DIR=$PWD/disk/cache
        judge run old.py; mount -o remount,bind,ro disk
        judge run old.py; judge run new.py; JUDGE_CACHE_DIR=$PWD/disk/other judge run new.py";
    let finished = on_disk(&folder, script).says(&["Read-only file system", "set JUDGE_CACHE_DIR", "not graded"]);
    assert_eq!(exits(&finished), ["0", "0", "3", "3"]);
}

fn a_closed_stdout() {
    let folder = Folder::new();
    for arguments in ["run --cmd 'echo 14' --case sample-1 -o report.json", "gen --out -", "list", "man"] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec \"$0\" {arguments} >&-"), JUDGE]).current_dir(folder.root());
        Finished::of(shell.env("JUDGE_CACHE_DIR", folder.path("cache"))).exits(3).says(&["stdout: it is closed"]);
    }
    assert!(folder.read("report.json").contains("\"AC\""));
}

/// As `head` does. The exit code still gives the verdict.
fn a_reader_that_has_left() {
    let folder = Folder::workspace("", ONE_CASE);
    let (_, writer) = std::io::pipe().unwrap();
    let finished = Finished::of(folder.command(&["run", "--cmd", "echo b", "-o", "report.json"]).stdout(writer));
    assert!(!finished.exits(1).stderr.contains("error"));
    assert!(folder.read("report.json").contains("\"WA\""));
}

fn what_a_killed_judge_left_goes_with_the_next_run() {
    let left = [
        ".judge-a1B2c3",
        ".judge-d4E5f6/problems/p/problem.yaml",
        "out/.saved/.judge-111111",
        "out/students/.judge-222222",
    ];
    let folder = Folder::workspace("", "cases: [{input: a, expected: a}]");
    let [.., in_use] = [left[0], left[1], left[2], left[3], ".judge-notes.txt", "class/s1/notes", ".judge-in0use"]
        .map(|name| folder.write(name, ""));
    let lock = std::fs::File::open(in_use).unwrap();
    lock.lock().unwrap();
    folder.judge(&["run", "--cmd", "cat", "-o", "report.json"]).exits(0);
    folder.judge(&["grade", "class", "--out", "out", "--sandbox", "auto"]).exits(0);
    assert_eq!(left.map(|name| folder.path(name).exists()), [false; 4]);
    assert!(folder.path(".judge-notes.txt").exists() && folder.path(".judge-in0use").exists());
}
