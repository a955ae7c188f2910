//! `forbid`.

use libtest_mimic::Trial;

use crate::kit::{assert_has, hand_in, problem};
use crate::support::{Folder, assert_verdict, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        python_names_are_resolved_by_scope: "python3",
        java_names_are_resolved_by_the_compiler: "javac",
        c_calls_are_found_in_the_program: "gcc" "objdump",
        cpp_calls_are_found_in_the_program: "g++" "objdump",
        other_languages_are_searched_as_text: "node",
        only_the_students_files_in_use_are_held_to_it: "python3",
    ]
}

/// Each source with the lines that it is refused for. One with none must compile.
fn check(settings: &str, file: &str, sources: &[(&str, &[usize])]) {
    let input = if settings.contains("signature") { "{x: 1}" } else { "'1'" };
    let folder = Folder::workspace(settings, &format!("cases:\n  - {{input: {input}, expected: 1}}\n"));
    for (source, lines) in sources {
        folder.write(file, source);
        let report = folder.judge(&["run", file, "--format", "json"]).json();
        let log = report["compile"]["log"].as_str().unwrap();
        let refusals = log.lines().filter(|line| line.contains("this problem forbids"));
        let line = |it: &str| it.strip_prefix(&format!("{file}:")).unwrap().split(':').next().unwrap().parse().unwrap();
        let mut found: Vec<usize> = refusals.map(line).collect();
        found.dedup();
        assert_eq!(
            (&found[..], report["verdict"] == "CE"),
            (*lines, !lines.is_empty()),
            "{source}\n{log}\n{}",
            report["error"]
        );
        assert_ne!(report["verdict"], "JE");
    }
}

fn python_names_are_resolved_by_scope() {
    check(
        "forbid: [sorted, heapq, list.sort, collections.Counter, set]",
        "a.py",
        &[
            ("x = 1\nprint(sorted([x]))", &[2]),
            ("s = sorted\ns([])", &[1]),
            ("sorted = sorted\nsorted([])", &[1]),
            ("def f(a, sorted=sorted): pass", &[1]),
            ("sorted: list = sorted([])", &[1]),
            ("import collections\nc = collections\nc.Counter()", &[3]),
            ("import threading as t\nt.Event().set()\np.heapq, p.sorted, t.set", &[]),
            ("import builtins as b\nb.sorted([])", &[2]),
            ("from builtins import sorted as s", &[1]),
            ("print(f'{sorted([])}')", &[1]),
            ("import os, heapq as h", &[1]),
            ("def f():\n    return __import__('heapq')", &[2]),
            ("from collections import *\ndeque()\nCounter()", &[3]),
            ("import collections as c\nc.deque()\nc.Counter()", &[3]),
            ("def sort(a):\n    a.sort()", &[2]),
            ("def f(sorted): pass\nclass A:\n    def sorted(self):\n        return sorted([])", &[4]),
            ("# sorted(x)\nprint('import heapq', \"\"\"\nsorted(x)\"\"\")", &[]),
            ("def f():\n    return sorted([])\ndef sorted(a):\n    return a\nf()", &[]),
            (
                "def f(a: set) -> set:\n    sorted = True\n    a.add(dict(sorted=1))\n    return [sorted for _ in a]",
                &[],
            ),
            ("class Counter:\n    def sort(self): pass\nCounter().sort()", &[]),
            ("from collections import *\nclass Counter: pass\nCounter()", &[]),
        ],
    );
    let settings = "signature: 'f(x: int) -> int'\nprelude: true\nforbid: [heapq]";
    check(settings, "a.py", &[("def f(x):\n    heappush([], x)", &[2]), ("def f(x):\n    return floor(x)", &[])]);
}

