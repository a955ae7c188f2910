//! Grades a class into `out/`, and reads what came of it.

use std::io::{Cursor, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value as Json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::course::{PARTLY_RIGHT, RIGHT};
use crate::support::{Finished, Folder};

pub fn command(folder: &Folder, source: &str, flags: &[&str]) -> Command {
    let mut command = folder.command(&[&["grade", source, "--out", "out", "--format", "json"], flags].concat());
    command.env("GIT_CONFIG_GLOBAL", "/dev/null").env("no_proxy", "127.0.0.1");
    command
}

pub fn grade(folder: &Folder, source: &str, flags: &[&str]) -> Finished {
    Finished::of(&mut command(folder, source, flags))
}

pub fn students(class: &Json) -> &[Json] {
    class["students"].as_array().unwrap()
}

#[track_caller]
pub fn student(run: &Finished, id: &str) -> Json {
    students(&run.json()).iter().find(|student| student["id"] == id).expect("the student is listed").clone()
}

/// Each student's score, or the status in its place: "007=100 s2=missing".
pub fn marks(run: &Finished) -> String {
    let mark = |student: &Json| {
        let (id, status) = (student["id"].as_str().unwrap(), student["status"].as_str().unwrap());
        assert_eq!(status == "graded", student["score"].is_number(), "{student}");
        assert_eq!(status == "graded", student["reason"].is_null(), "{student}");
        if status == "graded" { format!("{id}={}", student["score"]) } else { format!("{id}={status}") }
    };
    students(&run.json()).iter().map(mark).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_reason(run: &Finished, id: &str, piece: &str) {
    let reason = student(run, id)["reason"].to_string();
    assert!(reason.contains(piece), "no {piece:?} in {reason}");
}

/// The paths below `top` of the files whose text holds `piece`.
pub fn files_holding(folder: &Folder, top: &str, piece: &str) -> Vec<String> {
    let files = walkdir::WalkDir::new(folder.path(top)).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = files.filter(|entry| entry.file_type().is_file());
    let holding = files.filter(|file| String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).contains(piece));
    holding.map(|file| file.path().strip_prefix(folder.path(top)).unwrap().display().to_string()).collect()
}

pub fn table(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(Into::into).collect()).collect()
}

#[track_caller]
pub fn wait_until(is_ready: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_ready() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Contents that start with `-> ` make a link.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut writer, options) = (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
    for (name, contents) in files {
        if let Some(target) = contents.strip_prefix(b"-> ") {
            writer.add_symlink(*name, String::from_utf8_lossy(target), options).unwrap();
        } else {
            writer.start_file(*name, options).unwrap();
            writer.write_all(contents).unwrap();
        }
    }
    writer.finish().unwrap().into_inner()
}

pub const GOOD: &[u8] = RIGHT.as_bytes();
pub const PARTIAL: &[u8] = PARTLY_RIGHT.as_bytes();
