//! A failure shows at a glance what went wrong, in the terminal and on the page.

use libtest_mimic::Trial;
use serde_json::json;

use crate::support::browser::Browser;
use crate::support::{Folder, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        answers_that_look_the_same_are_told_apart: "python3" "chromium",
        only_what_the_checker_objects_to_is_marked: "python3" "chromium",
        a_crash_on_a_large_case_is_on_the_first_screen: "python3" "chromium",
        the_filters_survive_history_and_a_command_can_be_copied: "python3" "chromium",
        a_time_limit_tells_how_the_time_grew: "python3",
    ]
}

/// Grades a failing program, and opens its page. Gives what the terminal shows.
fn fail(folder: &Folder, program: &str, browser: &mut Browser) -> String {
    folder.write("a.py", program);
    let shown = folder.judge(&["run", "a.py", "-o", "report.html"]).exits(1).stdout;
    browser.open(&folder.path("report.html"));
    shown
}

fn expecting(settings: &str, expected: &str) -> Folder {
    Folder::workspace(settings, &format!("cases: [{{input: x, expected: {}}}]", json!(expected)))
}

fn answers_that_look_the_same_are_told_apart() {
    let (mut browser, long) = (Browser::start(), "word ".repeat(2000));
    let shown = fail(&expecting("", &format!("{long}left end")), "print('word ' * 2000 + 'right end')", &mut browser);
    assert!(shown.contains("word left end") && shown.contains("word right end"), "{shown}");
    assert_eq!([browser.text("td mark"), browser.text("td + td mark")], ["left", "right"]);

    let shown = fail(&expecting("", "cat"), "print('\\u0441at')", &mut browser);
    assert!(shown.contains("U+0441 in place of U+0063") && browser.text(".first").contains("U+0441"), "{shown}");

    let typed = Folder::workspace(
        "signature: 'f(x: int) -> string'",
        &format!("cases: [{{input: {{x: 1}}, expected: {long}A}}]"),
    );
    let shown = fail(&typed, "def f(x): return 'word ' * 2000 + '\\u0391'", &mut browser);
    assert!(shown.contains("word A\", got ...\"") && shown.contains("U+0391 in place of U+0041"), "{shown}");

    let plain = Folder::workspace("signature: 'f(x: int) -> int'", "cases: [{input: {x: 1}, expected: 12}]");
    fail(&plain, "def f(x): return 13", &mut browser);
    assert!(browser.text(".first").ends_with("main-1: expected 12, got 13"), "{}", browser.text(".first"));
}

fn only_what_the_checker_objects_to_is_marked() {
    let (mut browser, lines) = (Browser::start(), String::from_iter((0..300).map(|value| format!("{value}\n"))));
    let shown = fail(&expecting("", &lines), "print(*[7 if x == 200 else x for x in range(300)])", &mut browser);
    assert_eq!((browser.visible(".differs"), browser.text("td + td mark").as_str()), (1, "7"));
    assert!(shown.contains("- 200") && !shown.contains("- 201"), "{shown}");

    let by_program = expecting("checker: {testlib: check.py}", &lines);
    by_program.write("problems/p/check.py", "import sys\nsys.exit('a value is repeated')");
    for folder in [expecting("checker: unordered", &lines), by_program] {
        let shown = fail(&folder, "print(*range(299, 0, -1), 1, sep='\\n')", &mut browser);
        assert_eq!((browser.visible("mark, .differs"), browser.text(".diff th").as_str()), (0, "One right answer"));
        assert!(!shown.contains("- 0") && !shown.contains("+ 299"), "{shown}");
    }
}

fn a_crash_on_a_large_case_is_on_the_first_screen() {
    let mut browser = Browser::start();
    browser.call(
        "Emulation.setDeviceMetricsOverride",
        json!({"width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": true}),
    );
    for lines in [2000, 400_000] {
        let folder = Folder::workspace("", "cases: [{input_file: big.txt, expected_file: big.txt}]");
        folder.write("testcases/p/big.txt", "1234567\n".repeat(lines));
        let shown = fail(&folder, "print(1 // 0)", &mut browser);
        assert!(shown.find("ZeroDivisionError").unwrap() < shown.find("1234567").unwrap(), "{shown}");
        assert_eq!(shown.matches(&format!("... {} more lines", lines - 12)).count(), 2, "{shown}");
        assert!(browser.text(".first").contains("ZeroDivisionError"));
        assert_eq!(
            browser.evaluate("document.querySelector('.first').getBoundingClientRect().bottom < innerHeight"),
            true
        );
        assert_eq!(browser.evaluate("document.body.scrollHeight < 2500"), true);
        assert_eq!(browser.text(".body > .fold summary"), format!("{} more lines", lines - 10));
        browser.tab_to(".body > .fold summary");
        browser.press("Enter");
        assert_eq!(browser.visible(".fold pre"), 1);
    }
}

fn the_filters_survive_history_and_a_command_can_be_copied() {
    let mut browser = Browser::start();
    let folder =
        Folder::workspace("", "cases: [{name: good, input: a, expected: a}, {name: bad, input: b, expected: c}]");
    fail(&folder, "print(input())", &mut browser);
    browser.tab_to("[type=search]");
    browser.call("Input.insertText", json!({"text": "good"}));
    assert_eq!((browser.visible(".case"), browser.visible("[data-name=good]")), (1, 1));

    browser.open(&folder.path("report.html"));
    browser.evaluate("document.querySelector('[value=AC]').click()");
    browser.open(&folder.write("other.html", "elsewhere"));
    browser.evaluate("history.back()");
    let is_back = "document.readyState == 'complete' && !!document.querySelector('#filters')";
    assert!((0..1000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        browser.call_if_possible("Runtime.evaluate", json!({"expression": is_back}))["result"]["value"] == true
    }));
    let listed = if browser.evaluate("document.querySelector('input:checked').value") == "AC" { "good" } else { "bad" };
    assert_eq!((browser.visible(".case"), browser.visible(&format!("[data-name={listed}]"))), (1, 1));

    browser.open(&folder.path("report.html"));
    browser.tab_to(".copy");
    browser.press("Enter");
    assert_eq!(browser.evaluate("getSelection().toString()"), "judge run a.py --case bad");
    browser.assert_quiet();
}

fn a_time_limit_tells_how_the_time_grew() {
    let cases = String::from_iter([1, 100, 300, 5000].map(|n| format!("  - {{input: {n}, expected: ok}}\n")));
    // It spins for as long as it says, whatever the machine.
    let program = "import time\nend = time.process_time() + int(input()) ** 2 / 1e5\nwhile time.process_time() < end: pass\nprint('ok')";
    for (groups, is_told) in [("", true), ("groups: [{name: main, points: 1, hidden: true}]", false)] {
        let folder = Folder::workspace(groups, &format!("cases:\n{cases}"));
        folder.write("a.py", program);
        let shown = folder.judge(&["run", "a.py", "-j", "1"]).exits(1).stdout;
        assert_eq!(
            shown.contains("The time grows about as n^2") && shown.contains("n = 5000 ran out"),
            is_told,
            "{shown}"
        );
    }
}
