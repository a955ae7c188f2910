//! Problems with nodes, collections, errors and scripts, through each command.

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::support::browser::Browser;
use crate::support::{Folder, assert_verdict, repository, trials, verdicts};

pub fn trials() -> Vec<Trial> {
    trials![
        an_error_fits_by_its_own_name_or_a_parents: "python3",
        any_listed_answer_is_right_returned_or_printed: "python3",
        a_tuple_is_not_a_list_where_the_signature_says_which: "python3",
        a_failure_shows_the_calls_before_it: "python3",
        a_late_crash_is_placed_among_a_thousand_calls: "python3",
        a_program_can_answer_a_script: "python3",
        the_solver_fills_in_calls_and_errors: "python3",
        a_solvers_error_is_an_answer_only_where_that_is_stated: "python3",
        generated_scripts_and_trees_shrink: "python3",
        a_tree_is_drawn_with_its_first_difference: "python3" "chromium",
        rounding_and_printing_get_hints: "python3",
        a_library_that_is_not_installed_is_never_silent: "python3",
        typed_values_may_be_in_files_or_escaped_as_json_does: "python3",
        a_released_language_file_keeps_its_wire: "python3",
        mistakes_in_cases_are_named,
    ]
}

fn with_code(settings: &str, cases: &str, code: &str) -> Folder {
    let folder = Folder::workspace(settings, cases);
    folder.write("a.py", code);
    folder
}

fn grade(settings: &str, cases: &str, code: &str) -> Json {
    with_code(settings, cases, code).grade(&["a.py"])
}

fn bundled(path: &str) -> String {
    repository("problems").join(path).display().to_string()
}

const STACK: &str = "signature: ['Stack()', 'push(x: string) -> void', 'pop() -> string']";
const STACK_CODE: &str = "class Stack(list):\n  push = list.append\n";

fn an_error_fits_by_its_own_name_or_a_parents() {
    let cases = "cases:
  - {input: {n: 0}, raises: true}
  - {input: {n: 0}, raises: [java.lang.ArithmeticException, ArithmeticError]}
  - {input: {n: 0}, raises: ValueError}
  - {input: {n: 1}, raises: true}
  - {input: {n: 0}, expected: 0}
  - {input: {n: -1}, raises: true}";
    let report = grade("signature: 'f(n: int) -> int'", cases, "def f(n):\n  return f(n) if n < 0 else 1 // n\n");
    assert_eq!(verdicts(&report), "AC AC WA WA RE RE");
    assert_eq!(report["cases"][2]["message"], "it raised ZeroDivisionError, where it should raise ValueError");
    let log = report["cases"][4]["log"].as_str().unwrap();
    assert!(log.contains("\"a.py\", line 2") && !log.contains("judge"), "{log}");
}

fn any_listed_answer_is_right_returned_or_printed() {
    let cases = "cases: [{input: {n: 1}, any_of: [[0], [1]]}, {input: {n: 2}, any_of: [[0], [1]]}]";
    for code in ["def f(n): return [n]", "print(1, input())"] {
        assert_eq!(verdicts(&grade("signature: 'f(n: int) -> int[]'", cases, code)), "AC WA");
    }
}

fn a_tuple_is_not_a_list_where_the_signature_says_which() {
    let cases = "cases: [{input: {n: 0}, expected: [1, 2]}, {input: {n: 1}, expected: [1, 2]}]";
    let code = "def f(n): return [[1, 2], (1, 2)][n]";
    for (kind, expected) in [("int[]", "AC AC"), ("(int, int)", "WA AC"), ("int...", "WA AC"), ("set<int>", "WA WA")] {
        assert_eq!(verdicts(&grade(&format!("signature: 'f(n: int) -> {kind}'"), cases, code)), expected, "{kind}");
    }
}

fn a_failure_shows_the_calls_before_it() {
    let cases = r#"cases:
  - calls:
      - Stack()
      - push("a: b")
      - push("c")
      - pop() -> "x" | "c"
      - pop() -> "b"
      - pop() raises"#;
    let run = with_code(STACK, cases, STACK_CODE).judge(&["run", "a.py"]).exits(1);
    run.says(&["call 5, pop(): expected \"b\", got \"a: b\"", "push(\"a: b\")", "pop() -> \"x\" | \"c\"\n"]);
}

