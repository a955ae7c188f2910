//! Each set-up is written by `judge init`, and then run on a student's repository.

use std::fs;
use std::process::Command;

use crate::formats::{json_in, junit_score, obeyed, xml_in};
use crate::runner::{Github, Machine, copy, yaml_in};
use crate::support::course::{
    self, PARTIAL_SCORE, PARTLY_RIGHT, RIGHT, SECRET, commit, git, stand_in_for_judge, workspace,
};
use crate::support::{Finished, Folder, JUDGE, server, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        github_grades_each_push_and_builds_judge_once: "git" "cargo" "python3" "yq",
        a_github_matrix_grades_the_class: "git" "cargo" "python3" "yq",
        // With all of these present, the set-ups have nothing to install.
        gitlab_reports_junit: "git" "cargo" "python3" "yq" "curl" "g++" "javac" "node",
        gradescope_gets_results_from_its_own_copy_of_the_suite: "git" "python3" "curl" "g++" "javac" "node",
        classroom50_exits_0_unless_grading_broke: "git" "python3",
        a_branch_is_no_pin: "git" "cargo",
        the_token_goes_to_the_services_host_alone: "git",
        workflows_and_scripts_pass_their_linters: "actionlint" "shellcheck",
        nothing_is_overwritten,
        bad_requests_write_nothing,
    ]
}

/// A student's work, beside a suite of their own that would pass it.
fn student() -> Folder {
    let folder = Folder::workspace("", "cases: [{input: '1', expected: '2'}]");
    folder.write("main.py", PARTLY_RIGHT);
    folder
}

fn github_grades_each_push_and_builds_judge_once() {
    let (suite, judge, student) = (workspace(""), stand_in_for_judge(), student());
    commit(suite.root());
    let branch = format!("{}@trunk", suite.root().display());
    student.judge(&["init", "github", "--judge-source", &commit(judge.root()), "--suite", &branch, "-p", "p"]).exits(0);
    judge.write("src/main.rs", "a later commit, which does not compile");
    commit(judge.root());
    commit(student.root());
    let job = &yaml_in(&student.path(".github/workflows/judge.yml"))["jobs"]["judge"];
    let github = Github { storage: Folder::new() };

    let (machine, run) = github.run(student.root(), job, (1, 1));
    let run = run.exits(1);
    assert!(obeyed(&run.stdout).last().unwrap().contains("score 13.33 / 100"));
    assert!(machine.0.read("summary.md").contains("score 13.33 / 100") && !format!("{run:?}").contains(SECRET));

    // The build was kept though the job failed, and the suite is taken anew.
    drop(judge);
    suite.write("testcases/p/more.yaml", "group: main\ncases: [{input: '5', expected: '10'}]");
    commit(suite.root());
    student.write("main.py", RIGHT);
    commit(student.root());
    github.run(student.root(), job, (1, 1)).1.exits(0).says(&["score 100 / 100, 5 of 5"]);
}

fn a_github_matrix_grades_the_class() {
    let (staff, judge) = (workspace(""), stand_in_for_judge());
    course::enrol(&staff);
    let source = commit(judge.root());
    staff.judge(&["init", "github", "--judge-source", &source, "--class", "roster.csv", "--shards", "2"]).exits(0);
    commit(staff.root());
    let jobs = &yaml_in(&staff.path(".github/workflows/judge-class.yml"))["jobs"];
    assert_eq!(jobs["grade"]["strategy"]["matrix"]["shard"], serde_json::json!([1, 2]));
    let github = Github { storage: Folder::new() };

    github.run(staff.root(), &jobs["build"], (1, 1)).1.exits(0);
    drop(judge);
    github.run(staff.root(), &jobs["grade"], (1, 2)).1.exits(0);
    github.run(staff.root(), &jobs["merge"], (1, 1)).1.exits(2).says(&["shard"]);
    let _ = fs::remove_dir_all(github.storage.path("artifacts/results"));
    github.run(staff.root(), &jobs["grade"], (2, 2)).1.exits(0);
    let merged = github.run(staff.root(), &jobs["merge"], (1, 1)).1.exits(0);
    assert!(obeyed(&merged.stdout).is_empty());
    course::assert_class_is_graded(&json_in(&github.storage, "artifacts/results/class.json"));
    assert!(github.storage.read("artifacts/results/gradebook.csv").contains("13.33"));
}

