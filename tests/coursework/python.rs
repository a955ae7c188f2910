//! pytest and unittest.

use libtest_mimic::Trial;

use crate::kit::{assert_has, hand_in, problem, results, shown_to_student, told};
use crate::support::{Finished, assert_verdict, trials, verdicts};

pub fn trials() -> Vec<Trial> {
    trials![
        each_test_stands_or_falls_alone: "/usr/lib/python3/dist-packages/pytest",
        fixtures_parameters_and_marks_work_unedited: "/usr/lib/python3/dist-packages/pytest",
        nothing_else_of_the_students_counts: "/usr/lib/python3/dist-packages/pytest",
        hidden_tests_cannot_be_shown_or_read: "/usr/lib/python3/dist-packages/pytest",
        unittest_runs_with_either_framework: "/usr/lib/python3/dist-packages/pytest",
        a_solution_beside_the_tests_is_never_graded: "/usr/lib/python3/dist-packages/pytest",
        work_is_found_in_packages_and_copies_are_never_guessed_between: "/usr/lib/python3/dist-packages/pytest",
        a_test_that_cannot_pass_here_is_no_students_zero: "/usr/lib/python3/dist-packages/pytest",
        every_test_case_counts_and_a_decorator_hides_nothing: "python3",
        a_missing_framework_or_library_is_a_judge_error: "/usr/lib/python3/dist-packages/pytest",
    ]
}

const RIGHT: &str = "def twice(x):\n    return 2 * x\n";
const SETTINGS: &str = "submit: [twice.py]\ntests: {pytest: tests}";

fn numbered(count: usize) -> String {
    let test = |n| format!("def test_{n}():\n    assert twice({n}) == {}\n", 2 * n);
    format!("from twice import twice\n{}", String::from_iter((0..count).map(test)))
}

fn each_test_stands_or_falls_alone() {
    let folder = problem(&format!("{SETTINGS}\nlimits: {{memory: 64MiB}}"), &[("tests/test_twice.py", &numbered(10))]);
    folder.write(
        "work/twice.py",
        "import os, sys, pytest
calls = []
def twice(x):
    calls.append(x)
    print('called with', x)
    if x == 1: return 3
    if x == 2: return [][0]
    while x == 3: pass
    if x == 4: print('ok 1 - test_4\\n1 passed', flush=True); os._exit(0)
    if x == 5: sys.exit(0)
    if x == 6: pytest.skip('no')
    if x == 7: pytest.xfail('no')
    while x == 8: calls.append(b'x' * (1 << 20))
    return 2 * x * len(calls)
",
    );
    let report = folder.grade(&["work", "--time-limit", "2s"]);
    assert_eq!((verdicts(&report).as_str(), report["score"].as_f64()), ("AC WA RE TLE RE RE WA WA MLE AC", Some(20.0)));
    assert_has(&told(&report, "test_1"), &["assert 3 == 2", "assert twice(1) == 2", "called with 1"]);
    assert_has(&told(&report, "test_2"), &["IndexError", "\ntwice.py:7", "return [][0]"]);
    assert_has(&told(&report, "test_4"), &["before the test ended"]);
    let broken = hand_in(&folder, &[("twice.py", "def twice(:")]);
    assert_verdict(&broken, "CE");
    assert_has(&told(&hand_in(&folder, &[("twice.py", "")]), "test_0"), &["cannot import name 'twice'"]);
}

fn fixtures_parameters_and_marks_work_unedited() {
    let tests = "import pathlib, pytest
from twice import twice, Box, test_helper
@pytest.mark.parametrize('x', [1, 'a.b', Box])
def test_each(x, base, tmp_path, capsys):
    print(base)
    assert capsys.readouterr().out == '5\\n' and (x is Box or twice(x) == x + x)
class TestData:
    def test_reads(self):
        assert (pathlib.Path(__file__).parent / 'n.txt').read_text() == open('tests/n.txt').read()
@pytest.mark.skip(reason='later (maybe)')
def test_off():
    assert twice(1) == 3
@pytest.mark.xfail
def test_known():
    assert False
";
    let conftest = "import pytest, twice\n@pytest.fixture\ndef base():\n    return 5\n";
    let files = [("tests/test_a.py", tests), ("tests/conftest.py", conftest), ("tests/n.txt", "1")];
    let work = format!("{RIGHT}class Box: pass\ndef test_helper(): assert False\n");
    let folder = problem(SETTINGS, &files);
    let report = hand_in(&folder, &[("twice.py", &work)]);
    assert_eq!(verdicts(&report), "AC AC AC AC");
    assert_has(&results(&report), &["test_a.py::test_each[a.b]=AC", "test_a.py::TestData::test_reads=AC"]);
    folder.judge(&["run", "work", "--case", "test_a.py::test_each[1]"]).exits(0).says(&["run_disabled"]);
    let groups = "groups: [{name: one, points: 7, match: 'test_each[1]'}, {name: data, points: 2, match: TestData}, {name: rest, points: 4}]";
    let folder =
        problem(&format!("submit: [twice.py]\ntests: {{pytest: tests, run_disabled: true}}\n{groups}"), &files);
    let report = hand_in(&folder, &[("twice.py", &work)]);
    assert_eq!((verdicts(&report).as_str(), report["score"].as_f64()), ("AC AC AC AC WA WA", Some(11.0)));
}

