//! What lies around a run neither costs a student points nor gives them the answers.

use std::os::unix::fs::symlink;
use std::process::Command;

use libtest_mimic::Trial;

use crate::running::{ECHO, cases};
use crate::support::{Finished, Folder, JUDGE, assert_verdict, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        a_link_in_place_of_a_submission_is_refused,
        a_misspelt_group_stays_hidden,
        a_workspace_runs_nothing_outside_the_sandbox,
        a_limit_that_the_judge_inherited_is_not_a_zero,
        the_right_answer_is_never_too_long: "python3",
        a_program_may_ask_for_an_unlimited_stack: "python3",
        a_source_cannot_blame_the_machine: "g++",
        a_report_on_stdout_joins_what_is_there,
        gen_stops_when_its_reader_does,
    ]
}

/// A line of shell in which `judge` is ours.
fn shell(folder: &Folder, line: &str) -> Finished {
    let mut command = Command::new("bash");
    command.args(["-o", "pipefail", "-c", &format!("judge() {{ \"$0\" \"$@\"; }}; {line}"), JUDGE]);
    Finished::of(command.current_dir(folder.root()).env("JUDGE_CACHE_DIR", folder.path("cache")))
}

fn a_link_in_place_of_a_submission_is_refused() {
    let folder = Folder::workspace("", &cases("main", "a"));
    for path in ["problems/p/solver/a.sh", "s1/a.sh", "s2/real.sh"] {
        folder.write(path, "#!/bin/sh\ncat\n");
    }
    let links =
        [("../problems/p/solver", "s2/src"), ("../s1/a.sh", "s2/copy.sh"), ("real.sh", "s2/own.sh"), ("s1", "latest")];
    links.iter().for_each(|(target, link)| symlink(target, folder.path(link)).unwrap());
    for path in ["s2/src", "s2/src/a.sh", "s2/copy.sh"] {
        folder.judge(&["run", path]).exits(2).says(&[path, "is a link"]);
    }
    for path in ["s2/own.sh", "latest", "latest/a.sh", "problems/p/solver/a.sh"] {
        folder.judge(&["run", path]).exits(0);
    }
}

fn a_misspelt_group_stays_hidden() {
    let folder = Folder::workspace("groups: [{name: secret, points: 1, hidden: true}]", &cases("secret", "a"));
    folder.write("testcases/p/more.yaml", cases("secert", "w"));
    let seen = folder.judge(&["run", "--cmd", ECHO, "--redact"]).says(&["`secert` is not declared"]);
    assert!(!seen.stdout.contains("wrong-input"), "{}", seen.stdout);
}

fn a_workspace_runs_nothing_outside_the_sandbox() {
    let folder = Folder::workspace("", &cases("main", "a"));
    let mark = folder.path("mark").display().to_string();
    let tool = folder.write("tool", format!("#!/bin/sh\ntouch {mark}\n"));
    std::fs::set_permissions(tool, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    folder.write("a.py", "print(input())");
    let asking = format!("{{candidates: [touch], locate: {{arguments: ['{mark}'], pattern: (.)}}}}");
    for (tool, code) in [(asking.as_str(), 2), ("{candidates: [./tool]}", 3)] {
        folder.write("languages/python.yaml", format!("tools: {{python: {tool}}}"));
        folder.judge(&["run", "a.py", "--sandbox", "require"]).exits(code);
        assert!(!folder.path("mark").exists());
    }
}

fn a_limit_that_the_judge_inherited_is_not_a_zero() {
    let folder = Folder::workspace("limits: {time: 5s}", &cases("main", "a"));
    folder.write("spins.sh", "#!/bin/sh\nwhile :; do :; done\n");
    shell(&folder, "ulimit -t 1; judge run spins.sh").exits(3).says(&["ulimit -t"]);
    folder.write("writes.sh", "#!/bin/sh\nhead -c 2000000 /dev/zero > notes && cat\n");
    shell(&folder, "judge run writes.sh").exits(0);
    shell(&folder, "ulimit -f 1000; judge run writes.sh").exits(3).says(&["ulimit -f"]);
}

fn the_right_answer_is_never_too_long() {
    let expected = "x".repeat(3000);
    let settings = "signature: 'f(n: int) -> string'\nlimits: {output: 1KiB}";
    let folder = Folder::workspace(settings, &format!("cases: [{{input: {{n: 3000}}, expected: {expected}}}]"));
    for (source, verdict) in [
        ("def f(n): return 'x' * n", "AC"),
        ("print('x' * int(input()))", "AC"),
        ("print('x' * 9 * int(input()))", "OLE"),
    ] {
        folder.write("a.py", source);
        assert_verdict(&folder.grade(&["a.py"]), verdict);
    }
}

fn a_program_may_ask_for_an_unlimited_stack() {
    let folder = Folder::workspace("", &cases("main", "a"));
    let source =
        "from resource import *\nsetrlimit(RLIMIT_STACK, (1 << 30, getrlimit(RLIMIT_STACK)[1]))\nprint(input())";
    folder.write("a.py", source);
    assert_verdict(&folder.grade(&["a.py"]), "AC");
}

fn a_source_cannot_blame_the_machine() {
    let folder = Folder::workspace("", &cases("main", "a"));
    folder.write("a.cpp", "int main() { oops; } // No space left on device\n");
    assert_verdict(&folder.grade(&["a.cpp"]), "CE");
}

fn a_report_on_stdout_joins_what_is_there() {
    let folder = Folder::workspace("", &cases("main", "a"));
    shell(&folder, "{ echo earlier; judge run --cmd cat -o json=/dev/stdout; } >> log").exits(0);
    let log = folder.read("log");
    assert!(log.starts_with("earlier\n{") && log.contains("Accepted (AC)"), "{log}");
}

fn gen_stops_when_its_reader_does() {
    let finished = shell(&Folder::new(), "judge gen --count 50000 --out - | head -n 1").exits(0);
    assert_eq!(finished.stderr, "");
}
