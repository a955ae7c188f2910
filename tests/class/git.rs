//! Students' repositories, with real git.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::kit::{assert_reason, command, files_holding, grade, marks, student};
use crate::support::course::{PARTLY_RIGHT, RIGHT, git, workspace};
use crate::support::server;
use crate::support::{Finished, Folder, trials};

const EARLY: &str = "2026-02-01T12:00:00Z";
const DEADLINE: &str = "2026-03-01T23:59:59+09:00";
const A_SECOND_LATE: &str = "2026-03-01T15:00:00Z";

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        the_commit_is_recorded_and_a_failed_clone_stops_nobody: "git" "python3",
        before_takes_the_last_commit_up_to_the_deadline: "git" "python3",
        work_merged_after_the_deadline_is_late: "git" "python3",
        a_working_copy_has_a_commit_only_if_that_was_graded: "git" "python3",
        nothing_in_a_repository_runs_or_leads_outside: "git" "python3",
        credentials_work_and_appear_nowhere: "git" "python3",
        a_silent_server_times_out: "git",
        git_ends_with_a_killed_judge: "git",
    ]
}

/// Commits `main.py`, and whatever else is there.
fn hand_in(folder: &Folder, repository: &str, source: &str, date: &str) -> String {
    folder.write(&format!("{repository}/main.py"), source);
    git(&folder.path(repository), &["init", "--quiet", "--initial-branch=trunk"]);
    git(&folder.path(repository), &["add", "--all"]);
    dated(folder, repository, &["commit", "--message=work"], date)
}

fn dated(folder: &Folder, repository: &str, arguments: &[&str], date: &str) -> String {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]).args(arguments);
    command.current_dir(folder.path(repository)).env("GIT_CONFIG_GLOBAL", "/dev/null");
    Finished::of(command.env("GIT_COMMITTER_DATE", date)).exits(0);
    git(&folder.path(repository), &["rev-parse", "HEAD"])
}

/// Each id with the URL of the folder of that name.
fn enrol(folder: &Folder, ids: &[&str]) {
    let rows: String = ids.iter().map(|id| format!("{id},file://{}\n", folder.path(id).display())).collect();
    folder.write("roster.csv", format!("id,repo\n{rows}"));
}

fn the_commit_is_recorded_and_a_failed_clone_stops_nobody() {
    let folder = workspace("");
    let first = hand_in(&folder, "b", PARTLY_RIGHT, EARLY);
    folder.write("b/main.py", RIGHT);
    git(folder.root(), &["init", "--quiet", "--bare", "empty"]);
    enrol(&folder, &["absent", "b", "empty"]);
    let run = grade(&folder, "roster.csv", &[]).exits(3);
    assert_eq!(marks(&run), "absent=error b=13.33 empty=missing");
    assert_reason(&run, "absent", "the clone failed");
    assert_eq!(student(&run, "b")["commit"], first);
    assert!(folder.read("out/gradebook.csv").contains(&first));

    let second = hand_in(&folder, "b", RIGHT, EARLY);
    let pushed = student(&grade(&folder, "roster.csv", &[]), "b");
    assert!(pushed["commit"] == second && pushed["score"] == 100, "{pushed}");
}

fn before_takes_the_last_commit_up_to_the_deadline() {
    let folder = workspace("");
    hand_in(&folder, "class/a", "print(0)", EARLY);
    let on_time = hand_in(&folder, "class/a", PARTLY_RIGHT, DEADLINE);
    hand_in(&folder, "class/a", RIGHT, A_SECOND_LATE);
    hand_in(&folder, "class/late", RIGHT, A_SECOND_LATE);
    folder.write("class/plain/main.py", RIGHT);
    let url = format!("file://{}", folder.path("class/a").display());
    git(&folder.path("class"), &["clone", "--quiet", "--depth=1", &url, "shallow"]);
    let run = grade(&folder, "class", &["--before", DEADLINE]).exits(3).says(&["plain: --before does not apply"]);
    assert_eq!(marks(&run), "a=13.33 late=missing plain=100 shallow=error");
    assert_eq!(student(&run, "a")["commit"], on_time);
    assert_eq!(folder.read("class/a/main.py"), RIGHT);

    folder.write("roster.csv", format!("id,repo,judge before\na,{url},\nlate,class/late,{A_SECOND_LATE}\n"));
    assert_eq!(marks(&grade(&folder, "roster.csv", &["--before", DEADLINE]).exits(0)), "a=13.33 late=100");
}

fn work_merged_after_the_deadline_is_late() {
    let folder = workspace("");
    hand_in(&folder, "a", PARTLY_RIGHT, EARLY);
    git(&folder.path("a"), &["checkout", "--quiet", "-b", "side"]);
    hand_in(&folder, "a", RIGHT, DEADLINE);
    git(&folder.path("a"), &["checkout", "--quiet", "trunk"]);
    dated(&folder, "a", &["merge", "--no-ff", "--no-edit", "side"], A_SECOND_LATE);
    enrol(&folder, &["a"]);
    assert_eq!(marks(&grade(&folder, "roster.csv", &["--before", DEADLINE])), "a=13.33");
}

fn a_working_copy_has_a_commit_only_if_that_was_graded() {
    let folder = workspace("");
    let commit = hand_in(&folder, "class/clean", RIGHT, EARLY);
    folder.write("class/clean/notes.txt", "not committed, and not source");
    hand_in(&folder, "class/edited", RIGHT, EARLY);
    folder.write("class/edited/main.py", PARTLY_RIGHT);
    folder.write("class/torn/main.py", RIGHT);
    folder.write("class/torn/.git/HEAD", "");
    let run = grade(&folder, "class", &[]).exits(0).says(&["edited: its files differ from its last commit"]);
    assert_eq!(marks(&run), "clean=100 edited=13.33 torn=100");
    assert_eq!(student(&run, "clean")["commit"], commit);
    assert!(student(&run, "edited")["commit"].is_null() && student(&run, "torn")["commit"].is_null());
}

