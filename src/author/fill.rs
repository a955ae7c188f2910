//! Adds the missing answers to a hand-written case file, and changes nothing else in it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::emit::{answer_inline, call_line, quoted};
use crate::exec::Worker;
use crate::files::yaml::{Node, YamlFile};
use crate::files::{Drafts, Location};
use crate::jury::Jury;
use crate::model::{Answer, Cancel, Error, Input, Result};
use crate::problem::case_file::{self, WrittenCase};
use crate::problem::{AnswerSource, Invocation};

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
    let (mut answers, mut completed) = (Vec::new(), 0);
    for case in &cases {
        worker.checkpoint()?;
        let load = || {
            let input = jury.load_input(&case.input, cancel)?;
            jury.require_valid(&input, cancel)?;
            completed_case(case, &input, jury, cancel).map(|whole| (input, whole))
        };
        let before = missing.len();
        let (input, (answer, invocation)) = load().map_err(|error| error.at(case.place(&location)))?;
        match (&case.expected, &input, jury.signature()) {
            (AnswerSource::Partial(stated), Input::Script(calls), Some(signature)) => {
                let items = case.node.get("calls").and_then(|calls| calls.list().ok()).unwrap_or_default();
                let open = items
                    .iter()
                    .zip(stated)
                    .zip(calls.iter().zip(answer.replies()))
                    .filter(|((_, stated), _)| stated.is_none());
                missing.extend(
                    open.map(|((item, _), (call, reply))| {
                        Gap::Call(item, call_line(&call.text_with(reply, signature)))
                    }),
                );
            }
            // Such a script is not in this file, so there is nothing to add the answers to.
            (_, Input::Script(_), _) => {}
            (expected, ..) if !expected.is_stored() => {
                let (key, value) = answer_inline(&answer)?;
                missing.push(Gap::Key { map: &case.node, blank: "expected", key, value });
            }
            _ => {}
        }
        if let Some((written, whole)) = case.invocation.as_ref().zip(invocation.as_ref()) {
            missing.extend(gaps_in(&case.node, written, whole).map_err(|error| error.at(case.place(&location)))?);
        }
        completed += usize::from(missing.len() > before);
        answers.push((input, answer, invocation.map(|whole| whole.digest())));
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
    Drafts::default().holding(path, &bytes)?.commit().map(|()| completed)
}

fn completed_case(
    case: &WrittenCase,
    input: &Input,
    jury: &Jury,
    cancel: &Cancel,
) -> Result<(Answer, Option<Arc<Invocation>>)> {
    match &case.invocation {
        Some(written) => {
            jury.complete_invocation(written, &case.expected, input, cancel).map(|(it, whole)| (it, Some(whole)))
        }
        None => Ok((jury.load_answer(&case.expected, input, cancel)?, None)),
    }
}

/// The exit code and the files that the solver has added to a case.
fn gaps_in<'a>(case: &'a Node, written: &Invocation, whole: &Invocation) -> Result<Vec<Gap<'a>>> {
    let text = |path: &Path| {
        let bytes = whole.expected_files.get(path).cloned().flatten().unwrap_or_default();
        answer_inline(&Answer::Text(bytes.to_vec())).map(|(_, text)| text).map_err(|error| error.at(path.display()))
    };
    let gap = |map, key, value| Gap::Key { map, blank: key, key, value };
    let exit = whole.expected_exit.filter(|code| *code != 0 && written.expected_exit.is_none());
    let mut gaps = Vec::from_iter(exit.map(|code| gap(case, "expected_exit", code.to_string())));
    match case.get("expected_files").filter(|_| !written.expected_files.is_empty()) {
        Some(files) => {
            let names = files.entries().unwrap_or_default().iter().filter(|(_, contents)| contents.is_blank());
            for name in names.filter_map(|(key, _)| key.text().ok()) {
                gaps.push(gap(files, name, text(Path::new(name.trim_start_matches("./")))?));
            }
        }
        None if whole.expected_files.is_empty() => {}
        None => {
            let entry = |path: &PathBuf| Ok(format!("{}: {}", quoted(&path.to_string_lossy(), true), text(path)?));
            let entries = whole.expected_files.keys().map(entry).collect::<Result<Vec<_>>>()?;
            gaps.push(gap(case, "expected_files", format!("{{{}}}", entries.join(", "))));
        }
    }
    Ok(gaps)
}

