//! The class's page and each student's, in a real browser.

use serde_json::{Value as Json, json};

use crate::kit::{files_holding, grade};
use crate::support::browser::Browser;
use crate::support::course::{LATE_RULES, PARTLY_RIGHT, RIGHT, SECRET, SQUARE, assignment, git, workspace};
use crate::support::{Finished, Folder, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        the_class_page_is_searched_and_sorted_by_keyboard_on_a_phone: "python3" "chromium",
        mistakes_come_with_their_smallest_input_and_their_error: "python3" "chromium",
        staff_and_student_see_the_same_grade_and_only_staff_the_rest: "python3" "chromium" "git",
    ]
}

fn on_a_phone(folder: &Folder, page: &str) -> Browser {
    let mut browser = Browser::start();
    let phone = json!({"width": 320, "height": 568, "deviceScaleFactor": 1, "mobile": true});
    browser.call("Emulation.setDeviceMetricsOverride", phone);
    open(&mut browser, folder, page);
    browser
}

fn open(browser: &mut Browser, folder: &Folder, page: &str) {
    browser.open(&folder.path(page));
    browser.assert_quiet();
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 320, "{page}");
}

/// The words of each element that matches and can be seen.
fn texts(browser: &mut Browser, selector: &str) -> Json {
    let seen = format!("[...document.querySelectorAll({selector:?})].filter(it => it.checkVisibility())");
    browser.evaluate(&format!("{seen}.map(it => it.innerText.replace(/\\s+/g, ' ').trim())"))
}

/// Whether nothing covers the element's middle, and no scrolling box cuts it off.
fn is_in_view(browser: &mut Browser, element: &str) -> bool {
    let middle = "document.elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2)";
    browser.evaluate(&format!("{{ const it = {element}, box = it.getClientRects()[0]; it.contains({middle}) }}"))
        == true
}

fn the_class_page_is_searched_and_sorted_by_keyboard_on_a_phone() {
    const LONG: &str = "z.firstname.middlename.lastname.2026@students.example.edu";
    let folder = workspace("");
    let cases = (0..30).map(|n| format!("{{input: '{n}', expected: '{}'}}", 2 * n)).collect::<Vec<_>>();
    folder.write("testcases/p/main.yaml", format!("cases: [{}]", cases.join(", ")));
    folder.write("right/main.py", RIGHT);
    folder.write("partly/main.py", PARTLY_RIGHT);
    let rows: String =
        (1..=30).map(|n| format!("s{n},Name {},{}\n", 31 - n, if n == 7 { "partly" } else { "right" })).collect();
    folder.write(
        "roster.csv",
        format!("id,name,repo\n{rows}{LONG},Zoë Ünal,right\nabsent,Bo Away,a/path/that/leads/nowhere\n"),
    );
    grade(&folder, "roster.csv", &[]).exits(0);
    let mut browser = on_a_phone(&folder, "out/index.html");
    let first_three = |browser: &mut Browser| texts(browser, "#grid tbody tr:nth-child(-n+3) a");
    assert_eq!(first_three(&mut browser), json!(["s1", "s2", "s3"]));
    let reason = browser.evaluate("document.querySelector('#ungraded td').getBoundingClientRect().width");
    assert!(reason.as_f64().unwrap() > 250.0, "{reason}");

    browser.tab_to("#search input");
    browser.call("Input.insertText", json!({"text": "unal zoe"}));
    assert_eq!(texts(&mut browser, "tr[data-find] th"), json!([format!("{LONG} Zoë Ünal")]));
    assert_eq!(browser.text("#search p"), "Showing 1 of 32 students.");
    browser.evaluate("document.querySelector('.sheet').scrollIntoView()");
    assert!(is_in_view(&mut browser, "document.querySelector('#grid tr:not([hidden]) th .soft')"), "the name shows");
    browser.evaluate("document.activeElement.select()");
    browser.call("Input.insertText", json!({"text": "away"}));
    assert_eq!(texts(&mut browser, "tr[data-find] a"), json!(["absent"]));
    browser.evaluate("document.activeElement.select()");
    browser.call("Input.insertText", json!({"text": " "}));

    for (button, expected) in
        [("id", [LONG, "s30", "s29"]), ("name", ["s30", "s29", "s28"]), ("value", ["s7", "s30", "s29"])]
    {
        browser.tab_to(&format!("[data-by={button}]"));
        browser.press("Enter");
        assert_eq!(first_three(&mut browser), json!(expected), "{button}");
    }
    assert_eq!(texts(&mut browser, "[aria-sort=ascending]"), json!(["Score"]));

    browser.evaluate("document.querySelector('#grid tbody tr:last-child a').focus()");
    for _ in 0..30 {
        for kind in ["keyDown", "keyUp"] {
            let shift_tab = json!({"type": kind, "key": "Tab", "windowsVirtualKeyCode": 9, "modifiers": 8});
            browser.call("Input.dispatchKeyEvent", shift_tab);
        }
        assert!(is_in_view(&mut browser, "document.activeElement"), "{}", browser.text(":focus"));
    }
    assert!(
        browser.evaluate("{ const it = document.querySelector('.sheet'); it.scrollLeft = 9999; it.scrollLeft > 300 }")
            == true
    );
    assert!(is_in_view(&mut browser, "document.activeElement.closest('tr').cells[1]"), "the score stays");
}

