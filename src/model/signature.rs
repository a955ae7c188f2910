//! The typed signature of a function problem, and its parser.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use serde::Deserialize;

use super::Error;

const MAX_DIMENSIONS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    Long,
    Double,
    Bool,
    String,
    Array { element: Box<Type>, length: Option<usize> },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
}

impl Signature {
    /// A JSON object that holds each argument under its parameter's name.
    pub fn by_name(&self, arguments: impl Iterator<Item = serde_json::Value>) -> serde_json::Value {
        self.parameters.iter().map(|parameter| parameter.name.clone()).zip(arguments).collect()
    }
}

impl Type {
    /// The type of the innermost elements.
    pub fn scalar(&self) -> &Type {
        match self {
            Self::Array { element, .. } => element.scalar(),
            scalar => scalar,
        }
    }

    pub fn dimensions(&self) -> usize {
        match self {
            Self::Array { element, .. } => 1 + element.dimensions(),
            _ => 0,
        }
    }
}

impl FromStr for Type {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let (scalar, mut brackets) = text.split_at(text.find('[').unwrap_or(text.len()));
        let scalar = match scalar.trim() {
            "int" => Self::Int,
            "long" => Self::Long,
            "double" => Self::Double,
            "bool" => Self::Bool,
            "string" => Self::String,
            _ => {
                return Err(Error::bad_input(format!("`{text}` is not a type"))
                    .fix("use int, long, double, bool, string, or arrays such as int[] and int[4][4]"));
            }
        };
        let mut lengths = Vec::new();
        while !brackets.is_empty() {
            let malformed =
                || Error::bad_input(format!("`{text}` is not an array type")).fix("write it like int[] or int[4][4]");
            let (length, rest) =
                brackets.strip_prefix('[').and_then(|rest| rest.split_once(']')).ok_or_else(malformed)?;
            lengths.push(match length.trim() {
                "" => None,
                digits => Some(digits.parse::<NonZeroUsize>().map_err(|_| malformed())?.get()),
            });
            brackets = rest.trim_start();
        }
        if lengths.len() > MAX_DIMENSIONS {
            return Err(Error::bad_input(format!("an array can have at most {MAX_DIMENSIONS} dimensions")));
        }
        let wrap = |element, length| Self::Array { element: Box::new(element), length };
        Ok(lengths.into_iter().rev().fold(scalar, wrap))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut brackets = String::new();
        let mut kind = self;
        let scalar = loop {
            match kind {
                Self::Int => break "int",
                Self::Long => break "long",
                Self::Double => break "double",
                Self::Bool => break "bool",
                Self::String => break "string",
                Self::Array { element, length } => {
                    brackets += &length.map_or("[]".into(), |length| format!("[{length}]"));
                    kind = element;
                }
            }
        };
        write!(f, "{scalar}{brackets}")
    }
}

fn identifier(text: &str) -> Result<String, Error> {
    let text = text.trim();
    let starts_well = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if starts_well && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        Ok(text.to_owned())
    } else {
        Err(Error::bad_input(format!("`{text}` cannot be a name in every language"))
            .fix("use ASCII letters, digits and _"))
    }
}

impl FromStr for Signature {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let malformed = || {
            Error::bad_input(format!("`{text}` is not a signature"))
                .fix("write it like `solution(a: int[], k: int) -> long`")
        };
        let (name, rest) = text.split_once('(').ok_or_else(malformed)?;
        let (list, rest) = rest.split_once(')').ok_or_else(malformed)?;
        let returns = rest.trim().strip_prefix("->").ok_or_else(malformed)?.parse()?;
        let mut parameters: Vec<Parameter> = Vec::new();
        for item in list.split(',').filter(|_| !list.trim().is_empty()) {
            let (name, kind) = item.split_once(':').ok_or_else(malformed)?;
            let name = identifier(name)?;
            if parameters.iter().any(|earlier| earlier.name == name) {
                return Err(
                    Error::bad_input(format!("the signature has two parameters named `{name}`")).fix("rename one")
                );
            }
            parameters.push(Parameter { name, kind: kind.parse()? });
        }
        Ok(Self { name: identifier(name)?, parameters, returns })
    }
}

impl TryFrom<String> for Signature {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> = self.parameters.iter().map(|p| format!("{}: {}", p.name, p.kind)).collect();
        write!(f, "{}({}) -> {}", self.name, parameters.join(", "), self.returns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_bracket_is_the_outer_array() {
        let Ok(Type::Array { element, length }) = "int[2][]".parse() else { panic!("not an array") };
        assert_eq!((element.to_string().as_str(), length), ("int[]", Some(2)));
    }

    #[test]
    fn spacing_is_free() {
        let signature: Signature = " f ( a : int [4] [] ,s:string )->bool[] ".parse().unwrap();
        assert_eq!(signature.to_string(), "f(a: int[4][], s: string) -> bool[]");
        assert!("f() -> int".parse::<Signature>().unwrap().parameters.is_empty());
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("f(a: float) -> int", "not a type"),
            ("f(a: int)", "not a signature"),
            ("f(int a) -> int", "not a signature"),
            ("f(a: int, a: int) -> int", "two parameters"),
            ("f(a: int[x]) -> int", "not an array type"),
            ("f(a: string[][0]) -> int", "not an array type"),
            ("9f(a: int) -> int", "cannot be a name"),
        ] {
            assert!(text.parse::<Signature>().unwrap_err().cause.contains(cause), "{text}");
        }
    }
}
