//! Several problems, one grade: weights, lateness, adjustments and regrades.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value as Json, json};

use crate::kit::{command, files_holding, student, students, wait_until};
use crate::support::course::{LATE_RULES, PARTLY_RIGHT, RIGHT, SECRET, SQUARE, assignment, git};
use crate::support::{Finished, Folder, server, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        weighted_problems_come_to_one_score: "python3",
        submit_says_which_files_are_for_which_problem: "python3",
        a_problem_that_cannot_be_graded_leaves_no_score: "python3",
        the_best_of_the_last_commits_counts: "python3" "git",
        a_services_record_says_what_is_late: "python3",
        a_team_is_fetched_and_graded_once: "python3" "git",
        work_that_lies_elsewhere_is_told_of: "python3" "git",
        adjustments_survive_a_regrade_which_lists_the_changes: "python3" "git",
        one_student_is_graded_again: "python3",
        a_kill_loses_no_finished_problem: "python3" "git",
        shards_merge_with_their_files: "python3",
        a_folder_of_submissions_named_work_is_left_alone: "python3",
        a_bad_assignment_stops_before_anything_is_graded,
        bad_adjustments_stop_before_anything_is_graded,
        one_submission_is_run_on_every_problem: "python3",
    ]
}

const ON_TIME: &str = "2026-03-01T23:59:59-05:00";
const A_SECOND_LATE: &str = "2026-03-02T00:00:00-05:00";
const TWO_DAYS_LATE: &str = "2026-03-03T12:00:00-05:00";
const TOO_LATE: &str = "2026-03-05T00:00:00-05:00";
/// Passes one case of `square` in two.
const HALF: &str = RIGHT;
/// Its log shows whether it ran again.
const NONCE: &str = "import os, sys\nprint(os.urandom(8).hex(), file=sys.stderr)\n";

fn grade(folder: &Folder, source: &str, flags: &[&str]) -> Finished {
    crate::kit::grade(folder, source, &[&["-p", "hw.yaml"], flags].concat())
}

/// "a=20 b=null", with the days late of each who has some.
fn scores(run: &Finished) -> String {
    let score = |student: &Json| {
        let late = student["late_days"].as_u64().filter(|days| *days > 0).map(|days| format!("+{days}"));
        format!("{}={}{}", student["id"].as_str().unwrap(), student["score"], late.unwrap_or_default())
    };
    students(&run.json()).iter().map(score).collect::<Vec<_>>().join(" ")
}

fn hand_in(folder: &Folder, id: &str, p: &str, square: &str) {
    for (name, source) in [("p.py", p), ("square.py", square)].into_iter().filter(|(_, source)| !source.is_empty()) {
        folder.write(&format!("class/{id}/{name}"), source);
    }
    folder.write(&format!("class/{id}/README.md"), "mine");
}

