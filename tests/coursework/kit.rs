use serde_json::Value as Json;

use crate::support::Folder;

/// A workspace whose one problem has these settings and files, and no cases.
pub fn problem(settings: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("problems/p/problem.yaml", &format!("format: 1\ntitle: Test\n{settings}\n"))]);
    files.iter().for_each(|(name, text)| drop(folder.write(&format!("problems/p/{name}"), text)));
    folder
}

/// Makes `work` a folder of just these files, and grades it.
pub fn hand_in(folder: &Folder, files: &[(&str, &str)]) -> Json {
    let _ = std::fs::remove_dir_all(folder.path("work"));
    files.iter().for_each(|(name, text)| drop(folder.write(&format!("work/{name}"), text)));
    folder.grade(&["work"])
}

/// Each case as in "name=AC".
pub fn results(report: &Json) -> String {
    let cases = report["cases"].as_array().unwrap().iter();
    Vec::from_iter(cases.map(|it| format!("{}={}", it["name"].as_str().unwrap(), it["verdict"].as_str().unwrap())))
        .join(" ")
}

/// The message and the log of the case whose name ends so.
pub fn told(report: &Json, name: &str) -> String {
    let case =
        report["cases"].as_array().unwrap().iter().find(|it| it["name"].as_str().unwrap().ends_with(name)).unwrap();
    format!("{}\n{}", case["message"].as_str().unwrap(), case["log"].as_str().unwrap_or_default())
}

#[track_caller]
pub fn assert_has(text: &str, pieces: &[&str]) {
    pieces.iter().for_each(|piece| assert!(text.contains(piece), "no {piece:?} in:\n{text}"));
}

/// All that a student is shown of `work`, in every format that is for students.
pub fn shown_to_student(folder: &Folder) -> String {
    let shown = |flags: &[&str]| {
        let finished = folder.judge(&[&["run", "work"], flags].concat());
        assert!(finished.stdout.len() > 100, "{}", finished.stderr);
        finished.stdout + &finished.stderr
    };
    let formats = ["text", "json", "html", "markdown", "junit", "gradescope"];
    formats.map(|format| shown(&["--redact", "--full-log", "--format", format])).concat()
}
