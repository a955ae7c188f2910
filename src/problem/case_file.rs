//! Reads the cases of one YAML file.

use super::case::{AnswerSource, InputSource};
use super::definition::Problem;
use super::manifest::check_format;
use super::size::{MOST_CASES, check_name, too_many_cases};
use crate::files::Location;
use crate::files::yaml::{Fault, Kind, Node};
use crate::model::{Answer, GeneratorOptions, Input, Result, Signature, Type, Value};

const FILE_KEYS: [&str; 4] = ["format", "group", "generated", "cases"];
const CASE_KEYS: [&str; 6] = ["name", "input", "expected", "input_file", "expected_file", "generate"];

pub struct WrittenCase {
    pub name: String,
    pub group: String,
    pub input: InputSource,
    pub expected: AnswerSource,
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
    let group = root.get("group").map_or(Ok(file.stem()), check_name)?;
    root.entry("cases").ok_or_else(|| root.fault("the key `cases` is missing").fix(shape))?;
    let nodes = root.get("cases").map_or(Ok(&[][..]), Node::list)?;
    if let Some(extra) = nodes.get(MOST_CASES - cases.len()) {
        return Err(Fault { line: Some(extra.line), error: too_many_cases() });
    }
    for node in nodes {
        let name = node.get("name").map_or(Ok(format!("{}-{}", file.stem(), cases.len() + 1)), check_name)?;
        let (input, expected) =
            parse_case(node, file, problem.signature.as_ref()).map_err(|fault| fault.within(format!("case {name}")))?;
        cases.push(WrittenCase { name, group: group.clone(), input, expected, node: node.clone() });
    }
    Ok(())
}

fn parse_case(
    node: &Node,
    file: &Location,
    signature: Option<&Signature>,
) -> Result<(InputSource, AnswerSource), Fault> {
    node.allow_keys(&CASE_KEYS)?;
    for keys in [&["input", "input_file", "generate"][..], &["expected", "expected_file"]] {
        let mut given = keys.iter().filter_map(|key| Some((key, node.get(key)?)));
        if let (Some((first, _)), Some((second, named))) = (given.next(), given.next()) {
            return Err(named.fault(format!("it has both `{first}` and `{second}`")).fix("keep one"));
        }
    }
    for (key, written) in ["input", "expected"].into_iter().filter_map(|key| node.entry(key)) {
        // Programs that wrap long text start it beside its key.
        if signature.is_none() && written.is_folded && written.line > key.line {
            let fault = written.fault("YAML would join these lines into one");
            return Err(fault.fix(format!("write `{0}: |` to keep them, or `{0}: >` to join them", key.text()?)));
        }
    }
    if let Some(named) = node.get("input_file").or(node.get("expected_file")).filter(|_| signature.is_some()) {
        return Err(named.fault("files are for problems without a signature").fix("write the values in this file"));
    }
    let input = match (node.get("input"), node.get("input_file"), node.get("generate"), signature) {
        (Some(given), _, _, Some(signature)) => InputSource::Held(arguments(given, signature)?),
        (Some(given), _, _, None) => InputSource::Held(Input::Text(text(given)?)),
        (_, Some(named), _, _) => InputSource::File(beside(file, named)?),
        (_, _, Some(order), _) => generated(order)?,
        _ => return Err(node.fault("it has no input").fix("add `input:`")),
    };
    let expected = match (node.get("expected"), node.get("expected_file"), signature) {
        (Some(written), _, Some(s)) if s.returns != Type::String && matches!(written.text(), Ok("~" | "null")) => {
            AnswerSource::Solver
        }
        (Some(written), _, Some(signature)) => {
            AnswerSource::Held(Answer::Value(value(written, &signature.returns).map_err(|f| f.within("expected"))?))
        }
        (Some(written), _, None) => AnswerSource::Held(Answer::Text(text(written)?)),
        (_, Some(named), _) => AnswerSource::File(beside(file, named)?),
        _ => AnswerSource::Solver,
    };
    Ok((input, expected))
}

fn arguments(given: &Node, signature: &Signature) -> Result<Input, Fault> {
    let names: Vec<&str> = signature.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    given.entries().map_err(|fault| fault.fix(format!("give the arguments by name: {}", names.join(", "))))?;
    given.allow_keys(&names)?;
    let arguments = signature.parameters.iter().map(|parameter| {
        let missing = || given.fault(format!("the argument `{}` is missing", parameter.name));
        let (_, written) = given.entry(&parameter.name).ok_or_else(|| missing().fix(format!("add it: {signature}")))?;
        value(written, &parameter.kind).map_err(|fault| fault.within(&parameter.name))
    });
    arguments.collect::<Result<_, _>>().map(Input::Arguments)
}

fn text(written: &Node) -> Result<Vec<u8>, Fault> {
    let quoted = |fault: Fault| fault.fix("this problem has no signature, so write text, in quotes or after `|`");
    Ok(written.text().map_err(quoted)?.into())
}

fn beside(file: &Location, named: &Node) -> Result<Location, Fault> {
    let location = file.sibling(named.text()?);
    if !location.exists() || location.is_folder() {
        location.read().map_err(|error| Fault { line: Some(named.line), error })?;
    }
    Ok(location)
}

/// From `{seed: 7, n: 1000}`: every key but `seed` is an option.
fn generated(order: &Node) -> Result<InputSource, Fault> {
    let shape = "write it like `generate: {seed: 7, n: 1000}`";
    let mut options: GeneratorOptions = order.parse().map_err(|fault| fault.fix(shape))?;
    options.remove("seed");
    let seed = order.get("seed").ok_or_else(|| order.fault("the key `seed` is missing").fix(shape))?.parse()?;
    Ok(InputSource::Generated { seed, options })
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
