//! The instructor's page, and each student's.

use serde_json::{Value as Json, json};

use super::analysis::{Difficulty, distribution, hardest_cases, head_count, mean_and_median, outcome, same_failures};
use crate::model::class::{Class, Header, Row, Student};
use crate::model::{Redacted, Score, Verdict};
use crate::report::html::{self, view::verdict};

const HARDEST_SHOWN: usize = 10;
const CASES_NAMED: usize = 8;
/// The letter that stands for each verdict in the grid.
const MARKS: [(Verdict, char); 8] = [
    (Verdict::Accepted, 'A'),
    (Verdict::WrongAnswer, 'W'),
    (Verdict::RuntimeError, 'R'),
    (Verdict::CompileError, 'C'),
    (Verdict::TimeLimit, 'T'),
    (Verdict::MemoryLimit, 'M'),
    (Verdict::OutputLimit, 'O'),
    (Verdict::Skipped, 'S'),
];

/// The student's view: nothing of a hidden case, and nothing of anyone else.
pub fn feedback(student: &Redacted<Student>, header: &Header) -> String {
    if let Some(mut report) = student.report.clone() {
        let commit = student.commit.as_ref().map(|commit| format!(" at {commit:.12}")).unwrap_or_default();
        let owner = if student.source == student.id { String::new() } else { format!("{}: ", student.id) };
        report.submission.path = format!("{owner}{}{commit}", report.submission.path);
        return html::render(&report);
    }
    let view = json!({"problem": header.problem, "sandbox": header.sandbox.level, "student": **student});
    html::page_among(&[("ungraded.html", include_str!("ungraded.html.jinja"))], "ungraded.html", view)
}

fn bins(class: &Class) -> Json {
    let (bins, full) = (distribution(class), class.header.max_score.as_f64());
    let tallest = bins.iter().copied().max().unwrap_or(0).max(1);
    let edge = |tenths: usize| Score::from(full * tenths as f64 / 10.0).to_string();
    let bin = |(index, students): (usize, &usize)| {
        let range = if index == 10 {
            "full marks".into()
        } else {
            format!("from {} to under {}", edge(index), edge(index + 1))
        };
        json!({"from": edge(index), "range": range, "students": students, "percent": students * 100 / tallest})
    };
    bins.iter().enumerate().map(bin).collect()
}

pub fn index(class: &Class, has_pages: bool) -> String {
    let person = |row: &Row| {
        let student = &row.student;
        json!({"id": student.id, "name": student.name, "page": has_pages.then(|| student.page_name())})
    };
    let line = |row: &Row| {
        let mark = |wanted: &Verdict| MARKS.iter().find(|(own, _)| own == wanted).map_or('S', |(_, mark)| *mark);
        json!({
            "person": person(row),
            "status": row.student.status,
            "score": row.student.score.map(|score| score.to_string()),
            "outcome": outcome(row),
            "marks": row.marks.as_ref().map(|marks| marks.cases.iter().map(mark).collect::<String>()),
        })
    };
    let hard = |it: &Difficulty| {
        let case = &class.cases[it.case];
        json!({
            "name": case.name, "hidden": case.hidden, "verdict": verdict(it.usual_verdict),
            "failed": it.failed, "tried": it.tried, "percent": it.failed * 100 / it.tried,
        })
    };
    let alike = |(verdicts, rows): &(&[Verdict], Vec<&Row>)| {
        let failures = verdicts.iter().zip(&class.cases).filter(|(it, _)| it.is_failed_run());
        let named =
            failures.clone().take(CASES_NAMED).map(|(it, case)| json!({"name": case.name, "verdict": verdict(*it)}));
        json!({
            "students": rows.iter().copied().map(person).collect::<Json>(),
            "failures": named.collect::<Json>(),
            "more": failures.count().saturating_sub(CASES_NAMED),
        })
    };
    let spans =
        class.cases.chunk_by(|a, b| a.group == b.group).map(|it| json!({"name": it[0].group, "cases": it.len()}));
    let (graded, ungraded): (Vec<_>, Vec<_>) = class.rows.values().partition(|row| row.marks.is_some());
    let view = json!({
        "problem": class.header.problem,
        "sandbox": class.header.sandbox.level,
        "assignment": class.header.assignment,
        "before": class.header.settings.get("before"),
        "max_score": class.header.max_score.to_string(),
        "head_count": head_count(class),
        "middle": mean_and_median(class).map(|(mean, median)| [mean.to_string(), median.to_string()]),
        "bins": bins(class),
        "hardest": hardest_cases(class).iter().take(HARDEST_SHOWN).map(hard).collect::<Json>(),
        "alike": same_failures(class).iter().map(alike).collect::<Json>(),
        "groups": spans.collect::<Json>(),
        "cases": class.cases.iter().map(|case| case.name.as_str()).collect::<Json>(),
        "legend": MARKS.iter().map(|(it, mark)| json!({"mark": mark, "words": it.in_words()})).collect::<Json>(),
        "graded": graded.into_iter().map(line).collect::<Json>(),
        "ungraded": ungraded.into_iter().map(line).collect::<Json>(),
    });
    let templates = [("index.html", include_str!("index.html.jinja")), ("index.css", include_str!("index.css"))];
    html::page_among(&templates, "index.html", view)
}
