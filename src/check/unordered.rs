//! Compares collections whose order is free.

use std::collections::BTreeMap;

use super::comparison::{Comparison, around_difference};
use crate::model::text::{cut, from_bytes, quote};
use crate::model::{Type, Value};

const SHOWN_BYTES: usize = 80;

fn same_items<T: Ord>(
    expected: impl Iterator<Item = T>,
    actual: impl Iterator<Item = T>,
    show: fn(&T) -> String,
) -> Comparison {
    let mut counts: BTreeMap<T, (usize, usize)> = BTreeMap::new();
    expected.for_each(|item| counts.entry(item).or_default().0 += 1);
    actual.for_each(|item| counts.entry(item).or_default().1 += 1);
    match counts.iter().find(|(_, (wanted, got))| wanted != got) {
        None => Ok(()),
        Some((item, (_, 0))) => {
            let (missing, extra) = (show(item), counts.iter().filter(|(_, (wanted, _))| *wanted == 0));
            let alike = extra.map(|(it, _)| show(it)).find(|it| it.chars().count() == missing.chars().count());
            Err(match alike.map(|extra| (around_difference(&missing, &extra).1, extra)) {
                Some((code_points, extra)) if !code_points.is_empty() => {
                    format!("{missing} is missing; there is {extra}{code_points}")
                }
                _ => format!("{missing} is missing"),
            })
        }
        Some((item, (0, _))) => Err(format!("{} does not belong", show(item))),
        Some((item, (wanted, got))) => Err(format!("expected {wanted} of {}, got {got}", show(item))),
    }
}

/// The same text for values that count as the same. Only an array can be in another order.
fn spelling(value: &Value, kind: &Type, is_deep: bool) -> String {
    match value {
        Value::Array(items) => {
            let (kind, spell) =
                (kind.present(), |(at, item)| spelling(item, kind.present().item(at).unwrap_or(&Type::Void), is_deep));
            let mut items: Vec<_> = items.iter().enumerate().map(spell).collect();
            if is_deep && kind.is_array() {
                items.sort();
            }
            format!("[{}]", items.join(", "))
        }
        // Adding zero turns -0.0 into 0.0.
        Value::Double(number) => Value::Double(number + 0.0).to_string(),
        other => other.to_string(),
    }
}

/// For the items of two arrays or sets of this type.
pub fn values(expected: &[Value], actual: &[Value], kind: &Type, is_deep: bool) -> Comparison {
    let spell = |value| spelling(value, kind.element().unwrap_or(&Type::Void), is_deep);
    same_items(expected.iter().map(spell), actual.iter().map(spell), |item| cut(item, SHOWN_BYTES))
}

/// Lines in any order, and if `is_deep` the words of each line too. Blank lines do not count.
pub fn lines(expected: &[u8], actual: &[u8], is_deep: bool) -> Comparison {
    fn each(text: &[u8], is_deep: bool) -> impl Iterator<Item = Vec<u8>> {
        text.split(|byte| *byte == b'\n').filter(|line| !line.trim_ascii().is_empty()).map(move |line| {
            let mut words: Vec<_> = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect();
            if is_deep {
                words.sort();
            }
            words.join(&b' ')
        })
    }
    same_items(each(expected, is_deep), each(actual, is_deep), |line| format!("the line {}", quote(&from_bytes(line))))
}