fn gitlab_reports_junit() {
    let (suite, judge, student) = (workspace(""), stand_in_for_judge(), student());
    commit(judge.root());
    git(judge.root(), &["tag", "v1"]);
    let (tag, suite_at) = (format!("{}@v1", judge.root().display()), commit(suite.root()));
    student.judge(&["init", "gitlab", "--judge-source", &tag, "--suite", &suite_at, "-p", "problems/p"]).exits(0);
    commit(student.root());
    let job = &yaml_in(&student.path(".gitlab-ci.yml"))["judge"];
    let script: Vec<_> = job["script"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
    let run = |machine: &Machine| {
        let project = machine.0.path("work");
        let store =
            job["variables"]["JUDGE_STORE"].as_str().unwrap().replace("$CI_PROJECT_DIR", project.to_str().unwrap());
        let run =
            Finished::of(machine.command("bash").args(["-e", "-c", &script.join("\n")]).env("JUDGE_STORE", store));
        let (log, report) =
            (run.exits(1).stdout, format!("work/{}", job["artifacts"]["reports"]["junit"].as_str().unwrap()));
        assert_eq!(junit_score(&xml_in(&machine.0, &report)), Some(PARTIAL_SCORE));
        assert!(!log.contains(SECRET) && !machine.0.read(&report).contains(SECRET));
    };

    let (first, second) = (Machine::with_checkout(student.root()), Machine::with_checkout(student.root()));
    run(&first);
    drop(judge);
    let cached = format!("work/{}", job["cache"]["paths"][0].as_str().unwrap());
    copy(&first.0.path(&cached), &second.0.path(&cached));
    run(&second);
}

fn gradescope_gets_results_from_its_own_copy_of_the_suite() {
    let (suite, machine) = (workspace(""), Machine::new());
    suite.judge(&["init", "gradescope", "--judge-binary", JUDGE]).exits(0).says(&["zip -r"]);
    let root = &machine.0;
    copy(&suite.path("gradescope"), &root.path("source"));
    drop(suite);
    fs::copy(root.path("source/run_autograder"), root.path("run_autograder")).unwrap();
    fs::create_dir(root.path("results")).unwrap();
    let run =
        |script: &str| Finished::of(machine.command("bash").args(["-c", script]).env("AUTOGRADER_ROOT", root.root()));
    run("source/setup.sh").exits(0);

    copy(student().root(), &root.path("submission"));
    run("./run_autograder").exits(0);
    assert_eq!(json_in(root, "results/results.json")["score"], PARTIAL_SCORE);
    assert!(!root.read("results/results.json").contains(SECRET));

    root.write("source/suite/testcases/p/secret.yaml", format!("cases: [{{input: '1', expected: '2', {SECRET}: 1}}]"));
    let broken = run("./run_autograder").exits(2);
    let results = json_in(root, "results/results.json");
    assert!(results.get("score").is_none() && results["output"].as_str().unwrap().starts_with("Not graded"));
    assert!(!format!("{broken:?}").contains(SECRET), "{broken:?}");
}

fn classroom50_exits_0_unless_grading_broke() {
    let (suite, staff, student) = (workspace(""), Folder::new(), student());
    staff
        .judge(&["init", "classroom50", "--judge-binary", JUDGE, "--suite", &commit(suite.root()), "-p", "p"])
        .exits(0);
    student.write("result.json", r#"{"score": 100}"#);
    commit(student.root());
    let run = |machine: &Machine| {
        Finished::of(machine.command("python3").arg(staff.path("classroom50/autograder.py")).env("CLASSROOM", "cs"))
    };

    let machine = Machine::with_checkout(student.root());
    let log = run(&machine).exits(0).stdout;
    let result = json_in(&machine.0, "work/result.json");
    assert_eq!((result["score"].as_u64(), result["classroom"].as_str()), (Some(13), Some("cs")));
    let release = machine.0.read("work/release-body.md");
    assert!(release.contains("13.33 / 100") && !release.contains(SECRET) && !log.contains(SECRET));

    drop(suite);
    run(&machine).exits(3).says(&["cannot clone"]);
    assert!(!machine.0.path("work/result.json").exists());
}

fn a_branch_is_no_pin() {
    let (judge, machine) = (stand_in_for_judge(), Machine::new());
    commit(judge.root());
    let branch = format!("{}@trunk", judge.root().display());
    machine.0.judge(&["init", "github", "--judge-source", &branch]).exits(0).says(&["problems/card-matching"]);
    Finished::of(machine.command("bash").args([".github/judge/judge.sh", "install"])).exits(3).says(&["is a branch"]);
}

const SOMEWHERE: &str = "https://example.invalid/judge.git@v1";

fn the_token_goes_to_the_services_host_alone() {
    let (suite, machine) = (workspace(""), Machine::new());
    commit(suite.root());
    git(suite.root(), &["update-server-info"]);
    let [own, other] = [(); 2].map(|()| server::with_login(suite.root().into(), "x-access-token:hunter2"));
    let url = format!("http://{own}/.git@trunk");
    machine.0.judge(&["init", "github", "--judge-source", SOMEWHERE, "--suite", &url, "-p", "p"]).exits(0);
    for (service, code) in [(own, 0), (other, 3)] {
        let mut bash = machine.command("bash");
        bash.args([".github/judge/judge.sh", "suite"]).env("no_proxy", "127.0.0.1");
        bash.env("JUDGE_GIT_TOKEN", "hunter2").env("GITHUB_SERVER_URL", format!("http://{service}"));
        assert!(!format!("{:?}", Finished::of(&mut bash).exits(code)).contains("hunter2"));
    }
}

fn workflows_and_scripts_pass_their_linters() {
    let folder = Folder::with(&[("it's a $roster.csv", "id,repo\n")]);
    let class = "--class=it's a $roster.csv";
    let requests: [&[&str]; 6] =
        [&["github"], &["github", class], &["gitlab"], &["gradescope"], &["classroom50"], &["slurm", class]];
    for request in requests {
        folder.judge(&[&["init", "--judge-source", SOMEWHERE], request].concat()).exits(0);
    }
    let files: Vec<_> =
        walkdir::WalkDir::new(folder.root()).into_iter().map(|entry| entry.unwrap().into_path()).collect();
    let lint = |linter: &str, endings: &[&str], expected: usize| {
        let chosen: Vec<_> =
            files.iter().filter(|file| endings.iter().any(|end| file.to_str().unwrap().ends_with(end))).collect();
        assert_eq!(chosen.len(), expected);
        Finished::of(Command::new(linter).args(chosen).current_dir(folder.root())).exits(0);
    };
    lint("actionlint", &["judge.yml", "judge-class.yml"], 2);
    lint("shellcheck", &[".sh", ".sbatch", "run_autograder"], 22);
    let mut bash = Command::new("bash");
    bash.args(["-c", r#"source slurm/settings.sh && cat "$class""#]).current_dir(folder.root());
    assert_eq!(Finished::of(&mut bash).exits(0).stdout, "id,repo\n");
}

fn nothing_is_overwritten() {
    let folder = Folder::with(&[(".github/judge/settings.sh", "mine")]);
    folder.judge(&["init", "github", "--judge-source", SOMEWHERE]).exits(2).says(&["settings.sh", "already exists"]);
    assert_eq!(folder.read(".github/judge/settings.sh"), "mine");
    assert!(!folder.path(".github/workflows").exists());
}

fn bad_requests_write_nothing() {
    let folder = workspace("");
    let requests: [(&[&str], &str); 8] = [
        (&["github"], "--judge-source"),
        (&["github", "--judge-source", "git@example.invalid:a/judge.git"], "no revision"),
        (&["github", "--judge-source", "https://example.invalid/judge.git@main"], "a commit or a tag"),
        (&["github", "--judge-source", "https://me:hunter2@example.invalid/judge.git@v1"], "credentials"),
        (&["github", "--judge-source", SOMEWHERE, "--suite", SOMEWHERE, "-p", "../p"], "inside that repository"),
        (&["github", "--judge-source", SOMEWHERE, "--class", "absent.csv"], "no such file"),
        (&["gitlab", "--judge-source", SOMEWHERE, "--shards", "2"], "one submission"),
        (&["gradescope", "--judge-binary", "problems/p/problem.yaml"], "not a 64-bit Linux executable"),
    ];
    for (request, complaint) in requests {
        let refusal = folder.judge(&[&["init"], request].concat()).exits(2).says(&[complaint]);
        assert!(!refusal.stderr.contains("hunter2"));
        assert_eq!(folder.root().read_dir().unwrap().count(), 2);
    }
}