fn commit(folder: &Folder, id: &str, date: &str) -> String {
    let path = folder.path(&format!("class/{id}"));
    git(&path, &["init", "--quiet", "--initial-branch=trunk"]);
    git(&path, &["add", "--all"]);
    let mut command = Command::new("git");
    command.args([
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "--allow-empty",
        "-mwork",
    ]);
    Finished::of(command.current_dir(&path).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_COMMITTER_DATE", date))
        .exits(0);
    git(&path, &["rev-parse", "HEAD"])
}

fn log(run: &Finished, id: &str, problem: usize) -> Json {
    let log = student(run, id)["problems"][problem]["report"]["cases"][0]["log"].clone();
    assert!(log.is_string());
    log
}

fn weighted_problems_come_to_one_score() {
    let folder = assignment("");
    hand_in(&folder, "all", RIGHT, SQUARE);
    hand_in(&folder, "none", "", "");
    hand_in(&folder, "partly", PARTLY_RIGHT, HALF);
    // Its one file would pass half of the other problem.
    hand_in(&folder, "skipped", RIGHT, "");
    let run = grade(&folder, "class", &[]).exits(0);
    assert_eq!(run.json()["schema"], "judge/assignment/1");
    assert_eq!(scores(&run), "all=20 none=null partly=8.17 skipped=5");
    let brief = |it: &Json| json!([it["id"], it["status"], it["score"], it["points"], it["report"]["verdict"]]);
    let problems = |id| Json::from_iter(student(&run, id)["problems"].as_array().unwrap().iter().map(brief));
    assert_eq!(problems("partly"), json!([["p", "graded", 13.33, 0.67, "WA"], ["square", "graded", 50, 7.5, "WA"]]));
    assert_eq!(problems("skipped"), json!([["p", "graded", 100, 5, "AC"], ["square", "missing", null, null, null]]));
    assert_eq!(student(&run, "none")["status"], "missing");
    assert!(folder.read("out/canvas.csv").contains("partly,,,,8.17"));
    assert_eq!(
        files_holding(&folder, "out/work", "print"),
        ["all/p.py", "all/square.py", "partly/p.py", "partly/square.py", "skipped/p.py"]
    );
    assert_eq!(files_holding(&folder, "out/students", SECRET), [""; 0]);
    assert!(folder.read("out/staff/partly.html").contains(SECRET));

    folder.write("hw.yaml", folder.read("hw.yaml") + "missing: 0\n");
    let run = grade(&folder, "class", &[]).exits(0).says(&["3 of 4 unchanged", "none: missing -> 0"]);
    assert_eq!(scores(&run), "all=20 none=0 partly=8.17 skipped=5");
    let schema = folder.judge(&["schema", "assignment"]).exits(0).json();
    assert_eq!(schema["properties"]["schema"]["const"], run.json()["schema"]);
}

fn submit_says_which_files_are_for_which_problem() {
    let folder = assignment("");
    folder.judge(&["new", "tally", "--kind", "unittest"]).exits(0);
    let problems = "[{id: p, submit: part-1.py}, {id: square, submit: [part-2.py]}, {id: tally, submit: hw3/tally.py}]";
    folder.write("hw.yaml", format!("format: 1\npoints: 30\nproblems: {problems}"));
    let tally = folder.read("problems/tally/solution/tally.py");
    folder.write("class/a/src/part-1.py", [NONCE, RIGHT].concat());
    folder.write("class/a/course/hw3/tally.py", &tally);
    folder.write("class/a/course/hw2/tally.py", "an earlier homework");
    folder.write("class/b.py", RIGHT);
    let run = grade(&folder, "class", &[]).exits(0);
    assert_eq!(scores(&run), "a=20 b=null");
    assert_eq!(files_holding(&folder, "out/work/a", ""), ["course/hw3/tally.py", "src/part-1.py"]);
    folder.write("class/a/src/part-2.py", SQUARE);
    let again = grade(&folder, "class", &[]).exits(0);
    assert_eq!((scores(&again).as_str(), log(&again, "a", 0)), ("a=30 b=null", log(&run, "a", 0)));
    folder.judge(&["run", "class/a", "-p", "hw.yaml"]).exits(0);

    // Canvas adds such a number to a second upload too.
    folder.write("canvas/a_1_11_part-1.py", RIGHT);
    folder.write("canvas/a_1_12_tally-1.py", &tally);
    assert_eq!(scores(&grade(&folder, "canvas", &[]).exits(0)), "1=20");
    // A file that is named after its student can be the work on one problem, but not on each of several.
    folder.write("hw.yaml", "format: 1\nproblems: [{id: p, submit: part-1.py}]");
    assert_eq!(scores(&grade(&folder, "class", &[]).exits(0)), "a=100 b=100");
    assert_eq!(folder.read("out/work/b/b.py"), RIGHT);
}

fn a_problem_that_cannot_be_graded_leaves_no_score() {
    let folder = assignment("missing: 0");
    hand_in(&folder, "broken", RIGHT, "");
    folder.write("class/broken/square.rb", "puts gets.to_i ** 2");
    folder.write("languages/ruby.yaml", "tools: {ruby: {candidates: [no-such-ruby]}}");
    hand_in(&folder, "twice", RIGHT, "");
    folder.write("class/twice/square/old.py", HALF);
    folder.write("class/twice/square/new.py", SQUARE);
    folder.write("adjust.csv", "id,points\nbroken,2\n");
    let run = grade(&folder, "class", &["--adjust", "adjust.csv"]).exits(3);
    assert_eq!(scores(&run), "broken=null twice=null");
    assert_eq!([&student(&run, "broken")["status"], &student(&run, "twice")["status"]], ["error", "ambiguous"]);
    assert_eq!(student(&run, "twice")["problems"][0]["score"], 100);

    folder.write("roster.csv", "id,repo,judge entry\ntwice,class/twice,square/new.py\n");
    assert_eq!(scores(&grade(&folder, "roster.csv", &[]).exits(0)), "twice=20");
}

fn the_best_of_the_last_commits_counts() {
    let folder = assignment(LATE_RULES);
    let push = |id, p, square, date| {
        hand_in(&folder, id, p, square);
        commit(&folder, id, date)
    };
    let on_time = push("better", RIGHT, HALF, ON_TIME);
    // Not the last of its day, so it is never tried.
    push("better", RIGHT, SQUARE, A_SECOND_LATE);
    push("better", RIGHT, "print(0)", "2026-03-02T23:59:59-05:00");
    let best = push("better", RIGHT, SQUARE, TWO_DAYS_LATE);
    push("better", RIGHT, SQUARE, TOO_LATE);
    let kept = push("readme", RIGHT, SQUARE, ON_TIME);
    push("readme", RIGHT, SQUARE, A_SECOND_LATE);
    push("second", RIGHT, SQUARE, A_SECOND_LATE);
    push("slight", PARTLY_RIGHT, SQUARE, ON_TIME);
    push("slight", RIGHT, SQUARE, "2026-03-04T23:59:59-05:00");
    push("tardy", RIGHT, SQUARE, TOO_LATE);
    let run = grade(&folder, "class", &[]).exits(0).says(&["tardy: 1 commit came too late"]);
    assert_eq!(scores(&run), "better=16+2 readme=20 second=18+1 slight=15.67 tardy=null");
    let better = student(&run, "better");
    assert_eq!(
        json!([better["commit"], better["submitted_at"], better["earned"], better["late_penalty"]]),
        json!([best, TWO_DAYS_LATE, 20, 4])
    );
    let others = better["other_commits"].as_array().unwrap();
    assert_eq!(
        Json::from_iter(others.iter().map(|it| json!([it["late_days"], it["score"]]))),
        json!([[0, 12.5], [1, 4.5], [4, null]])
    );
    assert_eq!(others[0]["commit"], on_time);
    assert_eq!(json!([student(&run, "readme")["commit"], student(&run, "readme")["later_commits"]]), json!([kept, 1]));
    for page in ["students", "staff"].map(|reader| folder.read(&format!("out/{reader}/better.html"))) {
        let told = [&best[..12], "would score 12.5", "1 commit came after", "2 days late, at 10% a day", "16 of 20"];
        assert!(told.iter().all(|piece| page.contains(piece)), "{page}");
    }
    assert_eq!(folder.read("out/work/slight/p.py"), PARTLY_RIGHT);
    grade(&folder, "class", &[]).exits(0).says(&["4 of 5 unchanged", "no score changed"]);

    folder.write("hw.yaml", folder.read("hw.yaml").replace("late: {", "x-late: {"));
    assert_eq!(
        scores(&grade(&folder, "class", &[]).exits(0)),
        "better=12.5 readme=20 second=null slight=15.67 tardy=null"
    );
}

fn a_services_record_says_what_is_late() {
    let folder = assignment(LATE_RULES);
    for (id, time, square) in [
        ("ann", "03-01-10-00-00", "print(0)"),
        ("ann", "03-01-23-59-59", SQUARE),
        ("ann", "03-02-00-00-00", SQUARE),
        ("bob", "03-01-10-00-00", HALF),
        ("bob", "03-09-10-00-00", SQUARE),
        ("cyd", "03-09-10-00-00", SQUARE),
    ] {
        folder.write(&format!("blackboard/HW_{id}_attempt_2026-{time}_square.py"), square);
    }
    let run = grade(&folder, "blackboard", &[]).exits(0);
    assert_eq!(scores(&run), "ann=15 bob=7.5 cyd=null+8");
    assert!(student(&run, "bob")["notes"].to_string().contains("8 days late, which is not accepted"));
    folder.write("adjust.csv", "id,due\nbob,2026-03-08\n");
    assert_eq!(scores(&grade(&folder, "blackboard", &["--adjust", "adjust.csv"])), "ann=15 bob=13.5+1 cyd=null+8");

    for name in ["a_1_11", "b_LATE_2_12", "c_LATE_3_13", "d_LATE_4_14"] {
        folder.write(&format!("canvas/{name}_square.py"), SQUARE);
    }
    folder.write("adjust.csv", "id,due,late_days\n3,2026-03-08,\n4,,3\n");
    let run =
        grade(&folder, "canvas", &["--adjust", "adjust.csv"]).exits(0).says(&["2: the download marks it as late"]);
    assert_eq!(scores(&run), "1=15 2=13.5+1 3=15 4=10.5+3");
}

fn a_team_is_fetched_and_graded_once() {
    let folder = assignment(LATE_RULES);
    hand_in(&folder, "t", &[NONCE, RIGHT].concat(), HALF);
    commit(&folder, "t", ON_TIME);
    hand_in(&folder, "t", "", SQUARE);
    commit(&folder, "t", A_SECOND_LATE);
    let url = format!("file://{}", folder.path("class/t").display());
    folder.write("roster.csv", format!("id,team,repo\na,red,{url}\nb,red,{url}\nc,red,{url}\n"));
    folder.write("adjust.csv", "id,points\nred,1\nc,-0.5\n");
    let mut command = command(&folder, "roster.csv", &["-p", "hw.yaml", "--adjust", "adjust.csv"]);
    let run = Finished::of(command.env("GIT_TRACE", folder.path("trace"))).exits(0);
    assert_eq!(scores(&run), "a=19+1 b=19+1 c=18.5+1");
    assert_eq!(folder.read("trace").matches("built-in: git fetch").count(), 1);
    assert_eq!(log(&run, "a", 0), log(&run, "c", 0));
    assert!(!run.stderr.contains("same repo"), "{}", run.stderr);
}

fn work_that_lies_elsewhere_is_told_of() {
    let folder = assignment("due: 2026-03-01 23:59 America/New_York");
    let ids = ["branch", "late", "lfs", "merged", "nested", "uncommitted"];
    for id in ids {
        hand_in(&folder, id, RIGHT, "print(0)");
        commit(&folder, id, "2026-02-01T00:00:00Z");
    }
    for id in ["branch", "merged"] {
        git(&folder.path(&format!("class/{id}")), &["checkout", "--quiet", "-b", "master"]);
        hand_in(&folder, id, "", SQUARE);
        commit(&folder, id, ON_TIME);
        git(&folder.path(&format!("class/{id}")), &["checkout", "--quiet", "trunk"]);
    }
    git(&folder.path("class/merged"), &["merge", "--quiet", "master"]);
    hand_in(&folder, "late", "", SQUARE);
    commit(&folder, "late", "2026-03-02T00:09:59-05:00");
    hand_in(
        &folder,
        "lfs",
        "",
        &format!("version https://git-lfs.github.com/spec/v1\noid sha256:{:064}\nsize 30\n", 0),
    );
    commit(&folder, "lfs", ON_TIME);
    hand_in(&folder, "nested/hw", RIGHT, SQUARE);
    commit(&folder, "nested/hw", ON_TIME);
    commit(&folder, "nested", ON_TIME);
    hand_in(&folder, "uncommitted", "", SQUARE);

    let run = grade(&folder, "class", &[]).exits(0);
    assert_eq!(scores(&run), "branch=5 late=5 lfs=5 merged=20 nested=5 uncommitted=5");
    let told = ["branch `master`", "10m after the deadline", "Git LFS", "", "`hw` is a nested", "never committed"];
    for (id, piece) in ids.into_iter().zip(told) {
        let notes = student(&run, id)["notes"].clone();
        assert_eq!(notes.is_null(), piece.is_empty(), "{id}: {notes}");
        assert!(folder.read(&format!("out/students/{id}.html")).contains(piece), "{id}");
        assert!(notes.to_string().contains(piece) && run.stderr.contains(piece), "{id}: {notes}");
    }
    // With no deadline, where only the tip would otherwise be fetched.
    folder.write("roster.csv", format!("id,repo\nb,file://{}\n", folder.path("class/branch").display()));
    crate::kit::grade(&folder, "roster.csv", &["-p", "square", "--glob", "square.py"])
        .exits(0)
        .says(&["branch `master`"]);
}

fn adjustments_survive_a_regrade_which_lists_the_changes() {
    let folder = assignment(LATE_RULES);
    for (id, date) in [("007", TWO_DAYS_LATE), ("b", TOO_LATE), ("c", ON_TIME), ("d", A_SECOND_LATE)] {
        hand_in(&folder, id, RIGHT, SQUARE);
        commit(&folder, id, date);
    }
    hand_in(&folder, "e", "", "");
    assert_eq!(scores(&grade(&folder, "class", &[]).exits(0)), "007=16+2 b=null c=20 d=18+1 e=null");
    let table = "Homework 3\n\nID;Due;Points;Comment\n007;2026-03-02;;\nb;5 March 2026 00:00;;ill\nC;;-25;copied\nd;;+2,5;\ne;;3;\n";
    folder.write("adjust.csv", table);
    let adjusted = "007=18+1 b=20 c=0 d=20.5+1 e=3";
    let run = grade(&folder, "class", &["--adjust", "adjust.csv"]).exits(0);
    assert_eq!(scores(&run), adjusted);
    assert_eq!(student(&run, "b")["adjustment"], json!({"due": "2026-03-05T00:00:59-05:00", "comment": "ill"}));
    run.says(&["5 scores changed", "007: 16 -> 18", "b: missing -> 20", "c: 20 -> 0", "3 of 5 unchanged"]);
    let again = grade(&folder, "class", &["--adjust", "adjust.csv", "--regrade"]).exits(0).says(&["no score changed"]);
    assert_eq!(scores(&again), adjusted);

    folder.write("adjust.csv", "id,points\nc,-10\n");
    let alone = crate::kit::grade(&folder, "class", &["-p", "p", "--glob", "p.py", "--adjust", "adjust.csv"]).exits(0);
    assert_eq!(student(&alone, "c")["score"], 90);
    assert_eq!(student(&folder.judge(&["report", "out/class.json", "--redact", "--format", "json"]), "c")["score"], 90);
}

fn one_student_is_graded_again() {
    let folder = assignment("");
    for id in ["a", "b"] {
        hand_in(&folder, id, &[NONCE, RIGHT].concat(), HALF);
    }
    let first = grade(&folder, "class", &[]).exits(0);
    for id in ["a", "b"] {
        hand_in(&folder, id, "", SQUARE);
    }
    let second = grade(&folder, "class", &["--student", "a"]).exits(0).says(&["1 score changed", "a: 12.5 -> 20"]);
    assert_eq!(scores(&second), "a=20 b=12.5");
    assert_ne!(log(&first, "a", 0), log(&second, "a", 0));
    assert_eq!(student(&first, "b"), student(&second, "b"));
    assert_eq!(folder.read("out/work/b/square.py"), HALF);
    grade(&folder, "class", &["--student", "z"]).exits(2).says(&["matches no student"]);

    // Only the problem whose file changed runs again.
    assert_eq!(log(&grade(&folder, "class", &[]).exits(0), "b", 0), log(&first, "b", 0));
    folder.write("testcases/square/more.yaml", "cases: [{input: '4', expected: '16'}]");
    grade(&folder, "class", &["--student", "a"]).exits(2).says(&["a different suite"]);
}

fn a_kill_loses_no_finished_problem() {
    let (folder, (host, events)) = (assignment(""), server::silent());
    hand_in(&folder, "a", RIGHT, SQUARE);
    folder.write("roster.csv", format!("id,repo\na,class/a\nb,http://{host}/b.git\n"));
    let mut first = command(&folder, "roster.csv", &["-p", "hw.yaml", "-j", "1"]);
    let mut judge = first.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| events.try_recv().is_ok());
    judge.kill().and_then(|()| judge.wait()).unwrap();
    folder.write("roster.csv", "id,repo\na,class/a\nb,\n");
    assert_eq!(scores(&grade(&folder, "roster.csv", &[]).exits(0).says(&["1 of 2 unchanged"])), "a=20 b=null");
}

