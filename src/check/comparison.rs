//! What every way to compare two answers shares.

use crate::model::text::quote;

/// `Err` says where the answers first differ.
pub type Comparison = Result<(), String>;

/// Tolerance is for finite numbers only.
pub fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    expected.is_finite() && actual.is_finite() && (expected - actual).abs() <= tolerance * expected.abs().max(1.0)
}

/// Enough before a difference to recognise the place.
const CONTEXT_CHARACTERS: usize = 20;

/// Both texts in quotes, from just before their first difference. Also gives a clause with the code points there,
/// unless both are ASCII, since letters of different alphabets can look the same.
pub fn around_difference(wanted: &str, got: &str) -> ([String; 2], String) {
    let shared = wanted.chars().zip(got.chars()).take_while(|(a, b)| a == b).count();
    let from = shared.saturating_sub(CONTEXT_CHARACTERS);
    let show = |text: &str| {
        let start = text.char_indices().nth(from).map_or(text.len(), |(at, _)| at);
        format!("{}{}", if from > 0 { "..." } else { "" }, quote(&text[start..]))
    };
    let differing = [wanted, got].map(|text| text.chars().nth(shared));
    let [first, second] = differing.map(|it| it.map_or("nothing".into(), |it| format!("U+{:04X}", u32::from(it))));
    // `quote` has already spelled out a space.
    let is_plain = differing.iter().flatten().all(|it| it.is_ascii() || it.is_whitespace());
    (
        [wanted, got].map(show),
        if is_plain { String::new() } else { format!(", which has {second} in place of {first}") },
    )
}
