//! Adds the missing `expected` values to a hand-written case file, and changes nothing else in it.

use std::path::Path;

use super::emit::answer_inline;
use crate::exec::Worker;
use crate::files::yaml::{Node, YamlFile};
use crate::files::{Drafts, Location};
use crate::jury::Jury;
use crate::model::{Answer, Cancel, Error, Input, Result};
use crate::problem::case_file::{self, WrittenCase};

/// Returns how many cases were completed.
pub fn fill(jury: &Jury, path: &Path, worker: &Worker<'_>) -> Result<usize> {
    let (problem, location, cancel) = (&jury.problem, Location::Disk(path.to_owned()), worker.cancel);
    let file = YamlFile::read(&location)?;
    let cases = case_file::parse(&file.documents, &location, problem)?;
    if cases.is_empty() {
        return Err(Error::bad_input("there are no cases")
            .at(&location)
            .fix("write some under `cases:`, each with `input:`"));
    }
    let mut missing = Vec::new();
    let mut answers = Vec::new();
    for case in &cases {
        worker.checkpoint()?;
        let load = || {
            let input = jury.load_input(&case.input, cancel)?;
            jury.require_valid(&input, cancel)?;
            jury.load_answer(&case.expected, &input, cancel).map(|answer| (input, answer))
        };
        let (input, answer) = load().map_err(|error| error.at(case.place(&location)))?;
        if !case.expected.is_stored() {
            missing.push((&case.node, answer_inline(&answer)?));
        }
        answers.push((input, answer));
    }
    if missing.is_empty() {
        return Ok(0);
    }

    // YAML has layouts that no editing by lines gets right, so nothing is saved until it has been read back.
    let reads_back = |bytes: &Vec<u8>| {
        let again =
            YamlFile::decode(bytes).ok().and_then(|new| case_file::parse(&new.documents, &location, problem).ok());
        again.is_some_and(|again| is_completed(&cases, &again, &answers, jury, cancel))
    };
    let lines = Lines::new(&file.text);
    let mut drafts =
        [Placement::Last, Placement::First].into_iter().map(|place| file.encode(&lines.with(&missing, place)));
    let bytes = drafts.find(reads_back).ok_or_else(|| {
        Error::bad_input("the answers cannot be added without changing the file's meaning, so it is left as it was")
            .at(&location)
            .fix("write each case out as its own `- input:` item, not through an alias or `<<`")
    })?;
    Drafts::default().holding(path, &bytes)?.commit().map(|()| missing.len())
}

fn is_completed(
    before: &[WrittenCase],
    after: &[WrittenCase],
    data: &[(Input, Answer)],
    jury: &Jury,
    cancel: &Cancel,
) -> bool {
    before.len() == after.len()
        && before.iter().zip(after).zip(data).all(|((before, after), (input, answer))| {
            before.name == after.name
                && jury.load_input(&after.input, cancel).as_ref() == Ok(input)
                && after.expected.is_stored()
                && jury.load_answer(&after.expected, input, cancel).as_ref() == Ok(answer)
        })
}

#[derive(Clone, Copy, PartialEq)]
enum Placement {
    /// Where people expect it.
    Last,
    /// Safe whatever the input looks like.
    First,
}

struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    line_break: &'a str,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        let line_break = ["\r\n", "\n", "\r"].into_iter().find(|mark| text.contains(mark)).unwrap_or("\n");
        let ends = text.match_indices(&line_break[line_break.len() - 1..]).map(|(index, _)| index + 1);
        Self { text, starts: [0].into_iter().chain(ends).collect(), line_break }
    }

    /// Counted from 0, without its line break.
    fn line(&self, index: usize) -> &'a str {
        let end = self.starts.get(index + 1).copied().unwrap_or(self.text.len());
        self.text[self.starts[index]..end].trim_end_matches(['\r', '\n'])
    }

    fn offset(&self, node: &Node) -> usize {
        let start = self.starts[(node.line as usize).clamp(1, self.starts.len()) - 1];
        self.text[start..].char_indices().nth(node.column as usize).map_or(self.text.len(), |(index, _)| start + index)
    }

    fn with(&self, missing: &[(&Node, String)], placement: Placement) -> String {
        let mut edits: Vec<_> =
            missing.iter().filter_map(|(case, answer)| self.edit(case, answer, placement)).collect();
        edits.sort_by_key(|(range, _)| range.start);
        edits.dedup_by(|next, earlier| next.0.start <= earlier.0.end);
        let (mut text, mut copied) = (String::new(), 0);
        for (range, new) in edits {
            text.extend([&self.text[copied..range.start], &new]);
            copied = range.end;
        }
        text + &self.text[copied..]
    }

    /// The bytes to replace, and with what.
    fn edit(&self, case: &Node, answer: &str, placement: Placement) -> Option<(std::ops::Range<usize>, String)> {
        if let Some((key, value)) = case.entry("expected") {
            let after_colon = self.offset(key) + self.text[self.offset(key)..].find(':')? + 1;
            let end = value.text().map_or(after_colon, |null| self.offset(value) + null.len());
            return (after_colon <= end).then(|| (after_colon..end, format!(" {answer}")));
        }
        let (first, _) = case.entries().ok()?.first()?;
        let at = self.offset(first);
        let indent = " ".repeat(first.column as usize);
        if self.text[self.offset(case)..].starts_with('{') {
            return Some((at..at, format!("expected: {answer}, ")));
        }
        if placement == Placement::First {
            return Some((at..at, format!("expected: {answer}{}{indent}", self.line_break)));
        }
        let is_inside = |index: &usize| self.line(*index).starts_with(&indent) && !self.line(*index).trim().is_empty();
        let is_passable = |index: &usize| matches!(self.line(*index).trim().chars().next(), None | Some('#'));
        let following =
            (first.line as usize..self.starts.len()).take_while(|index| is_inside(index) || is_passable(index));
        let last = following.filter(is_inside).last().unwrap_or(first.line as usize - 1);
        let end = self.starts.get(last)? + self.line(last).len();
        Some((end..end, format!("{}{indent}expected: {answer}", self.line_break)))
    }
}
