//! Renders a class's results. The JSON form is too large to hold, so the class's store writes that one.

mod analysis;
mod gradebook;
mod index;
mod student;
mod summary;

pub use gradebook::{dolos, warnings};
pub use student::{feedback, for_staff};

use super::formats::Formats;
use crate::model::class::Class;
use crate::model::gradebook::Service;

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
    Blackboard,
}

impl Formats for ClassFormat {
    const UNKNOWN: &str = "a class has no format";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Text, "text", "txt"),
        (Self::Json, "json", "json"),
        (Self::Html, "html", "html"),
        (Self::Markdown, "markdown", "md"),
        (Self::Junit, "junit", "xml"),
        (Self::Csv, "csv", "csv"),
        (Self::Canvas, "canvas", ""),
        (Self::Moodle, "moodle", ""),
        (Self::Blackboard, "blackboard", ""),
    ];
}

impl ClassFormat {
    /// `None` for JSON. The page links to the staff's pages only if it `has_pages` beside it.
    pub fn render(self, class: &Class, has_pages: bool) -> Option<String> {
        Some(match self {
            Self::Json => return None,
            Self::Text => summary::text(class),
            Self::Markdown => summary::markdown(class),
            Self::Junit => summary::junit(class),
            Self::Html => index::render(class, has_pages),
            Self::Csv => gradebook::plain(class),
            Self::Canvas => gradebook::for_service(Service::Canvas, class),
            Self::Moodle => gradebook::for_service(Service::Moodle, class),
            Self::Blackboard => gradebook::for_service(Service::Blackboard, class),
        })
    }
}
