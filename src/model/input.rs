//! A case's input and its answer, as values or as text.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::{Digest, Error, Signature, Type, Value, stdin_form};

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

    /// What a validator or an explainer reads: a JSON object of the arguments, or the text as it is.
    pub fn to_json_line(&self, signature: Option<&Signature>) -> Vec<u8> {
        let (Self::Arguments(values), Some(signature)) = (self, signature) else { return self.to_stdin(None) };
        format!("{}\n", signature.by_name(values.iter().map(Value::to_json))).into_bytes()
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

/// The `KEY=VALUE` pairs given with `--set`.
pub type GeneratorOptions = BTreeMap<String, String>;

/// Whether an input keeps the problem's rules. The error says which one it breaks.
pub type Validity = Result<(), Error>;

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