fn shards_merge_with_their_files() {
    let folder = assignment("missing: 0");
    for (id, square) in [("a", SQUARE), ("b", HALF), ("c", ""), ("d", SQUARE)] {
        hand_in(&folder, id, RIGHT, square);
    }
    let part = |index: &str| {
        folder.judge(&["grade", "class", "-p", "hw.yaml", "--shard", &format!("{index}/2"), "--out", index]).exits(0)
    };
    let merge = || folder.judge(&["report", "1/class.json", "2/class.json", "--out", "all", "--format", "json"]);
    let _ = (part("1"), part("2"));
    let merged = merge().exits(0);
    assert_eq!(
        (scores(&merged).as_str(), &merged.json()["schema"]),
        ("a=20 b=12.5 c=5 d=20", &json!("judge/assignment/1"))
    );
    assert_eq!(files_holding(&folder, "all/work", SQUARE), ["a/square.py", "d/square.py"]);
    folder.judge(&["report", "all/class.json", "--out", "all"]).exits(0).says(&["no score changed"]);
    assert_eq!(folder.read("all/work/b/square.py"), HALF);

    folder.write("hw.yaml", folder.read("hw.yaml").replace("weight: 3", "weight: 2"));
    part("2");
    merge().exits(2).says(&["different weights"]);
}

