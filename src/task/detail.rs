//! Cuts values and logs to what a report keeps: enough to see what went wrong, and never megabytes.

use serde_json::Value as Json;

use crate::model::text::{count, cut, from_bytes};
use crate::model::{Answer, Input, Signature, Value, Verdict};

const VALUE_BYTES: usize = 4096;
const LOG_LINE_BYTES: usize = 400;

fn value_json(value: &Value) -> Json {
    let text = value.to_string();
    if text.len() > VALUE_BYTES { cut(&text, VALUE_BYTES).into() } else { value.to_json() }
}

fn text_json(start: &[u8], length: u64) -> Json {
    let shown = &start[..start.len().min(VALUE_BYTES)];
    match length - shown.len() as u64 {
        0 => from_bytes(shown).into(),
        rest => format!("{}... [cut: {rest} more bytes]", from_bytes(shown)).into(),
    }
}

/// `length` is that of the whole, where `answer` is only its start.
pub fn answer_json(answer: &Answer, length: Option<u64>) -> Json {
    match answer {
        Answer::Value(value) => value_json(value),
        Answer::Text(bytes) => text_json(bytes, length.unwrap_or(bytes.len() as u64)),
    }
}

pub fn input_json(input: &Input, signature: Option<&Signature>) -> Json {
    match input {
        Input::Text(bytes) => text_json(bytes, bytes.len() as u64),
        Input::Arguments(values) => signature.map(|it| it.by_name(values.iter().map(value_json))).unwrap_or_default(),
    }
}

/// Folds repeated lines, as recursion leaves them, then keeps the start and the end.
pub fn shorten_log(log: &str, verdict: Verdict) -> String {
    let (head, tail) = if verdict == Verdict::Accepted { (5, 5) } else { (15, 25) };
    let all: Vec<&str> = log.lines().collect();
    let mut lines = Vec::new();
    for run in all.chunk_by(|a, b| a == b) {
        let kept = if run.len() > 3 { 1 } else { run.len() };
        lines.extend(run[..kept].iter().map(|line| cut(line, LOG_LINE_BYTES)));
        lines.extend((kept < run.len()).then(|| format!("... [the same line {} more times]", run.len() - kept)));
    }
    if lines.len() > head + tail + 1 {
        let note = format!("... [cut: {}]", count(lines.len() - head - tail, "line"));
        lines.splice(head..lines.len() - tail, [note]);
    }
    lines.join("\n")
}
