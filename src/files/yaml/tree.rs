//! Builds nodes from the parser's events, applying anchors and refusing what is ambiguous or huge.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Span, StrInput};

use super::{Fault, Kind, Node};
use crate::model::Error;

const DEEPEST: usize = 64;
/// Aliases share memory here, but whoever reads the tree copies what they stand for.
const MOST_ALIASED_BYTES: usize = 512 << 20;

pub fn parse(text: &str, is_legacy: bool) -> Result<Vec<Node>, Fault> {
    // The scanner takes a NUL for the end of the file, which would drop the rest in silence.
    if let Some(index) = text.find('\0') {
        let line = text[..index].matches('\n').count() as u32 + 1;
        let error = Error::bad_input("this is not text: it has a NUL byte").fix("save the file as UTF-8");
        return Err(Fault { line: Some(line), error });
    }
    let parser = Parser::new_from_str(text);
    let mut builder = Builder { text, is_legacy, parser, anchors: HashMap::new(), bytes: 0, aliased_bytes: 0 };
    let mut documents = Vec::new();
    loop {
        match builder.next()? {
            (Event::StreamEnd, _) => return Ok(documents),
            (Event::DocumentStart(_), _) => documents.extend(builder.node(0)?.filter(|node| !node.is_blank())),
            _ => {}
        }
    }
}

struct Builder<'a> {
    text: &'a str,
    is_legacy: bool,
    parser: Parser<'a, StrInput<'a>>,
    /// Each anchored node, with its size when every alias in it is expanded.
    anchors: HashMap<usize, (Node, usize)>,
    bytes: usize,
    aliased_bytes: usize,
}

