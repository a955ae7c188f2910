//! A Markdown statement as the LaTeX that a legacy package must have.

use std::path::Path;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::cases::{Export, file_name};
use crate::files::extension;
use crate::files::markdown::{events, picture};
use crate::problem::Problem;

const FOLDER: &str = "problem_statement";

fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        // These would be read as an argument, or joined into other marks.
        '[' | ']' | '<' | '>' | '-' | '*' => format!("{{{character}}}"),
        other if other.is_control() => " ".into(),
        other => other.into(),
    };
    text.chars().map(escape).collect()
}

fn opening(tag: &Tag<'_>) -> String {
    match tag {
        Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => "\\section*{",
        Tag::Heading { .. } => "\\subsection*{",
        Tag::BlockQuote(_) => "\\begin{quote}\n",
        Tag::CodeBlock(_) => "\\begin{verbatim}\n",
        Tag::List(Some(_)) => "\n\\begin{enumerate}\n",
        Tag::List(None) => "\n\\begin{itemize}\n",
        Tag::Item => "\\item ",
        Tag::Emphasis => "\\emph{",
        Tag::Strong => "\\textbf{",
        Tag::Strikethrough => "\\sout{",
        Tag::FootnoteDefinition(label) => return format!("\\textsuperscript{{{}}} ", escaped(label)),
        Tag::Table(columns) => {
            let column = format!("p{{{:.2}\\textwidth}}|", 0.85 / columns.len() as f64);
            return format!("\\noindent\\begin{{tabular}}{{|{}}}\n\\hline\n", column.repeat(columns.len()));
        }
        _ => "",
    }
    .into()
}

fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Paragraph | TagEnd::HtmlBlock => "\n\n",
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::BlockQuote(_) => "\\end{quote}\n\n",
        TagEnd::CodeBlock => "\\end{verbatim}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::Item => "\n",
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough => "}",
        TagEnd::Table => "\\end{tabular}\n\n",
        TagEnd::TableHead | TagEnd::TableRow => " \\\\ \\hline\n",
        _ => "",
    }
}

/// Its pictures come along, if they are of a kind that Kattis shows.
pub fn add_statement(problem: &Problem, export: &mut Export) {
    let title = problem.title.replace('\n', " ");
    let mut text = format!("\\problemname{{{}}}\n%% plainproblemname: {title}\n\n", escaped(&title));
    let source = problem.statement.as_deref().unwrap_or_default().replace("\r\n", "\n");
    let (mut is_code, mut is_first_cell, mut addresses) = (false, false, Vec::new());
    for event in events(&source) {
        match &event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => is_code = !is_code,
            Event::Start(Tag::TableHead | Tag::TableRow) => is_first_cell = true,
            Event::Start(Tag::TableCell) if !std::mem::take(&mut is_first_cell) => text += " & ",
            Event::Start(Tag::Link { dest_url, .. }) => addresses.push(escaped(dest_url)),
            Event::End(TagEnd::Link) => {
                text.extend(addresses.pop().filter(|it| !text.ends_with(it)).map(|it| format!(" ({it})")));
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let ending = extension(Path::new(&**dest_url));
                match picture(&problem.place.folder, dest_url).filter(|_| ["png", "jpg", "jpeg"].contains(&&*ending)) {
                    Some((_, bytes)) => {
                        let name = format!("{}.{ending}", file_name(dest_url));
                        text += &format!("\\includegraphics[width=0.6\\textwidth]{{{name}}} ");
                        export.add(Path::new(FOLDER).join(name), bytes);
                    }
                    None => export.notes.push(format!(
                        "the picture {dest_url} is no PNG or JPEG in the problem's folder, and is left out"
                    )),
                }
            }
            _ => {}
        }
        text += &match event {
            Event::Start(tag) => opening(&tag),
            Event::End(tag) => closing(tag).into(),
            Event::Text(code) if is_code => code.replace("\\end{verbatim}", "\\end {verbatim}"),
            Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => escaped(&words),
            Event::Code(code) => format!("\\texttt{{{}}}", escaped(&code)),
            Event::InlineMath(formula) => format!("${formula}$"),
            Event::DisplayMath(formula) => format!("\\[{formula}\\]"),
            Event::FootnoteReference(label) => format!("\\textsuperscript{{{}}}", escaped(&label)),
            Event::HardBreak => "\\newline\n".into(),
            _ => "\n".into(),
        };
    }
    export.add(Path::new(FOLDER).join("problem.en.tex"), text);
}
