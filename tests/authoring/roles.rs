//! Solvers, generators and validators that are programs.

use libtest_mimic::Trial;

use crate::support::{Finished, Folder, assert_verdict, trials, verdicts};

const DOUBLE: &str = "print(2 * int(input()))\n";
const ONE_CASE: &str = "cases: [{name: three, input: '3'}]";
const NOISE: &str = "import os\nprint(os.urandom(16).hex())\n";

pub fn trials() -> Vec<Trial> {
    trials![
        a_function_solver_and_json_programs_make_cases: "python3",
        a_solver_may_include_a_file_beside_it: "g++" "python3",
        answers_are_cached_by_content: "python3",
        a_broken_solver_is_a_judge_error_that_names_it_and_the_case: "python3",
        a_broken_generator_is_named_with_its_seed: "python3",
        a_validator_rejects_or_fails: "python3",
        a_generator_that_repeats_itself_is_given_up_on: "python3",
        a_case_may_come_from_the_generator: "python3",
        a_missing_program_is_a_bad_problem,
    ]
}

fn with_program(role: &str, source: &str, cases: &str) -> Folder {
    let solver = if role == "solver" { "" } else { "solver: double.py" };
    let folder = Folder::workspace(&format!("{role}: {role}.py\n{solver}\nprogram_limits: {{time: 1s}}"), cases);
    folder.write(&format!("problems/p/{role}.py"), source);
    folder.write("problems/p/double.py", DOUBLE);
    folder.write("a.py", DOUBLE);
    folder
}

fn a_function_solver_and_json_programs_make_cases() {
    let settings =
        "signature: 'join(words: string[], n: int) -> string'\nsolver: s.py\ngenerator: g.py\nvalidator: v.py";
    let folder = Folder::workspace(settings, "cases: []");
    folder.write("problems/p/s.py", "def join(words, n):\n    print('a log')\n    return '\\n'.join(words * n)\n");
    let generator = "import json, sys\nprint(json.dumps({'n': int(sys.argv[2][2:]), 'words': ['é', sys.argv[1]]}))\n";
    folder.write("problems/p/g.py", generator);
    folder.write(
        "problems/p/v.py",
        "import json, sys\nsys.exit(42 if json.load(sys.stdin)['n'] < 3 else 'n is too big')\n",
    );
    let make = |n: &str| folder.judge(&["gen", "--count", "2", "--seed", "1", "--set", n, "--out", "-"]);
    let made = make("n=2").exits(0).says(&["version: \"sha256:", "expected: \"é\\n"]);
    assert_eq!(made.stdout, make("n=2").stdout);
    make("n=3").exits(3).says(&["made an invalid input", "v.py", "n is too big"]);
    folder.write("made.yaml", made.stdout);
    assert_eq!(verdicts(&folder.grade(&["problems/p/s.py", "--cases", "made.yaml"])), "AC AC");
}

fn a_solver_may_include_a_file_beside_it() {
    let folder = Folder::workspace("signature: 'f(n: int) -> long'\nsolver: s.cpp", "cases: [{input: {n: 3}}]");
    folder.write("problems/p/factor.h", "const int FACTOR = 2;\n");
    let solver = "#include <cstdio>\n#include \"factor.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", FACTOR * n); }";
    folder.write("problems/p/s.cpp", solver);
    folder.write("a.py", DOUBLE);
    assert_verdict(&folder.grade(&["a.py"]), "AC");
    folder.write("problems/p/factor.h", "const int FACTOR = 3;\n");
    assert_eq!(folder.grade(&["a.py"])["cases"][0]["expected"], 9);
}

fn answers_are_cached_by_content() {
    let folder = with_program("solver", "", ONE_CASE);
    let counted = format!("open({:?}, 'a').write('x')\n{DOUBLE}", folder.path("runs"));
    let run = || {
        let mut command = folder.command(&["run", "a.py", "--sandbox", "off"]);
        Finished::of(command.env("JUDGE_CACHE_DIR", folder.path("cache"))).exits(0);
        folder.read("runs").len()
    };
    folder.write("problems/p/solver.py", &counted);
    assert_eq!([run(), run()], [2, 2]);
    folder.write("problems/p/solver.py", counted + "# edited\n");
    assert_eq!(run(), 4);
    for kept in folder.path("cache/results").read_dir().unwrap() {
        std::fs::write(kept.unwrap().path(), "7".repeat(40)).unwrap();
    }
    assert_eq!(run(), 6, "a damaged answer is computed again");
}

fn a_broken_solver_is_a_judge_error_that_names_it_and_the_case() {
    for (source, cause) in [
        ("1 / 0", "ZeroDivisionError"),
        ("while True: pass", "did not finish within 1 s"),
        (NOISE, "not deterministic"),
        ("def (", "does not compile"),
    ] {
        let folder = with_program("solver", source, ONE_CASE);
        let run = folder.judge(&["run", "a.py", "--format", "json"]).exits(3);
        let report = run.says(&["solver problems/p/solver.py", "case three", cause]).json();
        assert_verdict(&report, "JE");
        assert!(report["score"].is_null());
    }
}

fn a_broken_generator_is_named_with_its_seed() {
    for (source, cause) in [("raise SystemExit('no luck')", "with the arguments"), (NOISE, "from the seed")] {
        let folder = with_program("generator", source, ONE_CASE);
        folder.judge(&["gen", "--out", "new.yaml"]).exits(3).says(&["generator problems/p/generator.py", cause]);
        assert!(!folder.path("new.yaml").exists());
    }
}

fn a_validator_rejects_or_fails() {
    let named = ["validator problems/p/validator.py", "case three"];
    let run = |source| with_program("validator", source, ONE_CASE).judge(&["run", "a.py"]);
    run("assert int(input()) == 3").exits(0);
    run("assert int(input()) > 3, 'too small'").exits(2).says(&named).says(&["too small"]);
    for (input, fault) in [("3", "no final newline"), ("3\\r\\n", "end in CRLF")] {
        let cases = format!("cases: [{{input: \"{input}\", expected: '6'}}]");
        let strict = with_program("validator", "assert open(0, 'rb').read() == b'3\\n'", &cases);
        strict.judge(&["run", "a.py"]).exits(2).says(&[fault]);
    }
    run("while True: pass").exits(3).says(&named).says(&["did not finish"]);
}

fn a_generator_that_repeats_itself_is_given_up_on() {
    let folder = with_program("generator", "print(5)", ONE_CASE);
    folder.judge(&["gen", "--count", "2", "--out", "-"]).exits(2).says(&["only 1 distinct input"]);
}

fn a_case_may_come_from_the_generator() {
    let generator = "import sys\nprint(sys.argv[1])\nprint(' ' * int(sys.argv[2].removeprefix('padding=')))\n";
    let folder = with_program("generator", generator, "cases: [{generate: {seed: 21, padding: 100000}}]");
    let report = folder.grade(&["a.py"]);
    assert_verdict(&report, "AC");
    assert_eq!(report["cases"][0]["expected"], "42\n");
}

fn a_missing_program_is_a_bad_problem() {
    let folder = Folder::workspace("solver: nowhere.py", ONE_CASE);
    folder.judge(&["solve"]).exits(2).says(&["problem.yaml:3", "`nowhere.py` does not exist"]);
}