fn nothing_in_a_repository_runs_or_leads_outside() {
    let folder = workspace("");
    let script = |name: &str| {
        let path = folder.write(name, format!("#!/bin/sh\ntouch '{}'\n", folder.path("ran").display()));
        fs::set_permissions(&path, Permissions::from_mode(0o755)).unwrap();
        path.display().to_string()
    };
    let trap = script("trap");
    let honest = hand_in(&folder, "honest", RIGHT, EARLY);

    folder.write("hooked/.gitattributes", "* filter=trap export-ignore\n");
    hand_in(&folder, "hooked", PARTLY_RIGHT, EARLY);
    for hook in ["post-checkout", "reference-transaction", "post-index-change", "pre-auto-gc"] {
        script(&format!("hooked/.git/hooks/{hook}"));
    }
    for key in ["filter.trap.smudge", "filter.trap.clean", "core.fsmonitor", "uploadpack.packObjectsHook"] {
        git(&folder.path("hooked"), &["config", key, &trap]);
    }

    folder.write("linked/README.md", "");
    symlink(folder.path("honest/main.py"), folder.path("linked/main.py")).unwrap();
    crate::support::course::commit(&folder.path("linked"));

    git(folder.root(), &["clone", "--quiet", "--shared", "honest", "borrower"]);
    folder.write("pointer/.git", format!("gitdir: {}\n", folder.path("honest/.git").display()));
    let rows: String = ["borrower", "honest", "hooked", "linked", "pointer"].map(|id| format!("{id},{id}\n")).concat();
    folder.write("roster.csv", format!("id,repo\n{rows}transport,ext::{trap}\n"));
    // The grader's own settings may define a filter, as Git LFS does.
    let settings =
        folder.write("settings", format!("[filter \"trap\"]\nsmudge = {trap}\n[protocol]\nallow = always\n"));
    let with = |flags: &[&str]| Finished::of(command(&folder, "roster.csv", flags).env("GIT_CONFIG_GLOBAL", &settings));

    let run = with(&["--before", "2200-01-01T00:00Z"]).exits(3);
    assert_eq!(marks(&run), "borrower=error honest=100 hooked=13.33 linked=missing pointer=error transport=error");
    assert_eq!(student(&run, "honest")["commit"], honest);
    assert_eq!(student(&with(&[]), "hooked")["score"], 13.33);
    assert!(!folder.path("ran").exists());
}

fn credentials_work_and_appear_nowhere() {
    let folder = workspace("");
    hand_in(&folder, "work", RIGHT, EARLY);
    git(folder.root(), &["clone", "--quiet", "--bare", "work", "served/a.git"]);
    git(&folder.path("served/a.git"), &["update-server-info"]);
    let host = server::with_login(folder.path("served"), "staff:hunter2-right");
    let roster = format!(
        "id,repo,access token
        a,http://staff:hunter2-right@{host}/a.git,hunter2-column
        absent,http://staff:hunter2-right@{host}/absent.git
        anonymous,http://{host}/a.git
        query,http://{host}/a.git?private_token=hunter2-query
        token,http://hunter2-token@{host}/a.git
        unnamed,staff:hunter2-bare@{host}/a.git
        wrong,http://staff:hunter2-wrong@{host}/a.git"
    );
    folder.write("roster.csv", roster);
    let mut command = command(&folder, "roster.csv", &["-o", "out/class.md", "-o", "out/class.xml"]);
    // Git takes the row with no scheme for ssh, whose stand-in only repeats what it was given.
    command.env("GIT_SSH_COMMAND", "sh -c 'echo \"$@\" >&2; exit 1' ssh").env_remove("GIT_SSH");
    let run = Finished::of(command.env("JUDGE_CACHE_DIR", folder.path("out/cache"))).exits(3);
    assert_eq!(marks(&run), "a=100 absent=error anonymous=error query=error token=error unnamed=error wrong=error");
    assert_reason(&run, "anonymous", "prompts disabled");
    assert_reason(&run, "unnamed", "BatchMode=yes");
    assert!(!format!("{run:?}").contains("hunter2"), "{run:?}");
    assert_eq!(files_holding(&folder, "out", "hunter2"), [""; 0]);
}

const PATIENCE: Duration = Duration::from_secs(60);

fn a_silent_server_times_out() {
    let (folder, (host, events)) = (workspace(""), server::silent());
    folder.write("roster.csv", format!("id,repo\na,http://{host}/a.git\nb,\n"));
    let run = grade(&folder, "roster.csv", &["--git-timeout", "3s"]).exits(3);
    assert_eq!(marks(&run), "a=error b=missing");
    assert_reason(&run, "a", "timed out");
    assert_eq!([(); 2].map(|()| events.recv_timeout(PATIENCE)), [Ok("come"), Ok("gone")]);
}

fn git_ends_with_a_killed_judge() {
    let (folder, (host, events)) = (workspace(""), server::silent());
    folder.write("roster.csv", format!("id,repo\na,http://{host}/a.git\n"));
    let mut command = command(&folder, "roster.csv", &[]);
    let mut judge = command.env("JUDGE_CACHE_DIR", folder.path("cache")).stdout(Stdio::null()).spawn().unwrap();
    let first = events.recv_timeout(PATIENCE);
    judge.kill().and_then(|()| judge.wait()).unwrap();
    assert_eq!([first, events.recv_timeout(PATIENCE)], [Ok("come"), Ok("gone")]);
}
