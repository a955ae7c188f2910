//! Sets a statement that is written in Markdown.

use pulldown_cmark::{Event, Tag, TagEnd, html};

use super::pieces::{Pieces, link};
use crate::files::markdown::events;
use crate::model::text::printable;

/// With no attributes, these only change how words look. Any other HTML is shown as text.
const PLAIN_TAGS: [&str; 10] = ["b", "br", "code", "em", "i", "kbd", "strong", "sub", "sup", "u"];

fn is_plain_tag(html: &str) -> bool {
    let name = html.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    name.is_some_and(|name| PLAIN_TAGS.contains(&name.trim_matches(['/', ' '])))
}

pub fn to_html(text: &str, pieces: &mut Pieces<'_>) -> String {
    let (mut source, mut safe) = (events(text).into_iter(), Vec::new());
    let trusted = |html: String| Event::InlineHtml(html.into());
    while let Some(event) = source.next() {
        safe.push(match event {
            Event::InlineMath(formula) => trusted(pieces.formula(&formula, false)),
            Event::DisplayMath(formula) => trusted(pieces.formula(&formula, true)),
            Event::Start(Tag::Link { dest_url, .. }) => trusted(link(&dest_url)),
            Event::Start(Tag::Image { dest_url, .. }) => {
                let inside = source.by_ref().take_while(|event| *event != Event::End(TagEnd::Image));
                let words = inside
                    .filter_map(|event| if let Event::Text(text) = event { Some(text.to_string()) } else { None });
                trusted(pieces.picture(&dest_url, &words.collect::<String>()))
            }
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::InlineHtml(html) if is_plain_tag(&html) => Event::InlineHtml(html),
            Event::Text(text) if &*text == "{{nextsample}}" => trusted(pieces.examples(1)),
            Event::Text(text) if &*text == "{{remainingsamples}}" => trusted(pieces.examples(usize::MAX)),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Event::Text(printable(&text).into()),
            Event::Code(code) => Event::Code(printable(&code).into()),
            other => other,
        });
    }
    let mut page = String::new();
    html::push_html(&mut page, safe.into_iter());
    page
}