fn a_late_crash_is_placed_among_a_thousand_calls() {
    let calls = [&["Stack()"][..], &["push(\"a\")"; 2500]].concat();
    let code =
        "import os\nclass Stack(list):\n  def push(self, x):\n    self.append(x)\n    len(self) < 1500 or os._exit(1)";
    let report = grade(STACK, &json!({"cases": [{"calls": calls}]}).to_string(), code);
    assert_eq!(report["cases"][0]["message"], "in one of calls 1001 to 2000: it exited with code 1");
}

fn a_program_can_answer_a_script() {
    let cases = r#"cases:
  - calls: [Stack(), push("a"), pop() -> "a", pop() raises]
  - calls: [Stack(), push("b"), pop() -> "b", pop() raises]
  - calls: [Stack()]"#;
    let report = grade(STACK, cases, "input()\nprint('null\\nnull\\n\"a\"\\nraises')");
    assert_eq!(verdicts(&report), "AC WA WA");
}

fn the_solver_fills_in_calls_and_errors() {
    let settings = format!("{}\nsolver: s.py", STACK.replace("-> string", "-> string raises IndexError"));
    let before =
        "cases:\n  - calls:\n      - Stack()\n      - push(\"#: x\")\n      - pop()  # kept\n      - 'pop()'\n";
    let folder = Folder::workspace(&settings, &format!("{before}  - calls: [Stack(), pop()]\n"));
    folder.write("problems/p/s.py", STACK_CODE);
    folder.judge(&["gen", "--fill", "testcases/p/main.yaml"]).exits(0);
    let after = folder.read("testcases/p/main.yaml");
    assert!(after.contains("- 'pop() -> \"#: x\"'  # kept\n      - pop() raises IndexError\n"), "{after}");
    assert!(after.ends_with("[Stack(), pop() raises IndexError]\n"), "{after}");
    folder.judge(&["verify"]).exits(0);
}

fn a_solvers_error_is_an_answer_only_where_that_is_stated() {
    let folder =
        with_code("signature: 'f(n: int) -> int'\nsolver: s.py", "cases: [{input: {n: 0}}]", "def f(n): return 1 // n");
    folder.write("problems/p/s.py", folder.read("a.py"));
    assert_verdict(&folder.grade(&["a.py"]), "JE");
    folder.write("testcases/p/main.yaml", "cases: [{input: {n: 0}, raises: true}, {input: {n: 1}, any_of: [0, 1]}]");
    assert_eq!(folder.judge(&["verify", "--format", "json"]).exits(0).json()["cases"]["confirmed"], 2);
    folder.write("testcases/p/main.yaml", "cases: [{input: {n: 0}, raises: KeyError}, {input: {n: 1}, raises: true}]");
    folder.judge(&["verify"]).exits(1).says(&["it raised ZeroDivisionError", "it returned, where it should raise"]);
}

fn generated_scripts_and_trees_shrink() {
    let folder = Folder::new();
    let smallest = |id: &str, file: &str| {
        let wrong = bundled(&format!("{id}/submissions/wrong_answer/{file}.py"));
        folder.judge(&["gen", "-p", id, "--count", "4", "--out", &format!("{id}.yaml")]).exits(0);
        let generated = folder.grade(&[&wrong, "-p", id, "--cases", &format!("{id}.yaml")]);
        assert_eq!(generated["cases"].as_array().unwrap().len(), 4);
        let found = folder.judge(&["stress", &wrong, "-p", id, "--seed", "1", "--format", "json"]).exits(1).json();
        found["results"][0]["counterexample"]["input"].clone()
    };
    assert_eq!(smallest("help-desk", "urgent_goes_first"), "HelpDesk(2)\njoin(\"a\", true) -> 0\njoin(\"a\", true)");
    assert_eq!(smallest("prune-trails", "needs_stamina_to_spare"), json!({"root": [0], "stamina": 0}));
}

fn a_tree_is_drawn_with_its_first_difference() {
    let cases = "cases: [{input: {head: [1, 2]}, expected: [1, null, 2]}]";
    let folder = with_code(
        "signature: 'f(head: ListNode) -> TreeNode'",
        cases,
        "def f(head): return TreeNode(1, None, TreeNode(3))",
    );
    let run = folder.judge(&["run", "a.py"]).exits(1);
    run.says(&["at root.right: expected 2, got 3", "1 -> 2 -> null", "1──┐\n", "[2]\n", "[3]\n"]);
    folder.judge(&["run", "a.py", "-o", "page.html"]).exits(1);
    let mut browser = Browser::start();
    browser.open(&folder.path("page.html"));
    assert_eq!(
        (browser.visible("pre.picture mark"), browser.text("td:last-child pre.picture mark")),
        (2, "[3]".into())
    );
}

