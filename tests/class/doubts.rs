//! Where the judge cannot be sure, no grade and no zero goes to a service.

use crate::kit::{GOOD, assert_reason, grade, marks, student};
use crate::support::course::{LATE_RULES, RIGHT, assignment, workspace};
use crate::support::{Folder, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        one_file_is_not_graded_for_two_problems: "python3",
        work_that_was_not_read_is_no_zero: "python3",
        one_folder_with_a_canvas_id_is_chance: "python3",
        a_folder_may_be_a_teams: "python3",
        an_extension_does_not_move_the_services_clock: "python3",
    ]
}

const CANVAS: &str = "Student,ID,SIS Login ID,Section,Homework 3 (55)\nPoints Possible,,,,20.00\n\
    \"One, A\",3,s1,A,\n\"Two, B\",4,s2,A,\n\"Three, C\",5,s3,A,\n";

fn homework(rules: &str, problems: &str) -> Folder {
    let folder = assignment("");
    folder.write("hw.yaml", format!("format: 1\ntitle: Homework 3\npoints: 20\n{rules}\nproblems: [{problems}]"));
    folder.write("canvas.csv", CANVAS);
    folder
}

fn one_file_is_not_graded_for_two_problems() {
    let folder = homework("", "{id: p, submit: p/main.py}, {id: square, submit: square/main.py}");
    folder.write("class/flat/main.py", RIGHT);
    folder.write("class/right/p/main.py", RIGHT);
    let run = grade(&folder, "class", &["-p", "hw.yaml"]).exits(0);
    assert_eq!(marks(&run), "flat=ambiguous right=10");
    assert_reason(&run, "flat", "could be for `p` or for `square`");
}

fn work_that_was_not_read_is_no_zero() {
    let folder = homework("missing: 0", "{id: p}");
    folder.write("class/s1/hw.7z", "7z");
    folder.write("class/s2.tar.gz", "gz");
    grade(&folder, "class", &["-p", "hw.yaml", "--roster", "canvas.csv"]).exits(0).says(&["s2.tar.gz"]);
    assert_eq!(folder.read("out/canvas.csv"), CANVAS.replace("s3,A,", "s3,A,0"));

    folder.write("roster.csv", "id,repo\ns1,clsas/s1\ns2,\n");
    grade(&folder, "roster.csv", &["-p", "hw.yaml", "--roster", "canvas.csv"]).exits(0).says(&["repo is not there"]);
    assert!(folder.read("out/canvas.csv").contains("s1,A,\n\"Two, B\",4,s2,A,0\n"));
}

fn one_folder_with_a_canvas_id_is_chance() {
    let folder = homework("", "{id: p}");
    for id in 1..=3 {
        folder.write(&format!("class/{id}/p.py"), RIGHT);
    }
    grade(&folder, "class", &["-p", "hw.yaml", "--roster", "canvas.csv"]).exits(0);
    assert_eq!(folder.read("out/canvas.csv"), CANVAS);
    let renamed = ["report", "out/class.json", "--assignment", "Homework 4", "--format", "canvas"];
    folder.judge(&renamed).exits(2).says(&["already fill a column"]);
}

fn a_folder_may_be_a_teams() {
    let classroom = "github_username,student_repository_name,roster_identifier,group_name\n\
        a,hw-rockets,s1,Rockets\nb,hw-rockets,s2,Rockets\nc,hw-comets,s3,Comets\n";
    for (name, roster) in [("hw-rockets", classroom), ("rockets", "id,team\ns1,Rockets\ns2,Rockets\ns3,s1\n")] {
        let folder = workspace("");
        folder.write(&format!("class/{name}/main.py"), RIGHT);
        folder.write("roster.csv", roster);
        assert_eq!(marks(&grade(&folder, "class", &["--roster", "roster.csv"]).exits(0)), "s1=100 s2=100 s3=missing");
        if name == "rockets" {
            folder.write("adjust.csv", "id,points\ns1,-2\n");
            let flags = ["--roster", "roster.csv", "--adjust", "adjust.csv"];
            grade(&folder, "class", &flags).exits(2).says(&["both a student and a team"]);
        }
    }
}

fn an_extension_does_not_move_the_services_clock() {
    let folder = homework(LATE_RULES, "{id: p}");
    folder.write("class/HW_s1_attempt_2026-03-05-01-30-00_p.py", GOOD);
    folder.write("adjust.csv", "id,due\ns1,2026-03-04 23:59 America/Los_Angeles\n");
    let run = grade(&folder, "class", &["-p", "hw.yaml", "--adjust", "adjust.csv"]).exits(0);
    assert_eq!(student(&run, "s1")["score"], 20);
}
