//! Grades each exercise's reference and starter on its own tests, with the disabled ones turned on.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::runner::{Runner, failure, share};
use crate::support::each;

/// A library for the solution itself is a line `implementation ...`, where the tests' are `testImplementation`.
fn needs_a_library(exercise: &Path) -> bool {
    let build = std::fs::read_to_string(exercise.join("build.gradle")).expect("a build file");
    build.lines().any(|line| line.trim_start().starts_with("implementation"))
}

pub fn measure(runner: &Runner, clone: &Path) {
    let root = clone.canonicalize().expect("--exercism names a folder").join("exercises");
    let folders = walkdir::WalkDir::new(root).min_depth(2).max_depth(2).sort_by_file_name().into_iter().flatten();
    let all: Vec<PathBuf> = folders.map(|it| it.into_path()).filter(|it| it.join("src/test").is_dir()).collect();
    let exercises: Vec<_> = all.iter().filter(|exercise| !needs_a_library(exercise)).collect();
    let results = each(runner.jobs, &exercises, |exercise| {
        let id = exercise.file_name().unwrap_or_default().to_string_lossy();
        let settings = json!({"format": 1, "title": id, "submit": "*.java", "limits": {"time": "20s"}, "tests": {"junit": exercise, "run_disabled": true}});
        runner.scratch.write(&format!("problems/{id}/problem.yaml"), settings.to_string());
        let grade = |work: &Path| {
            let flags = ["run", "--format", "json", "--fail-fast", "-j", "1", "-p", &id].map(OsStr::new);
            failure(&runner.judge(&[&flags[..], &[work.as_os_str()]].concat()))
        };
        let (reference, starter) = (exercise.join(".meta/src/reference/java"), exercise.join("src/main/java"));
        let unfailed = grade(&starter).map_or(Some(("AC".into(), String::new())), |(verdict, message)| {
            (!["WA", "RE", "CE"].contains(&verdict.as_str())).then_some((verdict, message))
        });
        (runner.record(&reference, grade(&reference)), runner.record(&starter, unfailed))
    });
    let (references, starters): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    println!("exercism/java, without the {} exercises that need a library", all.len() - exercises.len());
    println!("  references that pass: {}\n  starters that fail: {}\n", share(&references), share(&starters));
}
