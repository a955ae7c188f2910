//! The class's page, for staff.

use serde_json::{Value as Json, json};

use super::analysis::{
    Difficulty, distribution, hardest_cases, head_count, in_order, mean_and_median, outcome, problems, same_code,
    same_failures,
};
use crate::model::class::{Class, Row, Status, Student};
use crate::model::failure::Failure;
use crate::model::text::{count, joined};
use crate::model::{Score, Verdict};
use crate::report::html::{Pages, view::verdict};
use crate::report::values::{show, show_input};

const MISTAKES_SHOWN: usize = 20;
const HARDEST_SHOWN: usize = 10;
const CASES_NAMED: usize = 6;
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

fn example(failure: &Failure, class: &Class) -> Json {
    let given = |value: &Json, show: fn(&Json) -> String| if value.is_null() { String::new() } else { show(value) };
    let is_wrong = failure.verdict == Verdict::WrongAnswer;
    let lines = [
        ("Input", given(&failure.input, show_input)),
        ("Expected", given(&failure.expected, show)),
        ("Actual", given(if is_wrong { &failure.actual } else { &Json::Null }, show)),
        ("Error", joined([&failure.message, &failure.error].into_iter().filter(|it| !it.is_empty()), "\n")),
    ];
    let lines = lines.iter().filter(|(_, text)| !text.is_empty()).map(|(label, text)| json!([label, text.trim_end()]));
    json!({
        "student": failure.student,
        "case": failure.case.and_then(|case| class.cases.get(case)).map(|case| &case.name),
        "lines": lines.collect::<Json>(),
    })
}

fn middle(class: &Class) -> Json {
    json!(mean_and_median(class).map(|(mean, median)| [mean.to_string(), median.to_string()]))
}

fn text(score: Option<Score>) -> Option<String> {
    score.map(|score| score.to_string())
}

struct Index<'a> {
    class: &'a Class,
    has_pages: bool,
}

