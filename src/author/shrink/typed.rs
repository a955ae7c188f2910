//! Shrinks the arguments of any signature, by their types.

use std::collections::BTreeMap;
use std::ops::Range;

use super::size::{MOST_STEPS, Size, runs, smaller_numbers};
use crate::model::{Signature, Type, Value};

/// An argument's position, then an index for each array on the way down.
type Path = Vec<usize>;

pub enum Edit {
    Remove {
        path: Path,
        run: Range<usize>,
        along: Along,
    },
    Set {
        path: Path,
        to: Value,
    },
    /// Everywhere at once, so that equal numbers stay equal.
    Renumber {
        from: i64,
        to: i64,
    },
}

/// What else a removal changes, to keep to rules that a signature cannot state.
#[derive(Clone, Copy, Default)]
pub struct Along {
    /// The neighbours of the same length lose the same run: parallel arrays, or a table's column.
    neighbours: bool,
    /// So do the elements of the same length: a square table.
    elements: bool,
    /// The argument that holds the length.
    count: Option<usize>,
}

pub fn measure(value: &Value, size: &mut Size) {
    size.parts += 1;
    match value {
        Value::Int(number) => size.add_number(*number),
        Value::Bool(truth) => size.add_number((*truth).into()),
        Value::Double(number) => {
            size.weight += ((number.to_string().len() as u128) << 66) + u128::from(*number != 0.0);
            size.add_number(*number as i64);
        }
        Value::String(text) => text.chars().for_each(|character| size.add_character(character)),
        Value::Array(items) => items.iter().for_each(|item| measure(item, size)),
    }
}

fn length(value: &Value) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.chars().count()),
        Value::Array(items) => Some(items.len()),
        _ => None,
    }
}

fn remove(value: &mut Value, run: &Range<usize>) {
    match value {
        Value::String(text) => {
            *text = text.chars().enumerate().filter(|(at, _)| !run.contains(at)).map(|(_, kept)| kept).collect();
        }
        Value::Array(items) => drop(items.drain(run.clone())),
        _ => {}
    }
}

fn keeps_fixed_lengths(value: &Value, kind: &Type) -> bool {
    let (Value::Array(items), Type::Array { element, length }) = (value, kind) else { return true };
    length.is_none_or(|length| length == items.len()) && items.iter().all(|item| keeps_fixed_lengths(item, element))
}

/// The list that holds the value at `path`, and its place there.
fn holder<'a>(mut values: &'a mut [Value], path: &[usize]) -> Option<(&'a mut [Value], usize)> {
    let (last, down) = path.split_last()?;
    for index in down {
        let Value::Array(items) = values.get_mut(*index)? else { return None };
        values = items;
    }
    Some((values, *last))
}

fn renumber(value: &mut Value, from: i64, to: i64) {
    match value {
        Value::Int(number) if *number == from => *number = to,
        Value::Array(items) => items.iter_mut().for_each(|item| renumber(item, from, to)),
        _ => {}
    }
}

impl Edit {
    /// `None` if the result does not fit the signature.
    pub fn applied_to(&self, arguments: &[Value], signature: &Signature) -> Option<Vec<Value>> {
        let mut arguments = arguments.to_vec();
        match self {
            Self::Set { path, to } => holder(&mut arguments, path).map(|(list, at)| list[at] = to.clone())?,
            Self::Renumber { from, to } => arguments.iter_mut().for_each(|value| renumber(value, *from, *to)),
            Self::Remove { path, run, along } => {
                let (list, at) = holder(&mut arguments, path)?;
                let before = length(&list[at]);
                if let (Value::Array(items), true) = (&mut list[at], along.elements) {
                    items.iter_mut().filter(|item| length(item) == before).for_each(|item| remove(item, run));
                }
                for (index, value) in list.iter_mut().enumerate() {
                    if index == at || (along.neighbours && length(value) == before) {
                        remove(value, run);
                    }
                }
                if let Some(count) = along.count {
                    arguments[count] = Value::Int((before? - run.len()) as i64);
                }
            }
        }
        let kinds = signature.parameters.iter().map(|parameter| &parameter.kind);
        arguments.iter().zip(kinds).all(|(value, kind)| keeps_fixed_lengths(value, kind)).then_some(arguments)
    }
}

struct Node<'a> {
    path: Path,
    value: &'a Value,
    kind: &'a Type,
    neighbours: &'a [Value],
}

