//! Finds a format by its name, or by a file's extension.

use std::path::Path;

use crate::model::text::suggest;

pub trait Formats: Copy + 'static {
    /// Each format, its name, and the extension that chooses it, or `""` if none does.
    const ALL: &[(Self, &str, &str)];
    /// Starts the message about a name that is not among them.
    const UNKNOWN: &str;

    fn named(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|(_, own, _)| *own == name).map(|(format, ..)| *format);
        found.ok_or_else(|| format!("{} `{name}`; {}", Self::UNKNOWN, suggest(name, Self::ALL.iter().map(|it| it.1))))
    }

    fn for_path(path: &Path) -> Option<Self> {
        let extension = crate::files::extension(path);
        Self::ALL.iter().find(|(.., own)| !own.is_empty() && *own == extension).map(|(format, ..)| *format)
    }
}
