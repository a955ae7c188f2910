//! What recent Kattis packages add: constants, included files, scripts, arguments, passes and expectations.

use libtest_mimic::Trial;

use crate::kattis::{CURRENT, ECHO, echo, package};
use crate::support::{assert_verdict, trials, verdicts};

pub fn trials() -> Vec<Trial> {
    trials![
        constants_reach_every_file_as_they_were_typed: "python3",
        included_files_follow_the_language: "python3" "gcc",
        languages_and_the_code_limit_are_enforced: "python3",
        a_validator_may_bring_its_own_scripts: "cc",
        a_case_has_its_arguments_and_files: "python3",
        each_pass_reads_what_the_validator_made_of_the_last: "python3",
        an_interactive_problem_may_have_passes: "python3",
        submissions_are_held_to_what_their_file_expects: "python3",
        a_slow_wrong_answer_raises_the_derived_limit: "python3",
    ]
}

fn constants_reach_every_file_as_they_were_typed() {
    let files = [
        (
            "output_validator/v.py",
            "import sys\nsys.exit(42 if input() == '{{word}} ' + sys.argv[4] + ' {' '{no}}' else 43)",
        ),
        ("input_validators/v.py", "exit(42 if '{{k.short}}' == '1e0' else 43)"),
        ("data/secret/test_group.yaml", "output_validator_args: ['{{k}}']"),
        ("include/default/given.txt", "{{k.value}}"),
        ("submissions/accepted/a.py", "print('{{word}}', open('given.txt').read(), '{{no}}')"),
        ("statement/problem.en.md", "Say {{word}}."),
    ];
    let settings = format!("{CURRENT}constants: {{word: YES, k: {{value: 1.0, short: 1e0}}}}");
    let folder = package(&settings, &[("secret/1", "", "")], &files);
    folder.judge(&["verify", "-p", "./p"]).exits(0).says(&["1 valid", "1 of 1"]);
    folder.judge(&["show", "-p", "./p"]).exits(0).says(&["Say YES."]);
    folder.write("right.py", "print('YES 1.0 {{no}}')");
    folder.write("fishing.py", "print('{{word}} {{k}} {{no}}')");
    assert_verdict(&folder.grade(&["-p", "./p", "right.py"]), "AC");
    assert_verdict(&folder.grade(&["-p", "./p", "fishing.py"]), "WA");
}

fn included_files_follow_the_language() {
    let files = [
        ("include/c/driver.c", "#include <stdio.h>\nint twice(int);\nint main() { printf(\"%d\\n\", twice(2)); }"),
        ("include/default/lib.py", "FOUR = 4"),
    ];
    let folder = package(CURRENT, &[("secret/1", "", "4")], &files);
    folder.write("twice.c", "int twice(int n) { return 2 * n; }");
    folder.write("work/main.py", "import lib\nprint(lib.FOUR)");
    folder.write("work/lib.py", "FOUR = 5");
    assert_verdict(&folder.grade(&["-p", "./p", "twice.c"]), "AC");
    assert_verdict(&folder.grade(&["-p", "./p", "work"]), "AC");
    folder.write("p/include/python3/lib.py", "FOUR = 6");
    assert_eq!(folder.grade(&["-p", "./p", "work"])["cases"][0]["actual"], "6\n");
    folder.write("p/include/python3/__main__.py", "import work\nprint(work.twice(2))");
    folder.write("work.py", "def twice(n): return 2 * n");
    assert_verdict(&folder.grade(&["-p", "./p", "work.py"]), "AC");
}