/// Outer values before inner ones.
fn nodes<'a>(arguments: &'a [Value], signature: &'a Signature) -> Vec<Node<'a>> {
    let top = arguments.iter().zip(&signature.parameters).enumerate();
    let mut nodes: Vec<_> = top
        .map(|(at, (value, parameter))| Node { path: vec![at], value, kind: &parameter.kind, neighbours: arguments })
        .collect();
    let mut next = 0;
    while next < nodes.len() && nodes.len() < MOST_STEPS {
        if let (Value::Array(items), Type::Array { element, .. }) = (nodes[next].value, nodes[next].kind) {
            let path = nodes[next].path.clone();
            let child =
                |(at, value)| Node { path: [&path[..], &[at]].concat(), value, kind: element, neighbours: items };
            nodes.extend(items.iter().enumerate().take(MOST_STEPS).map(child));
        }
        next += 1;
    }
    nodes
}

fn removals<'a>(node: &'a Node<'_>, arguments: &[Value]) -> impl Iterator<Item = Edit> + use<'a> {
    let is_fixed = matches!(node.kind, Type::Array { length: Some(_), .. });
    let own = length(node.value).filter(|_| !is_fixed).unwrap_or(0);
    let mut ways = Vec::new();
    if own > 0 {
        let mut alike = node.neighbours.iter().filter(|other| length(other) == Some(own));
        let leads_others = alike.next().is_some_and(|first| std::ptr::eq(first, node.value)) && alike.next().is_some();
        let is_square = matches!(node.value, Value::Array(items) if length(&items[0]) == Some(own));
        let counts = (0..arguments.len()).filter(|at| arguments[*at] == Value::Int(own as i64));
        for count in counts.map(Some).chain([None]) {
            ways.extend(leads_others.then_some(Along { neighbours: true, count, ..Along::default() }));
            ways.extend(is_square.then_some(Along { elements: true, count, ..Along::default() }));
            ways.push(Along { count, ..Along::default() });
        }
    }
    runs(own).flat_map(move |run| {
        let edit = move |along| Edit::Remove { path: node.path.clone(), run: run.clone(), along };
        ways.clone().into_iter().map(edit)
    })
}

fn plainer(value: &Value) -> Vec<Value> {
    const LONGEST_RESPELLED: usize = 200;
    match value {
        Value::Int(number) => smaller_numbers(*number).into_iter().map(Value::Int).collect(),
        Value::Bool(true) => vec![Value::Bool(false)],
        Value::Double(number) => {
            let rounded = (0..8).filter_map(|places| format!("{number:.places$}").parse().ok());
            let whole = smaller_numbers(*number as i64).into_iter().map(|whole| whole as f64);
            let all = [0.0, 1.0, 0.5, number.abs()].into_iter().chain(rounded).chain(whole);
            all.filter(|other| other != number).map(Value::Double).collect()
        }
        Value::String(text) => {
            let mut letters: Vec<char> = text.chars().take(LONGEST_RESPELLED).filter(|c| *c != 'a').collect();
            letters.sort_unstable();
            letters.dedup();
            let everywhere = letters.into_iter().flat_map(|letter| ["a", "b"].map(|to| text.replace(letter, to)));
            let places = text.char_indices().take(LONGEST_RESPELLED).filter(|(_, letter)| *letter != 'a');
            let once = places.map(|(at, letter)| format!("{}a{}", &text[..at], &text[at + letter.len_utf8()..]));
            everywhere.chain(once).map(Value::String).collect()
        }
        _ => Vec::new(),
    }
}

pub fn edits(arguments: &[Value], signature: &Signature) -> Vec<Edit> {
    let nodes = nodes(arguments, signature);
    // A number that is small enough for an `int` stays so, since every step is towards 0.
    let mut times = BTreeMap::new();
    for node in &nodes {
        if let Value::Int(number) = node.value {
            *times.entry(*number).or_insert(0) += 1;
        }
    }
    let repeated = times.into_iter().rev().filter(|(_, times)| *times > 1).map(|(number, _)| number);
    let renumberings =
        repeated.flat_map(|from| smaller_numbers(from).into_iter().map(move |to| Edit::Renumber { from, to }));
    let settings = nodes
        .iter()
        .flat_map(|node| plainer(node.value).into_iter().map(|to| Edit::Set { path: node.path.clone(), to }));
    nodes
        .iter()
        .flat_map(|node| removals(node, arguments))
        .chain(renumberings)
        .chain(settings)
        .take(MOST_STEPS)
        .collect()
}
