//! Sets a statement that is written in the part of LaTeX that the Kattis format names.

use super::pieces::{Pieces, escaped, link};

const DEEPEST: usize = 40;

/// A command that styles its argument, the declaration that styles the rest of a group alike, and their tag.
const STYLES: [(&str, &str, &str); 11] = [
    ("textbf", "bf", "strong"),
    ("textit", "it", "em"),
    ("emph", "em", "em"),
    ("textsl", "itshape", "em"),
    ("texttt", "tt", "code"),
    ("t", "ttfamily", "code"),
    ("underline", "", "u"),
    ("sout", "", "s"),
    ("textsuperscript", "", "sup"),
    ("textsubscript", "", "sub"),
    ("textsc", "sc", "span"),
];
const HEADINGS: [(&str, &str); 4] =
    [("section", "h2"), ("subsection", "h3"), ("subsubsection", "h4"), ("paragraph", "h4")];
/// Longer ones first.
const LIGATURES: [(&str, &str); 8] =
    [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("<<", "«"), (">>", "»"), ("`", "‘"), ("~", "\u{a0}")];
const SYMBOLS: [(&str, &str); 20] = [
    ("ldots", "…"),
    ("dots", "…"),
    ("textellipsis", "…"),
    ("textbackslash", "\\"),
    ("textasciitilde", "~"),
    ("textasciicircum", "^"),
    ("textless", "<"),
    ("textgreater", ">"),
    ("textbar", "|"),
    ("LaTeX", "LaTeX"),
    ("aa", "å"),
    ("AA", "Å"),
    ("o", "ø"),
    ("ss", "ß"),
    ("quad", "\u{2003}"),
    (",", "\u{202f}"),
    ("\n", " "),
    ("-", ""),
    ("/", ""),
    ("@", ""),
];
const ACCENTS: [(&str, char); 7] = [
    ("`", '\u{300}'),
    ("'", '\u{301}'),
    ("^", '\u{302}'),
    ("~", '\u{303}'),
    ("\"", '\u{308}'),
    ("v", '\u{30c}'),
    ("c", '\u{327}'),
];
/// These only lay out a printed page.
const IGNORED: &str = "noindent centering raggedright raggedleft hline toprule midrule bottomrule newpage clearpage \
    pagebreak smallskip medskip bigskip hfill vfill tiny scriptsize footnotesize small normalsize large Large LARGE \
    huge Huge textwidth linewidth rm text textrm textsf textnormal mbox";
const IGNORED_WITH_ARGUMENT: &str = "problemname label vspace hspace cline";

/// The text up to the `close` that matches an `open` just before it, and the text after that.
fn split_group<'t>(text: &'t str, open: &str, close: &str) -> (&'t str, &'t str) {
    let (mut depth, mut rest) = (0, text);
    while let Some(next) = rest.chars().next() {
        if let Some(after) = rest.strip_prefix(close).filter(|_| depth == 0) {
            return (&text[..text.len() - rest.len()], after);
        }
        depth += i32::from(rest.starts_with(open) && open != close) - i32::from(rest.starts_with(close));
        rest = &rest[step(rest, next)..];
    }
    (text, "")
}

/// The length of what must be passed over as one: an escaped character, a comment, or `\verb` with its text.
fn step(text: &str, first: char) -> usize {
    match first {
        '%' => text.find('\n').unwrap_or(text.len()),
        '\\' => match text.strip_prefix("\\verb").and_then(verbatim) {
            Some((_, after)) => text.len() - after.len(),
            // An address may hold a bare `%`.
            None if text.starts_with("\\url{") || text.starts_with("\\href{") => {
                text.find('}').map_or(1, |end| end + 1)
            }
            None => text.chars().take(2).map(char::len_utf8).sum(),
        },
        _ => first.len_utf8(),
    }
}

/// Reads `|text|`, with any mark in place of the bars.
fn verbatim(text: &str) -> Option<(&str, &str)> {
    let mark = text.chars().next().filter(|mark| !mark.is_alphabetic())?;
    text[mark.len_utf8()..].split_once(mark)
}

/// The parts between each `mark` that is in no group, environment or formula.
fn split_at<'t>(text: &'t str, mark: &str) -> Vec<&'t str> {
    let (mut parts, mut start, mut at, mut depth, mut is_math) = (Vec::new(), 0, 0, 0, false);
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        if depth == 0 && !is_math && rest.starts_with(mark) {
            parts.push(&text[start..at]);
            (start, at) = (at + mark.len(), at + mark.len());
            continue;
        }
        depth += i32::from(next == '{' || rest.starts_with("\\begin{"))
            - i32::from(next == '}' || rest.starts_with("\\end{"));
        is_math ^= next == '$';
        at += step(rest, next);
    }
    parts.push(&text[start..]);
    parts
}

