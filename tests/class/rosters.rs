//! Rosters, as spreadsheets save them.

use serde_json::json;

use crate::kit::{assert_reason, grade, marks, student, students};
use crate::support::course::{PARTLY_RIGHT, RIGHT, workspace};
use crate::support::trials;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![an_entry_that_names_no_file_is_the_rosters_fault: "python3",
        every_saved_form_gives_the_same_class,
        faults_name_their_line,
        paths_start_at_the_roster: "python3",
        one_students_entry_can_be_named: "python3",
    ]
}

fn every_saved_form_gives_the_same_class() {
    let plain = "id,name,repo\n007,학생 하나,work/a\n1e3,\"Two, 2nd\",work/b\n";
    let parted = |delimiter: &str| plain.replace(',', delimiter).replace(&format!("{delimiter} "), ", ");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let forms: [Vec<u8>; 12] = [
        plain.into(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into(),
        plain.replace('\n', "\r").into(),
        utf16(&format!("\u{feff}{}", parted("\t")), u16::to_le_bytes),
        utf16(&format!("\u{feff}{plain}"), u16::to_be_bytes),
        encoding_rs::EUC_KR.encode(plain).0.into(),
        format!("sep=;\n{}", parted(";")).into(),
        plain.replace("id,name,repo", " ID ,Name,REPO").into(),
        format!("Homework 3, spring,,\n\n,,\n{plain},,\n\n").into(),
        plain.replace("007", "=\"007\"").into(),
        plain.replace("work/", "work\\").into(),
        format!("```csv\n{plain}```\n").into(),
    ];
    let folder = workspace("");
    folder.write("work/a/a.txt", "");
    folder.write("work/b/b.txt", "");
    for form in forms {
        folder.write("roster.csv", &form);
        let run = grade(&folder, "roster.csv", &[]).exits(0);
        let people: Vec<_> = students(&run.json()).iter().map(|it| json!([it["id"], it["name"]])).collect();
        assert_eq!(json!(people), json!([["007", "학생 하나"], ["1e3", "Two, 2nd"]]), "{}", form.escape_ascii());
        assert_reason(&run, "007", "a.txt");
    }
}

fn faults_name_their_line() {
    let folder = workspace("");
    for (roster, complaint) in [
        ("id,repo\ns1,a\n\ns2,b\nS1,c\n", "roster.csv:5: duplicate id \"S1\", first on line 2"),
        ("id,repo\n,a\n", "roster.csv:2: the row has no id"),
        ("id,name,repo\ns1,One, Student,a\n", "roster.csv:2: the row has more cells"),
        ("id,repo\ns1,\"a\ns2,b\n", "roster.csv:2: a cell runs on"),
        ("id,repo,repo\ns1,a,b\n", "roster.csv:1: two columns"),
        ("id,repo,judge_before\ns1,a,Friday\n", "roster.csv:2: `judge before` is not a time"),
        ("student,link\ns1,a\n", "`id` and `repo`"),
        ("id,repo\n", "no students"),
    ] {
        folder.write("roster.csv", roster);
        grade(&folder, "roster.csv", &[]).exits(2).says(&[complaint]);
    }
    assert!(!folder.path("out").exists());
}

fn paths_start_at_the_roster() {
    let folder = workspace("");
    folder.write("term/a/main.py", RIGHT);
    folder.write("term/b.py", PARTLY_RIGHT);
    let rows = "a,a\nb,b.py\nblank,\ngone,nowhere\nhost,example.invalid/s/hw\nrepo,nowhere.git\nteam,a/\n";
    folder.write("term/roster.csv", format!("id,repo\n{rows}"));
    let run = grade(&folder, "term/roster.csv", &[]).exits(3).says(&["\"a\" and \"team\" have the same repo"]);
    assert_eq!(marks(&run), "a=100 b=13.33 blank=missing gone=missing host=error repo=error team=100");
}

fn one_students_entry_can_be_named() {
    let folder = workspace("");
    folder.write("a/draft.py", PARTLY_RIGHT);
    folder.write("a/final.py", RIGHT);
    for (entry, mark) in [("", "a=ambiguous"), ("draft.py", "a=13.33"), ("final.py", "a=100")] {
        folder.write("roster.csv", format!("id,repo,Judge entry,Section\na,a,{entry},02\n"));
        let run = grade(&folder, "roster.csv", &[]).exits(0);
        assert_eq!(marks(&run), mark);
        assert_eq!(student(&run, "a")["fields"]["section"], "02");
    }
}

fn an_entry_that_names_no_file_is_the_rosters_fault() {
    let folder = crate::support::Folder::workspace("", "cases: [{input: a, expected: a}]");
    folder.write("s1/a.py", "print(input())");
    folder.write("roster.csv", "id,repo,judge entry\ns1,s1,b.py\ns2,s1,a.py\ns3,,a.py\n");
    let run = grade(&folder, "roster.csv", &[]).exits(3);
    assert_eq!(marks(&run), "s1=error s2=100 s3=missing");
    crate::kit::assert_reason(&run, "s1", "the roster's `judge entry` names b.py");
}
