//! Compares values of one type.

use super::comparison::{Comparison, around_difference, is_close};
use super::tree::TreeDifference;
use super::unordered;
use crate::model::nodes::NodeKind;
use crate::model::text::{count, cut};
use crate::model::{Type, Value};

#[derive(Clone, Copy)]
pub struct Rules {
    pub tolerance: f64,
    /// For a printed line, whose trailing spaces nobody can see.
    pub trims_strings: bool,
}

impl Rules {
    /// The message is empty where showing both values says it all.
    pub fn compare(self, expected: &Value, actual: &Value, kind: &Type) -> Comparison {
        match (self.difference(expected, actual, kind), expected) {
            (None, _) => Ok(()),
            (Some(_), Value::Int(_) | Value::Double(_) | Value::Bool(_)) if *actual != Value::Null => {
                Err(String::new())
            }
            (Some((path, cause)), _) if path.is_empty() => Err(cause),
            (Some((path, cause)), _) => Err(format!("at {}: {cause}", path.trim_start())),
        }
    }

    /// The way to the first difference, and what it is.
    fn difference(self, expected: &Value, actual: &Value, kind: &Type) -> Option<(String, String)> {
        let (kind, short) = (kind.present(), |value: &Value| cut(&value.to_string(), 80));
        let cause = match (expected, actual) {
            _ if *kind == Type::Node(NodeKind::Tree) => {
                let found = TreeDifference::of(expected, actual)?;
                return Some((format!(" {}", found.place()), found.cause));
            }
            (Value::Array(wanted), Value::Array(got)) => {
                let mut inner = wanted.iter().zip(got.iter()).enumerate().filter_map(|(index, (wanted, got))| {
                    let found = self.difference(wanted, got, kind.item(index).unwrap_or(&Type::Void));
                    found.map(|(path, cause)| (format!("[{index}]{path}"), cause))
                });
                let noun = if *kind == Type::Node(NodeKind::List) { "node" } else { "element" };
                match (wanted.len() == got.len(), kind) {
                    (true, Type::Set(_)) if inner.next().is_none() => return None,
                    (_, Type::Set(_)) => unordered::values(wanted, got, kind, false).err()?,
                    (true, _) => return inner.next(),
                    _ => format!("expected {}, got {}", count(wanted.len(), noun), got.len()),
                }
            }
            (Value::Map(wanted), Value::Map(got)) => {
                let keys = |entries: &[(Value, Value)]| Vec::from_iter(entries.iter().map(|(key, _)| key.clone()));
                let Err(cause) = unordered::values(&keys(wanted), &keys(got), &Type::Void, false) else {
                    return wanted.iter().zip(got.iter()).find_map(|((key, wanted), (_, got))| {
                        let (path, cause) = self.difference(wanted, got, kind.parts().last()?)?;
                        Some((format!("[{}]{path}", short(key)), cause))
                    });
                };
                format!("among the keys, {cause}")
            }
            (Value::Double(wanted), Value::Double(got)) if is_close(*wanted, *got, self.tolerance) => return None,
            (Value::String(wanted), Value::String(got)) => {
                let blank = [' ', '\t'];
                if wanted == got
                    || (self.trims_strings
                        && *kind == Type::String
                        && wanted.trim_end_matches(blank) == got.trim_end_matches(blank))
                {
                    return None;
                }
                let ([wanted, got], code_points) = around_difference(wanted, got);
                format!("expected {wanted}, got {got}{code_points}")
            }
            _ if expected == actual => return None,
            _ => format!("expected {}, got {}", short(expected), short(actual)),
        };
        Some((String::new(), cause))
    }
}
