//! Reads the cases of one YAML file.

use super::Problem;
use super::manifest::check_format;
use crate::files::Location;
use crate::files::yaml::{Fault, Kind, Node};
use crate::model::{Answer, Input, Result, Signature, Type, Value};

const FILE_KEYS: [&str; 4] = ["format", "group", "generated", "cases"];
const CASE_KEYS: [&str; 5] = ["name", "input", "expected", "input_file", "expected_file"];

pub struct WrittenCase {
    pub name: String,
    pub group: String,
    pub input: Input,
    pub expected: Option<Answer>,
    pub node: Node,
}

impl WrittenCase {
    /// For the start of a message about this case.
    pub fn place(&self, file: &Location) -> String {
        format!("{file}:{}: case {}", self.node.line, self.name)
    }
}

/// The cases of every document, each fitting the signature. The validator has not seen them yet.
pub fn parse(documents: &[Node], file: &Location, problem: &Problem) -> Result<Vec<WrittenCase>> {
    let mut cases = Vec::new();
    for document in documents {
        parse_document(document, file, problem, &mut cases).map_err(|fault| fault.in_file(file))?;
    }
    Ok(cases)
}

fn parse_document(root: &Node, file: &Location, problem: &Problem, cases: &mut Vec<WrittenCase>) -> Result<(), Fault> {
    let shape = "a case file is `cases:` and then a list, with `input:` in each item";
    root.entries().map_err(|fault| fault.fix(shape))?;
    check_format(root)?;
    root.allow_keys(&FILE_KEYS)?;
    let group = root.get("group").map_or(Ok(file.stem()), Node::parse)?;
    root.entry("cases").ok_or_else(|| root.fault("the key `cases` is missing").fix(shape))?;
    for node in root.get("cases").map_or(Ok(&[][..]), Node::list)? {
        let name = node.get("name").map_or(Ok(format!("{}-{}", file.stem(), cases.len() + 1)), Node::parse)?;
        let (input, expected) =
            parse_case(node, file, problem.signature.as_ref()).map_err(|fault| fault.within(format!("case {name}")))?;
        cases.push(WrittenCase { name, group: group.clone(), input, expected, node: node.clone() });
    }
    Ok(())
}

fn parse_case(node: &Node, file: &Location, signature: Option<&Signature>) -> Result<(Input, Option<Answer>), Fault> {
    node.allow_keys(&CASE_KEYS)?;
    let no_input = || node.fault("it has no input").fix("add `input:`");
    let Some(signature) = signature else {
        let input = text(node, "input", file)?.ok_or_else(no_input)?;
        return Ok((Input::Text(input), text(node, "expected", file)?.map(Answer::Text)));
    };
    if let Some(named) = node.get("input_file").or(node.get("expected_file")) {
        return Err(named.fault("files are for problems without a signature").fix("write the values in this file"));
    }
    let given = node.get("input").ok_or_else(no_input)?;
    let names: Vec<&str> = signature.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    given.entries().map_err(|fault| fault.fix(format!("give the arguments by name: {}", names.join(", "))))?;
    given.allow_keys(&names)?;
    let arguments = signature.parameters.iter().map(|parameter| {
        let missing = || given.fault(format!("the argument `{}` is missing", parameter.name));
        let (_, written) = given.entry(&parameter.name).ok_or_else(|| missing().fix(format!("add it: {signature}")))?;
        value(written, &parameter.kind).map_err(|fault| fault.within(&parameter.name))
    });
    let input = Input::Arguments(arguments.collect::<Result<_, _>>()?);
    let is_null = |node: &Node| signature.returns != Type::String && matches!(node.text(), Ok("~" | "null"));
    let expected = node.get("expected").filter(|node| !is_null(node));
    let expected = expected.map(|written| value(written, &signature.returns).map_err(|fault| fault.within("expected")));
    Ok((input, expected.transpose()?.map(Answer::Value)))
}

/// The text under `key`, or the contents of the file named under `key_file`.
fn text(node: &Node, key: &str, file: &Location) -> Result<Option<Vec<u8>>, Fault> {
    match (node.get(key), node.get(&format!("{key}_file"))) {
        (Some(_), Some(named)) => Err(named.fault(format!("it has both `{key}` and `{key}_file`")).fix("keep one")),
        (Some(written), None) => {
            let quoted =
                |fault: Fault| fault.fix("this problem has no signature, so write text, in quotes or after `|`");
            Ok(Some(written.text().map_err(quoted)?.into()))
        }
        (None, Some(named)) => {
            let bytes = file.sibling(named.text()?).read().map_err(|error| Fault { line: Some(named.line), error })?;
            // A mark or UTF-16 is how the file was saved, not part of what it says.
            let has_mark = encoding_rs::Encoding::for_bom(&bytes).is_some();
            let decoded = crate::files::encoding::decode_unicode(&bytes).filter(|_| has_mark);
            Ok(Some(decoded.map_or(bytes, |(text, _)| text.into_bytes())))
        }
        (None, None) => Ok(None),
    }
}

fn value(node: &Node, kind: &Type) -> Result<Value, Fault> {
    match (kind, &node.kind) {
        (Type::String, Kind::Scalar(text)) => Ok(Value::String(text.to_string())),
        (Type::Array { length: Some(length), .. }, Kind::List(items)) if items.len() != *length => {
            let fault = node.fault(format!("this list has {} items, where {kind} has {length}", items.len()));
            Err(fault.fix(format!("write exactly {length}, with commas between them")))
        }
        (Type::Array { element, .. }, Kind::List(items)) => {
            items.iter().map(|item| value(item, element)).collect::<Result<_, _>>().map(Value::Array)
        }
        (_, Kind::Scalar(text)) => Value::parse_word(text.trim(), kind)
            .filter(|value| !matches!(value, Value::Double(number) if !number.is_finite()))
            .ok_or_else(|| node.is_not(&wanted(kind))),
        _ => Err(node.is_not(&wanted(kind))),
    }
}

fn wanted(kind: &Type) -> String {
    match kind {
        Type::Int => "a whole number that fits in 32 bits".into(),
        Type::Long => "a whole number that fits in 64 bits".into(),
        Type::Double => "a finite number".into(),
        Type::Bool => "true or false".into(),
        Type::String => "text (\"\" when it is empty)".into(),
        Type::Array { .. } => format!("a list for {kind}"),
    }
}