fn mistakes_come_with_their_smallest_input_and_their_error() {
    let folder = workspace("");
    let groups = "groups: [{name: main, points: 40}, {name: secret, points: 60, hidden: true, requires: [main]}]";
    folder.write("problems/p/problem.yaml", format!("format: 1\ntitle: Test\n{groups}\n"));
    let cases = "cases: [{input: '1000', expected: '2000'}, {input: '7', expected: '14'}, {input: '0', expected: '0'}]";
    folder.write("testcases/p/main.yaml", cases);
    for (id, source) in [
        ("a", "n = int(input())\nprint(n and twice(n))"),
        ("b", "\n\nm = int(input())\nprint(m and double(m))"),
        ("c", "n = int(input())\nprint(n and [][n])"),
        ("d", "n = int(input())\nprint(n and n // 0)"),
        ("e", "print(int(input()) * 3)"),
        ("f", "print(3 * int(input()))"),
        ("g", "print(int(input()) * 2"),
        ("h", "\nprint((int(input()) * 2)"),
        ("i", RIGHT),
    ] {
        folder.write(&format!("class/{id}/main.py"), source);
    }
    grade(&folder, "class", &[]).exits(0);
    let mut browser = on_a_phone(&folder, "out/index.html");
    assert_eq!(texts(&mut browser, "#alike .people"), json!(["e f", "a b", "g h"]));
    let examples = texts(&mut browser, "#alike .example");
    for (example, pieces) in examples.as_array().unwrap().iter().zip([
        ["Input 7 Expected 14", "Actual 21"],
        ["Input 7 Expected 14", "NameError: name 'twice' is not defined"],
        ["Error", "was never closed"],
    ]) {
        assert!(pieces.iter().all(|piece| example.as_str().unwrap().contains(piece)), "{example}");
    }
    assert!(
        browser.text("#hardest .example").contains("1000") && browser.text("#hardest .example").contains("NameError")
    );
    let reason = "not run until main passes";
    assert_eq!(texts(&mut browser, ".skip"), json!([format!("For 6 students, cases of secret were {reason}.")]));
    open(&mut browser, &folder, "out/students/a.html");
    assert_eq!(texts(&mut browser, ".skip"), json!([reason]));
}

fn staff_and_student_see_the_same_grade_and_only_staff_the_rest() {
    const COMMENT: &str = "<img src=x onerror=alert(1)> See me";
    let folder = assignment(LATE_RULES);
    let repository = folder.path("class/s1");
    let commit_on = |time: &str, name: &str, text: &str| {
        folder.write(&format!("class/s1/{name}"), text);
        git(&repository, &["init", "--quiet"]);
        git(&repository, &["add", "--all"]);
        let mut command = std::process::Command::new("git");
        command.args(["-c", "user.name=s", "-c", "user.email=s@example.invalid", "commit", "--message=work"]);
        Finished::of(
            command.current_dir(&repository).env("GIT_COMMITTER_DATE", time).env("GIT_CONFIG_GLOBAL", "/dev/null"),
        )
        .exits(0);
        git(&repository, &["rev-parse", "--short=12", "HEAD"])
    };
    commit_on("2026-03-01T12:00:00Z", "p.py", &format!("# </pre> my own words\n{PARTLY_RIGHT}"));
    let graded = commit_on("2026-03-02T12:00:00Z", "square.py", SQUARE);
    let later = commit_on("2026-03-20T12:00:00Z", "p.py", RIGHT);
    folder.write("roster.csv", "id,name,repo\ns1,Ann One,class/s1\ns2,Bo Two,\n");
    folder.write("adjust.csv", format!("id,points,comment\ns1,-1,{COMMENT}\n"));
    grade(&folder, "roster.csv", &["-p", "hw.yaml", "--adjust", "adjust.csv"]).exits(0);
    assert_eq!(files_holding(&folder, "out/students", SECRET), [""; 0]);
    assert_eq!(files_holding(&folder, "out/students", "Bo Two"), ["s2.html"]);

    let mut browser = on_a_phone(&folder, "out/index.html");
    assert_eq!(
        texts(&mut browser, "#grid tbody tr"),
        json!(["s1 Ann One 13.1 0.67 15 1 -1", "s2 Bo Two none missing missing"])
    );
    assert_eq!(browser.evaluate("document.querySelector('#grid a').getAttribute('href')"), "staff/s1.html");
    for (page, is_for_staff) in [("out/students/s1.html", false), ("out/staff/s1.html", true)] {
        open(&mut browser, &folder, page);
        assert_eq!(texts(&mut browser, ".score strong"), json!(["13.1", "13.33", "100"]));
        assert!(browser.text(".hero").contains("Ann One"));
        let steps = ["0.67 of 5", "15 of 15", "15.67 of 20", "-1.57", "-1", "13.1 of 20"];
        assert_eq!(texts(&mut browser, "#arithmetic td"), json!(steps));
        let history = browser.text("#history");
        assert!(history.contains(&format!("Graded commit {graded}")) && history.contains(&later), "{history}");
        assert_eq!((browser.text(".notice pre").as_str(), browser.visible("img")), (COMMENT, 0));
        let whole = browser.text("main");
        assert_eq!([SECRET, "# </pre> my own words"].map(|piece| whole.contains(piece)), [is_for_staff; 2], "{page}");

        // Each problem's filter leaves the other's cases alone.
        browser.tab_to("#filters [type=radio]");
        assert_eq!([browser.visible("#cases .case"), browser.visible("#cases-2 .case")], [3, 2]);
        browser.press("ArrowRight");
        assert_eq!([browser.visible("#cases .case"), browser.visible("#cases-2 .case")], [4, 2]);
    }
    open(&mut browser, &folder, "out/students/s2.html");
    assert_eq!(texts(&mut browser, ".score strong"), json!(["Not graded"]));
}
