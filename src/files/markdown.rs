//! Reads a statement's Markdown, and the pictures that it names.

use std::path::{Component, Path};

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::{Location, extension};

const LARGEST_PICTURE: usize = 16 << 20;

/// Without the title, which whoever shows it has already, and without comments, which are not for readers.
pub fn events(text: &str) -> Vec<Event<'_>> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES;
    let mut events: Vec<_> = Parser::new_ext(text, options | Options::ENABLE_STRIKETHROUGH).collect();
    if let Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })) = events.first() {
        let end = events.iter().position(|event| matches!(event, Event::End(TagEnd::Heading(_))));
        events.drain(..=end.unwrap_or(0));
    }
    let mut is_in_comment = false;
    events.retain(|event| {
        let (Event::Html(html) | Event::InlineHtml(html)) = event else { return true };
        let is_comment = is_in_comment || html.trim_start().starts_with("<!--");
        is_in_comment = is_comment && !html.contains("-->");
        !is_comment
    });
    events
}

pub fn has_html_blocks(text: &str) -> bool {
    events(text).iter().any(|event| matches!(event, Event::Html(_)))
}

/// The media type and the bytes of a picture in `folder`. No name and no link leads to any other file.
pub fn picture(folder: &Location, name: &str) -> Option<(&'static str, Vec<u8>)> {
    let (path, file) = (Path::new(name), folder.join(name));
    let kind = match extension(path).as_str() {
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let is_inside = match folder.on_disk() {
        Some(root) => file.path().canonicalize().ok()?.starts_with(root.canonicalize().ok()?),
        None => path.components().all(|part| matches!(part, Component::Normal(_))),
    };
    let bytes = is_inside.then(|| file.read().ok())??;
    (bytes.len() <= LARGEST_PICTURE).then_some((kind, bytes))
}
