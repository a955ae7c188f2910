//! Grades a sample of a course's submissions under its own flags, and compares with the verdicts that it gave.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use sha2::{Digest, Sha256};

use crate::runner::{Runner, failure, share};
use crate::support::each;

const FLAGS: [&str; 5] = ["-Wall", "-Wextra", "-Werror", "-ansi", "-pedantic"];
const FOLDERS: [(&str, &str); 3] = [
    ("correct_submissions", "accepted"),
    ("semantically_incorrect_submissions", "wrong"),
    ("syntactically_incorrect_submissions", "uncompiled"),
];

struct Submission {
    file: PathBuf,
    tests: PathBuf,
    verdict: &'static str,
}

/// In the order of the seed. A wrong one is there twice: as a file, and in a folder with its logs.
fn submissions(clone: &Path, seed: u64) -> Vec<Submission> {
    let name = regex::Regex::new(r"/(year-\d+)/(lab\d+/ex\d+)/(?:.*/)?(ex\d+-stu_\d+-sub_\d+)\.c$").expect("valid");
    let mut all = BTreeMap::new();
    for (folder, verdict) in FOLDERS {
        for file in walkdir::WalkDir::new(clone.join(folder)).sort_by_file_name().into_iter().flatten() {
            let Some(found) = file.path().to_str().and_then(|path| name.captures(path)) else { continue };
            let key = Sha256::digest(format!("{seed} {} {} {}", &found[1], &found[2], &found[3])).to_vec();
            all.insert(
                key,
                Submission { file: file.path().into(), tests: clone.join("tests").join(&found[2]), verdict },
            );
        }
    }
    all.into_values().collect()
}

/// With no judge: gcc, and then each test with its output compared byte for byte.
fn plainly(submission: &Submission) -> &'static str {
    const SCRIPT: &str = r#"ulimit -f 8192; for input in "$0"/*.in; do
        timeout 4 ./a.out <"$input" >output && cmp -s output "${input%.in}.out" || exit 1; done"#;
    let folder = tempfile::tempdir().expect("a temporary folder");
    let succeeds = |command: &mut Command| command.current_dir(&folder).output().expect("it starts").status.success();
    if !succeeds(Command::new("gcc").args(FLAGS).arg(&submission.file).arg("-lm")) {
        return "uncompiled";
    }
    if succeeds(Command::new("sh").args(["-c", SCRIPT]).arg(&submission.tests)) { "accepted" } else { "wrong" }
}

pub fn measure(runner: &Runner, clone: &Path, size: usize, seed: u64) {
    let mut sample = submissions(&clone.canonicalize().expect("--c-pack names a folder"), seed);
    let total = sample.len();
    sample.truncate(size);
    runner.scratch.write("languages/c.yaml", format!("flags: {{compile: {FLAGS:?}}}"));
    runner.scratch.write("problems/c-pack/problem.yaml", "format: 1\ntitle: C-Pack\nchecker: exact\n");
    let results = each(runner.jobs, &sample, |submission| {
        let flags = ["run", "--format", "json", "--fail-fast", "-j", "1", "-p", "c-pack", "--cases"].map(OsStr::new);
        let failed =
            failure(&runner.judge(&[&flags[..], &[submission.tests.as_ref(), submission.file.as_ref()]].concat()));
        let ours = match failed.as_ref().map(|(verdict, _)| verdict.as_str()) {
            None => "accepted",
            Some("CE") => "uncompiled",
            Some("WA" | "RE" | "TLE" | "MLE" | "OLE") => "wrong",
            Some(_) => "ungraded",
        };
        let plain = plainly(submission);
        let message = format!("the course: {}; plain gcc: {plain}; {failed:?}", submission.verdict);
        let result = runner.record(&submission.file, (ours != submission.verdict).then(|| (ours.into(), message)));
        (result, plain == submission.verdict)
    });
    let all: Vec<_> = results.iter().map(|(result, _)| result.clone()).collect();
    let comparable: Vec<_> = results.into_iter().filter_map(|(result, agrees)| agrees.then_some(result)).collect();
    println!("C-Pack-IPAs, {} of {total} submissions\n  the course's verdict: {}", all.len(), share(&all));
    println!("  where plain gcc gives it too: {}\n", share(&comparable));
}
