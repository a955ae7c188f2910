//! Says what the sandbox or a limit refused, when that is the likely cause of a crash.

use crate::model::text::quote;
use crate::model::{Limits, SandboxLevel};
use crate::sandbox::Execution;

/// How runtimes word an error, in lower case.
const REFUSED_CALL: [&str; 9] = [
    "not permitted",
    "permission",
    "eperm",
    "resolution",
    "unknownhost",
    "eai_again",
    "getaddrinfo",
    "socket",
    "denied",
];
const REFUSED_FILE: [&str; 8] = [
    "permission denied",
    "permissiondenied",
    "accessdenied",
    "eacces",
    "read-only file system",
    "readonlyfilesystem",
    "erofs",
    "is denied",
];
/// In a private root a forbidden file does not exist at all.
const ABSENT_FILE: [&str; 5] = ["no such file", "nosuchfile", "enoent", "could not find a part", "could not find file"];
const NO_MORE_TASKS: [&str; 4] =
    ["resource temporarily unavailable", "can't start new thread", "unable to create native thread", "cannot fork"];

pub fn explain(execution: &Execution, limits: &Limits) -> Option<String> {
    let stderr = String::from_utf8_lossy(&execution.stderr);
    let line_with = |signs: &[&str]| {
        stderr.lines().rev().find(|line| {
            let line = line.to_lowercase();
            signs.iter().any(|sign| line.contains(sign))
        })
    };
    let is_silent = stderr.lines().all(|line| line.is_empty() || line.starts_with("judge-frame"));
    // Runtimes probe the network and carry on, so a denial explains only a crash that tells no other story.
    let denied_call = execution.denial.filter(|_| is_silent || line_with(&REFUSED_CALL).is_some());
    let is_guarded = execution.level != SandboxLevel::None;
    let refused_file = line_with(&REFUSED_FILE).filter(|_| is_guarded);
    let hidden_file = line_with(&ABSENT_FILE).filter(|_| execution.level == SandboxLevel::Full);
    let outside = "a submission may read its own files and write only its scratch folder";

    if line_with(&["too many open files", "emfile"]).is_some() {
        Some(format!("it reached the limit of {} open files", limits.open_files))
    } else if line_with(&NO_MORE_TASKS).is_some() {
        Some(format!("it reached the limit of {} processes and threads", limits.tasks))
    } else if line_with(&["file too large", "no space left", "efbig", "enospc"]).is_some() {
        Some(format!("it reached the disk limit of {}", limits.disk))
    } else if let Some(path) = refused_file.or(hidden_file).and_then(path_outside_scratch) {
        Some(format!("the sandbox denied access to {}: {outside}", quote(path)))
    } else if let Some(denial) = denied_call {
        Some(format!("the sandbox denied {denial}"))
    } else if let Some(path) = line_with(&["not permitted"]).filter(|_| is_guarded).and_then(path_outside_scratch) {
        Some(format!("the sandbox denied a change to {}: {outside}", quote(path)))
    } else {
        refused_file.map(|_| format!("the sandbox denied access to a file: {outside}"))
    }
}

fn path_outside_scratch(line: &str) -> Option<&str> {
    let words = line.split(|c: char| c.is_whitespace() || "'\"`(),".contains(c)).map(|word| word.trim_end_matches(':'));
    // A line may start with the script that is speaking, which is not the file it wanted.
    let path =
        words.rev().find(|word| (word.starts_with('/') || word.starts_with("../")) && !word.contains("/files/src/"));
    path.filter(|path| !path.starts_with("/judge-scratch"))
}
