//! The HTML report, in a real browser.

use libtest_mimic::Trial;
use serde_json::json;

use crate::fixtures::ALWAYS_14;
use crate::support::browser::Browser;
use crate::support::{Folder, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        it_works_by_keyboard_on_a_phone_in_the_dark_and_without_scripts: "python3" "chromium",
        other_peoples_text_stays_text: "python3" "chromium",
        the_students_view_holds_nothing_of_a_hidden_case: "python3",
        every_kind_of_result_has_a_page: "python3",
    ]
}

const OVERFLOWS: &str = "document.documentElement.scrollWidth > document.documentElement.clientWidth";

fn narrow(browser: &mut Browser) {
    let phone = json!({"width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": true});
    browser.call("Emulation.setDeviceMetricsOverride", phone);
}

fn it_works_by_keyboard_on_a_phone_in_the_dark_and_without_scripts() {
    let folder = Folder::with(&[("a.py", ALWAYS_14)]);
    folder.judge(&["run", "a.py", "--group", "samples", "-o", "report.html"]).exits(1);
    let mut browser = Browser::start();
    browser.open(&folder.path("report.html"));

    assert_eq!(browser.visible(".case"), 1);
    browser.tab_to("[type=radio]");
    browser.press("ArrowRight");
    assert_eq!(browser.visible(".case"), 2);
    browser.tab_to("[type=search]");
    browser.call("Input.insertText", json!({"text": "LE-2"}));
    assert_eq!((browser.visible(".case"), browser.text("#shown").as_str()), (1, "Showing 1 of 2 cases."));

    let (cards, start) = (".board [data-face]:not([data-face=''])", browser.text(".board"));
    browser.tab_to(".stepper");
    browser.press("ArrowRight");
    assert!(browser.text(".caption").starts_with("1 / 16"));
    browser.press("End");
    assert_eq!((browser.visible(cards), browser.visible(".board .cursor")), (0, 1));
    browser.press("ArrowLeft");
    assert_eq!((browser.visible(cards), browser.visible(".board .marked")), (2, 1));
    browser.press("Home");
    assert_eq!((browser.visible(cards), browser.text(".board")), (6, start.clone()));
    browser.tab_to("[data-by='1']");
    browser.press("Enter");
    assert!(browser.text(".caption").starts_with("1 / 16"));
    browser.assert_quiet();

    let backgrounds = ["light", "dark"].map(|scheme| {
        browser.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        browser.evaluate("getComputedStyle(document.body).backgroundColor")
    });
    assert_ne!(backgrounds[0], backgrounds[1]);
    narrow(&mut browser);
    assert_eq!(browser.evaluate(OVERFLOWS), false);

    browser.call("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    browser.open(&folder.path("report.html"));
    assert_eq!([".case", ".moves li span", "button, input, select"].map(|it| browser.visible(it)), [2, 17, 0]);
    assert_eq!(browser.text(".board"), start);
    assert!(browser.text(".source").contains("return 14"));
    assert_eq!(browser.evaluate(OVERFLOWS), false);
}

fn other_peoples_text_stays_text() {
    const MARKUP: &str = "\"'></pre></script><img/src=x/onerror=document.title=1><b/id=in>{{7*7}}&amp;";
    let text = json!(MARKUP);
    let cases = format!("group: {text}\ncases: [{{name: {text}, input: {text}, expected: \"same\\nold\\n\"}}]");
    let folder = Folder::workspace("explainer: why.py", &cases);
    let frames = json!({"text": MARKUP, "frames": [{"step": MARKUP, "caption": MARKUP, "grid": MARKUP}]});
    folder.write("problems/p/why.py", format!("print({})\n", json!(frames.to_string())));
    let source =
        format!("import sys\nprint('same')\nprint({text})\nprint({text}, '\\0\\u202e' + 'w' * 300, file=sys.stderr)\n");
    folder.write("<i>.py", &source);
    folder.judge(&["run", "<i>.py", "-o", "report.html"]).exits(1);

    let mut browser = Browser::start();
    narrow(&mut browser);
    browser.open(&folder.path("report.html"));
    assert_eq!(browser.evaluate("document.querySelectorAll('img, i, #in').length + document.scripts.length"), 1);
    for place in [".groups tbody th", ".name", ".differs td + td", ".board .cursor, .board [data-face]", ".caption"] {
        assert!(browser.text(place).contains(MARKUP), "{place}");
    }
    assert!(browser.text(".body").contains("\\u{0}\\u{202e}"));
    assert_eq!((browser.text(".differs td").as_str(), browser.text(".source pre")), ("old", source));
    assert_eq!(browser.evaluate(OVERFLOWS), false);
    browser.assert_quiet();
}

fn the_students_view_holds_nothing_of_a_hidden_case() {
    let settings = "explainer: why.py\ngroups: [{name: main, points: 1, hidden: true}]";
    let folder = Folder::workspace(settings, "cases: [{input: secretinput, expected: secretanswer}]");
    folder.write("problems/p/why.py", "print(input())\n");
    // The hint for a missing module quotes its name.
    folder.write("a.py", "word = input()\nprint(word)\n__import__(word)\n");
    assert!(folder.judge(&["run", "a.py", "--format", "html"]).exits(1).stdout.contains("secretinput"));
    let page = folder.judge(&["run", "a.py", "--format", "html", "--redact"]).exits(1).says(&["main-1"]).stdout;
    assert!(!page.contains("secret"), "{page}");
}

fn every_kind_of_result_has_a_page() {
    let folder = Folder::with(&[("a.py", ALWAYS_14), ("broken.py", "def solution(board, r, c):\n    return (\n")]);
    let page = |arguments: &[&str], code| folder.judge(&[arguments, &["--format", "html"]].concat()).exits(code);
    page(&["run", "a.py", "--case", "sample-1"], 0).says(&["Accepted"]);
    page(&["run", "a.py", "--fail-fast"], 1).says(&["at least", "SKIP"]);
    page(&["run", "broken.py"], 1).says(&["The compiler said", "SyntaxError"]);
    page(&["stress", "a.py"], 1).says(&["One shortest game", "return 14"]);
    page(&["stress", "a.py", "broken.py", "--save"], 1).says(&["already fails the suite", "does not compile"]);

    let unsolved = Folder::workspace("solver: s.py", "cases: [{input: a}]");
    unsolved.write("problems/p/s.py", "raise KeyError\n");
    unsolved.judge(&["run", "--cmd", "cat", "--format", "html"]).exits(3).says(&["Not graded"]);
}
