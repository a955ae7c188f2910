//! Renders a finished report. Each format is one file, and returns what it wrote.

pub mod class;
mod classroom50;
mod feedback;
mod github;
mod gradescope;
mod html;
mod junit;
mod markdown;
mod picture;
mod stress;
mod terminal;
mod text;
pub mod values;
pub mod verification;

use std::path::Path;
use std::str::FromStr;
use std::time::SystemTime;

pub use github::without_workflow_commands;

use crate::model::report::Report;
use crate::model::stress::StressReport;
use crate::model::text::suggest;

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

/// Each format's name, and the extension that chooses it, if any does.
const FORMATS: [(Format, &str, Option<&str>); 8] = [
    (Format::Text, "text", Some("txt")),
    (Format::Json, "json", Some("json")),
    (Format::Html, "html", Some("html")),
    (Format::Junit, "junit", Some("xml")),
    (Format::Markdown, "markdown", Some("md")),
    (Format::Github, "github", None),
    (Format::Gradescope, "gradescope", None),
    (Format::Classroom50, "classroom50", None),
];

impl Format {
    pub fn for_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        FORMATS
            .iter()
            .find(|(.., own)| own.is_some_and(|own| extension.eq_ignore_ascii_case(own)))
            .map(|(format, ..)| *format)
    }

    /// Whether a service shows this format to the student, so that it is always redacted.
    pub fn is_for_students(self) -> bool {
        matches!(self, Self::Github | Self::Gradescope | Self::Classroom50)
    }

    /// Text comes with its colours, for the writer to strip.
    pub fn render(self, report: &Report) -> String {
        let redacted = self.is_for_students().then(|| report.clone().redacted());
        let report = redacted.as_ref().unwrap_or(report);
        match self {
            Self::Junit => junit::render(report),
            Self::Markdown => markdown::render(report),
            Self::Github => github::render(report),
            Self::Gradescope => gradescope::render(report),
            Self::Classroom50 => classroom50::render(report, |name| std::env::var(name).ok(), SystemTime::now()),
            Self::Text => text::render(report),
            Self::Html => html::render(report),
            Self::Json => format!("{:#}\n", serde_json::json!(report)),
        }
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = FORMATS.iter().find(|(_, own, _)| *own == name).map(|(format, ..)| *format);
        found.ok_or_else(|| format!("unknown format `{name}`; {}", suggest(name, FORMATS.map(|(_, name, _)| name))))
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

impl FromStr for StressFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let formats = [("text", Self::Text), ("json", Self::Json), ("html", Self::Html)];
        let found = formats.iter().find(|(own, _)| *own == name).map(|(_, format)| *format);
        found.ok_or_else(|| format!("stress has no format `{name}`; {}", suggest(name, formats.map(|(name, _)| name))))
    }
}