fn languages_and_the_code_limit_are_enforced() {
    let settings = "problem_format_version: 2025-09\nlanguages: [python3numpy, zig]\nlimits: {time_limit: 5, code: 1}";
    let folder = package(settings, &[("secret/1", "a", "a")], &[]);
    folder.write("fits.py", format!("{ECHO:1024}"));
    folder.write("long.py", format!("{ECHO:1025}"));
    folder.write("other.c", "int main() {}");
    folder.judge(&["run", "-p", "./p", "fits.py"]).exits(0);
    folder.judge(&["run", "-p", "./p", "long.py"]).exits(1).says(&["Compile error", "1025 bytes"]);
    folder.judge(&["run", "-p", "./p", "other.c"]).exits(1).says(&["Compile error", "does not take C"]);
    folder.judge(&["run", "-p", "./p", "--cmd", "cat"]).exits(2).says(&["needs the source"]);
}

fn a_validator_may_bring_its_own_scripts() {
    let files = [
        ("output_validator/build", "#!/bin/sh\ncc -DWANTED=\"'a'\" -o run v.c"),
        ("output_validator/v.c", "#include <stdio.h>\nint main() { return getchar() == WANTED ? 42 : 43; }"),
        ("input_validators/short/run", "#!/bin/sh\nread -r line\n[ ${#line} = 1 ] && exit 42"),
    ];
    let folder = package(CURRENT, &[("secret/1", "a", ""), ("secret/2", "bb", "")], &files);
    assert_eq!(verdicts(&echo(&folder)), "AC WA");
    folder.judge(&["verify", "-p", "./p"]).exits(1).says(&["case secret/2", "short rejects", "1 fault"]);
    for (script, cause) in [("echo broken; exit 1", "broken"), ("true", "no file named `run`")] {
        folder.write("p/output_validator/build", format!("#!/bin/sh\n{script}"));
        folder.judge(&["run", "-p", "./p", "--cmd", "cat"]).exits(3).says(&[cause]);
    }
}

fn a_case_has_its_arguments_and_files() {
    let files = [
        ("data/secret/test_group.yaml", "{args: [a.txt], input_validator_args: [first]}"),
        ("data/secret/1.files/a.txt", "one"),
        ("data/secret/2.yaml", "args: [deep/b c]"),
        ("data/secret/2.files/deep/b c", "two"),
        (
            "input_validators/v.py",
            "import sys\nexit(42 if sys.argv[1] == 'first' and open(sys.argv[2]).read() else 43)",
        ),
        ("submissions/accepted/a.py", "import sys\nprint(input(), open(sys.argv[1]).read())"),
    ];
    let folder = package(CURRENT, &[("secret/1", "x", "x one"), ("secret/2", "y", "y two")], &files);
    folder.judge(&["verify", "-p", "./p"]).exits(0).says(&["2 valid", "1 of 1"]);
}

fn each_pass_reads_what_the_validator_made_of_the_last() {
    let checker = "import os, sys
given, said, feedback = open(sys.argv[1]).read().split(), input(), sys.argv[3]
if given[0] == 'encode':
    open(feedback + 'kept', 'w').write(given[1])
    open(feedback + 'nextpass.in', 'w').write('decode ' + said + '\\n')
    sys.exit(42)
if said == 'again': open(feedback + 'nextpass.in', 'w').write('decode again\\n')
sys.exit(42 if said in (open(feedback + 'kept').read(), 'again') else 43)";
    let cases = [("secret/1", "encode abc", "")];
    let folder = package(&format!("{CURRENT}type: multi-pass"), &cases, &[("output_validator/v.py", checker)]);
    folder.write("right.py", "print(input().split()[1][::-1])");
    assert_verdict(&folder.grade(&["-p", "./p", "right.py"]), "AC");
    let remembers = "import os\nverb, word = input().split()
if verb == 'encode': open('memo', 'w').write(word)
print(open('memo').read() if verb == 'decode' and os.path.exists('memo') else '?')";
    folder.write("remembers.py", remembers);
    folder.judge(&["run", "-p", "./p", "remembers.py"]).exits(1).says(&["pass 2: the checker rejected it"]);
    folder.write("crashes.py", "assert input().startswith('encode')\nprint('x')");
    assert_verdict(&folder.grade(&["-p", "./p", "crashes.py"]), "RE");
    folder.judge(&["run", "-p", "./p", "--cmd", "echo again"]).exits(3).says(&["more than 2 passes"]);
}

