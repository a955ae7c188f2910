//! `submit` and `provide`.

use libtest_mimic::Trial;

use crate::kit::{assert_has, hand_in, problem};
use crate::support::{Folder, assert_verdict, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        the_problems_driver_always_runs: "javac",
        a_library_with_a_main_is_no_driver: "javac",
        a_python_driver_finds_the_work_and_the_data: "python3",
        the_submission_cannot_choose_where_the_program_starts: "python3",
        a_header_and_a_driver_replace_the_students: "gcc",
        the_work_may_be_only_a_header: "g++",
        work_for_another_problem_is_missing: "python3",
        two_different_files_of_one_name_are_never_guessed_between: "python3",
        a_wildcard_keeps_packages_whole: "python3",
        bad_settings_name_the_line_and_the_fix,
    ]
}

const CASES: &str = "cases:\n  - {input: '2', expected: '4'}\n  - {input: '5', expected: '10'}\n";
const DRIVER: &str = "public class Driver { public static void main(String[] a) {
    System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt())); } }";
const PROGRAM: &str = "print(2 * int(input()))\n";

fn with_cases(settings: &str, files: &[(&str, &str)]) -> Folder {
    let folder = problem(settings, files);
    folder.write("testcases/p/main.yaml", CASES);
    folder
}

fn the_problems_driver_always_runs() {
    let right = "public class Twice { static int of(int x) { return 2 * x; }
        public static void main(String[] a) { new java.util.Scanner(System.in); } }";
    let edited = DRIVER.replace("Twice.of", "2 * ");
    for submit in ["submit: [Twice.java]", "submit: ['*.java']", ""] {
        let folder = with_cases(&format!("{submit}\nprovide: [given/Driver.java]"), &[("given/Driver.java", DRIVER)]);
        assert_verdict(&hand_in(&folder, &[("hw/src/Twice.java", right)]), "AC");
        assert_verdict(&folder.grade(&["work/hw/src/Twice.java"]), "AC");
        assert_verdict(&hand_in(&folder, &[("Twice.java", "class Twice {}"), ("Driver.java", &edited)]), "CE");
    }
    let folder = with_cases("submit: [Twice.java]\nprovide: [given/Driver.java]", &[("given/Driver.java", DRIVER)]);
    let inside = format!("class Twice {{}}\n{}", edited.replace("public class", "class"));
    assert_verdict(&hand_in(&folder, &[("Twice.java", &inside)]), "CE");
}

fn a_library_with_a_main_is_no_driver() {
    let library = "public class In { public static void main(String[] a) { new java.util.Scanner(System.in); } }";
    let folder = with_cases("provide: [In.java]", &[("In.java", library)]);
    assert_verdict(&hand_in(&folder, &[("Driver.java", &DRIVER.replace("Twice.of", "2 * "))]), "AC");
}

fn a_python_driver_finds_the_work_and_the_data() {
    let driver = "from twice import of\nprint(of(int(input())))\n";
    let settings = "submit: [hw/twice.py]\nprovide: [given/*]\nsolver: model.py";
    let right = "def of(x):\n    open('data/factor.txt', 'a').write('0')\n    return x * int(open('data/factor.txt').read()) // 10\n";
    let folder =
        with_cases(settings, &[("given/driver.py", driver), ("given/data/factor.txt", "2"), ("model.py", right)]);
    folder.write("testcases/p/more.yaml", "cases:\n  - input: '21'\n");
    let report = hand_in(
        &folder,
        &[("repo/HW/Twice.py", right), ("repo/HW/driver.py", "print(0)"), ("repo/HW/data/factor.txt", "9")],
    );
    assert_verdict(&report, "AC");
    assert_eq!(report["cases"][2]["expected"], "42\n");
    assert_verdict(&hand_in(&folder, &[("twice.py", right)]), "AC");
    assert_verdict(&hand_in(&folder, &[("hw/twice.py", "def of(x): return 0"), ("hw/main.py", PROGRAM)]), "WA");
    folder.write("problems/p/given/data/factor.txt", "3");
    assert_eq!(folder.grade(&["work"])["cases"][2]["expected"], "63\n");
}

fn a_header_and_a_driver_replace_the_students() {
    let main = "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { int x; scanf(\"%d\", &x); printf(\"%d\", of(x)); }\n";
    let files = [("given/main.c", main), ("given/twice.h", "#define FACTOR 2\nint of(int x);\n")];
    let folder = with_cases("submit: [twice.c]\nprovide: [given/main.c, given/twice.h]", &files);
    let own = "#include \"twice.h\"\nint of(int x) { return FACTOR * x; }\nint main(void) { return of(0) + 1; }\n";
    assert_verdict(
        &hand_in(&folder, &[("twice.c", own), ("twice.h", "#define FACTOR 3\n"), ("Makefile", "oops")]),
        "AC",
    );
}

