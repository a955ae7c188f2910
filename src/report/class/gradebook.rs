//! Gradebooks. A student without a grade has a blank cell, and no cell can be taken for a formula.

use std::collections::BTreeSet;

use super::analysis::{one_line, outcome};
use crate::model::Score;
use crate::model::class::{Class, MOODLE_PARTICIPANT, Row, Student};

/// Where a spreadsheet splits at semicolons, a cell can also begin after one.
fn inert(text: &str) -> String {
    let guard = |piece: &str| {
        let is_formula = piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{piece}") } else { piece.to_owned() }
    };
    one_line(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}

fn table(rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| inert(cell))).expect("memory takes every write");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn cells<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(Into::into).into()
}

fn points(score: Option<Score>) -> String {
    score.map(|score| score.to_string()).unwrap_or_default()
}

fn field<'a>(student: &'a Student, name: &str) -> Option<&'a str> {
    student.fields.get(name).map(String::as_str)
}

pub fn plain(class: &Class) -> String {
    let mut header =
        cells(["id", "name", "email", "status", "score", "max_score", "verdict", "language", "commit", "reason"]);
    header.extend(class.groups.iter().map(|group| format!("group {group}")));
    let extra: BTreeSet<_> = class.rows.values().flat_map(|row| row.student.fields.keys()).collect();
    let label = |name: &&String| if header.contains(name) { format!("roster {name}") } else { (*name).clone() };
    let labels: Vec<_> = extra.iter().map(label).collect();
    let row = |Row { student, marks }: &Row| {
        let mut row = cells([
            &student.id,
            &student.name,
            &student.email,
            &student.status.to_string(),
            &points(student.score),
            &class.header.max_score.to_string(),
            &marks.as_ref().map(|marks| marks.verdict.to_string()).unwrap_or_default(),
            marks.as_ref().map_or("", |marks| &marks.language),
            student.commit.as_deref().unwrap_or_default(),
            student.reason.as_deref().unwrap_or_default(),
        ]);
        row.extend((0..class.groups.len()).map(|group| points(marks.as_ref().and_then(|it| *it.groups.get(group)?))));
        row.extend(extra.iter().map(|name| field(student, name).unwrap_or_default().to_owned()));
        row
    };
    table([[header.clone(), labels].concat()].into_iter().chain(class.rows.values().map(row)))
}

pub fn canvas(class: &Class) -> String {
    let header = cells(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", &class.header.assignment]);
    let possible = cells(["Points Possible", "", "", "", "", &class.header.max_score.to_string()]);
    let row = |Row { student, .. }: &Row| {
        let [user, login, section] = ["sis user id", "sis login id", "section"].map(|name| field(student, name));
        // Canvas tries its own id first, and a school's number there could be another student's.
        let id = field(student, "canvas id").unwrap_or(if user.or(login).is_some() { "" } else { &student.id });
        let name = if student.name.is_empty() { &student.id } else { &student.name };
        let [user, login, section] = [user, login, section].map(Option::unwrap_or_default);
        cells([name, id, user, login, section, &points(student.score)])
    };
    table([header, possible].into_iter().chain(class.rows.values().map(row)))
}

/// For a Moodle download, the assignment's grading worksheet; otherwise a file for the gradebook's import.
pub fn moodle(class: &Class) -> String {
    let is_worksheet = class.rows.values().any(|row| field(&row.student, MOODLE_PARTICIPANT).is_some());
    let header = match is_worksheet {
        true => cells(["Identifier", "Full name", "Last modified (grade)", "Grade", "Feedback comments"]),
        false => cells(["ID number", "Full name", "Email address", &class.header.assignment, "Feedback"]),
    };
    let row = |row: &Row| {
        let student = &row.student;
        // Feedback without its grade would erase the grade that Moodle has.
        let feedback = row.marks.as_ref().map(|_| outcome(row)).unwrap_or_default();
        let id =
            field(student, MOODLE_PARTICIPANT).map_or_else(|| student.id.clone(), |id| format!("Participant {id}"));
        cells([&id, &student.name, if is_worksheet { "" } else { &student.email }, &points(student.score), &feedback])
    };
    table([header].into_iter().chain(class.rows.values().map(row)))
}
