//! Typed values.

use std::fmt;

use serde_json::Value as Json;

use super::Type;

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

    pub(super) fn from_json(json: &Json, kind: &Type) -> Result<Self, String> {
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
