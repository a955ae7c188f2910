//! Set-ups and formats for a whole assignment, and what a set-up finds out before any student uses it.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value as Json, json};

use crate::formats::{json_in, obeyed};
use crate::runner::{Github, Machine, copy, yaml_in};
use crate::support::course::{LATE_RULES, PARTLY_RIGHT, RIGHT, SECRET, SQUARE, assignment, commit, workspace};
use crate::support::{Finished, Folder, JUDGE, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        one_gradescope_zip_grades_every_problem: "git" "python3" "curl" "g++" "javac" "node",
        gradescope_holds_hidden_results_until_the_due_date: "python3",
        gradescope_gets_advice_and_no_zero: "python3",
        a_fault_fails_the_build_of_the_image: "git" "python3" "curl" "g++" "javac" "node",
        toolchains_that_are_too_old_are_replaced: "curl" "tar",
        one_workflow_gives_feedback_from_the_public_part: "git" "python3" "yq",
        classroom50_gets_no_secret: "git" "python3",
        the_public_part_grades_as_the_problem_does: "python3",
        the_public_part_of_coursework_has_no_hidden_test: "python3" "javac",
        a_set_up_installs_what_the_unit_tests_need: "python3",
        a_copy_that_would_not_work_is_refused,
        a_github_matrix_grades_an_assignment: "git" "python3" "yq",
    ]
}

fn holding(folder: &Folder, top: &str, piece: &str) -> usize {
    let files = walkdir::WalkDir::new(folder.path(top)).into_iter().map(Result::unwrap);
    let texts =
        files.filter(|file| file.file_name() != "judge").filter_map(|file| fs::read_to_string(file.path()).ok());
    texts.filter(|text| text.contains(piece)).count()
}

/// A machine with the set-up where Gradescope puts it. It checks only Python, which is quicker.
fn image(staff: &Folder, name: &str) -> Machine {
    staff.judge(&["init", "gradescope", "--judge-binary", JUDGE, "-p", name]).exits(0);
    let machine = Machine::new();
    copy(&staff.path("gradescope"), &machine.0.path("source"));
    machine.0.write("source/settings.sh", machine.0.read("source/settings.sh") + "languages=(python)\n");
    fs::create_dir(machine.0.path("results")).unwrap();
    machine
}

fn script(machine: &Machine, name: &str) -> Finished {
    Finished::of(machine.command("bash").arg(format!("source/{name}")).env("AUTOGRADER_ROOT", machine.0.root()))
}

fn one_gradescope_zip_grades_every_problem() {
    let machine = image(&assignment(LATE_RULES), "hw.yaml");
    script(&machine, "setup.sh").exits(0).says(&["4 cases", "2 cases"]);
    machine.0.write("submission/p.py", PARTLY_RIGHT);
    machine.0.write("submission/square.py", SQUARE);
    script(&machine, "run_autograder").exits(0);
    let results = json_in(&machine.0, "results/results.json");
    let tests = results["tests"].as_array().unwrap();
    let sum = |key: &str| tests.iter().map(|test| test[key].as_f64().unwrap()).sum::<f64>();
    assert!(results["score"] == 15.67 && (sum("score") - 15.67).abs() < 0.01 && (sum("max_score") - 20.0).abs() < 0.01);
    assert!(!results.to_string().contains(SECRET));
}

fn gradescope_holds_hidden_results_until_the_due_date() {
    let folder = assignment(LATE_RULES);
    let before_due = |source: &str, score: u32| {
        folder.write("work/p.py", source);
        let results = folder.judge(&["run", "work", "-p", "hw.yaml", "--format", "gradescope"]).exits(1).json();
        let (shown, held): (Vec<_>, Vec<_>) =
            results["tests"].as_array().unwrap().iter().partition(|it| it["visibility"] == "visible");
        assert_eq!(
            json!([results["score"], held.len(), held[0]["name"], held[0]["visibility"]]),
            json!([score, 1, "p: secret-1", "after_due_date"])
        );
        let figures = regex::Regex::new(r"[\d.]+ (ms|s|MiB)\b| +").unwrap();
        figures.replace_all(&json!([results["output"], shown]).to_string(), "").into_owned()
    };
    // Both pass the visible cases, and only one the hidden case.
    assert_eq!(before_due(RIGHT, 5), before_due("print(2 * int(input()) % 100)", 2));
}