fn is_completed(
    before: &[WrittenCase],
    after: &[WrittenCase],
    data: &[(Input, Answer, Option<[u8; 32]>)],
    jury: &Jury,
    cancel: &Cancel,
) -> bool {
    before.len() == after.len()
        && before.iter().zip(after).zip(data).all(|((before, after), (input, answer, invocation))| {
            before.name == after.name
                && jury.load_input(&after.input, cancel).as_ref() == Ok(input)
                && (after.expected.is_stored()
                    || matches!((input, &after.expected), (Input::Script(_), AnswerSource::Solver)))
                && after.invocation.as_ref().map(|it| it.digest()) == *invocation
                && jury.load_answer(&after.expected, input, cancel).as_ref() == Ok(answer)
        })
}

enum Gap<'a> {
    /// An entry to add to a mapping, such as a case. It takes the place of the key `blank`, if that is there.
    Key { map: &'a Node, blank: &'a str, key: &'a str, value: String },
    /// A line of a script, with what it becomes.
    Call(&'a Node, String),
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

    fn with(&self, missing: &[Gap<'_>], placement: Placement) -> String {
        let edit = |gap: &Gap<'_>| match gap {
            Gap::Key { map, blank, key, value } => self.edit(map, blank, key, value, placement),
            Gap::Call(item, line) => self.scalar_on_one_line(item).map(|range| (range, line.clone())),
        };
        let mut edits: Vec<_> = missing.iter().filter_map(edit).collect();
        edits.sort_by_key(|(range, _)| range.start);
        // An alias makes the same edit twice, and several keys may be added at one place.
        edits.dedup_by(|next, earlier| next.0.start < earlier.0.end || next == earlier);
        let (mut text, mut copied) = (String::new(), 0);
        for (range, new) in edits {
            text.extend([&self.text[copied..range.start], &new]);
            copied = range.end;
        }
        text + &self.text[copied..]
    }

    /// Where a call is written, with its quotes.
    fn scalar_on_one_line(&self, item: &Node) -> Option<std::ops::Range<usize>> {
        static SCALAR: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"\A('([^'\r\n]|'')*'|"([^"\\\r\n]|\\.)*"|\S+( +[^\s#]\S*)*)"#).expect("valid")
        });
        let start = self.offset(item.entries().ok().and_then(<[_]>::first).map_or(item, |(key, _)| key));
        let length = item.text().ok().filter(|_| item.is_plain).map(str::len);
        let end = start + length.or_else(|| Some(SCALAR.find(&self.text[start..])?.end()))?;
        self.text.is_char_boundary(end).then_some(start..end)
    }

    /// The bytes to replace, and with what.
    fn edit(
        &self,
        case: &Node,
        blank: &str,
        name: &str,
        answer: &str,
        placement: Placement,
    ) -> Option<(std::ops::Range<usize>, String)> {
        if let Some((key, value)) = case.entry(blank) {
            let after_colon = self.offset(key) + self.text[self.offset(key)..].find(':')? + 1;
            let end = value.text().map_or(after_colon, |null| self.offset(value) + null.len());
            let edit = match name == blank {
                true => (after_colon..end, format!(" {answer}")),
                false => (self.offset(key)..end, format!("{name}: {answer}")),
            };
            return (after_colon <= end).then_some(edit);
        }
        let (first, _) = case.entries().ok()?.first()?;
        let at = self.offset(first);
        let indent = " ".repeat(first.column as usize);
        if self.text[self.offset(case)..].starts_with('{') {
            return Some((at..at, format!("{name}: {answer}, ")));
        }
        if placement == Placement::First {
            return Some((at..at, format!("{name}: {answer}{}{indent}", self.line_break)));
        }
        let is_inside = |index: &usize| self.line(*index).starts_with(&indent) && !self.line(*index).trim().is_empty();
        let is_passable = |index: &usize| matches!(self.line(*index).trim().chars().next(), None | Some('#'));
        let following =
            (first.line as usize..self.starts.len()).take_while(|index| is_inside(index) || is_passable(index));
        let last = following.filter(is_inside).last().unwrap_or(first.line as usize - 1);
        let end = self.starts.get(last)? + self.line(last).len();
        Some((end..end, format!("{}{indent}{name}: {answer}", self.line_break)))
    }
}
