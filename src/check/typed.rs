//! Compares values of one type.

use super::comparison::{Comparison, is_close};
use crate::model::Value;
use crate::model::text::{count, quote};

#[derive(Clone, Copy)]
pub struct Rules {
    pub tolerance: f64,
    /// For a printed line, whose trailing spaces nobody can see.
    pub trims_strings: bool,
}

impl Rules {
    /// The message is empty where showing both values says it all.
    pub fn compare(self, expected: &Value, actual: &Value) -> Comparison {
        match (self.difference(expected, actual), expected) {
            (None, _) => Ok(()),
            (Some(_), Value::Int(_) | Value::Double(_) | Value::Bool(_)) => Err(String::new()),
            (Some((path, cause)), _) if path.is_empty() => Err(cause),
            (Some((path, cause)), _) => Err(format!("at {path}: {cause}")),
        }
    }

    /// The indices of the first difference, and what it is.
    fn difference(self, expected: &Value, actual: &Value) -> Option<(String, String)> {
        let cause = match (expected, actual) {
            (Value::Array(wanted), Value::Array(got)) => {
                let mut inner = wanted.iter().zip(got).enumerate().filter_map(|(index, (wanted, got))| {
                    self.difference(wanted, got).map(|(path, cause)| (format!("[{index}]{path}"), cause))
                });
                if wanted.len() == got.len() {
                    return inner.next();
                }
                format!("expected {}, got {}", count(wanted.len(), "element"), got.len())
            }
            (Value::Double(wanted), Value::Double(got)) if is_close(*wanted, *got, self.tolerance) => return None,
            (Value::String(wanted), Value::String(got)) => {
                let blank = [' ', '\t'];
                if wanted == got
                    || (self.trims_strings && wanted.trim_end_matches(blank) == got.trim_end_matches(blank))
                {
                    return None;
                }
                format!("expected {}, got {}", quote(wanted), quote(got))
            }
            _ if expected == actual => return None,
            _ => format!("expected {expected}, got {actual}"),
        };
        Some((String::new(), cause))
    }
}