fn gradescope_gets_advice_and_no_zero() {
    let folder = assignment("missing: 0");
    let results = |name: &str, code: i32| {
        let run = folder.judge(&["run", "work", "-p", name, "-o", "gradescope=g.json"]).exits(code);
        let results = json_in(&folder, "g.json");
        assert!(results.get("score").is_none() && results["tests"] == json!([]), "{results}");
        let told = results["output"].to_string() + &run.stderr;
        assert!(!told.contains("--entry"), "{told}");
        results["output"].to_string()
    };
    folder.write("work/square/old.py", RIGHT);
    folder.write("work/square/new.py", SQUARE);
    for name in ["square", "hw.yaml"] {
        let advice = results(name, 2);
        assert!(["old.py", "new.py", "hand the work in again"].iter().all(|piece| advice.contains(piece)), "{advice}");
    }
    fs::remove_file(folder.path("work/square/old.py")).unwrap();
    folder.write("languages/python.yaml", "tools: {python: {candidates: [no-such-python]}}");
    for name in ["square", "hw.yaml"] {
        assert!(results(name, 3).contains("The fault is the judge's"));
    }
}

/// Does the work as on a kernel that has no Landlock. The filter stays with its thread, and with what that starts.
#[cfg(target_os = "linux")]
fn without_landlock(work: impl FnOnce() + Send) {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let (rules, refuse) =
        ([(libc::SYS_landlock_create_ruleset, vec![])].into(), SeccompAction::Errno(libc::ENOSYS as u32));
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refuse, std::env::consts::ARCH.try_into().unwrap());
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    std::thread::scope(|scope| drop(scope.spawn(|| seccompiler::apply_filter(&filter).map(|()| work()).unwrap())));
}

fn a_fault_fails_the_build_of_the_image() {
    #[cfg(target_os = "linux")]
    without_landlock(|| {
        let machine = image(&workspace(""), "p");
        script(&machine, "setup.sh").exits(3).says(&["FAILED   baseline", "--sandbox=auto"]);
        machine.0.write("source/settings.sh", machine.0.read("source/settings.sh").replace("=require", "=auto"));
        script(&machine, "setup.sh").exits(0);
        machine.0.write("submission/main.py", RIGHT);
        script(&machine, "run_autograder").exits(0);
        assert_eq!(json_in(&machine.0, "results/results.json")["score"], 100);
    });
    let staff = workspace("solver: solver.py");
    staff.write("problems/p/solver.py", "import a_library_that_the_image_lacks");
    staff.write("testcases/p/more.yaml", "group: main\ncases: [{input: '5'}]");
    script(&image(&staff, "p"), "setup.sh")
        .exits(3)
        .says(&["a_library_that_the_image_lacks", "keep students from being graded"]);
}

fn program(folder: &Folder, name: &str, body: &str) {
    fs::set_permissions(folder.write(name, format!("#!/bin/sh\n{body}\n")), Permissions::from_mode(0o755)).unwrap();
}

/// Stand-ins play the old tools, the package manager and the server of Node.js.
fn toolchains_that_are_too_old_are_replaced() {
    let machine = image(&workspace(""), "p");
    let root = &machine.0;
    let program = |name: &str, body: &str| program(root, name, body);
    program("old/javac", "echo javac 11.0.24");
    program("old/node", "echo v12.22.9");
    program("old/sudo", "exec \"$@\"");
    program("old/apt-get", "echo \"$@\" >>asked; case $* in *openjdk-21*) exit 100; esac");
    program("build/node-v22/bin/node", "echo v22.1.0");
    root.write("source/settings.sh", "toolchains=(javac:default-jdk-headless node:nodejs no-such-tool:its-package)");
    let publish = "mkdir -p local mirror/latest-v22.x && cd mirror/latest-v22.x
        for machine in x64 arm64; do tar -czf node-v22.1.0-linux-$machine.tar.gz -C ../../build node-v22; done
        sha256sum node-* >SHASUMS256.txt";
    Finished::of(machine.command("bash").args(["-ec", publish])).exits(0);
    let install = || {
        let mut bash = machine.command("bash");
        bash.args(["source/judge.sh", "toolchains"]).env("SYSTEM_PREFIX", root.root());
        bash.env("PATH", format!("{}:{}", root.path("old").display(), crate::support::path()));
        Finished::of(bash.env("NODE_MIRROR", format!("file://{}", root.path("mirror").display())))
    };
    install().exits(0);
    assert!(["its-package", "recommends openjdk-17-jdk-headless"].iter().all(|it| root.read("asked").contains(it)));
    assert_eq!(Finished::of(&mut Command::new(root.path("local/bin/node"))).stdout, "v22.1.0\n");

    let sums = "mirror/latest-v22.x/SHASUMS256.txt";
    root.write(sums, root.read(sums).lines().map(|line| format!("{:064}{}\n", 0, &line[64..])).collect::<String>());
    install().exits(1).says(&["did NOT match"]);
}

