//! What a submission may do besides answering. Each language has one function and one program, and the
//! first argument chooses the behaviour. The line that crashes is marked `CRASH`.

use std::path::Path;
use std::process::Command;

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::languages::{Language, assert_points_at, fixtures, problem};
use crate::support::{Finished, Folder, JUDGE, verdicts};

const SIGNATURE: &str = "solution(mode: string, n: int) -> int";

/// Mode, argument, answer and verdict.
type Case = (&'static str, i32, i32, &'static str);

const FUNCTION: [Case; 8] = [
    ("crash", 0, 0, "RE"),
    ("print", 100_000, 100_000, "AC"),
    ("exit", 0, 0, "RE"),
    ("count", 0, 1, "AC"),
    ("count", 1, 1, "AC"),
    ("count", 2, 1, "AC"),
    ("recurse", 1_000_000, 1_000_000, "AC"),
    ("hoard", 0, 0, "MLE"),
];
const PROGRAM: [Case; 3] = [("crash", 0, 0, "RE"), ("한 글", 21, 42, "AC"), ("recurse", 1_000_000, 1_000_000, "AC")];

fn workspace(language: &Language, cases: &[Case]) -> Folder {
    let cases = cases.iter().map(|&(mode, n, answer, _)| {
        // A million of PyPy's frames do not fit in the memory limit.
        let scale = if language.id == "pypy" && mode == "recurse" { 4 } else { 1 };
        (json!({"mode": mode, "n": n / scale}), json!(answer / scale))
    });
    problem(SIGNATURE, &cases.collect::<Vec<_>>())
}

fn fixture(language: &Language, style: &str) -> String {
    fixtures(&format!("behaviours/{style}.{}", language.extension)).display().to_string()
}

#[track_caller]
fn assert_behaves(report: &Json, file: &str, style: &str, cases: &[Case]) {
    let wanted: Vec<_> = cases.iter().map(|(.., verdict)| *verdict).collect();
    let mut results = report["cases"].as_array().unwrap().iter().zip(&wanted);
    let odd = results.find(|(case, verdict)| case["verdict"] != **verdict).map(|(case, _)| case.to_string());
    assert_eq!(
        verdicts(report),
        wanted.join(" "),
        "{} {}\n{}",
        report["error"],
        report["compile"],
        odd.unwrap_or_default()
    );
    assert_eq!(report["submission"]["style"], style);

    let line = 1 + std::fs::read_to_string(file).unwrap().lines().position(|line| line.contains("CRASH")).unwrap();
    let name = Path::new(file).file_name().unwrap().to_str().unwrap();
    assert_points_at(report["cases"][0]["log"].as_str().unwrap_or_default(), name, line);
}

fn function(language: &Language) {
    let file = fixture(language, "function");
    let report = language.grade(&workspace(language, &FUNCTION), &[&file, "--keep-going"]);
    assert_behaves(&report, &file, "function", &FUNCTION);
    assert!(report["cases"][1]["log"].as_str().unwrap().contains("debug"), "{:#}", report["cases"][1]);
    assert!(report["cases"][2]["message"].as_str().unwrap().contains("before the function returned"));
}

fn program(language: &Language) {
    let file = fixture(language, "program");
    let report = language.grade(&workspace(language, &PROGRAM), &[&file, "--keep-going"]);
    assert_behaves(&report, &file, "program", &PROGRAM);
}

const MODEST: [Case; 3] = [FUNCTION[0], FUNCTION[3], FUNCTION[7]];

fn within_256_mib(language: &Language) {
    let file = fixture(language, "function");
    let report = language.grade(&workspace(language, &MODEST), &[&file, "--keep-going", "--memory-limit", "256MiB"]);
    assert_behaves(&report, &file, "function", &MODEST);
}

/// Starts the judge through `wrapper`. The cache is new, so the compiler runs there too.
fn behaves_under(wrapper: &[&str], level: &str, language: &Language) {
    let (file, folder, cache) = (fixture(language, "function"), workspace(language, &MODEST), Folder::new());
    let mut command = Command::new(wrapper[0]);
    command.args(&wrapper[1..]).args([JUDGE, "run", &file]).args(language.flags());
    command.args(["--keep-going", "--format", "json"]).current_dir(folder.root()).env("JUDGE_CACHE_DIR", cache.root());
    let report = Finished::of(&mut command).json();
    assert_eq!(report["sandbox"]["level"], level);
    assert_behaves(&report, &file, "function", &MODEST);
}

/// Root without this capability cannot make namespaces.
const WITHOUT_NAMESPACES: &[&str] = &["setpriv", "--bounding-set=-sys_admin", "--inh-caps=-sys_admin"];

/// An id with no account and no capabilities. Unlike a second user, it reaches the toolchains in our home.
const ORDINARY_USER: &[&str] = &["unshare", "--map-user=54321", "--map-group=54321"];

fn trial_under(language: &'static Language, name: &str, wrapper: &'static [&str], level: &'static str) -> Trial {
    let trial = language.trial(name, move |language| behaves_under(wrapper, level, language));
    let probe = Command::new(wrapper[0]).args(&wrapper[1..]).arg("true").output();
    let is_ignored = trial.has_ignored_flag() || !probe.is_ok_and(|probe| probe.status.success());
    trial.with_ignored_flag(is_ignored)
}

pub fn trials(language: &'static Language) -> Vec<Trial> {
    vec![
        language.trial("behaviours::function", function),
        language.trial("behaviours::program", program),
        trial_under(language, "behaviours::at_baseline", WITHOUT_NAMESPACES, "baseline"),
        trial_under(language, "behaviours::as_an_ordinary_user", ORDINARY_USER, "full"),
        language.trial("behaviours::within_256_mib", within_256_mib),
    ]
}
