//! Values and figures, worded the same way in every format that people read.

use std::time::Duration;

use serde_json::Value as Json;

use crate::model::report::CaseDetail;
use crate::model::{Score, TimeSpan, Verdict};

pub fn points(score: Option<Score>, max_score: Score) -> String {
    format!("{} / {max_score}", score.map_or("-".into(), |score| score.to_string()))
}

pub fn milliseconds(amount: u64) -> TimeSpan {
    TimeSpan(Duration::from_millis(amount))
}

/// JSON with room after its commas; text as it is.
pub fn show(value: &Json) -> String {
    match value {
        Json::Array(items) => format!("[{}]", items.iter().map(show_typed).collect::<Vec<_>>().join(", ")),
        Json::Object(entries) => {
            let entries =
                entries.iter().map(|(key, value)| format!("{}: {}", Json::from(key.as_str()), show_typed(value)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        Json::String(text) if text.trim().is_empty() => "(nothing)".into(),
        Json::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// As `show`, with a line for each argument.
pub fn show_input(input: &Json) -> String {
    let line = |(name, value): (&String, &Json)| format!("{name} = {}\n", show_typed(value));
    input.as_object().map_or_else(|| show(input), |arguments| arguments.iter().map(line).collect())
}

/// As `show`, with a string in quotes.
fn show_typed(value: &Json) -> String {
    if value.is_string() { value.to_string() } else { show(value) }
}

/// Whether the diff says more than the two answers would, side by side.
pub fn needs_diff(detail: &CaseDetail) -> bool {
    const SHORT_BYTES: usize = 160;
    let is_long = |answer: String| answer.trim_end().contains('\n') || answer.len() > SHORT_BYTES;
    !detail.diff.is_empty()
        && (detail.diff.contains("...") || [&detail.expected, &detail.actual].map(show).into_iter().any(is_long))
}

/// Whether what the program printed as it ended says more than its answer does.
pub fn log_comes_first(verdict: Verdict) -> bool {
    !matches!(verdict, Verdict::Accepted | Verdict::WrongAnswer)
}