fn rounding_and_printing_get_hints() {
    let notes = |code| {
        grade("signature: 'f(x: double) -> double'", "cases: [{input: {x: 2.1}, expected: 9.261}]", code)["notes"]
            .to_string()
    };
    assert!(notes("def f(x): return x * x * x").contains("checker: {float: 1e-6}"));
    assert!(notes("def f(x):\n  print(9.261)\n  return 0").contains("Return the answer instead"));
    assert!(notes("def f(x): print(9.261)").contains("Return the answer instead"));
    assert_eq!(notes("def f(x):\n  print(x)\n  return 9.3"), "[]");
}

fn a_library_that_is_not_installed_is_never_silent() {
    let code = "def f(n): return SortedList([n])[0]";
    let folder = with_code("signature: 'f(n: int) -> int'", "cases: [{input: {n: 1}, expected: 1}]", code);
    // With -S, Python sees no installed package.
    folder.write("languages/python.yaml", "flags: {run: [-B, -S]}");
    let report = folder.grade(&["a.py", "--prelude"]);
    assert_verdict(&report, "JE");
    assert!(report["error"].as_str().unwrap().contains("-m pip install sortedcontainers"), "{report:#}");
    folder.write("a.py", format!("import numpy\n{code}"));
    assert!(folder.grade(&["a.py"])["notes"].to_string().contains("pip install"));
}

fn typed_values_may_be_in_files_or_escaped_as_json_does() {
    let cases = r#"cases:
  - {input_file: a.in, expected_file: a.ans}
  - {input_file: in.json, expected_file: out.json}
  - {input: {words: ["\ud83d\udeeb"]}, expected: {🛫: 1}}"#;
    let folder = with_code(
        "signature: 'f(words: string[]) -> map<string, int>'",
        cases,
        "def f(words): return {w: len(w) for w in words}",
    );
    for (name, text) in
        [("a.in", "1\nab\n"), ("a.ans", "1\nab\n2\n"), ("in.json", r#"{"words": ["c"]}"#), ("out.json", r#"{"c": 1}"#)]
    {
        folder.write(&format!("testcases/p/{name}"), text);
    }
    assert_eq!(verdicts(&folder.grade(&["a.py"])), "AC AC AC");
}

/// It has a harness of its own under the built-in one's name, which knows no packed arrays.
fn a_released_language_file_keeps_its_wire() {
    let folder =
        with_code("signature: 'f(a: int[]) -> int'", "cases: [{input: {a: [7]}, expected: 7}]", "def f(a): pass");
    folder.write("languages/python/language.yaml", "name: Python");
    folder.write("languages/python/judge_harness.py", "open(4, 'w').write('call %s end' % open(3).read().split()[1])");
    assert_verdict(&folder.grade(&["a.py", "--fresh"]), "AC");
    folder.write("problems/p/problem.yaml", "format: 1\ntitle: T\nsignature: 'f(a: ListNode) -> int'");
    let report = folder.grade(&["a.py"]);
    assert!(report["verdict"] == "JE" && report["error"].as_str().unwrap().contains("wire: 2"), "{report:#}");
}

fn mistakes_in_cases_are_named() {
    let tree = "signature: 'f(root: TreeNode, p: TreeNode@root) -> set<int>'";
    for (settings, case, cause) in [
        (STACK, "calls: [pop() raises]", "must call `Stack(...)` first"),
        (STACK, "calls: [Stack(), pop()]", "add `-> VALUE` to call 2"),
        (STACK, "calls: [Stack(), push(7)]", "call 2: 7 is not of type string"),
        (STACK, "input: {x: a}", "`input` is not for a problem with scripts"),
        (tree, "calls: [f()]", "`calls` is not for a problem with one function"),
        (tree, "{input: {root: [1, null, null, 2], p: 1}, expected: []}", "has no parent"),
        (tree, "{input: {root: [1, 1], p: 1}, expected: []}", "has 2 nodes with the value 1"),
        (tree, "{input: {root: [1], p: 1}, expected: [3, 3]}", "3 is there twice"),
        (tree, "{input: {root: [1], p: 1}, expected: [], raises: true}", "both `expected` and `raises`"),
    ] {
        let folder = Folder::workspace(settings, &format!("cases:\n  - {case}"));
        folder.judge(&["run", "--cmd", "true"]).exits(2).says(&["main.yaml:2", cause]);
    }
}
