//! `judge export`. Its Kattis packages are checked by problemtools itself.

use std::process::Command;

use libtest_mimic::Trial;
use serde_json::Value as Json;
use walkdir::WalkDir;

use crate::support::{Finished, Folder, assert_verdict, trials, verdicts};

pub fn trials() -> Vec<Trial> {
    trials![
        problemtools_accepts_a_stdin_problem: "verifyproblem" "lualatex" "pypy3" "g++",
        problemtools_accepts_a_signature_problem: "verifyproblem" "lualatex" "pypy3",
        problemtools_accepts_card_matching: "verifyproblem" "lualatex" "pypy3" "g++",
        problemtools_accepts_an_interactive_problem: "verifyproblem" "lualatex" "pypy3",
        a_package_gives_the_scores_that_the_problem_gives: "python3" "g++",
        a_package_compares_answers_as_the_problem_does: "python3",
        what_kattis_cannot_express_is_refused: "python3",
        plain_files_are_cases_again: "python3",
        the_public_part_leaks_nothing_and_still_grades: "python3",
        public_unit_tests_have_no_hidden_one: "python3",
        an_assignment_is_exported_whole: "python3",
        nothing_is_overwritten,
    ]
}

const STATEMENT: &str = r"# Sums & 100% more

Print $a + b$, where $1 \le a \le 10^9$. Mind `x_1 & {y}`, ~ ^ \\ # <b> and a [link](https://example.org/a_b#c).

## Input

- [one] line
  1. *nested*

| a | b |
|---|---|
| [1] | `2` |