/// Takes `[...]`, if that comes next.
fn option<'t>(rest: &mut &'t str) -> Option<&'t str> {
    let (inside, after) = split_group(rest.strip_prefix('[')?, "[", "]");
    *rest = after;
    Some(inside)
}

/// Takes `{...}`, if that comes next, and any option before it.
fn argument<'t>(rest: &mut &'t str) -> &'t str {
    option(rest);
    let Some(opened) = rest.trim_start().strip_prefix('{') else { return "" };
    let (inside, after) = split_group(opened, "{", "}");
    *rest = after;
    inside
}

/// As [`argument`], but `%` starts no comment there.
fn address(rest: &mut &str) -> String {
    let (inside, after) = rest.trim_start_matches('{').split_once('}').unwrap_or((rest, ""));
    *rest = after;
    inside.replace('\\', "")
}

struct Setter<'a, 'b> {
    pieces: &'a mut Pieces<'b>,
    depth: usize,
}

impl Setter<'_, '_> {
    fn set(&mut self, mut rest: &str) -> String {
        if self.depth == DEEPEST {
            return escaped(rest);
        }
        self.depth += 1;
        let mut html = String::new();
        while let Some(next) = rest.chars().next() {
            let ligature = LIGATURES.iter().find_map(|(typed, mark)| Some((*mark, rest.strip_prefix(typed)?)));
            let formula =
                [("$$", "$$"), ("$", "$"), ("\\[", "\\]"), ("\\(", "\\)")].into_iter().find_map(|(open, close)| {
                    Some((split_group(rest.strip_prefix(open)?, open, close), ["$$", "\\["].contains(&open)))
                });
            let piece;
            (piece, rest) = match (next, ligature, formula) {
                (_, _, Some(((source, after), is_block))) => (self.pieces.formula(source, is_block), after),
                (_, Some((mark, after)), _) => (mark.into(), after),
                ('%', ..) => (String::new(), &rest[step(rest, next)..]),
                ('{', ..) => (self.of(&mut rest), rest),
                ('\\', ..) => (self.command(&mut rest), rest),
                ('\n', ..) if rest[1..].trim_start_matches([' ', '\t']).starts_with('\n') => {
                    ("\n<p>".into(), rest.trim_start())
                }
                _ => (escaped(&rest[..next.len_utf8()]), &rest[next.len_utf8()..]),
            };
            html += &piece;
        }
        self.depth -= 1;
        html
    }

    /// Sets the next argument.
    fn of(&mut self, rest: &mut &str) -> String {
        self.set(argument(rest))
    }