fn one_workflow_gives_feedback_from_the_public_part() {
    let (staff, student) = (assignment(LATE_RULES), Folder::new());
    let out = student.root().to_str().unwrap();
    staff
        .judge(&["init", "github", "--judge-binary", JUDGE, "-p", "hw.yaml", "--out", out])
        .exits(0)
        .says(&["public part"]);
    drop(staff);
    assert_eq!(holding(&student, "", SECRET), 0);
    student.write("p.py", "print([][int(input())])");
    student.write("square.py", SQUARE);
    commit(student.root());
    let job = &yaml_in(&student.path(".github/workflows/judge.yml"))["jobs"]["judge"];
    let (machine, run) = Github { storage: Folder::new() }.run(student.root(), job, (1, 1));
    let log = run.exits(1).stdout;
    assert!(obeyed(&log).iter().any(|line| line.starts_with("::error file=p.py,line=1,title=p%3A main-1")), "{log}");
    assert!(obeyed(&log).last().unwrap().contains("score 15 / 20"));
    assert!(machine.0.read("summary.md").contains("| Score | 15 of 20 |"));
}

fn classroom50_gets_no_secret() {
    let (staff, student) = (assignment(""), Folder::with(&[("p.py", RIGHT)]));
    let init = |more: &[&str]| {
        staff.judge(&[&["init", "classroom50", "--judge-binary", JUDGE, "-p", "hw.yaml"], more].concat())
    };
    init(&["--suite", "https://example.invalid/course.git@v1", "--out", "other"])
        .exits(0)
        .says(&["a private suite cannot work"]);
    init(&[]).exits(0).says(&["a private suite cannot work", "public part"]);
    assert_eq!(holding(&staff, "classroom50", SECRET), 0);
    commit(student.root());
    let machine = Machine::with_checkout(student.root());
    Finished::of(machine.command("python3").arg(staff.path("classroom50/autograder.py"))).exits(0);
    let result = json_in(&machine.0, "work/result.json");
    let passed = Json::from_iter(result["tests"].as_array().unwrap().iter().map(|test| test["passed"].clone()));
    assert_eq!(json!([result["score"], result["max-score"], passed]), json!([5, 20, [true, false]]));
}

fn the_public_part_grades_as_the_problem_does() {
    let settings = "solver: solver.py # MARK\ngenerator: gen.py\nchecker: {testlib: tools/check.py}
groups: [{name: secret, points: 100, hidden: true}, {name: all, points: 0, requires: [secret], time: 3s}]";
    let staff = Folder::workspace(settings, "");
    fs::remove_dir_all(staff.path("testcases/p")).unwrap();
    staff.write("testcases/p/all.yaml", "cases:\n- {input: '1'} # MARK\n- {generate: {seed: 987654321}}");
    staff.write("testcases/p/secret.yaml", format!("cases: [{{input: '{SECRET}'}}]"));
    staff.write("problems/p/solver.py", format!("{RIGHT}# MARK"));
    staff.write("problems/p/gen.py", "print(21) # MARK");
    staff.write("problems/p/submissions/accepted/a.py", format!("{RIGHT}# MARK"));
    staff.write(
        "problems/p/tools/check.py",
        "import sys\nsys.exit(int(open(sys.argv[2]).read()) < int(open(sys.argv[3]).read()))",
    );
    staff.judge(&["init", "gitlab", "--judge-binary", JUDGE, "-p", "p", "--out", "starter"]).exits(0);
    for secret in [SECRET, "MARK", "987654321"] {
        assert_eq!(holding(&staff, "starter", secret), 0, "{secret}");
    }
    staff.write("a.py", "print(41)");
    let report = staff
        .judge(&["run", "a.py", "-p", "starter/.gitlab/judge/suite/problems/p", "--format", "json"])
        .exits(1)
        .json();
    let facts = [
        &report["score"],
        &report["max_score"],
        &report["cases"][1]["expected"],
        &report["groups"][0]["time_limit_ms"],
    ];
    assert_eq!(json!(facts), json!([1, 2, "42\n", 3000]));
}

/// `hw.yaml`, with a problem of each of these kinds of `judge new`, named after it.
fn coursework(kinds: &[&str]) -> Folder {
    let staff = Folder::new();
    for kind in kinds {
        staff.judge(&["new", kind, "--kind", kind]).exits(0);
    }
    staff.write("hw.yaml", format!("format: 1\nproblems: {kinds:?}"));
    staff
}

