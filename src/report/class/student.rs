//! One student's page: for that student, or for staff.

use std::sync::LazyLock;

use serde_json::{Value as Json, json};

use crate::model::Redacted;
use crate::model::class::{Header, Student};
use crate::model::report::SourceFile;
use crate::report::html::{self, Pages, view};

static PAGES: LazyLock<Pages> = LazyLock::new(|| {
    let own = [("student.html", include_str!("student.html.jinja")), ("student.css", include_str!("student.css"))];
    Pages::new(&own, html::SCRIPT)
});

/// Reads the graded files of these names.
pub type Sources<'a> = &'a dyn Fn(&[String]) -> Vec<SourceFile>;

/// The student's view: nothing of a hidden case, and nothing of anyone else.
pub fn feedback(student: &Redacted<Student>, header: &Header) -> String {
    page(student, header, None)
}

/// With the source and every failure.
pub fn for_staff(student: &Student, header: &Header, sources: Sources<'_>) -> String {
    page(student, header, Some(sources))
}

fn page(student: &Student, header: &Header, sources: Option<Sources<'_>>) -> String {
    let part = |title: &str, status, reason: &Option<String>, report: Option<_>, files: &[String]| {
        let mut run = report.map_or(Json::Null, view::of_run);
        if let Some(sources) = sources.filter(|_| report.is_some() && !files.is_empty()) {
            run["sources"] = view::sources(&sources(files));
        }
        json!({"title": title, "status": status, "reason": reason, "run": run})
    };
    let problems = student.problems.iter().zip(&header.rules.problems);
    let mut parts: Vec<_> = problems
        .map(|(it, own)| part(&own.problem.title, it.status, &it.reason, it.report.as_ref(), &it.files))
        .collect();
    let is_assignment = !parts.is_empty();
    if !is_assignment {
        parts.push(part("", student.status, &student.reason, student.report.as_ref(), &student.files));
    }
    let tone = match (student.score, &parts[0]["run"]["verdict"]["tone"]) {
        (_, Json::String(tone)) if !is_assignment => tone,
        (Some(score), _) if score >= header.max_score => "good",
        (Some(_), _) => "bad",
        (None, _) => "over",
    };
    let steps = student.arithmetic(header);
    let view = json!({
        "problem": header.problem,
        "sandbox": header.sandbox.level,
        "title": header.problem.title,
        "student": {"id": student.id, "name": student.name, "team": student.team, "source": student.source},
        "is_for_staff": sources.is_some(),
        "is_assignment": is_assignment,
        "tone": tone,
        "score": student.score.map(|score| score.to_string()),
        "max_score": header.max_score.to_string(),
        "percent": view::share(student.score, header.max_score),
        "comment": student.adjustment.as_ref().and_then(|it| it.comment.as_ref()),
        "withheld": student.withheld.as_ref().filter(|_| sources.is_some()),
        "arithmetic": steps.iter().map(|step| json!({"label": step.label, "amount": step.amount})).collect::<Json>(),
        "history": student.history(),
        "parts": parts,
    });
    PAGES.render("student.html", view)
}
