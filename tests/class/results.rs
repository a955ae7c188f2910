//! What `--out` holds: the gradebooks, the students' pages and the instructor's.

use serde_json::json;

use crate::kit::{files_holding, grade, marks, table};
use crate::support::browser::Browser;
use crate::support::course::{PARTLY_RIGHT, RIGHT, SECRET, enrol, workspace};
use crate::support::trials;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        every_form_has_the_same_marks_and_only_staff_see_hidden_cases: "python3",
        no_cell_is_a_formula_and_no_id_is_a_path,
        canvas_matches_by_the_rosters_own_columns,
        the_index_page_sums_up_the_class: "python3" "chromium",
    ]
}

fn every_form_has_the_same_marks_and_only_staff_see_hidden_cases() {
    let folder = workspace("");
    enrol(&folder);
    let run = grade(&folder, "roster.csv", &["-o", "class.md", "-o", "class.xml", "-o", "class.txt"]).exits(0);
    assert_eq!(marks(&run), "007=100 s2=13.33 s3=missing");
    for (name, id, score, headings) in [("gradebook", 0, 4, 1), ("canvas", 1, 5, 2), ("moodle", 0, 3, 1)] {
        let rows = table(&folder.read(&format!("out/{name}.csv")), b',');
        let cells: Vec<_> = rows[headings..].iter().map(|row| format!("{}={}", row[id], row[score])).collect();
        assert_eq!(cells, ["007=100", "s2=13.33", "s3="], "{name}");
    }
    for name in ["class.md", "class.xml", "class.txt", "out/index.html", "out/students/s2.html"] {
        assert!(folder.read(name).contains("13.33"), "{name}");
    }
    let mut telling = files_holding(&folder, "out", SECRET);
    telling.retain(|path| !path.starts_with(".saved/"));
    assert_eq!(telling, ["class.json", "index.html", "staff/007.html", "staff/s2.html"]);
    assert_eq!(files_holding(&folder, "out/students", "s2: class"), ["s2.html"]);
    assert!(folder.read("out/students/s3.html").contains("No submission was found"));
}

fn no_cell_is_a_formula_and_no_id_is_a_path() {
    let folder = workspace("");
    let ids = ["=1+1", "+1", "-1", "@SUM(A1)", "a;=2+2", "../../up", "a/b", "a_b", ".", &"long".repeat(100)];
    let rows: String = ids.iter().map(|id| format!("{id},\"\t=name\",\"x\n=mail\",=repo,＝note\n")).collect();
    folder.write("roster.csv", format!("id,name,email,repo,=column\n{rows}"));
    grade(&folder, "roster.csv", &["--assignment", "=title"]).exits(0);
    for (name, headings) in [("gradebook", 1), ("canvas", 2), ("moodle", 1)] {
        let text = folder.read(&format!("out/{name}.csv"));
        assert_eq!(text.lines().count(), headings + ids.len());
        for cell in b",;\t".iter().flat_map(|delimiter| table(&text, *delimiter)).flatten() {
            assert!(!cell.trim_start().starts_with(['=', '+', '-', '@', '＝']), "{name}: {cell}");
        }
    }
    assert_eq!(folder.path("out/students").read_dir().unwrap().count(), ids.len());
    assert!(
        files_holding(&folder, "", "No submission was found")
            .iter()
            .all(|it| it.starts_with("out/students/") || it.starts_with("out/staff/"))
    );
}

fn canvas_matches_by_the_rosters_own_columns() {
    let folder = workspace("");
    folder.write("roster.csv", "id,repo,SIS User ID,Canvas ID,Section\ns1,,0042,,A\ns2,,,77,B\n");
    grade(&folder, "roster.csv", &[]).exits(0);
    assert!(folder.read("out/canvas.csv").ends_with("\ns1,,0042,,A,\ns2,77,,,B,\n"));
}

fn the_index_page_sums_up_the_class() {
    const MARKUP: &str = "<img src=x onerror=alert(1)>";
    let folder = workspace("");
    let nearly = "n = int(input())\nprint(2 * n if n != 3 else 1 // 0)";
    for (id, source) in [("007", RIGHT), ("b", PARTLY_RIGHT), ("c #?%", PARTLY_RIGHT), ("d", nearly)] {
        folder.write(&format!("class/{id}/main.py"), source);
    }
    folder.write(&format!("class/{MARKUP}/{MARKUP}.txt"), "");
    grade(&folder, "class", &[]).exits(0);

    let mut browser = Browser::start();
    browser.open(&folder.path("out/index.html"));
    browser.assert_quiet();
    let mut each = |selector: &str, of: &str| {
        browser.evaluate(&format!("[...document.querySelectorAll({selector:?})].map(it => {of})"))
    };
    let words = "it.innerText.replace(/\\s+/g, ' ').trim()";
    assert_eq!(each("#count", words), json!(["5 students: 4 graded, 1 missing"]));
    assert_eq!(each(".score", words), json!(["mean 53.33 / 100 · median 50"]));
    assert_eq!(each("#distribution b", "+it.innerText"), json!([0, 2, 0, 0, 0, 0, 0, 0, 1, 0, 1]));
    assert_eq!(each("#hardest summary", words)[0], "WA main-3 3 of 4 who ran it failed");
    assert_eq!(each("#alike a", words), json!(["b", "c #?%"]));
    let verdicts = "[...it.querySelectorAll('td[class]')].map(cell => cell.className).join('')";
    assert_eq!(each("#grid tbody tr", verdicts), json!(["AAAA", "AWWW", "AWWW", "AARA"]));
    assert_eq!(each("#ungraded tbody th", words), json!([MARKUP]));
    assert_eq!(each("img", "1"), json!([]));

    let links = each("#grid a, #ungraded a", "decodeURIComponent(new URL(it.href).pathname)");
    for (link, score) in links.as_array().unwrap().iter().zip(["Not graded", "100", "13.33", "13.33", "86.67"]) {
        browser.open(link.as_str().unwrap().as_ref());
        browser.assert_quiet();
        assert_eq!(browser.text(".score strong"), score);
    }

    let phone = json!({"width": 375, "height": 700, "deviceScaleFactor": 1, "mobile": true});
    browser.call("Emulation.setDeviceMetricsOverride", phone);
    browser.open(&folder.path("out/index.html"));
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 375);
}