fn an_interactive_problem_may_have_passes() {
    let interactor = "import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
if int(input()) != n + 1: sys.exit(43)
if n < 3: open(sys.argv[3] + 'nextpass.in', 'w').write(str(n + 1))
sys.exit(42)";
    let settings = "problem_format_version: 2025-09\ntype: [interactive, multi-pass]
limits: {time_limit: 5, validation_passes: 3}";
    let files = [("output_validator/v.py", interactor), ("data/secret/1.yaml", "args: ['1']")];
    let folder = package(settings, &[("secret/1", "1", "")], &files);
    folder.write("right.py", "import sys\nprint(int(input()) + int(sys.argv[1]))");
    folder.write("tired.py", "print(min(int(input()) + 1, 3))");
    assert_verdict(&folder.grade(&["-p", "./p", "right.py"]), "AC");
    folder.judge(&["run", "-p", "./p", "tired.py"]).exits(1).says(&["pass 3"]);
}

fn submissions_are_held_to_what_their_file_expects() {
    let checker = "import sys\nif input() == 'a': sys.exit(42)
open(sys.argv[3] + 'judgemessage.txt', 'w').write('not an a')\nsys.exit(43)";
    let files = [
        ("output_validator/v.py", checker),
        ("data/secret/easy/test_group.yaml", "max_score: 30"),
        ("data/secret/hard/test_group.yaml", "max_score: 70"),
        ("submissions/accepted/two/one.py", "print('b')"),
        ("submissions/accepted/two/other.py", "print('a')"),
        ("submissions/half/echo.txt", ECHO),
        ("submissions/run_time_error/either.py", "print('b')"),
    ];
    let cases = [("secret/easy/1", "a", ""), ("secret/hard/1", "b", "")];
    let folder = package(&format!("{CURRENT}type: scoring"), &cases, &files);
    let verify = |half: &str| {
        let others = "accepted/t*: {entrypoint: other.py}\nrun_time_error: {permitted: [WA, RTE], required: [WA, RTE]}";
        let text = format!("{others}\nhalf/{{echo,x}}.txt: {{language: python3, authors: A, {half}}}");
        folder.write("p/submissions/submissions.yaml", text);
        folder.judge(&["verify", "-p", "./p"])
    };
    let right =
        "score: 30, message: not an, secret/easy: {permitted: [AC], score: [1, 30]}, secret/h*: {required: [WA]}";
    verify(right).exits(0).says(&["3 of 3"]);
    for (half, fault) in [
        ("score: [31, 100]", "scores 30, and should score from 31 to 100"),
        ("secret/hard: {score: 70}", "scores 0 in secret/hard"),
        ("secret/hard: {permitted: [AC, TLE]}", "gets WA on secret/hard/1"),
        ("secret/easy: {required: [WA]}", "passes every case in secret/easy"),
        ("required: [RTE]", "gets no RTE"),
        ("message: other words", "is never told"),
        ("secret/eazy: {permitted: [AC]}", "there are none"),
    ] {
        verify(half).exits(1).says(&[fault, "2 of 3"]);
    }
    verify("permited: [AC]").exits(2).says(&["submissions.yaml:3", "permitted"]);
}

fn a_slow_wrong_answer_raises_the_derived_limit() {
    let slow = "import time\nwhile time.process_time() < 0.8: pass\nprint('b')";
    let files = [("submissions/accepted/a.py", ECHO), ("submissions/wrong_answer/slow.py", slow)];
    let folder = package("problem_format_version: 2025-09", &[("secret/1", "a", "a")], &files);
    let limit = || echo(&folder)["groups"][0]["time_limit_ms"].as_u64().unwrap();
    assert!(limit() >= 2000, "twice 0.8 s, rounded up");
    folder.write("p/submissions/submissions.yaml", "wrong_answer: {use_for_time_limit: false}");
    assert_eq!(limit(), 1000);
}
