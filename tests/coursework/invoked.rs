//! Cases with arguments, files, exit codes and patterns.

use libtest_mimic::Trial;

use crate::kit::{assert_has, hand_in, results, told};
use crate::support::{Folder, assert_verdict, trials, verdicts};

pub fn trials() -> Vec<Trial> {
    trials![
        each_expectation_can_fail_alone: "python3",
        arguments_and_files_reach_every_kind_of_program: "javac" "node" "gcc",
        only_ordinary_files_within_the_limit_are_read: "python3",
        files_are_compared_by_the_problems_checker: "python3",
        the_solver_fills_in_what_a_case_leaves_out: "python3",
        a_solver_that_crashes_gives_no_answer: "python3",
        bad_cases_name_the_line_and_the_fix,
    ]
}

const COPY: &str = r#"import sys
if len(sys.argv) < 3:
    print("Name? usage: copy IN OUT ")
    sys.exit(2)
open(sys.argv[2], "w").write(open(sys.argv[1]).read().upper())
print("done", *sys.argv[3:], sys.stdin.read())
"#;
const CASES: &str = r#"cases:
  - {name: copy, args: [d/in.txt, out.txt, "-n", "a b", 007, "$HOME"], input: x, files: {d/in.txt: "ab\n"},
     expected: "done -n a b 007 $HOME x", expected_files: {out.txt: "AB\n"}}
  - {name: usage, args: [], expected_pattern: 'usage: \w+ IN OUT$', expected_exit: 2}
"#;

fn each_expectation_can_fail_alone() {
    let folder = Folder::workspace("", CASES);
    let changed = |from: &str, to: &str| hand_in(&folder, &[("copy.py", &COPY.replace(from, to))]);
    assert_eq!(results(&changed("", "")), "copy=AC usage=AC");
    for (from, to, expected, case, message) in [
        (".upper()", "", "WA AC", "copy", "in out.txt: "),
        ("argv[2], \"w\"", "argv[2] + '2', 'w'", "WA AC", "copy", "it left no ordinary file named out.txt"),
        ("\"done\"", "'ok'", "WA AC", "copy", "done"),
        ("sys.stdin.read())", "sys.stdin.read()); sys.exit(3)", "RE AC", "copy", "exited with code 3"),
        ("exit(2)", "exit(0)", "AC WA", "usage", "it exited with code 0, not 2"),
        ("sys.exit(2)", "__import__('os').abort()", "AC RE", "usage", "SIGABRT"),
        ("usage:", "use:", "AC WA", "usage", "the pattern is nowhere in the output"),
    ] {
        let report = changed(from, to);
        assert_eq!(verdicts(&report), expected, "{to}");
        assert_has(&told(&report, case), &[message]);
    }
    changed(".upper()", "");
    folder.judge(&["run", "work"]).exits(1).says(&["args = [\"d/in.txt\"", "./d/in.txt = \"ab\\n\"", "- AB", "+ ab"]);
    folder.judge(&["show"]).exits(0).says(&["reads d/in.txt", "leaves out.txt", "exit code"]);
}