    fn command(&mut self, rest: &mut &str) -> String {
        let letters = rest[1..].find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len() - 1);
        let (name, after) = rest[1..].split_at(letters.max(rest[1..].chars().next().map_or(0, char::len_utf8)));
        if let Some((code, after)) = verbatim(after).filter(|_| name == "verb" || name == "lstinline") {
            *rest = after;
            return format!("<code>{}</code>", escaped(code));
        }
        *rest = if letters > 0 { after.trim_start_matches('*').trim_start_matches(' ') } else { after };
        let is_in = |list: &str| list.split_whitespace().any(|known| known == name);
        if let Some((command, _, tag)) =
            STYLES.iter().find(|(one, other, _)| !name.is_empty() && [*one, *other].contains(&name))
        {
            let inside = if *command == name { self.of(rest) } else { self.set(std::mem::take(rest)) };
            return format!("<{tag}>{inside}</{tag}>");
        } else if let Some((_, tag)) = HEADINGS.iter().find(|(command, _)| *command == name) {
            return format!("<{tag}>{}</{tag}><p>", self.of(rest));
        } else if let Some((_, symbol)) = SYMBOLS.iter().find(|(command, _)| *command == name) {
            return escaped(symbol);
        } else if let Some((_, accent)) = ACCENTS.iter().find(|(command, _)| *command == name) {
            let length = rest.chars().next().filter(|c| c.is_alphabetic()).map_or(0, char::len_utf8);
            let letter = if length > 0 { rest[..length].to_owned() } else { self.of(rest) };
            *rest = &rest[length..];
            return if letter.is_empty() { escaped(name) } else { format!("{letter}{accent}") };
        }
        match name {
            "begin" => self.environment(rest),
            "\\" | "newline" => (option(rest), "<br>".into()).1,
            "par" => "<p>".into(),
            "nextsample" => self.pieces.examples(1) + "<p>",
            "remainingsamples" => self.pieces.examples(usize::MAX) + "<p>",
            "url" | "href" => {
                let address = address(rest);
                format!("{}{}</a>", link(&address), if name == "url" { escaped(&address) } else { self.of(rest) })
            }
            "includegraphics" => self.pieces.picture(argument(rest), ""),
            "illustration" => {
                let (_width, file) = (argument(rest), argument(rest));
                format!(
                    "<figure>{}<figcaption>{}</figcaption></figure><p>",
                    self.pieces.picture(file, ""),
                    self.of(rest)
                )
            }
            "caption" => format!("<span class=\"caption\">{}</span>", self.of(rest)),
            "footnote" => format!(" <small>({})</small>", self.of(rest)),
            "epigraph" => format!("<blockquote>{}<br>{}</blockquote><p>", self.of(rest), self.of(rest)),
            "def" if rest.starts_with("\\htmlPixelsInCm") => {
                *rest = &rest["\\htmlPixelsInCm".len()..];
                (argument(rest), String::new()).1
            }
            _ if is_in(IGNORED_WITH_ARGUMENT) => (argument(rest), String::new()).1,
            _ if is_in(IGNORED) => String::new(),
            _ if letters == 0 => escaped(name),
            _ => {
                self.pieces.doubts.insert(format!("the command \\{name} is not known, and is shown as it was written"));
                format!("\\{name} ")
            }
        }
    }

    fn environment(&mut self, rest: &mut &str) -> String {
        let name = argument(rest);
        let (begin, end) = (format!("\\begin{{{name}}}"), format!("\\end{{{name}}}"));
        let (is_code, mut body);
        is_code = ["verbatim", "Verbatim", "lstlisting"].contains(&name);
        (body, *rest) =
            if is_code { rest.split_once(&end).unwrap_or((rest, "")) } else { split_group(rest, &begin, &end) };
        let html = match name.trim_end_matches('*') {
            _ if is_code => (option(&mut body), format!("<pre>{}</pre>", escaped(body.trim_end()))).1,
            "equation" | "displaymath" => self.pieces.formula(body, true),
            "align" | "gather" | "multline" => self.pieces.formula(&format!("{begin}{body}{end}"), true),
            "itemize" | "enumerate" | "description" => {
                let item = |mut item: &str| {
                    let label = option(&mut item).map(|label| format!("<strong>{}</strong>", self.set(label)));
                    format!("<li>{}{}</li>", label.unwrap_or_default(), self.set(item.trim_end()))
                };
                let tag = if name == "enumerate" { "ol" } else { "ul" };
                format!("<{tag}>{}</{tag}>", String::from_iter(split_at(body, "\\item").into_iter().skip(1).map(item)))
            }
            "tabular" | "longtable" => (argument(&mut body), self.table(body)).1,
            "Input" | "Output" | "Interaction" => format!("<h2>{}</h2><p>{}", escaped(name), self.set(body)),
            "quote" | "quotation" => format!("<blockquote>{}</blockquote>", self.set(body)),
            kind => {
                option(&mut body);
                let sizes = [("wrapfigure", 2), ("minipage", 1), ("subfigure", 1)]
                    .into_iter()
                    .find(|(known, _)| *known == kind);
                (0..sizes.map_or(0, |(_, count)| count)).for_each(|_| _ = argument(&mut body));
                let is_centred = ["center", "figure", "wrapfigure", "table"].contains(&kind);
                format!("<div{}>{}</div>", if is_centred { " class=\"centred\"" } else { "" }, self.set(body))
            }
        };
        html + "<p>"
    }

    fn table(&mut self, body: &str) -> String {
        let mut html = String::from("<table>");
        for mut row in split_at(body, "\\\\") {
            option(&mut row);
            let cells: Vec<_> = split_at(row, "&").into_iter().map(|cell| self.cell(cell)).collect();
            if !matches!(&cells[..], [(_, only)] if only.trim().is_empty()) {
                html += "<tr>";
                html.extend(cells.iter().map(|(columns, text)| format!("<td colspan=\"{columns}\">{text}</td>")));
            }
        }
        html + "</table>"
    }

    /// With the number of columns that it spans. The rows below a `\multirow` have empty cells of their own.
    fn cell(&mut self, cell: &str) -> (u8, String) {
        let cell = cell.replace("\\hline", "");
        let (mut rest, mut columns) = (cell.trim(), 1);
        for command in ["\\multicolumn", "\\multirow"] {
            if let Some((_, mut arguments)) = rest.split_once(command) {
                let (count, _layout) = (argument(&mut arguments), argument(&mut arguments));
                columns = if command == "\\multicolumn" { count.parse().unwrap_or(1) } else { columns };
                rest = argument(&mut arguments);
            }
        }
        (columns, self.set(rest).replace("<p>", ""))
    }
}

/// A paragraph is left for the browser to close, at the next block.
pub fn to_html(text: &str, pieces: &mut Pieces<'_>) -> String {
    format!("<p>{}", Setter { pieces, depth: 0 }.set(text))
}
