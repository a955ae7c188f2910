//! Reads the cases of one YAML file.

use std::sync::Arc;

use super::case::{AnswerSource, InputSource};
use super::definition::Problem;
use super::invocation::{INVOCATION_KEYS, Invocation};
use super::manifest::check_format;
use super::size::{MOST_CASES, check_name, too_many_cases};
use super::typed_case;
use crate::files::Location;
use crate::files::yaml::{Fault, Node};
use crate::model::{Answer, GeneratorOptions, Input, Result};

const FILE_KEYS: [&str; 4] = ["format", "group", "generated", "cases"];
const CASE_KEYS: [&str; 9] =
    ["name", "input", "expected", "calls", "raises", "any_of", "input_file", "expected_file", "generate"];

pub struct WrittenCase {
    pub name: String,
    pub group: String,
    pub input: InputSource,
    pub expected: AnswerSource,
    pub invocation: Option<Arc<Invocation>>,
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
        let in_case = |fault: Fault| fault.within(format!("case {name}"));
        node.allow_keys(&[&CASE_KEYS[..], &INVOCATION_KEYS].concat()).map_err(in_case)?;
        let invocation = parse_invocation(node, problem).map_err(in_case)?;
        let (input, expected) = parse_case(node, invocation.as_deref(), file, problem).map_err(in_case)?;
        cases.push(WrittenCase { name, group: group.clone(), input, expected, invocation, node: node.clone() });
    }
    Ok(())
}

fn parse_invocation(node: &Node, problem: &Problem) -> Result<Option<Arc<Invocation>>, Fault> {
    let Some(invocation) = Invocation::parse(node)? else { return Ok(None) };
    if problem.signature.is_some() || problem.checker.is_interactive() {
        let key = INVOCATION_KEYS.into_iter().find(|key| node.entry(key).is_some()).unwrap_or_default();
        let fault =
            node.fault(format!("`{key}` is for a program that is started, with no signature and no interactor"));
        return Err(fault.fix("remove the key, or make this a problem of its own"));
    }
    if invocation.has_blank_files() && problem.solver.is_none() {
        let fault = node.fault("an expected file has no text, and the problem has no solver");
        return Err(fault.fix("write its text, with \"\" for an empty file"));
    }
    Ok(Some(invocation.into()))
}

fn parse_case(
    node: &Node,
    invocation: Option<&Invocation>,
    file: &Location,
    problem: &Problem,
) -> Result<(InputSource, AnswerSource), Fault> {
    let signature = problem.signature.as_ref();
    for keys in [
        &["input", "calls", "input_file", "generate"][..],
        &["calls", "expected", "expected_file", "expected_pattern", "raises", "any_of"],
    ] {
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
    typed_case::refuse_other_kinds(node, signature)?;
    if let Some((calls, signature)) = node.get("calls").zip(signature) {
        return typed_case::script(calls, signature);
    }
    let input = match (node.get("input"), node.get("input_file"), node.get("generate"), signature) {
        (Some(given), _, _, Some(signature)) => InputSource::Held(typed_case::arguments(given, signature.first())?),
        (Some(given), _, _, None) => InputSource::Held(Input::Text(text(given)?)),
        (_, Some(named), _, _) => InputSource::File(beside(file, named)?),
        (_, _, Some(order), _) => generated(order)?,
        (.., Some(signature)) if signature.is_script => return Err(node.fault("it has no calls").fix("add `calls:`")),
        _ if invocation.is_some() => InputSource::Held(Input::Text(Vec::new())),
        _ => return Err(node.fault("it has no input").fix("add `input:`")),
    };
    let expected = match (node.get("expected"), node.get("expected_file"), signature) {
        (Some(written), _, None) => AnswerSource::Held(Answer::Text(text(written)?)),
        (_, Some(named), _) => AnswerSource::File(beside(file, named)?),
        (.., Some(signature)) => typed_case::reply(node, signature.first(), problem.solver.is_some())?
            .map_or(AnswerSource::Solver, |reply| AnswerSource::Held(Answer::Reply(reply))),
        _ if invocation
            .is_some_and(|it| it.expected_pattern.is_some() || (it.expects_anything() && problem.solver.is_none())) =>
        {
            AnswerSource::Held(Answer::Unknown)
        }
        _ => AnswerSource::Solver,
    };
    Ok((input, expected))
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
