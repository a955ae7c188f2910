//! Gradebooks. A student without a grade has a blank cell, and no cell can be taken for a formula.

use std::collections::{BTreeMap, BTreeSet};

use super::analysis::{one_line, outcome, problems};
use crate::model::Score;
use crate::model::class::{Class, MOODLE_PARTICIPANT, Row, Status, Student};
use crate::model::gradebook::{Service, Sheet, SheetRow};
use crate::model::text::{joined, printable};

/// Where a spreadsheet splits at semicolons, a cell can also begin after one.
fn inert(text: &str) -> String {
    let guard = |piece: &str| {
        let start = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{piece}") } else { piece.to_owned() }
    };
    text.split(';').map(guard).collect::<Vec<_>>().join(";")
}

fn write(rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.for_each(|row| writer.write_record(row).expect("memory takes every write"));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn table(rows: impl Iterator<Item = Vec<String>>) -> String {
    write(rows.map(|row| row.iter().map(|cell| inert(&one_line(cell))).collect()))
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

fn out_of(class: &Class) -> Score {
    class.header.gradebook.out_of.unwrap_or(class.header.max_score)
}

/// A score on a scale of `out_of`. What is short of full marks stays short of them.
fn scaled(score: Score, class: &Class, out_of: Score) -> Score {
    let full = class.header.max_score;
    if full == out_of || full == Score::default() {
        return score;
    }
    let scaled = Score::from(score.as_f64() * out_of.as_f64() / full.as_f64());
    if score < full { scaled.min((out_of.as_f64() - 0.01).into()) } else { scaled }
}

/// What goes to a service: nothing, unless it is certain whose row it is.
fn grade(student: &Student, class: &Class, out_of: Score) -> Option<Score> {
    student.score.filter(|_| student.withheld.is_none()).map(|score| scaled(score, class, out_of))
}

fn comment(student: &Student) -> Option<&str> {
    student.adjustment.as_ref()?.comment.as_deref()
}

/// For the student to read beside the grade.
fn feedback(row: &Row, class: &Class) -> String {
    let steps = row.student.arithmetic(&class.header);
    let steps = joined(steps.iter().map(|step| format!("{}: {}", step.label, step.amount)), ". ");
    let parts = [row.marks.as_ref().map(|_| outcome(row)), Some(steps), comment(&row.student).map(Into::into)];
    joined(parts.into_iter().flatten().filter(|part| !part.is_empty()), ". ")
}

pub fn plain(class: &Class) -> String {
    let mut header =
        cells(["id", "name", "email", "status", "score", "max_score", "verdict", "language", "commit", "reason"]);
    header.extend(class.groups.iter().map(|group| format!("group {group}")));
    header.extend(class.problems.iter().map(|problem| format!("problem {}", problem.header.problem.id)));
    let students = || class.rows.values().map(|row| &row.student);
    type Column = (&'static str, fn(&Student) -> Option<String>);
    let occasional: [Column; 5] = [
        ("late_days", |it| it.late_days.map(|days| days.to_string())),
        ("late_penalty", |it| it.late_penalty.map(|points| points.to_string())),
        // In words, since a spreadsheet takes a sign for the start of a formula.
        ("adjustment", |it| {
            let points = it.adjustment.as_ref()?.points?;
            Some(format!("{} {}", if points < 0.0 { "minus" } else { "plus" }, points.abs()))
        }),
        ("comment", |it| comment(it).map(Into::into)),
        ("withheld", |it| it.withheld.clone()),
    ];
    let occasional: Vec<_> = occasional.iter().filter(|(_, of)| students().any(|it| of(it).is_some())).collect();
    header.extend(occasional.iter().map(|(name, _)| (*name).to_owned()));
    let extra: BTreeSet<_> = students().flat_map(|student| student.fields.keys()).collect();
    let label = |name: &&String| if header.contains(name) { format!("roster {name}") } else { (*name).clone() };
    let labels: Vec<_> = extra.iter().map(label).collect();
    let shown = |score: Option<Score>| points(score.map(|score| scaled(score, class, out_of(class))));
    let row = |Row { student, marks }: &Row| {
        let mut row = cells([
            &student.id,
            &student.name,
            &student.email,
            &student.status.to_string(),
            &shown(student.score),
            &out_of(class).to_string(),
            &marks.as_ref().map(|marks| marks.verdict.to_string()).unwrap_or_default(),
            marks.as_ref().map_or("", |marks| &marks.language),
            student.commit.as_deref().unwrap_or_default(),
            student.reason.as_deref().unwrap_or_default(),
        ]);
        row.extend((0..class.groups.len()).map(|group| shown(marks.as_ref().and_then(|it| *it.groups.get(group)?))));
        row.extend((0..class.problems.len()).map(|problem| {
            shown(student.problems.get(problem).filter(|it| it.status == Status::Graded).and_then(|it| it.points))
        }));
        row.extend(occasional.iter().map(|(_, of)| of(student).unwrap_or_default()));
        row.extend(extra.iter().map(|name| field(student, name).unwrap_or_default().to_owned()));
        row
    };
    table([[header.clone(), labels].concat()].into_iter().chain(class.rows.values().map(row)))
}

/// Moodle drops a grade that is above the maximum.
fn as_taken(grade: Score, sheet: &Sheet) -> Score {
    if sheet.service == Service::Moodle { grade.min(sheet.out_of) } else { grade }
}

/// The file that staff downloaded. A row with no grade to give stays as it was.
fn filled_in(sheet: &Sheet, class: &Class) -> String {
    let line = |SheetRow { student, cells }: &SheetRow| {
        // Moodle writes a lone dash for a time that it does not have.
        let kept = |cell: &String| if cell == "-" { cell.clone() } else { inert(&printable(cell)) };
        let mut cells: Vec<_> = cells.iter().map(kept).collect();
        let mut put = |column: usize, text: String| cells.get_mut(column).into_iter().for_each(|it| *it = text.clone());
        if let Some(row) = student.as_ref().and_then(|id| class.rows.get(id))
            && let Some(grade) = grade(&row.student, class, sheet.out_of)
        {
            let grade = as_taken(grade, sheet).to_string();
            put(sheet.grade_column, if sheet.has_decimal_comma { grade.replace('.', ",") } else { grade });
            sheet.feedback_column.into_iter().for_each(|column| put(column, inert(&one_line(&feedback(row, class)))));
        }
        cells
    };
    write(sheet.rows.iter().map(line))
}

fn certain(class: &Class) -> impl Iterator<Item = &Row> {
    class.rows.values().filter(|row| row.student.withheld.is_none())
}

fn canvas(class: &Class) -> String {
    let header = cells(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", &class.header.assignment]);
    let possible = cells(["Points Possible", "", "", "", "", &out_of(class).to_string()]);
    let services = &class.header.gradebook.services;
    let is_from_elsewhere = services.iter().any(|service| *service != Service::Canvas);
    let row = |Row { student, .. }: &Row| {
        let [user, login, section] = ["sis user id", "sis login id", "section"].map(|name| field(student, name));
        let numbers = ["id number", "sid", "student id", "student number"];
        let user = user.or_else(|| numbers.iter().find_map(|name| field(student, name)).filter(|it| *it == student.id));
        // Canvas tries its own id first, and any other number there could be another student's.
        let may_be_own = user.or(login).is_none() && !is_from_elsewhere;
        let id = field(student, "canvas id").or(may_be_own.then_some(student.id.as_str()));
        let is_login = id.or(user).is_none() && field(student, MOODLE_PARTICIPANT).is_none();
        let login = login.or(is_login.then_some(student.id.as_str()));
        let name = if student.name.is_empty() { &student.id } else { &student.name };
        id.or(user).or(login)?;
        let [id, user, login, section] = [id, user, login, section].map(Option::unwrap_or_default);
        Some(cells([name, id, user, login, section, &points(grade(student, class, out_of(class)))]))
    };
    table([header, possible].into_iter().chain(certain(class).filter_map(row)))
}

/// For a Moodle download, a grading worksheet in English; otherwise a file for the gradebook's import.
fn moodle(class: &Class) -> String {
    let is_worksheet = class.header.gradebook.services.contains(&Service::Moodle)
        || class.rows.values().any(|row| field(&row.student, MOODLE_PARTICIPANT).is_some());
    let header = match is_worksheet {
        true => cells(["Identifier", "Full name", "Last modified (grade)", "Grade", "Feedback comments"]),
        false => cells(["ID number", "Full name", "Email address", &class.header.assignment, "Feedback"]),
    };
    let row = |row: &Row| {
        let (student, grade) = (&row.student, grade(&row.student, class, out_of(class)));
        // Feedback without its grade would erase the grade that Moodle has.
        let feedback = grade.map(|_| feedback(row, class)).unwrap_or_default();
        let (id, email) = match is_worksheet {
            true => (format!("Participant {}", field(student, MOODLE_PARTICIPANT)?), ""),
            false => (field(student, "id number").unwrap_or(&student.id).to_owned(), student.email.as_str()),
        };
        Some(cells([&id, &student.name, email, &points(grade), &feedback]))
    };
    table([header].into_iter().chain(certain(class).filter_map(row)))
}

fn blackboard(class: &Class) -> String {
    let row = |Row { student, .. }: &Row| {
        cells([field(student, "username").unwrap_or(&student.id), &points(grade(student, class, out_of(class)))])
    };
    table([cells(["Username", &class.header.assignment])].into_iter().chain(certain(class).map(row)))
}

/// The file to upload: the service's own if staff gave it, and otherwise one laid out as the service reads them.
pub fn for_service(service: Service, class: &Class) -> String {
    match (class.header.gradebook.sheet(service), service) {
        (Some(sheet), _) => filled_in(sheet, class),
        (None, Service::Canvas) => canvas(class),
        (None, Service::Moodle) => moodle(class),
        (None, _) => blackboard(class),
    }
}

/// Whose grade does not reach a service as it is, and why.
pub fn warnings(class: &Class) -> Vec<String> {
    let mut reasons: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    let worksheet = class.header.gradebook.sheet(Service::Moodle);
    for Row { student, .. } in class.rows.values() {
        let reason = match (&student.withheld, worksheet) {
            (Some(_), _) if student.score.is_none() && student.source.is_empty() => continue,
            (Some(why), _) => format!("no grade is written for upload, as {why}"),
            (None, Some(sheet)) if student.score > Some(class.header.max_score) => {
                format!("Moodle takes no more than {}, so moodle.csv has that", sheet.out_of)
            }
            _ => continue,
        };
        reasons.entry(reason).or_default().push(&student.id);
    }
    reasons.into_iter().map(|(reason, ids)| format!("{}: {reason}", ids.join(", "))).collect()
}

/// The list of the graded files that Dolos reads. It leaves out the starter, and has a team's files once.
pub fn dolos(class: &Class) -> String {
    let mut rows = vec![cells(["filename", "id", "full_name", "labels"])];
    for problem in problems(class) {
        let mut seen = BTreeSet::new();
        for Row { student, .. } in problem.rows.values().filter(|row| row.student.fingerprint.is_some()) {
            let name = if student.name.is_empty() { &student.id } else { &student.name };
            let about = [&student.id, name, &problem.header.problem.id].map(|cell| inert(&one_line(cell)));
            let files = student.files.iter().filter(|file| seen.insert((&student.source, *file)));
            rows.extend(files.map(|file| [&[format!("work/{}/{file}", student.file_name())], &about[..]].concat()));
        }
    }
    write(rows.into_iter())
}
