//! How large an input is, and the steps that make a sequence or a number smaller.

use std::ops::Range;

/// An input that needs more steps than this to be tried is not called a local minimum.
pub const MOST_STEPS: usize = 20_000;

/// Compared field by field. Every step that is taken lowers it, so shrinking ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// The problem's own measure, if it has one.
    pub(super) rank: u64,
    /// Elements, lines, words and characters.
    pub(super) parts: u64,
    /// How far those are from 0 and from `a`.
    pub(super) weight: u128,
}

impl Size {
    pub(super) fn add_number(&mut self, number: i64) {
        self.weight += 2 * u128::from(number.unsigned_abs()) + u128::from(number < 0);
    }

    pub(super) fn add_character(&mut self, character: char) {
        self.parts += 1;
        self.weight += if character == 'a' { 0 } else { 1 + u128::from(character) };
    }
}

/// Runs to remove from `length` items: all of them, then ever shorter ones.
/// They are counted from the end, so that a header does not put them out of step with the records.
pub(super) fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    let powers = std::iter::successors(Some(length.next_power_of_two() / 2), |size| Some(size / 2));
    let sizes = powers.take_while(|size| *size > 0).flat_map(|size| [(size == 2).then_some(3), Some(size)]).flatten();
    let of_size = move |size: usize| (size..=length).rev().step_by(size).map(move |end| end - size..end);
    (length > 0).then_some(0..length).into_iter().chain(sizes.filter(move |size| *size < length).flat_map(of_size))
}

/// The plainest numbers first, then ones ever nearer to this, so that a boundary is found by bisection.
pub(super) fn smaller_numbers(number: i64) -> Vec<i64> {
    let gaps = std::iter::successors(Some(number / 2), |gap| Some(gap / 2)).take_while(|gap| *gap != 0);
    let plain = [0, 1, 2, number.saturating_abs()].into_iter();
    let mut found = Vec::new();
    for smaller in plain.chain(gaps.map(|gap| number - gap)) {
        if (smaller.unsigned_abs(), smaller < 0) < (number.unsigned_abs(), number < 0) && !found.contains(&smaller) {
            found.push(smaller);
        }
    }
    found
}
