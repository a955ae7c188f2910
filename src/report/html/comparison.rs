//! The expected and the actual answer side by side, with the words that differ marked.

use std::time::{Duration, Instant};

use serde::Serialize;
use similar::{Algorithm, ChangeTag};

use crate::model::Verdict;
use crate::model::report::CaseDetail;
use crate::model::text::{LeftOut, count};
use crate::report::values::{needs_diff, show};

#[derive(Debug, PartialEq, Serialize)]
pub struct Piece {
    text: String,
    differs: bool,
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Row {
    expected: Vec<Piece>,
    actual: Vec<Piece>,
    differs: bool,
    /// Says what was left out, across both columns.
    note: String,
    /// Both answers whole, in place of pieces.
    folded: Option<[Folded; 2]>,
}

const FOLDED_LINES: usize = 10;
const FOLDED_BYTES: usize = 600;

/// A value whose start is in view, and whose rest opens on request.
#[derive(Debug, PartialEq, Serialize)]
pub struct Folded {
    start: String,
    rest: String,
    /// How much more there is, with what the report itself left out.
    more: String,
}

impl Folded {
    pub fn of(text: &str) -> Self {
        let by_lines =
            text.match_indices('\n').nth(FOLDED_LINES - 1).map(|(at, _)| at).filter(|at| *at <= FOLDED_BYTES);
        let by_bytes = || (0..=FOLDED_BYTES).rev().find(|at| text.is_char_boundary(*at)).unwrap_or(0);
        let (start, rest) = text.split_at(by_lines.unwrap_or_else(by_bytes));
        let (kept, left_out) = LeftOut::of(rest);
        let more = match by_lines {
            Some(_) => count(kept.matches('\n').count() + left_out.lines as usize, "more line"),
            None => count(kept.len() + left_out.bytes as usize, "more byte"),
        };
        Self { start: start.into(), rest: rest.strip_prefix('\n').unwrap_or(rest).into(), more }
    }
}

fn push(pieces: &mut Vec<Piece>, text: &str, differs: bool) {
    match pieces.last_mut().filter(|last| last.differs == differs) {
        Some(last) => last.text += text,
        None => pieces.push(Piece { text: text.into(), differs }),
    }
}

impl Row {
    fn plain(expected: &str, actual: &str) -> Self {
        let whole = |text: &str| vec![Piece { text: text.into(), differs: false }];
        Self { expected: whole(expected), actual: whole(actual), ..Self::default() }
    }

    fn compared(expected: &str, actual: &str) -> Self {
        let (old, new) = (words(expected), words(actual));
        let deadline = Some(Instant::now() + Duration::from_millis(50));
        let mut row = Self { differs: expected != actual, ..Self::default() };
        for operation in similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
            for change in operation.iter_changes(&old, &new) {
                if change.tag() != ChangeTag::Insert {
                    push(&mut row.expected, change.value(), change.tag() == ChangeTag::Delete);
                }
                if change.tag() != ChangeTag::Delete {
                    push(&mut row.actual, change.value(), change.tag() == ChangeTag::Insert);
                }
            }
        }
        row
    }
}

/// The words, and each separator between them.
fn words(line: &str) -> Vec<&str> {
    let is_separator = |c: char| c.is_whitespace() || "[],\"".contains(c);
    let halves = line.split_inclusive(is_separator).flat_map(|part| {
        let (word, separator) = part.split_at(part.trim_end_matches(is_separator).len());
        [word, separator]
    });
    halves.filter(|word| !word.is_empty()).collect()
}

fn pair_up(expected: &[&str], actual: &[&str]) -> Vec<Row> {
    let row = |index: usize| Row::compared(expected.get(index).unwrap_or(&""), actual.get(index).unwrap_or(&""));
    (0..expected.len().max(actual.len())).map(row).collect()
}

/// The report's diff is already short, and starts near the first difference however far in that is.
fn from_diff(diff: &str) -> Vec<Row> {
    let lines: Vec<&str> = diff.lines().collect();
    let is_change = |line: &&str| line.starts_with(['-', '+']);
    let rows_of = |run: &[&str]| {
        let side = |sign: &str| run.iter().filter_map(|line| line.strip_prefix(sign)).collect::<Vec<_>>();
        match run[0].strip_prefix("  ") {
            Some(note) if note.starts_with("... ") && (note.ends_with(" the same") || note.ends_with(" left out")) => {
                vec![Row { note: note.into(), ..Row::default() }]
            }
            Some(same) => vec![Row::plain(same, same)],
            None => pair_up(&side("- "), &side("+ ")),
        }
    };
    lines.chunk_by(|a, b| is_change(a) && is_change(b)).flat_map(rows_of).collect()
}

pub fn rows(detail: &CaseDetail, verdict: Verdict) -> Vec<Row> {
    // A unit test has no answer, only an assertion.
    if detail.expected.is_null() && detail.actual.is_null() {
        return Vec::new();
    }
    let expected = if detail.expected.is_null() { "(anything)".into() } else { show(&detail.expected) };
    let actual = if detail.actual.is_null() { "(no answer)".into() } else { show(&detail.actual) };
    let (expected, actual) = (expected.trim_end(), actual.trim_end());
    let is_short = |answer: &str| !answer.contains('\n') && answer.len() <= FOLDED_BYTES;
    match verdict == Verdict::WrongAnswer && !detail.has_other_answers {
        true if needs_diff(detail) => from_diff(&detail.diff),
        true if is_short(expected) && is_short(actual) => vec![Row::compared(expected, actual)],
        _ => vec![Row { folded: Some([expected, actual].map(Folded::of)), ..Row::default() }],
    }
}

/// The two drawings, if there are any. What is in brackets is their first difference.
pub fn pictures(detail: &CaseDetail) -> Option<[Vec<Piece>; 2]> {
    let pieces = |drawing: &String| {
        let (start, end) = (drawing.find('[')?, drawing.rfind(']')? + 1);
        let parts = [(&drawing[..start], false), (drawing.get(start..end)?, true), (&drawing[end..], false)];
        Some(parts.map(|(text, differs)| Piece { text: text.into(), differs }).into())
    };
    Some([pieces(&detail.expected_drawing)?, pieces(&detail.actual_drawing)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spell(row: &Row) -> String {
        let piece = |piece: &Piece| if piece.differs { format!("<{}>", piece.text) } else { piece.text.clone() };
        let [expected, actual] = [&row.expected, &row.actual].map(|side| side.iter().map(piece).collect::<String>());
        if row.note.is_empty() { format!("{expected}|{actual}") } else { row.note.clone() }
    }

    #[test]
    fn changed_lines_face_each_other_with_their_words_marked() {
        let rows = from_diff("  ... 7 lines the same\n  a\n- 1 20 3\n- gone\n+ 1 21 3\n  z");
        let spelled: Vec<_> = rows.iter().map(spell).collect();
        assert_eq!(spelled, ["... 7 lines the same", "a|a", "1 <20> 3|1 <21> 3", "<gone>|", "z|z"]);
    }
}
