//! What a report keeps of each case: enough to see what went wrong, and never megabytes.

use serde_json::Value as Json;

use super::trial::Outcome;
use crate::model::report::CaseDetail;
use crate::model::text::{count, cut, from_bytes};
use crate::model::{Answer, Input, Value, Verdict};
use crate::problem::{Case, Problem};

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

pub fn input_json(input: &Input, problem: &Problem) -> Json {
    match input {
        Input::Text(bytes) => text_json(bytes, bytes.len() as u64),
        Input::Arguments(values) => {
            let names = problem.signature.iter().flat_map(|signature| &signature.parameters).map(|p| p.name.clone());
            names.zip(values.iter().map(value_json)).collect()
        }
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

pub fn describe(case: Option<Case>, outcome: Outcome, problem: &Problem) -> CaseDetail {
    let was_run = !matches!(outcome.verdict, Verdict::CompileError | Verdict::JudgeError);
    let illustrator = problem.illustrator.as_ref().filter(|_| outcome.verdict.is_failure() && was_run);
    CaseDetail {
        cpu_ms: outcome.usage.cpu.as_millis() as u64,
        wall_ms: outcome.usage.wall.as_millis() as u64,
        memory_kib: outcome.usage.memory.whole_kib(),
        warm: outcome.warm,
        input: case.as_ref().map(|case| input_json(&case.input, problem)).unwrap_or_default(),
        expected: case
            .as_ref()
            .map(|case| answer_json(&case.expected, case.long_answer.as_ref().map(|long| long.length)))
            .unwrap_or_default(),
        actual: outcome.actual,
        message: outcome.message,
        log: outcome.log,
        diff: outcome.diff,
        drawing: illustrator
            .zip(case)
            .and_then(|(illustrator, case)| illustrator.draw(&case.input))
            .unwrap_or_default(),
        ..CaseDetail::default()
    }
}