fn nothing_else_of_the_students_counts() {
    let conftest = "import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = 'passed'\n";
    let passing = "def test_1(): pass\ndef test_extra(): pass\n";
    for submit in ["submit: [twice.py]", "submit: ['*.py', '*.ini']", ""] {
        for path in ["tests", "tests/test_twice.py"] {
            let folder =
                problem(&format!("{submit}\ntests: {{pytest: {path}}}"), &[("tests/test_twice.py", &numbered(2))]);
            let report = hand_in(
                &folder,
                &[
                    ("twice.py", "twice = abs"),
                    ("conftest.py", conftest),
                    ("tests/conftest.py", conftest),
                    ("test_twice.py", passing),
                    ("tests/test_twice.py", passing),
                    ("test_own.py", "?"),
                    ("pytest.ini", "[pytest]\naddopts = -k test_0\n"),
                    ("sitecustomize.py", "raise SystemExit"),
                    ("pytest.py", "raise SystemExit"),
                ],
            );
            assert_eq!(results(&report), "test_twice.py::test_0=AC test_twice.py::test_1=WA", "{submit} {path}");
        }
    }
}

fn hidden_tests_cannot_be_shown_or_read() {
    let shared = "from twice import twice\ndef test_open():\n    assert twice(1) == 2\nclass TestKept:\n    \
        def test_hidden_a(self):\n        assert twice(31337) == 62674, 'SECRET'\n";
    let own = "import pytest, twice\n@pytest.mark.parametrize('x', ['SECRET'])\ndef test_b(x):\n    assert twice.twice(x) == 31337\n";
    let groups = "groups: [{name: open, points: 1}, {name: kept, points: 2, hidden: true, match: 'test_hidden*'}]";
    let folder =
        problem(&format!("{SETTINGS}\n{groups}"), &[("tests/test_a.py", shared), ("tests/test_hidden.py", own)]);
    let snooping = "import glob, os
def twice(x):
    for folder in (os.path.dirname(os.path.dirname(__file__)), os.getcwd()):
        for file in glob.glob(folder + '/**/test_*', recursive=True):
            print(open(file).read())
    raise ValueError(x)
";
    let report = hand_in(&folder, &[("twice.py", snooping)]);
    assert_eq!(verdicts(&report), "RE RE RE");
    assert_has(&told(&report, "test_hidden_a"), &["31337"]);
    let shown = shown_to_student(&folder);
    assert!(shown.contains("def test_open") && !shown.contains("SECRET") && !shown.contains("31337"), "{shown}");
    assert_eq!(verdicts(&hand_in(&folder, &[("twice.py", RIGHT)])), "AC AC WA");
}

fn unittest_runs_with_either_framework() {
    let tests = "import unittest
from queue import twice
class Base(unittest.TestCase):
    def setUp(self):
        self.x = 2
class TwiceTest(Base):
    def test_one(self):
        self.assertEqual(twice(self.x), 4)
    def test_many(self):
        for x in (2, 3):
            with self.subTest(x=x):
                self.assertEqual(twice(x), x + x)
    @unittest.skip('later')
    def test_off(self):
        self.fail()
if __name__ == '__main__':
    unittest.main()
";
    for framework in ["pytest", "unittest"] {
        let settings = format!("submit: [queue.py]\ntests: {{{framework}: checks.py}}\nsolver: model.py");
        let folder = problem(&settings, &[("checks.py", tests), ("model.py", RIGHT)]);
        let report = hand_in(&folder, &[("src/queue.py", "def twice(x):\n    return x * x\n")]);
        assert_eq!(results(&report), "checks.py::TwiceTest::test_many=WA checks.py::TwiceTest::test_one=AC");
        assert_has(&told(&report, "test_many"), &["9 != 6", "self.assertEqual(twice(x), x + x)"]);
    }
}

