//! One student's work on a whole assignment, in the formats of a run: each problem's report, and then the total.

use super::class::feedback as page;
use super::feedback::{self, Part};
use super::terminal::{BOLD, YELLOW, paint, title};
use super::{Format, classroom50, github, gradescope, junit, markdown, text};
use crate::model::class::{Header, Student};

/// Text comes with its colours, for the writer to strip.
pub fn render(format: Format, student: &Student, header: &Header) -> String {
    let students_view = || student.clone().redacted();
    match format {
        Format::Text => text(student, header),
        Format::Json => {
            let mut document = serde_json::json!(header);
            document["students"] = serde_json::json!([student]);
            format!("{document:#}\n")
        }
        Format::Html => page(&students_view(), header),
        Format::Junit => junit::render_assignment(student, header),
        Format::Markdown => markdown::render_assignment(student, header),
        Format::Github => github::render_assignment(&students_view(), header),
        Format::Gradescope => gradescope::render_assignment(&students_view(), header),
        Format::Classroom50 => classroom50::render_assignment(&students_view(), header),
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