impl<'a> Builder<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span), Fault> {
        let event = self.parser.next_event().unwrap_or(Ok((Event::StreamEnd, Span::default())));
        event.map_err(|error| self.syntax_fault(&error))
    }

    /// Names the usual causes, which the parser's own words never do.
    fn syntax_fault(&self, error: &ScanError) -> Fault {
        let line = error.marker().line();
        let usual_cause = |(text, number): (&str, usize)| {
            let is_near = number.abs_diff(line) <= 1;
            if text.starts_with("```") {
                Some((number, "this line is a Markdown fence", "remove it, and its twin"))
            } else if is_near && text.trim_start_matches(' ').starts_with('\t') {
                Some((number, "this line is indented with a tab", "indent with spaces"))
            } else if is_near && text.contains('\u{a0}') {
                Some((number, "this line has a no-break space, as text copied from a page does", "type plain spaces"))
            } else {
                None
            }
        };
        let unusual = format!("this is not valid YAML: {}", error.info());
        let look_around = "check the indentation, brackets and quotes on this line and the one before";
        let (line, cause, fix) =
            self.text.lines().zip(1..).find_map(usual_cause).unwrap_or((line, &unusual, look_around));
        Fault { line: Some(line as u32), error: Error::bad_input(cause).fix(fix) }
    }

    /// The next node, or `None` at the end of a list or map.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, Fault> {
        let (event, span) = self.next()?;
        let mut node = Node { line: span.start.line() as u32, column: span.start.col() as u32, kind: Kind::Blank };
        if depth > DEEPEST {
            return Err(node.fault(format!("values are nested more than {DEEPEST} deep")).fix("flatten them"));
        }
        let bytes_before = self.bytes;
        self.bytes += size_of::<Node>();
        let anchor = match event {
            Event::Alias(anchor) => return self.alias(anchor, node).map(Some),
            Event::Scalar(text, style, anchor, _) => {
                if self.is_legacy && !text.is_ascii() {
                    return Err(node.fault("this text is not UTF-8 or UTF-16").fix("save the file as UTF-8"));
                }
                self.bytes += text.len();
                if style != ScalarStyle::Plain || !text.is_empty() {
                    node.kind = Kind::Scalar(text.into());
                }
                anchor
            }
            Event::SequenceStart(anchor, _) => {
                let items = std::iter::from_fn(|| self.node(depth + 1).transpose());
                node.kind = Kind::List(items.collect::<Result<_, _>>()?);
                anchor
            }
            Event::MappingStart(anchor, _) => {
                node.kind = Kind::Map(self.entries(depth + 1)?.into());
                anchor
            }
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, (node.clone(), self.bytes - bytes_before));
        }
        Ok(Some(node))
    }

    fn alias(&mut self, anchor: usize, here: Node) -> Result<Node, Fault> {
        let Some((target, bytes)) = self.anchors.get(&anchor) else {
            return Err(here.fault("this alias is inside the value it stands for").fix("write the value out"));
        };
        self.bytes += bytes;
        self.aliased_bytes += bytes;
        if self.aliased_bytes > MOST_ALIASED_BYTES {
            let cause = format!("aliases expand to more than {} MiB", MOST_ALIASED_BYTES >> 20);
            return Err(here.fault(cause).fix("use fewer aliases of large values"));
        }
        Ok(Node { kind: target.kind.clone(), ..here })
    }

    fn entries(&mut self, depth: usize) -> Result<Vec<(Node, Node)>, Fault> {
        let mut entries = Vec::new();
        let mut merged = Vec::new();
        let mut seen = HashSet::new();
        while let Some(key) = self.node(depth)? {
            let mut value = self.node(depth)?.ok_or_else(|| key.fault("this key has no value"))?;
            let name = key.text().map_err(|_| key.is_not("a key"))?;
            if value.is_blank() {
                value.line = key.line;
            }
            if name == "<<" {
                merged.extend(value.list().map_or_else(|_| vec![value.clone()], <[Node]>::to_vec));
            } else if seen.insert(name.to_owned()) {
                entries.push((key, value));
            } else {
                return Err(key
                    .fault(format!("the key `{name}` is given twice"))
                    .fix("remove one; if a new list item starts here, begin it with `- `"));
            }
        }
        for source in &merged {
            for entry in source.entries()? {
                if seen.insert(entry.0.text()?.to_owned()) {
                    entries.push(entry.clone());
                }
            }
        }
        Ok(entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(text: &str) -> (u32, String) {
        let fault = parse(text, false).unwrap_err();
        (fault.line.unwrap(), fault.error.cause)
    }

    #[test]
    fn scalars_stay_as_typed_and_empty_is_not_blank() {
        let root = &parse("a: 007\nb: 1.10\nc: NO\nd: ''\ne:\n", false).unwrap()[0];
        let texts = ["a", "b", "c", "d", "e"].map(|key| root.get(key).map(|node| node.text().unwrap()));
        assert_eq!(texts, [Some("007"), Some("1.10"), Some("NO"), Some(""), None]);
    }

    #[test]
    fn own_keys_win_over_merged_ones() {
        let root = &parse("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}\n", false).unwrap()[0];
        let merged = root.get("b").unwrap();
        assert_eq!(["x", "y"].map(|key| merged.get(key).unwrap().text().unwrap()), ["1", "3"]);
    }

    #[test]
    fn ambiguous_and_huge_files_are_refused_with_their_line() {
        assert_eq!(fault("a: 1\nb: 2\na: 3\n"), (3, "the key `a` is given twice".into()));
        assert_eq!(fault("a:\n\tb: 2\n"), (2, "this line is indented with a tab".into()));
        assert_eq!(fault("```yaml\na: 1\n```\n"), (1, "this line is a Markdown fence".into()));
        assert!(fault("a: 1\nb:\u{a0}2\nc: 3\n").1.contains("no-break space"));
        assert_eq!(fault("a: 1\n\0b: 2\n").0, 2);
        assert!(fault(&format!("{}1", "- ".repeat(100))).1.contains("nested"));
        assert!(fault("&a [*a]").1.contains("inside"));
        let laughs: String =
            (1..30).map(|n| format!("k{n}: &a{n} [*a{m}, *a{m}, *a{m}]\n", m = n - 1)).collect::<Vec<_>>().concat();
        assert!(fault(&format!("k0: &a0 x\n{laughs}")).1.contains("aliases expand"));
    }
}
