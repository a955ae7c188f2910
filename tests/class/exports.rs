//! The services' tables: read as they come, joined to the work, and written back on their own scale.

use serde_json::json;

use crate::kit::{GOOD, PARTIAL, grade, marks, student, zip};
use crate::support::course::{LATE_RULES, workspace};
use crate::support::{Folder, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        canvas_gets_its_own_column_back_on_its_scale: "python3",
        another_homeworks_column_is_never_filled: "python3",
        out_of_scales_every_gradebook: "python3",
        a_worksheet_goes_back_as_it_came_in_any_language: "python3",
        work_that_a_download_lacks_gets_no_zero: "python3",
        exports_with_repos_are_rosters: "python3",
        rosters_join_by_whichever_id_they_share: "python3",
        a_student_number_is_never_written_as_canvass_own_id: "python3",
        a_doubtful_match_gets_no_grade: "python3",
        a_workbook_reads_as_it_is_shown: "python3",
        a_team_shares_one_repo_in_silence: "python3",
        faults_in_a_roster_stop_everything,
    ]
}

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (54),Homework 3 (55),Current Score\n\
    ,,,,,,Manual Posting,\n    Points Possible,,,,,5.00,10.00,(read only)\n\
    \"One, Ann\",101,0001,s1,A,4.00,,80\n\"Two, Bo\",102,0002,s2,A,5.00,3.00,90\n\
    \"Three, Cy\",103,0003,s3,A,,6.00,\n\"Student, Test\",999,,f00,A,,,\n";
const FILLED: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (55)\nPoints Possible,,,,,10.00\n\
    \"One, Ann\",101,0001,s1,A,10\n\"Two, Bo\",102,0002,s2,A,1.33\n\"Three, Cy\",103,0003,s3,A,6.00\n\
    \"Student, Test\",999,,f00,A,\n";
const JOINED: [&str; 4] = ["--roster", "roster.csv", "--assignment", "homework 3"];

/// Right work under the first name, and partly right work under the second.
fn class(first: &str, second: &str, roster: &str) -> Folder {
    let folder = workspace("");
    folder.write(&format!("work/{first}/main.py"), GOOD);
    folder.write(&format!("work/{second}/main.py"), PARTIAL);
    folder.write("roster.csv", roster);
    folder
}

fn canvas_gets_its_own_column_back_on_its_scale() {
    for (ids, absent) in [(["S1", "s2"], "s3"), (["0001", "0002"], "0003"), (["101", "102"], "103")] {
        let folder = class(ids[0], ids[1], CANVAS);
        let run =
            grade(&folder, "work", &JOINED).exits(0).says(&[&format!("1 student on the roster: {absent} Three, Cy")]);
        assert_eq!(marks(&run), format!("{}=100 {}=13.33 {absent}=missing", ids[0], ids[1]));
        assert_eq!(student(&run, ids[0])["name"], "One, Ann");
        assert_eq!(folder.read("out/canvas.csv"), FILLED);
        assert!(!run.stdout.contains("Quiz") && !run.stdout.contains("quiz"), "other grades are not copied");
        assert_eq!(folder.judge(&["report", "out/class.json", "--format", "canvas"]).exits(0).stdout, FILLED);
    }
    let folder = class("s1", "s2", &CANVAS.replace("4.00,,80", "4.00,EX,80"));
    grade(&folder, "work", &JOINED).exits(0);
    assert_eq!(folder.read("out/canvas.csv"), FILLED.replace("A,10\n", "A,EX\n"));
}

fn another_homeworks_column_is_never_filled() {
    let folder = class("s1", "s2", CANVAS);
    grade(&folder, "work", &JOINED[..2]).exits(0).says(&["no column \"Test\"", "one of \"Quiz\", \"Homework 3\""]);
    assert!(
        folder
            .read("out/canvas.csv")
            .contains("Section,Test\nPoints Possible,,,,,100\n\"One, Ann\",101,0001,s1,A,100\n")
    );
    folder.write("roster.csv", CANVAS.replace("Quiz", "Homework 3"));
    grade(&folder, "work", &JOINED).exits(2).says(&["roster.csv:1: two columns have the title"]);
    grade(&folder, "work", &["--roster", "roster.csv", "--assignment", "Homework 3 (55)"]).exits(0);
    assert_eq!(folder.read("out/canvas.csv"), FILLED);
}