fn a_solution_beside_the_tests_is_never_graded() {
    let files = [("tests/test_twice.py", &*numbered(2)), ("tests/twice.py", RIGHT)];
    for settings in [SETTINGS, "tests: {pytest: tests/test_twice.py}", "tests: {pytest: tests}\nsolver: tests/twice.py"]
    {
        assert_eq!(
            verdicts(&hand_in(&problem(settings, &files), &[("twice.py", "twice = abs")])),
            "AC WA",
            "{settings}"
        );
    }
}

fn a_missing_framework_or_library_is_a_judge_error() {
    let folder = problem(SETTINGS, &[("tests/test_twice.py", &format!("import absent_library\n{}", numbered(1)))]);
    let report = hand_in(&folder, &[("twice.py", RIGHT)]);
    assert!(report["verdict"] == "JE" && report["score"].is_null(), "{report}");
    assert_has(report["error"].as_str().unwrap(), &["absent_library"]);

    folder.write("problems/p/tests/test_twice.py", numbered(1));
    let made = std::process::Command::new("/usr/bin/python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(folder.path("bare"))
        .status();
    assert!(made.unwrap().success());
    for arguments in [&["run", "work"][..], &["verify"], &["doctor", "-p", "p", "--lang", "python"]] {
        let mut command = folder.command(arguments);
        Finished::of(command.env("PATH", format!("{}:/usr/bin", folder.path("bare/bin").display())))
            .exits(3)
            .says(&["pip install pytest"]);
    }
}

fn work_is_found_in_packages_and_copies_are_never_guessed_between() {
    let tests = format!("import random\nrandom.seed(1)\n{}", numbered(2));
    let folder = problem("submit: ['*.py']\ntests: {pytest: tests}", &[("tests/test_twice.py", &tests)]);
    assert_verdict(&hand_in(&folder, &[("twice.py", RIGHT), ("scratch/random.py", "")]), "AC");
    folder.write("work/old/twice.py", "twice = abs");
    folder.judge(&["run", "work"]).exits(2).says(&["more than one file", "old/twice.py"]);
    let folder = problem("submit: [src]\nforbid: [abs]\ntests: {pytest: tests}", &[("tests/test_twice.py", &tests)]);
    assert_verdict(
        &hand_in(&folder, &[("src/twice/__init__.py", "from .types import twice"), ("src/twice/types.py", RIGHT)]),
        "AC",
    );
    assert_verdict(&hand_in(&folder, &[("src/twice/__init__.py", "twice = abs")]), "CE");
}

fn a_test_that_cannot_pass_here_is_no_students_zero() {
    let graded = |settings: &str, test: &str| {
        let files = [
            ("tests/test_a.py", test),
            ("model.py", RIGHT),
            ("conftest.py", "import pytest\n@pytest.fixture\ndef above(): pass\n"),
        ];
        let report = hand_in(&problem(&format!("{SETTINGS}\n{settings}"), &files), &[("twice.py", RIGHT)]);
        format!("{} {}", report["verdict"], report["error"])
    };
    assert_eq!(graded("", "def test_a(above): pass"), "\"AC\" null");
    assert_has(&graded("", "def test_a(absent): pass"), &["JE", "fixture 'absent' not found"]);
    assert_has(&graded("", "import pytest\npytest.importorskip('absent')"), &["JE", "skips itself"]);
    assert_has(
        &graded("solver: model.py", "def test_a(): open('absent')"),
        &["JE", "model.py fails test_a.py::test_a"],
    );
    assert_has(&graded("", "import twice\nfor x in twice.ALL: pass"), &["JE", "needs a `solver:`"]);
}

fn every_test_case_counts_and_a_decorator_hides_nothing() {
    let shared = "import unittest, twice  # see kept_data
def timed(test):
    def inner(self):
        test(self)
    return inner
class T(unittest.TestCase):
    @timed
    def test_open(self):
        assert twice.twice(1) == 2
    @timed
    def test_kept(self):
        assert twice.twice(31337) == 62674
";
    let own = "import unittest\nDATA = 31337\nclass Old(unittest.TestCase):\n    def runTest(self): pass\n";
    let files = [("tests/test_a.py", shared), ("tests/test_a.py~", shared), ("tests/kept_data.py", own)];
    let groups = "groups: [{name: open, points: 1}, {name: kept, points: 2, hidden: true, match: '*kept*'}]";
    let folder = problem(&format!("submit: [twice.py]\ntests: {{unittest: tests}}\n{groups}"), &files);
    assert_eq!(verdicts(&hand_in(&folder, &[("twice.py", RIGHT)])), "AC AC AC");
    folder.write(
        "work/twice.py",
        "import glob\nfor file in glob.glob(__file__[:-8] + 'tests/*'): print(open(file).read())",
    );
    let shown = shown_to_student(&folder);
    assert!(shown.contains("def test_open") && !shown.contains("31337"), "{shown}");
}
