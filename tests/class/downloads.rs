//! Every form of name in the services' downloads, and whose row its grade goes to.

use serde_json::json;

use crate::kit::{GOOD, PARTIAL, assert_reason, grade, marks, student, students, zip};
use crate::support::course::{LATE_RULES, workspace};
use crate::support::{Finished, Folder, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        canvas_names_give_the_user_and_the_file: "python3",
        a_canvas_name_with_two_readings_is_settled_or_refused: "python3",
        an_anonymous_download_reaches_no_row: "python3",
        a_canvas_group_shares_its_work_and_gets_no_zero: "python3",
        a_moodle_groups_number_is_no_participants: "python3",
        blackboard_gives_one_row_for_each_student: "python3",
        gradescope_gives_real_ids_teams_and_times: "python3",
    ]
}

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (55)\n    Points Possible,,,,,20.00\n\
    \"One, A\",3,,s1,A,\n\"Two, B\",103,,s2,A,\n\"Three, C\",104,,s3,A,7.00\n";
const ASSIGNMENT: [&str; 2] = ["-p", "hw.yaml"];

/// Each file goes into `dl/`.
fn download(folder: &Folder, files: &[(&str, &[u8])]) {
    let _ = std::fs::remove_dir_all(folder.path("dl"));
    files.iter().for_each(|(name, contents)| drop(folder.write(&format!("dl/{name}"), contents)));
}

/// An assignment of the one problem `p`, out of 20.
fn homework(rules: &str) -> Folder {
    let folder = workspace("");
    folder.write("hw.yaml", format!("format: 1\ntitle: Homework 3\npoints: 20\nproblems: [{{id: p}}]\n{rules}\n"));
    folder
}

fn scores(run: &Finished) -> String {
    let score = |it: &serde_json::Value| format!("{}={}", it["id"].as_str().unwrap(), it["score"]);
    students(&run.json()).iter().map(score).collect::<Vec<_>>().join(" ")
}

fn canvas_names_give_the_user_and_the_file() {
    let folder = workspace("");
    let forms = [
        ("onea_101_9001_hw.py", "101", "hw.py"),
        ("team_3_102_9002_hw.py", "102", "hw.py"),
        ("team_4_LATE_103_9003_hw.py", "103", "hw.py"),
        ("kim_104_9004_20261234_hw.py", "104", "20261234_hw.py"),
        ("lee_105_9005_hw_3_1_final.py", "105", "hw_3_1_final.py"),
        ("2026_106_9006_hw.py", "106", "hw.py"),
        ("_107_9007_hw.py", "107", "hw.py"),
        ("김민수_108_9008_hw-2.py", "108", "hw.py"),
        ("park_109_9009_hw-0b1c2d3e-1111-4222-8333-444455556666.py", "109", "hw.py"),
        ("choi_a110_question_77_9010_hw.py", "110", "hw.py"),
        ("rocket_12_111_9011_hw.py", "111", "hw.py"),
    ];
    let mut files: Vec<_> = forms.iter().map(|(name, ..)| (*name, GOOD)).collect();
    files.push(("team_5_112_link.html", b"<a>"));
    download(&folder, &files);
    let run = grade(&folder, "dl", &[]).exits(0);
    assert_eq!(students(&run.json()).len(), files.len());
    for (name, id, file) in forms {
        let student = student(&run, id);
        assert_eq!(json!([student["score"], student["files"]]), json!([100, [file]]), "{name}");
    }
    assert_reason(&run, "112", "link.html");
    assert_eq!(student(&run, "103")["fields"]["late"], "yes");
}

fn a_canvas_name_with_two_readings_is_settled_or_refused() {
    let folder = workspace("");
    for (name, mark) in [("team_3_103_9004_hw.py", "103=100"), ("kim_103_9004_2026_hw.py", "103=100")] {
        download(&folder, &[(name, GOOD)]);
        assert_eq!(marks(&grade(&folder, "dl", &[])), mark);
    }
    download(&folder, &[("rocket_4_103_9004_hw.py", GOOD)]);
    let run = grade(&folder, "dl", &[]).exits(0).says(&["Canvas's user 4 or 103"]);
    assert_eq!(marks(&run), "rocket_4_103_9004_hw.py=ambiguous");
    assert_eq!(folder.read("out/canvas.csv").lines().count(), 2);
    folder.write("grades.csv", CANVAS);
    assert_eq!(marks(&grade(&folder, "dl", &["--roster", "grades.csv"])), "103=100 104=missing 3=missing");
}