fn a_folder_of_submissions_named_work_is_left_alone() {
    let folder = assignment("");
    folder.write("out/work/a/p.py", RIGHT);
    folder.write("out/work/a/essay.txt", "mine");
    assert_eq!(scores(&grade(&folder, "out/work", &[]).exits(0).says(&["is not ours"])), "a=5");
    assert_eq!(folder.read("out/work/a/essay.txt"), "mine");

    fs::rename(folder.path("out/work"), folder.path("class")).unwrap();
    grade(&folder, "class", &[]).exits(0);
    grade(&folder, "out/work", &[]).exits(2).says(&["among the submissions"]);
}

fn a_bad_assignment_stops_before_anything_is_graded() {
    let folder = assignment(LATE_RULES);
    hand_in(&folder, "a", RIGHT, SQUARE);
    let sound = folder.read("hw.yaml");
    for (right, wrong, line, fix) in [
        ("format: 1", "format: 2", 1, "upgrade judge"),
        ("points: 20", "point: 20", 3, "did you mean `points`"),
        ("points: 20", "points: 0", 3, "above 0"),
        ("points: 20", "missing: 101", 3, "such as 0"),
        ("weight: 1", "weight: -1", 5, "like 30"),
        ("weight: 1", "wieght: 1", 5, "did you mean `weight`"),
        ("weight: 1", "submit: ../p.py", 5, "a name or a glob"),
        ("id: square", "id: sqare", 6, "did you mean `square`"),
        ("id: square", "id: p", 6, "keep one"),
        (" America/New_York", "", 7, "23:59 America/New_York"),
        ("America/New_York", "EST", 7, "America/New_York"),
        ("2026-03-01", "3/4/2026", 7, "2026-04-03"),
        ("due:", "x-due:", 8, "due: 2026"),
        ("10%", "10", 8, "per_day: 10%"),
        ("10%", "110%", 8, "per_day: 10%"),
        ("max_days: 3", "max_days: 1.5", 8, "whole number"),
    ] {
        folder.write("hw.yaml", sound.replace(right, wrong));
        grade(&folder, "class", &[]).exits(2).says(&[&format!("hw.yaml:{line}:"), "fix: ", fix]);
        assert!(!folder.path("out").exists(), "{wrong}");
    }
}

