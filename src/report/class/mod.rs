//! Renders a class's results. The JSON form is too large to hold, so the class's store writes that one.

mod analysis;
mod gradebook;
mod pages;
mod summary;

use std::path::Path;
use std::str::FromStr;

pub use pages::feedback;

use crate::model::class::Class;
use crate::model::text::suggest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassFormat {
    Text,
    Json,
    Html,
    Markdown,
    Junit,
    Csv,
    Canvas,
    Moodle,
}

/// Each format's name, and the extension that chooses it.
const FORMATS: [(ClassFormat, &str, Option<&str>); 8] = [
    (ClassFormat::Text, "text", Some("txt")),
    (ClassFormat::Json, "json", Some("json")),
    (ClassFormat::Html, "html", Some("html")),
    (ClassFormat::Markdown, "markdown", Some("md")),
    (ClassFormat::Junit, "junit", Some("xml")),
    (ClassFormat::Csv, "csv", Some("csv")),
    (ClassFormat::Canvas, "canvas", None),
    (ClassFormat::Moodle, "moodle", None),
];

impl ClassFormat {
    pub fn for_path(path: &Path) -> Option<Self> {
        let extension = crate::files::extension(path);
        FORMATS.iter().find(|(.., own)| *own == Some(&extension)).map(|(format, ..)| *format)
    }

    /// `None` for JSON. The page links to feedback pages only if it `has_pages` beside it.
    pub fn render(self, class: &Class, has_pages: bool) -> Option<String> {
        Some(match self {
            Self::Json => return None,
            Self::Text => summary::text(class),
            Self::Markdown => summary::markdown(class),
            Self::Junit => summary::junit(class),
            Self::Html => pages::index(class, has_pages),
            Self::Csv => gradebook::plain(class),
            Self::Canvas => gradebook::canvas(class),
            Self::Moodle => gradebook::moodle(class),
        })
    }
}

impl FromStr for ClassFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = FORMATS.iter().find(|(_, own, _)| *own == name).map(|(format, ..)| *format);
        found.ok_or_else(|| {
            format!("a class has no format `{name}`; {}", suggest(name, FORMATS.map(|(_, name, _)| name)))
        })
    }
}
