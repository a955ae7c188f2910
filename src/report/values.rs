//! Values and figures, worded the same way in every format that people read.

use std::time::Duration;

use serde_json::Value as Json;

use crate::model::{Score, TimeSpan};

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
        Json::Object(arguments) => {
            arguments.iter().map(|(name, value)| format!("{name} = {}\n", show_typed(value))).collect()
        }
        Json::String(text) if text.trim().is_empty() => "(nothing)".into(),
        Json::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// As `show`, with a string in quotes.
pub fn show_typed(value: &Json) -> String {
    if value.is_string() { value.to_string() } else { show(value) }
}
