//! Making other people's text safe and short enough to show.

use std::fmt::Write;
use std::sync::LazyLock;

use regex::Regex;

const LONGEST_NAME: usize = 200;

/// Whether a terminal would act on the character, hide it, or reorder the text around it.
fn is_hidden(character: char) -> bool {
    let invisible = matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    );
    invisible || (character.is_control() && !matches!(character, '\n' | '\t'))
}

/// Spells out control characters. Line feeds and tabs stay, and so do the joiners within a Persian or Indian word or
/// an emoji, which are part of its spelling.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let is_joiner = matches!(character, '\u{200c}' | '\u{200d}')
            && shown.ends_with(|before: char| !before.is_ascii() && !is_hidden(before));
        if is_hidden(character) && !is_joiner {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Bytes as text, with those that are not UTF-8 written as `\xNN`.
pub fn from_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// A short piece of text in quotes, with everything but the plain space made visible.
pub fn quote(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    let mut shown = String::from('"');
    for character in text.chars().take(MOST_CHARACTERS) {
        if is_hidden(character) || (character.is_whitespace() && character != ' ') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown.push('"');
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        shown.push_str("...");
    }
    shown
}

/// How much of a text was left out after its start.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LeftOut {
    /// Those after the line in which the cut falls.
    pub lines: u64,
    pub bytes: u64,
}

impl LeftOut {
    /// A text without the note that ends it, and what that note says.
    pub fn of(text: &str) -> (&str, Self) {
        static NOTE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"\.\.\. (\[([0-9]{1,15}) more lines?\] )?\[cut: ([0-9]{1,15}) more bytes\]"?\n?\z"#)
                .expect("valid")
        });
        let Some(note) = text.contains("[cut: ").then(|| NOTE.captures(text)).flatten() else {
            return (text, Self::default());
        };
        let number = |group| note.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or(0);
        (&text[..note.get_match().start()], Self { lines: number(2), bytes: number(3) })
    }

    pub fn after(self, kept: &str) -> String {
        let lines =
            if self.lines > 0 { format!("[{}] ", count(self.lines as usize, "more line")) } else { String::new() };
        if self.bytes > 0 { format!("{kept}... {lines}[cut: {} more bytes]", self.bytes) } else { kept.to_owned() }
    }
}

/// The first `most` bytes, and a note of what was left out. That counts what an earlier cut left out too.
pub fn cut(text: &str, most: usize) -> String {
    let (whole, earlier) = if text.len() > most { LeftOut::of(text) } else { (text, LeftOut::default()) };
    match (0..=most).rev().find(|&end| whole.is_char_boundary(end)) {
        Some(end) if end < whole.len() => {
            LeftOut { bytes: earlier.bytes + (whole.len() - end) as u64, ..earlier }.after(&whole[..end])
        }
        _ => text.to_owned(),
    }
}

/// A key or the like in backticks, however long it is.
pub fn name(text: &str) -> String {
    format!("`{}`", cut(text, LONGEST_NAME))
}

pub fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Advice for a name that is not one of `known`.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 40;
    let known: Vec<&str> = known.into_iter().collect();
    // A distance costs memory in proportion to both lengths.
    let typed = cut(typed, LONGEST_NAME).to_lowercase();
    let distance = |name: &&str| strsim::damerau_levenshtein(&typed, &name.to_lowercase());
    match known.iter().copied().min_by_key(distance) {
        Some(nearest) if distance(&nearest) <= (typed.len() / 3).min(3) => format!("did you mean `{nearest}`?"),
        Some(_) if known.len() > MOST_LISTED => format!("use one of: {}, ...", known[..MOST_LISTED].join(", ")),
        Some(_) => format!("use one of: {}", known.join(", ")),
        None => "remove it".to_owned(),
    }
}

/// The template engine, as all our templates are written for it: a line that holds only a tag leaves no trace.
pub fn templates<'a>() -> minijinja::Environment<'a> {
    let syntax = minijinja::syntax::SyntaxConfig::builder()
        .trim_blocks(true)
        .lstrip_blocks(true)
        .keep_trailing_newline(true)
        .build();
    let mut environment = minijinja::Environment::new();
    environment.set_syntax(syntax.unwrap_or_default());
    environment
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_commands_become_text() {
        assert_eq!(printable("a\x1b[2J\r\u{202e}\n\t한"), "a\\u{1b}[2J\\r\\u{202e}\n\t한");
        assert_eq!(from_bytes(b"a\xffb"), "a\\xffb");
        assert_eq!(quote("1\u{a0}2\t"), "\"1\\u{a0}2\\t\"");
    }

    #[test]
    fn a_joiner_stays_only_where_it_spells_a_word() {
        for text in ["علی\u{200c}رضا", "👩\u{200d}💻"] {
            assert_eq!(printable(text), text);
        }
        assert_eq!(printable("a\u{200d}é\u{200c}\u{200c}"), "a\\u{200d}é\u{200c}\\u{200c}");
    }

    #[test]
    fn cutting_says_so_and_keeps_characters_whole() {
        assert_eq!(cut("한글", 4), "한... [cut: 3 more bytes]");
        assert_eq!(cut("short", 5), "short");
    }

    #[test]
    fn near_misses_are_suggested() {
        assert_eq!(suggest("expcted", ["name", "expected"]), "did you mean `expected`?");
        assert_eq!(suggest("x", ["r", "c"]), "use one of: r, c");
    }
}
