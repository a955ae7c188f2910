//! Cuts values and logs to what a report keeps: enough to see what went wrong, and never megabytes.

use std::fmt::Display;
use std::io::{self, BufRead, Write};

use serde_json::Value as Json;

use crate::check::draw;
use crate::model::text::{LeftOut, count, cut, from_bytes};
use crate::model::{Answer, Input, Reply, Signature, Value, Verdict};
use crate::problem::{Case, Invocation};

const VALUE_BYTES: usize = 4096;
const LOG_LINE_BYTES: usize = 400;
const CALLS_BEFORE: usize = 9;

/// Keeps the start of what is written to it, and counts all its bytes and line breaks.
#[derive(Default)]
struct Start(Vec<u8>, u64, u64);

impl Write for Start {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend(&bytes[..bytes.len().min(VALUE_BYTES - self.0.len())]);
        self.1 += bytes.len() as u64;
        self.2 += bytes.iter().filter(|byte| **byte == b'\n').count() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The cut text of something that is too long to keep whole.
fn if_long(value: &impl Display) -> Option<Json> {
    let mut start = Start::default();
    write!(start, "{value}").ok()?;
    let whole = start.0.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    (start.1 > VALUE_BYTES as u64)
        .then(|| text_json(whole.as_bytes(), Some(Extent { bytes: start.1, line_breaks: start.2 })))
}

fn value_json(value: &Value) -> Json {
    if_long(value).unwrap_or_else(|| value.to_json())
}

/// In a report, null means that there is no answer. So the value null becomes text, as errors do.
pub fn reply_json(reply: &Reply) -> Json {
    match reply {
        Reply::Value(value) if *value != Value::Null => value_json(value),
        _ => if_long(reply).unwrap_or_else(|| reply.to_string().into()),
    }
}

/// The size of a text of which only the start may be at hand.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    bytes: u64,
    /// Those that another line follows.
    line_breaks: u64,
}

impl Extent {
    /// As far as it can be read.
    pub fn of(mut text: impl BufRead) -> Self {
        let (mut extent, mut ends_a_line) = (Self::default(), false);
        while let Ok(piece @ [.., last]) = text.fill_buf() {
            let length = piece.len();
            extent.line_breaks += piece.iter().filter(|byte| **byte == b'\n').count() as u64;
            (extent.bytes, ends_a_line) = (extent.bytes + length as u64, *last == b'\n');
            text.consume(length);
        }
        Self { line_breaks: extent.line_breaks - u64::from(ends_a_line), ..extent }
    }
}

fn text_json(start: &[u8], whole: Option<Extent>) -> Json {
    let (shown, whole) = (&start[..start.len().min(VALUE_BYTES)], whole.unwrap_or_else(|| Extent::of(start)));
    let lines = whole.line_breaks.saturating_sub(shown.iter().filter(|byte| **byte == b'\n').count() as u64);
    LeftOut { lines, bytes: whole.bytes.saturating_sub(shown.len() as u64) }.after(&from_bytes(shown)).into()
}

/// `extent` is that of the whole, where `answer` is only its start.
pub fn answer_json(answer: &Answer, extent: Option<Extent>) -> Json {
    match answer {
        Answer::Reply(reply) => reply_json(reply),
        Answer::Script(_) => if_long(answer).unwrap_or_else(|| answer.to_string().into()),
        Answer::Text(bytes) => text_json(bytes, extent),
        Answer::Unknown => Json::Null,
    }
}

/// With no answer to compare it with, all of it is what the user asked to see.
pub fn actual_json(actual: &Answer, extent: Option<Extent>, case: &Case) -> Json {
    match actual {
        _ if case.expected != Answer::Unknown || extent.is_some() => answer_json(actual, extent),
        Answer::Text(bytes) => from_bytes(bytes).into(),
        Answer::Reply(Reply::Value(value)) if *value != Value::Null => value.to_json(),
        _ => actual.to_string().into(),
    }
}

pub fn input_json(input: &Input, signature: Option<&Signature>) -> Json {
    match input {
        Input::Text(bytes) => text_json(bytes, None),
        Input::Arguments(values) => {
            signature.map(|it| it.first().by_name(values.iter().map(value_json))).unwrap_or_default()
        }
        Input::Script(_) => input_json(&Input::Text(input.to_stdin(signature)), None),
    }
}

/// As a function's arguments are: `args`, `stdin`, and each file under `./` and its name. It is text if there is only stdin.
pub fn invocation_json(invocation: &Invocation, stdin: &Input) -> Json {
    if invocation.args.is_empty() && invocation.files.is_empty() {
        return input_json(stdin, None);
    }
    let text = |bytes: &[u8]| text_json(bytes, None);
    let args = Json::from_iter(invocation.args.iter().map(|word| text(word.as_bytes())));
    let stdin = Some(input_json(stdin, None)).filter(|text| text != "").map(|text| ("stdin".to_owned(), text));
    let files = invocation.files.iter().map(|(path, bytes)| (format!("./{}", path.display()), text(bytes)));
    Json::from_iter([("args".to_owned(), args)].into_iter().chain(stdin).chain(files))
}

/// The call at `place`, after the few that lead up to it, each with its reply.
pub fn calls_up_to(place: usize, case: &Case, signature: &Signature) -> Json {
    let (calls, start) = (case.input.calls(), place.saturating_sub(CALLS_BEFORE));
    let line = |at: usize| match case.expected.replies().get(at).filter(|_| at < place) {
        Some(reply) => cut(&calls[at].text_with(reply, signature), LOG_LINE_BYTES),
        None => cut(&calls[at].text(signature), LOG_LINE_BYTES),
    };
    let earlier = match start {
        0 | 1 => Vec::from_iter((0..start).map(line)),
        _ => vec![line(0), format!("... {}", count(start - 1, "more call"))],
    };
    Vec::from_iter(earlier.into_iter().chain((start..=place).map(line))).join("\n").into()
}

/// The arguments with their lists and trees drawn, if they have any.
pub fn draw_arguments(input: &Input, signature: &Signature) -> Option<String> {
    let Input::Arguments(values) = input else { return None };
    let named = || signature.first().parameters.iter().zip(values);
    let pictures: Vec<_> = named().map(|(parameter, value)| draw(value, &parameter.kind)).collect();
    let entries = named().zip(&pictures).map(|((parameter, value), picture)| {
        let lines = picture.iter().flat_map(|picture| picture.lines()).map(|line| format!("  {line}\n"));
        format!("{} = {}\n{}", parameter.name, cut(&value.to_string(), 200), String::from_iter(lines))
    });
    pictures.iter().any(Option::is_some).then(|| entries.collect())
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