fn an_anonymous_download_reaches_no_row() {
    let folder = homework("missing: 0");
    download(
        &folder,
        &[
            ("anon_aB3xZ_9001_hw.py", b"from util import twice\nprint(twice(int(input())))"),
            ("anon_aB3xZ_9002_util.py", b"def twice(n): return 2 * n"),
            ("LATE_anon_00103_9003_hw.py", PARTIAL),
        ],
    );
    let run = grade(&folder, "dl", &[]).exits(0).says(&["anon_00103, anon_aB3xZ: no grade is written for upload"]);
    assert_eq!(marks(&run), "anon_00103=13.33 anon_aB3xZ=100");
    assert_eq!(folder.read("out/canvas.csv").lines().count(), 2);
    // Nobody on the roster seems to have handed anything in, and none of them may get the zero for that.
    folder.write("grades.csv", CANVAS);
    grade(&folder, "dl", &["-p", "hw.yaml", "--roster", "grades.csv"]).exits(0);
    assert_eq!(folder.read("out/canvas.csv"), CANVAS.replace("    ", ""));
}

fn a_canvas_group_shares_its_work_and_gets_no_zero() {
    let folder = homework("missing: 0");
    download(&folder, &[("team_3_103_9004_hw.py", GOOD)]);
    folder.write("grades.csv", CANVAS);
    let flags = ["-p", "hw.yaml", "--roster", "grades.csv", "--roster", "groups.csv"];
    grade(&folder, "dl", &flags[..4]).exits(0).says(&["seems to be a group's"]);
    assert!(
        folder.read("out/canvas.csv").ends_with(",3,,s1,A,\n\"Two, B\",103,,s2,A,20\n\"Three, C\",104,,s3,A,7.00\n")
    );

    let groups = "name,canvas_user_id,user_id,login_id,sections,group_name\n\
        \"One, A\",3,,s1,A,Team_1\n\"Two, B\",103,,s2,A,Team_3\n\"Three, C\",104,,s3,A,Team_3\n";
    folder.write("groups.csv", groups);
    let run = grade(&folder, "dl", &flags).exits(0);
    assert_eq!((scores(&run).as_str(), &student(&run, "104")["team"]), ("103=20 104=20 3=0", &json!("Team_3")));
    assert!(
        folder.read("out/canvas.csv").ends_with(",3,,s1,A,0\n\"Two, B\",103,,s2,A,20\n\"Three, C\",104,,s3,A,20\n")
    );
}

fn a_moodle_groups_number_is_no_participants() {
    let folder = workspace("");
    let header = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,\
        Last modified (submission),Last modified (grade)\n";
    let row = |number: u32, name: &str, team: &str, grade: &str| {
        format!("Participant {number},{name},Submitted,{team},{grade},10.00,Yes,-,-\n")
    };
    for team in ["Team A", "Rockets", "Cannonet"] {
        let work = format!("{team}_7_assignsubmission_file/main.py");
        download(&folder, &[(&work, GOOD)]);
        let sheet = |grade: &str| {
            let rows =
                [row(7, "Ann One", "Others", ""), row(8, "Bo Two", team, grade), row(9, "Cy Three", team, grade)];
            format!("{header}{}", rows.concat())
        };
        folder.write("worksheet.csv", sheet(""));
        let run = grade(&folder, "dl", &["--roster", "worksheet.csv"]).exits(0);
        assert_eq!(marks(&run), "7=missing 8=100 9=100");
        assert_eq!(folder.read("out/moodle.csv"), sheet("10"));
        assert!(!run.stderr.contains("same repo"), "{}", run.stderr);
    }
    for name in ["Team A_7_assignsubmission_file/main.py", "Standard_assignsubmission_file/main.py"] {
        download(&folder, &[(name, GOOD), ("Rockets_8_assignsubmission_file/main.py", GOOD)]);
        grade(&folder, "dl", &[]).exits(0).says(&["seems to be a team's"]);
        assert_eq!(folder.read("out/moodle.csv").lines().count(), 1);
    }
    for (label, lines) in [("Rockets", 1), ("Participant", 2), ("Ann One", 2)] {
        download(&folder, &[(&format!("{label}_7_assignsubmission_file/main.py"), GOOD)]);
        grade(&folder, "dl", &[]).exits(0);
        assert_eq!(folder.read("out/moodle.csv").lines().count(), lines, "{label}");
    }
}

