//! Function or program.

use libtest_mimic::Trial;

use crate::kit::{PYTHON, PYTHON_PROGRAM, file, prose, shapes, workspace};
use crate::support::{assert_verdict, trials, verdicts};

pub fn trials() -> Vec<Trial> {
    let prints = "def solution(cells, r, c):\n    print(cells[2 * r + c])\nif __name__ == '__main__':
    *cells, r, c = map(int, open(0).read().split())\n    solution(cells, r, c)";
    let mut all = shapes(
        "styles",
        "python3",
        [
            file("both_work_so_it_is_a_function", "a.py", format!("{PYTHON}{PYTHON_PROGRAM}")),
            file("fails_as_a_function_and_passes_as_a_program", "a.py", prints).run_as_program(),
            file("function_only_in_a_string", "a.py", format!("'''\n{PYTHON}'''\n{PYTHON_PROGRAM}")).run_as_program(),
            file("printing_one_sample_makes_no_program", "a.py", "def solution(b, r, c): return 0\nprint(2)")
                .gets("WA", &[]),
        ],
    );
    all.extend(trials![
        a_flag_overrides_detection: "python3",
        reading_no_input_earns_nothing: "python3" "gcc",
        reading_in_an_unusual_way_keeps_its_points: "python3",
        reading_by_the_size_of_the_input_keeps_its_points: "python3",
    ]);
    all
}

fn reading_no_input_earns_nothing() {
    let c = "#include <stdio.h>\nint main() { puts(\"2\"); }";
    let folder = workspace(&[("a.py", "print(2)"), ("a.c", c), ("loops.py", "while True: pass")]);
    for (arguments, wanted) in [
        (&["a.py"][..], "WA WA"),
        (&["a.c"], "WA WA"),
        (&["a.py", "--case", "main-1"], "WA"),
        (&["loops.py", "--time-limit", "200ms"], "TLE TLE"),
    ] {
        let report = folder.grade(arguments);
        assert_eq!((verdicts(&report).as_str(), report["score"].as_f64()), (wanted, Some(0.0)));
        assert!(prose(&report).contains("Looked for a function that fits"), "{report:#}");
    }
    folder.write("template.py", "import sys\ninput = sys.stdin.readline\nprint(2)");
    assert_eq!(verdicts(&folder.grade(&["template.py"])), "WA WA");
}

fn reading_by_the_size_of_the_input_keeps_its_points() {
    let cases = "cases: [{input: {a: 1}, expected: 2}, {input: {a: 5}, expected: 10}]";
    let folder = crate::support::Folder::workspace("signature: 'f(a: int) -> int'", cases);
    folder.write("a.py", "from os import read, fstat\nfor w in read(0, fstat(0).st_size).split(): print(int(w) * 2)");
    assert_eq!(verdicts(&folder.grade(&["a.py"])), "AC AC");
}

fn reading_in_an_unusual_way_keeps_its_points() {
    for reads in ["from os import read\nread(0, 1)", "path = '/dev/std' + 'in'\nopen(path).read()"] {
        let report = workspace(&[("a.py", &format!("{reads}\nprint(2)"))]).grade(&["a.py"]);
        assert_eq!(verdicts(&report), "AC WA");
    }
}

fn a_flag_overrides_detection() {
    let folder = workspace(&[("function.txt", PYTHON), ("program.py", PYTHON_PROGRAM)]);
    assert_verdict(&folder.grade(&["function.txt", "--lang", "python"]), "AC");
    let as_program = folder.grade(&["function.txt", "--lang", "python", "--style", "program"]);
    assert_verdict(&as_program, "WA");
    assert!(prose(&as_program).contains("Looked for a program that reads stdin"));
    let as_function = folder.grade(&["program.py", "--style", "function"]);
    assert_verdict(&as_function, "RE");
    assert!(prose(&as_function).contains("Looked for a function"));
}
