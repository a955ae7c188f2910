//! One student's work on a whole assignment, in the formats of a run: each problem's report, and then the total.

use super::feedback::{self, Part};
use super::terminal::{BOLD, YELLOW, paint, title};
use super::{Format, class, classroom50, github, gradescope, junit, markdown, text};
use crate::model::class::{Header, Student};

/// Text comes with its colours, for the writer to strip. If it `redacts`, every format gets the student's view.
pub fn render(format: Format, student: &Student, header: &Header, redacts: bool) -> String {
    let students_view = student.clone().redacted();
    let student = if redacts { &students_view } else { student };
    match format {
        Format::Text => text(student, header),
        Format::Json => {
            let mut document = serde_json::json!(header);
            document["students"] = serde_json::json!([student]);
            format!("{document:#}\n")
        }
        Format::Html if redacts => class::feedback(&students_view, header),
        // A run's reports still hold their sources.
        Format::Html => class::for_staff(student, header, &|_| Vec::new()),
        Format::Junit => junit::render_assignment(student, header),
        Format::Markdown => markdown::render_assignment(student, header),
        Format::Github => github::render_assignment(&students_view, header),
        Format::Gradescope => gradescope::render_assignment(&students_view, header),
        Format::Classroom50 => classroom50::render_assignment(&students_view, header),
    }
}

fn text(student: &Student, header: &Header) -> String {
    let section = |part: Part<'_>| match part.report() {
        Some(report) => text::render(report),
        None => format!("{}\n\n{}\n", title(&part.assigned.problem), paint(YELLOW, part.absence())),
    };
    let sections: Vec<_> = Part::all(student, header).map(section).collect();
    format!(
        "{}\n\n{}\n{}",
        sections.join("\n\n"),
        paint(BOLD, &header.assignment),
        feedback::arithmetic(student, header)
    )
}