impl Index<'_> {
    fn person(&self, row: &Row) -> Json {
        // A problem's own row has less of the roster.
        let student = self.class.rows.get(&row.student.id).map_or(&row.student, |whole| &whole.student);
        let ids = ["sis user id", "sis login id", "username", "github username", "id number", "section"];
        let others = ids.iter().filter_map(|name| student.fields.get(*name)).chain(&student.team);
        json!({
            "id": student.id,
            "name": student.name,
            "page": self.has_pages.then(|| student.page_name()),
            "find": joined([&student.id, &student.name, &student.email].into_iter().chain(others), " "),
        })
    }

    fn people(&self, rows: &[&Row]) -> Json {
        rows.iter().map(|row| self.person(row)).collect()
    }

    fn mistake(&self, rows: &[&Row], class: &Class) -> Option<Json> {
        let marks = rows[0].marks.as_ref()?;
        let failures = marks.cases.iter().zip(&class.cases).filter(|(it, _)| it.is_failed_run());
        let named = failures.clone().take(CASES_NAMED);
        Some(json!({
            "students": self.people(rows),
            "failures": named.map(|(it, case)| json!({"name": case.name, "verdict": verdict(*it)})).collect::<Json>(),
            "more": failures.count().saturating_sub(CASES_NAMED),
            "example": marks.smallest_failure.as_ref().map(|failure| example(failure, class)),
        }))
    }

    fn problem(&self, class: &Class) -> Json {
        let line = |row: &Row| {
            let mark = |wanted: &Verdict| MARKS.iter().find(|(own, _)| own == wanted).map_or('S', |(_, mark)| *mark);
            let marks: String = row.marks.as_ref()?.cases.iter().map(mark).collect();
            Some(
                json!({"person": self.person(row), "score": text(row.student.score), "outcome": outcome(row), "marks": marks}),
            )
        };
        let graded: Vec<_> = in_order(class).into_iter().filter_map(line).collect();
        // The cases are ranked by how many failed them, so that is what the bars show.
        let hard = |it: &Difficulty| {
            let case = &class.cases[it.case];
            json!({
                "name": case.name, "hidden": case.hidden, "verdict": verdict(it.usual_verdict),
                "failed": it.failed, "tried": it.tried, "percent": it.failed * 100 / graded.len(),
                "example": case.examples.get(&it.usual_verdict).map(|failure| example(failure, class)),
            })
        };
        let skip = |((group, reason), students): (&(String, String), &usize)| json!({"group": group, "reason": reason, "students": count(*students, "student")});
        let same = |rows: &Vec<&Row>| json!({"students": self.people(rows), "outcome": outcome(rows[0])});
        let spans = class.cases.chunk_by(|a, b| a.group == b.group);
        json!({
            "title": class.header.problem.title,
            "max_score": class.header.max_score.to_string(),
            "head_count": head_count(class),
            "middle": middle(class),
            "hardest": hardest_cases(class).iter().take(HARDEST_SHOWN).map(hard).collect::<Json>(),
            "alike": same_failures(class).iter().take(MISTAKES_SHOWN).filter_map(|it| self.mistake(it, class)).collect::<Json>(),
            "same": same_code(class).iter().map(same).collect::<Json>(),
            "groups": spans.map(|it| json!({"name": it[0].group, "cases": it.len()})).collect::<Json>(),
            "cases": class.cases.iter().map(|case| case.name.as_str()).collect::<Json>(),
            "skips": class.skips.iter().map(skip).collect::<Json>(),
            "graded": graded,
        })
    }

    /// A line of an assignment's table. Each cell is a number, or the word that stands for none.
    fn total(&self, row: &Row) -> Json {
        let student = &row.student;
        let problems = student.problems.iter();
        let points = problems.map(|it| json!([text(it.points.filter(|_| it.status == Status::Graded)), it.status]));
        let added = student.adjustment.as_ref().and_then(|it| it.points).map(|points| format!("{points:+}"));
        let rest = [json!([student.late_days.filter(|days| *days > 0), ""]), json!([added, ""])];
        json!({"person": self.person(row), "score": text(student.score), "cells": points.chain(rest).collect::<Json>()})
    }

    /// The students of whom there is something to `say`.
    fn list(&self, id: &str, title: &str, say: impl Fn(&Row) -> Option<(Option<Status>, String)>) -> Json {
        let line =
            |row| say(row).map(|(status, text)| json!({"person": self.person(row), "status": status, "text": text}));
        json!({"id": id, "title": title, "rows": in_order(self.class).into_iter().filter_map(line).collect::<Json>()})
    }
}

/// It links to the staff's page of each student only if it `has_pages` beside it.
pub fn render(class: &Class, has_pages: bool) -> String {
    let (index, header) = (Index { class, has_pages }, &class.header);
    let is_assignment = !class.problems.is_empty();
    let notes = |Student { notes, .. }: &Student| (!notes.is_empty()).then(|| (None, notes.join(" ")));
    let lists = [
        index.list("ungraded", "Not graded", |row| {
            (row.student.status != Status::Graded).then(|| (Some(row.student.status), outcome(row)))
        }),
        index.list("withheld", "Left out of the upload", |row| Some((None, row.student.withheld.clone()?))),
        index.list("notes", "Worth a look", |row| notes(&row.student)),
    ];
    let columns = header.rules.problems.iter().map(|it| format!("{} ({})", it.problem.title, it.points));
    let view = json!({
        "problem": header.problem,
        "sandbox": header.sandbox.level,
        "assignment": header.assignment,
        "is_assignment": is_assignment,
        "before": header.settings.get("before"),
        "due": header.rules.due,
        "max_score": header.max_score.to_string(),
        "head_count": head_count(class),
        "middle": middle(class),
        "bins": bins(class),
        "legend": MARKS.iter().map(|(it, mark)| json!({"mark": mark, "words": it.in_words()})).collect::<Json>(),
        "lists": lists,
        "columns": columns.chain(["Days late".into(), "By staff".into()]).collect::<Json>(),
        "totals": in_order(class).into_iter().filter(|_| is_assignment).map(|row| index.total(row)).collect::<Json>(),
        "problems": problems(class).iter().map(|problem| index.problem(problem)).collect::<Json>(),
    });
    let templates = [("index.html", include_str!("index.html.jinja")), ("index.css", include_str!("index.css"))];
    Pages::new(&templates, include_str!("index.js")).render("index.html", view)
}
