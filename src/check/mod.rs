//! Compares an answer with the expected one.

mod diff;
mod text;
mod typed;

use std::fmt;

pub use diff::diff;
use serde::Deserialize;

use crate::model::{Answer, Signature, Type, Value, stdin_form};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Checker {
    /// The same words, however they are spaced.
    #[default]
    Tokens,
    /// The same lines, apart from spaces at their ends and blank lines at the end.
    Lines,
    /// The same bytes.
    Exact,
    /// As `Tokens`, with numbers equal to within this, absolutely or relatively.
    Float(f64),
}

impl fmt::Display for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tokens => f.write_str("tokens"),
            Self::Lines => f.write_str("lines"),
            Self::Exact => f.write_str("exact"),
            Self::Float(tolerance) => write!(f, "float {tolerance:e}"),
        }
    }
}

/// `Err` says where the answers first differ.
pub type Comparison = Result<(), String>;

/// Tolerance is for finite numbers only.
fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    expected.is_finite() && actual.is_finite() && (expected - actual).abs() <= tolerance * expected.abs().max(1.0)
}

/// A program's output as a value of the signature's type.
pub fn read_output(output: &[u8], signature: &Signature) -> Result<Value, String> {
    let text = str::from_utf8(output).map_err(|_| "it is not UTF-8".to_owned())?;
    stdin_form::read(text, [&signature.returns]).map(|mut values| values.remove(0))
}

impl Checker {
    fn tolerance(self) -> Option<f64> {
        match self {
            Self::Float(tolerance) => Some(tolerance),
            _ => None,
        }
    }

    pub fn compare(self, expected: &Answer, actual: &Answer, signature: Option<&Signature>) -> Comparison {
        let by_type = typed::Rules { tolerance: self.tolerance().unwrap_or(0.0), trims_strings: false };
        match (expected, actual, signature) {
            (Answer::Value(expected), Answer::Value(actual), _) => by_type.compare(expected, actual),
            // Words are not enough here: 1.50 is 1.5, and the spaces inside a string are part of it.
            (Answer::Value(expected), Answer::Text(output), Some(signature))
                if matches!(self, Self::Tokens | Self::Float(_))
                    && matches!(signature.returns.scalar(), Type::Double | Type::String) =>
            {
                let unreadable = |cause| format!("the output is not of type {}: {cause}", signature.returns);
                let actual = read_output(output, signature).map_err(unreadable)?;
                typed::Rules { trims_strings: true, ..by_type }.compare(expected, &actual)
            }
            _ => {
                let (expected, actual) = (expected.to_stdout(signature), actual.to_stdout(signature));
                match self {
                    Self::Exact => text::exact(&expected, &actual),
                    Self::Lines => text::lines(&expected, &actual),
                    _ => text::tokens(&expected, &actual, self.tolerance().filter(|_| signature.is_none())),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(checker: Checker, expected: &str, actual: &[u8]) -> bool {
        checker.compare(&Answer::Text(expected.into()), &Answer::Text(actual.into()), None).is_ok()
    }

    #[test]
    fn layout_is_free_by_default_but_content_is_not() {
        assert!(passes(Checker::Tokens, "14 16\n", b"14  \r\n16"));
        for wrong in [&b"1416"[..], b"14 16 0", b"14", b"", b"14\x0016", b"14 16\xff"] {
            assert!(!passes(Checker::Tokens, "14 16\n", wrong), "{wrong:?}");
        }
        assert!(passes(Checker::Lines, "a b\nc\n", b"a b \r\nc\r\n\n"));
        assert!(!passes(Checker::Lines, "a b\nc\n", b"a\nb\nc\n"));
        assert!(!passes(Checker::Exact, "14\n", b"14"));
    }

    #[test]
    fn tolerance_is_opt_in_finite_and_never_for_integers() {
        let float = Checker::Float(1e-6);
        assert!(!passes(Checker::Tokens, "0.5", b"0.5000001"));
        assert!(passes(float, "0.5 3 1000000.0", b"0.5000001 3.0000001 1000000.5"));
        for (expected, wrong) in [
            ("0.5", "nan"),
            ("0.5", "inf"),
            ("1e400", "1e401"),
            ("10000000000000000000", "10000000000000000001"),
            ("10000000000000000001", "1e19"),
            ("10000000", "10000001"),
        ] {
            assert!(!passes(float, expected, wrong.as_bytes()), "{wrong}");
        }
    }

    #[test]
    fn a_program_is_compared_by_the_signatures_type() {
        let passes = |returns: &str, expected: Value, output: &str| {
            let signature = format!("f() -> {returns}").parse().unwrap();
            Checker::Tokens.compare(&Answer::Value(expected), &Answer::Text(output.into()), Some(&signature)).is_ok()
        };
        assert!(passes("double", Value::Double(1.5), "1.500\n"));
        assert!(passes("string", Value::String("a b".into()), "a b \r\n"));
        assert!(!passes("string", Value::String("a b".into()), "a  b\n"));
        assert!(!passes("int", Value::Int(14), "14.0\n"));
    }

    #[test]
    fn an_invisible_difference_is_made_visible() {
        let compare = |checker: Checker, actual: &str| {
            checker.compare(&Answer::Text("a b\n".into()), &Answer::Text(actual.into()), None).unwrap_err()
        };
        assert_eq!(compare(Checker::Tokens, "a\u{a0}b"), "line 1: expected \"a\", got \"a\\u{a0}b\"");
        assert_eq!(compare(Checker::Exact, "a b\r\n"), "line 1: expected \"a b\\n\", got \"a b\\r\\n\"");
    }
}
