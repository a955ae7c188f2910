//! The Python programs of an exported package. Each is one file, with its settings in place of a marked line.

use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};

use crate::check::Comparer;
use crate::model::nodes::NodeKind;
use crate::model::{Function, Gives, Type};
use crate::problem::{Convention, ExternalChecker};

const SETTINGS: &str = r#"json.loads("{}")"#;
const VALUES: &str = include_str!("programs/values.py");

fn program(source: &str, settings: &Json) -> String {
    let settings = serde_json::to_string_pretty(settings).unwrap_or_default().replace("'''", r"''\u0027");
    let source = source.replacen(SETTINGS, &format!("json.loads(r'''{settings}''')"), 1);
    let import = source.lines().find(|line| line.starts_with("from values import"));
    let whole = import.map_or(source.clone(), |line| source.replacen(line, VALUES, 1));
    format!("#!/usr/bin/env python3\n{whole}")
}

/// As `values.py` takes a type.
fn describe(kind: &Type) -> Json {
    match kind {
        Type::Int | Type::Long => json!(["int"]),
        Type::NodeIn { .. } | Type::Void => json!(["optional", ["int"]]),
        Type::Double => json!(["double"]),
        Type::Bool => json!(["bool"]),
        Type::String => json!(["string"]),
        Type::Char => json!(["char"]),
        Type::Array { element, length } => json!(["array", describe(element), length]),
        Type::Sequence(element) => json!(["array", describe(element), null]),
        Type::Set(element) => json!(["set", describe(element), null]),
        Type::Optional(inner) => json!(["optional", describe(inner)]),
        Type::Tuple(parts) => json!(["tuple", Json::from_iter(parts.iter().map(describe))]),
        Type::Map(key, value) => json!(["map", describe(key), describe(value)]),
        Type::Node(nodes @ (NodeKind::Tree | NodeKind::Nary)) => json!(["tree", describe(&nodes.written())]),
        Type::Node(nodes) => describe(&nodes.written()),
    }
}

pub fn input_validator<'a>(inputs: impl Iterator<Item = &'a [u8]>) -> String {
    let digests: std::collections::BTreeSet<_> = inputs.map(|input| hex::encode(Sha256::digest(input))).collect();
    program(include_str!("programs/known_inputs.py"), &json!({"sha256": digests}))
}

pub fn output_validator(comparer: Comparer, kind: Option<&Type>) -> String {
    let rule = if comparer.tolerance().is_some() { "float".into() } else { comparer.to_string() };
    let settings = json!({"rule": rule, "tolerance": comparer.tolerance().unwrap_or(0.0), "type": kind.map(describe)});
    program(include_str!("programs/compare.py"), &settings)
}

/// `start` is the checker's executable or script, by its path from the adapter.
pub fn adapter(checker: &ExternalChecker, start: &str) -> String {
    let (is_testlib, full_score) = (checker.convention == Convention::Testlib, checker.full_score.as_f64());
    program(
        include_str!("programs/adapter.py"),
        &json!({"start": start, "testlib": is_testlib, "full_score": full_score}),
    )
}

/// A program that calls the function in `source`, unless it takes or gives linked nodes.
pub fn calling(function: &Function, name: &str, prelude: &str, source: &str) -> Option<String> {
    let answer_in = match function.gives {
        _ if function.all_types().any(|kind| matches!(kind, Type::Node(_) | Type::NodeIn { .. })) => return None,
        Gives::Argument(place) | Gives::Prefix(place) => Some(place),
        _ => None,
    };
    let settings = json!({
        "name": name,
        "parameters": Json::from_iter(function.kinds().map(describe)),
        "answer": describe(&function.answer),
        "answer_in": answer_in,
        "is_prefix": matches!(function.gives, Gives::Prefix(_)),
        "prelude": Json::from_iter(prelude.lines()),
        "source": Json::from_iter(source.lines()),
    });
    Some(program(include_str!("programs/call.py"), &settings))
}
