//! Blanks out comments and strings, so that detection sees only code. Every offset stays the same.

use std::ops::Range;

use regex::Captures;

use crate::lang::catalog::definition::Literal;

pub fn mask(source: &str, literals: &[Literal]) -> String {
    let mut masked = source.as_bytes().to_vec();
    for span in literal_spans(source, literals) {
        masked[span].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8_lossy(&masked).into_owned()
}

/// Where the comments and strings are, in order.
pub fn literal_spans(source: &str, literals: &[Literal]) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let find = |literal: &Literal, from| literal.pattern.regex().captures_at(source, from);
    // A rule's next match stays good until we pass it, which keeps the scan linear.
    let mut upcoming: Vec<_> = literals.iter().map(|literal| find(literal, 0)).collect();
    loop {
        let pending = literals.iter().zip(&upcoming).filter_map(|(literal, found)| Some((literal, found.as_ref()?)));
        let Some((literal, found)) = pending.min_by_key(|(_, found)| start(found)) else { break };
        let span = extent(source, literal, found);
        spans.push(span.clone());
        let Some(resume) = (span.end.max(span.start + 1)..=source.len()).find(|at| source.is_char_boundary(*at)) else {
            break;
        };
        for (literal, found) in literals.iter().zip(&mut upcoming) {
            if found.as_ref().is_some_and(|found| found.get_match().start() < resume) {
                *found = find(literal, resume);
            }
        }
    }
    spans
}

fn start(found: &Captures<'_>) -> usize {
    found.name("code").map_or(found.get_match().start(), |code| code.end())
}

fn extent(source: &str, literal: &Literal, found: &Captures<'_>) -> Range<usize> {
    let opening = found.get_match();
    let mut closing = String::new();
    found.expand(literal.until.as_deref().unwrap_or_default(), &mut closing);
    let (mut end, mut depth) = (opening.end(), usize::from(!closing.is_empty()));
    while depth > 0 {
        let Some(distance) = source[end..].find(&closing) else { return start(found)..source.len() };
        if literal.nests {
            depth += source[end..end + distance].matches(opening.as_str()).count();
        }
        depth -= 1;
        end += distance + closing.len();
    }
    start(found)..end
}

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// For each brace that is open at `offset`, outermost first, the text that leads up to it.
pub fn enclosing_headings(code: &str, offset: usize) -> Vec<&str> {
    let (mut open, mut heading_start) = (Vec::new(), 0);
    for (index, mark) in code[..offset].match_indices(['{', '}', ';']) {
        match mark {
            "{" => open.push(&code[heading_start..index]),
            "}" => drop(open.pop()),
            _ => {}
        }
        heading_start = index + 1;
    }
    open
}

/// The code with everything between braces blanked out too.
pub fn outside_braces(code: &str) -> String {
    let mut depth = 0usize;
    let keep = |character: char| {
        depth = depth.saturating_sub(usize::from(character == '}'));
        let shown = if depth == 0 || character == '\n' { character } else { ' ' };
        depth += usize::from(character == '{');
        shown
    };
    code.chars().map(keep).collect()
}
