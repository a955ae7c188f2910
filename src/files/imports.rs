//! Finds the names that a source file imports or includes, in any language.

use std::sync::LazyLock;

use regex::{Match, Regex};

/// The lines that import something. They may lie in a comment.
pub fn lines(source: &str) -> impl Iterator<Item = Match<'_>> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        let statement = r"^[ \t]*(#[ \t]*include|import|from|(pub )?mod|include)\b.*";
        Regex::new(&format!(r#"(?m){statement}|\brequire(_relative|_once)?\b.*["'].*"#)).expect("valid")
    });
    LINE.find_iter(source)
}

/// The words of such a line. A file's name keeps its extension, and a module's path keeps its dots.
pub fn words(line: Match<'_>) -> impl Iterator<Item = &str> {
    line.as_str().split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-' | '.'))
}
