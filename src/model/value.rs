//! Typed values, and the inputs and answers made of them.

use std::fmt;

use serde_json::Value as Json;

use super::{Signature, Type, stdin_form};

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

impl Input {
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
    /// What a program prints.
    pub fn to_stdout(&self, signature: Option<&Signature>) -> Vec<u8> {
        match self {
            Self::Text(bytes) => bytes.clone(),
            Self::Value(value) => stdin_form::write(signature.map(|s| (value, &s.returns))).into_bytes(),
        }
    }
}
