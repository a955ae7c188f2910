//! A GitHub Actions log: the text report with commands turned off, then annotations.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use regex::Regex;

use super::feedback::{self, Part};
use super::markdown;
use crate::model::class::{Header, Student};
use crate::model::report::{CaseReport, Report};
use crate::model::text::{joined, printable};
use crate::model::{Redacted, Verdict};

/// GitHub shows no more of one level for a step.
const MOST_ANNOTATIONS: usize = 10;

/// For a log that cannot be fenced. The runner obeys `::` at the start of a line, and `##[` anywhere.
pub fn without_workflow_commands(text: &str) -> String {
    let defuse =
        |line: &str| if line.trim_start().starts_with("::") { line.replacen("::", "\\::", 1) } else { line.into() };
    text.split_inclusive('\n').map(defuse).collect::<String>().replace("##[", "##\\[")
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// The submitted file and line that a compiler's log or a stack trace blames.
fn blamed(report: &Report, log: &str) -> Option<(String, u32)> {
    let submission = &report.submission;
    let own_name = Path::new(&submission.path).file_name().and_then(|name| name.to_str());
    let mut names: Vec<&str> = submission.sources.iter().map(|source| source.name.as_str()).collect();
    names.extend(submission.entry.as_deref().or(own_name));
    let names: Vec<_> = names.into_iter().map(regex::escape).collect();
    let place = Regex::new(&format!(r#"(?:^|[\s"(])({})(:|\(|", line )(\d+)"#, names.join("|"))).ok()?;
    let found: Vec<_> = log.lines().filter_map(|line| Some((line, place.captures(line)?))).collect();
    // A Python trace ends with the innermost frame. Others start with it, but a warning may come before an error.
    let innermost = found.iter().rfind(|(_, place)| place[2].starts_with('"'));
    let (_, place) = innermost.or(found.iter().find(|(line, _)| line.contains("error"))).or(found.first())?;
    Some((in_repository(report, &place[1]), place[3].parse().ok()?))
}

fn in_repository(report: &Report, name: &str) -> String {
    let path = Path::new(&report.submission.path);
    let is_lone_file = report.submission.entry.is_none() && path.ends_with(name);
    let file = if is_lone_file { path.to_owned() } else { path.join(name) };
    file.strip_prefix(".").unwrap_or(&file).display().to_string()
}

fn annotation(level: &str, place: Option<(String, u32)>, title: &str, message: &str) -> String {
    let place = place.map(|(file, line)| format!("file={},line={line},", property(&file))).unwrap_or_default();
    format!("::{level} {place}title={}::{}\n", property(title), data(&without_workflow_commands(message)))
}

/// Nothing in the text is obeyed as a command.
fn fenced(text: &str) -> String {
    // The keys of a RandomState come from the system's random source.
    let token = format!("judge-{:016x}{:016x}", RandomState::new().hash_one(0), RandomState::new().hash_one(1));
    format!("::stop-commands::{token}\n{text}::{token}::\n")
}

/// At most this many annotations, each with a title that starts with `prefix`.
fn errors(report: &Report, prefix: &str, most: usize) -> String {
    if let Some(obstacle) = feedback::obstacle(report) {
        let place = blamed(report, &obstacle).filter(|_| report.verdict == Verdict::CompileError);
        return annotation("error", place, &format!("{prefix}{}", report.verdict.in_words()), &obstacle);
    }
    let error = |case: &CaseReport| {
        let crash = case.detail.as_ref().filter(|_| case.verdict == Verdict::RuntimeError);
        let place = crash.and_then(|detail| blamed(report, &detail.log));
        let title = format!("{prefix}{}: {}", case.name, case.verdict.in_words());
        annotation("error", place, &title, &feedback::case(case))
    };
    feedback::failures(report).into_iter().take(most).map(error).collect()
}

pub fn render(report: &Redacted<Report>) -> String {
    fenced(&feedback::whole(report))
        + &errors(report, "", MOST_ANNOTATIONS)
        + &annotation("notice", None, &report.problem.title, &feedback::conclusion(report))
}

pub fn render_assignment(student: &Redacted<Student>, header: &Header) -> String {
    let each = (MOST_ANNOTATIONS / student.problems.len().max(1)).max(1);
    let errors = Part::all(student, header).map(|part| match part.report() {
        Some(report) => errors(report, &format!("{}: ", part.result.id), each),
        None => annotation("error", None, &part.result.id, &part.absence()),
    });
    let texts = Part::all(student, header).map(Part::text).chain([feedback::arithmetic(student, header)]);
    fenced(&joined(texts, "\n"))
        + &errors.collect::<String>()
        + &annotation("notice", None, &header.assignment, &feedback::total(student, header))
}

/// What the run's page shows.
pub fn step_summary(report: &Redacted<Report>) -> String {
    markdown::render(report) + "\n"
}