fn bad_adjustments_stop_before_anything_is_graded() {
    let folder = assignment(LATE_RULES);
    hand_in(&folder, "007", RIGHT, SQUARE);
    for (table, line, fix) in [
        ("id,points\n007,1\nnobody,2\n", 3, "matches no student"),
        ("id,points\n7,1\n", 2, "leading zeros"),
        ("id,points\n007,1\n\n007,2\n", 4, "on line 2"),
        ("id,points\n,1\n", 2, "no id"),
        ("id,points\n007,10%\n", 2, "like 2 or -1.5"),
        ("id,points\n007,\"1,500\"\n", 2, "like 2 or -1.5"),
        ("id,due\n007,3/4/2026\n", 2, "2026-04-03"),
        ("id,point\n007,1\n", 1, "did you mean `points`"),
        ("id,comment\n007,late, again\n", 2, "quotes"),
        ("student,points\n007,1\n", 1, "id,due,points,comment"),
    ] {
        folder.write("adjust.csv", table);
        grade(&folder, "class", &["--adjust", "adjust.csv"]).exits(2).says(&[
            &format!("adjust.csv:{line}:"),
            "fix: ",
            fix,
        ]);
        assert!(!folder.path("out").exists(), "{table}");
    }
}

fn one_submission_is_run_on_every_problem() {
    let folder = assignment(LATE_RULES);
    hand_in(&folder, "a", RIGHT, HALF);
    // The problems are found from the file, wherever the command is given.
    let elsewhere = Folder::new();
    let [work, file] = ["class/a", "hw.yaml"].map(|name| folder.path(name).display().to_string());
    let run = |flags: &[&str]| elsewhere.judge(&[&["run", &work, "-p", &file], flags].concat());
    let text =
        run(&["-o", "r.json"]).exits(1).says(&["Square (50 of 100)", "12.5 of 20", "--only square --case all-2"]);
    assert!(text.stdout.trim_end().ends_with("12.5 of 20"));
    assert_eq!(
        elsewhere.judge(&["report", "r.json", "--format", "json"]).exits(0).json()["students"][0]["score"],
        12.5
    );
    run(&["--min-score", "12.5"]).exits(0);
    hand_in(&folder, "a", "n = int(input())\nprint(2 * n if n < 9 else n) # mine", "");
    for format in ["text", "json", "html", "junit", "markdown"] {
        run(&["--format", format]).exits(1).says(&[SECRET, "9.5"]);
        let redacted = run(&["--format", format, "--redact"]).exits(1).says(&["9.5"]);
        assert!(!format!("{redacted:?}").contains(SECRET), "{format}");
    }
    run(&["--format", "html"]).says(&["# mine"]);
    hand_in(&folder, "a", RIGHT, "");
    run(&["--only", "square", "--case", "all-1"]).exits(0);
    run(&["--case", "all-1"]).exits(2).says(&["--only"]);
    hand_in(&folder, "a", "", SQUARE);
    run(&[]).exits(0).says(&["20 of 20"]);
    fs::remove_file(folder.path("class/a/p.py")).unwrap();
    run(&[]).exits(1).says(&["Missing", "15 of 20"]);
}