fn out_of_scales_every_gradebook() {
    let folder = class("s1", "s2", CANVAS);
    assert_eq!(marks(&grade(&folder, "work", &["--out-of", "7.5"]).exits(0)), "s1=100 s2=13.33");
    assert!(folder.read("out/canvas.csv").ends_with("Points Possible,,,,,7.5\ns1,s1,,,,7.5\ns2,s2,,,,1\n"));
    assert!(folder.read("out/moodle.csv").contains("\ns2,,,1,"));
    assert!(folder.read("out/gradebook.csv").contains("\ns1,,,graded,7.5,7.5,AC,python,,,3,4.5\n"));
    let both = [&JOINED[..], &["--out-of", "20"]].concat();
    grade(&folder, "work", &both).exits(2).says(&["Canvas has this assignment out of 10, and --out-of says 20"]);
    grade(&folder, "work", &["--out-of", "0"]).exits(2).says(&["a number of points"]);
}

fn a_worksheet_goes_back_as_it_came_in_any_language() {
    let english = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
        Last modified (submission),Online text,Last modified (grade),Feedback comments\n\
        Participant 11,Ann O'Neil,a@example.edu,Submitted,GRADE,5.00,Yes,\"Monday, 2 March 2026, 12:00 AM\",\"a\nb\",\
        \"Friday, 6 March 2026, 9:15 AM\",WORDS\n\
        Participant 12,Bo Two,b@example.edu,No submission,2.00,5.00,Yes,-,,-,\"by hand,\nlast week\"\n";
    let german = "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,\
        Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\n\
        Teilnehmer/in11,Ann O'Neil,a@example.edu,Abgegeben,GRADE,\"5,00\",Ja,\"Montag, 2. März 2026, 00:00\",-,WORDS\n";
    let anonymous = "Identifier,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),\
        Last modified (grade),Feedback comments\n\
        Participant 11,Submitted,GRADE,5.00,Yes,\"Monday, 2 March 2026, 12:00 AM\",-,WORDS\n";
    let words = "\"Test (100 of 100): 20 of 20. Earned: 20 of 20. 1 day late, at 10% a day: -2. Score: 18 of 20\"";
    for (sheet, name, mark) in
        [(english, "Ann ONeil", "4.5"), (german, "Ann ONeil", "\"4,5\""), (anonymous, "Participant", "4.5")]
    {
        let folder = workspace("");
        folder.write("hw.yaml", format!("format: 1\ntitle: HW\npoints: 20\nproblems: [{{id: p}}]\n{LATE_RULES}\n"));
        folder.write(&format!("work/{name}_11_assignsubmission_file/main.py"), GOOD);
        folder.write("roster.csv", format!("\u{feff}{}", sheet.replace("GRADE", "1").replace("WORDS", "old")));
        let run = grade(&folder, "work", &["-p", "hw.yaml", "--roster", "roster.csv"]).exits(0);
        assert_eq!(student(&run, "11")["late_days"], 1);
        assert_eq!(folder.read("out/moodle.csv"), sheet.replace("GRADE", mark).replace("WORDS", words));
        if sheet == german {
            folder.write("roster.csv", german.replace("März", "marca"));
            let run = grade(&folder, "work", &["-p", "hw.yaml", "--roster", "roster.csv"]);
            assert_eq!(marks(&run), "11=ambiguous", "a time that cannot be read is not taken to be on time");
        }
    }
}

fn work_that_a_download_lacks_gets_no_zero() {
    let sheet = "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n\
        Participant 1,Ann One,,10,-,-\nParticipant 2,Bo Two,,10,-,-\nParticipant 3,Cy Three,,10,1 March 2026,-\n";
    let folder = workspace("");
    folder.write("work/Ann One_1_assignsubmission_file/main.py", GOOD);
    folder.write("roster.csv", sheet);
    folder.write("hw.yaml", "format: 1\nmissing: 0\nproblems: [{id: p}]\n");
    grade(&folder, "work", &["-p", "hw.yaml", "--roster", "roster.csv"]).exits(0).says(&["3: no grade is written"]);
    assert_eq!(folder.read("out/moodle.csv"), sheet.replace("One,", "One,10").replace("Two,", "Two,0"));
}

fn exports_with_repos_are_rosters() {
    let with_repos = CANVAS.replace("Current Score", "repo").replace(",80", ",work/a").replace(",90", ",work/b");
    let folder = class("a", "b", &with_repos.replace("(read only)", ""));
    assert_eq!(marks(&grade(&folder, "roster.csv", &JOINED[2..]).exits(0)), "101=100 102=13.33 103=missing");
    assert_eq!(folder.read("out/canvas.csv"), FILLED);

    let classroom = "\"assignment_name\",\"github_username\",\"roster_identifier\",\"student_repository_name\",\
        \"student_repository_url\",\"points_awarded\"\n\"hw\",\"gh-a\",\"s1\",\"hw-gh-a\",\"work/a\",\"0\"\n\
        \"hw\",\"gh-b\",\"\",\"hw-gh-b\",\"work/b\",\"0\"\n";
    folder.write("classroom.csv", classroom);
    assert_eq!(marks(&grade(&folder, "classroom.csv", &[]).exits(0)), "gh-b=13.33 s1=100");
    // The second roster is joined by an id that the first one gave.
    folder.write("links.csv", "identifier,github_username,github_id,name\ns1,gh-a,101,\ns2,gh-b,102,\n");
    folder.write("roster.csv", CANVAS);
    grade(&folder, "classroom.csv", &[&["--roster", "links.csv"], &JOINED[..]].concat()).exits(0);
    assert_eq!(folder.read("out/canvas.csv"), FILLED);
}