fn the_public_part_of_coursework_has_no_hidden_test() {
    let kinds = ["pytest", "junit", "driver", "files"];
    let staff = coursework(&kinds);
    staff.judge(&["init", "github", "--judge-binary", JUDGE, "-p", "hw.yaml", "--out", "starter"]).exits(0);
    for kind in kinds {
        let wrong = fs::read_dir(staff.path(&format!("problems/{kind}/submissions/wrong_answer"))).unwrap().next();
        let wrong = wrong.unwrap().unwrap().path();
        let name = if wrong.extension().unwrap() == "java" { "Tally.java" } else { "tally.py" };
        let wrong = staff.write(name, fs::read(wrong).unwrap()).display().to_string();
        let cases = |problem: &str| {
            staff.judge(&["run", &wrong, "-p", problem, "--format", "json"]).exits(1).json()["cases"].clone()
        };
        let (whole, public) = (cases(kind), cases(&format!("starter/.github/judge/suite/problems/{kind}")));
        let (hidden, visible): (Vec<_>, Vec<_>) =
            whole.as_array().unwrap().iter().partition(|case| case["hidden"] == true);
        let brief = |case: &Json| json!([case["name"], case["verdict"], case["input"], case["expected"]]);
        assert_eq!(
            Json::from_iter(public.as_array().unwrap().iter().map(brief)),
            Json::from_iter(visible.into_iter().map(brief))
        );
        if ["pytest", "junit"].contains(&kind) {
            let name = hidden[0]["name"].as_str().unwrap().rsplit(['.', ':']).next().unwrap();
            let folder = |top: &str| holding(&staff, &format!("{top}problems/{kind}"), name);
            assert!(folder("") > 0 && folder("starter/.github/judge/suite/") == 0, "{name}");
        }
    }
}

fn a_set_up_installs_what_the_unit_tests_need() {
    let asked = |kinds: &[&str], python: &str| {
        let machine = image(&coursework(kinds), "hw.yaml");
        program(&machine.0, "bin/sudo", "exec \"$@\"");
        program(&machine.0, "bin/apt-get", "echo \"$@\" >>asked");
        program(&machine.0, python, "echo \"$@\" >>asked; [ $1 = -m ]");
        machine.0.write("asked", "");
        let mut bash = machine.command("bash");
        bash.args(["source/judge.sh", "frameworks"]).env("SYSTEM_PREFIX", machine.0.root());
        Finished::of(
            bash.env("PATH", format!("{0}/own:{0}/bin:{1}", machine.0.root().display(), crate::support::path())),
        )
        .exits(0);
        machine.0.read("asked")
    };
    assert!(
        asked(&["junit", "gtest", "pytest"], "bin/python3")
            .ends_with("junit5 junit4 libassertj-core-java libgtest-dev python3-pytest\n")
    );
    assert!(asked(&["pytest"], "own/python3").ends_with("pip install --quiet pytest\n"));
    assert_eq!(asked(&["unittest", "files"], "bin/python3"), "");
}

fn a_copy_that_would_not_work_is_refused() {
    let staff = workspace("checker: {testlib: ../../common/check.py}");
    staff.write("common/check.py", "");
    staff.judge(&["init", "gradescope", "--judge-binary", JUDGE]).exits(2).says(&["check.py", "its own folders"]);
    staff.write("problems/p/problem.yaml", "format: 1\ntitle: P\ngroups: [{name: main, points: 1, hidden: true}]");
    staff.judge(&["init", "github", "--judge-binary", JUDGE]).exits(2).says(&["every case is hidden", "--suite"]);
    assert!(!staff.path("gradescope").exists() && !staff.path(".github").exists());
}

fn a_github_matrix_grades_an_assignment() {
    let staff = assignment("");
    staff.write("class/a/square.py", SQUARE);
    staff.write("adjust.csv", "id,points\na,1\n");
    let flags = ["-p", "hw.yaml", "--class", "class", "--shards", "1", "--", "--adjust", "adjust.csv"];
    staff.judge(&[&["init", "github", "--judge-binary", JUDGE], &flags[..]].concat()).exits(0).says(&["where it is"]);
    commit(staff.root());
    let (jobs, github) =
        (&yaml_in(&staff.path(".github/workflows/judge-class.yml"))["jobs"], Github { storage: Folder::new() });
    for job in ["grade", "merge"] {
        github.run(staff.root(), &jobs[job], (1, 1)).1.exits(0);
    }
    assert_eq!(json_in(&github.storage, "artifacts/results/class.json")["students"][0]["score"], 16);
    assert_eq!(github.storage.read("artifacts/results/work/a/square.py"), SQUARE);
}
