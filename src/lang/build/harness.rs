//! The private encoding in which a harness gets its arguments and gives its result.
//!
//! It is ASCII words with a letter for their kind: `i14` (int), `l14` (long), `d1.5`, `b1`,
//! `s6869` (UTF-8 in hex), and `a2` followed by that many values. A result may also hold `x` and, in
//! hex, a description of a value that is none of these. A harness writes `call` just before it calls
//! the function, and `end` after the result. If the declared types cannot hold this case's arguments,
//! it writes only `unsupported` and the reason.

use std::fmt::Write;

use crate::model::text::cut;
use crate::model::{Signature, Type, Value};

pub fn encode_arguments(values: &[Value], signature: &Signature) -> Vec<u8> {
    fn encode(value: &Value, scalar: &Type, text: &mut String) {
        let _ = match value {
            Value::Int(number) => writeln!(text, "{}{number}", if *scalar == Type::Long { 'l' } else { 'i' }),
            Value::Double(number) => writeln!(text, "d{number:?}"),
            Value::Bool(truth) => writeln!(text, "b{}", u8::from(*truth)),
            Value::String(string) => writeln!(text, "s{}", hex::encode(string)),
            Value::Array(items) => writeln!(text, "a{}", items.len()),
        };
        if let Value::Array(items) = value {
            items.iter().for_each(|item| encode(item, scalar, text));
        }
    }
    let mut text = String::new();
    values
        .iter()
        .zip(&signature.parameters)
        .for_each(|(value, parameter)| encode(value, parameter.kind.scalar(), &mut text));
    text.into_bytes()
}

#[derive(Debug, PartialEq)]
pub enum Call {
    Returned(Value),
    /// Something that is not of the signature's type, as text for the student.
    Misfit(String),
    /// The process ended during the call.
    NeverReturned,
    /// The process ended in top-level code.
    NeverCalled,
    /// The arguments could not be passed, which says nothing about the submission.
    Unsupported(String),
}

pub fn decode_result(bytes: &[u8], kind: &Type) -> Call {
    let text = String::from_utf8_lossy(bytes);
    if let Some(reason) = text.strip_prefix("unsupported ") {
        return Call::Unsupported(cut(reason.trim(), 400));
    }
    let mut words = text.split_ascii_whitespace();
    if words.next() != Some("call") {
        return Call::NeverCalled;
    }
    if words.next_back() != Some("end") {
        return Call::NeverReturned;
    }
    let mut strict = words.clone();
    match decode(&mut strict, kind).filter(|_| strict.next().is_none()) {
        Some(value) => Call::Returned(value),
        None => Call::Misfit(cut(&describe(&mut words, 0), 200)),
    }
}

fn decode<'a>(words: &mut impl Iterator<Item = &'a str>, kind: &Type) -> Option<Value> {
    let (tag, body) = words.next()?.split_at_checked(1)?;
    match (kind, tag) {
        (Type::Int | Type::Long | Type::Double, "i" | "l") | (Type::Double, "d") => Value::parse_word(body, kind),
        // Some languages have only doubles, and in others 14.0 equals 14.
        (Type::Int | Type::Long, "d") => {
            let number = body.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
            Value::parse_word(&format!("{number:.0}"), kind)
        }
        (Type::Bool, "b") => Some(Value::Bool(body == "1")),
        (Type::String, "s") => String::from_utf8(hex::decode(body).ok()?).ok().map(Value::String),
        (Type::Array { element, .. }, "a") => {
            (0..body.parse().ok()?).map(|_: usize| decode(words, element)).collect::<Option<_>>().map(Value::Array)
        }
        _ => None,
    }
}

fn describe<'a>(words: &mut impl Iterator<Item = &'a str>, depth: usize) -> String {
    const MOST_SHOWN: usize = 40;
    let Some((tag, body)) = words.next().and_then(|word| word.split_at_checked(1)) else { return "...".into() };
    let text = || crate::model::text::from_bytes(&hex::decode(body).unwrap_or_default());
    match tag {
        "a" if depth < 4 => {
            let length = body.parse().unwrap_or(0).min(MOST_SHOWN);
            format!("[{}]", (0..length).map(|_| describe(words, depth + 1)).collect::<Vec<_>>().join(", "))
        }
        "a" => "[...]".into(),
        "b" => (body == "1").to_string(),
        "s" => Value::String(text()).to_string(),
        "x" => text(),
        _ => body.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(text: &str, kind: &str) -> Call {
        decode_result(text.as_bytes(), &kind.parse().unwrap())
    }

    #[test]
    fn arguments_decode_to_themselves() {
        let signature: Signature = "f(a: string[][]) -> int".parse().unwrap();
        let row = Value::Array(vec![Value::String(String::new()), Value::String("한 \"\n".into())]);
        let value = Value::Array(vec![Value::Array(vec![]), row]);
        let encoded = String::from_utf8(encode_arguments(std::slice::from_ref(&value), &signature)).unwrap();
        assert_eq!(result(&format!("call {encoded} end"), "string[][]"), Call::Returned(value));
    }

    #[test]
    fn only_a_whole_result_counts() {
        assert_eq!(result("", "int"), Call::NeverCalled);
        assert_eq!(result("call i14", "int"), Call::NeverReturned);
        assert_eq!(result("call i14 i15 end", "int"), Call::Misfit("14".into()));
        assert_eq!(
            result("call a99999999999999 i1 end", "int[]"),
            Call::Misfit(cut(&format!("[1{}]", ", ...".repeat(39)), 200))
        );
    }

    #[test]
    fn numbers_convert_only_when_nothing_is_lost() {
        assert_eq!(result("call d14.0 end", "int"), Call::Returned(Value::Int(14)));
        assert_eq!(result("call l9007199254740993 end", "long"), Call::Returned(Value::Int(9_007_199_254_740_993)));
        for (word, shown) in [
            ("d14.5", "14.5"),
            ("dInfinity", "Infinity"),
            ("b1", "true"),
            ("s3134", "\"14\""),
            ("l4294967310", "4294967310"),
        ] {
            assert_eq!(result(&format!("call {word} end"), "int"), Call::Misfit(shown.into()));
        }
    }
}