fn rosters_join_by_whichever_id_they_share() {
    let participants = "\u{feff}\"First name\",\"Last name\",\"ID number\",\"Email address\",Groups\n\
        Ann,One,0001,s1@example.edu,\nBo,Two,,s2@example.edu,\nTotal,2\n";
    let classroom = "identifier,github_username,github_id,name\ns1,gh-a,11,Ann One\ns2,b,12,Bo Two\n";
    let gradescope =
        "First Name,Last Name,SID,Email,Total Score\nAnn,One,0001,a@example.edu,1\nBo,Two,2,b@example.edu,\n";
    let untitled = "Kurs 101\n\nName;E-Mail-Adresse\nAnn One;a@example.edu\nBo Two;b@example.edu\n";
    for (roster, [first, second], id) in [
        (participants, ["0001", "S2@example.edu"], "0001"),
        (participants, ["s1", "s2"], "s1"),
        (participants, ["Ann One_5_assignsubmission_file", "Bo Two_6_assignsubmission_file"], "5"),
        (classroom, ["hw-3-gh-a", "hw-3-b"], "hw-3-gh-a"),
        (classroom, ["gh-a", "s2"], "gh-a"),
        (gradescope, ["0001", "2"], "0001"),
        (untitled, ["a@example.edu", "b"], "a@example.edu"),
    ] {
        let run = grade(&class(first, second, roster), "work", &JOINED).exits(0);
        assert!(!run.stderr.contains("match"), "{first}: {}", run.stderr);
        assert_eq!(json!([student(&run, id)["name"], student(&run, id)["score"]]), json!(["Ann One", 100]));
        assert_eq!(run.json()["students"].as_array().unwrap().len(), 2);
    }
}

fn a_student_number_is_never_written_as_canvass_own_id() {
    let folder = class("0001", "0002", "ID number,Name\n0001,Ann\n0002,Bo\n");
    grade(&folder, "work", &JOINED).exits(0);
    assert!(folder.read("out/canvas.csv").ends_with("\nAnn,,0001,,,100\nBo,,0002,,,13.33\n"));
}

fn a_doubtful_match_gets_no_grade() {
    let untouched = FILLED.replace("A,10\n", "A,\n").replace("1.33", "3.00");
    for (first, second, roster, complaint) in [
        (
            "s1",
            "0001",
            CANVAS.into(),
            "0001, s1: no grade is written for upload, as line 4 of roster.csv matches other",
        ),
        (
            "1",
            "Two, Bo",
            CANVAS.into(),
            "1, Two, Bo: no grade is written for upload, as it matches no row of roster.csv",
        ),
        (
            "101",
            "x",
            CANVAS.replace("0002", "101"),
            "101: no grade is written for upload, as it matches both line 4 and line 5",
        ),
    ] {
        let folder = class(first, second, &roster);
        folder.write("hw.yaml", "format: 1\ntitle: Homework 3\npoints: 10\nmissing: 0\nproblems: [{id: p}]\n");
        grade(&folder, "work", &["-p", "hw.yaml", "--roster", "roster.csv"]).exits(0).says(&[complaint]);
        assert_eq!(folder.read("out/canvas.csv").replace("102,101", "102,0002"), untouched, "{first}");
    }
}

/// Styles 1 to 3 are the formats `000`, a day, and a day with a time.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    const SPACE: &str = "http://schemas.openxmlformats.org";
    let (mut listed, mut linked, mut files) = (String::new(), String::new(), Vec::new());
    for (n, (attributes, rows)) in (1..).zip(sheets) {
        listed += &format!("<sheet name='S{n}' sheetId='{n}' r:id='r{n}' {attributes}/>");
        linked += &format!(
            "<Relationship Id='r{n}' Type='{SPACE}/officeDocument/2006/relationships/worksheet' Target='worksheets/{n}.xml'/>"
        );
        files.push((format!("xl/worksheets/{n}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")));
    }
    let styles = "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='000'/></numFmts><cellXfs><xf numFmtId='0'/>\
        <xf numFmtId='164'/><xf numFmtId='14'/><xf numFmtId='22'/></cellXfs></styleSheet>";
    let root = format!(
        "<Relationship Id='r' Type='{SPACE}/officeDocument/2006/relationships/officeDocument' Target='xl/workbook.xml'/>"
    );
    files.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(
                "<workbook xmlns:r='{SPACE}/officeDocument/2006/relationships'><sheets>{listed}</sheets></workbook>"
            ),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{linked}</Relationships>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    zip(&files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect::<Vec<_>>())
}

