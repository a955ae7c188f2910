//! Typed values, and the inputs and answers made of them.

use std::fmt;

use serde_json::Value as Json;

use super::{Digest, Signature, Type, stdin_form};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An `int` or a `long`.
    Int(i64),
    Double(f64),
    Bool(bool),
    String(String),
    Array(Vec<Value>),
}

impl Value {
    /// Reads one number or bool as people and programs spell it.
    pub fn parse_word(word: &str, kind: &Type) -> Option<Self> {
        match kind {
            Type::Int => word.parse::<i32>().ok().map(|number| Self::Int(number.into())),
            Type::Long => word.parse().ok().map(Self::Int),
            Type::Double => word.parse().ok().map(Self::Double),
            Type::Bool => word.to_ascii_lowercase().parse().ok().map(Self::Bool),
            Type::String | Type::Array { .. } => None,
        }
    }

    fn from_json(json: &Json, kind: &Type) -> Result<Self, String> {
        let value = match (kind, json) {
            (Type::Array { element, length }, Json::Array(items)) if length.is_none_or(|n| n == items.len()) => {
                return items
                    .iter()
                    .map(|item| Self::from_json(item, element))
                    .collect::<Result<_, _>>()
                    .map(Self::Array);
            }
            (Type::String, Json::String(text)) => Some(Self::String(text.clone())),
            (_, Json::Number(_) | Json::Bool(_)) => Self::parse_word(&json.to_string(), kind),
            _ => None,
        };
        value.ok_or_else(|| format!("{} is not of type {kind}", super::text::cut(&json.to_string(), 60)))
    }

    pub fn to_json(&self) -> Json {
        match self {
            Self::Int(number) => (*number).into(),
            Self::Double(number) if number.is_finite() => (*number).into(),
            Self::Double(number) => number.to_string().into(),
            Self::Bool(truth) => (*truth).into(),
            Self::String(text) => text.as_str().into(),
            Self::Array(items) => items.iter().map(Self::to_json).collect(),
        }
    }
}

/// One line, in the style of JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => write!(f, "{number}"),
            Self::Double(number) => write!(f, "{number:?}"),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::String(_) => write!(f, "{}", self.to_json()),
            Self::Array(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
                }
                f.write_str("]")
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// One value for each parameter of the signature.
    Arguments(Vec<Value>),
    /// For a problem with no signature.
    Text(Vec<u8>),
}

fn read_stdin_form<'a>(bytes: &[u8], kinds: impl IntoIterator<Item = &'a Type>) -> Result<Vec<Value>, String> {
    stdin_form::read(str::from_utf8(bytes).map_err(|_| "it is not UTF-8")?, kinds)
}

impl Input {
    /// From an object that holds each argument under its name, and nothing else.
    pub fn from_json(json: &Json, signature: &Signature) -> Result<Self, String> {
        let given = json.as_object().ok_or("it is not an object")?;
        if let Some(extra) = given.keys().find(|key| signature.parameters.iter().all(|p| p.name != **key)) {
            return Err(format!("there is no parameter {}", super::text::quote(extra)));
        }
        let values = signature.parameters.iter().map(|parameter| {
            let name = &parameter.name;
            let written = given.get(name).ok_or_else(|| format!("the argument `{name}` is missing"))?;
            Value::from_json(written, &parameter.kind).map_err(|cause| format!("{name}: {cause}"))
        });
        values.collect::<Result<_, _>>().map(Self::Arguments)
    }

    pub fn from_stdin(bytes: Vec<u8>, signature: Option<&Signature>) -> Result<Self, String> {
        let Some(signature) = signature else { return Ok(Self::Text(bytes)) };
        read_stdin_form(&bytes, signature.parameters.iter().map(|parameter| &parameter.kind)).map(Self::Arguments)
    }

    /// The same for two inputs just when a program would read the same.
    pub fn digest(&self, signature: Option<&Signature>) -> [u8; 32] {
        Digest::of(self.to_stdin(signature)).bytes()
    }

    /// What a program reads.
    pub fn to_stdin(&self, signature: Option<&Signature>) -> Vec<u8> {
        match self {
            Self::Text(bytes) => bytes.clone(),
            Self::Arguments(values) => {
                let kinds = signature.iter().flat_map(|s| &s.parameters).map(|p| &p.kind);
                stdin_form::write(values.iter().zip(kinds)).into_bytes()
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Value(Value),
    Text(Vec<u8>),
}

impl Answer {
    pub fn from_stdout(bytes: Vec<u8>, signature: Option<&Signature>) -> Result<Self, String> {
        let Some(signature) = signature else { return Ok(Self::Text(bytes)) };
        read_stdin_form(&bytes, [&signature.returns]).map(|mut values| Self::Value(values.remove(0)))
    }

    /// What a program prints.
    pub fn to_stdout(&self, signature: Option<&Signature>) -> Vec<u8> {
        match self {
            Self::Text(bytes) => bytes.clone(),
            Self::Value(value) => stdin_form::write(signature.map(|s| (value, &s.returns))).into_bytes(),
        }
    }
}