fn blackboard_gives_one_row_for_each_student() {
    let folder = homework(LATE_RULES);
    let receipt = "Name: Ann One (a_one)\nAssignment: HW_3\n\nFiles:\n\tOriginal filename: util.py\n\
        \tFilename: HW_3_a_one_attempt_2026-03-01-23-59-30_util(1).py\n";
    download(
        &folder,
        &[
            ("HW_3_a_one_attempt_2026-03-01-23-59-30.txt", receipt.as_bytes()),
            ("HW_3_a_one_attempt_2026-03-01-23-59-30_hw.py", b"from util import twice\nprint(twice(int(input())))"),
            ("HW_3_a_one_attempt_2026-03-01-23-59-30_util(1).py", b"def twice(n): return 2 * n"),
            ("HW_3_b2_attempt_2026-02-27-10-00-00_hw.py", PARTIAL),
            ("HW_3_b2_attempt_2026-03-02-00-00-00_hw.py", GOOD),
            ("HW_3_c3_attempt_2026-03-01-10-00-00.txt", b"Name: Cy Three (c3)\n"),
            ("HW_3_Pair 1_attempt_2026-03-01-10-00-00.txt", b"Name: Pair 1\n"),
            ("HW_3_Pair 1_attempt_2026-03-01-10-00-00_hw.py", GOOD),
        ],
    );
    let run = grade(&folder, "dl", &ASSIGNMENT).exits(0).says(&["Pair 1: no grade is written"]);
    assert_eq!(scores(&run), "Pair 1=20 a_one=20 b2=18 c3=null");
    assert_eq!(student(&run, "a_one")["name"], "Ann One");
    assert_eq!(folder.read("out/blackboard.csv"), "Username,Homework 3\na_one,20\nb2,18\nc3,\n");

    // The Grade Center's "xls" is UTF-16 text.
    let center = "\u{feff}Last Name\tFirst Name\tUsername\tAvailability\tQuiz [Total Pts: 5 Score] |11\t\
        Homework 3 [Total Pts: 50 Score] |12\nOne\tAnn\ta_one\tYes\t4\t\nTwo\tBo\tb2\tYes\t5\t\nFour\tDi\td4\tYes\t\t9\n";
    folder.write("center.xls", center.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    grade(&folder, "dl", &["-p", "hw.yaml", "--roster", "center.xls"]).exits(0);
    assert_eq!(
        folder.read("out/blackboard.csv"),
        "Username,Homework 3 [Total Pts: 50 Score] |12\na_one,50\nb2,45\nd4,9\n"
    );
}

fn gradescope_gives_real_ids_teams_and_times() {
    let folder = homework(LATE_RULES);
    let metadata = "---\nsubmission_11:\n  :submitters:\n  - :name: Ann One\n    :sid: '007'\n    :email: a@example.edu\n  \
        - :name: Bo Two\n    :sid: \n    :email: b@example.edu\n  :created_at: 2026-03-01 20:59:59.861687000 -08:00\n  \
        :results:\n    output: |-\n      submission_12:\n      :submitters:\n  :history:\n  - :created_at: 2026-01-01 00:00:00 Z\n\
        submission_12:\n  :submitters:\n  - :name: Cy Three\n    :sid: 0012\n  :created_at: 2026-03-02 05:00:00.000000000 Z\n";
    let files: [(&str, &[u8]); 4] = [
        ("assignment_1_export/submission_metadata.yml", metadata.as_bytes()),
        ("assignment_1_export/submission_11/p.py", GOOD),
        ("assignment_1_export/submission_12/p.py", GOOD),
        ("assignment_1_export/submission_13/p.py", GOOD),
    ];
    folder.write("export.zip", zip(&files));
    download(&folder, &files);
    for source in ["export.zip", "dl", "dl/assignment_1_export"] {
        let run = grade(&folder, source, &ASSIGNMENT).exits(0).says(&["submission_13: no grade is written"]);
        assert_eq!(scores(&run), "0012=18 007=20 b@example.edu=20 submission_13=20");
        assert_eq!(student(&run, "007")["team"], "submission_11");
        // A student number is not Canvas's own id.
        assert!(
            folder
                .read("out/canvas.csv")
                .ends_with("Cy Three,,0012,,,18\nAnn One,,007,,,20\nBo Two,,,b@example.edu,,20\n")
        );
    }
}