fn arguments_and_files_reach_every_kind_of_program() {
    let case =
        |n| format!("  - {{args: [in{n}, é], files: {{in{n}: '{n}'}}, expected: é, expected_files: {{out: '{n}'}}}}\n");
    let same_arguments = "  - {args: [in2, é], files: {in2: '7'}, expected: é, expected_files: {out: '7'}}\n";
    let folder = Folder::workspace("", &format!("cases:\n{}{}{same_arguments}", case(1), case(2)));
    for program in [
        (
            "Main.java",
            "public class Main { public static void main(String[] a) throws Exception { java.nio.file.Files.copy(
            java.nio.file.Paths.get(a[0]), java.nio.file.Paths.get(\"out\")); System.out.println(a[1]); } }",
        ),
        (
            "a.js",
            "const fs = require('fs'); fs.writeFileSync('out', fs.readFileSync(process.argv[2])); console.log(process.argv[3]);",
        ),
        ("a.c", "#include <stdio.h>\nint main(int n, char **a) { rename(a[1], \"out\"); puts(a[2]); }"),
    ] {
        assert_verdict(&hand_in(&folder, &[program]), "AC");
        assert_verdict(&folder.grade(&["work", "-j", "1", "--sandbox", "off"]), "AC");
    }
}

fn only_ordinary_files_within_the_limit_are_read() {
    let cases = "cases:\n  - {files: {keep/out.txt: secret}, expected_files: {d/out.txt: secret}}\n";
    let folder = Folder::workspace("limits: {output: 1MiB}", cases);
    let outside = folder.write("outside.txt", "secret");
    for (deed, verdict) in [
        ("os.rename('keep', 'd')".to_owned(), "AC"),
        ("os.symlink('keep', 'd')".into(), "WA"),
        (format!("os.mkdir('d'); os.symlink({outside:?}, 'd/out.txt')"), "WA"),
        ("os.mkdir('d'); os.mkfifo('d/out.txt')".into(), "WA"),
        ("os.makedirs('d/out.txt')".into(), "WA"),
        ("os.mkdir('d'); open('d/out.txt', 'w').write('x' * (2 << 20))".into(), "OLE"),
    ] {
        folder.write("a.py", format!("import os\n{deed}\n"));
        let report = folder.grade(&["a.py", "--sandbox", "off"]);
        assert_eq!(report["verdict"], verdict, "{deed}");
        assert_ne!(report["cases"][0]["actual"], "secret", "{deed}");
        assert_eq!(folder.grade(&["a.py"])["verdict"] == "AC", verdict == "AC", "{deed}");
    }
}

fn files_are_compared_by_the_problems_checker() {
    for (checker, verdict) in [("{float: 1e-3}", "AC"), ("tokens", "WA")] {
        let folder = Folder::workspace(&format!("checker: {checker}"), "cases:\n  - expected_files: {out: '0.333'}\n");
        assert_verdict(
            &hand_in(&folder, &[("a.py", "print('anything'); print(1 / 3, file=open('out', 'w'))")]),
            verdict,
        );
    }
}

fn the_solver_fills_in_what_a_case_leaves_out() {
    let cases = "cases:\n  - name: copy  # kept\n    args: [a, b]\n    files: {a: x}\n  - {name: usage, args: []}\n  \
        - name: blank\n    args: [c, d]\n    files: {c: y}\n    expected: done\n    expected_files:\n      d:\n";
    let folder = Folder::workspace("solver: copy.py", cases);
    folder.write("problems/p/copy.py", COPY);
    let wrong = COPY.replace(".upper()", "").replace("exit(2)", "exit(1)");
    let before = hand_in(&folder, &[("a.py", &wrong)]);
    assert_eq!(verdicts(&before), "WA WA WA");
    folder.judge(&["gen", "--fill", "testcases/p/main.yaml"]).exits(0);
    let filled = folder.read("testcases/p/main.yaml");
    assert_has(&filled, &["# kept", "expected_files: {\"b\": \"X\"}", "expected_exit: 2", "      d: \"Y\"\n"]);
    assert_eq!(folder.grade(&["work"])["problem"]["suite_digest"], before["problem"]["suite_digest"]);
    folder.judge(&["verify"]).exits(0).says(&["3 stored answers confirmed"]);
    folder.write("testcases/p/main.yaml", filled.replace("\"Y\"", "Z"));
    folder.judge(&["verify"]).exits(1).says(&["case blank", "in d: "]);
}

fn a_solver_that_crashes_gives_no_answer() {
    let folder = Folder::workspace("solver: copy.py", "cases:\n  - args: [absent, b]\n");
    folder.write("problems/p/copy.py", COPY);
    folder.judge(&["run", "problems/p/copy.py"]).exits(3).says(&["FileNotFoundError"]);
}

fn bad_cases_name_the_line_and_the_fix() {
    for (settings, case, cause) in [
        ("", "args: a b, expected: x", "an item for each argument"),
        ("", "files: {../a: x}, expected: x", "not a file in the program's folder"),
        ("", "files: {/etc/a: x}, expected: x", "not a file in the program's folder"),
        ("", "files: {a: x, a/b: y}, expected: x", "both a file and a folder"),
        ("", "expected_exit: -1", "from 0 to 255"),
        ("", "expected_pattern: '('", "regular expression"),
        ("", "expected_pattern: a, expected: a", "both `expected` and `expected_pattern`"),
        ("", "expected_files: {a: }", "has no solver"),
        ("", "args: [a]", "no expected answer"),
        ("signature: 'f(x: int) -> int'", "input: 1, args: [a]", "`args` is for a program"),
    ] {
        let folder = Folder::workspace(settings, &format!("cases:\n  - {{{case}}}\n"));
        folder.judge(&["run", "--cmd", "true"]).exits(2).says(&["main.yaml:2", cause, "fix:"]);
    }
}
