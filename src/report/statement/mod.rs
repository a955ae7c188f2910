//! A problem's statement as one page, with no script and nothing to fetch.

mod latex;
mod markdown;
mod pieces;

use pieces::{Pieces, escaped};

use crate::files::Location;

/// How a statement's text is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    Markdown,
    Latex,
    Plain,
}

pub struct Example {
    pub name: String,
    /// Each text with its label, such as `stdin`.
    pub parts: Vec<(String, String)>,
}

pub struct Statement<'a> {
    pub title: &'a str,
    pub text: &'a str,
    pub markup: Markup,
    /// Where its pictures are.
    pub folder: Location,
    /// Each with its label, such as `Limits`.
    pub facts: &'a [(&'a str, String)],
    /// Each group's name, and what there is to say of it.
    pub groups: &'a [(String, String)],
    pub examples: &'a [Example],
}

fn example(example: &Example) -> String {
    // A browser drops the line break that follows `<pre>`, and would otherwise drop the text's own.
    let part = |(label, text): &(String, String)| {
        format!("<div><h4>{}</h4><pre>\n{}</pre></div>", escaped(label), escaped(text))
    };
    let parts: String = example.parts.iter().map(part).collect();
    format!("<section class=\"example\"><h3>Example {}</h3>{parts}</section>\n", escaped(&example.name))
}

/// Also gives what could not be shown as its author meant it.
pub fn render(statement: &Statement<'_>) -> (String, Vec<String>) {
    let mut pieces = Pieces::new(&statement.folder, statement.examples.iter().map(example).collect());
    let text = statement.text.replace("\r\n", "\n").replace('\r', "\n");
    let mut body = match statement.markup {
        Markup::Markdown => markdown::to_html(&text, &mut pieces),
        Markup::Latex => latex::to_html(&text, &mut pieces),
        Markup::Plain => format!("<p class=\"plain\">{}</p>", escaped(&text)),
    };
    body += &pieces.examples(usize::MAX);
    let row =
        |(name, facts): &(String, String)| format!("<tr><th>{}</th><td>{}</td></tr>", escaped(name), escaped(facts));
    if !statement.groups.is_empty() {
        body += &format!("<h2>Groups</h2><table>{}</table>", String::from_iter(statement.groups.iter().map(row)));
    }
    let fact = |(label, text): &(&str, String)| format!("<dt>{label}</dt><dd>{}</dd>", escaped(text));
    let (title, facts) = (escaped(statement.title), String::from_iter(statement.facts.iter().map(fact)));
    let page = format!(
        r#"<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<main>
<h1>{title}</h1>
<dl>{facts}</dl>
{body}
</main>
</body>
</html>
"#,
        style = include_str!("page.css"),
    );
    (page, pieces.doubts.into_iter().collect())
}