```text
\end{verbatim} %
```
";
const CHECKER: &str = "#include <cstdio>
int main(int, char** paths) {
    int got, wanted;
    if (fscanf(fopen(paths[2], \"r\"), \"%d\", &got) != 1 || fscanf(fopen(paths[3], \"r\"), \"%d\", &wanted) != 1) return 2;
    if (got == wanted + 1) puts(\"points 0.5\");
    return got == wanted ? 0 : got == wanted + 1 ? 7 : 1;
}";
const SUM: &str = "a, b = map(int, input().split())\n";

/// Every kind of group, and a checker that gives half credit to an answer that is one too many.
fn sums() -> Folder {
    let groups = "[{name: samples, points: 0}, {name: easy cases, points: 10}, {name: whole, points: 20, scoring: all},
      {name: least, points: 30, scoring: min, hidden: true}, {name: later, points: 40, requires: [whole], hidden: true}]";
    let problem = format!(
        "format: 1\ntitle: 'Sums & 100% more'\nsolver: solver.py\nchecker: {{testlib: check.cpp}}\ngroups: {groups}"
    );
    let folder = Folder::with(&[
        ("problems/p/problem.yaml", &problem),
        ("problems/p/statement.md", STATEMENT),
        ("problems/p/check.cpp", CHECKER),
        ("problems/p/solver.py", &format!("{SUM}print(a + b)  # SECRET")),
        ("problems/p/submissions/wrong_answer/half.py", &format!("{SUM}print(a + b + b % 2)  # SECRET")),
        ("problems/p/submissions/wrong_answer/none.py", "print(-5)"),
        ("problems/p/submissions/run_time_error/crash.py", "raise ValueError"),
    ]);
    for (first, group) in [(1, "samples"), (2, "easy cases"), (3, "whole"), (77401, "least"), (77402, "later")] {
        let cases: String = (1..=3).map(|b| format!("  - input: \"{first} {b}\\n\"\n")).collect();
        folder.write(&format!("testcases/p/{group}.yaml"), format!("cases:\n{cases}"));
    }
    folder
}

fn export(folder: &Folder, to: &str) -> Finished {
    folder.judge(&["export", "--to", to, "--out", "out"])
}

fn verifyproblem(folder: &Folder) -> Finished {
    let mut command = Command::new("verifyproblem");
    Finished::of(command.arg(folder.path("out")).env("PATH", crate::support::path())).exits(0).says(&[" 0 errors"])
}

/// Each file's path and text.
fn all_of(folder: &Folder, name: &str) -> String {
    let files = WalkDir::new(folder.path(name)).into_iter().flatten().filter(|it| it.file_type().is_file());
    let whole = |path: &std::path::Path| {
        format!("{}\n{}\n", path.strip_prefix(folder.root()).unwrap().display(), std::fs::read_to_string(path).unwrap())
    };
    files.map(|file| whole(file.path())).collect()
}

fn problemtools_accepts_a_stdin_problem() {
    let folder = sums();
    export(&folder, "kattis").exits(0);
    let half = folder.grade(&["problems/p/submissions/wrong_answer/half.py"])["score"].clone();
    assert_eq!(half, 21.67);
    verifyproblem(&folder).says(&["AC (100)", "AC(6.67)", "AC(15)", "wrong_answer/none.py", "run_time_error/crash.py"]);
}

fn problemtools_accepts_a_signature_problem() {
    let settings = "signature: 'longer(words: string[], than: int) -> string[]'\nchecker: unordered\nsolver: solver.py\nprelude: true";
    let cases = "cases:\n- input: {words: [a b, '', cc, \"x\\ny\"], than: 1}\n- input: {words: [], than: 0}";
    let folder = Folder::workspace(settings, cases);
    // The groups' shares of 100 are thirds.
    folder.write("testcases/p/more.yaml", "cases:\n- input: {words: [a], than: 1}");
    folder.write(
        "problems/p/solver.py",
        "def longer(words: List[str], than):\n    print(''' ''')\n    return [w for w in words if len(w) > than]",
    );
    let reversed =
        "class Solution:\n    def longer(self, words, than): return [w for w in words[::-1] if len(w) > than]";
    folder.write("problems/p/submissions/accepted/reversed.py", reversed);
    folder.write("problems/p/submissions/wrong_answer/all.py", "def longer(words, than): return words");
    export(&folder, "kattis").exits(0).says(&["programs and not functions"]);
    verifyproblem(&folder).says(&["accepted/reversed.py", "accepted/solver.py", "AC(66.67)", "AC (33)"]);
}

fn problemtools_accepts_card_matching() {
    let folder = Folder::new();
    export(&folder, "kattis").exits(0).says(&["one set of limits", "endless_loop.py"]);
    verifyproblem(&folder).says(&["accepted/program", "AC (100)", "partially_accepted/"]);
}

fn problemtools_accepts_an_interactive_problem() {
    let folder = Folder::workspace("checker: {interactive: ask.py}", "cases:\n- input: \"4\\n\"\n- input: \"6\\n\"");
    let interactor = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)
sys.exit(42 if sys.stdin.buffer.readline().strip() == b'%d' % (n + 1) else 43)";
    folder.write("problems/p/ask.py", interactor);
    folder.write("problems/p/submissions/accepted/next.py", "print(int(input()) + 1)");
    folder.write("problems/p/submissions/wrong_answer/five.py", "input()\nprint(5)");
    export(&folder, "kattis").exits(0);
    verifyproblem(&folder).says(&["AC (100)", "AC (50)"]);
}

fn a_package_gives_the_scores_that_the_problem_gives() {
    let folder = sums();
    export(&folder, "kattis").exits(0);
    folder.judge(&["verify", "-p", "./out"]).exits(0).says(&["4 of 4"]);
    let mut scores = Vec::new();
    for error in ["0", "(a == 3 and b == 2)", "(a > 3 and b == 2)", "5 * (b == 3 and a != 3)", "5 * (a == 1)"] {
        folder.write("try.py", format!("{SUM}print(a + b + {error})"));
        let [own, exported] = ["p", "./out"].map(|problem| folder.grade(&["-p", problem, "try.py"])["score"].clone());
        assert_eq!(own, exported, "{error}");
        scores.push(own);
    }
    assert_eq!(Json::from(scores), serde_json::json!([100, 40, 78.33, 53.33, 100]));
}

fn a_package_compares_answers_as_the_problem_does() {
    for (settings, expected, outputs) in [
        ("checker: tokens", r#""a 1\n""#, &["a\n1", "A 1", "a 1.0"][..]),
        ("checker: lines", r#""a 1\nb\n""#, &["a 1 \nb\n\n", "a  1\nb", "a 1 b", "\na 1\nb"]),
        ("checker: exact", r#""a\n""#, &["a\n", "a", "a \n"]),
        ("checker: {float: 0.01}", r#""1000 2.0 x""#, &["1000.5 2.01 x", "1001 2 x", "1000 nan x", "1000 2 X"]),
        ("checker: unordered", r#""1 2\n3\n""#, &["3\n1  2", "3\n2 1", "3\n3\n1 2"]),
        ("checker: unordered_deep", r#""1 2\n3\n""#, &["3\n2 1", "3 1\n2"]),
        ("signature: 'f(n: int) -> string[]'", "[a b, '']", &["2\na b \n\n", "2\na  b\n\n", "2 a b", "9999999999"]),
        ("signature: 'f(n: int) -> double[][]'", "[[], [1.5]]", &["2 0 1 1.50", "2 0 1 1.6", "2 1 1.5 0"]),
        ("signature: 'f(n: int) -> int[][]'\nchecker: unordered", "[[1, 2], [3]]", &["2 1 3 2 1 2", "2 1 3 2 2 1"]),
    ] {
        let input = if settings.contains("signature") { "{n: 1}" } else { "x" };
        let folder = Folder::workspace(settings, &format!("cases:\n- input: {input}\n  expected: {expected}"));
        let printing = |output: &str| format!("import sys\nsys.stdin.read()\nprint({output:?}, end='')");
        folder.write("problems/p/submissions/accepted/a.py", printing(outputs[0]));
        export(&folder, "kattis").exits(0);
        for wrong in &outputs[1..] {
            folder.write("try.py", printing(wrong));
            let verdict =
                |problem| folder.judge(&["run", "-p", problem, "try.py", "--format", "json"]).json()["verdict"].clone();
            assert_eq!([verdict("p"), verdict("./out")], ["WA", "WA"], "{settings}: {wrong:?}");
        }
    }
}

fn what_kattis_cannot_express_is_refused() {
    let case = "cases:\n- {input: a, expected: a}";
    for (settings, cases, cause) in [
        ("forbid: [sorted]", case, "`forbid`"),
        ("", "cases:\n- {args: [x], expected: a}", "it has arguments"),
        ("signature: 'f(n: int) -> int'", "cases:\n- {input: {n: 1}, any_of: [1, 2]}", "choice of answers"),
        ("", case, "needs an accepted program"),
    ] {
        let folder = Folder::workspace(settings, cases);
        export(&folder, "kattis").exits(2).says(&[cause]);
        assert!(!folder.path("out").exists());
    }
    let folder = Folder::new();
    folder.judge(&["new", "p", "--kind", "unittest"]).exits(0);
    for to in ["kattis", "in-out"] {
        export(&folder, to).exits(2).says(&["unit tests", "--to public"]);
    }
}

fn plain_files_are_cases_again() {
    let cases = "cases:\n- {name: a/b, input: {n: [1, 2]}}\n- {name: a b, input: {n: [3]}}";
    let folder = Folder::workspace("signature: 'total(n: int[]) -> int'\nsolver: solver.py", cases);
    folder.write("problems/p/solver.py", "def total(n): return sum(n)");
    export(&folder, "in-out").exits(0).says(&["4 files"]);
    assert_eq!([folder.read("out/main/a-b.in"), folder.read("out/main/a-b-2.ans")], ["2\n1 2\n", "3\n"]);
    assert_eq!(verdicts(&folder.grade(&["problems/p/solver.py", "--cases", "out"])), "AC AC");
}

fn the_public_part_leaks_nothing_and_still_grades() {
    let settings = "solver: solver.py\ngenerator: gen.py
groups: [{name: main, points: 1}, {name: private, points: 9, hidden: true, regenerate: {size: 55501}}]";
    let folder = Folder::workspace(settings, "cases:\n- input: \"1 2\\n\"\n- generate: {seed: 88801}");
    folder.write("testcases/p/private.yaml", "cases:\n- input: \"77401 1\\n\"\n- generate: {seed: 88802}");
    folder.write("problems/p/gen.py", "import sys\nprint(int(sys.argv[1]) % 7, 5)  # SECRET");
    for file in ["solver.py", "submissions/accepted/a.py"] {
        folder.write(&format!("problems/p/{file}"), format!("{SUM}print(a + b)  # SECRET"));
    }
    export(&folder, "public").exits(0);
    let written = all_of(&folder, "out");
    for secret in ["SECRET", "solver", "gen.py", "submissions", "private", "7740", "8880", "55501"] {
        assert!(!written.contains(secret), "{secret} is in:\n{written}");
    }
    let grade = |program: &str| {
        folder.write("try.py", format!("{SUM}{program}"));
        verdicts(&folder.grade(&["-p", "out/problems/p", "try.py"]))
    };
    assert_eq!([grade("print(a + b)"), grade("print(3)")], ["AC AC", "AC WA"]);

    let folder = Folder::workspace("solver: solver.py\nchecker: {testlib: check.py}", "cases:\n- input: a");
    folder.write("problems/p/solver.py", "print(1)");
    folder.write("problems/p/check.py", "import solver");
    export(&folder, "public").exits(2).says(&["the checker uses solver.py"]);
    folder.write("problems/p/check.py", "pass");
    export(&folder, "public").exits(0).says(&["no group is hidden"]);
}

fn public_unit_tests_have_no_hidden_one() {
    let tests = "import unittest\nfrom work import twice\n\nclass Twice(unittest.TestCase):
    def test_small(self):\n        self.assertEqual(twice(1), 2)\n
    def test_SECRET(self):\n        import model\n        self.assertEqual(twice(77401), model.double(77401))\n";
    let settings = "format: 1\ntitle: Twice\ntests: {unittest: tests}\nsubmit: work.py\nsolver: solver/work.py
groups: [{name: private, points: 1, hidden: true, match: '*SECRET'}, {name: open, points: 1}]";
    let right = "def twice(n): return n + n";
    let folder = Folder::with(&[
        ("problems/p/problem.yaml", settings),
        ("problems/p/tests/test_work.py", tests),
        ("problems/p/tests/model.py", "DATA = 'inputs.txt'\ndef double(n): return n + n"),
        ("problems/p/tests/inputs.txt", "77401"),
        ("problems/p/solver/work.py", right),
        ("work.py", right),
    ]);
    export(&folder, "public").exits(0);
    let written = all_of(&folder, "out");
    assert!(["SECRET", "77401", "n + n"].iter().all(|secret| !written.contains(secret)), "{written}");
    assert_eq!(verdicts(&folder.grade(&["-p", "out/problems/p", "work.py"])), "AC");
}

fn an_assignment_is_exported_whole() {
    let folder = Folder::with(&[
        ("hw.yaml", "format: 1\ntitle: Homework\npoints: 10\nproblems:\n- {id: echo-one}\n- {id: two}"),
        ("echo.py", "print(input())"),
    ]);
    for id in ["echo-one", "two"] {
        folder.write(&format!("problems/{id}/problem.yaml"), format!("format: 1\ntitle: {id}\nsolver: solver.py"));
        folder.write(&format!("problems/{id}/solver.py"), "print(input())");
        folder.write(&format!("testcases/{id}/main.yaml"), "cases:\n- input: \"a\\n\"");
    }
    for (to, problem) in [("kattis", "kattis/echoone"), ("public", "public/problems/two")] {
        folder.judge(&["export", "-p", "hw.yaml", "--to", to, "--out", to]).exits(0);
        assert_verdict(&folder.grade(&["-p", problem, "echo.py"]), "AC");
    }
    assert_eq!(folder.read("public/hw.yaml"), folder.read("hw.yaml"));
    folder.judge(&["export", "hw.yaml", "--to", "in-out", "--out", "plain"]).exits(0);
    assert_eq!(folder.read("plain/echo-one/main/main-1.ans"), "a\n");
}

fn nothing_is_overwritten() {
    let folder = Folder::workspace("", "cases:\n- {input: a, expected: a}");
    folder.write("out/notes.txt", "mine");
    for to in ["kattis", "in-out", "public"] {
        export(&folder, to).exits(2).says(&["nothing was written"]);
    }
    assert_eq!(all_of(&folder, "out"), "out/notes.txt\nmine\n");
}