fn the_work_may_be_only_a_header() {
    let main =
        "#include <cstdio>\n#include \"twice.hpp\"\nint main() { int x; scanf(\"%d\", &x); printf(\"%d\", of(x)); }\n";
    let folder = with_cases("submit: [twice.hpp]\nprovide: [main.cpp]", &[("main.cpp", main)]);
    assert_verdict(&hand_in(&folder, &[("twice.hpp", "template <class T> T of(T x) { return x + x; }\n")]), "AC");
}

fn work_for_another_problem_is_missing() {
    let folder = with_cases("submit: [twice.py]", &[]);
    folder.write("class/ann/week1/twice.py", PROGRAM);
    folder.write("class/bob/week1/square.py", "print(int(input()) ** 2)\n");
    folder.judge(&["run", "class/bob"]).exits(2).says(&["it has no twice.py", "week1/square.py"]);
    folder.judge(&["run", "class/bob/week1/square.py"]).exits(2).says(&["it has no twice.py"]);
    let class = folder.judge(&["grade", "class", "--format", "json"]).json();
    assert_eq!(
        (class["students"][0]["score"].as_f64(), class["students"][1]["status"].as_str()),
        (Some(100.0), Some("missing"))
    );
}

fn two_different_files_of_one_name_are_never_guessed_between() {
    let folder = with_cases("submit: [twice.py, notes.py]", &[]);
    let report = hand_in(
        &folder,
        &[("a/twice.py", "print(4)"), ("b/twice.py", "print(4)"), ("tests/twice.py", ""), ("build/lib/twice.py", "")],
    );
    assert_has(&report["notes"].to_string(), &["notes.py was not handed in"]);
    folder.write("work/b/twice.py", PROGRAM);
    folder.judge(&["run", "work"]).exits(2).says(&["a/twice.py", "b/twice.py", "--entry"]);
    assert_verdict(&folder.grade(&["work", "--entry", "b/twice.py"]), "AC");
}

fn a_wildcard_keeps_packages_whole() {
    let folder = with_cases(
        "submit: ['*.py']\nprovide: [main.py]",
        &[("main.py", "import twice\nprint(twice.of(int(input())))")],
    );
    let files =
        [("hw/twice.py", "from lib.ops import of"), ("hw/lib/ops.py", "of = lambda x: 2 * x"), ("tests/x.py", "?")];
    assert_verdict(&hand_in(&folder, &files), "AC");
}

fn bad_settings_name_the_line_and_the_fix() {
    for (settings, cause) in [
        ("submit: ['../a.py']", "names nothing inside"),
        ("submit: ['a[.py']", "is not a glob"),
        ("provide: [absent.txt]", "does not exist"),
        ("provide: [.]", "holds the problem's own files"),
        ("provide: [a.py]\nsubmit: [A.py]", "would replace the student's work"),
        ("forbid: sorted, heapq", "is not a name"),
        ("tests: a.py", "{pytest: tests}"),
        ("groups: [{name: main, points: 1, match: '*'}]", "picks unit tests"),
        ("tests: {pytest: a.py}", "also the cases of testcases/p/main.yaml"),
    ] {
        let folder = with_cases(settings, &[("a.py", PROGRAM)]);
        folder.judge(&["run", "problems/p/a.py"]).exits(2).says(&["problem.yaml:3", cause, "fix:"]);
    }
}

fn the_submission_cannot_choose_where_the_program_starts() {
    let (right, loader) =
        ("of = lambda x: 2 * x", "twice = __import__('twice')\nif __name__ == '__main__':\n    twice.show()\n");
    let by_name = with_cases("submit: [twice.py]\nprovide: [run.py]", &[("run.py", loader)]);
    assert_verdict(&hand_in(&by_name, &[("twice.py", "show = lambda: print(2 * int(input()))")]), "AC");
    assert_verdict(&hand_in(&by_name, &[("twice.py", PROGRAM)]), "RE");
    for (settings, driver) in
        [("", "import twice\nprint(twice.of(2))"), ("entry: run.py", "import twice\nx = twice.of(print(4) or 1)")]
    {
        let folder = with_cases(&format!("submit: ['*.py']\nprovide: [run.py]\n{settings}"), &[("run.py", driver)]);
        assert_verdict(&hand_in(&folder, &[("other.py", PROGRAM)]), "RE");
        assert_eq!(hand_in(&folder, &[("twice.py", right), ("other.py", PROGRAM)])["score"], 50);
    }
    let own = with_cases("provide: [demo.py]\nentry: main.py", &[("demo.py", "print(input())")]);
    assert_verdict(&hand_in(&own, &[("main.py", PROGRAM), ("other.py", "input()")]), "AC");
}
