//! Compares output as bytes, so that no encoding error can make two answers equal.

use std::io::{self, BufRead};

use super::comparison::{Comparison, around_difference, is_close};
use super::pieces::{Cut, Piece, Pieces};
use crate::model::text::{from_bytes, quote};

/// Past this many digits a double cannot tell neighbouring integers apart.
const EXACT_DIGITS: usize = 15;

type Likeness = Box<dyn Fn(&[u8], &[u8]) -> bool>;

/// A comparison that reads both texts once, in constant memory.
pub struct TextRule {
    cut: Cut,
    /// Whether two pieces that differ count as the same.
    is_like: Likeness,
}

fn show(piece: &Piece) -> String {
    quote(&from_bytes(&piece.bytes))
}

fn describe(wanted: &Piece, got: &Piece) -> String {
    let ([wanted_text, got_text], code_points) = around_difference(&from_bytes(&wanted.bytes), &from_bytes(&got.bytes));
    let [wanted_rest, got_rest] = [wanted, got].map(|piece| if piece.is_partial { " and more" } else { "" });
    format!("line {}: expected {wanted_text}{wanted_rest}, got {got_text}{got_rest}{code_points}", got.line)
}

impl TextRule {
    pub(super) fn new(cut: Cut, is_like: impl Fn(&[u8], &[u8]) -> bool + 'static) -> Self {
        Self { cut, is_like: Box::new(is_like) }
    }

    pub(super) fn exact() -> Self {
        Self::new(Cut::Lines, |_, _| false)
    }

    pub(super) fn lines() -> Self {
        Self::new(Cut::TrimmedLines, |_, _| false)
    }

    pub(super) fn tokens(tolerance: Option<f64>) -> Self {
        let is_like = move |wanted: &[u8], got: &[u8]| tolerance.is_some_and(|t| is_near(wanted, got, t));
        Self::new(Cut::Words { is_space: u8::is_ascii_whitespace }, is_like)
    }

    pub(super) fn ignores_spacing(&self) -> bool {
        matches!(self.cut, Cut::Words { .. })
    }

    /// Whether two words count as the same.
    pub(super) fn allows(&self, wanted: &[u8], got: &[u8]) -> bool {
        wanted == got || (self.is_like)(wanted, got)
    }

    pub fn compare(&self, expected: &[u8], actual: &[u8]) -> Comparison {
        self.compare_streams(expected, actual).unwrap_or_else(|error| unreachable!("reading memory failed: {error}"))
    }

    pub fn compare_streams(&self, expected: impl BufRead, actual: impl BufRead) -> io::Result<Comparison> {
        let (mut expected, mut actual) = (Pieces::new(expected, self.cut), Pieces::new(actual, self.cut));
        let mut is_first = true;
        loop {
            return Ok(Err(match (expected.next()?, actual.next()?) {
                (None, None) => return Ok(Ok(())),
                // Only trimmed lines can be empty, and those at the end do not count.
                (Some(piece), None) | (None, Some(piece)) if piece.bytes.is_empty() => continue,
                (Some(wanted), Some(got))
                    if wanted.is_partial == got.is_partial && self.allows(&wanted.bytes, &got.bytes) =>
                {
                    is_first = false;
                    continue;
                }
                (Some(wanted), Some(got)) => describe(wanted, got),
                (Some(_), None) if is_first => "nothing was printed".to_owned(),
                (Some(wanted), None) => {
                    format!("the output ends early: line {} should have {}", wanted.line, show(wanted))
                }
                (None, Some(got)) => format!("line {}: {} follows the end of the answer", got.line, show(got)),
            }));
        }
    }
}

fn is_near(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let is_integer = |word: &[u8]| word.strip_prefix(b"-").unwrap_or(word).iter().all(u8::is_ascii_digit);
    let number = |word| str::from_utf8(word).ok()?.parse::<f64>().ok();
    match (number(expected), number(actual)) {
        (Some(_), Some(_)) if is_integer(expected) && expected.len() > EXACT_DIGITS => false,
        (Some(wanted), Some(got)) if is_integer(expected) && is_integer(actual) => wanted == got,
        (Some(wanted), Some(got)) => is_close(wanted, got, tolerance),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use proptest::prelude::*;

    use super::*;

    /// Runs that end just before, at and just after the place where a piece is cut.
    fn text() -> impl Strategy<Value = String> {
        let run =
            (prop::sample::select(vec!["a", "b", " ", "\n"]), prop::sample::select(vec![1, 1, 1, 65_535, 65_536]));
        let run = run.prop_map(|(letter, length)| letter.repeat(if letter == "\n" { 1 } else { length }));
        prop::collection::vec(run, 0..3).prop_map(|runs| runs.concat())
    }

    proptest! {
        #![proptest_config(crate::model::arbitrary::seeded())]

        #[test]
        fn streams_compare_as_whole_texts_do(start in text(), one in text(), other in text(), buffer in 1..5000usize) {
            let (expected, actual) = (format!("{start}{one}"), format!("{start}{other}"));
            let passes = |rule: TextRule| {
                let actual = BufReader::with_capacity(buffer, actual.as_bytes());
                rule.compare_streams(expected.as_bytes(), actual).unwrap().is_ok()
            };
            let lines = |text: &str| text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
            prop_assert!(passes(TextRule::exact()) == (expected == actual));
            prop_assert!(passes(TextRule::lines()) == (lines(&expected) == lines(&actual)));
            prop_assert!(passes(TextRule::tokens(None)) == expected.split_whitespace().eq(actual.split_whitespace()));
        }
    }
}