fn a_workbook_reads_as_it_is_shown() {
    let text = |at: &str, text: &str| format!("<c r='{at}' t='inlineStr'><is><t>{text}</t></is></c>");
    let number = |at: &str, style: u8, number: &str| format!("<c r='{at}' s='{style}'><v>{number}</v></c>");
    let rows = [
        (1, text("A1", "Spring")),
        (3, text("B3", "ID") + &text("C3", "Repo") + &text("D3", "Judge before")),
        (4, number("B4", 1, "7") + &text("C4", "work/a") + &number("D4", 2, "46085")),
        (6, number("B6", 0, "20261234567") + &text("C6", "work/b") + &number("D6", 3, "46085.999305555556")),
        (7, text("B7", "Total") + &number("C7", 0, "2")),
    ];
    let rows = rows.map(|(line, cells)| format!("<row r='{line}'>{cells}</row>")).concat();
    let folder = class("a", "b", "");
    folder.write("roster.xlsx", workbook(&[("", ""), ("state='hidden'", &rows), ("", &rows)]));
    let run = grade(&folder, "roster.xlsx", &[]).exits(0);
    assert_eq!(marks(&run), "007=100 20261234567=13.33");
    let deadlines = ["007", "20261234567"].map(|id| student(&run, id)["fields"]["judge before"].clone());
    assert_eq!(deadlines, ["2026-03-04", "2026-03-04 23:59"]);

    folder.write("roster.xlsx", workbook(&[("", &rows), ("", &rows)]));
    grade(&folder, "roster.xlsx", &[]).exits(2).says(&["the sheets `S1` and `S2` could both be"]);
    folder.write("roster.xlsx", workbook(&[("", &rows.replace("s='0'><v>20261234567", "s='1'><v>7"))]));
    grade(&folder, "roster.xlsx", &[]).exits(2).says(&["roster.xlsx:6: duplicate id \"007\", first on line 4"]);
    let wide: String =
        (1..300).map(|line| format!("<row r='{line}'>{}</row>", text(&format!("XFD{line}"), "x"))).collect();
    folder.write("roster.xlsx", workbook(&[("", &wide)]));
    grade(&folder, "roster.xlsx", &[]).exits(2).says(&["4000000 cells"]);
}

fn a_team_shares_one_repo_in_silence() {
    let folder = class("a", "b", "id,repo,team\ns1,work/a,red\ns2,work/a,red\ns3,,red\ns4,work/b,\ns5,,blue\n");
    let run = grade(&folder, "roster.csv", &[]).exits(0);
    assert_eq!(marks(&run), "s1=100 s2=100 s3=100 s4=13.33 s5=missing");
    assert!(!run.stderr.contains("same repo") && !run.stderr.contains("warning"), "{}", run.stderr);
    folder.write("roster.csv", "id,repo,team\ns1,work/a,red\ns2,work/a,blue\ns3,work/b,red\ns4,,red\n");
    let run = grade(&folder, "roster.csv", &[]).exits(0).says(&["warning: \"s1\" and \"s2\" have the same repo"]);
    assert_eq!(marks(&run), "s1=100 s2=100 s3=13.33 s4=ambiguous");
}

fn faults_in_a_roster_stop_everything() {
    let scale = "Identifier,Full name,Grade,Scale,Last modified (grade)\nParticipant 1,Ann,,Poor,-\n";
    for (roster, complaint) in [
        ("id,judge deadline\ns1,2026-03-04\n", "roster.csv:1: there is no setting \"judge deadline\""),
        ("id,judge before\ns1,3/4/2026 23:59\n", "write 2026-03-04 or 2026-04-03"),
        ("name,section\nAnn,A\n", "no row is a header with a column of ids"),
        (scale, "graded on a scale"),
        (&CANVAS.replace("10.00", "#REF!"), "roster.csv:3: the assignment's maximum is \"#REF!\""),
        ("id,name\n", "no students"),
    ] {
        let folder = class("s1", "s2", roster);
        grade(&folder, "work", &JOINED).exits(2).says(&[complaint]);
        assert!(!folder.path("out/class.json").exists());
    }
    let folder = class("s1", "s2", "");
    folder.write("out/canvas.csv", CANVAS);
    grade(&folder, "work", &["--roster", "out/canvas.csv"]).exits(2).says(&["written over it"]);
}
