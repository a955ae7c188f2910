//! Renders a finished report. Each format is one file, and returns what it wrote.

mod html;
mod picture;
mod stress;
mod text;
mod values;

use std::path::Path;
use std::str::FromStr;

use crate::model::report::Report;
use crate::model::stress::StressReport;
use crate::model::text::suggest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Html,
}

/// Each format's name, and the extension that chooses it.
const FORMATS: [(Format, &str, &str); 3] =
    [(Format::Text, "text", "txt"), (Format::Json, "json", "json"), (Format::Html, "html", "html")];

impl Format {
    pub fn for_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        FORMATS.iter().find(|(.., own)| extension.eq_ignore_ascii_case(own)).map(|(format, ..)| *format)
    }

    /// Text comes with its colours, for the writer to strip.
    pub fn render(self, report: &Report) -> String {
        match self {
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
