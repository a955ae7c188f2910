//! Renders a finished report. Each format is one file, and returns what it wrote.

pub mod assignment;
pub mod class;
mod classroom50;
mod feedback;
mod formats;
mod github;
mod gradescope;
mod html;
mod junit;
mod markdown;
mod one_input;
mod picture;
pub mod statement;
mod stress;
mod suite;
mod terminal;
mod text;
pub mod values;
pub mod verification;

pub use formats::Formats;
pub use github::{step_summary, without_workflow_commands};
pub use gradescope::ungraded as gradescope_ungraded;
pub use one_input::render_one_input;
pub use suite::render_suite;

use crate::model::report::Report;
use crate::model::stress::StressReport;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Html,
    Junit,
    Markdown,
    Github,
    Gradescope,
    Classroom50,
}

impl Formats for Format {
    const UNKNOWN: &str = "unknown format";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Text, "text", "txt"),
        (Self::Json, "json", "json"),
        (Self::Html, "html", "html"),
        (Self::Junit, "junit", "xml"),
        (Self::Markdown, "markdown", "md"),
        (Self::Github, "github", ""),
        (Self::Gradescope, "gradescope", ""),
        (Self::Classroom50, "classroom50", ""),
    ];
}

impl Format {
    /// Whether a service shows this format to the student, so that it is always redacted.
    pub fn is_for_students(self) -> bool {
        matches!(self, Self::Github | Self::Gradescope | Self::Classroom50)
    }

    /// Text comes with its colours, for the writer to strip.
    pub fn render(self, report: &Report) -> String {
        let for_students = || report.clone().redacted();
        match self {
            Self::Junit => junit::render(report),
            Self::Markdown => markdown::render(report),
            Self::Github => github::render(&for_students()),
            Self::Gradescope => gradescope::render(&for_students()),
            Self::Classroom50 => classroom50::render(&for_students()),
            Self::Text => text::render(report),
            Self::Html => html::render(report),
            Self::Json => format!("{:#}\n", serde_json::json!(report)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StressFormat {
    Text,
    Json,
    Html,
}

impl StressFormat {
    pub fn render(self, report: &StressReport) -> String {
        match self {
            Self::Text => stress::render(report),
            Self::Json => format!("{:#}\n", serde_json::json!(report)),
            Self::Html => html::render_stress(report),
        }
    }
}

impl Formats for StressFormat {
    const UNKNOWN: &str = "stress has no format";
    const ALL: &[(Self, &str, &str)] =
        &[(Self::Text, "text", "txt"), (Self::Json, "json", "json"), (Self::Html, "html", "html")];
}
