//! Compares output as bytes, so that no encoding error can make two answers equal.

use super::{Comparison, is_close};
use crate::model::text::{from_bytes, quote};

/// Enough before a difference to recognise the place.
const CONTEXT_BYTES: usize = 20;
/// Past this many digits a double cannot tell neighbouring integers apart.
const EXACT_DIGITS: usize = 15;

/// Walks two sequences of pieces, each with its line number, to the first that differ.
pub(super) fn first_difference<'a>(
    mut expected: impl Iterator<Item = (usize, &'a [u8])>,
    mut actual: impl Iterator<Item = (usize, &'a [u8])>,
    same: impl Fn(&[u8], &[u8]) -> bool,
) -> Comparison {
    let show = |piece: &[u8], from: usize| {
        let shown = quote(&from_bytes(&piece[from..piece.len().min(from + 400)]));
        if from > 0 { format!("...{shown}") } else { shown }
    };
    let mut is_first = true;
    loop {
        return Err(match (expected.next(), actual.next()) {
            (None, None) => return Ok(()),
            (Some((_, wanted)), Some((_, got))) if same(wanted, got) => {
                is_first = false;
                continue;
            }
            (Some((_, wanted)), Some((line, got))) => {
                let shared = wanted.iter().zip(got).take_while(|(a, b)| a == b).count();
                let is_boundary = |at: &usize| wanted.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
                let from = (0..=shared.saturating_sub(CONTEXT_BYTES)).rev().find(is_boundary).unwrap_or(0);
                format!("line {line}: expected {}, got {}", show(wanted, from), show(got, from))
            }
            (Some(_), None) if is_first => "nothing was printed".to_owned(),
            (Some((line, wanted)), None) => {
                format!("the output ends early: line {line} should have {}", show(wanted, 0))
            }
            (None, Some((line, got))) => format!("line {line}: {} follows the end of the answer", show(got, 0)),
        });
    }
}

pub(super) fn numbered_lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    (1..).zip(text.split_inclusive(|byte| *byte == b'\n'))
}

pub fn exact(expected: &[u8], actual: &[u8]) -> Comparison {
    first_difference(numbered_lines(expected), numbered_lines(actual), |a, b| a == b)
}

pub fn lines(expected: &[u8], actual: &[u8]) -> Comparison {
    fn trimmed(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
        numbered_lines(text.trim_ascii_end()).map(|(number, line)| (number, line.trim_ascii_end()))
    }
    first_difference(trimmed(expected), trimmed(actual), |a, b| a == b)
}

pub fn tokens(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Comparison {
    fn words(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
        numbered_lines(text).flat_map(|(number, line)| {
            line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).map(move |word| (number, word))
        })
    }
    let same = |wanted: &[u8], got: &[u8]| wanted == got || tolerance.is_some_and(|t| is_near(wanted, got, t));
    first_difference(words(expected), words(actual), same)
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
