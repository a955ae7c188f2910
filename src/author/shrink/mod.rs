//! Proposes smaller inputs. Nothing here knows whether one is valid, or whether it still fails.

mod text;
mod typed;

use std::ops::Range;

use crate::model::{GeneratorOptions, Input};
use crate::problem::Problem;

/// An input that needs more steps than this to be tried is not called a local minimum.
pub const MOST_STEPS: usize = 20_000;

/// Compared field by field. Every step that is taken lowers it, so shrinking ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// The problem's own measure, if it has one.
    rank: u64,
    /// Elements, lines, words and characters.
    parts: u64,
    /// How far those are from 0 and from `a`.
    weight: u128,
}

impl Size {
    pub fn of(input: &Input, problem: &Problem) -> Self {
        let rank = problem.shrinker.as_ref().map_or(0, |shrinker| shrinker.rank(input));
        Self { rank, ..Self::by_shape(input) }
    }

    fn by_shape(input: &Input) -> Self {
        let mut size = Self::default();
        match input {
            Input::Arguments(values) => values.iter().for_each(|value| typed::measure(value, &mut size)),
            Input::Text(bytes) => text::measure(bytes, &mut size),
        }
        size
    }

    fn add_number(&mut self, number: i64) {
        self.weight += 2 * u128::from(number.unsigned_abs()) + u128::from(number < 0);
    }

    fn add_character(&mut self, character: char) {
        self.parts += 1;
        self.weight += if character == 'a' { 0 } else { 1 + u128::from(character) };
    }
}

/// A change that is made only when its turn comes, since a large input has thousands.
pub enum Step {
    To(Input),
    Typed(typed::Edit),
    Text(text::Edit),
}

impl Step {
    pub fn applied_to(&self, input: &Input, problem: &Problem) -> Option<Input> {
        match (self, input) {
            (Self::To(other), _) => Some(other.clone()),
            (Self::Typed(edit), Input::Arguments(values)) => {
                edit.applied_to(values, problem.signature.as_ref()?).map(Input::Arguments)
            }
            (Self::Text(edit), Input::Text(bytes)) => Some(Input::Text(edit.applied_to(bytes))),
            _ => None,
        }
    }
}

/// The boldest first, and the problem's own before the general ones.
pub fn steps(input: &Input, problem: &Problem) -> Vec<Step> {
    let own = problem.shrinker.iter().flat_map(|shrinker| shrinker.steps(input)).map(Step::To);
    match (input, &problem.signature) {
        (Input::Arguments(values), Some(signature)) => {
            own.chain(typed::edits(values, signature).into_iter().map(Step::Typed)).collect()
        }
        (Input::Text(bytes), _) => own.chain(text::edits(bytes).into_iter().map(Step::Text)).collect(),
        _ => own.collect(),
    }
}

/// The given options with every whole number capped, ever less tightly, and at last as they are.
pub fn capped_options(given: &GeneratorOptions) -> Vec<GeneratorOptions> {
    let capped = |cap: u64| {
        let lower = |value: &String| value.parse().ok().filter(|n: &u64| *n > cap).map(|_| cap.to_string());
        given.iter().map(|(key, value)| (key.clone(), lower(value).unwrap_or_else(|| value.clone()))).collect()
    };
    let mut levels: Vec<GeneratorOptions> = [2, 4, 10, 100, 1000, 10_000, u64::MAX].map(capped).into();
    levels.dedup();
    levels
}

/// Runs to remove from `length` items: all of them, then ever shorter ones.
/// They are counted from the end, so that a header does not put them out of step with the records.
fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    let powers = std::iter::successors(Some(length.next_power_of_two() / 2), |size| Some(size / 2));
    let sizes = powers.take_while(|size| *size > 0).flat_map(|size| [(size == 2).then_some(3), Some(size)]).flatten();
    let of_size = move |size: usize| (size..=length).rev().step_by(size).map(move |end| end - size..end);
    (length > 0).then_some(0..length).into_iter().chain(sizes.filter(move |size| *size < length).flat_map(of_size))
}

/// The plainest numbers first, then ones ever nearer to this, so that a boundary is found by bisection.
fn smaller_numbers(number: i64) -> Vec<i64> {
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

#[cfg(test)]
mod tests;
