//! Each known submission to card matching gets the verdict that it is filed under, on the whole suite.

use libtest_mimic::Trial;

use crate::support::{Folder, assert_verdict, known, trial};

const TOOLS: [(&str, &str); 5] =
    [("java", "javac"), ("py", "python3"), ("cpp", "g++"), ("js", "node"), ("rs", "rustc")];
const VERDICTS: [(&str, &str); 4] =
    [("accepted", "AC"), ("wrong_answer", "WA"), ("time_limit_exceeded", "TLE"), ("run_time_error", "RE")];

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for (folder, verdict) in VERDICTS {
        for file in std::fs::read_dir(known(folder)).unwrap().map(|entry| entry.unwrap().path()) {
            // The other languages' own tests cover their solutions.
            let Some((_, tool)) = TOOLS.iter().find(|(extension, _)| file.extension().unwrap() == *extension) else {
                continue;
            };
            let name = format!("known_submissions::{folder}/{}", file.file_name().unwrap().display());
            trials.push(trial(name, &[tool], move || {
                let sooner: &[&str] = if verdict == "TLE" { &["--time-limit", "200ms"] } else { &[] };
                let report = Folder::new().grade(&[&[file.to_str().unwrap()], sooner].concat());
                assert_verdict(&report, verdict);
                assert_eq!(report["score"] == 100, verdict == "AC");
                assert_eq!(report["max_score"], 100);
            }));
        }
    }
    trials
}