fn java_names_are_resolved_by_the_compiler() {
    let main = |before: &str, body: &str| {
        format!("{before}\nclass A {{ public static void main(String[] a) {{\n{body}\n}} }}")
    };
    check(
        "forbid: [java.util.TreeMap, Arrays.sort, java.util.List.sort, java.util.stream]",
        "a.java",
        &[
            (&main("import java.util.TreeMap;", ""), &[1]),
            (&main("import java.util.*;", "var m = new TreeMap<String, String>();"), &[3]),
            (&main("class B extends java.util.\\u0054reeMap<A, A> {}", ""), &[1]),
            (&main("import static java.util.Arrays.*;", "sort(a);"), &[3]),
            (&main("import static java.util.Arrays.sort;", ""), &[1]),
            (&main("", "java.util.function.Consumer<int[]> f = java.util.Arrays::sort;"), &[3]),
            (&main("", "new java.util.ArrayList<A>().sort(null);"), &[3]),
            (&main("", "java.util.List.of(1).stream().count();"), &[3]),
            (
                &main(
                    "import java.util.*; /* TreeMap */ class TreeMap { static void sort() {} }",
                    "new TreeMap(); TreeMap.sort(); Arrays.fill(a, \"Arrays.sort(a)\" + a.length);",
                ),
                &[],
            ),
        ],
    );
}

fn c_calls_are_found_in_the_program() {
    let main = |before: &str, body: &str| format!("#include <stdio.h>\n{before}\nint main(void) {{ int x;\n{body}\n}}");
    check(
        "forbid: [strlen, isdigit, scanf, math.h, memcpy]",
        "a.c",
        &[
            (&main("#define L strlen", "return L(\"\");"), &[4]),
            (&main("", "scanf(\"%d\", &x);"), &[4]),
            (&main("#include <ctype.h>", "return isdigit(getchar());"), &[4]),
            (&main("#include <math.h>", ""), &[2]),
            (&main("int strlen(const char *s) { return 0; } // scanf()", "return strlen(\"scanf()\");"), &[]),
            (&main("#include <ctype.h> // math.h", "static struct { char c[99999]; } a, b; a = b;"), &[]),
        ],
    );
}

fn cpp_calls_are_found_in_the_program() {
    let class = |own: &str, body: &str| {
        format!(
            "#include <algorithm>\n#include <map>\nusing namespace std; {own}\nstruct Solution {{ int f(int x) {{\n{body}\nreturn x; }} }};"
        )
    };
    check(
        "signature: 'f(x: int) -> int'\nforbid: ['std::sort', 'std::map']",
        "a.cpp",
        &[
            (&class("namespace s = std;", "s::sort(&x, &x + 1);"), &[5]),
            (&class("template <class T> void sort(T) {}", "int map[1] = {x}; sort(map[0]);"), &[]),
        ],
    );
    let folder = Folder::workspace("forbid: [map, new, 'std::string']", "cases:\n  - {input: '1', expected: 1}\n");
    folder.write("a.cpp", "#include <bits/stdc++.h>\nusing M = std::map<int, int>;\nint main() { M m; m[1] = 2;\nnew int;\nstd::string s = \"a\"; }");
    folder.judge(&["run", "a.cpp"]).exits(1).says(&[
        "a.cpp:3: error: this problem forbids `map`",
        "a.cpp:4: error",
        "a.cpp:5: error",
    ]);
}

fn other_languages_are_searched_as_text() {
    check(
        "forbid: [sort, fs, Math.max]",
        "a.js",
        &[
            ("const a = [1];\na.sort();", &[2]),
            ("\nconst {readFileSync} = require('fs');", &[2]),
            ("import * as f from 'node:fs';", &[1]),
            ("Math.max(1);", &[1]),
            ("// a.sort()\nconst os = require('os'); // fs\nconst sort = {max() {}}; sort.max('Math.max(1)');", &[]),
            ("function sort(a) { return a; }\nsort([]);", &[]),
        ],
    );
}

fn only_the_students_files_in_use_are_held_to_it() {
    let tests = "import unittest, order\nclass T(unittest.TestCase):\n    def test_a(self):\n        assert order.of([2, 1]) == sorted([1, 2])\n";
    let files = [("test_a.py", tests), ("given.py", "of = sorted")];
    let folder = problem("forbid: [sorted]\nprovide: [given.py]\ntests: {unittest: test_a.py}", &files);
    assert_verdict(&hand_in(&folder, &[("order.py", "from given import of"), ("scratch.py", "sorted([])")]), "AC");
    let report = hand_in(&folder, &[("order.py", "from test_util import of"), ("test_util.py", "\nof = sorted")]);
    assert_has(
        report["compile"]["log"].as_str().unwrap(),
        &["test_util.py:2: error: this problem forbids `sorted`", "of = sorted"],
    );
    folder.judge(&["run", "--cmd", "true"]).exits(2).says(&["needs the source"]);
}
